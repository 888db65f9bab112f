// Options that change the game as soon as they are set.

import type { JSX } from "preact";
import type { Field } from "../games/fields.ts";
import type { Game } from "../games/game.ts";
import { go, route } from "../state/navigation.ts";
import { type Options, withRules } from "../state/route.ts";
import { Control } from "./Control.tsx";
import { ExtraFile } from "./ExtraFile.tsx";

function set({ name, restarts, entails }: Field, value: string): void {
  const current = route.peek();
  const changes = { ...entails?.(value, current.options), [name]: value };
  go(withRules(current, changes, restarts ? [] : current.moves));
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
  const applying = fields.filter((field) => field.applies?.(options) ?? true);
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
            onChange={(value) => set(field, value)}
          />
        ),
      )}
    </>
  );
}
