// The user's own files and unfinished edits. Whatever is deleted can be brought back until a reload.

import { signal } from "@preact/signals";
import { idOf, isExample, isLocal, titleOf } from "./sources.ts";
import {
  askToPersist,
  changeStored,
  deleteBytes,
  type FileKind,
  holdBytes,
  loadBytes,
  type OwnFile,
  storeBytes,
  stored,
} from "./storage.ts";

export interface Deletion {
  sentence: string;
  undo: () => void;
}

/** The latest comes last. */
export const deletions = signal<Deletion[]>([]);

/** The edit that has taken each version's place in this visit. The back button leads to old ones. */
const successors = new Map<string, string>();

export function ownSources(kind: FileKind): string[] {
  return stored.value.files.filter((file) => file.kind === kind).map((file) => file.source);
}

/** The user's file that this source is, or is an old version of. */
export function ownFile(kind: FileKind, source: string): OwnFile | undefined {
  const file = stored.value.files.find((file) => file.kind === kind && file.source === source);
  const successor = successors.get(source);
  return file ?? (successor === undefined ? undefined : ownFile(kind, successor));
}

/** A name that none of the user's files has, such as "drawing 2.json". */
export function freeName(stem: string, ending = ""): string {
  const taken = stored.peek().files.map((file) => titleOf(file.source));
  for (let number = 1; ; number++) {
    const name = (number === 1 ? stem : `${stem} ${number}`) + ending;
    if (!taken.includes(name)) return name;
  }
}

function idsIn(files: OwnFile[]): string[] {
  const sources = files.flatMap(({ source, earlier }) => [source, earlier ?? source]);
  return [...new Set(sources.filter(isLocal).map(idOf))];
}

/** The bytes of a large file are stored for as long as some file names them. */
function changeFiles(change: (files: OwnFile[]) => OwnFile[]): void {
  const before = idsIn(stored.peek().files);
  void changeStored((stored) => ({ ...stored, files: change(stored.files) }));
  const after = idsIn(stored.peek().files);
  for (const id of after) if (!before.includes(id)) void storeBytes(id);
  for (const id of before) if (!after.includes(id)) void deleteBytes(id);
}

function without(files: OwnFile[], gone: OwnFile): OwnFile[] {
  return files.filter(({ kind, source }) => kind !== gone.kind || source !== gone.source);
}

/** Adds a file to the user's own, in the place of the one that it is an edit of. */
export function keep(file: OwnFile, edited?: string): void {
  if (isExample(file.source)) return;
  const replaced = (edited !== undefined && ownFile(file.kind, edited)) || file;
  successors.set(replaced.source, file.source);
  successors.delete(file.source);
  changeFiles((files) => [...without(without(files, replaced), file), file]);
  askToPersist();
}

export function draftOf(key: string): string | undefined {
  return stored.value.drafts[key];
}

export function setDraft(key: string, text?: string): void {
  void changeStored(({ drafts, ...others }) => {
    const changed = { ...drafts, [key]: text ?? "" };
    if (text === undefined) delete changed[key];
    return { ...others, drafts: changed };
  });
}

export function discardDraft(key: string): void {
  const text = draftOf(key);
  if (text === undefined) return;
  setDraft(key);
  const deletion = { sentence: "The edits are discarded.", undo: () => setDraft(key, text) };
  deletions.value = [...deletions.peek(), deletion];
}

/** Deletes a file with its drafts. The address must no longer name it, since that is stored too. */
export async function remove(file: OwnFile, onUndo?: () => void): Promise<void> {
  for (const id of idsIn([file])) {
    const bytes = await loadBytes(id);
    if (bytes) holdBytes(id, bytes);
  }
  const drafts = Object.entries(stored.peek().drafts).filter(([key]) => key.endsWith(file.source));
  for (const [key] of drafts) setDraft(key);
  changeFiles((files) => without(files, file));

  function undo(): void {
    keep(file);
    for (const [key, text] of drafts) setDraft(key, text);
    onUndo?.();
  }
  const sentence = `“${titleOf(file.source)}” is deleted from this browser.`;
  deletions.value = [...deletions.peek(), { sentence, undo }];
}

/** Puts one text in the place of another. Only a link names it, so it is stored only if no link can carry it. */
export function replaceText(replaced: string, source: string, onUndo: () => void): void {
  const last = ownFile("text", replaced);
  if (isLocal(source)) keep({ kind: "text", source }, replaced);
  else if (last) void remove(last, onUndo);
}
