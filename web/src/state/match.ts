// Where a game against the solver stands, and each step that changes that. It is all in the address,
// so every view sees the same round, and a reload loses nothing.

import type { Player } from "../engine/protocol.ts";
import type { NextRound } from "../generated/types.ts";
import { type Options, type Route, withOptions } from "./route.ts";

/** `you` is the user's side in the first round, `seat` that in this one, and `left` counts rounds. */
export const MATCH_OPTIONS = ["you", "level", "seat", "left", "resigned"];

export interface Match {
  user: Player;
  level: string;
  /** With this one. Empty unless the rules name a number of rounds. */
  roundsLeft: string;
  hasResigned: boolean;
}

export function matchOf({ you, level, seat, left, rounds, resigned }: Options): Match {
  return {
    user: (seat ?? you) === "second" ? "second" : "first",
    level: level ?? "perfect",
    roundsLeft: left ?? rounds ?? "",
    hasResigned: resigned !== undefined,
  };
}

/** Nobody has resigned in another position. */
export function withMoves(route: Route, moves: string[]): Route {
  return { ...withOptions(route, { resigned: "" }), moves };
}

export function withResignation(route: Route): Route {
  return withOptions(route, { resigned: "yes" });
}

export function withNextRound(route: Route, { rounds, starter }: NextRound): Route {
  const seat = starter === "me" ? "first" : "second";
  return withMoves(withOptions(route, { left: rounds, seat }), []);
}

/** Other rules are another game, whose match begins again. */
export function withRules(route: Route, changes: Options, moves = route.moves): Route {
  return withMoves(withOptions(route, { left: "", seat: "", ...changes }), moves);
}
