// Games against the solver.

import { expect, link, test } from "./fixtures.js";

const AIRPORTS = { graph: "example:airports", start: "Oslo" };

const transcript = (page) => page.getByRole("log").locator("p");

test("a game has hints, hides its moves, and ends with a review", async ({ site, page }) => {
  await site.open(link("geography/play", AIRPORTS));
  await expect(site.verdict).toHaveText("Your move.");
  await expect(
    page.locator(".canvas :is(.Win, .Loss, .line.Best), .mark, [role=listbox]"),
  ).toHaveCount(0);
  await site.type("Alta");
  await expect(site.alert).toHaveText('Cannot play "Alta": no edge leads there from "Oslo"');

  await site.typed.fill("");
  await site.button("Show my moves").click();
  await expect(site.list("Your moves").getByRole("option")).toHaveText([
    "Bergen",
    "Tromsø",
    "Trondheim",
  ]);
  await site.button("Hint").click();
  await expect(page.getByText('Play "Bergen". It is proved to win.')).toBeVisible();

  await site.type("Tromsø");
  await expect(site.verdict).toHaveText("I win.");
  await expect(transcript(page)).toHaveText(["You Tromsø", "Solver Alta"]);
  await expect(page.locator(".mistake")).toContainText("“Bergen” was better");

  await site.button("Take back").click();
  await expect(site.verdict).toHaveText("Your move.");
  await site.type("Bergen");
  await expect(site.verdict).toHaveText("You win.");
});

test("the solver can begin, and back and reload keep the game in step", async ({ site, page }) => {
  await site.open(link("heaps/play", { start: "3,4,5", you: "second" }));
  await expect(transcript(page)).toHaveText(["Solver 1,4,5"]);
  await expect(site.verdict).toHaveText("Your move.");
  await site.type("4,5");
  await expect(transcript(page)).toHaveText(["Solver 1,4,5", "You 4,5", "Solver 4,4"]);
  await page.reload();
  await expect(transcript(page)).toHaveCount(3);
  await page.goBack();
  await expect(transcript(page)).toHaveCount(1);
  await site.button("Resign").click();
  await expect(site.verdict).toHaveText("You resign, so I win.");
  await page.getByLabel("Game", { exact: true }).selectOption("kayles");
  await expect(site.verdict).toHaveText("Your move.");
});

test("at the lowest level the solver's moves vary", async ({ site, page }) => {
  await site.open(link("heaps/play", { start: "30,40,50", you: "second", level: "random" }));
  const openings = new Set();
  await expect(async () => {
    await site.button("New game").click();
    await expect(site.verdict).toHaveText("Your move.");
    openings.add(await transcript(page).textContent());
    expect(openings.size).toBeGreaterThan(2);
  }).toPass({ intervals: [0] });
});

test("a match goes from round to round", async ({ site, page }) => {
  await site.open(link("geography/play", { ...AIRPORTS, rounds: "2" }));
  await expect(site.verdict).toHaveText("Your move.");
  await site.type("Bergen");
  await expect(site.verdict).toHaveText("You win this round.");
  await site.button("Next round").click();
  await expect(site.verdict).toHaveText("I win.");
  await expect(transcript(page)).toHaveText(["Solver Bergen"]);
  await site.button("New game").click();
  await expect(page.getByText("Rounds left, with this one: 2")).toBeVisible();
  await expect(site.verdict).toHaveText("Your move.");
});

test("extra turns stay with their maker, and points decide", async ({ site, page }) => {
  const moves = ["a1b1", "a1a2", "b1b2", "a2b2"];
  await site.open(link("own/play", { script: "example:dots", you: "second" }, moves));
  await expect(site.verdict).toHaveText("Your move.");
  await expect(transcript(page)).toHaveCount(4);
  await expect(page.getByText("The second player leads by 1 point.")).toBeVisible();
});

for (const [words, word] of [
  ["example:shiritori", "しりとり"],
  ["example:korean", "사과"],
]) {
  test(`Enter plays nothing while ${word} is being composed`, async ({ site, page, context }) => {
    await site.open(link("chain/play", { words, level: "random" }));
    await expect(site.verdict).toHaveText("Your move.");
    await site.typed.focus();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Input.imeSetComposition", {
      text: word,
      selectionStart: word.length,
      selectionEnd: word.length,
    });
    await page.keyboard.press("Enter");
    await devtools.send("Input.insertText", { text: word });
    // Safari's order: the composition has ended already.
    await site.typed.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    // The worker takes requests in order, so a move would have come before these.
    await site.button("Show my moves").click();
    await expect(site.row(word, "Your moves")).toBeVisible();
    await expect(transcript(page)).toHaveCount(0);
    await site.typed.press("Enter");
    await expect(transcript(page).first()).toHaveText(`You ${word}`);
  });
}
