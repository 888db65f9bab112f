// The first screen.

import type { JSX } from "preact";
import { GAMES } from "../games/catalog.ts";
import { FIRST_DRAWING, sourceOfDrawing } from "../games/drawing.ts";
import { count } from "../parts/words.ts";
import { linkTo, type Options, parseLink } from "../state/route.ts";
import { stored } from "../state/storage.ts";
import { Art } from "./Art.tsx";

type Shortcut = [label: string, view: string, options: Options];

const OFFERS: Record<string, { about: string; shortcuts: Shortcut[] }> = {
  chain: {
    about: "Each word begins as the last one ended. Which word wins?",
    shortcuts: [
      ["しりとり", "explore", { words: "example:shiritori" }],
      ["끝말잇기", "keys", { words: "example:korean" }],
      ["Play it", "play", { words: "example:capitals" }],
    ],
  },
  ghost: {
    about: "Add a letter, but never finish a word. Which letters are safe?",
    shortcuts: [
      ["Superghost", "explore", { words: "example:english", variant: "superghost" }],
      ["Cheat sheet", "sheet", { words: "example:english" }],
      ["Play it", "play", { words: "example:english" }],
    ],
  },
  geography: {
    about: "Travel across a map, and never come back. Who is stranded?",
    shortcuts: [
      ["Draw your own", "starts", { graph: sourceOfDrawing(FIRST_DRAWING) }],
      ["Play it", "play", { graph: "example:europe", start: "Austria" }],
    ],
  },
  token: {
    about: "Drive through one-way streets. Who gets stuck, if anyone does?",
    shortcuts: [
      ["Every start", "starts", { graph: "example:streets" }],
      ["Play it", "play", { graph: "example:streets", start: "Station" }],
    ],
  },
  heaps: {
    about: "Nim and its kin: take stones from heaps. Who takes the last?",
    shortcuts: [
      ["Kayles", "explore", { rule: "kayles", start: "7,10" }],
      ["Wythoff", "explore", { rule: "wythoff", start: "7,9" }],
      ["Play it", "play", { start: "3,4,5" }],
    ],
  },
  own: {
    about: "Write the rules in a few lines of JavaScript, and have them solved.",
    shortcuts: [
      ["Connect Four", "explore", { script: "example:connect4" }],
      ["Chomp", "explore", { script: "example:chomp" }],
      ["Dots", "play", { script: "example:dots" }],
    ],
  },
};

function Resume(): JSX.Element | null {
  const { lastLink = "" } = stored.value;
  const last = parseLink(lastLink);
  const game = GAMES.find(({ id }) => id === last?.game);
  if (!last || !game) return null;
  return (
    <a class="button" href={linkTo(last)}>
      Back to {game.title}
      {last.moves.length > 0 && `, after ${count(last.moves.length, "move")}`}
    </a>
  );
}

export function Home(): JSX.Element {
  return (
    <div class="home">
      <header>
        <h1>Who wins, and how?</h1>
        <p>
          Choose a game, and see what every move leads to under perfect play. Each verdict is
          proved, right here in your browser.
        </p>
        <Resume />
      </header>
      <ul class="offers">
        {GAMES.map(({ id, title, defaults }) => (
          <li key={id} class="card">
            <Art game={id} />
            <h2>
              <a href={linkTo({ game: id, view: "explore", options: defaults, moves: [] })}>
                {title}
              </a>
            </h2>
            <p>{OFFERS[id]?.about}</p>
            <div class="chips">
              {OFFERS[id]?.shortcuts.map(([label, view, options]) => (
                <a
                  key={label}
                  href={linkTo({ game: id, view, options, moves: [] })}
                  aria-label={`${title}: ${label}`}
                >
                  {label}
                </a>
              ))}
            </div>
          </li>
        ))}
      </ul>
      <p class="aside">
        Solving a contest problem? Paste the input of <a href="#/v1/judges/poj2599">POJ 2599</a> or{" "}
        <a href="#/v1/judges/cf455b">Codeforces 455B</a>.
      </p>
    </div>
  );
}
