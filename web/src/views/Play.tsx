// A game against the solver. Nothing here gives an outcome or a legal move away unasked.

import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { PlayedBoard } from "../board/PlayedBoard.tsx";
import { type Activity, useAction, useFinding, type Work } from "../engine/hooks.ts";
import type { Picture, Turn } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import { Rows } from "../engine/rows.ts";
import { drawingFor } from "../games/drawing.ts";
import { type Choices, verbFields } from "../games/fields.ts";
import { Alert } from "../parts/Alert.tsx";
import { DrawnBoard } from "../parts/DrawnBoard.tsx";
import { MoveInput } from "../parts/MoveInput.tsx";
import { PictureView } from "../parts/PictureView.tsx";
import { Position } from "../parts/Position.tsx";
import { RowList } from "../parts/RowList.tsx";
import { Running } from "../parts/Status.tsx";
import { Transcript } from "../parts/Transcript.tsx";
import { useTyping } from "../parts/typing.ts";
import { capitalised } from "../parts/words.ts";
import { Control } from "../setup/Control.tsx";
import { matchOf, type Match, withNextRound, withResignation, withRules } from "../state/match.ts";
import { amend, go, goToMoves, route } from "../state/navigation.ts";
import { type Options, withOptions } from "../state/route.ts";
import type { ViewProps } from "./props.ts";
import { Judged } from "./Review.tsx";

const SECONDS_FOR_HINT = 1.5;

const PLAY_FIELDS = verbFields("play");

function restart(options: Options): void {
  go(withRules(route.peek(), options, []));
}

interface Standing {
  turn: Turn;
  map: Picture | null;
}

const RESIGNED: Turn = { moves: [], result: "You resign, so I win.", nextRound: null };

/** Has the solver move until it is the user's turn, or the round is over. */
function turnTaking(
  place: Place,
  { user, level, hasResigned }: Omit<Match, "roundsLeft">,
): Work<Standing> {
  return async (task, show) => {
    if (hasResigned) return show({ turn: RESIGNED, map: await task.call(place, "bareBoard") });
    const seed = Math.floor(Math.random() * 2 ** 32);
    const turn = await task.call(place, "takeTurn", { user, level, seed });
    if (turn.moves.length > 0) amend({ ...route.peek(), moves: [...place.moves, ...turn.moves] });
    else show({ turn, map: await task.call(place, "bareBoard") });
  };
}

function LegalMoves({
  place,
  query,
  onPick,
}: {
  place: Place;
  query: string;
  onPick: (move: string) => void;
}): JSX.Element | null {
  const work = useCallback<Work<Rows>>(
    async (task, show) => show(new Rows(await task.call(place, "legalMoves"))),
    [place],
  );
  const { value } = useFinding(work);
  return value ? (
    <RowList label="Your moves" rows={value} query={query} detail="names" onPick={onPick} />
  ) : null;
}

function useHint(place: Place): { text?: string; ask: () => void; isRunning: boolean } {
  const { start, cancel, status, failure } = useAction();
  const [hint, setHint] = useState<{ place: Place; text: string }>();
  useLayoutEffect(() => cancel, [place, cancel]);
  const ask = () =>
    void start(async (task) => {
      const { sentences } = await task.call(place, "ask", {
        request: { verb: "suggest" },
        seconds: SECONDS_FOR_HINT,
      });
      setHint({ place, text: sentences.join(" ") });
    });
  return {
    text: hint?.place === place ? hint.text : failure?.message,
    ask,
    isRunning: status === "running",
  };
}

function Seating({ options, scene }: ViewProps): JSX.Element {
  const choices: Choices = [
    ["first", capitalised(scene.names.first.replace(/^the /, ""))],
    ["second", capitalised(scene.names.second.replace(/^the /, ""))],
  ];
  const side = { label: "You are", control: { type: "choice", choices } } as const;

  return (
    <div class="pair">
      <Control field={side} value={options.you ?? "first"} onChange={(you) => restart({ you })} />
      {PLAY_FIELDS.map((field) => (
        <Control
          key={field.name}
          field={field}
          value={options[field.name] ?? ""}
          onChange={(value) => go(withOptions(route.peek(), { [field.name]: value }))}
        />
      ))}
    </div>
  );
}

