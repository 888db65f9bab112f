import { choice, file, lines, oneOf, text } from "./fields.ts";
import { type Game, MATCH_AND_MEMORY, MISERE, RECOGNISED, TEXT_READING } from "./game.ts";

const READING = [
  choice("input_format", "Format", [
    ...RECOGNISED,
    ["edges", "Two names a line (edges)"],
    ["counted", "The same under “n m” (counted)"],
    ["csv", "A table (csv)"],
    ["adjacency", "Adjacency lists"],
    ["dot", "Graphviz (dot)"],
    ["graphml", "GraphML"],
    ["json", "JSON"],
    ["dimacs", "DIMACS"],
    ["graph6", "graph6"],
    ["mtx", "Matrix Market (mtx)"],
    ["grid", "A grid of . and #"],
  ]),
  text("columns", "Columns of the edges", "from,to", {
    encode: (value) => {
      const columns = value.split(",").map((column) => column.trim());
      if (columns.length !== 2)
        throw new Error("“Columns of the edges” takes two, such as origin,dest or 2,3");
      return { columns };
    },
  }),
  ...TEXT_READING,
];

const DIRECTION = oneOf(
  "direction",
  "Edges lead",
  [
    ["", "As the graph says"],
    ["directed", "One way"],
    ["undirected", "Both ways"],
  ],
  { isAboutInput: true },
);

const SHARED: Pick<Game, "views" | "input" | "more"> = {
  views: [
    ["explore", "Explore"],
    ["play", "Play"],
    ["starts", "Every start"],
    ["compare", "Compare"],
    ["review", "Review"],
  ],
  input: { field: file("graph", "Graph", "graph"), reading: READING },
  more: [["Matches and memory", MATCH_AND_MEMORY]],
};

export const GEOGRAPHY: Game = {
  ...SHARED,
  id: "geography",
  engine: "geography",
  title: "Geography",
  rules: ({ burn }) =>
    `Take turns to move a token along an edge, ${burn ? "and use no edge twice" : "never to a place where it has been"}. Whoever cannot move loses.`,
  move: () => "a place",
  defaults: { graph: "example:europe", start: "France" },
  fields: [
    text("start", "The token starts on", "the first move’s choice", {
      restarts: true,
      isAboutInput: true,
    }),
    choice("burn", "A move uses up", [
      ["", "The place that it leaves"],
      ["edge", "Its edge"],
    ]),
    DIRECTION,
    MISERE,
  ],
};

export const TOKEN: Game = {
  ...SHARED,
  id: "token",
  engine: "token",
  title: "Tokens",
  rules: () =>
    "Take turns to move a token along an edge. Whoever cannot move loses, and play may go on for ever.",
  move: ({ start = "" }) => (start.trim().includes("\n") ? "a move, as from>to" : "a place"),
  defaults: { graph: "example:streets", start: "Station" },
  fields: [
    lines("start", "Tokens start on", "the first move’s choice", {
      help: "One place a line, for several tokens.",
      restarts: true,
      isAboutInput: true,
    }),
    DIRECTION,
    MISERE,
  ],
};
