// From the options of a link to a setup for the engine.

import type { NamedBytes, Opening } from "../engine/protocol.ts";
import type { Setup } from "../engine/queue.ts";
import type { Options } from "../state/route.ts";
import { readSource } from "../state/sources.ts";
import type { Field } from "./fields.ts";
import { fieldsOf, type Game } from "./game.ts";

const MOST_MEGABYTES = 2000;

/** A phone ends a page that asks for too much, without a word. */
function memoryOf(options: Options): number {
  const usual = matchMedia("(pointer: coarse)").matches ? 256 : 1024;
  const chosen = Math.floor(Number(options.memory));
  return (chosen >= 1 ? Math.min(chosen, MOST_MEGABYTES) : usual) * 2 ** 20;
}

function labelsOf(fields: Field[]): Record<string, string> {
  const labels: Record<string, string> = { after: "Explore", up_to: "Table and period" };
  for (const { control, label } of fields) {
    // Some choices stand for options of their own.
    for (const [value, chosen] of control.type === "choice" ? control.choices : []) {
      labels[value] = `${label}: ${chosen}`;
    }
  }
  for (const { name, label } of fields) labels[name] = label;
  return labels;
}

export function setupOf(game: Game, options: Options): Setup {
  const isUsed = ({ name, applies, isRequired }: Field) =>
    (applies?.(options) ?? true) && (isRequired || name in options);
  const used = fieldsOf(game).filter(isUsed);
  const values = used.map((field) => [field, options[field.name] ?? ""] as const);

  async function opening(): Promise<Opening> {
    const fields = { game: game.engine };
    const files: Record<string, NamedBytes> = {};
    for (const [{ name, control, encode }, value] of values) {
      Object.assign(fields, encode(value));
      if (control.type === "file") files[name] = await readSource(value);
    }
    const { script, ...inputs } = files;
    return { fields, files: inputs, script, labels: labelsOf(fieldsOf(game)) };
  }

  return {
    key: JSON.stringify([game.id, values.map(([{ name }, value]) => [name, value])]),
    script: values.find(([{ name }]) => name === "script")?.[1],
    memory: memoryOf(options),
    opening,
  };
}
