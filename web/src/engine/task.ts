// A series of requests for one purpose, which can be stopped as a whole.

import type { gameMethods, plainMethods } from "../worker/methods.ts";
import { Problem } from "./problem.ts";
import type { Answer, Columns, Evaluation, Progress, Request } from "./protocol.ts";
import { type Job, type Place, stop, submit } from "./queue.ts";

type Methods = typeof gameMethods;
type ArgsOf<M extends keyof Methods> =
  Parameters<Methods[M]> extends [unknown, ...infer A] ? A : never;

/** The first slice of a search is this short, so that its moves show at once. */
const FIRST_SLICE_MS = 150;

/** What is newly proved waits no longer than this to be shown. */
const LONGEST_WAIT_MS = 3000;

/** Spelling rows out must stay a small share of the time. */
const MS_PER_ROW = 0.005;

export type Priority = "urgent" | "background";

/** Ends a task whose results nobody wants any more. */
class Cancelled extends Error {}

export class Task {
  /** The user has said to stop. Calls that are quick may still follow. */
  isStopped = false;
  isCancelled = false;
  private job?: Job;
  private nodes = 0;
  private onPreview?: (columns: Columns) => void;

  constructor(
    private readonly priority: Priority,
    private readonly onProgress?: (progress: Progress) => void,
  ) {}

  call<M extends keyof Methods>(place: Place, method: M, ...args: ArgsOf<M>) {
    return this.send(place, method, args) as Promise<ReturnType<Methods[M]>>;
  }

  evaluate(expression: string): Promise<Evaluation> {
    return this.send(undefined, "evaluate", [expression]) as Promise<Evaluation>;
  }

  judge(...args: Parameters<typeof plainMethods.judge>): Promise<string> {
    return this.send(undefined, "judge", args) as Promise<string>;
  }

  /**
   * Asks again and again, and yields each answer, until the search ends or is stopped. A search that
   * can show its rows while it runs is asked only twice.
   */
  async *search(
    place: Place,
    request: Request,
    onPreview: (columns: Columns) => void,
  ): AsyncGenerator<Answer> {
    let slice = {
      leastMs: FIRST_SLICE_MS,
      mostMs: FIRST_SLICE_MS,
      decided: 0,
      takesPreviews: false,
    };
    const begun = performance.now();
    this.onPreview = onPreview;
    while (!this.isStopped) {
      let rows = 0;
      try {
        const answer = await this.call(place, "ask", { request, slice });
        yield answer;
        if (answer.report.stopped !== "interrupt") return;
        slice.decided = answer.decided;
        rows = answer.columns?.classes.length ?? 0;
      } catch (error) {
        if (!(error instanceof Problem && error.failure.isUnfinished)) throw error;
      }
      // Some methods begin afresh each time, so slices without news grow quickly.
      const spent = performance.now() - begun;
      const leastMs = Math.min(spent, LONGEST_WAIT_MS) + rows * MS_PER_ROW;
      slice = { ...slice, leastMs, mostMs: leastMs + 3 * spent, takesPreviews: true };
    }
  }

  stop(): void {
    this.isStopped = true;
    if (this.job) stop(this.job);
  }

  cancel(): void {
    this.isCancelled = true;
    this.stop();
  }

  private async send(place: Place | undefined, method: string, args: unknown[]): Promise<unknown> {
    if (this.isCancelled) throw new Cancelled();
    const earlierNodes = this.nodes;
    const onProgress = (progress: Progress) => {
      this.nodes = Math.max(this.nodes, earlierNodes + progress.nodes);
      if (!this.isCancelled) this.onProgress?.({ ...progress, nodes: this.nodes });
    };
    const onPreview = (columns: Columns) => !this.isCancelled && this.onPreview?.(columns);
    const isUrgent = this.priority === "urgent";
    const [ending] = await Promise.allSettled([
      new Promise((resolve, reject) => {
        this.job = { place, method, args, isUrgent, onProgress, onPreview, resolve, reject };
        submit(this.job);
      }),
    ]);
    this.job = undefined;
    if (this.isCancelled) throw new Cancelled();
    if (ending.status === "rejected") throw ending.reason;
    return ending.value;
  }
}
