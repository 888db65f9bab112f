import { file, lines, text, toggle } from "./fields.ts";
import { type Game, MATCH_AND_MEMORY, MISERE } from "./game.ts";

export const OWN: Game = {
  id: "own",
  engine: "rules",
  title: "Your own game",
  rules: () => "Write the rules of any game for two players who see everything, in JavaScript.",
  move: () => "a move",
  views: [
    ["explore", "Explore"],
    ["play", "Play"],
    ["starts", "Every position"],
    ["review", "Review"],
  ],
  defaults: { script: "example:tictactoe" },
  input: { field: file("script", "Rules", "script", { encode: () => ({}) }), reading: [] },
  fields: [],
  more: [
    [
      "Start and values",
      [
        lines("start", "Start from", "the rules’ own start", {
          help: "Several lines make a sum, in which each move is made in just one part.",
          restarts: true,
        }),
        text("turn", "Who begins", "the first of the players", { restarts: true }),
        MISERE,
        toggle("grundy", "Grundy values"),
        toggle("value", "Canonical forms and temperatures"),
      ],
    ],
    ["Matches and memory", MATCH_AND_MEMORY],
  ],
  tableFields: [
    text("up_to", "Positions from 0 up to", "all that play reaches"),
    toggle("pattern", "Look for a period", { encode: () => ({}) }),
  ],
};
