// Code that a link brings runs only once the user has said so.

import { signal } from "@preact/signals";
import { isExample, isOwn, keep } from "../state/sources.ts";

/** With earlier versions, which the back button leads to. */
const runInThisVisit = signal<string[]>([]);

export function isTrusted(script: string): boolean {
  return isExample(script) || isOwn("script", script) || runInThisVisit.value.includes(script);
}

export function trust(script: string, replaced?: string): void {
  runInThisVisit.value = [...runInThisVisit.peek(), script, replaced ?? script];
  void keep("script", script, replaced);
}
