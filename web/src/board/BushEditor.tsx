// Edits a drawing of Hackenbush. Its file is a list of edges, which the command reads too.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Board, BoardStem } from "../generated/types.ts";
import type { Options } from "../state/route.ts";
import { sourceOfText } from "../state/sources.ts";
import { Canvas } from "./Canvas.tsx";
import { Handle } from "./Handle.tsx";

export const BUSH_HINT =
  "Tap an edge to make it red, then green, and then to remove it. Tap two vertices to join them, or one twice to grow an edge from it.";

/** The engine shows all of a drawing that has no more. */
const MOST_EDGES = 60;

const NEXT_COLOUR = { blue: "red", red: "green", green: undefined } as const;

type Edge = [one: string, other: string, colour: BoardStem["colour"]];

/** Other names would need quotes in the file. */
export function isEditableBush({ tiling, spots, stems }: Board): boolean {
  const hasPlainNames = spots.every(({ name }) => /^\w+$/.test(name));
  return tiling === "drawing" && stems.length <= MOST_EDGES && hasPlainNames;
}

function freeName({ spots }: Board): string {
  for (let number = 1; ; number++) {
    if (!spots.some(({ name }) => name === `v${number}`)) return `v${number}`;
  }
}

interface Props {
  board: Board;
  onChange: (changes: Options) => void;
}

export function BushEditor({ board, onChange }: Props): JSX.Element {
  const [chosen, choose] = useState<string>();
  const nameOf = (spot: number) => board.spots[spot]?.name ?? "";
  const edges = board.stems.map(({ ends, colour }): Edge => [
    nameOf(ends[0]),
    nameOf(ends[1]),
    colour,
  ]);

  function change(changed: Edge[]): void {
    const ground = board.spots
      .filter(
        ({ name, at }) => at[1] === 0 && changed.some((edge) => edge.slice(0, 2).includes(name)),
      )
      .map(({ name }) => name);
    if (ground.length === 0 || changed.length > MOST_EDGES) return;
    // Parallel edges are written the same way round, so that none reads as another's mirror.
    const lines = changed.map(
      ([one, other, colour]) => `${[one, other].sort().join(" ")} ${colour}\n`,
    );
    const graph = sourceOfText("hackenbush.txt", lines.join(""));
    onChange({ graph, ground: ground.join("\n"), start: "", mirrored: "" });
  }

  function recolour([one, other, colour]: Edge, index: number): void {
    const next = NEXT_COLOUR[colour];
    change(next ? edges.with(index, [one, other, next]) : edges.toSpliced(index, 1));
  }

  function tapVertex(name: string): void {
    if (chosen !== undefined)
      change([...edges, [chosen, chosen === name ? freeName(board) : name, "blue"]]);
    choose(chosen === undefined ? name : undefined);
  }

  return (
    <Canvas board={board} attributes={{ role: "group", "aria-label": "The drawing" }}>
      {edges.map((edge, index) => (
        <Handle
          key={index}
          label={`Edge ${edge[0]}-${edge[1]}: ${edge[2]}`}
          path={board.stems[index]?.path ?? ""}
          look="reach"
          onPress={() => recolour(edge, index)}
        />
      ))}
      {board.spots.map(({ name, at: [x, y] }) => (
        <Handle
          key={name}
          label={`Vertex ${name}`}
          path={`M${x - 17} ${y}a17 17 0 1 0 34 0a17 17 0 1 0-34 0`}
          look={name === chosen ? "area chosen" : "area"}
          isPressed={name === chosen}
          onPress={() => tapVertex(name)}
        />
      ))}
    </Canvas>
  );
}
