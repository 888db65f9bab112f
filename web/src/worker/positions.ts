// Positions and moves of a user's rules, checked and written as the engine reads them: see `rules.rs`.

import { Misfit } from "./source.ts";

const DEEPEST_NESTING = 100;
const MOST_POINTS = 1e12;
const MOVE_FIELDS = ["to", "parts", "name", "points", "again"];

/** Text that JSON writes as it is. */
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;

export function described(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `the BigInt ${value}`;
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Compact JSON. What JSON would lose, and so confuse two positions, is refused. */
export function spelled(position: unknown, depth = 0): string {
  if (Number.isSafeInteger(position) || typeof position === "boolean") return String(position);
  if (typeof position === "string") {
    return PLAIN_TEXT.test(position) ? `"${position}"` : JSON.stringify(position);
  }
  if (!Array.isArray(position)) {
    throw new Misfit(
      `a position is a whole number below 2^53, a string, true, false or an array of them, not ${described(position)}`,
    );
  }
  if (depth >= DEEPEST_NESTING) {
    throw new Misfit(`a position is nested more than ${DEEPEST_NESTING} deep`);
  }
  let text = "[";
  for (let index = 0; index < position.length; index++) {
    if (index > 0) text += ",";
    text += spelled(position[index], depth + 1);
  }
  return `${text}]`;
}

/** An array, or whatever else can be gone through, such as a generator. */
export function itemsOf(listed: unknown, what: string): Iterable<unknown> {
  if (typeof listed === "object" && listed !== null && Symbol.iterator in listed) {
    return listed as Iterable<unknown>;
  }
  throw new Misfit(`${what} must be an array, not ${described(listed)}`);
}

export interface Move {
  to?: unknown;
  parts?: unknown;
  name?: unknown;
  points?: unknown;
  again?: unknown;
}

export function isMove(item: unknown): item is Move {
  return typeof item === "object" && item !== null && !Array.isArray(item);
}

/** The line of a move that has more to say than the position after it. */
export function lineOf(move: Move): string {
  for (const field in move) {
    if (!MOVE_FIELDS.includes(field)) {
      throw new Misfit(`a move has the fields ${MOVE_FIELDS.join(", ")}, and no "${field}"`);
    }
  }
  const { to, parts, name, points = 0, again = false } = move;
  if ((to === undefined) === (parts === undefined)) {
    throw new Misfit("a move that is an object needs either `to` or `parts`");
  }
  if (typeof points !== "number" || !Number.isInteger(points) || Math.abs(points) > MOST_POINTS) {
    throw new Misfit(`points are a whole number up to 10^12 either way, not ${described(points)}`);
  }
  if (typeof again !== "boolean") {
    throw new Misfit(`\`again\` is true or false, not ${described(again)}`);
  }
  if (name !== undefined && typeof name !== "string" && typeof name !== "number") {
    throw new Misfit(`a move's name is a string or a number, not ${described(name)}`);
  }
  let line = `*${name === undefined ? "" : "n"}${again ? "a" : ""}\t${points}`;
  if (parts === undefined) return `${line}\t${spelled(to)}`;
  for (const part of itemsOf(parts, "a move's `parts`")) line += `\t${spelled(part)}`;
  return line;
}
