// A new input is tried before it is taken, so that a bad one costs nothing.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../engine/hooks.ts";
import type { Reading } from "../engine/protocol.ts";
import type { Game } from "../games/game.ts";
import { setupOf } from "../games/setup.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import type { Options } from "../state/route.ts";

export interface Candidate {
  changes: Options;
  /** Whether the moves so far go, even if they stay legal. */
  restarts: boolean;
  onTaken?: () => void;
  /** It is refused, or the trial has ended before that was known. */
  onNotTaken?: () => void;
}

export interface Trial {
  /** What has been refused, or is being tried. */
  pending?: Candidate;
  message?: string;
  /** The ways to read what has been refused, if that is why. */
  readings: Reading[];
  isRunning: boolean;
  attempt: (candidate: () => Candidate | Promise<Candidate>) => void;
  drop: () => void;
}

/** While a field shows an input that is refused, the game's answers are not about what it shows. */
export const isInputRefused = signal(false);

export function useTrial(game: Game, options: Options): Trial {
  const [pending, setPending] = useState<Candidate>();
  const { start, cancel, status, failure } = useAction();

  function attempt(prepare: () => Candidate | Promise<Candidate>): void {
    void start(async (task) => {
      const candidate = await prepare();
      setPending(candidate);
      const changed = () => withRules(route.peek(), candidate.changes);
      try {
        await task.call({ setup: setupOf(game, changed().options), moves: [] }, "scene");
      } catch (error) {
        candidate.onNotTaken?.();
        throw error;
      }
      setPending(undefined);
      candidate.onTaken?.();
      go(candidate.restarts ? { ...changed(), moves: [] } : changed());
    });
  }

  // Another rule may be all that a refused input needs.
  const retry = useRef<() => void>(undefined);
  retry.current = () => pending && attempt(() => pending);
  const { key } = setupOf(game, options);
  useEffect(() => retry.current?.(), [key]);

  function drop(): void {
    cancel();
    setPending(undefined);
  }

  const isRefused = failure !== undefined;
  useLayoutEffect(() => {
    if (!isRefused) return;
    isInputRefused.value = true;
    return () => void (isInputRefused.value = false);
  }, [isRefused]);

  const { message, readings = [] } = failure ?? {};
  return { pending, message, readings, isRunning: status === "running", attempt, drop };
}
