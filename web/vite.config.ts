import { createHash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const LICENCES = "licences.txt";

/** A static host sends no headers, so the page states its own policy. The engine's frame inherits it. */
function securityPolicy(): Plugin {
  const frameScript = readFileSync(new URL("src/engine/frame.js", import.meta.url), "utf8");
  // An HTML parser does the same to line ends before the script is hashed.
  const hash = createHash("sha256").update(frameScript.replaceAll("\r\n", "\n")).digest("base64");
  const content = [
    "default-src 'self'",
    `script-src 'self' 'sha256-${hash}' 'wasm-unsafe-eval' blob:`,
    "worker-src 'self' blob:",
    "connect-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return {
    name: "security-policy",
    apply: "build",
    transformIndexHtml: () => [
      { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } },
    ],
  };
}

/** Vite lists the licences of the page's own script, but not those of the worker, the fonts or the module. */
function otherLicences(): Plugin {
  const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
  const packages = [
    "acorn",
    "workbox-core",
    "@fontsource-variable/figtree",
    "@fontsource/source-serif-4",
  ];
  return {
    name: "other-licences",
    writeBundle() {
      const texts = packages.map(
        (name) => `\n## ${name}\n\n${read(`node_modules/${name}/LICENSE`)}`,
      );
      texts.push(`\n## Rust crates\n\n${read("generated/crates.txt")}`);
      appendFileSync(new URL(`dist/${LICENCES}`, import.meta.url), texts.join(""));
    },
  };
}

export default defineConfig({
  base: "./",
  logLevel: process.argv.includes("build") ? "warn" : "info",
  build: {
    assetsInlineLimit: 0,
    license: { fileName: LICENCES },
    reportCompressedSize: false,
  },
  server: { host: "127.0.0.1", fs: { allow: [".."] } },
  preview: { host: "127.0.0.1" },
  plugins: [
    securityPolicy(),
    otherLicences(),
    VitePWA({
      injectRegister: "script-defer",
      workbox: {
        globPatterns: ["**/*"],
        maximumFileSizeToCacheInBytes: 16 << 20,
        inlineWorkboxRuntime: true,
        clientsClaim: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
      manifest: {
        name: "lastmove",
        short_name: "lastmove",
        description: "Who wins under perfect play, and how",
        theme_color: "#f7f5f0",
        background_color: "#f7f5f0",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
