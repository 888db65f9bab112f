// Moving about in a game, and searches that take long.

import { args, executablePath } from "./browser.js";
import {
  carried,
  commandJson,
  expect,
  link,
  outcomesOf,
  randomNumbers,
  Site,
  test,
} from "./fixtures.js";

const EUROPE = link("geography/explore", { graph: "example:europe", start: "France" });

/** A list that no search closes, but whose last word wins at once. */
function hardList() {
  const random = randomNumbers(3);
  const key = () => String.fromCodePoint(0x4e00 + random(150));
  const words = Array.from(
    { length: 2500 },
    (_, index) => key() + String.fromCodePoint(0x5000 + index) + key(),
  );
  return [...words, "一龍"].join("\n");
}

async function openHardList(site, options = {}) {
  await site.open(link("chain/explore", { words: "example:capitals", ...options }));
  await site.upload(site.write("hard.txt", hardList()));
  await expect(site.page.getByRole("button", { name: "All 2,501" })).toBeVisible();
}

async function unknowns(site) {
  const text = await site.page.getByRole("button", { name: /^Unknown/ }).textContent();
  return Number(text.replace(/\D/g, ""));
}

test("one click on the first screen gives an answer, in every game", async ({ site, page }) => {
  for (const title of ["Word chains", "Ghost", "Geography", "Tokens", "Heaps", "Your own game"]) {
    await site.open();
    await page.getByRole("link", { name: title, exact: true }).click();
    await expect(site.verdict).toContainText(/ wins|tie/);
    await expect(site.list().getByRole("option").first()).toContainText(/wins|ties|loses/);
    expect(await page.locator("body").innerText()).not.toMatch(/--[a-z]/);
  }
});

test("a click, a typed move and the picture play; undo, redo and back work", async ({
  site,
  page,
}) => {
  await site.open(EUROPE);
  const here = page.locator(".picture > .canvas g:has(> .ring)");
  await site.row("Germany").click();
  await expect(here).toHaveAttribute("data-name", "Germany");
  await site.type("Poland");
  await expect(here).toHaveAttribute("data-name", "Poland");
  await expect(site.typed).toHaveValue("");
  await site.settled();
  await page.locator("[data-name=Czechia]").click();
  await expect(site.played).toHaveText("Czechia");

  await site.type("Frence");
  await expect(site.alert).toContainText('Cannot play "Frence"');
  await expect(site.typed).toHaveValue("Frence");
  await site.typed.fill("");

  await site.button("Undo").click();
  await site.button("Undo").click();
  await expect(site.played).toHaveText("Germany");
  await site.button("Redo").click();
  await expect(site.played).toHaveText("Poland");
  await page.goBack();
  await expect(site.played).toHaveText("Germany");
  const expected = commandJson(
    ..."moves geography example:europe --start France --after Germany".split(" "),
  );
  await expect.poll(() => site.outcomes()).toEqual(outcomesOf(expected));
});

test("the keyboard alone goes through the moves and plays one", async ({ site, page }) => {
  await site.open(EUROPE);
  await expect(site.row("Monaco")).toContainText("wins in 1");
  await site.list().focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(site.played).toHaveText("Andorra");
  await expect(site.row("Spain")).toBeVisible();
  await expect(site.list()).toBeFocused();
});

test("a rule that forbids a played move keeps those before it", async ({ site, page }) => {
  await site.open(link("chain/explore", { words: "example:capitals" }, ["Oslo"]));
  await site.settled();
  await page.getByLabel("Killer words").selectOption("manner");
  await expect(site.alert).toContainText('Cannot play "Oslo"');
  await site.button("Go back to the start").click();
  await expect(site.played).toHaveText("Start");
});

test("a search shows progress, lets the user type, and keeps what is proved when stopped", async ({
  site,
  page,
}) => {
  await openHardList(site);
  await expect(page.getByText(/Searching · .* positions/)).toBeVisible();
  await site.typed.pressSequentially("一龍");
  await expect(site.list().getByRole("option")).toHaveCount(1);
  await expect(site.row("一龍")).toContainText("wins in 1");
  await expect(site.button("Stop")).toBeVisible();

  const before = await unknowns(site);
  await site.button("Stop").click();
  await expect(page.getByText("Stopped. What is proved is kept.")).toBeVisible();
  expect(await unknowns(site)).toBeLessThanOrEqual(before);
  await expect(site.row("一龍")).toContainText("wins in 1");

  await site.button("Search on").click();
  await expect(site.button("Stop")).toBeVisible();
  await site.typed.press("Enter");
  await expect(site.verdict).toHaveText("The game is over: the first player wins.");
});

