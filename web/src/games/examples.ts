// The built-in inputs. All but the scripts are the command's own files.

import type { FileKind } from "../state/storage.ts";

export interface Example {
  kind: FileKind;
  file: string;
  title: string;
  url: string;
  language: string;
}

const URLS = import.meta.glob<string>(
  [
    "../../../crates/lastmove-app/samples/*.{txt,csv,dot}",
    "../../../crates/lastmove-app/lists/*.{gz,txt}",
    "../../examples/*.js",
  ],
  { query: "?url", import: "default", eager: true },
);

export function urlOf(file: string): string {
  const isIt = ([path]: string[]) => path?.replace(/\.gz$/, "").endsWith(`/${file}`);
  return Object.entries(URLS).find(isIt)?.[1] ?? "";
}

function example(kind: FileKind, file: string, title: string, language = "en"): Example {
  return { kind, file, title, url: urlOf(file), language };
}

export const EXAMPLES = [
  example("words", "english.txt", "English, 111,000 words"),
  example("words", "animals.txt", "Animals"),
  example("words", "capitals.txt", "Europe’s capitals"),
  example("words", "cities.txt", "The world’s cities, 32,000"),
  example("words", "shiritori.txt", "しりとり: everyday words", "ja"),
  example("words", "japanese.csv", "しりとり: 41,000 nouns", "ja"),
  example("words", "korean.txt", "끝말잇기: 232,000 nouns", "ko"),
  example("graph", "europe.csv", "Europe’s borders"),
  example("graph", "airports.txt", "Flights in Norway"),
  example("graph", "streets.dot", "One-way streets"),
  example("script", "squares.js", "Take a square"),
  example("script", "tictactoe.js", "Tic-tac-toe"),
  example("script", "connect4.js", "Connect Four"),
  example("script", "chomp.js", "Chomp"),
  example("script", "dots.js", "Dots and Boxes"),
  example("script", "coins.js", "Coins in a row"),
  example("script", "domineering.js", "Domineering"),
  example("script", "hackenbush.js", "Hackenbush"),
  example("script", "pins.js", "Bowling pins"),
  example("script", "sheets.js", "Cut a sheet"),
  example("script", "clock.js", "Round the clock"),
];

export function sourceOfExample({ file }: Example): string {
  return `example:${file.split(".")[0]}`;
}

export function findExample(source = ""): Example | undefined {
  return EXAMPLES.find((example) => sourceOfExample(example) === source);
}
