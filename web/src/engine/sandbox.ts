// The engine's worker, in a frame with an origin of its own. A user's rules run in it, so it can
// reach neither the network nor what the page has stored.

import moduleUrl from "../../generated/lastmove_web_bg.wasm?url";
import { download } from "../state/download.ts";
import programUrl from "../worker/main.ts?worker&url";
import frameScript from "./frame.js?raw";
import type { Reply, Call } from "./protocol.ts";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; connect-src blob:";

const REFUSED: Reply = {
  kind: "crashed",
  failure: {
    message:
      "the browser may not start the solver here; the host’s Content-Security-Policy must allow " +
      "workers from blob:",
  },
};

export class Sandbox {
  /** The key of the setup whose game is open. */
  openKey?: string;
  /** The script that has run here, and may have changed anything. */
  script?: string;
  onReply?: (reply: Reply) => void;

  private port?: MessagePort;
  private isRefused = false;

  /** All that the frame ever says is that its worker could not start. */
  private readonly onFrameMessage = ({ source }: MessageEvent) => {
    if (source !== this.frame.contentWindow) return;
    this.isRefused = true;
    this.onReply?.(REFUSED);
  };

  private constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly files: { program: Uint8Array; module: Uint8Array },
  ) {
    addEventListener("message", this.onFrameMessage);
    this.renew();
  }

  static async start(): Promise<Sandbox> {
    const [program, module] = await Promise.all([download(programUrl), download(moduleUrl)]);
    const frame = document.createElement("iframe");
    frame.hidden = true;
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameScript}</script>`;
    await new Promise((resolve) => {
      frame.onload = resolve;
      document.body.append(frame);
    });
    return new Sandbox(frame, { program, module });
  }

  /** Begins a new worker, in which nothing has run. */
  renew(): void {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event: MessageEvent<Reply>) => this.onReply?.(event.data);
    this.port?.close();
    this.port = port1;
    this.openKey = undefined;
    this.script = undefined;
    this.frame.contentWindow?.postMessage(this.files, "*", [port2]);
  }

  send(request: Call): void {
    if (this.isRefused) queueMicrotask(() => this.onReply?.(REFUSED));
    else this.frame.contentWindow?.postMessage({ request }, "*");
  }

  /** Asks the request to end with what it has. */
  interrupt(): void {
    this.frame.contentWindow?.postMessage({}, "*");
  }

  destroy(): void {
    removeEventListener("message", this.onFrameMessage);
    this.port?.close();
    this.frame.remove();
  }
}
