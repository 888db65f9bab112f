// Options that change the game as soon as they are set.

import type { JSX } from "preact";
import { changesWith } from "../games/boards.ts";
import { changesOfDirection } from "../games/drawing.ts";
import { chosenSpec, type Field, heapsIn } from "../games/fields.ts";
import { applies, type Game } from "../games/game.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import type { Options } from "../state/route.ts";
import { Control } from "./Control.tsx";
import { ExtraFile } from "./ExtraFile.tsx";

function set(game: Game, field: Field, value: string): void {
  const current = route.peek();
  const changes = { ...changesWith(game, field, value), [field.name]: value };
  if (field.name === "direction")
    Object.assign(changes, changesOfDirection(current.options, value));
  const start = chosenSpec(field, value)?.start;
  if (start && heapsIn(start).length !== heapsIn(current.options.start ?? "").length) {
    changes.start = start;
  }
  go(withRules(current, changes, field.restarts ? [] : current.moves));
}

export function Fields({
  game,
  options,
  fields,
}: {
  game: Game;
  options: Options;
  fields: Field[];
}): JSX.Element {
  const applying = fields.filter((field) => applies(field, game, options));
  return (
    <>
      {applying.map((field) =>
        field.control.type === "file" ? (
          <ExtraFile key={field.name} game={game} options={options} field={field} />
        ) : (
          <Control
            key={field.name}
            field={field}
            value={options[field.name] ?? ""}
            onChange={(value) => set(game, field, value)}
          />
        ),
      )}
    </>
  );
}
