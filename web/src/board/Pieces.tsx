// What lies on a board: its cells, stones, lines and edges, and the last move.

import type { JSX } from "preact";
import type { Board, BoardSpot } from "../generated/types.ts";
import {
  boundsOf,
  CELL,
  distance,
  frameOf,
  hasDots,
  hexagon,
  isCell,
  isStone,
  type Point,
  pointsOf,
  STONE_RADIUS,
  through,
} from "./geometry.ts";

/** More seeds in a pit are only a number. */
const MOST_SEEDS = 12;

/** Seeds lie on a spiral, each turned from the last by this angle. */
const GOLDEN_ANGLE = 2.4;

function Cell({ board, spot }: { board: Board; spot: BoardSpot }): JSX.Element {
  const [x, y] = spot.at;
  if (board.tiling === "hexagons") return <path class="cell" d={`${through(hexagon(spot.at))}z`} />;
  if (board.tiling === "squares" && spot.kind !== "seeds") {
    const side = CELL - 3;
    return (
      <rect class="cell" x={x - side / 2} y={y - side / 2} width={side} height={side} rx="6" />
    );
  }
  return <circle class="cell" cx={x} cy={y} r={spot.kind === "seeds" ? 26 : STONE_RADIUS + 2} />;
}

/** The frame that the holes of Connect Four or the pits of Kalah are in. */
function Tray({ cells }: { cells: BoardSpot[] }): JSX.Element {
  const { left, top, right, bottom } = boundsOf(cells.map(({ at }) => at));
  const rim = CELL / 2 + 3;
  const [width, height] = [right - left + 2 * rim, bottom - top + 2 * rim];
  return <rect class="tray" x={left - rim} y={top - rim} width={width} height={height} rx="14" />;
}

/** The edges that each player of Hex must join, in their colours. */
function Shores({ cells }: { cells: BoardSpot[] }): JSX.Element {
  const { top, bottom } = boundsOf(cells.map(({ at }) => at));
  const paths = { x: "", o: "" };
  for (const { at } of cells) {
    const corners = hexagon(at);
    corners.forEach((from, side) => {
      const to = corners[(side + 1) % 6] ?? from;
      const beyond: Point = [from[0] + to[0] - at[0], from[1] + to[1] - at[1]];
      if (cells.some((other) => distance(other.at, beyond) < CELL / 4)) return;
      const isBeyondRows = beyond[1] < top - 1 || beyond[1] > bottom + 1;
      paths[isBeyondRows ? "x" : "o"] += through([from, to]);
    });
  }
  return (
    <>
      <path class="shore rim" d={paths.x + paths.o} />
      <path class="shore o" d={paths.o} />
      <path class="shore x" d={paths.x} />
    </>
  );
}

function Seeds({ spot }: { spot: BoardSpot }): JSX.Element {
  const seeds = Array.from({ length: Math.min(Number(spot.text), MOST_SEEDS) }, (_, index) => {
    const [radius, angle] = [4 * Math.sqrt(index + 0.5), GOLDEN_ANGLE * index];
    return (
      <circle key={index} cx={radius * Math.cos(angle)} cy={8 + radius * Math.sin(angle)} r="3.2" />
    );
  });
  return (
    <g class="seeds" transform={`translate(${spot.at.join(" ")})`}>
      {seeds}
      <text y="-12">{spot.text}</text>
    </g>
  );
}

function Stone({ board, spot }: { board: Board; spot: BoardSpot }): JSX.Element {
  const half = CELL - 9;
  return (
    <g
      class={`piece ${spot.kind} ${spot.isWinning ? "winning" : ""}`}
      transform={`translate(${spot.at.join(" ")})`}
    >
      {hasDots(board) ? (
        <rect x={-half} y={-half} width={2 * half} height={2 * half} rx="8" />
      ) : (
        <circle r={STONE_RADIUS} />
      )}
      {board.sides?.[0] === "X" && <text>{spot.kind.toUpperCase()}</text>}
    </g>
  );
}

function Content({ board, spot }: { board: Board; spot: BoardSpot }): JSX.Element | null {
  const [x, y] = spot.at;
  switch (spot.kind) {
    case "x":
    case "o":
      return <Stone board={board} spot={spot} />;
    case "seeds":
      return <Seeds spot={spot} />;
    case "across":
      return <path class="drawn" d={`M${x - CELL} ${y}h${2 * CELL}`} />;
    case "upright":
      return <path class="drawn" d={`M${x} ${y - CELL}v${2 * CELL}`} />;
    case "label":
      return (
        <text class="label" x={x} y={y}>
          {spot.text}
        </text>
      );
    default:
      return null;
  }
}

