// An input is named by a source, which is text and so fits a link:
//
//   example:NAME     a built-in one
//   data:BYTES:NAME  a small file itself, deflated and in base64url
//   kept:ID:NAME     a large file that this browser has stored

import { base64urlnopad as base64 } from "@scure/base";
import { deflateSync, inflateSync } from "fflate";
import type { NamedBytes } from "../engine/protocol.ts";
import { findExample } from "../games/examples.ts";
import { download } from "./download.ts";
import { holdBytes, loadBytes } from "./storage.ts";

/** A link carries a file of up to so many letters, once it is packed. */
const LONGEST_DATA = 16_000;

/** A larger file is not even packed to see if it fits. */
const MOST_BYTES_TO_PACK = 100_000;

/** The engine could read more, but a browser's tab may not hold it. */
const MOST_BYTES = 256 << 20;

function partsOf(source: string): { scheme: string; body: string; name: string } {
  const [scheme = "", body = "", ...name] = source.split(":");
  return { scheme, body, name: name.join(":") };
}

export function isExample(source: string): boolean {
  return partsOf(source).scheme === "example";
}

/** Whether only this browser has it. */
export function isLocal(source: string): boolean {
  return partsOf(source).scheme === "kept";
}

/** What the bytes of a local source are stored under. */
export function idOf(source: string): string {
  return partsOf(source).body;
}

export function titleOf(source: string): string {
  return findExample(source)?.title ?? (partsOf(source).name || source);
}

export function sourceOf({ name, bytes }: NamedBytes): string {
  if (bytes.length <= MOST_BYTES_TO_PACK) {
    const data = base64.encode(deflateSync(bytes, { level: 9 }));
    if (data.length <= LONGEST_DATA) return `data:${data}:${name}`;
  }
  const id = base64.encode(crypto.getRandomValues(new Uint8Array(9)));
  holdBytes(id, bytes);
  return `kept:${id}:${name}`;
}

export function sourceOfText(name: string, text: string): string {
  return sourceOf({ name, bytes: new TextEncoder().encode(text) });
}

export async function readFile(file: File): Promise<NamedBytes> {
  if (file.size > MOST_BYTES) {
    throw new Error(`${file.name}: the file is larger than the page's limit of 256 MiB`);
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** `undefined` unless the source carries its file, whole. */
export function carriedBytes(source: string): Uint8Array | undefined {
  const { scheme, body } = partsOf(source);
  if (scheme !== "data" || body.length > LONGEST_DATA) return undefined;
  try {
    return inflateSync(base64.decode(body));
  } catch {
    return undefined;
  }
}

export async function readSource(source: string): Promise<NamedBytes> {
  const example = findExample(source);
  if (example) return { name: example.file, bytes: await download(example.url) };
  const { scheme, body, name } = partsOf(source);
  const bytes = scheme === "kept" ? await loadBytes(body) : carriedBytes(source);
  if (bytes) return { name, bytes };
  if (scheme === "kept") {
    throw new Error(
      `${name}: this file is too large for a link, and this browser does not have it; choose it here`,
    );
  }
  throw new Error("the link is damaged or cut short, so its file cannot be read");
}

export async function readText(source: string): Promise<string> {
  return new TextDecoder().decode((await readSource(source)).bytes);
}
