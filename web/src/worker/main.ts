// The worker. Its first message brings the module and the port for replies; each later one is a request.

import init, { Game, Inputs } from "../../generated/lastmove_web.js";
import type { Failure, Opening, Reply, Stoppable } from "../engine/protocol.ts";
import { beginRequest, lastPanic, setLabels } from "./host.ts";
import { gameMethods, plainMethods } from "./methods.ts";
import { Script } from "./script.ts";
import { ScriptFault, Source } from "./source.ts";

type Method = (...args: unknown[]) => unknown;

const OUT_OF_MEMORY = "the browser has no more memory to give, so the rest stays unknown";

let game: Game | undefined;
let source: Source | undefined;

async function compile(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(bytes);
  postMessage(module);
  return module;
}

/** If this fails, the game that was open stays so. */
function open({ fields, files, script, labels }: Opening): void {
  setLabels(labels);
  source = script && new Source(script);
  const rules = source && new Script(source);
  const inputs = new Inputs();
  for (const [key, { name, bytes }] of Object.entries(files)) inputs.add(key, name, bytes);
  const setup = rules && !fields.start ? { ...fields, start: [rules.start()] } : fields;
  const opened = new Game(JSON.stringify(setup), inputs, rules);
  game?.free();
  game = opened;
}

function perform(request: Stoppable, reply: (reply: Reply) => void): unknown {
  const { method, args, opening, moves } = request;
  if (!moves) return (plainMethods[method as keyof typeof plainMethods] as Method)(...args);
  if (opening) {
    open(opening);
    reply({ kind: "opened" });
  }
  game?.goTo(moves);
  return (gameMethods[method as keyof typeof gameMethods] as Method)(game, ...args);
}

function replyTo(error: unknown): Reply {
  if (error instanceof ScriptFault) return { kind: "failed", failure: error.failure };
  // The engine throws JSON.
  if (typeof error === "string") {
    const failure = JSON.parse(error) as Failure;
    return { kind: "failed", failure: { ...failure, line: source?.lineNamedIn(failure.message) } };
  }
  const isTrap = error instanceof WebAssembly.RuntimeError;
  if (isTrap && lastPanic() === undefined) {
    return { kind: "crashed", failure: { message: OUT_OF_MEMORY } };
  }
  const message = `the solver has failed, which is a fault of ours: ${lastPanic() ?? String(error)}`;
  return { kind: "crashed", failure: { message } };
}

onmessage = ({
  data: module,
  ports: [port],
}: MessageEvent<Uint8Array<ArrayBuffer> | WebAssembly.Module>) => {
  const reply = (message: Reply) => port?.postMessage(message);
  const ready = init({
    module_or_path: module instanceof Uint8Array ? compile(module) : module,
  });
  onmessage = async ({ data: request }: MessageEvent<Stoppable>) => {
    try {
      await ready;
      beginRequest(request, reply);
      reply({ kind: "done", value: perform(request, reply) });
    } catch (error) {
      reply(replyTo(error));
    }
  };
};
