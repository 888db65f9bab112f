// What the browser keeps between visits, in IndexedDB. `tests/stored` has each version for good.

import { signal } from "@preact/signals";
import { createStore, del, get, set, update } from "idb-keyval";

export type FileKind = "words" | "graph" | "script" | "text";

export interface Stored {
  version: number;
  /** The user's own inputs. A script is among them only once the user has run it. */
  files: { kind: FileKind; source: string }[];
  /** Edits that have not been run, by the source that they began from. */
  drafts: Record<string, string>;
  /** The game in progress. */
  lastLink?: string;
  theme?: "light" | "dark";
}

const VERSION = 1;
const EMPTY: Stored = { version: VERSION, files: [], drafts: {} };
const STATE = "state";

const store = createStore("lastmove", "kept");

export const stored = signal(EMPTY);

/** Why nothing is being stored, if that is so. */
export const storageFault = signal<string>();

/** Large files of this visit, which need no storage to be used. */
const bytesInUse = new Map<string, Uint8Array>();

function refuseNewer(found: Stored = EMPTY): Stored {
  if (found.version !== VERSION)
    throw new Error("a newer version of this page has stored things here");
  return found;
}

async function tryStoring(work: () => Promise<void>): Promise<void> {
  if (storageFault.peek()) return;
  try {
    await work();
  } catch (error) {
    storageFault.value = error instanceof Error ? error.message : String(error);
  }
}

export function loadStored(): Promise<void> {
  return tryStoring(async () => {
    stored.value = refuseNewer(await get<Stored>(STATE, store));
  });
}

/** Another tab may have changed other things, so the change is made to what is stored by then. */
export function changeStored(change: (stored: Stored) => Stored): Promise<void> {
  stored.value = change(stored.peek());
  return tryStoring(() => update<Stored>(STATE, (found) => change(refuseNewer(found)), store));
}

export function holdBytes(id: string, bytes: Uint8Array): void {
  bytesInUse.set(id, bytes);
}

export function storeBytes(id: string): Promise<void> {
  const bytes = bytesInUse.get(id);
  return tryStoring(async () => bytes && set(`bytes/${id}`, bytes, store));
}

export async function loadBytes(id: string): Promise<Uint8Array | undefined> {
  return bytesInUse.get(id) ?? get<Uint8Array>(`bytes/${id}`, store);
}

export function deleteBytes(id: string): Promise<void> {
  return tryStoring(() => del(`bytes/${id}`, store));
}
