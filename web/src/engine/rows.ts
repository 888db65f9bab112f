// Many thousands of rows, each spelled out only when it is shown.

import type { Columns, Outcome } from "./protocol.ts";

/** In the order of the engine's classes. */
export const RESULTS = ["win", "unknown", "tie", "draw", "loss"] as const;
export type Result = (typeof RESULTS)[number];

export function resultOf(judged: { outcome?: Outcome; ending?: string }): Result {
  return judged.ending === "tie" ? "tie" : (judged.outcome ?? "unknown");
}

export interface Row {
  name: string;
  result: Result;
  /** How many moves the game takes, as in "within 5". */
  length: string;
  note: string;
}

export interface Filter {
  text?: string;
  result?: Result;
  depth?: number;
}

const TEXTS_EACH = 3;

/** From a hiragana to its katakana. */
const KANA_DISTANCE = 0x60;

/** Matches the text in any letter case, and in either kana. */
function patternOf(text: string): RegExp {
  let pattern = "";
  for (const letter of text.normalize()) {
    const code = letter.codePointAt(0) ?? 0;
    const forms = [code];
    if (/[ぁ-ゖ]/.test(letter)) forms.push(code + KANA_DISTANCE);
    if (/[ァ-ヶ]/.test(letter)) forms.push(code - KANA_DISTANCE);
    pattern += `[${forms.map((form) => `\\u{${form.toString(16)}}`).join("")}]`;
  }
  return new RegExp(pattern, "giu");
}

export class Rows {
  readonly length: number;
  /** More than the length if the rows are too many to show. */
  readonly total: number;
  readonly counts: Record<Result, number> = { win: 0, unknown: 0, tie: 0, draw: 0, loss: 0 };

  constructor(private readonly columns: Columns) {
    this.length = columns.classes.length;
    this.total = columns.total;
    for (let index = 0; index < this.length; index++) this.counts[this.result(index)]++;
  }

  get(index: number): Row {
    const text = (part: number) =>
      this.columns.text.slice(this.start(index, part), this.start(index, part + 1));
    return { name: text(0), length: text(1), note: text(2), result: this.result(index) };
  }

  /** The row's margin in a scored game, and else its number of moves, if that is known. */
  figure(index: number): string {
    const margin = this.columns.margins[index] ?? NaN;
    if (!Number.isNaN(margin)) return margin > 0 ? `+${margin}` : String(margin);
    const depth = this.columns.depths[index] ?? 0;
    return depth > 0 ? String(depth - 1) : "";
  }

  /** For rows that are few, or that are gone through once. */
  resultsByName(): Map<string, Result> {
    const results = new Map<string, Result>();
    for (let index = 0; index < this.length; index++) {
      results.set(this.get(index).name, this.result(index));
    }
    return results;
  }

  has(name: string): boolean {
    return this.matching({ text: name }).some((index) => this.get(index).name === name);
  }

  /** The depths that occur, ascending. */
  depths(): number[] {
    const stored = [...new Set(this.columns.depths)].filter((depth) => depth > 0);
    return stored.map((depth) => depth - 1).sort((one, other) => one - other);
  }

  /** The indices of the rows that pass, in order. */
  matching({ text, result, depth }: Filter): number[] {
    const pattern = text ? patternOf(text) : undefined;
    const passed = [];
    // One search goes through all names. This is where it last found the text.
    let hit = { start: -1, end: -1 };
    for (let index = 0; index < this.length; index++) {
      if (result !== undefined && this.result(index) !== result) continue;
      if (depth !== undefined && this.columns.depths[index] !== depth + 1) continue;
      if (pattern && hit.start < this.start(index, 0)) {
        pattern.lastIndex = this.start(index, 0);
        const found = pattern.exec(this.columns.text);
        if (!found) break;
        hit = { start: found.index, end: pattern.lastIndex };
      }
      if (hit.end <= this.start(index, 1)) passed.push(index);
    }
    return passed;
  }

  private result(index: number): Result {
    return RESULTS[this.columns.classes[index] ?? 0] ?? "unknown";
  }

  private start(index: number, part: number): number {
    return this.columns.ends[TEXTS_EACH * index + part - 1] ?? 0;
  }
}
