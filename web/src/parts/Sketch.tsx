// Draws a graph, by pointer or by keyboard.

import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Result } from "../engine/rows.ts";
import * as draw from "../games/drawing.ts";
import { arrowStep } from "./arrows.ts";
import { DrawingView, type Look } from "./DrawingView.tsx";
import { pointOf } from "./pointer.ts";

/** A press that moves less is a click. */
const LEAST_DRAG = 8;

const KEY_STEP = 20;

interface Props {
  drawing: draw.Drawing;
  results?: Map<string, Result>;
  onChange: (drawing: draw.Drawing) => void;
  onStart: (id: string) => void;
}

export function Sketch({ drawing, results, onChange, onStart }: Props): JSX.Element {
  const [wanted, select] = useState<string>();
  const [dragged, setDragged] = useState<draw.Drawing>();
  const pressedAt = useRef<DOMPoint>(undefined);
  const selected = drawing.nodes.find(({ id }) => id === wanted)?.id;
  const canRemove = drawing.nodes.length > 1;

  function choose(id: string): void {
    if (selected !== undefined && selected !== id)
      onChange(draw.withEdgeToggled(drawing, selected, id));
    select(selected === undefined ? id : undefined);
  }

  function onKeyDown(event: TargetedKeyboardEvent<SVGGElement>, { id, x, y }: draw.Vertex): void {
    const step = arrowStep(event, KEY_STEP);
    if (step) onChange(draw.withVertexMoved(drawing, id, x + step[0], y + step[1]));
    else if (event.key === "Enter" || event.key === " ") choose(id);
    else if (event.key === "Escape") select(undefined);
    else if (/Delete|Backspace/.test(event.key) && canRemove)
      onChange(draw.withoutVertex(drawing, id));
    else return;
    event.preventDefault();
  }

  function onPointerMove(event: TargetedPointerEvent<SVGGElement>, id: string): void {
    const from = pressedAt.current;
    const { x, y } = pointOf(event, event.currentTarget.ownerSVGElement);
    if (from && (dragged || Math.hypot(x - from.x, y - from.y) >= LEAST_DRAG)) {
      setDragged(draw.withVertexMoved(drawing, id, x, y));
    }
  }

  function release(): void {
    pressedAt.current = undefined;
    setDragged(undefined);
  }

  function lookOf(id: string): Look {
    const vertex = drawing.nodes.find((node) => node.id === id);
    const attributes: Look["attributes"] = {
      tabindex: 0,
      "aria-pressed": id === selected,
      onKeyDown: (event) => vertex && onKeyDown(event, vertex),
      onPointerDown: (event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        pressedAt.current = pointOf(event, event.currentTarget.ownerSVGElement);
      },
      onPointerMove: (event) => onPointerMove(event, id),
      onPointerCancel: release,
      onClick: (event) => {
        event.stopPropagation();
        if (dragged) onChange(dragged);
        else choose(id);
        release();
      },
      // A finger that has dragged does not click.
      onPointerUp: (event) => {
        if (event.pointerType !== "touch" || !dragged) return;
        onChange(dragged);
        release();
      },
    };
    return { result: results?.get(id), state: id === selected ? "here" : undefined, attributes };
  }

  function onGround(event: MouseEvent & { currentTarget: SVGSVGElement }): void {
    const { x, y } = pointOf(event, event.currentTarget);
    const grown = draw.withVertex(drawing, x, y);
    const added = grown === drawing ? undefined : grown.nodes.at(-1);
    onChange(
      selected !== undefined && added ? draw.withEdgeToggled(grown, selected, added.id) : grown,
    );
    select(undefined);
  }

  return (
    <figure class="card sketch">
      <div class="buttons">
        <label class="toggle">
          <input
            type="checkbox"
            checked={drawing.directed}
            onChange={() => onChange(draw.withDirection(drawing, !drawing.directed))}
          />
          One-way edges
        </label>
        {selected === undefined ? (
          <>
            <button onClick={() => onChange(draw.withVertexAnywhere(drawing))}>Add a vertex</button>
            <button
              onClick={() => onChange({ ...drawing, nodes: drawing.nodes.slice(0, 1), links: [] })}
            >
              Clear
            </button>
          </>
        ) : (
          <>
            <button onClick={() => onStart(selected)}>Start on {selected}</button>
            <button
              disabled={!canRemove}
              onClick={() => onChange(draw.withoutVertex(drawing, selected))}
            >
              Remove {selected}
            </button>
          </>
        )}
      </div>
      <DrawingView
        drawing={dragged ?? drawing}
        label="Your graph"
        lookOf={lookOf}
        attributes={{ class: "drawing editable", onClick: onGround }}
      />
      <figcaption>
        <p>
          Click an empty spot to add a vertex. Click two vertices to join them, or to part them.
          Drag one to move it. Each is judged for the player who moves first from it.
          {drawing.nodes.length >= draw.MOST_VERTICES &&
            " There is no room for more; a file may have any number."}
        </p>
      </figcaption>
    </figure>
  );
}
