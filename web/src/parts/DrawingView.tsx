// A graph as the user has drawn it.

import type { JSX, SVGAttributes } from "preact";
import { useRef } from "preact/hooks";
import type { Result } from "../engine/rows.ts";
import { type Drawing, HEIGHT, type Vertex, WIDTH } from "../games/drawing.ts";
import { save } from "../state/saving.ts";
import { Icon } from "./Icon.tsx";
import { VERBS } from "./Mark.tsx";
import { snapshot } from "./snapshot.ts";

const RADIUS = 21;

/** Edges that lead opposite ways lie so far to their own sides. */
const TWIN_OFFSET = 6;

export interface Look {
  result?: Result;
  state?: "here" | "used";
  attributes?: SVGAttributes<SVGGElement>;
}

interface Props {
  drawing: Drawing;
  label: string;
  lookOf: (id: string) => Look;
  isUsed?: (from: string, to: string) => boolean;
  attributes?: SVGAttributes<SVGSVGElement>;
}

function pathBetween(from: Vertex, to: Vertex, offset: number): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const across = (to.x - from.x) / length;
  const down = (to.y - from.y) / length;
  const point = ({ x, y }: Vertex, along: number) =>
    `${x + across * along - down * offset} ${y + down * along + across * offset}`;
  return `M${point(from, RADIUS)}L${point(to, -RADIUS - 3)}`;
}

export function DrawingView({ drawing, label, lookOf, isUsed, attributes }: Props): JSX.Element {
  const { directed, nodes, links } = drawing;
  const picture = useRef<SVGSVGElement>(null);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = links.map(({ source, target }, index) => {
    const from = byId.get(source);
    const to = byId.get(target);
    const hasTwin = links.some((other) => other.source === target && other.target === source);
    return (
      <path
        key={index}
        class={isUsed?.(source, target) ? "edge used" : "edge"}
        d={from && to && pathBetween(from, to, hasTwin ? TWIN_OFFSET : 0)}
        marker-end={directed ? "url(#drawn-arrow)" : undefined}
      />
    );
  });
  const vertices = nodes.map(({ id, x, y }) => {
    const { result, state, attributes } = lookOf(id);
    return (
      <g
        key={id}
        class={`vertex ${result ?? ""} ${state ?? ""}`}
        transform={`translate(${x} ${y})`}
        role="button"
        aria-label={result ? `${id}: ${VERBS[result]}` : id}
        {...attributes}
      >
        <circle class="halo" r={RADIUS + 5} />
        <circle r={RADIUS} />
        <text>{id}</text>
        {result && (
          <g class="badge" transform="translate(17 -17)">
            <circle r="10" />
            <svg x="-7" y="-7" width="14" height="14">
              <Icon name={result} />
            </svg>
          </g>
        )}
      </g>
    );
  });
  return (
    <>
      <svg
        ref={picture}
        class="drawing"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="group"
        aria-label={label}
        {...attributes}
      >
        <marker
          id="drawn-arrow"
          viewBox="0 0 10 10"
          refX="8"
          refY="5"
          markerWidth="6"
          markerHeight="6"
          orient="auto"
        >
          <path d="M0 1L10 5L0 9z" />
        </marker>
        {edges}
        {vertices}
      </svg>
      <div class="buttons">
        <button
          class="quiet"
          onClick={() => picture.current && save("drawing.svg", snapshot(picture.current))}
        >
          <Icon name="save" /> Save the drawing
        </button>
      </div>
    </>
  );
}
