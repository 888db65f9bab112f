// The requests that the worker answers. Each about a game finds it at the request's position.

import * as engine from "../../generated/lastmove_web.js";
import type {
  Answer,
  Asking,
  Evaluation,
  NamedBytes,
  Picture,
  Player,
  Request,
  Scene,
  Seating,
  Sheet,
  Turn,
  Words,
} from "../engine/protocol.ts";
import { beginSlice, copied, lastDecided } from "./host.ts";

type Game = engine.Game;

/** An answer that was lost with a worker is looked for again, for so long. */
const SECONDS_TO_ASK_AGAIN = 1;

/** On a page, a longer silence in a game feels like a fault. */
const SECONDS_FOR_A_MOVE = 1.5;

function respond(game: Game, request: object, seconds?: number, plies = false) {
  const answer = game.respond(JSON.stringify(request), plies, seconds);
  const { head, rows, file } = answer;
  answer.free();
  return { head, rows, file };
}

function ask(game: Game, { request, plies, seconds, slice }: Asking): Answer {
  if (slice) beginSlice(slice);
  const { head, rows } = respond(game, request, seconds, plies);
  const said = JSON.parse(head) as Pick<Answer, "report" | "sentences">;
  return { ...said, columns: rows && copied(rows), decided: lastDecided() };
}

/** A picture or a proof. */
function file(game: Game, request: Request, seconds?: number): Uint8Array {
  return respond(game, request, seconds).file ?? new Uint8Array();
}

function takeTurn(game: Game, { user, ...options }: Seating): Turn {
  const first = game.isToMove(user) ? "me" : "solver";
  const request = { verb: "play", first, timeout: SECONDS_FOR_A_MOVE, ...options };
  return JSON.parse(respond(game, request).head) as Turn;
}

function written(game: Game, request: Request, format: "csv" | "json"): Uint8Array {
  const last = () => game.written(JSON.stringify(request), format);
  const bytes = last();
  if (bytes) return bytes;
  ask(game, { request, seconds: SECONDS_TO_ASK_AGAIN });
  return last() ?? new Uint8Array();
}

export const gameMethods = {
  ask,
  written,
  file,
  takeTurn,
  scene: (game: Game) => JSON.parse(game.scene()) as Scene,
  play: (game: Game, typed: string) => game.play(typed),
  playAll: (game: Game, name: string, moves: string) => game.playAll(name, moves),
  legalMoves: (game: Game) => copied(game.legalMoves()),
  words: (game: Game, which: Words) => copied(game.words(JSON.stringify(which))),
  picture: (game: Game, seconds: number, best?: string | null) =>
    JSON.parse(game.picture(seconds, best)) as Picture,
  bareBoard: (game: Game) => JSON.parse(game.bareBoard()) as Picture | null,
  sheet: (game: Game, player: Player | null) =>
    JSON.parse(game.sheet(JSON.stringify(player))) as Sheet,
};

export const plainMethods = {
  evaluate: (expression: string) => JSON.parse(engine.evaluate(expression)) as Evaluation,
  judge: (problem: "poj2599" | "cf455b", { name, bytes }: NamedBytes) =>
    engine[problem](name, bytes),
};
