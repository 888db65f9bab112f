/** Where the pointer is, in a picture's own units. */
export function pointOf(event: MouseEvent, svg: SVGSVGElement | null): DOMPoint {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg?.getScreenCTM()?.inverse());
}

/** The second click of a double click, which would make a move in the position after the first. */
export function isRepeated(click: MouseEvent): boolean {
  return click.detail > 1;
}
