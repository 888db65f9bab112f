// Where play stands, in the form that suits the game.

import type { JSX } from "preact";
import type { ViewProps } from "../views/props.ts";
import { Stones } from "./Stones.tsx";

/** A longer fragment is plain text. */
const MOST_TILES = 24;

export function Position({
  scene,
  onMove,
}: ViewProps & { onMove: (move: string) => void }): JSX.Element | null {
  const { position, heaps, board, display } = scene;
  const { standing } = scene.wording;
  if (display.type === "stones") {
    return position === "" ? null : (
      <Stones key={position} heaps={heaps} manner={display.click} onMove={onMove} />
    );
  }
  if (scene.playableBoard) return null;
  if (board !== null) return <pre class="board">{board.trimEnd()}</pre>;
  const letters = [...position];
  if (display.type === "letters" && letters.length <= MOST_TILES) {
    return (
      <p
        class="tiles"
        role="img"
        aria-label={position ? `${standing} ${position}` : "No letters yet"}
      >
        {letters.map((letter, index) => (
          <span key={index}>{letter}</span>
        ))}
        <span class="next" />
      </p>
    );
  }
  if (position === "") return null;
  return (
    <p class="standing">
      {standing}{" "}
      <bdi>{display.type === "alternatives" ? position.replaceAll("|", " or ") : position}</bdi>
    </p>
  );
}
