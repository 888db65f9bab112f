// A list of which only the rows in sight exist. Arrow keys move through it, and Enter picks a row.

import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

const ROW_HEIGHT = 40;
const ROWS_IN_SIGHT = 11;

/** So many more exist at either end, so that a quick scroll shows no gap. */
const SPARE_ROWS = 12;

interface Props {
  label: string;
  length: number;
  row: (index: number) => ComponentChildren;
  onPick?: (index: number) => void;
  isSelected?: (index: number) => boolean;
}

export function Scroller({ label, length, row, onPick, isSelected }: Props): JSX.Element {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const [wanted, setWanted] = useState(0);
  const active = Math.min(wanted, length - 1);
  useLayoutEffect(
    () => setTopRow(Math.floor((box.current?.scrollTop ?? 0) / ROW_HEIGHT)),
    [length],
  );

  function moveTo(index: number): void {
    const next = Math.min(Math.max(index, 0), length - 1);
    setWanted(next);
    if (!box.current) return;
    const { scrollTop, clientHeight } = box.current;
    const top = Math.min(
      Math.max(scrollTop, (next + 1) * ROW_HEIGHT - clientHeight),
      next * ROW_HEIGHT,
    );
    box.current.scrollTop = top;
    setTopRow(Math.floor(top / ROW_HEIGHT));
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLDivElement>): void {
    const targets: Record<string, number> = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      PageDown: active + ROWS_IN_SIGHT,
      PageUp: active - ROWS_IN_SIGHT,
      Home: 0,
      End: length - 1,
    };
    const target = targets[event.key];
    if (target !== undefined) moveTo(target);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (active >= 0) onPick?.(active);
    event.preventDefault();
  }

  const first = Math.max(topRow - SPARE_ROWS, 0);
  const end = Math.min(topRow + ROWS_IN_SIGHT + SPARE_ROWS, length);
  const rows = [];
  for (let index = first; index < end; index++) {
    rows.push(
      <div
        key={index}
        id={`${id}-${index}`}
        role="option"
        class={index === active ? "row active" : "row"}
        style={{ top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
        aria-setsize={length}
        aria-posinset={index + 1}
        aria-selected={isSelected?.(index) ?? false}
        onClick={() => {
          setWanted(index);
          onPick?.(index);
        }}
      >
        {row(index)}
      </div>,
    );
  }
  return (
    <div
      ref={box}
      class={onPick ? "scroller pickable" : "scroller"}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={active >= first && active < end ? `${id}-${active}` : undefined}
      style={{ maxHeight: `${(ROWS_IN_SIGHT + 0.5) * ROW_HEIGHT}px` }}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: `${length * ROW_HEIGHT}px` }}>
        {rows}
      </div>
    </div>
  );
}
