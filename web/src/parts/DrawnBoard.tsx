// Play on a graph that the user has drawn, which keeps its shape.

import type { JSX } from "preact";
import type { Result } from "../engine/rows.ts";
import type { Drawing } from "../games/drawing.ts";
import type { ViewProps } from "../views/props.ts";
import { DrawingView, type Look } from "./DrawingView.tsx";

interface Props extends ViewProps {
  drawing: Drawing;
  /** Of the legal moves, unless they are hidden. */
  results?: Map<string, Result>;
  onMove: (move: string) => void;
}

export function DrawnBoard({
  options,
  place,
  scene,
  drawing,
  results,
  onMove,
}: Props): JSX.Element {
  const burnsEdges = scene.display.type === "usedEdges";
  const usesUp = burnsEdges || scene.display.type === "usedVertices";
  const trail = usesUp ? [options.start ?? [], place.moves].flat() : [];
  const isLeft = (id: string) => !burnsEdges && id !== scene.position && trail.includes(id);
  const wasTaken = (from: string, to: string) =>
    trail.some((id, step) => id === from && trail[step + 1] === to);

  function isUsed(from: string, to: string): boolean {
    return (
      isLeft(from) || isLeft(to) || wasTaken(from, to) || (!drawing.directed && wasTaken(to, from))
    );
  }

  function lookOf(id: string): Look {
    const state = id === scene.position ? "here" : isLeft(id) ? "used" : undefined;
    return { result: results?.get(id), state, attributes: { onClick: () => onMove(id) } };
  }

  return (
    <figure class="card sketch">
      <DrawingView drawing={drawing} label="Your graph" lookOf={lookOf} isUsed={isUsed} />
      <figcaption>
        <p>
          The ring is the token. Click a vertex to move there.
          {results && " A sign says how that move ends for the player who makes it."}
        </p>
      </figcaption>
    </figure>
  );
}
