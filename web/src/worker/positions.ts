// Positions and moves of a user's rules, written as the engine reads them: see `script.rs`.

import { Misfit } from "./source.ts";

const DEEPEST_NESTING = 100;

/** Text that JSON writes as it is. */
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;

export function described(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (value === undefined || value === null) return "nothing";
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `the BigInt ${value}`;
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return typeof value === "symbol" ? "a symbol" : "an object";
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
export function isIterable(listed: unknown): listed is Iterable<unknown> {
  return typeof listed === "object" && listed !== null && Symbol.iterator in listed;
}

export function isMove(item: unknown): item is Record<string, unknown> {
  return typeof item === "object" && item !== null && !Array.isArray(item);
}

function saysOnlyWhereTo(move: Record<string, unknown>, wantsName: boolean): boolean {
  for (const field in move) {
    if (field !== "to" && (field !== "name" || wantsName)) return false;
  }
  return move.to !== undefined;
}

/** The line of a move that is an object. A bare position is quicker to read, where that says all. */
export function lineOf(move: Record<string, unknown>, wantsName: boolean): string {
  if (saysOnlyWhereTo(move, wantsName)) return spelled(move.to);
  let line = "*";
  for (const field in move) {
    const value = move[field];
    if (value === undefined || (field === "name" && !wantsName)) continue;
    if (field === "to") {
      line += `\t:to\t${spelled(value)}`;
    } else if (field === "parts") {
      if (!isIterable(value)) {
        throw new Misfit(`\`parts\` must be an array of positions, not ${described(value)}`);
      }
      line += "\t:parts";
      for (const part of value) line += `\t${spelled(part)}`;
    } else {
      const token = typeof value === "string" ? JSON.stringify(value) : described(value);
      line += `\t:${PLAIN_TEXT.test(field) ? field : JSON.stringify(field)}\t${token}`;
    }
  }
  return line;
}
