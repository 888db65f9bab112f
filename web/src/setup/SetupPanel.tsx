// A game's input and rules. On a narrow screen it is folded away.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../games/game.ts";
import type { Options } from "../state/route.ts";
import { titleOf } from "../state/sources.ts";
import { Fields } from "./Fields.tsx";
import { InputField } from "./InputField.tsx";
import { ScriptField } from "./ScriptField.tsx";

interface Props {
  game: Game;
  options: Options;
  notices: string[];
  /** The user must look at it before anything can happen. */
  needsAttention: boolean;
}

export function SetupPanel({ game, options, notices, needsAttention }: Props): JSX.Element {
  const [isUnfolded, setUnfolded] = useState<boolean>();
  const isOpen = isUnfolded ?? (needsAttention || game.id === "own");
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
        <b>Rules</b> <bdi>{source && titleOf(source)}</bdi>
      </button>
      <div class="fields">
        {kind === "script" && <ScriptField source={source ?? ""} />}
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
            ({ name, applies }) => name in options && (applies?.(options) ?? true),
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
