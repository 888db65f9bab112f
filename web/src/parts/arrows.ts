const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A step of this length across and down, if the key is an arrow. */
export function arrowStep({ key }: KeyboardEvent, length: number): [number, number] | undefined {
  const direction = DIRECTIONS[key];
  return direction && [direction[0] * length, direction[1] * length];
}
