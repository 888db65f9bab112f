// Nothing that is typed or opened is lost, and what is deleted is gone.

import { readFileSync } from "node:fs";
import { expect, link, Site, test } from "./fixtures.js";

const WINS = "return { start: 1, moves: (n) => (n ? [0] : []) };";

test("a deleted file leaves storage, and can be brought back", async ({ site, page }) => {
  await site.open(link("chain/explore", { words: "example:capitals" }));
  await site.upload(site.write("pets.txt", "cat\ndog\n"));
  await expect(site.row("cat")).toBeVisible();
  expect(readFileSync(await site.save("Download"), "utf8")).toBe("cat\ndog\n");

  await site.upload(site.write("two.txt", "word\ndog\n"));
  await expect(site.alert).toBeVisible();
  await expect(site.button("Delete from this browser")).toHaveCount(0);
  await site.button("Keep “pets.txt”").click();

  await site.button("Delete from this browser").click();
  await expect.poll(async () => JSON.stringify(await site.stored())).not.toContain("pets");
  await site.button("Bring back").click();
  await expect(site.row("cat")).toBeVisible();
  expect((await site.stored()).files).toHaveLength(1);
  await expect(page.getByText("is deleted")).toHaveCount(0);
});

test("a refused paste and a judge's input outlast a reload", async ({ site, page }) => {
  await site.open(link("geography/explore", { graph: "example:europe" }));
  await site.button("Paste").click();
  await page.getByLabel("Graph as text").fill("a b\nNew York Boston");
  await expect(site.alert).toContainText("line 2");
  await site.stored();
  await page.reload();
  await expect(page.getByLabel("Graph as text")).toHaveValue("a b\nNew York Boston");
  await expect(site.alert).toContainText("line 2");
  await expect(site.verdict).toHaveCount(0);

  await site.open("#/v1/judges/poj2599");
  await page.getByRole("textbox", { name: "Input" }).fill("1 1\n");
  await expect(page.locator("output")).toHaveText("First player loses");
  await page.getByRole("link", { name: "Codeforces 455B" }).click();
  await page.reload();
  await page.getByRole("link", { name: "POJ 2599" }).click();
  await expect(page.getByRole("textbox", { name: "Input" })).toHaveValue("1 1\n");
});

test("discarded edits, an unrun file and the last version that ran are all kept", async ({
  site,
  page,
}) => {
  const editor = page.getByLabel("The rules, in JavaScript");
  const choice = page.getByLabel("Game", { exact: true });
  await site.open(link("own/explore"));
  await site.upload(site.write("mine.js", "// begun"));
  await expect(editor).toHaveText("// begun");
  await site.edit(WINS);
  await choice.selectOption({ label: "Chomp" });
  await choice.selectOption({ label: "mine.js" });
  await expect(editor).toHaveText(WINS);
  await expect(site.verdict).toHaveCount(0);

  await site.button("Discard the edits").dblclick();
  await expect(editor).toHaveText("// begun");
  await site.button("Bring back").click();
  await expect(editor).toHaveText(WINS);
  expect(readFileSync(await site.save("Download"), "utf8")).toBe(WINS);
  await site.button("Run").click();
  await expect(site.verdict).toContainText("wins");

  for (const broken of ["return {", "return ["]) {
    await site.edit(broken);
    await site.button("Run").click();
    await expect(site.alert).toContainText("SyntaxError");
  }
  await site.stored();
  await page.reload();
  await site.button("Open the last version that ran").click();
  await expect(editor).toHaveText(WINS);
  await expect(site.verdict).toContainText("wins");
});

test("two tabs edit one text", async ({ site, page, context }) => {
  const other = new Site(await context.newPage(), site.server, site.info);
  const editorOf = ({ page }) => page.getByLabel("The rules, in JavaScript");
  await site.open(link("own/explore"));
  await other.open(link("own/explore"));
  await site.edit("// one");
  await expect(editorOf(other)).toHaveText("// one");
  await editorOf(other).press("End");
  await other.page.keyboard.insertText(" and two");
  await expect(editorOf({ page })).toHaveText("// one and two");
});

test("a list that is pasted in one tab leaves another's game alone", async ({ site, context }) => {
  const other = new Site(await context.newPage(), site.server, site.info);
  const animals = link("chain/explore", { words: "example:animals" });
  await other.open(animals);
  await site.open(animals);
  await site.button("Paste").click();
  await site.page.getByLabel("Word list as text").fill("cat\ndog");
  await expect.poll(() => site.outcomes()).toEqual({ cat: "win", dog: "win" });
  const lists = other.page.getByLabel("Word list", { exact: true });
  await expect(lists.locator("option", { hasText: "my words" })).toHaveCount(1);
  await expect(lists.locator(":checked")).toHaveText("Animals");
});

test("a saved drawing has its layout and its looks", async ({ site, page }) => {
  await site.open(link("geography/explore"));
  await site.button("Draw").click();
  await site.settled();
  await page.locator('.vertex[aria-label^="A"]').press("ArrowRight");
  await expect(page.locator('[transform="translate(100 190)"]')).toBeVisible();
  const saved = readFileSync(await site.save("Save the drawing"), "utf8");
  expect(saved).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(saved).toContain("translate(100 190)");
  expect(saved).toMatch(/class="edge"[^>]*stroke: rgb/);
});

test("an edit after the back button makes no copy of a drawing", async ({ site, page }) => {
  await site.open(link("geography/explore"));
  await site.button("Draw").click();
  for (const vertices of [6, 7]) {
    await site.button("Add a vertex").click();
    await expect(page.locator(".vertex")).toHaveCount(vertices);
  }
  await page.goBack();
  await site.button("Clear").click();
  await expect(page.locator(".vertex")).toHaveCount(1);
  expect((await site.stored()).files).toHaveLength(1);
});
