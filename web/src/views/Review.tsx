// The moves of a game, judged; and the field into which a game is pasted.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnalysis } from "../engine/analysis.ts";
import { useAction } from "../engine/hooks.ts";
import type { Player, Reviewed } from "../engine/protocol.ts";
import { resultOf } from "../engine/rows.ts";
import type { Task } from "../engine/task.ts";
import { fieldsOf, fileStem } from "../games/game.ts";
import { setupOf } from "../games/setup.ts";
import { Alert } from "../parts/Alert.tsx";
import { Exports } from "../parts/Exports.tsx";
import { Mark } from "../parts/Mark.tsx";
import { Running, Status, stoppedIn } from "../parts/Status.tsx";
import { Summary } from "../parts/Summary.tsx";
import { capitalised } from "../parts/words.ts";
import { discardDraft, draftOf, setDraft } from "../state/files.ts";
import { matchOf, withMoves, withRules } from "../state/match.ts";
import { go, goToMoves, route } from "../state/navigation.ts";
import type { ViewProps } from "./props.ts";

const REVIEW = { verb: "review" } as const;

/** The option under which a word chain takes a game that its list would refuse. */
const UNLISTED = "accept_unlisted";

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

  const { roundsLeft } = matchOf(options);

  function explore(played: number): void {
    go({ ...withMoves(route.peek(), place.moves.slice(0, played)), view: "explore" });
  }

  return (
    <section class={finding.isStale ? "card stale" : "card"} aria-label="Review">
      <Summary finding={finding} />
      <table class="review">
        <thead>
          <tr>
            <th>Player</th>
            <th>Move</th>
            <th>
              {roundsLeft && roundsLeft !== "1"
                ? "The whole match, for its maker"
                : "For its maker"}
            </th>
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
      <Exports
        name={`${fileStem(game, options)}-review`}
        place={place}
        request={REVIEW}
        forms={["csv", "json"]}
      />
    </section>
  );
}

export function Review(props: ViewProps): JSX.Element {
  const { game, options, place, scene } = props;
  const draftKey = `${game.id} review`;
  const draft = draftOf(draftKey);
  const played = place.moves.join("\n");
  const text = draft ?? played;
  const action = useAction();
  const unlisted = fieldsOf(game).find(({ name }) => name === UNLISTED);
  /** The moves, if only words that the list lacks stand in their way. */
  const [acceptable, setAcceptable] = useState<string[]>();

  const read = (task: Task, { setup }: Pick<typeof place, "setup">) =>
    task.call({ setup, moves: [] }, "playAll", "The game", text);

  function review(): void {
    setAcceptable(undefined);
    void action.start(async (task) => {
      try {
        goToMoves(await read(task, place));
        setDraft(draftKey);
      } catch (error) {
        const setup = setupOf(game, { ...options, [UNLISTED]: "yes" });
        if (unlisted) setAcceptable(await read(task, { setup }).catch(() => undefined));
        throw error;
      }
    });
  }

  function accept(moves: string[]): void {
    action.cancel();
    go(withRules(route.peek(), { [UNLISTED]: "yes" }, moves));
    setDraft(draftKey);
  }

  function onText(typed: string): void {
    action.cancel();
    setDraft(draftKey, typed === played ? undefined : typed);
  }

  return (
    <div class="columns narrow-first">
      <div class="card">
        <div class="field">
          <label for="game">Paste a game, one move a line</label>
          <textarea
            id="game"
            rows={6}
            value={text}
            spellcheck={false}
            autocapitalize="off"
            aria-describedby={action.failure && "game-error"}
            onInput={(event) => onText(event.currentTarget.value)}
          />
        </div>
        {action.failure && (
          <Alert id="game-error" message={action.failure.message}>
            {acceptable && <button onClick={() => accept(acceptable)}>{unlisted?.label}</button>}
          </Alert>
        )}
        <div class="buttons">
          <button class="primary" onClick={review}>
            Review it
          </button>
          {draft !== undefined && (
            <button onClick={() => discardDraft(draftKey)}>Discard the text</button>
          )}
        </div>
        {action.status === "running" && <Running activity={action} label="Reading the moves" />}
      </div>
      {place.moves.length > 0 && draft === undefined ? (
        <Judged {...props} names={scene.names} />
      ) : (
        <p class="aside">Each move is judged, and each mistake gets a better move.</p>
      )}
    </div>
  );
}
