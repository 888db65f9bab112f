// What has gone wrong with the user's scripts, whichever request has met it.

import { signal } from "@preact/signals";
import type { Failure } from "./protocol.ts";

const RUNNING = "running script";

const faults = signal(new Map<string, Failure>());

/** A browser that refuses storage throws, and the page then does without this guard. */
function inThisTab<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

/** The script that was running when this tab crashed. It must not start again by itself. */
export const unfinishedScript = signal(inThisTab((tab) => tab.getItem(RUNNING) ?? undefined));

export function noteRunning(script?: string): void {
  inThisTab((tab) => (script ? tab.setItem(RUNNING, script) : tab.removeItem(RUNNING)));
}

// A tab that crashes is not told that it closes.
addEventListener("pagehide", () => noteRunning());

export function faultOf(script: string): Failure | undefined {
  return faults.value.get(script);
}

/** An illegal move and a stop are no faults of the script. The fault that names a line says most. */
export function noteFailure(script: string, failure: Failure): void {
  if (failure.isUnfinished || failure.withoutHint !== undefined) return;
  if (failure.line === undefined && faults.peek().has(script)) return;
  faults.value = new Map(faults.peek()).set(script, failure);
}
