// The built-in inputs of a kind, and the user's own.

import type { JSX } from "preact";
import { EXAMPLES, sourceOfExample } from "../games/examples.ts";
import { ownSources } from "../state/files.ts";
import { titleOf } from "../state/sources.ts";
import type { FileKind } from "../state/storage.ts";

interface Props {
  id: string;
  kind: FileKind;
  value: string;
  describedBy?: string;
  onChange: (source: string) => void;
}

export function SourceChoice({ id, kind, value, describedBy, onChange }: Props): JSX.Element {
  const builtIn = EXAMPLES.filter((example) => example.content === kind).map(sourceOfExample);
  const own = ownSources(kind);
  const all = [...builtIn, ...own];
  if (!all.includes(value)) {
    own.push(value);
    all.push(value);
  }
  function labelOf(source: string): string {
    const namesakes = all.filter((other) => titleOf(other) === titleOf(source));
    const place = namesakes.indexOf(source);
    return place === 0 ? titleOf(source) : `${titleOf(source)} (${place + 1})`;
  }
  // A source may be long, so an option's value is its place.
  const option = (source: string) => (
    <option key={source} value={all.indexOf(source)}>
      {labelOf(source)}
    </option>
  );
  return (
    <select
      id={id}
      aria-describedby={describedBy}
      value={all.indexOf(value)}
      onChange={(event) => onChange(all[Number(event.currentTarget.value)] ?? value)}
    >
      <optgroup label="Built in">{builtIn.map(option)}</optgroup>
      {own.length > 0 && <optgroup label="Yours">{own.map(option)}</optgroup>}
    </select>
  );
}
