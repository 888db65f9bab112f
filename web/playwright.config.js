import { defineConfig } from "@playwright/test";
import { args, executablePath } from "./tests/browser.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  fullyParallel: true,
  workers: 2,
  reporter: "dot",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1360, height: 860 },
    // It would fetch every list for each test. The test of working offline allows it.
    serviceWorkers: "block",
    launchOptions: { executablePath, args },
  },
});
