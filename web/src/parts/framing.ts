// Which part of a picture is in sight. One that would be too small to read shows the surroundings of
// the position, and can be dragged.

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { arrowStep } from "./arrows.ts";

/** Text stays readable down to this scale. */
const LEAST_SCALE = 0.62;
const CLOSE_SCALE = 0.85;

/** A press that moves less is a click. */
const LEAST_DRAG = 5;

const KEY_STEP = 60;

function wholeOf(svg: SVGSVGElement): DOMRect {
  svg.dataset.whole ??= svg.getAttribute("viewBox") ?? "";
  return new DOMRect(...svg.dataset.whole.split(" ").map(Number));
}

/** Shows a part of this size, as near to this centre as the picture's edges allow. */
function show(
  svg: SVGSVGElement,
  centre: { x: number; y: number },
  width: number,
  height: number,
): void {
  const whole = wholeOf(svg);
  const x = Math.min(Math.max(centre.x - width / 2, whole.left), whole.right - width);
  const y = Math.min(Math.max(centre.y - height / 2, whole.top), whole.bottom - height);
  svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
}

/** Where play stands, or else the top left corner. */
function focusOf(svg: SVGSVGElement): DOMPoint {
  const ring = svg.querySelector(".ring")?.getBoundingClientRect();
  if (!ring) return new DOMPoint();
  const centre = new DOMPoint(ring.x + ring.width / 2, ring.y + ring.height / 2);
  return centre.matrixTransform(svg.getScreenCTM()?.inverse());
}

/** Returns whether the picture is too large to read as a whole. */
function frame(box: HTMLElement, svg: SVGSVGElement, showsWhole: boolean): boolean {
  const whole = wholeOf(svg);
  const room = { width: box.clientWidth, height: parseFloat(getComputedStyle(box).maxHeight) };
  const fitting = Math.min(room.width / whole.width, room.height / whole.height, 1);
  const isLarge = fitting < LEAST_SCALE;
  const scale = isLarge && !showsWhole ? CLOSE_SCALE : fitting;
  const width = Math.min(whole.width, room.width / scale);
  const height = Math.min(whole.height, room.height / scale);
  show(svg, focusOf(svg), width, height);
  svg.setAttribute("width", `${width * scale}`);
  svg.setAttribute("height", `${height * scale}`);
  return isLarge;
}

function shift(svg: SVGSVGElement, across: number, down: number): void {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const scale = svg.clientWidth / width;
  show(svg, { x: x + width / 2 + across / scale, y: y + height / 2 + down / scale }, width, height);
}

function letDrag(box: HTMLElement, svg: SVGSVGElement, signal: AbortSignal): void {
  let last: PointerEvent | undefined;
  let distance = 0;
  function onPress(event: PointerEvent): void {
    last = event;
    distance = 0;
  }
  function onMove(event: PointerEvent): void {
    if (!last || event.buttons === 0) return;
    const across = last.clientX - event.clientX;
    const down = last.clientY - event.clientY;
    distance += Math.hypot(across, down);
    shift(svg, across, down);
    last = event;
  }
  function onKey(event: KeyboardEvent): void {
    const step = arrowStep(event, KEY_STEP);
    if (!step) return;
    event.preventDefault();
    shift(svg, ...step);
  }
  svg.addEventListener("pointerdown", onPress, { signal });
  svg.addEventListener("pointermove", onMove, { signal });
  svg.addEventListener("click", (event) => distance >= LEAST_DRAG && event.stopPropagation(), {
    signal,
  });
  box.addEventListener("keydown", onKey, { signal });
}

/** Frames the picture in the box, and again when that has another width. Returns whether it is large. */
export function useFraming(
  boxRef: RefObject<HTMLElement | null>,
  picture: unknown,
  showsWhole: boolean,
): boolean {
  const [isLarge, setLarge] = useState(false);
  useLayoutEffect(() => {
    const box = boxRef.current;
    const svg = box?.querySelector("svg");
    if (!box || !svg) return;
    let width = 0;
    const reframe = () => {
      if (box.clientWidth !== width) setLarge(frame(box, svg, showsWhole));
      width = box.clientWidth;
    };
    reframe();
    const ending = new AbortController();
    addEventListener("resize", reframe, { signal: ending.signal });
    letDrag(box, svg, ending.signal);
    return () => ending.abort();
  }, [boxRef, picture, showsWhole]);
  return isLarge;
}
