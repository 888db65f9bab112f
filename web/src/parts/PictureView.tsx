// The engine's picture, fitted to the screen. A click on a box picks its name.

import type { JSX, TargetedMouseEvent } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Picture } from "../engine/protocol.ts";
import { useFraming } from "./framing.ts";
import { Icon } from "./Icon.tsx";
import { safeMarkup } from "./markup.ts";

interface Props {
  picture?: Picture;
  /** The last picture stays, faded, while the next is being made. */
  isComing?: boolean;
  /** A plot says little in parts. */
  beginsWhole?: boolean;
  isPickable?: (name: string) => boolean;
  onPick?: (name: string) => void;
}

export function PictureView({
  picture: latest,
  isComing,
  beginsWhole = false,
  isPickable,
  onPick,
}: Props): JSX.Element | null {
  const [showsWhole, setShowsWhole] = useState(beginsWhole);
  const last = useRef(latest);
  last.current = latest ?? (isComing ? last.current : undefined);
  const picture = last.current;
  const drawing = useMemo(() => safeMarkup(picture?.drawing ?? ""), [picture]);
  const legend = useMemo(
    () => picture?.legend.map(([sample, meaning]) => ({ sample: safeMarkup(sample), meaning })),
    [picture],
  );
  const box = useRef<HTMLDivElement>(null);
  const isLarge = useFraming(box, drawing, showsWhole);
  const isPart = isLarge && !showsWhole;
  if (!picture) return null;

  function boxAt({ target }: TargetedMouseEvent<HTMLDivElement>): SVGElement | undefined {
    const named = (target as Element).closest<SVGElement>("[data-name]:not(.grid *)");
    return named && latest && isPickable?.(named.dataset.name ?? "") ? named : undefined;
  }

  function onClick(event: TargetedMouseEvent<HTMLDivElement>): void {
    const name = boxAt(event)?.dataset.name;
    if (name !== undefined) onPick?.(name);
  }

  return (
    <figure class={latest ? "card picture" : "card picture stale"}>
      {isLarge && (
        <button class="zoom" onClick={() => setShowsWhole(!showsWhole)}>
          <Icon name="zoom" /> {showsWhole ? "Closer" : "Show all"}
        </button>
      )}
      <div
        ref={box}
        class={isPart ? "canvas part" : "canvas"}
        role="img"
        aria-label={`A picture. ${picture.notes[0] ?? ""}`}
        tabIndex={isPart ? 0 : undefined}
        dangerouslySetInnerHTML={drawing}
        onClick={onClick}
        onMouseOver={(event) => boxAt(event)?.classList.add("pickable")}
      />
      <figcaption>
        <ul class="legend">
          {legend?.map(({ sample, meaning }) => (
            <li key={meaning}>
              <span class="canvas" aria-hidden="true" dangerouslySetInnerHTML={sample} /> {meaning}
            </li>
          ))}
        </ul>
        <p>
          {picture.notes.join(" ")} {isPart && "Drag to see more."}
        </p>
      </figcaption>
    </figure>
  );
}
