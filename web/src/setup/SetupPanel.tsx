// A game's input and rules. On a narrow screen it is folded away.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Field } from "../games/fields.ts";
import { applies, type Game } from "../games/game.ts";
import type { Options } from "../state/route.ts";
import { titleOf } from "../state/sources.ts";
import { Fields } from "./Fields.tsx";
import { InputField } from "./InputField.tsx";
import { ScriptField } from "./ScriptField.tsx";

interface Props {
  game: Game;
  options: Options;
  view: string;
  notices: string[];
  /** The user must look at it before anything can happen. */
  needsAttention: boolean;
}

function chosenIn(field: Field | undefined, options: Options): string | undefined {
  if (field?.control.type !== "choice") return undefined;
  return field.control.choices.find(([value]) => value === (options[field.name] ?? ""))?.[1];
}

export function SetupPanel({ game, options, view, notices, needsAttention }: Props): JSX.Element {
  const [isUnfolded, setUnfolded] = useState<boolean>();
  useEffect(() => setUnfolded(undefined), [view]);
  const isOpen = isUnfolded ?? needsAttention;
  const { field, reading = [] } = game.input ?? {};
  const kind = field?.control.type === "file" ? field.control.kind : undefined;
  const source = field && options[field.name];
  return (
    <section
      class={isOpen ? "setup open" : "setup"}
      aria-label="Rules"
      onFocusIn={() => isOpen && setUnfolded(true)}
    >
      <button class="fold" aria-expanded={isOpen} onClick={() => setUnfolded(!isOpen)}>
        <b>Rules</b> <bdi>{source ? titleOf(source) : chosenIn(game.fields[0], options)}</bdi>
      </button>
      <div class="fields">
        {kind === "script" && <ScriptField game={game} source={source ?? ""} />}
        {field && kind && kind !== "script" && (
          <InputField
            game={game}
            options={options}
            field={field}
            kind={kind}
            reading={reading}
            notices={notices}
          />
        )}
        <Fields game={game} options={options} fields={game.fields} />
        {game.more.map(([title, fields]) => {
          const set = fields.filter(
            (field) => field.name in options && applies(field, game, options),
          );
          return (
            <details key={title} class="more">
              <summary>
                {title} {set.length > 0 && <span class="count">{set.length} set</span>}
              </summary>
              <Fields game={game} options={options} fields={fields} />
            </details>
          );
        })}
      </div>
    </section>
  );
}
