// The two problems of online judges, in their own formats.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useFinding, type Work } from "../engine/hooks.ts";
import { Alert } from "../parts/Alert.tsx";
import { FileButton, useDrop } from "../setup/FileButton.tsx";
import { LiveText } from "../setup/LiveText.tsx";
import { linkTo } from "../state/route.ts";
import { readFile } from "../state/sources.ts";

const PROBLEMS = {
  poj2599: {
    title: "POJ 2599",
    about:
      "A funny game, also Timus 1045. Each case is N and K, then the N−1 edges of a tree. A token starts on K, and each airport is destroyed when it is left.",
    sample: "4 3\n3 2\n3 1\n1 4\n",
  },
  cf455b: {
    title: "Codeforces 455B",
    about:
      "A Lot of Games. Each case is n and k, then n words. A word is built letter by letter over k rounds, and the loser of one starts the next.",
    sample: "2 3\na\nb\n",
  },
};

type Problem = keyof typeof PROBLEMS;

function Judge({ problem }: { problem: Problem }): JSX.Element {
  const { about, sample } = PROBLEMS[problem];
  const [input, setInput] = useState<string | File>(sample);
  const work = useMemo<Work<string>>(
    () => async (task, show) => {
      const cases =
        typeof input === "string"
          ? { name: "The input", bytes: new TextEncoder().encode(input) }
          : await readFile(input);
      show(await task.judge(problem, cases));
    },
    [problem, input],
  );
  const { value, failure, isStale } = useFinding(work);
  const drop = useDrop(setInput);
  return (
    <div class="columns">
      <div class="card input" {...drop}>
        <h2>Input</h2>
        <p class="aside">{about}</p>
        <LiveText
          label="Input"
          initial={sample}
          placeholder="Any number of cases"
          rows={12}
          describedBy={failure && "judge-error"}
          onText={setInput}
        />
        <div class="buttons">
          <FileButton label="Open a file" onFile={setInput} />
        </div>
        {failure && <Alert id="judge-error" message={failure.message} />}
      </div>
      <div class={isStale ? "card stale" : "card"}>
        <h2>{typeof input === "string" ? "Answer" : `Answer to ${input.name}`}</h2>
        <output class="board" tabIndex={0}>
          {value}
        </output>
      </div>
    </div>
  );
}

export function Judges({ view }: { view: string }): JSX.Element {
  const problem = view === "cf455b" ? view : "poj2599";
  return (
    <div class="game alone">
      <header>
        <h1>Judges’ problems</h1>
        <p>Paste a problem’s input, and get the output that its judge expects.</p>
      </header>
      <div class="view">
        <nav class="tabs" aria-label="Problems">
          {Object.entries(PROBLEMS).map(([id, { title }]) => (
            <a
              key={id}
              href={linkTo({ game: "judges", view: id, options: {}, moves: [] })}
              aria-current={id === problem ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <Judge key={problem} problem={problem} />
      </div>
    </div>
  );
}
