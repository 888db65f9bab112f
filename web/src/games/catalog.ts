import { CHAIN } from "./chain.ts";
import type { Game } from "./game.ts";
import { GHOST } from "./ghost.ts";
import { GEOGRAPHY, TOKEN } from "./graphs.ts";
import { HEAPS } from "./heaps.ts";
import { OWN } from "./own.ts";

export const GAMES: Game[] = [CHAIN, GHOST, GEOGRAPHY, TOKEN, HEAPS, OWN];
