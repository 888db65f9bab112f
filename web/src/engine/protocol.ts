// What the page and the worker say to each other.

import type { Ending, Outcome, Picture, Player, Request, Stopped } from "../generated/types.ts";

export type {
  Outcome,
  Picture,
  Player,
  Request,
  Standing as Scene,
  Stopped,
  Turn,
} from "../generated/types.ts";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** All that the worker needs to set a game up. */
export interface Opening {
  /** The options, as the command has them. An input is a key of `files`. */
  fields: Record<string, unknown>;
  files: Record<string, NamedBytes>;
  script?: NamedBytes;
  /** What messages call each option. */
  labels: Record<string, string>;
}

export interface Call {
  method: string;
  args: unknown[];
  /** Unless the game is open already, or the method needs none. */
  opening?: Opening;
  moves?: string[];
  memory?: number;
}

/** The frame adds an address that answers until the request is to stop. */
export type Stoppable = Call & { token: string };

export interface Progress {
  decided: number;
  total: number;
  nodes: number;
}

export interface Failure {
  message: string;
  /** Of an illegal move: the message without the legal moves that it gives away. */
  withoutHint?: string;
  /** Of a line of moves: how many of them are legal. */
  legalMoves?: number;
  /** Of a script. */
  line?: number;
  /** Another try may succeed. */
  mayPass?: boolean;
  /** It was stopped before it had anything to say. */
  isUnfinished?: boolean;
  /** Of a file that can be read in several ways. */
  readings?: Reading[];
}

/** One way to read a file, and the option that chooses it. A flag has no value. */
export interface Reading {
  description: string;
  option: string;
  value: string | null;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "preview"; columns: Columns }
  | { kind: "opened" }
  | { kind: "done"; value: unknown }
  | { kind: "failed"; failure: Failure }
  /** The worker is of no more use. */
  | { kind: "crashed"; failure: Failure };

/** A search ends early, so that what it has proved can be shown. */
export interface Slice {
  /** Once it has run so long, and has decided more than so many. */
  leastMs: number;
  decided: number;
  mostMs: number;
  /** If so, a search that gives previews goes on to its end. */
  takesPreviews: boolean;
}

export interface Asking {
  request: Request;
  plies?: boolean;
  seconds?: number;
  slice?: Slice;
}

export interface Columns {
  text: string;
  ends: Uint32Array;
  classes: Uint8Array;
  depths: Uint32Array;
  margins: Float64Array;
  total: number;
}

export interface Reviewed {
  move: string;
  player: Player;
  outcome: Outcome;
  ending?: Ending;
  mistake: boolean | null;
  better?: string;
}

/** The fields of the command's JSON that the page reads. */
export interface Report {
  outcome?: Outcome;
  ending?: Ending;
  best?: string | null;
  move?: string | null;
  moves?: Reviewed[];
  critical?: { word: string; keys: string[]; core_words: number }[];
  counts?: Record<Outcome, number>;
  complete?: boolean;
  stopped?: Stopped;
}

export interface Answer {
  report: Report;
  sentences: string[];
  columns?: Columns;
  /** As the search last counted it. */
  decided: number;
}

export type Words = "killers" | { from: string } | { to: string };

export interface Sheet {
  verdict: string;
  html: string | null;
}

export interface Evaluation {
  sentences: string[];
  picture: Picture;
}

export interface Seating {
  user: Player;
  level: string;
  seed: number;
}
