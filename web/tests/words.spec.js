// What only word chains and Ghost have.

import { carried, command, commandJson, expect, link, outcomesOf, test } from "./fixtures.js";

const CAPITALS = { words: "example:capitals" };
const names = (site, list) => site.list(list).locator(".name");

test("keys are listed by class and depth, with the words from and to each", async ({
  site,
  page,
}) => {
  const table = commandJson("table", "chain", "example:capitals");
  await site.open(link("chain/keys", CAPITALS));
  await expect.poll(() => site.outcomes("Keys")).toEqual(outcomesOf(table));
  await page.getByLabel("Depth").selectOption("1");
  const shallow = table.rows.filter((row) => row.depth === 1).map((row) => row.position);
  await expect(names(site, "Keys")).toHaveText(shallow);

  await page.getByLabel("Depth").selectOption("");
  await page.getByLabel("Filter: Keys").fill("A");
  await site.row("a", "Keys").click();
  const capitals = command("examples", "capitals").trim().split("\n");
  const listed = async (list) => Object.keys(await site.outcomes(list)).sort();
  await expect
    .poll(() => listed("Words from the key"))
    .toEqual(capitals.filter((word) => word.startsWith("A")).sort());
  await expect
    .poll(() => listed("Words to the key"))
    .toEqual(capitals.filter((word) => word.endsWith("a")).sort());
});

test("killer and critical words are the command's", async ({ site }) => {
  await site.open(link("chain/keys", CAPITALS));
  await site.button("Killer words").click();
  const { moves } = commandJson("moves", "chain", "example:capitals");
  await expect(names(site, "Killer words")).toHaveText(
    moves.filter((row) => row.killer).map((row) => row.move),
  );
  await site.button("Critical words").click();
  const { critical } = commandJson("table", "chain", "example:capitals", "--critical");
  await expect(names(site, "Critical words")).toHaveText(critical.map((row) => row.word));
});

test("a pasted game is reviewed, and an illegal line is named", async ({ site, page }) => {
  await site.open(link("chain/review", { words: "example:shiritori" }));
  const pasted = page.getByLabel("Paste a game");
  await pasted.fill("しりとり\nりんご\nりす\n");
  await site.button("Review it").click();
  await expect(site.alert).toContainText("line 3");
  await expect(pasted).toHaveValue("しりとり\nりんご\nりす\n");
  await pasted.fill("シリトリ\nりんご\n");
  await site.button("Review it").click();
  const { moves } = commandJson(
    ..."review chain example:shiritori --after しりとり --after りんご".split(" "),
  );
  await expect(page.locator(".mistake .link")).toHaveText(
    moves.filter((row) => row.mistake).map((row) => row.move),
  );
  await expect(page.locator(".review tbody tr")).toHaveCount(2);
});

test("a change of rules or of words lists the keys that it changes", async ({ site, page }) => {
  const before = outcomesOf(commandJson("table", "chain", "example:capitals"));
  function changedBy(...flags) {
    const after = outcomesOf(commandJson("table", "chain", "example:capitals", ...flags));
    const keys = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
    expect(keys).not.toEqual([]);
    return keys.sort();
  }
  const changes = async () => (await names(site, "Changes").allTextContents()).sort();

  await site.open(link("chain/explore", CAPITALS));
  await site.tab("Compare");
  await page.getByLabel("Misère").check();
  await expect.poll(changes).toEqual(changedBy("--misere"));
  await page.getByLabel("Misère").uncheck();
  await site.unfold("Add or strike out words");
  await page.getByRole("textbox", { name: "Words to strike out" }).fill("Minsk\nOslo");
  await expect.poll(changes).toEqual(changedBy("--exclude", site.write("gone.txt", "Minsk\nOslo")));
});

test("the cheat sheet has the command's words, and prints alone on a page", async ({
  site,
  page,
}) => {
  await site.open(link("ghost/sheet", { words: "example:english", variant: "superghost" }));
  const { words } = commandJson(
    ..."strategy ghost example:english --variant superghost".split(" "),
  );
  const sheet = page.locator(".sheet");
  await expect(sheet).toContainText(`cheat sheet: ${words.length} words`);
  const text = await sheet.innerText();
  expect(words.filter((word) => !text.includes(word))).toEqual([]);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("nav:visible, button:visible, select:visible")).toHaveCount(0);
  const pdf = await page.pdf({ format: "A4" });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
});

test("an unlisted word leaves the game when its move is taken back", async ({ site, page }) => {
  const options = { words: carried("pets.txt", "cat\ndog\n"), accept_unlisted: "yes" };
  await site.open(link("chain/explore", options, ["cat", "toad"]));
  await expect.poll(() => site.outcomes()).toEqual({ dog: "win" });
  await page.evaluate((hash) => (location.hash = hash), link("chain/explore", options));
  await expect.poll(() => site.outcomes()).toEqual({ cat: "win", dog: "win" });
});
