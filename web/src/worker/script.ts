// A user's rules as the engine calls them: see `rules.rs`.

import { described, isMove, itemsOf, lineOf, spelled } from "./positions.ts";
import { Misfit, type Source } from "./source.ts";

const FUNCTIONS = ["moves", "result", "parts", "canonical", "effort", "show"] as const;
type FunctionName = (typeof FUNCTIONS)[number];
type Rules = Record<string, unknown>;

const RESULTS: unknown[] = [undefined, "win", "loss", "tie"];

/** A generator may never end. */
const LONGEST_LIST = 64 << 20;

function checked(rules: unknown): Rules {
  if (typeof rules !== "object" || rules === null || !("moves" in rules)) {
    throw new Misfit(
      "the code must end with `return { start, moves }`, where `moves` is a function",
    );
  }
  const fields = rules as Rules;
  for (const name of FUNCTIONS) {
    const isMissing = fields[name] === undefined && name !== "moves";
    if (!isMissing && typeof fields[name] !== "function") {
      throw new Misfit(`\`${name}\` must be a function, not ${described(fields[name])}`);
    }
  }
  const { players, scored } = fields;
  const isPair = Array.isArray(players) && players.length === 2 && players[0] !== players[1];
  if (players !== undefined && !(isPair && players.every((name) => typeof name === "string"))) {
    throw new Misfit('`players` must be two different names, such as ["X", "O"]');
  }
  if (scored !== undefined && typeof scored !== "boolean") {
    throw new Misfit(`\`scored\` is true or false, not ${described(scored)}`);
  }
  return fields;
}

export class Script {
  readonly players: string[];
  readonly isScored: boolean;
  private readonly rules: Rules;
  /** Of the moves that were listed last. */
  private names: unknown[] = [];

  constructor(private readonly source: Source) {
    const rules = source.run();
    this.rules = this.guarded(() => checked(rules));
    this.players = (this.rules.players as string[] | undefined) ?? [];
    this.isScored = this.rules.scored === true;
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

  has(name: FunctionName): boolean {
    return this.rules[name] !== undefined;
  }

  moves(position: string, seat: number): string {
    return this.call("moves", position, seat, (moves) => {
      let lines = "";
      this.names = [];
      for (const move of itemsOf(moves, "what `moves` returns")) {
        lines += `${isMove(move) ? lineOf(move) : spelled(move)}\n`;
        this.names.push(isMove(move) ? move.name : undefined);
        if (lines.length > LONGEST_LIST) throw new Misfit("the moves take more than 64 MiB");
      }
      return lines;
    });
  }

  nameOfMove(index: number): string {
    return String(this.names[index]);
  }

  result(position: string, seat: number): number {
    return this.call("result", position, seat, (result) => {
      const index = RESULTS.indexOf(result ?? undefined);
      if (index >= 0) return index;
      throw new Misfit(
        `\`result\` must return "win", "loss", "tie" or nothing, not ${described(result)}`,
      );
    });
  }

  parts(position: string): string {
    return this.call("parts", position, undefined, (parts) => {
      let lines = "";
      for (const part of itemsOf(parts, "what `parts` returns")) {
        lines += `${spelled(part)}\n`;
        if (lines.length > LONGEST_LIST) throw new Misfit("the parts take more than 64 MiB");
      }
      return lines;
    });
  }

  canonical(position: string): string | undefined {
    return this.call("canonical", position, undefined, (image) => {
      const name = spelled(image);
      return name === position ? undefined : name;
    });
  }

  effort(position: string, seat: number): number {
    return this.call("effort", position, seat, (effort) => {
      if (typeof effort === "number" && !Number.isNaN(effort)) return effort;
      throw new Misfit(`\`effort\` must return a number, not ${described(effort)}`);
    });
  }

  show(position: string): string {
    return this.call("show", position, undefined, (board) => {
      if (typeof board === "string") return board;
      throw new Misfit(`\`show\` must return a string, not ${described(board)}`);
    });
  }

  /** Each call gets a position of its own, so the rules may change it. */
  private call<T>(
    name: FunctionName,
    position: string,
    seat: number | undefined,
    read: (returned: unknown) => T,
  ): T {
    const rule = this.rules[name] as (position: unknown, player?: number) => unknown;
    const player = seat === undefined || this.players.length === 0 ? undefined : seat + 1;
    try {
      return read(rule.call(this.rules, JSON.parse(position), player));
    } catch (error) {
      throw this.source.blame(error, rule, position);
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
