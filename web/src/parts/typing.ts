// A move that the user makes, typed or not, and the refusal of an illegal one.

import { useEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../engine/hooks.ts";
import type { Failure } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import { goToMoves } from "../state/navigation.ts";

export interface Typing {
  text: string;
  failure?: Failure;
  setText: (text: string) => void;
  play: (move: string) => void;
}

export function useTyping(place: Place): Typing {
  const [text, setText] = useState("");
  const { start, cancel, failure } = useAction();
  useEffect(() => cancel, [place, cancel]);
  const latestText = useRef(text);
  latestText.current = text;

  function play(move: string): void {
    const sent = text;
    void start(async (task) => {
      const moves = await task.call(place, "play", move);
      // What has been typed since then is the next move.
      const latest = latestText.current;
      setText(latest.startsWith(sent) ? latest.slice(sent.length) : latest);
      goToMoves(moves);
    });
  }

  return { text, failure, setText, play };
}
