// A user's code: it is run, and its faults are traced to their lines.

import { parse } from "acorn";
import type { Failure, NamedBytes } from "../engine/protocol.ts";

declare function importScripts(url: string): void;

/** The code becomes the body of this function, and begins on its first line. */
const WRAPPER = "rulesOfTheUser";

export class ScriptFault extends Error {
  readonly failure: Failure;

  constructor(
    file: string,
    readonly line: number | undefined,
    readonly description: string,
  ) {
    super(`${line === undefined ? file : `${file}, line ${line}`}: ${description}`);
    this.failure = { message: this.message, line };
  }
}

/** Something that the code has returned is wrong, so the stack does not lead into it. */
export class Misfit extends Error {}

export class Source {
  readonly name: string;
  private readonly code: string;
  private readonly url: string;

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

  blame(error: unknown): ScriptFault {
    const cause = error instanceof Misfit ? error.message : String(error);
    return this.faultAt(this.lineInStack(error), cause);
  }

  /** The line of this code that a message of the engine begins with, if it does. */
  lineNamedIn(message: string): number | undefined {
    const place = `${this.name}, line `;
    return message.startsWith(place) ? parseInt(message.slice(place.length)) : undefined;
  }

  /** The line on which one of the code's functions begins. */
  lineOf(rule: unknown): number | undefined {
    const start = typeof rule === "function" ? this.code.indexOf(String(rule)) : -1;
    return start < 0 ? undefined : this.code.slice(0, start).split("\n").length;
  }

  /** Whether the code names a field after a dot, other than to set it. */
  readsField(name: string): boolean {
    const read = this.code.matchAll(/\.\s*([\w$]+)(\s*=[^=])?/g);
    return [...read].some(([, field, assignment]) => field === name && !assignment);
  }

  private faultAt(line: number | undefined, cause: string): ScriptFault {
    return new ScriptFault(this.name, line, cause);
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
}
