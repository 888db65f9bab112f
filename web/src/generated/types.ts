// Written by `cargo xtask generate` from the catalog. Do not edit it.

export type Request =
  | { verb: "solve" }
  | { verb: "moves"; summary?: boolean }
  | { verb: "table"; summary?: boolean; starts?: string; remaining?: boolean; critical?: boolean; pattern?: boolean; formula?: boolean; sample?: number; seed?: number }
  | { verb: "strategy"; player?: "first" | "second"; depth?: number }
  | { verb: "suggest" }
  | { verb: "review" }
  | { verb: "play"; first?: "me" | "solver"; level?: "random" | "easy" | "medium" | "hard" | "perfect"; seed?: number }
  | { verb: "render"; output?: string; format?: "svg" | "html" | "dot"; player?: "first" | "second" }
  | { verb: "prove"; output: string; all_moves?: boolean; summary?: boolean }
  | { verb: "check"; proof: string };

export type Outcome = "win" | "loss" | "draw" | "unknown";

export type Ending = "tie" | "endless";

export type Player = "first" | "second";

export type Stopped = "timeout" | "memory" | "interrupt" | "limit";

export type Ability = "freshStarts" | "numberedRows" | "playableRows" | "shapedByStart" | "usesUp" | "criticalWords" | "cheatSheet" | "previews" | "cluster";

export type Art = { "type": "tiles", texts: Array<string>, } | { "type": "dots", path: string, dots: Array<[number, number]>, };

export type Board = { tiling: "squares" | "columns" | "hexagons" | "vertices" | "drawing", spots: Array<BoardSpot>, 
/**
 * On a graph, the two spots of each edge.
 */
links: Array<[number, number]>, stems: Array<BoardStem>, 
/**
 * The legal moves.
 */
moves: Array<BoardMove>, 
/**
 * The moves so far, each with those of its spots that are still there.
 */
played: Array<BoardMove>, 
/**
 * A move of two spots takes a stone from the first to the second.
 */
isDirected: boolean, 
/**
 * The names of players 1 and 2, unless both have the same moves.
 */
sides: [string, string] | null, 
/**
 * An index into `sides`.
 */
mover: number, scores: [number, number] | null, };

export type BoardMove = { name: string, 
/**
 * A pass has none, and neither has a cut in Hackenbush.
 */
spots: Array<number>, };

export type BoardOffer = { ruleset: string, options: Array<[string, string]>, 
/**
 * An option that names a file, with that file's text.
 */
file: [string, string] | null, 
/**
 * Cells may be taken out of its grid.
 */
takesHoles: boolean, 
/**
 * A few moves into a game.
 */
sample: Board | null, };

export type BoardSpot = { name: string, at: [number, number], kind: SpotKind, 
/**
 * Of a label, or the number of seeds.
 */
text: string, isWinning: boolean, };

export type BoardStem = { name: string, ends: [number, number], path: string, middle: [number, number], colour: "blue" | "red" | "green", isStanding: boolean, };

export type ChoiceSpec = { name: string, label: string, 
/**
 * The game's rules in a sentence, while this is chosen.
 */
rules: string | null, 
/**
 * The start that the page takes with it, unless the user's has as many parts.
 */
start: string | null, };

export type Condition = { option: string, values: Array<string>, isAmong: boolean, };

export type Content = "words" | "graph" | "script" | "keys" | "moves" | "starts" | "sets" | "proof" | "raw";

export type Display = { "type": "text" } | { "type": "alternatives" } | { "type": "letters" } | { "type": "stones", click: StoneClick, } | { "type": "usedVertices" } | { "type": "usedEdges" };

export type ExampleSpec = { file: string, content: Content, 
/**
 * What the page calls it.
 */
title: string, 
/**
 * The language that chains recognise in its words.
 */
language: string, };

export type GameSpec = { 
/**
 * Its word in a command, and its function in Python.
 */
name: string, 
/**
 * The argument that follows its name.
 */
input: OptionSpec | null, 
/**
 * Its own options. Those of [`common`] come with them.
 */
sections: Array<Section>, abilities: Array<Ability>, page: PageEntry | null, };

