// The built page on a plain static server, the command beside it, and ways to drive the page.

import { test as base, expect as plainExpect } from "@playwright/test";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";

/** Playwright's own polling soon waits a whole second. */
export const expect = Object.assign((...args) => plainExpect(...args), {
  poll: (read, message) => plainExpect.poll(read, { message, intervals: [50] }),
});

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const TARGET =
  process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const COMMAND = join(TARGET, "debug", "lastmove");

/** The page must work in a folder of a host. */
const FOLDER = "/games/lastmove/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Keeps the path of each request. */
export async function serve() {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    requests.push(pathname);
    const name = pathname.slice(FOLDER.length) || "index.html";
    try {
      const body = readFileSync(join(DIST, name));
      response.writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  function close() {
    server.close();
    server.closeAllConnections();
  }
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, requests, close };
}

export function command(...args) {
  return execFileSync(COMMAND, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function commandJson(...args) {
  return JSON.parse(command(...args, "--format", "json"));
}

/** The message with which the command refuses, in this folder. */
export function refusal(folder, ...args) {
  const { stderr } = spawnSync(COMMAND, args, { encoding: "utf8", cwd: folder });
  return stderr.match(/^error: (.*)/m)[1];
}

/** A file as a link carries it. */
export function carried(name, text) {
  return `data:${deflateRawSync(text).toString("base64url")}:${name}`;
}

export function link(path, options = {}, moves = []) {
  const params = new URLSearchParams([
    ...Object.entries(options),
    ...moves.map((move) => ["move", move]),
  ]);
  return `#/v1/${path}?${params}`;
}

export function randomNumbers(seed) {
  return (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
}

/** Counting lengths changes no outcome, and may take seconds. */
const BUSY = ".stale, .running:not(:has([aria-label^=Counting]))";

const OUTCOMES = { wins: "win", loses: "loss", ties: "draw", draws: "draw", unknown: "unknown" };

export class Site {
  constructor(page, server, info) {
    this.page = page;
    this.server = server;
    this.info = info;
    this.verdict = page.locator(".verdict h2");
    this.summary = page.locator(".summary");
    this.alert = page.getByRole("alert");
    this.typed = page.getByLabel("Your move", { exact: true });
    this.played = page.locator(".line [aria-current=true]");
  }

  async open(hash = "") {
    await this.page.goto(this.server.url + hash);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async tab(name) {
    await this.page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
  }

  async unfold(name) {
    await this.page.locator("summary", { hasText: name }).click();
  }

  list(name = "Moves") {
    return this.page.getByRole("listbox", { name, exact: true });
  }

  row(name, list) {
    const named = this.page.locator(".name").getByText(name, { exact: true });
    return this.list(list).getByRole("option").filter({ has: named });
  }

  async type(move) {
    await this.typed.fill(move);
    await this.typed.press("Enter");
  }

  /** Types over the code in the editor. */
  async edit(code) {
    const editor = this.page.getByLabel("The rules, in JavaScript");
    await expect(editor).not.toBeEmpty();
    await editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(code);
  }

  async settled() {
    await this.page.locator(".view .card").first().waitFor();
    await this.page.waitForFunction((busy) => !document.querySelector(busy), BUSY);
  }

  /** Each row's outcome by its name, as a user would read them by scrolling. */
  async outcomes(list) {
    await this.settled();
    const rows = await this.list(list).evaluate(async (box) => {
      const found = new Map();
      for (let top = 0; top < box.scrollHeight; top += box.clientHeight) {
        box.scrollTop = top;
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        for (const row of box.querySelectorAll("[role=option]")) {
          found.set(row.querySelector(".name").textContent, row.querySelector(".mark").textContent);
        }
      }
      box.scrollTop = 0;
      return [...found];
    });
    return Object.fromEntries(rows.map(([name, mark]) => [name, OUTCOMES[mark.split(" ")[0]]]));
  }

  /** Returns the path of the file that this button saves. */
  async save(label) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(label).click(),
    ]);
    const path = this.info.outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  write(name, content) {
    const path = this.info.outputPath(name);
    writeFileSync(path, content);
    return path;
  }

  async upload(path) {
    await this.page.locator("input[type=file]").first().setInputFiles(path);
  }

  /** Waits until all that the page has begun to store is stored. */
  async stored() {
    return this.page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("lastmove"));
      return done(database.transaction("kept", "readwrite").objectStore("kept").get("state"));
    });
  }
}

/** The command's rows as `Site.outcomes` gives them. */
export function outcomesOf({ moves, rows }) {
  return Object.fromEntries((moves ?? rows).map((row) => [row.move ?? row.position, row.outcome]));
}

export const test = base.extend({
  // No test may see an uncaught error, a dialog, or a request to another origin.
  site: async ({ page, context }, use, info) => {
    const server = await serve();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    context.on("response", (response) => {
      const url = response.url();
      if (!url.startsWith(server.url) && !url.startsWith("blob:")) faults.push(url);
    });
    await use(new Site(page, server, info));
    server.close();
    expect(faults).toEqual([]);
  },
});
