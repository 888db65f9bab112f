// The board of a game against the solver. It shows outcomes only on request.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useAnalysis } from "../engine/analysis.ts";
import type { Place } from "../engine/queue.ts";
import type { Rows } from "../engine/rows.ts";
import type { Board } from "../generated/types.ts";
import { go, route } from "../state/navigation.ts";
import { withOptions } from "../state/route.ts";
import type { ViewProps } from "../views/props.ts";
import { BoardCard } from "./BoardCard.tsx";

const MOVES = { verb: "moves" } as const;

/** Judges the moves while it is shown. The board itself stays, and so keeps the focus. */
function Judging({ place, onRows }: { place: Place; onRows: (rows?: Rows) => void }): null {
  const { value, isStale } = useAnalysis(place, MOVES, { countsLengths: true });
  const rows = isStale ? undefined : value?.rows;
  useLayoutEffect(() => {
    onRows(rows);
    return () => onRows(undefined);
  }, [rows, onRows]);
  return null;
}

export function PlayedBoard(
  props: ViewProps & {
    board: Board;
    isUsersTurn: boolean;
    result?: string | null;
    onMove: (move: string) => void;
  },
): JSX.Element {
  const [rows, setRows] = useState<Rows>();
  const showsOutcomes = props.options.outcomes !== undefined;
  return (
    <BoardCard {...props} rows={rows}>
      <button
        aria-pressed={showsOutcomes}
        onClick={() => go(withOptions(route.peek(), { outcomes: showsOutcomes ? "" : "yes" }))}
      >
        Show outcomes
      </button>
      {showsOutcomes && props.isUsersTurn && <Judging place={props.place} onRows={setRows} />}
    </BoardCard>
  );
}
