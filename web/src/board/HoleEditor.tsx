// Takes cells out of a grid, and puts them back.

import type { JSX } from "preact";
import type { Board } from "../generated/types.ts";
import type { Options } from "../state/route.ts";
import { Canvas } from "./Canvas.tsx";
import { CELL, cellAt, through } from "./geometry.ts";
import { Handle } from "./Handle.tsx";

export const HOLE_HINT = "Tap a cell to take it out of the board, or to put it back.";

interface Props {
  board: Board;
  /** As in "..#|...". */
  diagram: string;
  onChange: (changes: Options) => void;
}

export function HoleEditor({ board, diagram, onChange }: Props): JSX.Element {
  const rows = diagram.split("|").map((row) => [...row]);

  function toggle(row: number, column: number): void {
    const marks = rows[row] ?? [];
    const changed = rows.with(row, marks.with(column, marks[column] === "." ? "#" : "."));
    onChange({ start: changed.map((marks) => marks.join("")).join("|") });
  }

  return (
    <Canvas board={board} attributes={{ role: "group", "aria-label": "The cells" }}>
      {rows.flatMap((marks, row) =>
        marks.map((mark, column) => (
          <Handle
            key={`${row} ${column}`}
            label={`Hole in row ${row + 1}, column ${column + 1}`}
            path={`${through(cellAt(board, [(column + 1) * CELL, (row + 1) * CELL]))}z`}
            look={mark === "#" ? "area hole" : "area"}
            isPressed={mark === "#"}
            onPress={() => toggle(row, column)}
          />
        )),
      )}
    </Canvas>
  );
}
