// A chain's keys with the words from and to each, its killer words and its critical words.

import type { JSX } from "preact";
import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";
import { type Analysis, useAnalysis } from "../engine/analysis.ts";
import { useFinding, type Work } from "../engine/hooks.ts";
import type { Words } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import { Rows } from "../engine/rows.ts";
import { Alert } from "../parts/Alert.tsx";
import { Exports } from "../parts/Exports.tsx";
import { RowList } from "../parts/RowList.tsx";
import { Scroller } from "../parts/Scroller.tsx";
import { Status, stoppedIn } from "../parts/Status.tsx";
import { Summary } from "../parts/Summary.tsx";
import { count } from "../parts/words.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import { type Options, withOptions } from "../state/route.ts";
import type { ViewProps } from "./props.ts";

const KEYS = { verb: "table", remaining: true } as const;
const CRITICAL = { verb: "table", critical: true } as const;

const LISTS = [
  ["", "Keys"],
  ["killers", "Killer words"],
  ["critical", "Critical words"],
] as const;

function set(changes: Options): void {
  go(withOptions(route.peek(), changes));
}

function WordList({
  place,
  which,
  label,
}: {
  place: Place;
  which: Words;
  label: string;
}): JSX.Element {
  const work = useCallback<Work<Rows>>(
    async (task, show) => show(new Rows(await task.call(place, "words", which))),
    [place, which],
  );
  const { value, failure } = useFinding(work, "urgent");
  return (
    <>
      {value && <RowList label={label} rows={value} detail="depths" />}
      {failure && <Alert message={failure.message} />}
    </>
  );
}

function KeyWords({ place, chosen }: { place: Place; chosen: string }): JSX.Element {
  const from = useMemo(() => ({ from: chosen }), [chosen]);
  const to = useMemo(() => ({ to: chosen }), [chosen]);
  const explore = () =>
    go({ ...withRules(route.peek(), { start: chosen, key: "" }, []), view: "explore" });
  // On a narrow screen the words lie below the keys, out of sight.
  const section = useRef<HTMLElement>(null);
  useEffect(
    () => section.current?.querySelector("h2")?.scrollIntoView({ block: "nearest" }),
    [chosen],
  );
  return (
    <section ref={section} class="card key-words" aria-label="The words of the key">
      <div class="heading">
        <h2>
          Words from <bdi class="key">{chosen}</bdi>
        </h2>
        <button onClick={explore}>Explore from here</button>
      </div>
      <WordList place={place} which={from} label="Words from the key" />
      <h2>
        Words to <bdi class="key">{chosen}</bdi>
      </h2>
      <WordList place={place} which={to} label="Words to the key" />
      <p class="aside">
        An outcome is that of one round, for whoever says the word. It is unknown here if it needs
        search, which Explore does.
      </p>
    </section>
  );
}

function KeyList({ options, place }: ViewProps): JSX.Element {
  const finding = useAnalysis(place, KEYS);
  const { rows } = finding.value ?? {};
  return (
    <div class="columns">
      <div class={finding.isStale ? "card stale" : "card"}>
        <Summary finding={finding} />
        {rows && (
          <RowList
            label="Keys"
            rows={rows}
            detail="depths"
            selected={options.key}
            onPick={(key) => set({ key })}
          />
        )}
        <Status activity={finding} stopped={stoppedIn(finding)} resume={finding.resume} />
        <Exports name="chain-keys" place={place} request={KEYS} forms={["csv", "json"]} />
      </div>
      {options.key === undefined ? (
        <p class="aside">
          A key is what the next word must begin with. Its depth is the most moves that the game
          then takes. Choose a key to see the words from it and to it.
        </p>
      ) : (
        <KeyWords place={place} chosen={options.key} />
      )}
    </div>
  );
}

function Killers({ place }: ViewProps): JSX.Element {
  return (
    <div class="card single">
      <h2>No word can answer these.</h2>
      <WordList place={place} which="killers" label="Killer words" />
    </div>
  );
}

function Critical({ place }: ViewProps): JSX.Element {
  const work = useCallback<Work<Analysis>>(
    async (task, show) => show(await task.call(place, "ask", { request: CRITICAL })),
    [place],
  );
  const finding = useFinding(work);
  const words = finding.value?.report.critical ?? [];

  function row(index: number): JSX.Element {
    const { word, keys = [] } = words[index] ?? {};
    return (
      <>
        <bdi class="name">{word}</bdi> <bdi class="note">{keys.slice(0, 30).join(" ")}</bdi>{" "}
        <span class="mark">{count(keys.length, "key")}</span>
      </>
    );
  }

  return (
    <div class={finding.isStale ? "card single stale" : "card single"}>
      <div role="status" class="summary">
        <h2>{finding.value?.sentences[0] ?? "Working it out…"}</h2>
        <p>
          Beside each word stand the keys that change once it is said. The core is the words that
          need search.
        </p>
      </div>
      {words.length > 0 && <Scroller label="Critical words" length={words.length} row={row} />}
      <Status activity={finding} stopped={stoppedIn(finding)} resume={finding.resume} />
      <Exports name="chain-critical" place={place} request={CRITICAL} forms={["csv", "json"]} />
    </div>
  );
}

export function Keys(props: ViewProps): JSX.Element {
  const { list = "" } = props.options;
  const played = props.place.moves.length;
  return (
    <>
      <div class="chips" role="group" aria-label="What to list">
        {LISTS.map(([value, label]) => (
          <button key={value} aria-pressed={value === list} onClick={() => set({ list: value })}>
            {label}
          </button>
        ))}
        {played > 0 && <small>Without the {count(played, "word")} said so far.</small>}
      </div>
      {list === "" && <KeyList {...props} />}
      {list === "killers" && <Killers {...props} />}
      {list === "critical" && <Critical {...props} />}
    </>
  );
}
