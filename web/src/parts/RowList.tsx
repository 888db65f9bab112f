// Moves, starts or words with their outcomes, and the filters for them.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Result, RESULTS, type Rows } from "../engine/rows.ts";
import { Icon } from "./Icon.tsx";
import { Mark } from "./Mark.tsx";
import { Scroller } from "./Scroller.tsx";
import { number } from "./words.ts";

const PLURALS: Record<Result, string> = {
  win: "Win",
  unknown: "Unknown",
  tie: "Tie",
  draw: "Draw",
  loss: "Lose",
};

/** So few rows need no search field. */
const FEW_ROWS = 12;

interface Props {
  label: string;
  rows: Rows;
  /** Text to filter by. Without it, the list has a field of its own. */
  query?: string;
  /** Names alone give nothing away. */
  detail?: "names" | "outcomes" | "depths";
  /** When this changes, the filters are lifted. */
  subject?: unknown;
  selected?: string;
  onPick?: (name: string) => void;
}

export function RowList({
  label,
  rows,
  query,
  detail = "outcomes",
  subject,
  selected,
  onPick,
}: Props): JSX.Element {
  const [ownQuery, setOwnQuery] = useState("");
  const [wantedResult, setResult] = useState<Result>();
  const [wantedDepth, setDepth] = useState<number>();
  useEffect(() => setResult(undefined), [subject]);
  const depths = useMemo(() => (detail === "depths" ? rows.depths() : []), [rows, detail]);
  const hasOwnField = query === undefined && rows.length > FEW_ROWS;

  // A filter that nothing passes any more has no button left to lift it.
  const result = wantedResult && rows.counts[wantedResult] > 0 ? wantedResult : undefined;
  const depth = depths.find((depth) => depth === wantedDepth);
  const text = (hasOwnField ? ownQuery : (query ?? "")).trim();
  const shown = useMemo(() => rows.matching({ text, result, depth }), [rows, text, result, depth]);
  const rowAt = (index: number) => rows.get(shown[index] ?? 0);

  function row(index: number): JSX.Element {
    const { name, result, length, note } = rowAt(index);
    return (
      <>
        <bdi class="name">{name || "(empty)"}</bdi>{" "}
        {detail !== "names" && (
          <>
            <bdi class="note">{note}</bdi> <Mark result={result} length={length} />
          </>
        )}
      </>
    );
  }

  return (
    <div class="rows">
      {hasOwnField && (
        <input
          type="search"
          aria-label={`Filter: ${label}`}
          placeholder="Filter"
          value={ownQuery}
          onInput={(event) => setOwnQuery(event.currentTarget.value)}
        />
      )}
      {detail !== "names" && rows.length > 0 && (
        <div class="chips" role="group" aria-label={`Outcomes: ${label}`}>
          <button aria-pressed={result === undefined} onClick={() => setResult(undefined)}>
            All <b>{number(rows.length)}</b>
          </button>
          {RESULTS.filter((other) => rows.counts[other] > 0).map((other) => (
            <button
              key={other}
              class={other}
              aria-pressed={other === result}
              onClick={() => setResult(other)}
            >
              <Icon name={other} /> {PLURALS[other]} <b>{number(rows.counts[other])}</b>
            </button>
          ))}
          {depths.length > 0 && (
            <select
              aria-label="Depth"
              value={depth ?? ""}
              onChange={({ currentTarget: { value } }) =>
                setDepth(value === "" ? undefined : Number(value))
              }
            >
              <option value="">Any depth</option>
              {depths.map((depth) => (
                <option key={depth} value={depth}>
                  Depth {depth}
                </option>
              ))}
            </select>
          )}
        </div>
      )}
      {shown.length > 0 ? (
        <Scroller
          key={`${text}/${result}/${depth}`}
          label={label}
          length={shown.length}
          row={row}
          onPick={onPick && ((index) => onPick(rowAt(index).name))}
          isSelected={(index) => rowAt(index).name === selected}
        />
      ) : (
        <p class="aside">{rows.length > 0 ? "Nothing matches." : "There are none."}</p>
      )}
      {rows.total > rows.length && (
        <p class="aside">
          These are {number(rows.length)} of {number(rows.total)}. A saved CSV file has them all.
        </p>
      )}
    </div>
  );
}
