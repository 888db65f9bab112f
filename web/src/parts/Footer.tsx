import type { JSX } from "preact";
import { urlOf } from "../games/examples.ts";

const NOTICES = [
  ["SCOWL", urlOf("NOTICE-english.txt")],
  ["mecab-ko-dic", urlOf("NOTICE-korean.txt")],
  ["IPADIC", urlOf("NOTICE-japanese.txt")],
  ["GeoNames", urlOf("NOTICE-cities.txt")],
  ["libraries", "licences.txt"],
];

export function Footer(): JSX.Element {
  return (
    <footer>
      <p>Nothing leaves your browser, and the page works offline.</p>
      <p>
        Sources and licences:{" "}
        {NOTICES.map(([name, url]) => (
          <a key={name} href={url}>
            {name}
          </a>
        ))}
      </p>
    </footer>
  );
}
