// The moves of a game against the solver, as a conversation.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Player } from "../engine/protocol.ts";

interface Props {
  moves: string[];
  movers: Player[];
  user: Player;
}

export function Transcript({ moves, movers, user }: Props): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [movers]);
  return (
    <div
      ref={list}
      class="transcript"
      role="log"
      aria-label="Moves so far"
      tabIndex={movers.length > 0 ? 0 : undefined}
    >
      {moves.slice(0, movers.length).map((move, index) => (
        <p key={index} class={movers[index] === user ? "yours" : "mine"}>
          <small>{movers[index] === user ? "You" : "Solver"}</small> <bdi>{move}</bdi>
        </p>
      ))}
    </div>
  );
}
