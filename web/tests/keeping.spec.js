// Links, what a reload keeps, and working offline.

import { readFileSync } from "node:fs";
import { expect, link, randomNumbers, Site, test } from "./fixtures.js";

const [V1, V2] = [1, 2].map((version) =>
  JSON.parse(readFileSync(new URL(`stored/v${version}.json`, import.meta.url), "utf8")),
);

async function store(site, { state, bytes = {} }) {
  await site.open();
  await expect(site.page.getByRole("heading", { level: 1 })).toBeVisible();
  await site.page.evaluate(
    async ([state, bytes]) => {
      const opening = indexedDB.open("lastmove");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("kept", "readwrite");
      transaction.objectStore("kept").put(state, "state");
      for (const [key, text] of Object.entries(bytes)) {
        transaction.objectStore("kept").put(new TextEncoder().encode(text), key);
      }
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    },
    [state, bytes],
  );
  await site.page.reload();
}

async function elsewhere(site, browser, url) {
  const other = new Site(await (await browser.newContext()).newPage(), site.server, site.info);
  await other.page.goto(url);
  return other;
}

test("a link restores a list, its rules and its moves in another browser", async ({
  site,
  page,
  browser,
  context,
}) => {
  await site.open(link("chain/explore"));
  await site.upload(site.write("a&b #1.txt", "りんご\nごりら\nらっぱ\nぱんだ\n"));
  await expect(site.row("ごりら")).toBeVisible();
  await page.getByLabel("Misère").check();
  await site.type("リンゴ");
  await expect(site.played).toHaveText("りんご");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.button("Copy link").click();
  await expect(page.getByText("Copied.")).toBeVisible();

  const other = await elsewhere(
    site,
    browser,
    await page.evaluate(() => navigator.clipboard.readText()),
  );
  await expect(other.played).toHaveText("りんご");
  await expect(other.page.getByLabel("Misère")).toBeChecked();
  await expect.poll(() => other.outcomes()).toEqual({ ごりら: "loss" });
});

test("a large list and the game in progress survive a reload", async ({ site, page, browser }) => {
  const random = randomNumbers(5);
  const word = () => Array.from({ length: 9 }, () => String.fromCharCode(97 + random(26))).join("");
  const list = site.write("large.txt", Array.from({ length: 20_000 }, word).join("\n"));
  await site.open(link("ghost/explore", { words: "example:animals" }));
  await site.upload(list);
  await expect(page).toHaveURL(/large.txt/);
  await site.type("q");
  await expect(site.played).toHaveText("q");
  const outcomes = await site.outcomes();
  const url = page.url();
  await site.stored();

  await site.open();
  await page.reload();
  await page.getByRole("link", { name: "Back to Ghost, after 1 move" }).click();
  await expect.poll(() => site.outcomes()).toEqual(outcomes);

  const other = await elsewhere(site, browser, url);
  await expect(other.alert).toContainText("large.txt: this file is too large for a link");
  await other.upload(list);
  await expect(other.played).toHaveText("q");
});

test("what version 1 stored and linked opens whole", async ({ site, page }) => {
  await store(site, V1);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.getByRole("link", { name: /Back to Word chains/ }).click();
  await expect.poll(() => site.outcomes()).toEqual({ 과자: "win" });

  await page.getByRole("link", { name: "Geography" }).click();
  await page.getByLabel("Graph", { exact: true }).selectOption({ label: "path.txt" });
  await expect.poll(() => site.outcomes()).toEqual({ a: "win", b: "loss", c: "win" });

  await page.getByRole("link", { name: "Your own game" }).click();
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "my squares.js" });
  await expect(page.getByLabel("The rules, in JavaScript")).toHaveText("// an edit");
  await site.button("Discard the edits").click();
  await expect.poll(() => site.outcomes()).toEqual({ 2: "win" });

  await site.open(V1.links[0]);
  await expect(page.getByRole("button", { name: "C: wins" })).toBeVisible();
  await site.open(V1.links[1]);
  await expect(site.played).toHaveText("2,2");
  await expect(site.verdict).toContainText("the match of 3 rounds");
});

test("what version 2 stored opens whole", async ({ site, page }) => {
  await store(site, V2);
  await site.open(link("own/explore"));
  const choice = page.getByLabel("Game", { exact: true });
  await choice.selectOption({ label: "opened.js" });
  await expect(site.button("Run this code")).toBeVisible();
  await choice.selectOption({ label: "broken.js" });
  await site.button("Open the last version that ran").click();
  await expect.poll(() => site.outcomes()).toEqual({ 2: "win" });
  await site.open(link("chain/review", { words: "example:capitals" }));
  await expect(page.getByLabel("Paste a game")).toHaveValue("Oslo");
});

test("what a newer version stored or linked is left alone", async ({ site }) => {
  const state = { version: 1000, other: "things" };
  await store(site, { state });
  await expect(site.alert).toContainText("a newer version");
  await site.open(link("heaps/explore", { start: "1,2" }));
  await expect(site.verdict).toContainText("wins");
  expect(await site.stored()).toEqual(state);
  await site.open("#/v2/heaps/explore");
  await expect(site.alert.first()).toContainText(
    "This link is damaged, or comes from a newer version",
  );
});

test("a damaged link gets a message", async ({ site }) => {
  for (const [hash, message] of [
    [link("chain/explore", { words: "data:abc:cut.txt" }), "damaged"],
    [link("chain/explore", { words: "example:none" }), "damaged"],
    [
      link("ghost/explore", { words: "example:animals", min_length: "four" }),
      "“Shortest word”: expected a whole number",
    ],
    [link("heaps/explore", { start: "1,000" }), "write a thousand as 1000"],
    [link("heaps/explore", { start: "3,x" }), "“Heaps”: expected a whole number"],
    [link("heaps/explore", { start: "3" }, ["2", "7"]), 'Cannot play "7"'],
    ["#/v1/chess/explore", "damaged"],
  ]) {
    await site.open(hash);
    await expect(site.alert).toContainText(message);
  }
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit, all of it works without the server", async ({ site, page }) => {
    await site.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.server.close();
    await site.open("?ref=elsewhere");
    await page.getByRole("link", { name: "Ghost", exact: true }).click();
    await expect(site.verdict).toContainText("The first player wins");
    await page.getByRole("link", { name: "Your own game" }).click();
    await expect(page.getByLabel("The rules, in JavaScript")).toContainText("Tic-tac-toe");
    await expect(site.verdict).toContainText("tie");
  });
});
