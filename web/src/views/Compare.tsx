// What a change of the rules or the input does to the outcome of every start.

import type { JSX } from "preact";
import { useCallback, useMemo, useRef } from "preact/hooks";
import { useFinding, type Work } from "../engine/hooks.ts";
import type { Setup } from "../engine/queue.ts";
import { type Result, Rows } from "../engine/rows.ts";
import type { Task } from "../engine/task.ts";
import type { Field } from "../games/fields.ts";
import { fieldsOf, type Game } from "../games/game.ts";
import { setupOf } from "../games/setup.ts";
import { Mark } from "../parts/Mark.tsx";
import { Scroller } from "../parts/Scroller.tsx";
import { Status } from "../parts/Status.tsx";
import { count, number } from "../parts/words.ts";
import { go, route } from "../state/navigation.ts";
import { type Options, withOptions } from "../state/route.ts";
import { titleOf } from "../state/sources.ts";
import type { ViewProps } from "./props.ts";

/** For each of the two tables. */
const SECONDS = { first: 2, longer: 60 };

/** A start may exist under only one of the two. */
interface Change {
  name: string;
  before?: Result;
  after?: Result;
}

interface Comparison {
  changes: Change[];
  same: number;
  unknown: number;
}

/** A value of the option `was`, which holds the rules to compare with. */
function baselineOf(fields: Field[], options: Options): string {
  const names = fields.map(({ name }) => name);
  return new URLSearchParams(
    Object.entries(options).filter(([name]) => names.includes(name)),
  ).toString();
}

/** The baseline of the same input, without any change of the rules. */
export function usualRules({ input }: Game, options: Options): string {
  return baselineOf(input ? [input.field, ...input.reading] : [], options);
}

/** Until every outcome is known, more may change. */
function headline({ changes, unknown }: Comparison, [noun, nouns]: [string, string]): string {
  if (unknown > 0 && changes.length === 0) return `No ${noun} is known to change.`;
  const changed = count(changes.length, `${noun} changes`, `${nouns} change`);
  return unknown > 0 ? `At least ${changed}.` : `${changed}.`;
}

function compare(before: Map<string, Result>, after: Map<string, Result>): Comparison {
  const comparison: Comparison = { changes: [], same: 0, unknown: 0 };
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const change = { name, before: before.get(name), after: after.get(name) };
    if ([change.before, change.after].includes("unknown")) comparison.unknown++;
    else if (change.before === change.after) comparison.same++;
    else comparison.changes.push(change);
  }
  return comparison;
}

function differences(game: Game, before: Options, after: Options): string[] {
  const said = [];
  for (const { name, label, control } of fieldsOf(game)) {
    const spell = (value = "") => {
      if (control.type === "toggle") return value ? "on" : "off";
      if (control.type === "choice")
        return control.choices.find(([choice]) => choice === value)?.[1] ?? value;
      if (value === "") return "none";
      return control.type === "file" ? titleOf(value) : value;
    };
    if (before[name] === after[name]) continue;
    const isEdit = spell(before[name]) === spell(after[name]) || spell(after[name]) === label;
    said.push(
      isEdit ? `${label}: changed` : `${label}: ${spell(before[name])} → ${spell(after[name])}`,
    );
  }
  return said;
}

export function Compare({ game, options, place, scene }: ViewProps): JSX.Element {
  const { was } = options;
  const earlier = useMemo(() => Object.fromEntries(new URLSearchParams(was)), [was]);
  const baseline = useRef<{ key: string; results: Map<string, Result> }>(undefined);

  const comparing = useCallback(
    (seconds: number): Work<Comparison | null> => {
      async function resultsOf(task: Task, setup: Setup): Promise<Map<string, Result>> {
        const asking = {
          request: { verb: "table" },
          seconds: task.isStopped ? 0.1 : seconds,
        } as const;
        const { columns } = await task.call({ setup, moves: [] }, "ask", asking);
        return columns ? new Rows(columns).resultsByName() : new Map();
      }
      return async (task, show) => {
        const setup = setupOf(game, earlier);
        if (setup.key === place.setup.key) return show(null);
        if (baseline.current?.key !== setup.key || seconds === SECONDS.longer) {
          baseline.current = { key: setup.key, results: await resultsOf(task, setup) };
        }
        show(compare(baseline.current.results, await resultsOf(task, place.setup)));
      };
    },
    [game, earlier, place.setup],
  );
  const finding = useFinding(useMemo(() => comparing(SECONDS.first), [comparing]));
  const comparison = finding.value;
  const [noun] = scene.wording.row;

  function row(index: number): JSX.Element {
    const { name, before, after } = comparison?.changes[index] ?? {};
    const mark = (result?: Result) =>
      result ? <Mark result={result} /> : <span class="mark">no {noun}</span>;
    return (
      <>
        <bdi class="name">{name}</bdi> <span class="note" /> {mark(before)}{" "}
        <span aria-label="becomes">→</span> {mark(after)}
      </>
    );
  }

  if (comparison === null) {
    return (
      <div class="card single" role="status">
        <h2>Change a rule or the {game.input?.field.name ?? "start"}.</h2>
        <p class="aside">Each {noun} whose outcome changes will be listed here.</p>
      </div>
    );
  }
  return (
    <div class={finding.isStale ? "card single stale" : "card single"}>
      <div class="summary" role="status">
        <h2>
          {comparison
            ? headline(comparison, scene.wording.row)
            : finding.status === "running"
              ? "Working it out…"
              : "There is no comparison."}
        </h2>
        {comparison && (
          <p>
            {count(comparison.same, "stays", "stay")} the same
            {comparison.unknown > 0 && `, and of ${number(comparison.unknown)} that is not known`}.
            Outcomes are for the player about to move.
          </p>
        )}
      </div>
      <ul class="notices">
        {differences(game, earlier, options).map((difference) => (
          <li key={difference}>{difference}</li>
        ))}
      </ul>
      {comparison && comparison.changes.length > 0 && (
        <Scroller label="Changes" length={comparison.changes.length} row={row} />
      )}
      <Status
        activity={finding}
        stopped={
          finding.status === "stopped" ? "interrupt" : comparison?.unknown ? "timeout" : undefined
        }
        resume={() => finding.resume(comparing(SECONDS.longer))}
      />
      <div class="buttons">
        <button
          onClick={() =>
            go(withOptions(route.peek(), { was: baselineOf(fieldsOf(game), options) }))
          }
        >
          Compare from these rules on
        </button>
      </div>
    </div>
  );
}
