// Tasks as components use them.

import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { failureOf } from "./problem.ts";
import type { Failure, Progress } from "./protocol.ts";
import { type Priority, Task } from "./task.ts";

export interface Activity {
  status: "idle" | "running" | "stopped" | "failed";
  failure?: Failure;
  /** A signal, so that only what shows it is drawn again. */
  progress: ReadonlySignal<Progress | undefined>;
  stop: () => void;
}

export interface Action extends Activity {
  /** Runs a task, and cancels the last one. Returns once it has ended, in whatever way. */
  start: (work: (task: Task) => Promise<void>) => Promise<void>;
  cancel: () => void;
}

/** A task that begins on request, and ends with its component at the latest. */
export function useAction(priority: Priority = "urgent"): Action {
  const [state, setState] = useState<Pick<Activity, "status" | "failure">>({ status: "idle" });
  const progress = useSignal<Progress>();
  const current = useRef<Task>(undefined);

  const start = useCallback(
    async (work: (task: Task) => Promise<void>) => {
      current.current?.cancel();
      const task = new Task(priority, (news) => (progress.value = news));
      current.current = task;
      progress.value = undefined;
      setState({ status: "running" });
      try {
        await work(task);
        if (!task.isCancelled) setState({ status: task.isStopped ? "stopped" : "idle" });
      } catch (error) {
        if (task.isCancelled) return;
        const failure = failureOf(error);
        setState(failure.isUnfinished ? { status: "stopped" } : { status: "failed", failure });
      }
    },
    [priority, progress],
  );
  const stop = useCallback(() => current.current?.stop(), []);
  const cancel = useCallback(() => {
    current.current?.cancel();
    setState({ status: "idle" });
  }, []);
  useLayoutEffect(() => () => current.current?.cancel(), []);
  return { ...state, progress, start, stop, cancel };
}

/** Finds something out, and shows each stage of it. */
export type Work<T> = (task: Task, show: (value: T) => void) => Promise<void>;

export interface Finding<T> extends Activity {
  value?: T;
  /** The value is that of earlier work. It stays for a moment, so that nothing flickers. */
  isStale: boolean;
  /** Does the work again, or other work on the same value. */
  resume: (instead?: Work<T>) => void;
}

/** Runs the work, and again whenever it is another function. */
export function useFinding<T>(work: Work<T>, priority: Priority = "background"): Finding<T> {
  const { start, status, failure, progress, stop } = useAction(priority);
  const [found, setFound] = useState<{ work: Work<T>; value: T }>();
  const [begun, setBegun] = useState<{ work: Work<T> }>();

  const resume = useMemo(() => {
    return (instead?: Work<T>) => {
      setBegun({ work });
      void start((task) => (instead ?? work)(task, (value) => setFound({ work, value })));
    };
  }, [start, work]);
  useLayoutEffect(() => resume(), [resume]);

  const hasBegun = begun?.work === work;
  const isStale = found !== undefined && found.work !== work;
  const isRunning = !hasBegun || status === "running";
  return {
    status: hasBegun ? status : "running",
    failure: hasBegun ? failure : undefined,
    value: isStale && !isRunning ? undefined : found?.value,
    isStale: isStale && isRunning,
    progress,
    stop,
    resume,
  };
}
