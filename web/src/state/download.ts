// The page's own large files, each fetched once.

import { Problem } from "../engine/problem.ts";

const downloads = new Map<string, Promise<Uint8Array>>();

async function fetchBytes(url: string): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.statusText);
    return new Uint8Array(await response.arrayBuffer());
  } catch {
    downloads.delete(url);
    throw new Problem({
      message: "a part of the page could not be loaded; check the connection",
      mayPass: true,
    });
  }
}

export function download(url: string): Promise<Uint8Array> {
  const bytes = downloads.get(url) ?? fetchBytes(url);
  downloads.set(url, bytes);
  return bytes;
}