const WITHOUT_TURN: Record<Activity["status"], string> = {
  running: "I am thinking…",
  idle: "I am thinking…",
  stopped: "I have stopped thinking.",
  failed: "I could not move.",
};

export function Play(props: ViewProps): JSX.Element {
  const { options, place, scene } = props;
  const { user, level, roundsLeft, hasResigned } = matchOf(options);
  const finding = useFinding(
    useMemo(
      () => turnTaking(place, { user, level, hasResigned }),
      [place, user, level, hasResigned],
    ),
  );
  const turn = finding.isStale ? undefined : finding.value?.turn;
  const result = turn?.result;
  const isUsersTurn = turn !== undefined && !result;

  const typing = useTyping(place);
  const play = (move: string) => isUsersTurn && !typing.isChecking() && typing.play(move);
  const hint = useHint(place);
  const [showsMoves, setShowsMoves] = useState(false);
  const drawing = useMemo(() => drawingFor(options), [options]);
  const board = scene.playableBoard;
  const map = finding.value?.map;
  const isReviewed = result && place.moves.length > 0;
  const lastOwnMove = scene.movers.lastIndexOf(user);
  const next = turn?.nextRound;
  const { failure } = typing;
  const error = showsMoves ? failure?.message : (failure?.withoutHint ?? failure?.message);
  const transcript = <Transcript moves={place.moves} movers={scene.movers} user={user} />;

  return (
    <div class={board ? "columns with-board" : "columns"}>
      {board && (
        <PlayedBoard
          {...props}
          board={board}
          isUsersTurn={isUsersTurn}
          result={result}
          onMove={play}
        />
      )}
      <div class="card">
        {!board && <Seating {...props} />}
        {!board && transcript}
        <Position {...props} onMove={play} />
        <div class="verdict" role="status">
          <div>
            <h2>{result ?? (isUsersTurn ? "Your move." : WITHOUT_TURN[finding.status])}</h2>
            {!result && (hint.text ?? scene.lead) && <p>{hint.text ?? scene.lead}</p>}
            {roundsLeft && (
              <p>
                {result && !next
                  ? "That ends the match."
                  : `Rounds left, with this one: ${roundsLeft}`}
              </p>
            )}
          </div>
        </div>
        {!result && (
          <MoveInput
            move={scene.wording.typed}
            text={typing.text}
            error={error}
            onText={typing.setText}
            onPlay={play}
          />
        )}
        <div class="buttons">
          {next && (
            <button class="primary" onClick={() => go(withNextRound(route.peek(), next))}>
              Next round
            </button>
          )}
          {!result && (
            <>
              <button
                aria-disabled={!isUsersTurn || hint.isRunning}
                onClick={() => isUsersTurn && hint.ask()}
              >
                Hint
              </button>
              <button aria-pressed={showsMoves} onClick={() => setShowsMoves(!showsMoves)}>
                Show my moves
              </button>
            </>
          )}
          <button
            aria-disabled={lastOwnMove < 0}
            onClick={() => lastOwnMove >= 0 && goToMoves(place.moves.slice(0, lastOwnMove))}
          >
            Take back
          </button>
          {!result && <button onClick={() => go(withResignation(route.peek()))}>Resign</button>}
          <button class={result && !next ? "primary" : undefined} onClick={() => restart({})}>
            New game
          </button>
        </div>
        {showsMoves && !scene.listsAllMoves && <p class="aside">The moves are too many to list.</p>}
        {showsMoves && isUsersTurn && scene.listsAllMoves && (
          <LegalMoves place={place} query={typing.text} onPick={play} />
        )}
        {finding.status === "running" && <Running activity={finding} label="Thinking" />}
        {finding.failure && (
          <Alert message={finding.failure.message}>
            <button onClick={() => finding.resume()}>Try again</button>
          </Alert>
        )}
        {finding.status === "stopped" && !turn && (
          <button onClick={() => finding.resume()}>Think on</button>
        )}
        {board && <Seating {...props} />}
        {board && transcript}
      </div>
      {isReviewed && (
        <Judged {...props} names={{ first: "Solver", second: "Solver", [user]: "You" }} />
      )}
      {!isReviewed && drawing && <DrawnBoard {...props} drawing={drawing} onMove={play} />}
      {!isReviewed && !drawing && map && (
        <PictureView picture={map} isPickable={() => true} onPick={play} />
      )}
    </div>
  );
}
