// From the options of a link to a setup for the engine.

import type { NamedBytes, Opening } from "../engine/protocol.ts";
import type { Setup } from "../engine/queue.ts";
import type { OptionSpec, Request } from "../generated/types.ts";
import type { Options } from "../state/route.ts";
import { readSource } from "../state/sources.ts";
import { encoded, type Field, labelOf } from "./fields.ts";
import { applies, fieldsOf, type Game } from "./game.ts";

const MOST_MEGABYTES = 2000;

/** A phone ends a page that asks for too much, without a word. */
function memoryOf(options: Options): number {
  const usual = matchMedia("(pointer: coarse)").matches ? 256 : 1024;
  const chosen = Math.floor(Number(options.memory));
  return (chosen >= 1 ? Math.min(chosen, MOST_MEGABYTES) : usual) * 2 ** 20;
}

function labelsOf(specs: OptionSpec[]): Record<string, string> {
  const labels: Record<string, string> = {};
  for (const spec of specs) {
    labels[spec.name] = labelOf(spec);
    for (const flag of spec.kind.type === "oneOf" ? spec.kind.flags : []) {
      labels[flag.name] = `${labelOf(spec)}: ${labelOf(flag)}`;
    }
  }
  return labels;
}

/** The fields that apply and have a value, each with that. */
function valuesOf(fields: Field[], game: Game, options: Options): [Field, string][] {
  return fields.flatMap((field) => {
    const value = options[field.name] ?? field.pageDefault;
    return value !== null && applies(field, game, options)
      ? [[field, value] as [Field, string]]
      : [];
  });
}

function encodedAll(values: [Field, string][]): Record<string, unknown> {
  return Object.fromEntries(values.map(([field, value]) => [field.name, encoded(field, value)]));
}

export function tableRequest(game: Game, options: Options): Request {
  return { verb: "table", ...encodedAll(valuesOf(game.tableVerbFields, game, options)) };
}

export function setupOf(game: Game, options: Options): Setup {
  const values = valuesOf(fieldsOf(game), game, options);

  async function opening(): Promise<Opening> {
    const files: Record<string, NamedBytes> = {};
    for (const [{ name, control }, value] of values) {
      if (control.type === "file") files[name] = await readSource(value);
    }
    const { script, ...inputs } = files;
    const fields = { game: game.name, ...encodedAll(values) };
    return { fields, files: inputs, script, labels: labelsOf(game.specs) };
  }

  return {
    key: JSON.stringify([game.id, values.map(([{ name }, value]) => [name, value])]),
    script: values.find(([{ name }]) => name === "script")?.[1],
    memory: memoryOf(options),
    opening,
  };
}
