import type { Scene } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import type { Game } from "../games/game.ts";
import type { Options } from "../state/route.ts";

export interface ViewProps {
  game: Game;
  options: Options;
  place: Place;
  /** For a moment after a move, it is that of the last position. */
  scene: Scene;
}
