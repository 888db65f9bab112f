// Times the built page in Chromium beside the command's release build: see docs/benchmarks.md.
// It takes words that rows must have in their names, as in `npm run bench Ghost`.

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { args, executablePath } from "./tests/browser.js";
import { carried, link, serve } from "./tests/fixtures.js";

const COMMAND = fileURLToPath(new URL("../target/release/lastmove", import.meta.url));
const DATA = process.env.LASTMOVE_DATA;
const RUNS = 3;

function example(name, ...edits) {
  let code = readFileSync(new URL(`examples/${name}.js`, import.meta.url), "utf8");
  for (const [from, to] of edits) code = code.replace(from, to);
  return carried(`${name}.js`, code);
}

// The name, the page's view and options, the command's words, and a file of the data.
const ROWS = [
  ["cities_2000", "chain/explore", {}, "moves chain FILE", "chain/cities_2000.tsv"],
  [
    "pokemon_en_151, misère",
    "chain/explore",
    { misere: "yes" },
    "moves chain FILE --misere",
    "chain/pokemon_en_151.tsv",
  ],
  [
    "Every key of the Korean list",
    "chain/keys",
    { words: "example:korean" },
    "table chain example:korean",
  ],
  [
    "Xghost on ENABLE",
    "ghost/explore",
    { variant: "xghost" },
    "moves ghost FILE --variant xghost",
    "words/enable1.txt",
  ],
  [
    "Officers, 2^19 values",
    "heaps/starts",
    { rule: "officers", up_to: "2^19" },
    "table heaps officers --up-to 2^19",
  ],
  [
    "Kayles 25,26, misère",
    "heaps/explore",
    { rule: "kayles", start: "25,26", misere: "yes" },
    "moves heaps kayles --start 25,26 --misere",
  ],
  [
    "Chomp 11×11, JavaScript against Lua",
    "own/explore",
    { script: example("chomp", ["[5, 5, 5, 5]", "Array(11).fill(11)"]) },
    `moves script example:chomp --start ${Array(11).fill(11)}`,
  ],
  [
    "Connect Four 5×5, JavaScript against Lua",
    "own/explore",
    { script: example("connect4", ["rows = 4", "rows = 5"]) },
    "moves script example:connect4 --set rows=5",
  ],
];

const server = await serve();
const browser = await chromium.launch({ executablePath, args });

async function freshPage(hash) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  page.setDefaultTimeout(300_000);
  await page.goto(server.url + hash);
  return page;
}

async function timed(work) {
  const begun = performance.now();
  await work();
  return (performance.now() - begun) / 1000;
}

function allJudged(page, part = "") {
  const isDone = (part) =>
    location.hash.includes(part) &&
    document.querySelector(".rows") &&
    !document.querySelector(".chips .unknown, .columns.stale, .card.stale:not(.picture)") &&
    !/unknown|not all/.test(document.querySelector(".summary")?.textContent);
  return page.waitForFunction(isDone, part, { polling: 10 });
}

/** From the user's last act until every row is judged, with the engine loaded. */
async function timePage(view, options, file) {
  const page = await freshPage(link("ghost/explore", { words: "example:animals" }));
  await allJudged(page);
  const go = () =>
    page.goto(server.url + link(view, file ? { ...options, words: "example:capitals" } : options));
  let act = go;
  if (file) {
    await go();
    await allJudged(page);
    act = () => page.locator("input[type=file]").first().setInputFiles(file);
  } else if (options.script) {
    await go();
    await page.locator(".cm-content").waitFor();
    act = () => page.getByRole("button", { name: "Run this code" }).dispatchEvent("click");
  }
  const seconds = await timed(async () => {
    await act();
    await page.waitForFunction(
      (title) => !title || !document.querySelector("[aria-busy=true]"),
      file,
    );
    await allJudged(page, file ? file.split(/[\\/]/).at(-1) : view);
  });
  await page.close();
  return seconds;
}

function median(values) {
  return values.toSorted((one, other) => one - other)[values.length >> 1];
}

async function race([name, view, options, words, dataFile]) {
  if (dataFile && !DATA) return console.log(`skipped ${name}: LASTMOVE_DATA is not set`);
  const file = dataFile && join(DATA, dataFile);
  const line = [
    ...words.split(" ").map((word) => (word === "FILE" ? file : word)),
    "--summary",
    "--threads",
    "1",
  ];
  const native = [];
  const inPage = [];
  for (let run = 0; run < RUNS; run++) {
    native.push(await timed(() => execFileSync(COMMAND, line, { stdio: "ignore" })));
    inPage.push(await timePage(view, options, file));
  }
  const ratio = (median(inPage) / median(native)).toFixed(1);
  console.log(
    `| ${name} | ${median(inPage).toFixed(2)} s | ${median(native).toFixed(2)} s | ${ratio}× |`,
  );
}

async function firstClick() {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await freshPage("");
    const card = page.getByRole("link", { name: "Ghost", exact: true });
    await card.waitFor();
    times.push(await timed(() => card.dispatchEvent("click").then(() => allJudged(page))));
    await page.close();
  }
  console.log(
    `Ghost's first moves, from a click as soon as the page shows: ${median(times).toFixed(2)} s`,
  );
}

async function typing() {
  const page = await freshPage(link("chain/explore", { words: "example:english" }));
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await page.locator(".rows").waitFor();
  await page.evaluate(() => {
    window.longest = 16;
    const note = (list) =>
      (window.longest = Math.max(
        window.longest,
        ...list.getEntries().map((entry) => entry.duration),
      ));
    new PerformanceObserver(note).observe({ type: "event", durationThreshold: 16 });
  });
  for (const word of ["international", "strawberries", "everything"]) {
    await page.getByLabel("Your move").fill("");
    await page.keyboard.type(word, { delay: 100 });
  }
  console.log(
    `The slowest key during a search, filtering 111,000 words: ${await page.evaluate("longest")} ms`,
  );
  await page.close();
}

const isWanted = (name) => process.argv.slice(2).every((word) => name.includes(word));
if (isWanted("Ghost's first moves")) await firstClick();
if (isWanted("typing")) await typing();
console.log("| Work | The page | The command | Ratio |\n|---|---|---|---|");
for (const row of ROWS.filter(([name]) => isWanted(name))) await race(row);
await browser.close();
server.close();
