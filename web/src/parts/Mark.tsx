import type { JSX } from "preact";
import type { Result } from "../engine/rows.ts";
import { Icon } from "./Icon.tsx";

export const VERBS: Record<Result, string> = {
  win: "wins",
  loss: "loses",
  tie: "ties",
  draw: "draws",
  unknown: "unknown",
};

/** An outcome as a sign and a word, so that it reads without its colour. */
export function Mark({ result, length }: { result: Result; length?: string }): JSX.Element {
  return (
    <span class={`mark ${result}`}>
      <Icon name={result} />
      {length ? `${VERBS[result]} ${length}` : VERBS[result]}
    </span>
  );
}
