// The two problems of online judges, in their own formats.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useFinding, type Work } from "../engine/hooks.ts";
import { failureOf } from "../engine/problem.ts";
import { Alert } from "../parts/Alert.tsx";
import { FileButton, useDrop } from "../setup/FileButton.tsx";
import { SourceText } from "../setup/SourceText.tsx";
import { replaceText } from "../state/files.ts";
import { amend, go, route as currentRoute } from "../state/navigation.ts";
import { linkTo, type Route, withOptions } from "../state/route.ts";
import { readFile, readSource, sourceOf, sourceOfText } from "../state/sources.ts";

const TYPED = "The input";

/** An empty option would stand for the sample. */
const NO_TEXT = sourceOfText(TYPED, "");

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

/** The address has an input for each problem, so that a look at the other loses nothing. */
function withInput(problem: Problem, input: string): Route {
  const route = currentRoute.peek();
  replaceText(route.options[problem] ?? "", input, () => go(route));
  return withOptions(route, { [problem]: input });
}

function Judge({ problem, route }: { problem: Problem; route: Route }): JSX.Element {
  const { about, sample } = PROBLEMS[problem];
  const input = route.options[problem] ?? sourceOfText(TYPED, sample);
  const work = useMemo<Work<string>>(
    () => async (task, show) => show(await task.judge(problem, await readSource(input))),
    [problem, input],
  );
  const { value, failure, isStale } = useFinding(work);
  const [error, setError] = useState<string>();

  function open(file: File): void {
    setError(undefined);
    readFile(file).then(
      (read) => go(withInput(problem, sourceOf(read))),
      (error) => setError(failureOf(error).message),
    );
  }

  const drop = useDrop(open);
  const message = error ?? failure?.message;
  return (
    <div class="columns">
      <div class="card input" {...drop}>
        <h2>Input</h2>
        <p class="aside">{about}</p>
        <SourceText
          label="Input"
          name={TYPED}
          source={input === NO_TEXT ? "" : input}
          placeholder="Any number of cases"
          rows={12}
          describedBy={message && "judge-error"}
          onSource={(typed) => amend(withInput(problem, typed || NO_TEXT))}
        />
        <div class="buttons">
          <FileButton label="Open a file" onFile={open} />
          {route.options[problem] && (
            <button onClick={() => go(withInput(problem, ""))}>Show the sample</button>
          )}
        </div>
        {message && <Alert id="judge-error" message={message} />}
      </div>
      <div class={isStale ? "card stale" : "card"}>
        <h2>Answer</h2>
        <output class="board" tabIndex={0}>
          {value}
        </output>
      </div>
    </div>
  );
}

export function Judges({ route }: { route: Route }): JSX.Element {
  const problem = route.view === "cf455b" ? "cf455b" : "poj2599";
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
              href={linkTo({ ...route, view: id })}
              aria-current={id === problem ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <Judge key={problem} problem={problem} route={route} />
      </div>
    </div>
  );
}
