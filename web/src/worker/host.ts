// What the engine calls while it works: see `host.rs`.

import type { Progress, Slice, Stoppable } from "../engine/protocol.ts";

/** Each look at the token takes up to a millisecond. */
const BETWEEN_LOOKS_MS = 60;

interface Watch {
  request?: Stoppable;
  tell?: (progress: Progress) => void;
  nextLook: number;
  slice?: Slice & { begun: number };
  decided: number;
}

let watch: Watch = { nextLook: 0, decided: 0 };
let labels: Record<string, string> = {};
let panic: string | undefined;

export function beginRequest(request: Stoppable, tell: (progress: Progress) => void): void {
  watch = { request, tell, nextLook: performance.now() + BETWEEN_LOOKS_MS, decided: 0 };
}

export function beginSlice(slice: Slice): void {
  watch.slice = { ...slice, begun: performance.now() };
}

export function lastDecided(): number {
  return watch.decided;
}

export function setLabels(ofSetup: Record<string, string>): void {
  labels = ofSetup;
}

export function lastPanic(): string | undefined {
  return panic;
}

function isRevoked(token: string): boolean {
  const probe = new XMLHttpRequest();
  try {
    probe.open("GET", token, false);
    probe.send();
    return false;
  } catch {
    return true;
  }
}

export function shouldStop(decided: number, total: number, nodes: number): boolean {
  const now = performance.now();
  const { request, slice } = watch;
  watch.decided = decided;
  if (slice && now - slice.begun >= (decided > slice.decided ? slice.leastMs : slice.mostMs)) {
    watch.tell?.({ decided, total, nodes });
    return true;
  }
  if (!request || now < watch.nextLook) return false;
  watch.nextLook = now + BETWEEN_LOOKS_MS;
  watch.tell?.({ decided, total, nodes });
  return isRevoked(request.token);
}

export function memoryLimit(): number {
  return watch.request?.memory ?? 0;
}

export function labelOf(field: string): string {
  return `“${labels[field] ?? field.replaceAll("_", " ")}”`;
}

export function notePanic(message: string): void {
  panic = message;
}
