import { choice, file, integer, text, toggle } from "./fields.ts";
import { type Game, MATCH_AND_MEMORY, MISERE, WORD_CHANGES, WORD_READING } from "./game.ts";

const COMPLETING = "The letters must stay part of a word, and whoever completes one loses.";

const RULES: Record<string, string> = {
  ghost: `Take turns to add a letter at the end. ${COMPLETING}`,
  superghost: `Take turns to add a letter at either end. ${COMPLETING}`,
  superduperghost: `Add a letter at either end, and turn the letters round first if you like. ${COMPLETING}`,
  xghost:
    "Take turns to add a letter anywhere. Some word must have the letters in this order, and whoever completes one loses.",
  spook:
    "Take turns to add a letter to a pool. Some word must have all its letters, and whoever completes one loses.",
  prefix:
    "Take turns to add a letter at the end. The letters must begin a word, and whoever cannot move loses.",
};

export const GHOST: Game = {
  id: "ghost",
  engine: "ghost",
  title: "Ghost",
  rules: ({ variant = "ghost" }) => RULES[variant] ?? "",
  move: ({ variant = "ghost" }) =>
    /^(super|x)/.test(variant) ? "the letters with one more" : "a letter",
  views: [
    ["explore", "Explore"],
    ["play", "Play"],
    ["sheet", "Cheat sheet"],
    ["review", "Review"],
  ],
  defaults: { words: "example:english" },
  input: { field: file("words", "Word list", "words"), reading: WORD_READING },
  fields: [
    choice(
      "variant",
      "Variant",
      [
        ["", "Ghost"],
        ["superghost", "Superghost"],
        ["superduperghost", "Superduperghost"],
        ["xghost", "Xghost"],
        ["spook", "Spook"],
        ["prefix", "The prefix game"],
      ],
      { restarts: true },
    ),
    integer("min_length", "Shortest word", "4", 0),
    text("start", "Begin from", "no letters", { restarts: true, isAboutInput: true }),
    MISERE,
  ],
  more: [
    [
      "Which words count",
      [
        toggle("keep_names", "Keep names", { help: "Entries with a capital letter." }),
        toggle("strip_symbols", "Keep the letters of entries like can’t"),
        toggle("fold_accents", "Ignore accents"),
        text("keep", "Accents to keep", "ñ", { applies: (options) => "fold_accents" in options }),
        text("alphabet", "Alphabet", "any, or such as a-z"),
        ...WORD_CHANGES,
        file("prefer", "Words that you know", "text", {
          help: "The cheat sheet uses as few others as it can.",
        }),
      ],
    ],
    ["Matches and memory", MATCH_AND_MEMORY],
  ],
};