export type Kind = { "type": "flag" } | { "type": "oneOf", flags: Array<OptionSpec>, } | { "type": "choice", choices: Array<ChoiceSpec>, } | { "type": "preset", choices: Array<ChoiceSpec>, } | { "type": "text" } | { "type": "partOf", option: string, prefix: string, } | { "type": "integer", least: number, } | { "type": "count" } | { "type": "seconds" } | { "type": "size" } | { "type": "column" } | { "type": "columns" } | { "type": "position" } | { "type": "heaps" } | { "type": "move" } | { "type": "side" } | { "type": "assignment" } | { "type": "input", content: Content, } | { "type": "output" };

export type NextRound = { 
/**
 * How many are left, as text.
 */
rounds: string, starter: Side, };

export type OptionSpec = { 
/**
 * The keyword in Python and the name in a link. The flag has hyphens for its underscores.
 */
name: string, kind: Kind, default: string | null, isRepeated: boolean, 
/**
 * What a game must be able to do, to take this option of a verb.
 */
needs: Ability | null, isOnPage: boolean, 
/**
 * What the page calls it, if not by its name.
 */
label: string | null, 
/**
 * What the page shows while it is not given.
 */
placeholder: string, 
/**
 * A sentence under its control.
 */
note: string | null, 
/**
 * What the page takes while it is not given.
 */
pageDefault: string | null, 
/**
 * The page shows it and uses it only while this holds.
 */
condition: Condition | null, 
/**
 * The moves so far mean nothing once it has changed.
 */
restarts: boolean, 
/**
 * It means nothing for another input.
 */
isAboutInput: boolean, 
/**
 * The game's rules in a sentence, while this flag is set.
 */
rules: string | null, };

export type PageEntry = { 
/**
 * Its name in links.
 */
id: string, title: string, 
/**
 * What the first screen says of it.
 */
teaser: string, 
/**
 * Its rules in a sentence, unless an option has another.
 */
rules: string, 
/**
 * Its tabs, each with its label.
 */
views: Array<[View, string]>, 
/**
 * The options of a link that gives none.
 */
defaults: Array<[string, string]>, 
/**
 * The links under it on the first screen: each one's label, view and options.
 */
shortcuts: Array<[string, View, Array<[string, string]>]>, art: Art, };

export type Picture = { drawing: string, 
/**
 * Each sample with its meaning.
 */
legend: Array<[string, string]>, notes: Array<string>, };

export type Placement = "open" | "folded" | "input" | "table";

export type PlayerNames = { first: string, second: string, };

export type Section = { title: string, place: Placement, options: Array<OptionSpec>, };

export type Side = "me" | "solver";

export type SpotKind = "empty" | "x" | "o" | "seeds" | "dot" | "across" | "upright" | "label";

export type Standing = { position: string, wording: Wording, display: Display, picture: Subject, board: string | null, playableBoard: Board | null, 
/**
 * In a scored game, who leads and by how much.
 */
lead: string | null, 
/**
 * As text, since JavaScript's numbers end at 2^53.
 */
heaps: Array<string>, listsAllMoves: boolean, mover: Player, 
/**
 * Who made each move.
 */
movers: Player[], 
/**
 * What sentences call each player.
 */
names: PlayerNames, notices: Array<string>, };

export type StoneClick = "takeRest" | "markRest" | "markOne" | "split" | "moveDown";

export type Subject = { "type": "map", caption: string, } | { "type": "keys" } | { "type": "strategy" } | { "type": "values", } | { "type": "board" } | { "type": "positions" };

export type Turn = { 
/**
 * Several, with extra turns; none if the user is to move.
 */
moves: Array<string>, 
/**
 * Once the round is over, who has won.
 */
result: string | null, nextRound: NextRound | null, };

export type View = "explore" | "play" | "starts" | "keys" | "compare" | "review" | "sheet";

export type Wording = { 
/**
 * Completes "wins by … X".
 */
moving: string, 
/**
 * Introduces a position: "The fragment is".
 */
standing: string, 
/**
 * What a row of the table is.
 */
row: [string, string], 
/**
 * Completes "Type …".
 */
typed: string, };
