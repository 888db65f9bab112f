// The first screen.

import type { JSX } from "preact";
import { titleOfGame } from "../games/boards.ts";
import { GAMES } from "../games/game.ts";
import { FIRST_DRAWING, sourceOfDrawing } from "../games/drawing.ts";
import { count } from "../parts/words.ts";
import { linkTo, type Options, parseLink } from "../state/route.ts";
import { stored } from "../state/storage.ts";
import { Art } from "./Art.tsx";
import { Gallery } from "./Gallery.tsx";

/** The catalog's name for the graph that a new drawing begins as. */
const NEW_DRAWING = "new:drawing";

function optionsOf(pairs: [string, string][]): Options {
  const sourceOf = (value: string) =>
    value === NEW_DRAWING ? sourceOfDrawing(FIRST_DRAWING) : value;
  return Object.fromEntries(pairs.map(([name, value]) => [name, sourceOf(value)]));
}

function Resume(): JSX.Element | null {
  const { lastLink = "" } = stored.value;
  const last = parseLink(lastLink);
  const game = GAMES.find(({ id }) => id === last?.game);
  if (!last || !game) return null;
  return (
    <a class="button" href={linkTo(last)}>
      Back to {titleOfGame(game, last.options)}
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
        {GAMES.map(({ id, title, teaser, defaults, shortcuts, art }) => (
          <li key={id} class="card">
            <Art shape={art} />
            <h2>
              <a href={linkTo({ game: id, view: "explore", options: defaults, moves: [] })}>
                {title}
              </a>
            </h2>
            <p>{teaser}</p>
            <div class="chips">
              {shortcuts.map(([label, view, options]) => (
                <a
                  key={label}
                  href={linkTo({ game: id, view, options: optionsOf(options), moves: [] })}
                  aria-label={`${title}: ${label}`}
                >
                  {label}
                </a>
              ))}
            </div>
          </li>
        ))}
        <li class="card">
          <Art shape={{ type: "tiles", texts: ["±1", "+ ±1", "= 0"] }} />
          <h2>
            <a href="#/v1/values/sum">Values</a>
          </h2>
          <p>Add the values of games, and draw their thermographs. Who wins the sum?</p>
        </li>
      </ul>
      <h2>Play a board game against the solver</h2>
      <Gallery />
      <p class="aside">
        Solving a contest problem? Paste the input of <a href="#/v1/judges/poj2599">POJ 2599</a> or{" "}
        <a href="#/v1/judges/cf455b">Codeforces 455B</a>.
      </p>
    </div>
  );
}
