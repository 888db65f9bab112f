// What the browser keeps between visits, in IndexedDB. `tests/stored` has each version for good.

import { signal } from "@preact/signals";
import { createStore, del, get, set, update } from "idb-keyval";

export type FileKind = "words" | "graph" | "script" | "text";

/** One of the user's own inputs. */
export interface OwnFile {
  kind: FileKind;
  source: string;
  /** Of a script: the user has not yet said that it may run. */
  isUntrusted?: boolean;
  /** Of a script: the last version before this one that ran without a fault. */
  earlier?: string;
}

export interface Stored {
  version: number;
  files: OwnFile[];
  /** Text that has not been run or taken. The key of a file's edit ends with its source. */
  drafts: Record<string, string>;
  /** The game in progress. */
  lastLink?: string;
  theme?: "light" | "dark";
}

const VERSION = 2;
const EMPTY: Stored = { version: VERSION, files: [], drafts: {} };
const STATE = "state";

const store = createStore("lastmove", "kept");

/** Tells the other tabs that something has changed. */
const otherTabs = new BroadcastChannel("lastmove");
let changesMade = 0;

export const stored = signal(EMPTY);

/** Why nothing is being stored, if that is so. */
export const storageFault = signal<string>();

/** Large files of this visit, which need no storage to be used. */
const bytesInUse = new Map<string, Uint8Array>();

/** Version 1 lacks only the optional fields of a file. */
function upToDate(found: Stored = EMPTY): Stored {
  if (found.version > VERSION)
    throw new Error("a newer version of this page has stored things here; reload the page");
  return { ...found, version: VERSION };
}

async function tryStoring(work: () => Promise<void>): Promise<void> {
  if (storageFault.peek()) return;
  try {
    await work();
  } catch (error) {
    storageFault.value = error instanceof Error ? error.message : String(error);
  }
}

function loadStored(): Promise<void> {
  return tryStoring(async () => {
    const changesBefore = changesMade;
    const found = upToDate(await get<Stored>(STATE, store));
    if (changesMade === changesBefore) stored.value = found;
    else await loadStored();
  });
}

export function followStored(): Promise<void> {
  otherTabs.onmessage = loadStored;
  return loadStored();
}

/** Another tab may have changed other things, so the change is made to what is stored by then. */
export function changeStored(change: (stored: Stored) => Stored): Promise<void> {
  changesMade++;
  stored.value = change(stored.peek());
  return tryStoring(async () => {
    await update<Stored>(STATE, (found) => change(upToDate(found)), store);
    otherTabs.postMessage(null);
  });
}

/** Otherwise a browser that is short of room may clear what is stored. */
export function askToPersist(): void {
  if (isSecureContext) void navigator.storage.persist();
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
