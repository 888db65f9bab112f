// Finds Chromium. Run by itself, this fails if there is none.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  NAMES.map((name) => join(folder, name)),
);
const onMac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export const executablePath = process.env.CHROMIUM ?? [...onPath, onMac].find(existsSync);

export const args = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

if (process.argv[1] === fileURLToPath(import.meta.url) && !executablePath) process.exit(1);
