// Files that are chosen, dropped, pasted or drawn, and bad ones.

import { gzipSync } from "node:zlib";
import { carried, commandJson, expect, link, outcomesOf, refusal, test } from "./fixtures.js";

const CAPITALS = link("chain/explore", { words: "example:capitals" });

test("a list may be dropped, pasted, gzipped or in a legacy encoding", async ({ site, page }) => {
  await site.open(CAPITALS);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["사과\n과자\n자두"], "과일.txt"));
    return transfer;
  });
  await page.getByLabel("Word list", { exact: true }).dispatchEvent("drop", { dataTransfer });
  await expect.poll(() => site.outcomes()).toEqual({ 사과: "win", 과자: "loss", 자두: "win" });

  await site.upload(site.write("fruit.txt.gz", gzipSync("apple\r\nelder\r\n")));
  await expect.poll(() => site.outcomes()).toEqual({ apple: "loss", elder: "win" });

  await site.upload(site.write("wide.txt", Buffer.from("\ufeffМосква\nАнапа\n", "utf16le")));
  await expect.poll(() => site.outcomes()).toEqual({ Москва: "loss", Анапа: "win" });

  await page.getByLabel("Word list", { exact: true }).selectOption({ label: "Animals" });
  await site.button("Paste").click();
  await page.getByLabel("Word list as text").fill("りんご\nごりら");
  await expect.poll(() => site.outcomes()).toEqual({ りんご: "loss", ごりら: "win" });
});

test("a bad file gets the command's message beside its field, and nothing is lost", async ({
  site,
  page,
}) => {
  await site.open(
    link("geography/explore", { graph: "example:europe", start: "France" }, ["Spain"]),
  );
  await site.upload(site.write("broken.dot", "digraph {\n a -> b\n c -> \n}"));
  const message = refusal(site.info.outputPath(), "table", "geography", "broken.dot");
  await expect(page.locator(".field.input").getByRole("alert")).toHaveText(message);
  await expect(site.verdict).toHaveCount(0);
  await site.button("Keep “Europe’s borders”").click();
  await expect(site.played).toHaveText("Spain");
  await expect(site.row("Portugal")).toBeVisible();

  await site.upload(site.write("towns.txt", "a b\nNew York Boston\n"));
  await expect(site.alert).toContainText("towns.txt, line 2");
  await expect(site.alert).toContainText("“Format” adjacency");
  await page.getByLabel("Format", { exact: true }).selectOption("adjacency");
  await expect(site.row("Boston")).toBeVisible();
  await expect(site.alert).toHaveCount(0);
});

for (const [reading, outcomes] of [
  ["Read as an edge", { 1: "win", 2: "loss", 3: "win" }],
  ["Read as the numbers of vertices and edges", { 1: "win", 2: "loss", 3: "loss" }],
]) {
  test(`a file that is two games has the button “${reading}”`, async ({ site, page }) => {
    await site.open(link("token/starts", { graph: "example:europe" }));
    await site.upload(site.write("contest.txt", "3 2\n1 2\n3 1\n"));
    await expect(page.getByRole("button", { name: /^Read as/ })).toHaveCount(2);
    await site.button(reading).click();
    await expect.poll(() => site.outcomes("Starts")).toEqual(outcomes);
    await page.reload();
    await expect.poll(() => site.outcomes("Starts")).toEqual(outcomes);
  });
}

test("a link to a file that is two games has the buttons too", async ({ site }) => {
  await site.open(link("chain/explore", { words: carried("w.txt", "word\ndog\n") }));
  await site.button("Read as a header").click();
  await expect.poll(() => site.outcomes()).toEqual({ dog: "win" });
});

test("the user's text stays text", async ({ site, page }) => {
  const names = ["<img src=x onerror=alert(1)>", "</svg><script>alert(2)</script>", "a&amp;b"];
  const graph = carried("<b>map.json", JSON.stringify([names.slice(0, 2), names.slice(1)]));
  await site.open(link("geography/explore", { graph }, [names[0]]));
  await expect(site.played).toHaveText(names[0]);
  await expect(site.row(names[1])).toBeVisible();
  await expect(page.locator(".picture > .canvas")).toContainText(names[2]);
  await site.type(names[0]);
  await expect(site.alert).toContainText(names[0]);
  await expect(page.locator("main :is(img, script), option b")).toHaveCount(0);
});

test("a drawn graph has every start judged as it changes", async ({ site, page }) => {
  await site.open(link("geography/explore"));
  await site.button("Draw").click();
  const vertex = (name) => page.locator(`.vertex[aria-label^="${name}"]`);
  const ground = page.getByRole("group", { name: "Your graph" });
  async function expectJudged(edges, ...flags) {
    const table = commandJson("table", "geography", site.write("drawn.txt", edges), ...flags);
    await expect.poll(() => site.outcomes("Starts")).toEqual(outcomesOf(table));
    for (const { position, outcome } of table.rows) {
      await expect(vertex(position)).toHaveAccessibleName(
        `${position}: ${outcome === "win" ? "wins" : "loses"}`,
      );
    }
  }

  await site.button("Clear").click();
  await ground.click({ position: { x: 300, y: 60 } });
  await expectJudged("A\nB\n");
  await vertex("A").click();
  await vertex("B").click();
  await expectJudged("A B\n");
  await site.button("Add a vertex").click();
  await vertex("B").press("Enter");
  await vertex("C").press("Enter");
  await expectJudged("A B\nB C\n");
  await page.getByLabel("One-way edges").check();
  await vertex("C").click();
  await vertex("A").click();
  await expectJudged("A B\nB C\nC A\n", "--directed");

  const place = await vertex("C").getAttribute("transform");
  await vertex("C").dragTo(ground, { targetPosition: { x: 400, y: 300 } });
  await expect(vertex("C")).not.toHaveAttribute("transform", place);
  await vertex("C").press("Delete");
  await expectJudged("A B\n", "--directed");

  await vertex("A").click();
  await site.button("Start on A").click();
  await expect(site.verdict).toContainText('wins by putting the token on "B"');
  await site.settled();
  await vertex("B").click();
  await expect(site.verdict).toContainText("The game is over");
});

test("a graph that is typed is judged as it changes", async ({ site, page }) => {
  await site.open(link("token/starts", { graph: "example:streets" }));
  await site.button("Paste").click();
  const text = page.getByLabel("Graph as text");
  await text.fill("a -> b");
  await expect.poll(() => site.outcomes("Starts")).toEqual({ a: "win", b: "loss" });
  await text.fill("a -> b\nb -> a");
  await expect.poll(() => site.outcomes("Starts")).toEqual({ a: "draw", b: "draw" });
  expect((await site.stored()).files).toHaveLength(1);
  await page.goBack();
  await expect(text).toHaveCount(0);
});
