// Every start of a graph, a heap game or the user's own.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useAnalysis } from "../engine/analysis.ts";
import { drawingOf, sourceOfDrawing } from "../games/drawing.ts";
import { tableRequest } from "../games/setup.ts";
import type { Request } from "../generated/types.ts";
import { Exports, type Form } from "../parts/Exports.tsx";
import { PictureView } from "../parts/PictureView.tsx";
import { RowList } from "../parts/RowList.tsx";
import { Sketch } from "../parts/Sketch.tsx";
import { Status, stoppedIn } from "../parts/Status.tsx";
import { go, route } from "../state/navigation.ts";
import { withOptions } from "../state/route.ts";
import { isOwn, keep } from "../state/sources.ts";
import type { ViewProps } from "./props.ts";

function exploreFrom(start: string): void {
  go({ ...withOptions(route.peek(), { start }), view: "explore", moves: [] });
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
  const { rows, sentences = [], picture } = finding.value ?? {};
  const results = useMemo(() => drawing && rows?.resultsByName(), [drawing, rows]);
  const forms: Form[] = isOfPositions ? ["csv", "json"] : ["csv", "json", "svg"];

  function redraw(graph: string): void {
    const last = options.graph ?? "";
    void keep("graph", graph, isOwn("graph", last) ? last : undefined);
    go({ ...withOptions(route.peek(), { graph, start: "", direction: "" }), moves: [] });
  }

  return (
    <div class={`columns narrow-first picture-first ${finding.isStale ? "stale" : ""}`}>
      <div class="card">
        <div role="status" class="summary">
          <h2>
            {sentences[0] ??
              (finding.status === "running" ? "Working it out…" : "There is no table.")}
          </h2>
          {sentences.length > 1 && <p>{sentences.slice(1).join(" ")}</p>}
        </div>
        {rows && (
          <RowList label="Starts" rows={rows} onPick={isOfPositions ? undefined : exploreFrom} />
        )}
        <Status activity={finding} stopped={stoppedIn(finding)} resume={finding.resume} />
        <Exports name={`${game.id}-starts`} place={fresh} request={request} forms={forms} />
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
