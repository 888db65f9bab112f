// The rules of the user's own game, in an editor.

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { failureOf } from "../engine/problem.ts";
import { scriptFault } from "../engine/queue.ts";
import { findExample } from "../games/examples.ts";
import { Alert } from "../parts/Alert.tsx";
import { Icon } from "../parts/Icon.tsx";
import { go, route } from "../state/navigation.ts";
import { withRules } from "../state/route.ts";
import {
  forget,
  isOwn,
  readFile,
  readText,
  sourceOf,
  sourceOfText,
  titleOf,
} from "../state/sources.ts";
import { changeStored, stored } from "../state/storage.ts";
import type { Editor } from "./editor.ts";
import { FileButton } from "./FileButton.tsx";
import { Reference } from "./Reference.tsx";
import { freeName, SourceChoice } from "./SourceChoice.tsx";
import { isTrusted, trust } from "./trust.ts";

function setDraft(source: string, text?: string): void {
  void changeStored(({ drafts, ...others }) => {
    const changed = { ...drafts, [source]: text ?? "" };
    if (text === undefined) delete changed[source];
    return { ...others, drafts: changed };
  });
}

function choose(script: string): void {
  go(withRules(route.peek(), { script, start: "", turn: "" }, []));
}

/** An edit of the user's own script takes its place; any other becomes a new one. */
function runEdit(source: string, code: string): void {
  const isUsers = isOwn("script", source);
  const stem = (findExample(source)?.file ?? titleOf(source)).replace(/\.js$/, "");
  const script = sourceOfText(isUsers ? titleOf(source) : freeName(`my ${stem}`, ".js"), code);
  trust(script, isUsers ? source : undefined);
  setDraft(source);
  go(withRules(route.peek(), { script }, []));
}

export function ScriptField({ source }: { source: string }): JSX.Element {
  const id = useId();
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const [loaded, setLoaded] = useState<{ source: string; code: string }>();
  const [error, setError] = useState<string>();
  const draft = stored.value.drafts[source];
  const failure = scriptFault.value?.script === source ? scriptFault.value.failure : undefined;
  const showError = (error: unknown) => setError(failureOf(error).message);

  function run(): void {
    if (draft !== undefined) runEdit(source, draft);
    else if (!isTrusted(source)) trust(source);
  }

  function onEdit(code: string): void {
    if (loaded?.source === source) setDraft(source, code === loaded.code ? undefined : code);
  }

  const handlers = useRef({ run, onEdit });
  handlers.current = { run, onEdit };
  useEffect(() => {
    const opened = import("./editor.ts").then(
      ({ Editor }) => host.current && new Editor(host.current, handlers),
    );
    opened.then((editor) => setEditor(editor ?? undefined), showError);
    return () => void opened.then((editor) => editor?.destroy(), showError);
  }, []);

  useEffect(() => {
    let isWanted = true;
    setError(undefined);
    readText(source).then(
      (code) => isWanted && setLoaded({ source, code: code.replaceAll("\r\n", "\n") }),
      showError,
    );
    return () => void (isWanted = false);
  }, [source]);

  useEffect(() => {
    if (loaded) editor?.show(stored.peek().drafts[loaded.source] ?? loaded.code);
  }, [editor, loaded]);

  useEffect(() => editor?.markFault(failure), [editor, loaded, failure]);

  function discard(): void {
    setDraft(source);
    editor?.show(loaded?.code ?? "");
  }

  return (
    <div class="field script">
      <label for={id}>Game</label>
      <div class="buttons">
        <SourceChoice id={id} kind="script" value={source} onChange={choose} />
        <FileButton
          label="Open a file"
          onFile={(file) => void readFile(file).then((read) => choose(sourceOf(read)), showError)}
        />
      </div>
      <div class="editor" ref={host} />
      <div class="buttons">
        <button
          class="primary"
          aria-disabled={draft === undefined && isTrusted(source)}
          onClick={run}
        >
          <Icon name="run" /> Run
        </button>
        {draft !== undefined && <button onClick={discard}>Discard the edits</button>}
        {draft === undefined && isOwn("script", source) && (
          <button onClick={() => void forget(source)}>Delete it from this browser</button>
        )}
        <small>
          {draft === undefined ? "Edit the code, and run it." : "Ctrl+Enter runs it too."}
        </small>
      </div>
      {error !== undefined && <Alert message={error} />}
      <Reference />
    </div>
  );
}
