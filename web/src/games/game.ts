// The catalog's games, with their options laid out as the page shows them.

import { COMMON_SECTIONS, GAME_SPECS } from "../generated/catalog.ts";
import type { Ability, GameSpec, OptionSpec, PageEntry, Placement } from "../generated/types.ts";
import type { Options } from "../state/route.ts";
import { titleOf } from "../state/sources.ts";
import { findExample } from "./examples.ts";
import { chosenSpec, type Field, fieldOf, fieldsOn, verbFields } from "./fields.ts";

export interface Game extends Omit<PageEntry, "defaults"> {
  /** Its name in the engine. */
  name: string;
  abilities: Ability[];
  /** The options of a link that gives none. */
  defaults: Options;
  /** All its options, those that the page has no control for too. */
  specs: OptionSpec[];
  /** Its file, and the options that say how to read that. */
  input?: { field: Field; reading: Field[] };
  fields: Field[];
  /** Sections that are folded away. */
  more: [title: string, fields: Field[]][];
  /** Its options that only the table of starts has. */
  tableFields: Field[];
  /** The options of the verb `table` that it can take. */
  tableVerbFields: Field[];
}

function gameOf({ name, input, abilities, sections: own }: GameSpec, page: PageEntry): Game {
  const sections = [...own, ...COMMON_SECTIONS];
  const sectionsIn = (place: Placement) => sections.filter((section) => section.place === place);
  const fieldsIn = (place: Placement) =>
    sectionsIn(place).flatMap(({ options }) => fieldsOn(options));
  const first = input && fieldOf(input, true);
  const isFile = first?.control.type === "file";
  return {
    ...page,
    name,
    abilities,
    defaults: Object.fromEntries(page.defaults),
    specs: [...(input ? [input] : []), ...sections.flatMap(({ options }) => options)],
    input: isFile ? { field: first, reading: fieldsIn("input") } : undefined,
    fields: [...(first && !isFile ? [first] : []), ...fieldsIn("open")],
    more: sectionsIn("folded").map(({ title, options }) => [title, fieldsOn(options)]),
    tableFields: fieldsIn("table"),
    tableVerbFields: verbFields("table").filter(({ needs }) => !needs || abilities.includes(needs)),
  };
}

export const GAMES = GAME_SPECS.flatMap((spec) => (spec.page ? [gameOf(spec, spec.page)] : []));

export function fieldsOf(game: Game): Field[] {
  const input = game.input ? [game.input.field, ...game.input.reading] : [];
  const more = game.more.flatMap(([, fields]) => fields);
  return [...input, ...game.fields, ...more, ...game.tableFields];
}

/** A field that does not apply is neither shown nor used. */
export function applies({ condition }: Field, game: Game, options: Options): boolean {
  if (!condition) return true;
  const value = valueOf(condition.option, game, options);
  return condition.values.includes(value) === condition.isAmong;
}

/** Empty unless it is given and applies, or a built-in input implies it. */
function valueOf(name: string, game: Game, options: Options): string {
  const field = fieldsOf(game).find((other) => other.name === name);
  if (field && !applies(field, game, options)) return "";
  const example = findExample(game.input && options[game.input.field.name]);
  return options[name] ?? example?.implied[name] ?? "";
}

/** The rules in a sentence. */
export function rulesOf(game: Game, options: Options): string {
  for (const field of fieldsOf(game).filter(({ name }) => name in options)) {
    const rules = field.rules ?? chosenSpec(field, options[field.name])?.rules;
    if (rules) return rules;
  }
  return game.rules;
}

/** Takes away the options that are about one input, and mean nothing for another. */
export function aboutInput(game: Game): Options {
  const fields = fieldsOf(game).filter(
    (field) => field.isAboutInput || game.input?.reading.includes(field),
  );
  return Object.fromEntries(fields.map(({ name }) => [name, ""]));
}

/** What saved files are named after: the input, or else the game. */
export function fileStem(game: Game, options: Options): string {
  const source = game.input && options[game.input.field.name];
  const name = source && (findExample(source)?.file ?? titleOf(source));
  const chosen = options[game.specs[0]?.name ?? ""] ?? game.id;
  return (name ? name.replace(/\.\w+(\.gz)?$/, "") : chosen).replace(/[^\p{L}\p{N}]+/gu, "-");
}
