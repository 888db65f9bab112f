// A graph that is drawn by hand. Its file is node-link JSON, which the command reads too.

import type { Options } from "../state/route.ts";
import { carriedBytes, sourceOfText, titleOf } from "../state/sources.ts";

export interface Vertex {
  id: string;
  x: number;
  y: number;
}

export interface Drawing {
  directed: boolean;
  nodes: Vertex[];
  links: { source: string; target: string }[];
}

const NAME = "drawing.json";

export const WIDTH = 480;
export const HEIGHT = 380;

/** With more, they would have no room, and the drawing would not fit a link. */
export const MOST_VERTICES = 52;

export function sourceOfDrawing(drawing: Drawing): string {
  return sourceOfText(NAME, JSON.stringify(drawing));
}

export function drawingOf(source = ""): Drawing | undefined {
  const bytes = titleOf(source) === NAME ? carriedBytes(source) : undefined;
  if (!bytes) return undefined;
  try {
    const { directed, nodes, links } = JSON.parse(new TextDecoder().decode(bytes)) as Drawing;
    const ids = new Set(nodes.map(({ id }) => id));
    const isWhole =
      nodes.length <= MOST_VERTICES &&
      nodes.every(({ id, x, y }) => typeof id === "string" && Number.isFinite(x + y)) &&
      links.every(({ source, target }) => ids.has(source) && ids.has(target));
    return isWhole ? { directed, nodes, links } : undefined;
  } catch {
    // Any other file of this name is left to the engine.
    return undefined;
  }
}

/** The drawing on which one token moves, as it is drawn. Any other game needs the engine's picture. */
export function drawingFor({ graph, start = "", direction }: Options): Drawing | undefined {
  return start.includes("\n") || direction ? undefined : drawingOf(graph);
}

/** A, B, … Z, A2, B2, … */
function freeName({ nodes }: Drawing): string {
  for (let index = 0; ; index++) {
    const lap = Math.floor(index / 26) + 1;
    const name = String.fromCharCode(65 + (index % 26)) + (lap > 1 ? lap : "");
    if (!nodes.some(({ id }) => id === name)) return name;
  }
}

function inside(x: number, y: number): { x: number; y: number } {
  const margin = 28;
  const clamp = (value: number, size: number) =>
    Math.round(Math.min(Math.max(value, margin), size - margin));
  return { x: clamp(x, WIDTH), y: clamp(y, HEIGHT) };
}

export function withVertex(drawing: Drawing, x: number, y: number): Drawing {
  if (drawing.nodes.length >= MOST_VERTICES) return drawing;
  return { ...drawing, nodes: [...drawing.nodes, { id: freeName(drawing), ...inside(x, y) }] };
}

/** A vertex where there is most room. */
export function withVertexAnywhere(drawing: Drawing): Drawing {
  const step = 60;
  let best = { x: WIDTH / 2, y: HEIGHT / 2, room: 0 };
  for (let y = step; y < HEIGHT; y += step) {
    for (let x = step; x < WIDTH; x += step) {
      const room = Math.min(
        2 * step,
        ...drawing.nodes.map((node) => Math.hypot(node.x - x, node.y - y)),
      );
      if (room > best.room) best = { x, y, room };
    }
  }
  return withVertex(drawing, best.x, best.y);
}

export function withVertexMoved(drawing: Drawing, id: string, x: number, y: number): Drawing {
  const nodes = drawing.nodes.map((node) => (node.id === id ? { id, ...inside(x, y) } : node));
  return { ...drawing, nodes };
}

export function withoutVertex(drawing: Drawing, id: string): Drawing {
  return {
    ...drawing,
    nodes: drawing.nodes.filter((node) => node.id !== id),
    links: drawing.links.filter(({ source, target }) => source !== id && target !== id),
  };
}

/** Adds the edge, or takes it away if it is there. */
export function withEdgeToggled(drawing: Drawing, from: string, to: string): Drawing {
  const others = drawing.links.filter(({ source, target }) => {
    const isReverse = source === to && target === from && !drawing.directed;
    return !(source === from && target === to) && !isReverse;
  });
  const isNew = others.length === drawing.links.length;
  return { ...drawing, links: isNew ? [...others, { source: from, target: to }] : others };
}

/** Two edges that lead opposite ways become one. */
export function withDirection(drawing: Drawing, directed: boolean): Drawing {
  const pairOf = ({ source, target }: Drawing["links"][number]) =>
    JSON.stringify([source, target].sort());
  const merged = new Map(drawing.links.map((link) => [pairOf(link), link]));
  return { ...drawing, directed, links: directed ? drawing.links : [...merged.values()] };
}

/** A drawing states its direction, so the option that sets another must redraw it. */
export function changesOfDirection({ graph }: Options, direction: string): Options {
  const drawing = drawingOf(graph);
  if (!drawing || direction === "") return {};
  return {
    graph: sourceOfDrawing(withDirection(drawing, direction === "directed")),
    direction: "",
  };
}

export const FIRST_DRAWING: Drawing = {
  directed: false,
  nodes: [
    { id: "A", x: 80, y: 190 },
    { id: "B", x: 210, y: 100 },
    { id: "C", x: 200, y: 290 },
    { id: "D", x: 380, y: 90 },
    { id: "E", x: 380, y: 250 },
  ],
  links: [
    { source: "A", target: "B" },
    { source: "A", target: "C" },
    { source: "B", target: "C" },
    { source: "B", target: "D" },
    { source: "B", target: "E" },
  ],
};
