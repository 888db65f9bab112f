// A user's rules as the engine calls them: see `script.rs`. The engine judges what they return.

import { described, isIterable, isMove, lineOf, spelled } from "./positions.ts";
import { Misfit, type Source } from "./source.ts";

/** In the order of the engine's own list. */
const FUNCTIONS = [
  "moves",
  "parts",
  "result",
  "canonical",
  "effort",
  "show",
  "evaluate",
  "bounds",
] as const;
const MOVES = FUNCTIONS.indexOf("moves");
const CANONICAL = FUNCTIONS.indexOf("canonical");

type Rules = Record<string, unknown>;

/** A generator may never end. */
const LONGEST_LIST = 64 << 20;

function checked(rules: unknown): Rules {
  if (typeof rules !== "object" || rules === null || !("moves" in rules)) {
    throw new Misfit(
      "the code must end with `return { start, moves }`, where `moves` is a function",
    );
  }
  return rules;
}

/** An object's own fields, and the methods of its class. */
function namesIn(rules: object): string[] {
  const parent = Object.getPrototypeOf(rules) as object | null;
  const inherited = parent === null || parent === Object.prototype ? [] : namesIn(parent);
  const names = new Set([...Object.getOwnPropertyNames(rules), ...inherited]);
  return [...names].filter((name) => name !== "constructor");
}

function declared(value: unknown): unknown {
  if (typeof value === "function") return "function";
  if (typeof value === "boolean") return { boolean: value };
  const isName = (item: unknown) => typeof item === "string" || typeof item === "number";
  if (Array.isArray(value) && value.every(isName)) return { names: value.slice(0, 3).map(String) };
  return { other: described(value) };
}

/** A value as the engine takes it: as it is if it is simple, and else by its description. */
function plain(value: unknown): unknown {
  if (value === undefined || value === null) return undefined;
  const isPlain = ["string", "number", "boolean"].includes(typeof value);
  return isPlain ? value : { description: described(value) };
}

export class Script {
  readonly name: string;
  private readonly rules: Rules;
  private readonly functions: unknown[];

  constructor(private readonly source: Source) {
    const rules = source.run();
    this.name = source.name;
    this.rules = this.guarded(() => checked(rules));
    this.functions = FUNCTIONS.map((name) => this.rules[name]);
  }

  fields(): string {
    const fields = namesIn(this.rules)
      .filter((name) => this.rules[name] !== undefined && this.rules[name] !== null)
      .map((name) => ({
        name,
        value: declared(this.rules[name]),
        is_used: this.source.readsField(name),
      }));
    return JSON.stringify(fields);
  }

  lineOf(index: number): number | undefined {
    return this.source.lineOf(this.functions[index]);
  }

  start(): string {
    return this.guarded(() => {
      if (this.rules.start === undefined) throw new Misfit("the rules need a `start`");
      return spelled(this.rules.start);
    });
  }

  /** A board such as 0110 is as much a string as the rules' own start. */
  parse(typed: string): string {
    if (typeof this.rules.start === "string" && !/^["[]/.test(typed)) return spelled(typed);
    return this.guarded(() => {
      for (const json of [typed, `[${typed}]`]) {
        try {
          return spelled(JSON.parse(json));
        } catch (error) {
          if (error instanceof Misfit) throw error;
        }
      }
      throw new Misfit(`${described(typed)} is no position; write one as 20, [3,5] or "abc"`);
    });
  }

  list(index: number, position: string, player: number, wantsNames: boolean): string {
    return this.call(index, position, player, (items) => {
      const isNamed = items instanceof Map;
      if (!isIterable(items) || (isNamed && index !== MOVES)) {
        throw new Misfit(`it must return an array, not ${described(items)}`);
      }
      let lines = "";
      for (let item of items) {
        if (isNamed) {
          const [name, move] = item as [unknown, unknown];
          item = isMove(move) ? { name, ...move } : { name, to: move };
        }
        lines += `${index === MOVES && isMove(item) ? lineOf(item, wantsNames) : spelled(item)}\n`;
        if (lines.length > LONGEST_LIST) {
          throw new Misfit("the positions take more than the limit of 64 MiB");
        }
      }
      return lines;
    });
  }

  canonical(position: string): string | undefined {
    return this.call(CANONICAL, position, 0, (image) => {
      const name = image === undefined || image === null ? position : spelled(image);
      return name === position ? undefined : name;
    });
  }

  value(index: number, position: string, player: number): unknown {
    return this.call(index, position, player, plain);
  }

  pair(index: number, position: string, player: number): unknown[] {
    return this.call(index, position, player, (pair) => {
      if (pair === undefined || pair === null || pair === false) return [];
      if (Array.isArray(pair) && pair.length === 2) return pair.map(plain);
      throw new Misfit(`it must return the least and the most, or nothing, not ${described(pair)}`);
    });
  }

  /** Each call gets a position of its own, so the rules may change it. */
  private call<T>(
    index: number,
    position: string,
    player: number,
    read: (returned: unknown) => T,
  ): T {
    const rule = this.functions[index] as (position: unknown, player?: number) => unknown;
    try {
      return read(rule.call(this.rules, JSON.parse(position), player || undefined));
    } catch (error) {
      throw this.source.blame(error);
    }
  }

  private guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.source.blame(error);
    }
  }
}
