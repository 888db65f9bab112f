// What is shown follows from the address and from what is stored, and is about what stands beside it.

import { carried, expect, link, randomNumbers, test } from "./fixtures.js";

/** Whatever changes the game or the view. */
const CONTROLS = `.tabs a, .line button, .view [role=option], .setup input[type=checkbox]:visible,
  .view .buttons button:text-matches("Next round|Take back|Resign|New game")`;

async function shown(site) {
  await site.page.waitForFunction(() => !document.querySelector(".stale, .running"));
  const texts = await site.page
    .locator(".view :is(h2, [role=alert], [role=log], .line, label)")
    .allInnerTexts();
  const pictures = await site.page.locator(".view [role=option]").count();
  return { address: site.page.url(), texts, pictures };
}

async function steady(site) {
  let last;
  for (;;) {
    await site.page.waitForTimeout(60);
    const now = await shown(site);
    if (now.texts.length > 0 && JSON.stringify(now) === JSON.stringify(last)) return now;
    last = now;
  }
}

for (const [seed, path, options] of [
  [11, "heaps/play", { start: "1,2", rounds: "3" }],
  [12, "geography/explore", { graph: "example:airports", start: "Oslo", rounds: "2" }],
  [13, "board/play", { ruleset: "cram", width: "3", height: "2", rounds: "2" }],
]) {
  test(`after random clicks in ${path}, a reload shows the same`, async ({ site, page }) => {
    const random = randomNumbers(seed);
    await site.open(link(path, options));
    for (let reloads = 0; reloads < 5; reloads++) {
      for (let clicks = 0; clicks < 4; clicks++) {
        await steady(site);
        const controls = page.locator(CONTROLS);
        await controls.nth(random(await controls.count())).dispatchEvent("click");
      }
      const before = await steady(site);
      await page.reload();
      await expect.poll(() => shown(site)).toEqual(before);
    }
  });
}

test("a round and a resignation outlast a look at another view", async ({ site, page }) => {
  await site.open(link("heaps/play", { start: "1,2", rounds: "2" }));
  await expect(site.verdict).toHaveText("Your move.");
  await site.type("1");
  await site.button("Next round").click();
  await expect(site.verdict).toHaveText("Your move.");
  await site.type("1,1");
  await expect(page.getByRole("log").locator("p")).toHaveCount(2);
  await site.tab("Review");
  await expect(page.locator(".review tbody tr").first()).toContainText("wins");
  await site.tab("Play");
  await expect(page.getByText("Rounds left, with this one: 1")).toBeVisible();
  await site.button("Resign").click();
  await site.tab("Explore");
  await site.tab("Play");
  await page.getByLabel("Level").selectOption("easy");
  await expect(site.verdict).toHaveText("You resign, so I win.");
});

test("the code on the screen is what runs, and it has no answer until then", async ({
  site,
  page,
}) => {
  const script = carried("gift.js", "return { start: 0, moves: () => [] };");
  await site.open(link("own/explore", { script }));
  await site.edit("return { start: 1, moves: (n) => (n ? [0] : []) };");
  await site.button("Run this code").click();
  await expect(site.verdict).toContainText("The first player wins");
  await site.edit("// nothing yet");
  await expect(page.getByText("The edited code has not been run.")).toBeVisible();
  await expect(site.verdict).toHaveCount(0);
});

test("the values of one script are not asked of the next", async ({ site, page }) => {
  await site.open(link("own/explore", { script: "example:domineering", value: "yes" }));
  await page.getByLabel("Game", { exact: true }).selectOption({ label: "Tic-tac-toe" });
  await expect(site.verdict).toContainText("tie");
});

test("a script that was running when the tab crashed waits for a click", async ({ site, page }) => {
  await page.addInitScript(() => {
    if (window === top) sessionStorage.setItem("running script", "example:chomp");
  });
  await site.open(link("own/explore", { script: "example:chomp" }));
  await expect(page.getByText("This code was running when the tab crashed.")).toBeVisible();
  await site.button("Run this code").click();
  await expect(site.verdict).toContainText("wins");
});

test("a host that forbids the worker gets a message", async ({ site, page }) => {
  await page.route(site.server.url, async (route) => {
    const response = await route.fetch();
    const headers = { ...response.headers(), "content-security-policy": "worker-src 'self'" };
    await route.fulfill({ response, headers });
  });
  await site.open(link("heaps/explore", { start: "1,2" }));
  await expect(site.alert).toContainText("must allow workers from blob:");
});

test("the rule “One way” redraws a drawing", async ({ site, page }) => {
  await site.open(link("geography/explore"));
  await site.button("Draw").click();
  await page.getByLabel("Edges lead").selectOption("directed");
  await expect(page.getByLabel("One-way edges")).toBeChecked();
  await expect(site.alert).toHaveCount(0);
});

test("Compare shows a change that was made before it was opened", async ({ site }) => {
  await site.open(link("chain/explore", { words: "example:capitals", misere: "yes" }));
  await site.tab("Compare");
  await expect(site.summary).toContainText(/\d+ keys change/);
});

test("Review takes Ghost's letters, and offers to accept a word that the list lacks", async ({
  site,
  page,
}) => {
  const pasted = page.getByLabel("Paste a game");
  const moves = page.locator(".review .link");
  await site.open(link("ghost/review", { words: "example:animals" }));
  for (const [text, expected] of [
    ["goat", ["g", "go", "goa", "goat"]],
    ["l\ni\no", ["l", "li", "lio"]],
  ]) {
    await pasted.fill(text);
    await site.button("Review it").click();
    await expect(moves).toHaveText(expected);
  }
  await site.open(link("chain/review", { words: carried("pets.txt", "cat\ndog\n") }));
  await pasted.fill("cat\ntoad\ndog");
  await site.button("Review it").click();
  await site.button("Accept words that the list lacks").click();
  await expect(moves).toHaveText(["cat", "toad", "dog"]);
});

test("the calculator gives a value, its winner and its thermograph", async ({ site, page }) => {
  await site.open("#/v1/values/sum");
  await page.getByLabel("Value", { exact: true }).fill("±1 + ±1 + 1/2");
  await page.keyboard.press("Enter");
  await expect(site.summary).toContainText("The value is 1/2.");
  await page.getByLabel("Value", { exact: true }).fill("{2|0}");
  await page.keyboard.press("Enter");
  await expect(site.summary).toContainText("Its temperature is 1, and its mean 1.");
  await expect(page.locator(".picture > .canvas .wall")).toHaveCount(2);
  await page.getByLabel("Value", { exact: true }).fill("{2|");
  await page.keyboard.press("Enter");
  await expect(site.alert).toBeVisible();
  await expect(page.locator(".picture")).toHaveCount(0);
});
