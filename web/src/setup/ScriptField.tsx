// The rules of the user's own game, in an editor.

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { faultOf } from "../engine/faults.ts";
import { failureOf } from "../engine/problem.ts";
import { aboutInput, type Game } from "../games/game.ts";
import { Alert } from "../parts/Alert.tsx";
import { Icon } from "../parts/Icon.tsx";
import { discardDraft, draftOf, ownFile, setDraft } from "../state/files.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import { readFile, readText, sourceOf } from "../state/sources.ts";
import type { Editor } from "./editor.ts";
import { FileButton } from "./FileButton.tsx";
import { OwnFileButtons } from "./OwnFileButtons.tsx";
import { Reference } from "./Reference.tsx";
import { isTrusted, keepScript, runScript } from "./scripts.ts";
import { SourceChoice } from "./SourceChoice.tsx";

export function ScriptField({ game, source }: { game: Game; source: string }): JSX.Element {
  const id = useId();
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const [loaded, setLoaded] = useState<{ source: string; code: string }>();
  const [error, setError] = useState<string>();
  const draft = draftOf(source);
  const failure = faultOf(source);
  const earlier = failure && ownFile("script", source)?.earlier;
  const showError = (error: unknown) => setError(failureOf(error).message);
  const run = () => runScript(source);

  function choose(script: string): void {
    keepScript(script);
    go(withRules(route.peek(), { ...aboutInput(game), script }, []));
  }

  function onEdit(code: string): void {
    if (loaded?.source !== source) return;
    keepScript(source);
    setDraft(source, code === loaded.code ? undefined : code);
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

  // The draft may also be discarded, brought back, or edited in another tab.
  useEffect(() => {
    if (loaded?.source === source) editor?.show(draftOf(source) ?? loaded.code);
  }, [editor, loaded, source, draft]);

  useEffect(() => editor?.markFault(failure), [editor, loaded, failure]);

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
        <button aria-disabled={draft === undefined} onClick={() => discardDraft(source)}>
          Discard the edits
        </button>
        {earlier && <button onClick={() => choose(earlier)}>Open the last version that ran</button>}
        <small>
          {draft === undefined ? "Edit the code, and run it." : "Ctrl+Enter runs it too."}
        </small>
      </div>
      <OwnFileButtons game={game} kind="script" source={source} draft={draft} onError={showError} />
      {error !== undefined && <Alert message={error} />}
      <Reference />
    </div>
  );
}
