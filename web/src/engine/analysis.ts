// A position or a table, worked out in the order that shows most soonest.

import { useCallback } from "preact/hooks";
import { type Finding, useFinding, type Work } from "./hooks.ts";
import type { Answer, Columns, Picture, Request } from "./protocol.ts";
import type { Place } from "./queue.ts";
import { Rows } from "./rows.ts";

export interface Analysis extends Omit<Answer, "columns"> {
  rows?: Rows;
  picture?: Picture;
  /** Once every outcome is known, the moves that each takes are counted. */
  lengths?: "counting" | "partial";
}

export interface Extras {
  hasPicture?: boolean;
  /** The search pauses only once, so a picture must be made then or at its end. */
  givesPreviews?: boolean;
  countsLengths?: boolean;
}

const SECONDS_FOR_PICTURE = { hasty: 0.02, full: 1.5 };
/** A search that ends within this time is not held up for a picture. */
const PICTURE_WAITS_MS = 800;
const SECONDS_FOR_LENGTHS = 2;
const MOST_ROWS_FOR_LENGTHS = 2000;

function analysisOf({ columns, ...answer }: Answer): Analysis {
  return { ...answer, rows: columns && new Rows(columns) };
}

/** The last answer with newer rows. A move that has been found to win settles the verdict. */
function previewed(last: Analysis, rows: Rows, { verb }: Request): Analysis {
  if (verb === "table") return { ...last, rows };
  if (last.report.outcome !== "unknown" || rows.counts.win === 0) return { ...last, rows };
  const sentences = [`The player to move wins by saying "${rows.get(0).name}".`];
  return { ...last, rows, sentences, report: { ...last.report, outcome: "win" } };
}

/** Counts the lengths of a finished analysis, for so long at most. */
export function lengthCounting(place: Place, found: Analysis, seconds?: number): Work<Analysis> {
  return async (task, show) => {
    show({ ...found, lengths: "counting" });
    const asking = { request: { verb: "moves" }, plies: true, seconds } as const;
    const counted = analysisOf(await task.call(place, "ask", asking));
    const lengths = counted.report.stopped ? "partial" : undefined;
    const report = { ...counted.report, stopped: undefined };
    const timed = { ...counted, report, picture: found.picture, lengths } as const;
    show(timed);
    // The best move is now the quickest.
    if (found.picture && report.best !== found.report.best) {
      show({
        ...timed,
        picture: await task.call(place, "picture", SECONDS_FOR_PICTURE.full, report.best),
      });
    }
  };
}

/** The request must be the same object from one render to the next. */
export function useAnalysis(
  place: Place,
  request: Request,
  extras: Extras = {},
): Finding<Analysis> {
  const { hasPicture, givesPreviews, countsLengths } = extras;
  const work = useCallback<Work<Analysis>>(
    async (task, show) => {
      let found: Analysis | undefined;
      const begun = performance.now();
      let picture: Picture | undefined;
      const onPreview = (columns: Columns) =>
        found && show(previewed(found, new Rows(columns), request));
      for await (const answer of task.search(place, request, onPreview)) {
        const isOver = answer.report.stopped !== "interrupt";
        found = { ...analysisOf(answer), picture };
        show(found);
        const isDue = !picture && (givesPreviews || performance.now() - begun > PICTURE_WAITS_MS);
        if (hasPicture && (isOver || task.isStopped || isDue)) {
          const seconds = answer.report.stopped
            ? SECONDS_FOR_PICTURE.hasty
            : SECONDS_FOR_PICTURE.full;
          picture = await task.call(place, "picture", seconds, answer.report.best);
          found = { ...found, picture };
          show(found);
        }
      }
      if (!found || found.report.stopped || task.isStopped || !countsLengths) return;
      if (found.report.complete && (found.rows?.length ?? 0) <= MOST_ROWS_FOR_LENGTHS) {
        await lengthCounting(place, found, SECONDS_FOR_LENGTHS)(task, show);
      }
    },
    [place, request, hasPicture, givesPreviews, countsLengths],
  );
  return useFinding(work);
}
