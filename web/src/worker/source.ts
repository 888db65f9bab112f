// A user's code: it is run, and its faults are traced to their lines.

import { parse } from "acorn";
import type { Failure, NamedBytes } from "../engine/protocol.ts";

declare function importScripts(url: string): void;

/** The code becomes the body of this function, and begins on its first line. */
const WRAPPER = "rulesOfTheUser";

const LONGEST_POSITION = 60;

export class ScriptFault extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** Something that the code has returned is wrong, so the stack does not lead into it. */
export class Misfit extends Error {}

export class Source {
  private readonly name: string;
  private readonly code: string;
  private readonly url: string;
  private fault?: Failure;

  constructor({ name, bytes }: NamedBytes) {
    this.name = name;
    this.code = new TextDecoder().decode(bytes);
    const wrapped = `self.${WRAPPER} = function () { "use strict"; ${this.code}\n};`;
    this.url = URL.createObjectURL(new Blob([wrapped], { type: "text/javascript" }));
  }

  /** Returns what the code does. */
  run(): unknown {
    if (/\.lua$/i.test(this.name)) {
      throw this.faultAt(undefined, "the page takes rules in JavaScript; Lua is for the command");
    }
    this.checkSyntax();
    Math.random = () => {
      throw new Error("rules must always give the same answer, so there is no Math.random");
    };
    try {
      importScripts(this.url);
      return (Reflect.get(self, WRAPPER) as () => unknown)();
    } catch (error) {
      throw this.blame(error);
    } finally {
      URL.revokeObjectURL(this.url);
    }
  }

  /** The fault for an error, which came from this function of the rules at this position. */
  blame(error: unknown, culprit?: unknown, position?: string): ScriptFault {
    const line = this.lineInStack(error) ?? this.lineOf(culprit);
    let cause = error instanceof Misfit ? error.message : String(error);
    if (position !== undefined) {
      const isLong = position.length > LONGEST_POSITION;
      cause += `, at the position ${isLong ? `${position.slice(0, LONGEST_POSITION)}…` : position}`;
    }
    return this.faultAt(line, cause);
  }

  /** The line of the last fault, if this is the engine's message about that. */
  lineNamedIn(message: string): number | undefined {
    const line = this.fault?.line;
    return message.startsWith(`${this.name}, line ${line}: `) ? line : undefined;
  }

  private faultAt(line: number | undefined, cause: string): ScriptFault {
    const place = line === undefined ? this.name : `${this.name}, line ${line}`;
    this.fault = { message: `${place}: ${cause}`, line };
    return new ScriptFault(this.fault);
  }

  /** A browser's own parser does not tell a script the line. */
  private checkSyntax(): void {
    try {
      parse(`"use strict"; ${this.code}`, {
        ecmaVersion: "latest",
        allowReturnOutsideFunction: true,
      });
    } catch (error) {
      const { message, loc } = error as SyntaxError & { loc?: { line: number } };
      throw this.faultAt(loc?.line, `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`);
    }
  }

  private lineInStack(error: unknown): number | undefined {
    const stack = error instanceof Error ? error.stack : undefined;
    const afterUrl = stack?.split(`${this.url}:`)[1];
    return afterUrl === undefined ? undefined : parseInt(afterUrl);
  }

  private lineOf(culprit: unknown): number | undefined {
    const start = typeof culprit === "function" ? this.code.indexOf(String(culprit)) : -1;
    return start < 0 ? undefined : this.code.slice(0, start).split("\n").length;
  }
}