function Domino({ board, spots }: { board: Board; spots: number[] }): JSX.Element {
  const { left, top, right, bottom } = boundsOf(pointsOf(board, spots));
  const rim = STONE_RADIUS;
  const [width, height] = [right - left + 2 * rim, bottom - top + 2 * rim];
  return (
    <g class={`piece ${board.spots[spots[0] ?? 0]?.kind}`}>
      <rect x={left - rim} y={top - rim} width={width} height={height} rx="10" />
    </g>
  );
}

function LastMove({ board }: { board: Board }): JSX.Element {
  const points = pointsOf(board, board.played.at(-1)?.spots ?? []);
  if (hasDots(board))
    return <path class="drawn last" d={points.length > 0 ? through(points) : ""} />;
  const radius = STONE_RADIUS + 4;
  const { left, top, right, bottom } = boundsOf(points);
  if (points.length === 2 && board.tiling === "squares") {
    const [width, height] = [right - left + 2 * radius, bottom - top + 2 * radius];
    return (
      <rect class="last" x={left - radius} y={top - radius} width={width} height={height} rx="13" />
    );
  }
  return (
    <>
      {points.map(([x, y], index) => (
        <circle key={index} class="last" cx={x} cy={y} r={radius} />
      ))}
    </>
  );
}

/** A drawing of Hackenbush. The edge that was cut last stays faintly in view. */
function Bush({ board }: { board: Board }): JSX.Element {
  const [left, , width] = frameOf(board);
  const standing = board.stems.filter(({ isStanding }) => isStanding);
  const lastCut = board.played.at(-1)?.name;
  const cut = board.stems.find(({ name, isStanding }) => !isStanding && name === lastCut);
  const joints = [...new Set(standing.flatMap(({ ends }) => ends))];
  return (
    <>
      <rect class="soil" x={left} y="0" width={width} height="12" rx="6" />
      {cut && <path class={`stem cut ${cut.colour}`} d={cut.path} />}
      {standing.map(({ colour, path }, index) => (
        <path key={index} class={`stem ${colour}`} d={path} />
      ))}
      {joints.map((joint) => (
        <g key={joint} transform={`translate(${board.spots[joint]?.at.join(" ")})`}>
          <circle class="joint" r="7" />
          <text class="label" x="18" y={board.spots[joint]?.at[1] === 0 ? 26 : 6}>
            {board.spots[joint]?.name}
          </text>
        </g>
      ))}
    </>
  );
}

export function Pieces({ board }: { board: Board }): JSX.Element {
  if (board.tiling === "drawing") return <Bush board={board} />;
  const { spots, tiling } = board;
  const cells = hasDots(board) ? [] : spots.filter(isCell);
  const isDomino = (indices: number[]) =>
    indices.length === 2 && indices.every((index) => spots[index] && isStone(spots[index]));
  const hasDominoes = tiling === "squares" && !board.isDirected;
  const dominoes = hasDominoes ? board.played.map((move) => move.spots).filter(isDomino) : [];
  const covered = new Set(dominoes.flat());
  const hasTray = tiling === "columns" || cells.some(({ kind }) => kind === "seeds");

  return (
    <>
      {hasTray && <Tray cells={cells} />}
      {tiling === "hexagons" && <Shores cells={cells} />}
      <path class="link" d={board.links.map((ends) => through(pointsOf(board, ends))).join("")} />
      {cells.map((spot, index) => (
        <Cell key={index} board={board} spot={spot} />
      ))}
      {spots.map(
        (spot, index) => !covered.has(index) && <Content key={index} board={board} spot={spot} />,
      )}
      {dominoes.map((domino, index) => (
        <Domino key={index} board={board} spots={domino} />
      ))}
      <LastMove board={board} />
      {spots.map(
        ({ kind, at: [x, y] }, index) =>
          kind === "dot" && <circle key={index} class="dot" cx={x} cy={y} r="9" />,
      )}
      {tiling === "vertices" &&
        spots.map(({ name, at: [x, y] }, index) => (
          <text key={index} class="label" x={x} y={y + STONE_RADIUS + 13}>
            {name}
          </text>
        ))}
    </>
  );
}
