// The built-in inputs. All but the scripts are the command's own files.

import { EXAMPLE_SPECS } from "../generated/catalog.ts";
import type { ExampleSpec } from "../generated/types.ts";
import type { Options } from "../state/route.ts";

export interface Example extends ExampleSpec {
  url: string;
  /** The values of options that the engine will recognise in it. */
  implied: Options;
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

/** A script in Lua is offered if it has a twin in JavaScript. */
export const EXAMPLES = EXAMPLE_SPECS.map((spec): Example => {
  const file = spec.file.replace(/\.lua$/, ".js");
  return { ...spec, file, url: urlOf(file), implied: { lang: spec.language } };
}).filter(({ url }) => url !== "");

export function sourceOfExample({ file }: Example): string {
  return `example:${file.split(".")[0]}`;
}

export function findExample(source = ""): Example | undefined {
  return EXAMPLES.find((example) => sourceOfExample(example) === source);
}
