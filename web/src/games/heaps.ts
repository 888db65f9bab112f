import type { Options } from "../state/route.ts";
import { choice, text, toggle } from "./fields.ts";
import { type Game, MATCH_AND_MEMORY, MISERE } from "./game.ts";

const MOVES: Record<string, string> = {
  nim: "Take any number of stones from one heap.",
  subtract: "Take one of the allowed numbers of stones from one heap.",
  kayles: "Take one stone, or two that lie side by side. That may split a row.",
  dawson: "Take a stone with the stones beside it. That may split a row.",
  officers: "Take one stone, but never the last of a row. That may split it.",
  grundy: "Split a heap into two unequal ones.",
  wythoff: "Take any number of stones from one heap, or the same number from both.",
  octal:
    "Digit k of the code says what taking k stones may leave: add 1 for no heap, 2 for one and 4 for two.",
};

function heapsIn(text: string): string[] {
  return text
    .normalize("NFKC")
    .split(/[\s,]+/)
    .filter(Boolean);
}

function heapsFor(rule: string, { start = "" }: Options): Options {
  return rule === "wythoff" && heapsIn(start).length !== 2 ? { start: "7,9" } : {};
}

function canHavePeriod({ rule = "nim" }: Options): boolean {
  return !["nim", "grundy", "wythoff"].includes(rule);
}

export const HEAPS: Game = {
  id: "heaps",
  engine: "heaps",
  title: "Heaps",
  rules: ({ rule = "nim" }) => `${MOVES[rule] ?? ""} Whoever cannot move loses.`,
  move: () => "the heaps that you leave",
  views: [
    ["explore", "Explore"],
    ["play", "Play"],
    ["starts", "Table and period"],
    ["review", "Review"],
  ],
  defaults: { start: "3,4,5" },
  fields: [
    choice(
      "rule",
      "Game",
      [
        ["", "Nim"],
        ["subtract", "A subtraction game"],
        ["kayles", "Kayles"],
        ["dawson", "Dawson’s chess"],
        ["officers", "Officers"],
        ["grundy", "Grundy’s game"],
        ["wythoff", "Wythoff’s game"],
        ["octal", "Any octal game"],
      ],
      {
        encode: (rule) => ({ rule: rule || "nim" }),
        entails: heapsFor,
        isRequired: true,
        restarts: true,
      },
    ),
    text("takes", "Stones that a move may take", "1,3,4", {
      encode: (takes) => ({ rule: `subtract:${takes || "1,3,4"}` }),
      applies: ({ rule }) => rule === "subtract",
      help: "1-5 stands for a range.",
      isRequired: true,
      restarts: true,
    }),
    text("code", "Octal code", "0.07", {
      encode: (code) => ({ rule: code || "0.07" }),
      applies: ({ rule }) => rule === "octal",
      isRequired: true,
      restarts: true,
    }),
    text("start", "Heaps", "such as 3,4,5", {
      encode: (heaps) => ({ start: heapsIn(heaps) }),
      restarts: true,
    }),
    MISERE,
  ],
  more: [["Matches and memory", MATCH_AND_MEMORY]],
  tableFields: [
    text("up_to", "Heaps up to", "100", {
      encode: (last) => ({ up_to: last || "100" }),
      applies: (options) => !("period" in options && canHavePeriod(options)),
      isRequired: true,
    }),
    toggle("period", "Go on until a period is proved", { applies: canHavePeriod }),
  ],
};
