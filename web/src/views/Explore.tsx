// The position, who wins it, and every move.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { BoardCard } from "../board/BoardCard.tsx";
import { type Analysis, lengthCounting, useAnalysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/hooks.ts";
import type { Place } from "../engine/queue.ts";
import { resultOf } from "../engine/rows.ts";
import { drawingFor } from "../games/drawing.ts";
import { fileStem } from "../games/game.ts";
import { DrawnBoard } from "../parts/DrawnBoard.tsx";
import { Exports, type Form } from "../parts/Exports.tsx";
import { Icon } from "../parts/Icon.tsx";
import { Line } from "../parts/Line.tsx";
import { MoveInput } from "../parts/MoveInput.tsx";
import { PictureView } from "../parts/PictureView.tsx";
import { Position } from "../parts/Position.tsx";
import { RowList } from "../parts/RowList.tsx";
import { Status, stoppedIn } from "../parts/Status.tsx";
import { useTyping } from "../parts/typing.ts";
import { matchOf } from "../state/match.ts";
import type { ViewProps } from "./props.ts";

const MOVES = { verb: "moves" } as const;

const FORMS: Form[] = ["csv", "json", "svg", "verdict", "moves"];

function Verdict({ finding }: { finding: Finding<Analysis> }): JSX.Element {
  const { value, status, isStale } = finding;
  const result = resultOf(value?.report ?? {});
  const [headline = "Who wins is not known.", ...details] = value?.sentences ?? [];
  const isSearching = result === "unknown" && status === "running";
  return (
    <div class={`verdict ${result}`} role="status" aria-busy={isStale}>
      <Icon name={result} />
      <div>
        <h2>{isSearching ? "Working out who wins…" : headline}</h2>
        {details.length > 0 && <p>{details.join(" ")}</p>}
      </div>
    </div>
  );
}

function Search({ finding, place }: { finding: Finding<Analysis>; place: Place }): JSX.Element {
  const { value, status, resume } = finding;
  if (value?.lengths === "partial" && status !== "running") {
    return (
      <div class="status">
        <small>Every outcome is proved. Some lengths take longer to count.</small>
        <button onClick={() => resume(lengthCounting(place, value))}>Count on</button>
      </div>
    );
  }
  const label = value?.lengths === "counting" ? "Counting how long each game takes" : undefined;
  return <Status activity={finding} stopped={stoppedIn(finding)} label={label} resume={resume} />;
}

export function Explore(props: ViewProps): JSX.Element {
  const { game, options, place, scene } = props;
  const drawing = useMemo(() => drawingFor(options), [options]);
  const board = scene.playableBoard;
  const isMatch = Number(matchOf(options).roundsLeft || "1") !== 1;
  const finding = useAnalysis(place, MOVES, {
    hasPicture: !drawing && !board,
    givesPreviews: game.abilities.includes("previews"),
    countsLengths: !isMatch,
  });
  const { rows, picture } = finding.value ?? {};
  const typing = useTyping(place);
  const play = (move: string) => !finding.isStale && !typing.isChecking() && typing.play(move);
  const results = useMemo(() => drawing && rows?.resultsByName(), [drawing, rows]);

  return (
    <div class={`columns ${board ? "with-board" : ""} ${finding.isStale ? "stale" : ""}`}>
      {board && (
        <BoardCard
          {...props}
          board={board}
          rows={finding.isStale ? undefined : rows}
          mayEdit
          onMove={play}
        />
      )}
      <div class="card">
        <Line played={place.moves.length} />
        <Position {...props} onMove={play} />
        <Verdict finding={finding} />
        <MoveInput
          move={scene.wording.typed}
          text={typing.text}
          error={typing.failure?.message}
          onText={typing.setText}
          onPlay={typing.play}
        />
        {rows && rows.length > 0 && (
          <>
            <h3>
              Moves <span>for {scene.names[scene.mover]}</span>
              {scene.lead && <span> · {scene.lead}</span>}
            </h3>
            <RowList label="Moves" rows={rows} query={typing.text} subject={place} onPick={play} />
          </>
        )}
        <Search finding={finding} place={place} />
        <Exports
          name={
            fileStem(game, options) + (place.moves.length > 0 ? `-after-${place.moves.length}` : "")
          }
          place={place}
          request={MOVES}
          forms={drawing ? FORMS.filter((form) => form !== "svg") : FORMS}
        />
      </div>
      {drawing && <DrawnBoard {...props} drawing={drawing} results={results} onMove={play} />}
      {!drawing && !board && (
        <PictureView
          picture={picture}
          isComing={finding.status === "running"}
          beginsWhole={scene.picture.type === "values"}
          isPickable={(name) => scene.picture.type !== "keys" && (rows?.has(name) ?? false)}
          onPick={play}
        />
      )}
    </div>
  );
}
