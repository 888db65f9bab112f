// The small pictures of the first screen.

import type { JSX } from "preact";

function Tiles({
  texts,
  width,
  last,
}: {
  texts: string[];
  width: number;
  last: string;
}): JSX.Element {
  const step = width + 8;
  const left = (240 - step * texts.length + 8) / 2;
  return (
    <>
      {texts.map((text, index) => (
        <g key={index} class={index === texts.length - 1 ? last : undefined}>
          <rect x={left + index * step} y="26" width={width} height="36" rx="9" />
          <text x={left + index * step + width / 2} y="44">
            {text}
          </text>
        </g>
      ))}
    </>
  );
}

function Dots({ points, radius }: { points: string; radius: number }): JSX.Element {
  const pairs = points.split(" ").map((point) => point.split(","));
  return (
    <>
      {pairs.map(([x, y, kind]) => (
        <circle key={`${x},${y}`} class={kind} cx={x} cy={y} r={radius} />
      ))}
    </>
  );
}

const ART: Record<string, JSX.Element> = {
  chain: <Tiles texts={["Paris", "Sofia", "Athens"]} width={68} last="lit" />,
  ghost: <Tiles texts={["G", "H", "O", "S", "?"]} width={34} last="lit" />,
  geography: (
    <>
      <path d="M50 48L92 22L138 30L190 20M92 22L100 66L138 30L156 66L100 66L50 48M156 66L196 56" />
      <Dots radius={8} points="50,48 92,22 100,66 138,30,lit 156,66 190,20 196,56" />
    </>
  ),
  token: (
    <>
      <path d="M48 44H98M90 39l8 5-8 5M118 36Q146 8 172 34M163 32l9 2-1-9M176 53Q146 80 120 54M129 56l-9-2 1 9" />
      <Dots radius={8} points="38,44,lit 110,44 182,44" />
    </>
  ),
  heaps: (
    <Dots
      radius={8}
      points="76,22 98,22 120,22,lit 76,44 98,44 120,44 142,44 76,66 98,66 120,66 142,66 164,66"
    />
  ),
  own: (
    <>
      <path d="M108 10v68M132 10v68M86 32h68M86 56h68M91 15l11 11M102 15l-11 11M138 62l11 11M149 62l-11 11" />
      <Dots radius={7} points="120,44,lit 144,20" />
    </>
  ),
};

export function Art({ game }: { game: string }): JSX.Element {
  return (
    <svg class="art" viewBox="0 0 240 88" aria-hidden="true">
      {ART[game]}
    </svg>
  );
}