test("a chain's words fill in while its search goes on", async ({ site }) => {
  await site.open(link("chain/explore", { words: "example:japanese" }));
  await site.page.locator(".picture").waitFor();
  const before = await unknowns(site);
  await expect.poll(() => unknowns(site)).toBeLessThan(before);
  await expect(site.button("Stop")).toBeInViewport();
});

test("moves fill in as they are proved", async ({ site, page }) => {
  // Two of the three moves begin long lines, which the rules are slow to list.
  const code = `return { start: 0, moves(n) {
      if (n === 0) return [1, 2, 3];
      if (n === 1) return [];
      if (n >= 40000 * (n % 2 + 1)) return [];
      if (n % 50 < 2) for (const end = Date.now() + 1; Date.now() < end; );
      return [n + 2];
    } };`;
  await site.open(link("own/explore", { script: carried("slow.js", code) }));
  await site.button("Run this code").click();
  await expect(page.getByRole("button", { name: /^Unknown/ })).toBeVisible();
  await expect(site.row("3")).toContainText(/wins|loses/);
  await expect(page.getByRole("button", { name: /^Unknown/ })).toHaveCount(0);
});

test("a search that runs out of memory ends as unknown, and the page lives on", async ({
  site,
  page,
}) => {
  const code = "return { start: 0, moves: (n) => [n + 1] };";
  await site.open(link("own/explore", { script: carried("endless.js", code), memory: "16" }));
  await site.button("Run this code").click();
  await expect(page.getByText("The search ran out of memory")).toBeVisible();
  await expect(site.verdict).toContainText("not known");
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "Take a square" });
  await expect(site.verdict).toContainText("The first player wins");
});

test("the page also lives on where the browser refuses the memory", async ({
  site,
  playwright,
}) => {
  const smallMemory = "--js-flags=--wasm-max-mem-pages=600";
  const browser = await playwright.chromium.launch({
    executablePath,
    args: [...args, smallMemory],
  });
  const small = new Site(
    await browser.newPage({ serviceWorkers: "block" }),
    site.server,
    site.info,
  );
  const code = "return { start: 0, moves: (n) => [n + 1] };";
  await small.open(link("own/explore", { script: carried("endless.js", code) }));
  await small.button("Run this code").click();
  await expect(small.alert).toContainText("no more memory to give, so the rest stays unknown");
  await expect(small.verdict).toContainText("not known");
  await small.page.getByRole("link", { name: "Heaps" }).click();
  await expect(small.verdict).toContainText("The first player wins");
  await browser.close();
});

test("200,000 words scroll and filter, with few of them in the page", async ({ site, page }) => {
  await site.open(link("chain/explore", { words: "example:korean" }));
  const options = site.list().getByRole("option");
  await expect(options.first()).toHaveAttribute("aria-setsize", /^23\d{4}$/);
  await site.settled();
  await site.list().focus();
  await page.keyboard.press("End");
  const size = await options.first().getAttribute("aria-setsize");
  await expect(options.last()).toHaveAttribute("aria-posinset", size);
  await expect(options.last()).toBeInViewport();
  expect(await options.count()).toBeLessThan(50);
  await site.typed.fill("나트륨");
  await expect(site.row("나트륨")).toContainText("wins in 1");
  for (const name of await options.locator(".name").allTextContents())
    expect(name).toContain("나트륨");
});

test("stones are taken by a click", async ({ site, page }) => {
  await site.open(link("heaps/explore", { start: "3,4,5" }));
  await site.settled();
  await site.button("Stone 2 of heap 1").click();
  await expect(site.played).toHaveText("1,4,5");

  await page.getByLabel("Game", { exact: true }).selectOption("kayles");
  await expect(site.played).toHaveText("Start");
  await site.settled();
  await site.button("Stone 2 of heap 3").click();
  await site.button("Stone 4 of heap 3").click();
  await expect(site.button("Take 1 stone")).toBeVisible();
  await site.button("Stone 3 of heap 3").click();
  await site.button("Take 2 stones").click();
  await expect(site.played).toHaveText("1,2,3,4");
});

