// One legal move on a board: where a tap makes it, how it would look, and its outcome.

import type { JSX } from "preact";
import type { Result } from "../engine/rows.ts";
import type { Board, BoardMove } from "../generated/types.ts";
import { isRepeated } from "../parts/pointer.ts";
import { Icon } from "../parts/Icon.tsx";
import { VERBS } from "../parts/Mark.tsx";
import {
  boundsOf,
  CELL,
  cellAt,
  hasDots,
  type Point,
  pointsOf,
  rectangle,
  STONE_RADIUS,
  through,
} from "./geometry.ts";

export interface Judgement {
  result: Result;
  /** As in "in 5". */
  length: string;
  /** The length or the margin, as a number. */
  figure: string;
}

interface Props {
  id: string;
  board: Board;
  move: BoardMove;
  at: Point;
  judgement?: Judgement;
  isActive: boolean;
  /** The stone that it takes has been chosen. */
  isBegun: boolean;
  onPlay: () => void;
}

/** The diamond between two spots. Those of a grid cover it without overlap. */
function diamond([x, y]: Point, [toX, toY]: Point): Point[] {
  const [across, down] = [(toX - x) / 2, (toY - y) / 2];
  return [
    [x, y],
    [x + across - down, y + down + across],
    [toX, toY],
    [x + across + down, y + down - across],
  ];
}

/** The area in which a tap makes the move. An edge has none but its stroke. */
function areaOf(board: Board, [first, second]: Point[]): Point[] | undefined {
  if (!first || board.isDirected) return undefined;
  if (second) return board.tiling === "squares" ? diamond(first, second) : undefined;
  if (board.tiling !== "columns") return cellAt(board, first);
  const { top, bottom } = boundsOf(board.spots.map(({ at }) => at));
  return rectangle(first[0] - CELL / 2, top, first[0] + CELL / 2, bottom + CELL / 2);
}

function Badge({
  board,
  at,
  judgement,
}: {
  board: Board;
  at: Point;
  judgement: Judgement;
}): JSX.Element {
  const { result, figure } = judgement;
  const width = figure ? 24 + 7.5 * figure.length : 24;
  // A pit's number of seeds stays in view, and a box is twice as wide as a cell.
  const lowered = board.spots.some(({ kind }) => kind === "seeds") ? 12 : 0;
  const scale = hasDots(board) || board.tiling === "drawing" ? 1.3 : 1;
  return (
    <g
      class={`outcome ${result}`}
      transform={`translate(${at[0]} ${at[1] + lowered}) scale(${scale})`}
    >
      <rect x={-width / 2} y="-11" width={width} height="22" rx="11" />
      <svg x={figure ? 4 - width / 2 : -6.5} y="-6.5" width="13" height="13">
        <Icon name={result} />
      </svg>
      {figure && <text x="6">{figure}</text>}
    </g>
  );
}

export function Target({
  id,
  board,
  move,
  at,
  judgement,
  isActive,
  isBegun,
  onPlay,
}: Props): JSX.Element {
  const points = pointsOf(board, move.spots);
  const stems = board.stems.filter(({ name, isStanding }) => isStanding && name === move.name);
  const shown = board.isDirected && isBegun ? points.slice(1) : points;
  const stroke = stems.map(({ path }) => path).join("") || `${through(shown)}h0`;
  const isThin =
    stems.length > 0 || hasDots(board) || (points.length > 1 && board.links.length > 0);
  const area = areaOf(board, points);
  const outcome = judgement && `${VERBS[judgement.result]} ${judgement.length || judgement.figure}`;
  return (
    <g
      id={id}
      class={isBegun ? "target begun" : "target"}
      role="option"
      aria-selected={isActive}
      aria-label={outcome ? `${move.name}: ${outcome.trim()}` : move.name}
      onClick={(event) => !isRepeated(event) && onPlay()}
    >
      <path class="preview" d={stroke} stroke-width={isThin ? 16 : 2 * STONE_RADIUS} />
      {area && <path class="area" d={`${through(area)}z`} />}
      {!area && !board.isDirected && <path class="reach" d={stroke} />}
      {judgement && <Badge board={board} at={at} judgement={judgement} />}
    </g>
  );
}
