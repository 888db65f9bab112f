// The page's verdicts and files, held against the command's.

import { readFileSync } from "node:fs";
import {
  carried,
  command,
  commandJson,
  expect,
  link,
  outcomesOf,
  randomNumbers,
  test,
} from "./fixtures.js";

// The page's game, options and moves, and the command's words for the same.
const BUILT_IN = [
  ["board", { width: "6", height: "4" }, ["3"], "board connect4 --width 6 --height 4"],
  ["board", { ruleset: "domineering", width: "6" }, [], "board domineering --width 6"],
  ["board", { ruleset: "hex", start: "X...|....|..O." }, [], "board hex --start X...|....|..O."],
  [
    "geography",
    { graph: "example:europe", start: "France" },
    ["Germany"],
    "geography example:europe --start France",
  ],
  [
    "geography",
    { graph: "example:airports", start: "Oslo", rounds: "10^18" },
    [],
    "geography example:airports --start Oslo --rounds 10^18",
  ],
  [
    "geography",
    { graph: "example:streets", burn: "edge", direction: "undirected", misere: "yes" },
    [],
    "geography example:streets --burn edge --undirected --misere",
  ],
  [
    "token",
    { graph: "example:streets", start: "Station\nMill" },
    [],
    "token example:streets --start Station --start Mill",
  ],
  [
    "chain",
    { words: "example:capitals", killers: "manner" },
    [],
    "chain example:capitals --manner",
  ],
  [
    "chain",
    { words: "example:shiritori", long_mark: "long_vowel", ignore_voicing: "yes" },
    [],
    "chain example:shiritori --long-vowel --ignore-voicing",
  ],
  [
    "chain",
    { words: "example:animals", reuse: "yes", head_at: "-1", tail_at: "1", start: "t" },
    [],
    "chain example:animals --reuse --head-at -1 --tail-at 1 --start t",
  ],
  ["heaps", { start: "3, 4 5", misere: "yes" }, [], "heaps nim --start 3,4,5 --misere"],
  [
    "heaps",
    { rule: "subtract", takes: "2,5", start: "10^18,9" },
    [],
    "heaps subtract:2,5 --start 10^18,9",
  ],
  ["heaps", { rule: "octal", code: "0.137", start: "20" }, [], "heaps 0.137 --start 20"],
  ["heaps", { rule: "wythoff", start: "7,9" }, [], "heaps wythoff --start 7,9"],
  ...["prefix", "ghost", "superghost", "superduperghost", "xghost", "spook"].map((variant) => [
    "ghost",
    { words: "example:animals", variant, min_length: "5" },
    ["c"],
    `ghost example:animals --variant ${variant} --min-length 5`,
  ]),
];

const SCRIPTS =
  "squares tictactoe connect4 chomp dots coins domineering hackenbush pins sheets clock"
    .split(" ")
    .map((name) => ["own", { script: `example:${name}` }, [], `script example:${name}`]);

for (const [kind, cases] of Object.entries({ "built-in games": BUILT_IN, scripts: SCRIPTS })) {
  test(`${kind} have the command's verdicts, and proofs that it accepts`, async ({ site }) => {
    for (const [game, options, moves, words] of cases) {
      const args = [...words.split(" "), ...moves.flatMap((move) => ["--after", move])];
      const expected = commandJson("moves", ...args);
      await site.open(link(`${game}/explore`, options, moves));
      await expect.poll(() => site.outcomes(), words).toEqual(outcomesOf(expected));
      // Its proof would take most of these tests' time.
      if (words.includes("connect4")) continue;
      const proof = await site.save("Proof");
      expect(commandJson("check", ...args, "--proof", proof).outcome, words).toBe(expected.outcome);
    }
  });
}

test("random graphs and lists have the command's verdicts", async ({ site }) => {
  const random = randomNumbers(7);
  const letter = () => "abcdefg"[random(7)];
  for (let round = 0; round < 8; round++) {
    const isGraph = round % 2 === 0;
    const lines = Array.from({ length: 22 }, () =>
      isGraph ? `v${random(12)} v${random(12)}` : letter() + letter() + letter() + letter(),
    );
    const text = lines.join("\n");
    const game = isGraph ? "geography" : "chain";
    const options = { [isGraph ? "graph" : "words"]: carried("input.txt", text) };
    const flags = [];
    if (round % 4 < 2) {
      options.misere = "yes";
      flags.push("--misere");
    }
    await site.open(link(`${game}/explore`, options));
    const expected = commandJson("moves", game, site.write("input.txt", text), ...flags);
    await expect.poll(() => site.outcomes()).toEqual(outcomesOf(expected));
  }
});

test("CSV, JSON, SVG and a proof of all moves are the command's", async ({ site }) => {
  const args = ["geography", "example:airports", "--start", "Oslo"];
  await site.open(link("geography/explore", { graph: "example:airports", start: "Oslo" }));
  await expect(site.row("Bergen")).toContainText("wins in 1");
  await expect(site.page.locator(".running")).toHaveCount(0);
  const saved = async (label) => readFileSync(await site.save(label), "utf8");
  expect(await saved("CSV")).toBe(command("moves", ...args, "--plies", "--format", "csv"));
  expect(JSON.parse(await saved("JSON")).moves).toEqual(
    commandJson("moves", ...args, "--plies").moves,
  );
  const picture = site.info.outputPath("command.svg");
  command("render", ...args, "--output", picture);
  // The boxes' places depend on the platform's arithmetic.
  const words = (svg) => svg.replace(/<.*?>/g, "");
  expect(words(await saved("SVG"))).toBe(words(readFileSync(picture, "utf8")));
  const proof = await site.save("Proof of all moves");
  expect(commandJson("check", ...args, "--proof", proof).counts).toEqual(
    commandJson("moves", ...args).counts,
  );
});

test("either judge's input gets its answer, and a bad one its line", async ({ site, page }) => {
  await site.open("#/v1/judges/poj2599");
  const input = page.getByRole("textbox", { name: "Input" });
  await input.fill("4 3\n3 2\n3 1\n1 4\n1 1\n");
  await expect(page.locator("output")).toHaveText(
    "First player wins flying to airport 2\nFirst player loses",
  );
  await input.fill("3 1\n1 2\n2 9\n");
  await expect(site.alert).toContainText("line 3");
  await expect(page.locator("output")).toBeEmpty();
  await page.getByRole("link", { name: "Codeforces 455B" }).click();
  await site.upload(site.write("cases.txt", "2 3\r\na\r\nb\r\n1 2\r\nab\r\n"));
  await expect(page.locator("output")).toHaveText("First\nSecond");
});
