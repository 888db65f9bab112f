// What the page knows of a game, and the options that several games share.

import type { Options } from "../state/route.ts";
import { choice, type Choices, type Field, file, text, toggle } from "./fields.ts";

export type View = "explore" | "play" | "starts" | "keys" | "compare" | "review" | "sheet";

export interface Game {
  /** Its name in links. */
  id: string;
  /** Its name in the engine. */
  engine: string;
  title: string;
  rules: (options: Options) => string;
  /** What the user types, as in "Type a word". */
  move: (options: Options) => string;
  views: [View, string][];
  /** The options of a link that gives none. */
  defaults: Options;
  /** Its main input, and the options that say how to read that. */
  input?: { field: Field; reading: Field[] };
  fields: Field[];
  /** Sections that are folded away. */
  more: [title: string, fields: Field[]][];
  /** Options that only the table of starts has. */
  tableFields?: Field[];
}

export const RECOGNISED: Choices = [["", "Recognise it"]];

export const MISERE = toggle("misere", "Misère", { help: "The winner and the loser swap." });

export const MATCH_AND_MEMORY: Field[] = [
  text("rounds", "Rounds", "1", { help: "Whoever wins the last round wins the match." }),
  choice(
    "next",
    "Who starts the next round",
    [
      ["", "The loser"],
      ["winner", "The winner"],
      ["alternate", "They take turns"],
    ],
    { applies: (options) => options.rounds !== undefined },
  ),
  choice(
    "memory",
    "Memory for a search",
    [
      ["", "To suit this device"],
      ["16", "16 MB"],
      ["128", "128 MB"],
      ["512", "512 MB"],
      ["2000", "2 GB"],
    ],
    { encode: () => ({}) },
  ),
];

export const TEXT_READING: Field[] = [
  choice(
    "header",
    "A table’s first row",
    [...RECOGNISED, ["yes", "Names the columns"], ["no", "Is like the others"]],
    {
      encode: (value) => ({ header: value === "yes" }),
    },
  ),
  text("encoding", "Encoding", "recognised, or such as euc-kr"),
];

export const WORD_READING: Field[] = [
  choice("input_format", "Format", [
    ...RECOGNISED,
    ["lines", "One word a line"],
    ["csv", "A table (csv)"],
    ["json", "JSON"],
    ["hunspell", "Hunspell"],
  ]),
  text("column", "Column of the words", "its name or number"),
  ...TEXT_READING,
];

export const WORD_CHANGES: Field[] = [
  file("add", "Words to add", "text", { encode: () => ({ add: ["add"] }) }),
  file("exclude", "Words to strike out", "text", { encode: () => ({ exclude: ["exclude"] }) }),
];

export function fieldsOf(game: Game): Field[] {
  const input = game.input ? [game.input.field, ...game.input.reading] : [];
  const more = game.more.flatMap(([, fields]) => fields);
  return [...input, ...game.fields, ...more, ...(game.tableFields ?? [])];
}
