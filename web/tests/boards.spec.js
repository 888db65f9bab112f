// Boards that are tapped, and edited.

import { commandJson, expect, link, outcomesOf, randomNumbers, test } from "./fixtures.js";

const OUTCOMES = { wins: "win", loses: "loss", ties: "draw" };

const board = (page) => page.getByLabel("The board", { exact: true });
const move = (page, name) => board(page).getByRole("option", { name: new RegExp(`^${name}(:|$)`) });
const cell = (page, name) => page.locator(`[data-cell="${name}"]`);

/** The outcomes that the board itself shows. */
async function marks(site) {
  await site.settled();
  const labels = await board(site.page)
    .getByRole("option")
    .evaluateAll((options) => options.map((option) => option.getAttribute("aria-label")));
  const pairs = labels.map((label) => label.split(/:? /));
  return Object.fromEntries(pairs.map(([name, verb]) => [name, OUTCOMES[verb]]));
}

test("each game of the first screen is played by keyboard, and the solver replies", async ({
  site,
  page,
}) => {
  await site.open();
  const links = page.locator(".gallery a");
  await expect(links).toHaveCount(20);
  for (const href of await links.evaluateAll((all) => all.map((link) => link.hash))) {
    await site.open(href.replace("level=easy", "level=random"));
    await expect(page.getByRole("log").locator("p")).toHaveCount(0);
    await expect(site.verdict).toHaveText("Your move.");
    await board(page).press("Enter");
    await expect(page.getByRole("log").locator("p").first(), href).toContainText("You");
    await expect(site.verdict).not.toHaveText("I am thinking…");
    await expect(site.alert).toHaveCount(0);
  }
});

for (const [ruleset, sizes] of [
  ["connect4", { width: 4, height: 4 }],
  ["hex", { width: 3, height: 3 }],
  ["cram", { width: 4, height: 3 }],
  ["dots", { width: 2, height: 1 }],
  ["clobber", { width: 3, height: 3 }],
  ["kalah", { pits: 3, seeds: 2 }],
]) {
  test(`a tap on a mark of ${ruleset} makes that move, and the marks are the command's`, async ({
    site,
    page,
  }) => {
    const random = randomNumbers(7);
    const args = Object.entries(sizes).flatMap(([name, size]) => [`--${name}`, size]);
    await site.open(link("board/explore", { ruleset, ...sizes }));
    for (let played = 0; played < 3; played++) {
      const expected = outcomesOf(commandJson("moves", "board", ruleset, ...args));
      await expect.poll(() => marks(site)).toEqual(expected);
      const names = Object.keys(expected);
      const name = names[random(names.length)];
      await move(page, name).locator(".outcome").click();
      await expect(page.locator(".line li")).toHaveCount(played + 2);
      await expect(site.played).toHaveText(name);
      args.push("--after", name);
    }
  });
}

test("a stone is tapped and then its cell, and a refused tap says why", async ({ site, page }) => {
  await site.open(link("board/play", { ruleset: "clobber", start: ".O.|OXO|.XO" }));
  await expect(site.verdict).toHaveText("Your move.");
  await cell(page, "a1").click();
  await expect(site.alert).toContainText('Cannot play "a1"');
  await cell(page, "b2").click();
  await expect(page.locator(".target.begun")).toHaveCount(3);
  await cell(page, "a2").click();
  await expect(page.getByRole("log").locator("p").first()).toHaveText("You b2-a2");
});

test("the arrow keys go from column to column, and the winning line is marked", async ({
  site,
  page,
}) => {
  await site.open(link("board/explore", { width: 5, height: 4 }, ["4", "1", "4", "1", "4", "2"]));
  await site.settled();
  for (const key of ["Left", "Left", "Left", "Left", "Right", "Right", "Right"]) {
    await board(page).press(`Arrow${key}`);
  }
  await board(page).press("Enter");
  await expect(site.verdict).toContainText("The game is over");
  await expect(page.locator(".piece.winning")).toHaveCount(4);
  await expect(board(page)).toBeFocused();
});

test("boxes have their owners, and outcomes stay hidden in play", async ({ site, page }) => {
  const moves = ["a1-b1", "a1-a2", "b1-b2", "a2-b2"];
  await site.open(link("board/play", { ruleset: "dots", you: "second" }, moves));
  await expect(site.verdict).toHaveText("Your move.");
  await expect(page.locator(".piece")).toHaveText(["O"]);
  await expect(page.locator(".players li")).toHaveText(["X 0", "O 1"]);
  await expect(page.locator(".outcome")).toHaveCount(0);
  await site.button("Show outcomes").click();
  await expect(page.locator(".outcome:not(.unknown)")).toHaveCount(8);
});

test("holes and drawings are edited by hand", async ({ site, page }) => {
  await site.open(link("board/explore", { ruleset: "domineering", width: 3, height: 3 }));
  await site.button("Edit the board").click();
  await site.button("Hole in row 1, column 2").click();
  await expect(site.button("Hole in row 1, column 2")).toHaveAttribute("aria-pressed", "true");
  await site.button("Edit the board").click();
  const holed = commandJson("moves", "board", "domineering", "--start", ".#.|...|...");
  await expect.poll(() => marks(site)).toEqual(outcomesOf(holed));

  await page.getByLabel("Game", { exact: true }).selectOption("hackenbush");
  await site.button("Edit the board").click();
  await site.button("Edge c-e: blue").press("Enter");
  await site.button("Edge c-e: red").waitFor({ state: "attached" });
  await site.button("Vertex m").click();
  await site.button("Vertex m").click();
  await site.button("Edge m-v1: blue").waitFor({ state: "attached" });
  await site.button("Edit the board").click();
  const drawing = "a b blue\nb c red\nb d blue\nc e red\nf g green\ng h red\ng i blue\ni j red\n";
  const file = site.write("bush.txt", `${drawing}k l red\nl m blue\nm v1 blue\n`);
  const grounds = ["a", "f", "k"].flatMap((vertex) => ["--ground", vertex]);
  const edited = commandJson("moves", "board", "hackenbush", "--graph", file, ...grounds);
  await expect.poll(() => marks(site)).toEqual(outcomesOf(edited));
});

test.describe(() => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("on a phone the board fits, and stays still", async ({ site, page }) => {
    await site.open(link("board/play", { ruleset: "connect4", level: "random" }));
    await expect(site.verdict).toHaveText("Your move.");
    await expect(board(page)).toBeInViewport({ ratio: 1 });
    const frame = await board(page).boundingBox();
    for (const [played, column] of ["1", "7", "4"].entries()) {
      await move(page, column).tap();
      await expect(page.locator(".piece")).toHaveCount(2 * played + 2);
      await expect(site.verdict).toHaveText("Your move.");
      expect(await board(page).boundingBox()).toEqual(frame);
    }
  });

  test("a finger drags a vertex of a drawing", async ({ site, page, context }) => {
    await site.open(link("geography/explore"));
    await page.getByRole("button", { name: /^Rules/ }).tap();
    await site.button("Draw").tap();
    const vertex = page.locator('.vertex[aria-label^="C"]');
    await vertex.scrollIntoViewIfNeeded();
    const [address, box] = [page.url(), await vertex.boundingBox()];
    const devtools = await context.newCDPSession(page);
    const touch = (type, touchPoints) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await touch("touchStart", [{ x, y }]);
    for (let step = 1; step <= 6; step++) await touch("touchMove", [{ x, y: y - 10 * step }]);
    await touch("touchEnd", []);
    await expect(page).not.toHaveURL(address);
    await expect(vertex).not.toHaveAttribute("transform", /290/);
  });
});
