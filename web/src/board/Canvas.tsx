// A board's pieces in their frame, with whatever lies over them.

import type { ComponentChildren, JSX, SVGAttributes } from "preact";
import type { Board } from "../generated/types.ts";
import { frameOf } from "./geometry.ts";
import { Pieces } from "./Pieces.tsx";

/** A small board does not grow beyond this. */
const MOST_ZOOM = 1.7;

interface Props {
  board: Board;
  attributes: SVGAttributes<SVGSVGElement>;
  children?: ComponentChildren;
}

export function Canvas({ board, attributes, children }: Props): JSX.Element {
  const frame = frameOf(board);
  return (
    <svg
      class={`surface on-${board.tiling}`}
      viewBox={frame.join(" ")}
      style={{ maxWidth: `${MOST_ZOOM * frame[2]}px` }}
      {...attributes}
    >
      <g aria-hidden="true">
        <Pieces board={board} />
      </g>
      {children}
    </svg>
  );
}
