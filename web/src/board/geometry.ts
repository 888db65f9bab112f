// The shapes of a board, in the engine's pixels.

import type { Board, BoardMove, BoardSpot } from "../generated/types.ts";

export type Point = [number, number];

export const CELL = 56;
export const STONE_RADIUS = 21;

/** From a hexagon's centre to a corner. */
const HEXAGON_SIDE = CELL / Math.sqrt(3);

export function isStone({ kind }: BoardSpot): boolean {
  return kind === "x" || kind === "o";
}

export function isCell(spot: BoardSpot): boolean {
  return isStone(spot) || spot.kind === "empty" || spot.kind === "seeds";
}

export function hasDots({ spots }: Board): boolean {
  return spots.some(({ kind }) => kind === "dot");
}

export function pointsOf({ spots }: Board, indices: number[]): Point[] {
  return indices.map((index) => spots[index]?.at ?? [0, 0]);
}

export function distance([x, y]: Point, [toX, toY]: Point): number {
  return Math.hypot(toX - x, toY - y);
}

export function through(points: Point[]): string {
  return `M${points.map((point) => point.join(" ")).join("L")}`;
}

export function boundsOf(points: Point[]): {
  left: number;
  top: number;
  right: number;
  bottom: number;
} {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  return {
    left: Math.min(...xs),
    top: Math.min(...ys),
    right: Math.max(...xs),
    bottom: Math.max(...ys),
  };
}

/** A label has room for a cell on its far side, so that the frame stays the same when cells go. */
export function frameOf(board: Board): [x: number, y: number, width: number, height: number] {
  const isGrid = board.tiling === "squares" || board.tiling === "columns";
  const reach = isGrid ? CELL / 2 + 4 : CELL * 0.8;
  const corners = ([x, y]: Point, before: number, after: number): Point[] => [
    [x - before, y - before],
    [x + after, y + after],
  ];
  const { left, top, right, bottom } = boundsOf([
    ...board.spots.flatMap(({ at, kind }) => corners(at, kind === "label" ? 14 : reach, reach)),
    ...board.stems.flatMap(({ middle }) => corners(middle, CELL / 2, CELL / 2)),
  ]);
  return [left, top, right - left, bottom - top];
}

/** Clockwise, from the top. */
export function hexagon([x, y]: Point): Point[] {
  return [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = (corner * Math.PI) / 3;
    return [x + HEXAGON_SIDE * Math.sin(angle), y - HEXAGON_SIDE * Math.cos(angle)];
  });
}

export function rectangle(left: number, top: number, right: number, bottom: number): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** The outline of a cell. */
export function cellAt({ tiling }: Board, [x, y]: Point): Point[] {
  const half = CELL / 2;
  return tiling === "hexagons"
    ? hexagon([x, y])
    : rectangle(x - half, y - half, x + half, y + half);
}

/** Where a move's outcome is shown. A pass has no place. */
export function placeOf(board: Board, move: BoardMove): Point | undefined {
  const [first, last = first] = pointsOf(board, move.spots);
  if (first && last) return [(first[0] + last[0]) / 2, (first[1] + last[1]) / 2];
  return board.stems.find(({ name, isStanding }) => isStanding && name === move.name)?.middle;
}

/** The nearest of these to a point. `bias` adds to the distance of each. */
export function nearest<T extends { at: Point }>(
  items: T[],
  to: Point,
  bias: (item: T) => number = () => 0,
): T | undefined {
  const remoteness = (item: T) => distance(item.at, to) + bias(item);
  return items.toSorted((one, other) => remoteness(one) - remoteness(other))[0];
}
