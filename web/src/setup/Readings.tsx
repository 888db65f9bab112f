// A button for each way in which a refused file can be read.

import type { JSX } from "preact";
import type { Reading } from "../engine/protocol.ts";
import type { Game } from "../games/game.ts";
import type { Options } from "../state/route.ts";

interface Props {
  game: Game;
  readings: Reading[];
  onChoose: (changes: Options) => void;
}

/** A link names a flag as the value of the choice that it is one of. */
function changesOf(game: Game, { option, value }: Reading): Options {
  const choice = game.specs.find(
    ({ kind }) => kind.type === "oneOf" && kind.flags.some(({ name }) => name === option),
  );
  return choice ? { [choice.name]: option } : { [option]: value ?? "yes" };
}

export function Readings({ game, readings, onChoose }: Props): JSX.Element {
  return (
    <>
      {readings.map((reading) => (
        <button key={reading.description} onClick={() => onChoose(changesOf(game, reading))}>
          Read as {reading.description}
        </button>
      ))}
    </>
  );
}
