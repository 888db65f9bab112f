import type { Options } from "../state/route.ts";
import { findExample } from "./examples.ts";
import { choice, type Field, file, integer, oneOf, text, toggle } from "./fields.ts";
import { type Game, MATCH_AND_MEMORY, MISERE, WORD_CHANGES, WORD_READING } from "./game.ts";

/** Unknown for a user's list, unless the user says. */
function languageOf(options: Options): string | undefined {
  return options.lang ?? findExample(options.words)?.language;
}

function inLanguage(language: string, fields: Field[]): Field[] {
  const applies = (options: Options) => (languageOf(options) ?? language) === language;
  return fields.map((field) => ({ ...field, applies, isAboutInput: true }));
}

const ALPHABETS = inLanguage("en", [
  toggle("keep_accents", "Accents count"),
  toggle("keep_case", "Capitals count"),
]);

const RUSSIAN = inLanguage("ru", [text("skip", "Russian endings to pass over", "ьъы")]);

const KOREAN = inLanguage("ko", [
  choice("sound_law", "Initial-sound law (두음법칙)", [
    ["", "Allowed"],
    ["off", "Not allowed"],
    ["forced", "Forced"],
  ]),
]);

const JAPANESE = inLanguage("ja", [
  oneOf("long_mark", "After ミキサー comes", [
    ["", "サ"],
    ["long_vowel", "ア"],
    ["either_kana", "サ or ア"],
    ["keep_long_mark", "サー"],
  ]),
  oneOf("small_kana", "After きしゃ comes", [
    ["", "ヤ"],
    ["digraphs", "シャ"],
    ["digraph_fallback", "シャ, or else ヤ"],
  ]),
  toggle("ignore_voicing", "Ignore voicing marks (゛゜)"),
]);

const CHINESE = inLanguage("zh", [
  choice("pinyin", "Chinese words match by", [
    ["", "Character"],
    ["toned", "Pinyin with its tone"],
    ["toneless", "Pinyin alone"],
  ]),
]);

export const CHAIN: Game = {
  id: "chain",
  engine: "chain",
  title: "Word chains",
  rules: ({ reuse }) =>
    `Each word must begin as the last one ended${reuse ? "" : ", and none is said twice"}. Whoever cannot move loses.`,
  move: () => "a word",
  views: [
    ["explore", "Explore"],
    ["play", "Play"],
    ["keys", "Keys"],
    ["compare", "Compare"],
    ["review", "Review"],
  ],
  defaults: { words: "example:capitals" },
  input: { field: file("words", "Word list", "words"), reading: WORD_READING },
  fields: [
    text("start", "First word begins with", "anything", { restarts: true, isAboutInput: true }),
    oneOf(
      "killers",
      "Killer words",
      [
        ["", "Allowed"],
        ["manner", "Banned"],
        ["strict_manner", "Banned, until none is left"],
      ],
      { help: "Words that no word can answer." },
    ),
    toggle("reuse", "Words may be said again"),
    MISERE,
  ],
  more: [
    [
      "House rules",
      [
        choice(
          "lang",
          "Language",
          [
            ["", "Recognise it"],
            ["en", "English, or another alphabet"],
            ["ru", "Russian"],
            ["ko", "Korean"],
            ["ja", "Japanese"],
            ["zh", "Chinese"],
          ],
          { isAboutInput: true },
        ),
        ...ALPHABETS,
        ...RUSSIAN,
        ...KOREAN,
        ...JAPANESE,
        ...CHINESE,
        toggle("accept_unlisted", "Accept words that the list lacks"),
        integer("overlap", "Letters that must match", "1", 0),
        integer("head_at", "Place of a word’s head", "1", -1000, {
          help: "1 is the first letter, and -1 the last.",
        }),
        integer("tail_at", "Place of a word’s tail", "-1", -1000),
        file("follow", "Further heads", "text", {
          help: "Each line is a tail, then the heads that may follow it too, as in: c k q",
        }),
      ],
    ],
    ["Add or strike out words", WORD_CHANGES],
    ["Matches and memory", MATCH_AND_MEMORY],
  ],
};
