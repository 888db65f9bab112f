// What the engine calls while it works: see `host.rs`.

import type * as engine from "../../generated/lastmove_web.js";
import type { Columns, Reply, Slice, Stoppable } from "../engine/protocol.ts";

/** Each look at the token takes a few milliseconds. */
const BETWEEN_LOOKS_MS = 100;

const BETWEEN_PREVIEWS_MS = 250;

/** A search gets so many times the time that its previews take. */
const SEARCH_PER_PREVIEW = 12;

interface Watch {
  request?: Stoppable;
  reply?: (reply: Reply) => void;
  nextLook: number;
  slice?: Slice & { begun: number };
  decided: number;
  /** When the last preview was begun, how much was decided then, and when the next may be. */
  preview?: { begun: number; decided: number; next: number };
}

let watch: Watch = { nextLook: 0, decided: 0 };
let labels: Record<string, string> = {};
let panic: string | undefined;

export function beginRequest(request: Stoppable, reply: (reply: Reply) => void): void {
  watch = { request, reply, nextLook: performance.now() + BETWEEN_LOOKS_MS, decided: 0 };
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

export function copied(columns: engine.Columns): Columns {
  const { text, ends, classes, depths, margins, total } = columns;
  columns.free();
  return { text, ends, classes, depths, margins, total };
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
  const { request, slice, preview } = watch;
  watch.decided = decided;
  const isSliceOver =
    slice &&
    !preview &&
    now - slice.begun >= (decided > slice.decided ? slice.leastMs : slice.mostMs);
  if (!request || (now < watch.nextLook && !isSliceOver)) return false;
  watch.nextLook = now + BETWEEN_LOOKS_MS;
  watch.reply?.({ kind: "progress", progress: { decided, total, nodes } });
  return isSliceOver || isRevoked(request.token);
}

export function wantsPreview(): boolean {
  if (!watch.slice?.takesPreviews) return false;
  const now = performance.now();
  const { decided } = watch;
  watch.preview ??= { begun: now, decided: -1, next: now + BETWEEN_PREVIEWS_MS };
  if (now < watch.preview.next || decided === watch.preview.decided) return false;
  watch.preview = { ...watch.preview, begun: now, decided };
  return true;
}

export function showPreview(columns: engine.Columns): void {
  watch.reply?.({ kind: "preview", columns: copied(columns) });
  if (!watch.preview) return;
  const now = performance.now();
  const cost = now - watch.preview.begun;
  watch.preview.next = now + Math.max(BETWEEN_PREVIEWS_MS, SEARCH_PER_PREVIEW * cost);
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
