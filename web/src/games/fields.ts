// An option of the catalog as a control. Its value is text, as in a link, and empty by default.

import { VERB_OPTIONS } from "../generated/catalog.ts";
import type { OptionSpec, Request } from "../generated/types.ts";
import type { FileKind } from "../state/storage.ts";

export type Choices = [value: string, label: string][];

export type Control =
  | { type: "toggle" }
  | { type: "choice"; choices: Choices; usual?: string | null }
  | { type: "text"; placeholder: string; isNumeric: boolean }
  | { type: "lines"; placeholder: string }
  | { type: "file"; kind: FileKind };

export interface Labelled {
  label: string;
  control: Control;
  note?: string | null;
}

export type Field = Omit<OptionSpec, "label"> & Labelled;

export function labelOf({ name, label }: OptionSpec): string {
  return label ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** The usual choice is the empty value, so that links leave it out. */
function choiceAmong(choices: Choices, spec: OptionSpec): Control {
  const usual = spec.default ?? spec.pageDefault;
  const all: Choices = usual === null ? [["", spec.placeholder], ...choices] : choices;
  return {
    type: "choice",
    choices: all.map(([value, label]) => [value === usual ? "" : value, label]),
    usual,
  };
}

function controlOf(spec: OptionSpec, isGamesInput: boolean): Control {
  const { kind } = spec;
  const placeholder = spec.pageDefault ?? spec.default ?? spec.placeholder;
  switch (kind.type) {
    case "flag":
      return { type: "toggle" };
    case "oneOf":
      return choiceAmong(
        kind.flags.map((flag) => [flag.name, labelOf(flag)]),
        spec,
      );
    case "choice":
    case "preset":
      return choiceAmong(
        kind.choices.map(({ name, label }) => [name, label]),
        spec,
      );
    case "input": {
      const { content } = kind;
      const hasEditor = content === "words" || content === "graph" || content === "script";
      return { type: "file", kind: isGamesInput && hasEditor ? content : "text" };
    }
    default:
      if (spec.isRepeated && kind.type !== "heaps") return { type: "lines", placeholder };
      return { type: "text", placeholder, isNumeric: kind.type === "integer" && kind.least >= 0 };
  }
}

export function fieldOf(spec: OptionSpec, isGamesInput = false): Field {
  return { ...spec, label: labelOf(spec), control: controlOf(spec, isGamesInput) };
}

export function fieldsOn(specs: OptionSpec[]): Field[] {
  return specs.filter(({ isOnPage }) => isOnPage).map((spec) => fieldOf(spec));
}

export function verbFields(verb: Request["verb"]): Field[] {
  return fieldsOn(VERB_OPTIONS[verb]);
}

/** The chosen one of a field's choices. */
export function chosenSpec({ kind }: Field, value = "") {
  return "choices" in kind ? kind.choices.find(({ name }) => name === value) : undefined;
}

export function heapsIn(text: string): string[] {
  return text
    .normalize("NFKC")
    .split(/[\s,]+/)
    .filter(Boolean);
}

/** The value as the engine takes it. An input is named by its field. */
export function encoded({ name, kind, control }: Field, value: string): string | string[] {
  const trimmed = (separator: string) => value.split(separator).map((part) => part.trim());
  if (control.type === "lines") return trimmed("\n").filter(Boolean);
  switch (kind.type) {
    case "input":
      return name;
    case "heaps":
      return heapsIn(value);
    case "columns":
      return trimmed(",");
    case "integer":
    case "count":
      return value.normalize("NFKC");
    default:
      return value;
  }
}
