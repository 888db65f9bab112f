// Every start of a graph, a heap game or the user's own.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useAnalysis } from "../engine/analysis.ts";
import { drawingOf, sourceOfDrawing } from "../games/drawing.ts";
import { fileStem } from "../games/game.ts";
import { tableRequest } from "../games/setup.ts";
import type { Request } from "../generated/types.ts";
import { Exports, type Form } from "../parts/Exports.tsx";
import { PictureView } from "../parts/PictureView.tsx";
import { RowList } from "../parts/RowList.tsx";
import { Sketch } from "../parts/Sketch.tsx";
import { Status, stoppedIn } from "../parts/Status.tsx";
import { Summary } from "../parts/Summary.tsx";
import { keep } from "../state/files.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import type { ViewProps } from "./props.ts";

function exploreFrom(start: string): void {
  go({ ...withRules(route.peek(), { start }, []), view: "explore" });
}

export function Starts({ game, options, place, scene }: ViewProps): JSX.Element {
  const drawing = useMemo(() => drawingOf(options.graph), [options.graph]);
  // The same object for as long as it is the same request.
  const requestText = JSON.stringify(tableRequest(game, options));
  const request = useMemo(() => JSON.parse(requestText) as Request, [requestText]);
  const fresh = useMemo(() => ({ setup: place.setup, moves: [] }), [place.setup]);
  // A picture of positions is about one start, and a row is no start that a link can name.
  const isOfPositions = scene.picture.type === "positions";
  const isChart = scene.picture.type === "values";
  const finding = useAnalysis(fresh, request, { hasPicture: !drawing && !isOfPositions });
  const { rows, picture } = finding.value ?? {};
  const results = useMemo(() => drawing && rows?.resultsByName(), [drawing, rows]);
  const forms: Form[] = isOfPositions || drawing ? ["csv", "json"] : ["csv", "json", "svg"];

  function redraw(graph: string): void {
    keep({ kind: "graph", source: graph }, options.graph);
    go(withRules(route.peek(), { graph, start: "", direction: "" }, []));
  }

  return (
    <div class={`columns narrow-first picture-first ${finding.isStale ? "stale" : ""}`}>
      <div class="card">
        <Summary finding={finding} />
        {rows && (
          <RowList label="Starts" rows={rows} onPick={isOfPositions ? undefined : exploreFrom} />
        )}
        <Status activity={finding} stopped={stoppedIn(finding)} resume={finding.resume} />
        <Exports
          name={`${fileStem(game, options)}-starts`}
          place={fresh}
          request={request}
          forms={forms}
        />
      </div>
      {drawing ? (
        <Sketch
          drawing={drawing}
          results={results}
          onChange={(changed) => redraw(sourceOfDrawing(changed))}
          onStart={exploreFrom}
        />
      ) : (
        <PictureView
          picture={picture}
          isComing={finding.status === "running"}
          beginsWhole={isChart}
          isPickable={() => !isChart}
          onPick={exploreFrom}
        />
      )}
    </div>
  );
}
