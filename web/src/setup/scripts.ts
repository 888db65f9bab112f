// The user's code. What a link or a file brings runs only once the user has said so.

import { signal } from "@preact/signals";
import { faultOf, unfinishedScript } from "../engine/faults.ts";
import { findExample } from "../games/examples.ts";
import { draftOf, freeName, keep, ownFile, setDraft } from "../state/files.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import { isExample, sourceOfText, titleOf } from "../state/sources.ts";
import { type OwnFile, stored } from "../state/storage.ts";

/** With earlier versions, which the back button leads to. */
const runInThisVisit = signal<string[]>([]);

export function isTrusted(script: string): boolean {
  const vouches = ({ kind, source, earlier, isUntrusted }: OwnFile) =>
    kind === "script" && (earlier === script || (source === script && !isUntrusted));
  return (
    isExample(script) || stored.value.files.some(vouches) || runInThisVisit.value.includes(script)
  );
}

/** Keeps a script that is opened or edited, which does not let it run. */
export function keepScript(source: string): void {
  if (!ownFile("script", source)) keep({ kind: "script", source, isUntrusted: !isTrusted(source) });
}

/** An edit of the user's own script takes its place; any other becomes a new one. */
function runEdit(edited: string, code: string): void {
  const file = ownFile("script", edited);
  const stem = (findExample(edited)?.file ?? titleOf(edited)).replace(/\.js$/, "");
  const source = sourceOfText(file ? titleOf(edited) : freeName(`my ${stem}`, ".js"), code);
  const trusted = isTrusted(edited) ? [edited] : [];
  const hasRun = isTrusted(edited) && !faultOf(edited);
  runInThisVisit.value = [...runInThisVisit.peek(), ...trusted, source];
  keep({ kind: "script", source, earlier: hasRun ? edited : file?.earlier }, edited);
  setDraft(edited);
  go(withRules(route.peek(), { script: source }, []));
}

/** Runs the code that is on the screen. */
export function runScript(source: string): void {
  unfinishedScript.value = undefined;
  const draft = draftOf(source);
  if (draft !== undefined) runEdit(source, draft);
  else if (!isTrusted(source)) keep({ kind: "script", source });
}
