// Every screen, wide and light or narrow and dark; and the page's size.

import AxeBuilder from "@axe-core/playwright";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, expect, link, test } from "./fixtures.js";

const SHIRITORI = { words: "example:shiritori" };

const SCREENS = [
  "",
  link("geography/explore", { graph: "example:europe", start: "France" }, ["Germany"]),
  link("token/starts", { graph: "example:streets" }),
  link("chain/keys", { ...SHIRITORI, key: "リ" }),
  link("chain/compare", { ...SHIRITORI, misere: "yes", was: "words=example:shiritori" }),
  link("chain/review", SHIRITORI, ["しりとり", "りんご"]),
  link("ghost/sheet", { words: "example:animals" }),
  link("heaps/play", { start: "3,4,5" }, ["1,4,5", "4,5"]),
  link("own/explore", { script: "example:tictactoe" }),
  link("board/explore", { ruleset: "hex", width: 4 }, ["b2"]),
  link("board/play", { ruleset: "kalah", pits: 3, seeds: 2 }),
  "#/v1/values/sum",
  "#/v1/judges/poj2599",
];

for (const [width, colorScheme] of [
  [1360, "light"],
  [340, "dark"],
]) {
  test(`each screen fits ${width} pixels, and is accessible in the ${colorScheme}`, async ({
    site,
    page,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    for (const screen of SCREENS) {
      await site.open(screen);
      if (screen) await site.settled();
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect(overflow, screen).toBeLessThanOrEqual(0);
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ iframes: false })
        .analyze();
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      expect(found, screen).toEqual([]);
    }
  });
}

test("all but the word lists takes under 3.5 MB gzipped", () => {
  let bytes = 0;
  for (const entry of readdirSync(DIST, { recursive: true, withFileTypes: true })) {
    if (entry.isFile() && !entry.name.endsWith(".gz")) {
      bytes += gzipSync(readFileSync(join(entry.parentPath, entry.name))).length;
    }
  }
  expect(bytes).toBeGreaterThan(500_000);
  expect(bytes).toBeLessThan(3_500_000);
});

test("the first screen needs under 300 kB gzipped", () => {
  const page = readFileSync(join(DIST, "index.html"), "utf8");
  const files = [...page.matchAll(/(?:src|href)="\.\/([^"]+\.(?:js|css))"/g)].map(
    ([, name]) => name,
  );
  const sizes = files.map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  const bytes = sizes.reduce((sum, size) => sum + size);
  expect(bytes).toBeGreaterThan(20_000);
  expect(bytes).toBeLessThan(300_000);
});
