// The moves of a game, judged; and the field into which a game is pasted.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useAnalysis } from "../engine/analysis.ts";
import { useAction } from "../engine/hooks.ts";
import type { Player, Reviewed } from "../engine/protocol.ts";
import { resultOf } from "../engine/rows.ts";
import { Alert } from "../parts/Alert.tsx";
import { Exports } from "../parts/Exports.tsx";
import { Mark } from "../parts/Mark.tsx";
import { Running, Status, stoppedIn } from "../parts/Status.tsx";
import { capitalised } from "../parts/words.ts";
import { go, goToMoves, route } from "../state/navigation.ts";
import { linkTo, withRules } from "../state/route.ts";
import type { ViewProps } from "./props.ts";

const REVIEW = { verb: "review" } as const;

/** It outlasts a look at another view, but not another game or move. */
const pasted = signal<{ key: string; text: string }>();

function comment({ mistake, better }: Reviewed): JSX.Element | string {
  if (mistake === null) return "not judged";
  if (!mistake) return "";
  return (
    <>
      <b>A mistake.</b>{" "}
      {better !== undefined && (
        <>
          “<bdi>{better}</bdi>” was better.
        </>
      )}
    </>
  );
}

export function Judged({
  game,
  options,
  place,
  names,
}: ViewProps & { names: Record<Player, string> }): JSX.Element {
  const finding = useAnalysis(place, REVIEW);
  const moves = finding.value?.report.moves ?? [];

  const rounds = options.left ?? options.rounds ?? "";

  function explore(played: number): void {
    go({ ...withRules(route.peek(), { rounds }, place.moves.slice(0, played)), view: "explore" });
  }

  return (
    <section class={finding.isStale ? "card stale" : "card"} aria-label="Review">
      <div role="status" class="summary">
        <h2>{finding.value?.sentences[0] ?? "Reviewing…"}</h2>
      </div>
      <table class="review">
        <thead>
          <tr>
            <th>Player</th>
            <th>Move</th>
            <th>{rounds && rounds !== "1" ? "The whole match, for its maker" : "For its maker"}</th>
          </tr>
        </thead>
        <tbody>
          {moves.map((judged, index) => (
            <tr key={index} class={judged.mistake ? "mistake" : undefined}>
              <td>
                {index + 1}. {capitalised(names[judged.player])}
              </td>
              <td>
                <button
                  class="link"
                  title="Explore the position before this move"
                  onClick={() => explore(index)}
                >
                  <bdi>{judged.move}</bdi>
                </button>
              </td>
              <td>
                <Mark result={resultOf(judged)} /> <span>{comment(judged)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Status activity={finding} stopped={stoppedIn(finding)} resume={finding.resume} />
      <Exports name={`${game.id}-review`} place={place} request={REVIEW} forms={["csv", "json"]} />
    </section>
  );
}

export function Review(props: ViewProps): JSX.Element {
  const { game, place, scene } = props;
  const key = linkTo({ game: game.id, view: "", options: {}, moves: place.moves });
  const text = pasted.value?.key === key ? pasted.value.text : place.moves.join("\n");
  const action = useAction();

  function review(): void {
    void action.start(async (task) =>
      goToMoves(await task.call({ ...place, moves: [] }, "playAll", "The game", text)),
    );
  }

  return (
    <div class="columns narrow-first">
      <div class="card">
        <div class="field">
          <label for="game">Paste a game, one move a line</label>
          <textarea
            id="game"
            rows={10}
            value={text}
            spellcheck={false}
            autocapitalize="off"
            aria-describedby={action.failure && "game-error"}
            onInput={(event) => (pasted.value = { key, text: event.currentTarget.value })}
          />
        </div>
        {action.failure && <Alert id="game-error" message={action.failure.message} />}
        <div class="buttons">
          <button class="primary" onClick={review}>
            Review it
          </button>
        </div>
        {action.status === "running" && <Running activity={action} label="Reading the moves" />}
      </div>
      {place.moves.length > 0 ? (
        <Judged {...props} names={scene.names} />
      ) : (
        <p class="aside">Each move is judged, and each mistake gets a better move.</p>
      )}
    </div>
  );
}
