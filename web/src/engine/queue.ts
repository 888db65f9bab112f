// The worker answers one request at a time. What the user has just asked for goes first.

import { noteFailure, noteRunning } from "./faults.ts";
import { Problem } from "./problem.ts";
import type { Columns, Failure, Opening, Progress, Reply } from "./protocol.ts";
import { Sandbox } from "./sandbox.ts";

/** A game and its options. */
export interface Setup {
  /** Equal for setups that are the same game. */
  key: string;
  script?: string;
  memory: number;
  opening(): Promise<Opening>;
}

export interface Place {
  setup: Setup;
  moves: string[];
}

export interface Job {
  place?: Place;
  method: string;
  args: unknown[];
  /** An urgent job interrupts any other, which then begins again. */
  isUrgent: boolean;
  hasYielded?: boolean;
  onProgress(progress: Progress): void;
  onPreview(columns: Columns): void;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Run {
  job: Job;
  interruption?: "stop" | "yield";
  interrupt?: () => void;
}

/** How long a worker may ignore a stop. A script may be in an endless loop; a large file takes time. */
const GRACE_MS = { script: 1000, builtIn: 6000 };

/** A search reports several times a second. An endless loop may fill the memory until the tab crashes. */
const LONGEST_SILENCE_MS = 30_000;

/** For a request that is about no game. */
const USUAL_MEMORY = 256 << 20;

const PAUSE_MS = 100;

const UNFINISHED: Failure = { message: "stopped", isUnfinished: true };
const NO_RETURN: Failure = {
  message: "the rules were stopped, since a call of them did not return; is there an endless loop?",
  mayPass: true,
};

const waiting: Job[] = [];
let running: Run | undefined;
let started: Promise<Sandbox> | undefined;

/** Loads the engine, if that has not begun. */
export function warmUp(): Promise<Sandbox> {
  started ??= Sandbox.start().catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}

function discard(sandbox: Sandbox): void {
  sandbox.destroy();
  started = undefined;
}

export function submit(job: Job): void {
  waiting.push(job);
  if (!running) void work();
  else if (job.isUrgent && !running.job.isUrgent) interrupt(running, "yield");
}

/** Has a job end soon, with what it has. */
export function stop(job: Job): void {
  if (running?.job === job) {
    interrupt(running, "stop");
  } else if (waiting.includes(job)) {
    waiting.splice(waiting.indexOf(job), 1);
    job.reject(new Problem(UNFINISHED));
  }
}

function interrupt(run: Run, interruption: "stop" | "yield"): void {
  if (!run.interruption) run.interrupt?.();
  if (run.interruption !== "stop") run.interruption = interruption;
}

function takeNext(): Job | undefined {
  const urgent = waiting.findIndex((job) => job.isUrgent);
  return waiting.splice(Math.max(urgent, 0), 1)[0];
}

async function work(): Promise<void> {
  for (let job = takeNext(); job; job = takeNext()) {
    const run: Run = { job };
    running = run;
    const [ending] = await Promise.allSettled([perform(run)]);
    job.hasYielded = run.interruption === "yield";
    if (job.hasYielded) waiting.unshift(job);
    else if (ending.status === "fulfilled") job.resolve(ending.value);
    else job.reject(ending.reason);
  }
  running = undefined;
}

async function sandboxFor(setup?: Setup): Promise<Sandbox> {
  const sandbox = await warmUp();
  if (sandbox.script !== undefined && sandbox.script !== setup?.script) sandbox.renew();
  return sandbox;
}

/** What has interrupted a job has often made it needless, which the page needs a moment to say. */
async function pause(run: Run): Promise<void> {
  await new Promise<void>((resolve) => {
    run.interrupt = resolve;
    setTimeout(resolve, PAUSE_MS);
  });
  if (run.interruption) throw new Problem(UNFINISHED);
}

async function perform(run: Run): Promise<unknown> {
  const { place, method, args, hasYielded } = run.job;
  if (hasYielded) await pause(run);
  const setup = place?.setup;
  const sandbox = await sandboxFor(setup);
  const opening = setup && sandbox.openKey !== setup.key ? await setup.opening() : undefined;
  if (run.interruption) throw new Problem(UNFINISHED);
  sandbox.script = setup?.script;
  sandbox.send({
    method,
    args,
    opening,
    moves: place?.moves,
    memory: setup?.memory ?? USUAL_MEMORY,
  });
  return awaitReply(run, sandbox);
}

async function awaitReply(run: Run, sandbox: Sandbox): Promise<unknown> {
  const { script } = sandbox;
  let deadline: number | undefined;
  const ending = new Promise((resolve, reject) => {
    function fail(failure: Failure): void {
      if (script !== undefined) noteFailure(script, failure);
      reject(new Problem(failure));
    }
    function giveUpAfter(delay: number): void {
      clearTimeout(deadline);
      deadline = window.setTimeout(() => {
        discard(sandbox);
        fail(script === undefined ? UNFINISHED : NO_RETURN);
      }, delay);
    }
    function awaitSignOfLife(): void {
      if (script !== undefined && !run.interruption) giveUpAfter(LONGEST_SILENCE_MS);
    }

    run.interrupt = () => {
      sandbox.interrupt();
      giveUpAfter(script === undefined ? GRACE_MS.builtIn : GRACE_MS.script);
    };
    sandbox.onReply = (reply: Reply) => {
      awaitSignOfLife();
      switch (reply.kind) {
        case "progress":
          return run.job.onProgress(reply.progress);
        case "preview":
          return run.job.onPreview(reply.columns);
        case "opened":
          sandbox.openKey = run.job.place?.setup.key;
          return;
        case "done":
          return resolve(reply.value);
        case "crashed":
          discard(sandbox);
          return fail(reply.failure);
        case "failed":
          return fail(reply.failure);
      }
    };
    awaitSignOfLife();
  });
  noteRunning(script);
  try {
    return await ending;
  } finally {
    noteRunning();
    clearTimeout(deadline);
    run.interrupt = undefined;
    sandbox.onReply = undefined;
  }
}
