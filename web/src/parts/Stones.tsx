// Heaps whose stones are taken by a click. The engine says whether what is left is a legal move.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { StoneClick } from "../generated/types.ts";
import { isRepeated } from "./pointer.ts";
import { count } from "./words.ts";

/** A larger heap is only a number. */
const MOST_STONES = 60;
const MOST_HEAPS = 24;

const HINTS: Record<StoneClick, string> = {
  takeRest: "Click a stone to take it and all after it.",
  markRest: "Click to mark stones in one heap or in both, then take them.",
  markOne: "Click the stones to take, which must lie side by side.",
  split: "Click a stone to split the heap before it.",
  moveDown: "Click a stone to move it and all after it to the stair before.",
};

/** For each heap, the places of its marked stones. */
type Marks = number[][];

/** The runs that are left of a heap. */
function without(heap: string, marked: number[] = []): string[] {
  if (marked.length === 0) return [heap];
  const runs = [];
  let start = 0;
  for (const end of [...marked.toSorted((one, other) => one - other), Number(heap)]) {
    runs.push(String(end - start));
    start = end + 1;
  }
  return runs;
}

/** The marked stones lie side by side. Others might leave the same heaps as some legal move. */
function runWith(run: number[], stone: number): number[] {
  if (run.includes(stone)) return run.filter((other) => other < stone);
  const isBeside = run.includes(stone - 1) || run.includes(stone + 1);
  return isBeside ? [...run, stone] : [stone];
}

function moveTo(heaps: string[]): string {
  return heaps.filter((heap) => heap !== "0").join(",") || "0";
}

/** The stairs after all but so many stones have left one of them. */
function movedDown(stairs: string[], index: number, staying: number): string {
  const moved = BigInt(Number(stairs[index]) - staying);
  const after = stairs.map((stones, stair) => BigInt(stones) + (stair === index - 1 ? moved : 0n));
  return after.with(index, BigInt(staying)).join(",");
}

interface Props {
  heaps: string[];
  manner: StoneClick;
  onMove: (move: string) => void;
}

export function Stones({ heaps, manner, onMove }: Props): JSX.Element {
  const [marks, setMarks] = useState<Marks>(heaps.map(() => []));
  const marked = marks.flat().length;
  const take = (taken: Marks) =>
    onMove(moveTo(heaps.flatMap((heap, index) => without(heap, taken[index]))));

  const isDrawn = (heap: string) => Number(heap) > 0 && Number(heap) <= MOST_STONES;
  const hint = heaps.some(isDrawn) ? HINTS[manner] : moveTo(heaps) === "0" && "No stone is left.";

  function click(index: number, stone: number): void {
    const size = Number(heaps[index]);
    const rest = Array.from({ length: size - stone }, (_, offset) => stone + offset);
    const own = marks[index] ?? [];
    if (manner === "takeRest") take(marks.with(index, rest));
    else if (manner === "moveDown") onMove(movedDown(heaps, index, stone));
    else if (manner === "split")
      onMove(moveTo(heaps.toSpliced(index, 1, `${stone}`, `${size - stone}`)));
    else if (manner === "markRest") setMarks(marks.with(index, own[0] === stone ? [] : rest));
    else setMarks(heaps.map((_, heap) => (heap === index ? runWith(own, stone) : [])));
  }

  // The keyboard has the field and the list for a move, so the stones stay out of its way.
  const stonesOf = (heap: string, index: number) =>
    Array.from({ length: Number(heap) }, (_, stone) => (
      <button
        key={stone}
        class="stone"
        tabIndex={-1}
        aria-label={`Stone ${stone + 1} of heap ${index + 1}`}
        aria-pressed={manner.startsWith("mark") ? marks[index]?.includes(stone) : undefined}
        onClick={(event) => !isRepeated(event) && click(index, stone)}
      />
    ));

  return (
    <div class={`stones ${manner}`}>
      {heaps.slice(0, MOST_HEAPS).map((heap, index) => (
        <div key={index} class="heap">
          <b>{BigInt(heap).toLocaleString("en")}</b>
          <div>
            {Number(heap) > MOST_STONES ? (
              <small>stones, too many to draw</small>
            ) : (
              stonesOf(heap, index)
            )}
          </div>
        </div>
      ))}
      {heaps.length > MOST_HEAPS && (
        <small>and {count(heaps.length - MOST_HEAPS, "more heap")}</small>
      )}
      {marked > 0 ? (
        <button class="primary" onClick={() => take(marks)}>
          Take {count(marked, "stone")}
        </button>
      ) : (
        <small>{hint}</small>
      )}
    </div>
  );
}
