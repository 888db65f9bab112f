// Ghost's cheat sheet, which prints alone.

import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { useFinding, type Work } from "../engine/hooks.ts";
import type { Sheet as Found } from "../engine/protocol.ts";
import { verbFields } from "../games/fields.ts";
import { rulesOf } from "../games/game.ts";
import { safeMarkup } from "../parts/markup.ts";
import { Status } from "../parts/Status.tsx";
import { count } from "../parts/words.ts";
import { Fields } from "../setup/Fields.tsx";
import { titleOf } from "../state/sources.ts";
import type { ViewProps } from "./props.ts";

const PLAYER = verbFields("strategy").filter(({ name }) => name === "player");

export function Sheet({ game, options, place, scene }: ViewProps): JSX.Element {
  const player = options.player === "first" || options.player === "second" ? options.player : null;
  const work = useCallback<Work<Found>>(
    async (task, show) => show(await task.call(place, "sheet", player)),
    [place, player],
  );
  const finding = useFinding(work);
  const { verdict, html } = finding.value ?? {};
  const shortest = Number(options.min_length ?? (options.variant === "prefix" ? 1 : 4));
  const markup = useMemo(() => safeMarkup(html ?? ""), [html]);
  return (
    <div class={finding.isStale ? "card stale" : "card"}>
      <div class="heading unprinted">
        <Fields game={game} options={options} fields={PLAYER} />
        <button class="primary" disabled={!html} onClick={() => print()}>
          Print
        </button>
      </div>
      <div class="sheet" dangerouslySetInnerHTML={markup} />
      <p class="aside" role="status">
        {scene.position && `${scene.wording.standing} "${scene.position}". `}
        {verdict} {html === null && "There is no sheet for this player here."}
      </p>
      <p class="aside">
        {rulesOf(game, options)} {options.misere && "Under misère, that is the winner."} The words:{" "}
        <bdi>{titleOf(options.words ?? "")}</bdi>, of {count(shortest, "letter")} or more.
      </p>
      <Status
        activity={finding}
        stopped={finding.status === "stopped" ? "interrupt" : undefined}
        resume={finding.resume}
      />
    </div>
  );
}
