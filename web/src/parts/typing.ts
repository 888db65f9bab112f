// The moves that the user makes, typed or not, and the refusal of an illegal one.

import { useRef, useState } from "preact/hooks";
import { useAction } from "../engine/hooks.ts";
import type { Failure } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import type { Task } from "../engine/task.ts";
import { goToMoves, route } from "../state/navigation.ts";
import type { Route } from "../state/route.ts";

export interface Typing {
  text: string;
  failure?: Failure;
  setText: (text: string) => void;
  /** A move that comes while another is being checked is played after it. */
  play: (move: string) => void;
  isChecking: () => boolean;
}

export function useTyping({ setup }: Place): Typing {
  const [text, setText] = useState("");
  const { start, failure } = useAction();
  const waiting = useRef<{ move: string; typed: string }[]>([]);
  const triedAt = useRef<Route>(undefined);

  async function playAll(task: Task): Promise<void> {
    try {
      for (const { move } of waiting.current) {
        const before = route.peek();
        triedAt.current = before;
        const moves = await task.call({ setup, moves: before.moves }, "play", move);
        if (route.peek() !== before) break;
        goToMoves(moves);
      }
    } catch (error) {
      const typed = waiting.current.at(-1)?.typed ?? "";
      setText((since) => typed + since);
      throw error;
    } finally {
      waiting.current = [];
    }
  }

  function play(move: string): void {
    waiting.current.push({ move, typed: text });
    setText("");
    if (waiting.current.length === 1) void start(playAll);
  }

  return {
    text,
    failure: triedAt.current === route.peek() ? failure : undefined,
    setText,
    play,
    isChecking: () => waiting.current.length > 0,
  };
}
