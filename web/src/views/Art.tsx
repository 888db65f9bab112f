// The small pictures of the first screen.

import type { JSX } from "preact";
import type { Art as Shape } from "../generated/types.ts";

const WIDTH = 240;
const GAP = 8;

function Tiles({ texts }: { texts: string[] }): JSX.Element {
  const step = Math.floor((WIDTH - 12) / texts.length);
  const width = step - GAP;
  const left = (WIDTH - step * texts.length + GAP) / 2;
  return (
    <>
      {texts.map((text, index) => (
        <g key={index} class={index === texts.length - 1 ? "lit" : undefined}>
          <rect x={left + index * step} y="26" width={width} height="36" rx="9" />
          <text x={left + index * step + width / 2} y="44">
            {text}
          </text>
        </g>
      ))}
    </>
  );
}

function Dots({ path, dots }: { path: string; dots: [number, number][] }): JSX.Element {
  return (
    <>
      <path d={path} />
      {dots.map(([x, y], index) => (
        <circle key={index} class={index === 0 ? "lit" : undefined} cx={x} cy={y} r="8" />
      ))}
    </>
  );
}

export function Art({ shape }: { shape: Shape }): JSX.Element {
  return (
    <svg class="art" viewBox={`0 0 ${WIDTH} 88`} aria-hidden="true">
      {shape.type === "tiles" ? <Tiles {...shape} /> : <Dots {...shape} />}
    </svg>
  );
}
