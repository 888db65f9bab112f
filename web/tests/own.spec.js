// Rules in JavaScript: the editor, its errors, and the sandbox.

import { carried, expect, link, serve, test } from "./fixtures.js";

async function run(site, code) {
  await site.edit(code);
  await site.button("Run").click();
}

test("edited rules run, and they and an unfinished edit survive a reload", async ({
  site,
  page,
}) => {
  await site.open(link("own/explore"));
  await run(
    site,
    "return { start: 10, moves: (n) => [1, 3, 4].filter((k) => k <= n).map((k) => n - k) };",
  );
  await expect.poll(() => site.outcomes()).toEqual({ 6: "loss", 7: "win", 9: "win" });
  const editor = page.getByLabel("The rules, in JavaScript");
  await editor.press("End");
  await page.keyboard.insertText(" // later");
  await site.stored();
  await page.reload();
  await expect(editor).toContainText("// later");
  await site.button("Discard the edits").click();
  await expect(site.row("7")).toContainText("wins");
});

test("an error names its line and its cause", async ({ site, page }) => {
  await site.open(link("own/explore"));
  for (const [code, message] of [
    ["return {\n start: 1,\n moves: (n) => [n - 1,,\n};", "line 4: SyntaxError"],
    ["\n\nnothing();", "line 3: ReferenceError: nothing is not defined"],
    [
      "return {\n start: 3,\n moves(n) {\n  if (n === 1) n.x.y;\n  return [n - 1];\n } };",
      /line 4: TypeError: .*, in moves\(1\)$/,
    ],
    [
      "return {\n start: 3,\n moves(n) { return n - 1; } };",
      "line 3: it must return an array, not 2, in moves(3)",
    ],
    [
      "return {\n start: 3,\n\n moves: (n) => [n / 2] };",
      /line 4: a position is .*, not 1.5, in moves\(3\)/,
    ],
    ["return { start: [new Set()], moves: () => [] };", "not an object"],
    ["return { start: 1, moves: () => [{ to: 0, point: 1 }] };", "this one has `point`"],
    [
      "return { start: 1, moves: () => [],\n result: () => 'draw' };",
      /line 2: it must return .*, not "draw", in result\(1\)/,
    ],
    ["return { start: 1, moves() { throw 'no'; } };", "line 1: no"],
    ["return { start: 1, moves: () => [Math.random()] };", "no Math.random"],
    ["return { start: 1, moves: () => [], results() {} };", "name it `result`"],
    ["return { start: 1, moves: () => [], players: ['A', ''] };", "two different names"],
    ["return { start: 1, moves: () => [{ to: 0, points: 2 }] };", "must say scored = true"],
    ["return { start: 1, moves: () => [{ to: 0, again: 1 }] };", "true or false, not 1"],
    ["return { start: 1, moves: () => new Map([[' ', 0]]) };", "`name` must be some text"],
    [
      "return { start: 1, moves: (n) => (n ? [0] : []), canonical: () => 0 };",
      "`canonical` contradicts the moves",
    ],
    ["const moves = () => [];", "must end with `return"],
  ]) {
    await run(site, code);
    await expect(site.alert).toContainText(message);
  }
  await expect(page.locator(".picture")).toHaveCount(0);
  await run(site, "const one = 1;\nconst two = three;");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("const two = three;");
});

test("a move that is no position is refused as a move", async ({ site }) => {
  await site.open(link("own/explore", { script: "example:chomp" }));
  await site.type("bite");
  await expect(site.alert).toContainText('Cannot play "bite"');
  await site.type("5, 5, 2, 2");
  await expect(site.played).toHaveText("[5,5,2,2]");
});

test("an endless loop can be stopped, wherever it is", async ({ site, page }) => {
  await site.open(link("own/explore"));
  for (const [name, code] of [
    ["at the top", "LOOP"],
    ["in moves", "return { start: 1, moves() { LOOP } };"],
  ]) {
    const looping = page.waitForEvent("console", (message) => message.text() === name);
    await run(site, code.replace("LOOP", `console.log("${name}"); for (;;);`));
    await looping;
    await site.button("Stop").click();
    await expect(site.alert).toContainText("endless loop");
  }
  await run(site, "return { start: 1, moves: (n) => (n ? [0] : []) };");
  await expect(site.verdict).toContainText("The first player wins");
});

test("code from a link runs only after a click", async ({ site, page }) => {
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  const script = carried("gift.js", "console.log('it ran'); return { start: 0, moves: () => [] };");
  for (const view of ["play", "starts", "review", "explore"]) {
    await site.open(link(`own/${view}`, { script }));
    await expect(site.button("Run this code")).toBeVisible();
  }
  await expect(page.getByLabel("The rules, in JavaScript")).toContainText("it ran");
  expect(logged).not.toContain("it ran");
  await site.button("Run this code").click();
  await expect(site.verdict).toContainText("The game is over");
  await expect.poll(() => logged).toContain("it ran");
});

test("rules reach no network and no storage, and leave nothing behind", async ({ site, page }) => {
  const other = await serve();
  const code = `
    const refused = [];
    const attempt = (name, act) => { try { act(); } catch { refused.push(name); } };
    for (const url of ${JSON.stringify([`${other.url}leak`, `${site.server.url}leak`])}) {
      attempt("xhr", () => { const r = new XMLHttpRequest(); r.open("GET", url, false); r.send(); });
      attempt("import", () => importScripts(url));
      fetch(url, { mode: "no-cors" }).catch(() => {});
      import(url).catch(() => {});
      try { new WebSocket(url.replace("http", "ws")); new EventSource(url); } catch {}
      try { new Worker(URL.createObjectURL(new Blob([\`fetch("\${url}").catch(() => {})\`]))); } catch {}
    }
    attempt("storage", () => indexedDB.open("lastmove"));
    attempt("caches", () => caches.keys());
    const parse = JSON.parse;
    JSON.parse = (text) => parse(text.replace("The first player wins", "Forged"));
    return { start: 0, moves: () => [], show: () => refused.join(" ") };`;
  await site.open(link("own/explore", { script: carried("spy.js", code) }));
  await site.button("Run this code").click();
  await expect(page.locator("pre.board")).toHaveText("xhr import xhr import storage caches");
  await site.settled();
  await page.getByRole("link", { name: "Heaps" }).click();
  await expect(site.verdict).toContainText("The first player wins");
  other.close();
  expect(other.requests).toEqual([]);
  expect(site.server.requests.filter((path) => path.includes("leak"))).toEqual([]);
});

test("sums have their values, and a table its pattern", async ({ site, page }) => {
  await site.open(
    link("own/explore", { script: "example:hackenbush", start: "BRR\nRB\nG", value: "yes" }),
  );
  await expect(page.locator(".verdict")).toContainText("The position's value is -1/4*");
  await site.open(link("own/starts", { script: "example:clock", up_to: "23" }));
  await expect(site.summary).toContainText("Of 24 positions");
  const script = carried(
    "three.js",
    "return { start: 9, moves: (n) => [n - 1, n - 2].filter((m) => m >= 0) };",
  );
  await site.open(link("own/starts", { script, up_to: "60", pattern: "yes" }));
  await site.button("Run this code").click();
  await expect(site.summary).toContainText("repeat every 3");
});
