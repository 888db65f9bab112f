// The moves so far, and those that were taken back.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { goToMoves, longestLine } from "../state/navigation.ts";
import { Icon } from "./Icon.tsx";

export function Line({ played }: { played: number }): JSX.Element {
  const line = longestLine.value;
  const goTo = (length: number) => {
    if (length >= 0 && length <= line.length) goToMoves(line.slice(0, length));
  };
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (list.current && current) {
      list.current.scrollLeft =
        current.offsetLeft + current.offsetWidth / 2 - list.current.clientWidth / 2;
    }
  }, [played]);

  // These stay focusable at the line's ends, so that a keyboard keeps its place.
  return (
    <nav class="line" aria-label="Moves so far">
      <button
        class="quiet"
        title="Undo"
        aria-label="Undo"
        aria-disabled={played === 0}
        onClick={() => goTo(played - 1)}
      >
        <Icon name="undo" />
      </button>
      <button
        class="quiet"
        title="Redo"
        aria-label="Redo"
        aria-disabled={played >= line.length}
        onClick={() => goTo(played + 1)}
      >
        <Icon name="redo" />
      </button>
      <ol ref={list}>
        {["Start", ...line].map((move, index) => (
          <li key={index} class={index > played ? "undone" : undefined}>
            <button
              aria-current={index === played}
              tabIndex={index === played ? 0 : -1}
              onClick={() => goTo(index)}
            >
              <bdi>{move}</bdi>
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
