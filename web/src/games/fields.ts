// The kinds of options. A value is text, as in a link, and empty by default.

import type { Options } from "../state/route.ts";
import type { FileKind } from "../state/storage.ts";

export type Choices = [value: string, label: string][];

export type Control =
  | { type: "toggle" }
  | { type: "choice"; choices: Choices }
  | { type: "text"; placeholder: string; isNumeric?: boolean }
  | { type: "lines"; placeholder: string }
  | { type: "file"; kind: FileKind };

export interface Field {
  name: string;
  label: string;
  control: Control;
  /** The engine's options for a value that is not empty. An input is named by its field. */
  encode: (value: string) => Record<string, unknown>;
  help?: string;
  /** A field that does not apply is neither shown nor used. */
  applies?: (options: Options) => boolean;
  /** The moves so far mean nothing once it has changed. */
  restarts?: boolean;
  /** The other options that a value needs. */
  entails?: (value: string, options: Options) => Options;
  /** It means nothing for another input. */
  isAboutInput?: boolean;
  /** It is used even when it is empty. */
  isRequired?: boolean;
}

type Extras = Partial<Omit<Field, "name" | "label" | "control">>;

export function toggle(name: string, label: string, extras?: Extras): Field {
  const encode = (value: string) => ({ [name]: value === "yes" });
  return { name, label, control: { type: "toggle" }, encode, ...extras };
}

export function choice(name: string, label: string, choices: Choices, extras?: Extras): Field {
  const encode = (value: string) => ({ [name]: value });
  return { name, label, control: { type: "choice", choices }, encode, ...extras };
}

/** A choice among options that are on or off, and exclude each other. */
export function oneOf(name: string, label: string, choices: Choices, extras?: Extras): Field {
  return choice(name, label, choices, { encode: (value) => ({ [value]: true }), ...extras });
}

export function text(name: string, label: string, placeholder: string, extras?: Extras): Field {
  const encode = (value: string) => ({ [name]: value });
  return { name, label, control: { type: "text", placeholder }, encode, ...extras };
}

export function integer(
  name: string,
  label: string,
  placeholder: string,
  least: number,
  extras?: Extras,
): Field {
  const most = 1_000_000;
  const encode = (value: string) => {
    const number = Number(value.normalize("NFKC"));
    if (!Number.isInteger(number) || number < least || number > most) {
      throw new Error(
        `“${label}” takes a whole number from ${least} to a million, and not "${value}"`,
      );
    }
    return { [name]: number };
  };
  const control = { type: "text", placeholder, isNumeric: least >= 0 } as const;
  return { name, label, control, encode, ...extras };
}

export function lines(name: string, label: string, placeholder: string, extras?: Extras): Field {
  const encode = (value: string) => ({
    [name]: value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  });
  return { name, label, control: { type: "lines", placeholder }, encode, ...extras };
}

export function file(name: string, label: string, kind: FileKind, extras?: Extras): Field {
  const control = { type: "file", kind } as const;
  return { name, label, control, encode: () => ({ [name]: name }), ...extras };
}