test("heaps have a table, a plot and a period", async ({ site, page }) => {
  await site.open(link("heaps/starts", { rule: "kayles" }));
  const expected = commandJson(..."table heaps kayles --up-to 100".split(" "));
  await expect.poll(() => site.outcomes("Starts")).toEqual(outcomesOf(expected));
  await expect(page.locator(".picture > .canvas .dots.Win")).toBeAttached();
  await page.getByLabel("Go on until a period is proved").check();
  await expect(site.summary).toContainText(
    "From a heap of 71 on, the values repeat every 12 for ever.",
  );
});

test("a table gets the command's formula", async ({ site, page }) => {
  await site.open(link("heaps/starts", { rule: "subtract:1,3,4" }));
  await page.getByLabel("Look for a formula").check();
  await expect(site.summary).toContainText("p % 7 not in (0, 2)");
});

test("the moves of a board are judged as the command judges them", async ({ site, page }) => {
  for (const [ruleset, width, height] of [
    ["connect4", 5, 4],
    ["domineering", 5, 4],
    ["hex", 4, 4],
    ["clobber", 4, 3],
  ]) {
    await site.open(link("board/explore", { ruleset, width, height }));
    const expected = commandJson("moves", "board", ruleset, "--width", width, "--height", height);
    await expect.poll(() => site.outcomes()).toEqual(outcomesOf(expected));
    await expect(page.getByLabel("Game", { exact: true }).locator(":checked")).toHaveCount(1);
  }
});

test("stones go down a staircase by a click", async ({ site }) => {
  await site.open(link("heaps/explore", { rule: "staircase", start: "0,3,1" }));
  await site.settled();
  await site.button("Stone 2 of heap 2").click();
  await expect(site.played).toHaveText("2,1,1");
});

test("drawings and costs are judged as the command judges them", async ({ site, page }) => {
  const drawing = "g a blue\na b red\ng c\nc d\nd g\n";
  const graph = carried("bush.txt", drawing);
  await site.open(link("board/explore", { ruleset: "hackenbush", graph, ground: "g" }));
  const file = site.write("bush.txt", drawing);
  const expected = commandJson("moves", "board", "hackenbush", "--graph", file, "--ground", "g");
  await expect.poll(() => site.outcomes()).toEqual(outcomesOf(expected));
  await expect(page.locator('.target[aria-label^="a-g"]')).toBeAttached();

  const costs = carried("costs.txt", "1 2 1\n1 3 10\n2 4 100\n3 5 20\n");
  await site.open(link("token/explore", { graph: costs, start: "1", costs: "yes" }));
  await expect(site.row("3")).toContainText("total cost 30");
});

test("a table's own options stay beside their error", async ({ site, page }) => {
  await site.open(link("heaps/starts", { start: "3,4,5", up_to: "many" }));
  await expect(site.alert).toContainText("“Heaps up to”: expected a whole number");
  await page.getByLabel("Heaps up to").fill("4");
  await page.getByLabel("Game", { exact: true }).focus();
  await expect(site.summary).toContainText("Of 5 positions");
  await page.getByLabel("Game", { exact: true }).selectOption("wythoff");
  await expect(site.summary).toContainText("Of 15 positions");
});

test("a list of only some moves says so", async ({ site, page }) => {
  await site.open(link("heaps/explore", { start: "5,200000" }));
  await expect(page.locator(".verdict")).toContainText("too many to list");
  await site.tab("Play");
  await site.button("Show my moves").click();
  await expect(page.getByText("The moves are too many to list.")).toBeVisible();
  await expect(page.getByRole("listbox")).toHaveCount(0);
});

test("moves that are typed without a pause are all played", async ({ site }) => {
  await site.open(link("ghost/explore", { words: "example:english" }));
  await site.typed.pressSequentially("s\nt\nr\na\n");
  await expect(site.played).toHaveText("stra");
});
