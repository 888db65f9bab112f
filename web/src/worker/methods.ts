// The requests that the worker answers. Each about a game finds it at the request's position.

import * as engine from "../../generated/lastmove_web.js";
import type {
  Answer,
  Asking,
  NamedBytes,
  Picture,
  Player,
  Question,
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

function ask(game: Game, { question, plies, seconds, slice }: Asking): Answer {
  if (slice) beginSlice(slice);
  const answer = game.ask(JSON.stringify(question), plies ?? false, seconds);
  const { head, rows } = answer;
  answer.free();
  const said = JSON.parse(head) as Pick<Answer, "report" | "sentences">;
  return { ...said, columns: rows && copied(rows), decided: lastDecided() };
}

function written(game: Game, question: Question, format: "csv" | "json"): Uint8Array {
  const last = () => game.written(JSON.stringify(question), format);
  const bytes = last();
  if (bytes) return bytes;
  ask(game, { question, seconds: SECONDS_TO_ASK_AGAIN });
  return last() ?? new Uint8Array();
}

export const gameMethods = {
  ask,
  written,
  scene: (game: Game) => JSON.parse(game.scene()) as Scene,
  play: (game: Game, typed: string) => game.play(typed),
  playAll: (game: Game, name: string, moves: string) => game.playAll(name, moves),
  legalMoves: (game: Game) => copied(game.legalMoves()),
  words: (game: Game, which: Words) => copied(game.words(JSON.stringify(which))),
  picture: (game: Game, seconds: number, best?: string | null) =>
    JSON.parse(game.picture(seconds, best)) as Picture,
  bareBoard: (game: Game) => JSON.parse(game.bareBoard()) as Picture | null,
  svg: (game: Game, seconds: number) => game.svg(seconds),
  sheet: (game: Game, player: Player | null) =>
    JSON.parse(game.sheet(JSON.stringify(player))) as Sheet,
  prove: (game: Game, covers: "verdict" | "moves") => game.prove(covers === "moves"),
  takeTurn: (game: Game, seating: Seating) =>
    JSON.parse(game.takeTurn(JSON.stringify(seating))) as Turn,
};

export const plainMethods = {
  judge: (problem: "poj2599" | "cf455b", { name, bytes }: NamedBytes) =>
    engine[problem](name, bytes),
};
