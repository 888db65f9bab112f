// A game's word list or graph: built in, chosen, dropped, pasted or drawn.

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { failureOf } from "../engine/problem.ts";
import { FIRST_DRAWING, sourceOfDrawing } from "../games/drawing.ts";
import type { Field } from "../games/fields.ts";
import { aboutInput, type Game } from "../games/game.ts";
import { Alert } from "../parts/Alert.tsx";
import { discardDraft, draftOf, freeName, keep, ownFile, setDraft } from "../state/files.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import type { Options } from "../state/route.ts";
import { isLocal, readFile, sourceOf, sourceOfText, titleOf } from "../state/sources.ts";
import type { FileKind } from "../state/storage.ts";
import { Control } from "./Control.tsx";
import { editableText } from "./editable.ts";
import { FileButton, useDrop } from "./FileButton.tsx";
import { LiveText } from "./LiveText.tsx";
import { OwnFileButtons } from "./OwnFileButtons.tsx";
import { Readings } from "./Readings.tsx";
import { SourceChoice } from "./SourceChoice.tsx";
import { useTrial } from "./trial.ts";

interface Props {
  game: Game;
  options: Options;
  field: Field;
  kind: FileKind;
  reading: Field[];
  notices: string[];
}

export function InputField({ game, options, field, kind, reading, notices }: Props): JSX.Element {
  const id = useId();
  const trial = useTrial(game, options);
  const [typed, setTyped] = useState<{ name: string; initial: string }>();
  const [error, setError] = useState<string>();
  /** The last version of the typed text, which the next replaces among the user's files. */
  const lastTyped = useRef<string>(undefined);
  const lastText = useRef<string>(undefined);
  const shown = { ...options, ...trial.pending?.changes };
  const source = shown[field.name] ?? "";
  const current = options[field.name] ?? "";
  const errorId = trial.message === undefined ? undefined : `${id}-error`;
  const isUsers = ownFile(kind, current) !== undefined;
  // Typed text that is not taken is stored as a draft. Two games may take one list in different ways.
  const draftKey = `${game.id} ${current}`;
  const draft = draftOf(draftKey);

  // The text is of no use beside another input, such as one that the back button brings.
  useEffect(() => {
    if (current === lastTyped.current) return;
    lastText.current = undefined;
    setTyped(undefined);
  }, [current]);

  // A draft that was not typed just now has outlasted a reload, or is brought back.
  const resume = useRef<(text: string) => Promise<void>>(undefined);
  resume.current = async (text) => onText(await beginTyping(text), text);
  useEffect(() => {
    if (draft !== undefined && draft !== lastText.current) void resume.current?.(draft);
  }, [draft]);

  function choose(find: () => string | Promise<string>): void {
    setTyped(undefined);
    trial.attempt(async () => {
      const chosen = await find();
      // The file that a link could only name completes that link's game.
      const wasMissing = isLocal(current) && !isUsers && titleOf(chosen) === titleOf(current);
      const changes = { ...(wasMissing ? {} : aboutInput(game)), [field.name]: chosen };
      return { changes, restarts: !wasMissing, onTaken: () => keep({ kind, source: chosen }) };
    });
  }

  const chooseFile = (file: File) => choose(async () => sourceOf(await readFile(file)));
  const drop = useDrop(chooseFile);

  /** Returns the name that the text is kept under. */
  async function beginTyping(initial?: string): Promise<string> {
    const editable = isUsers ? await editableText(current) : undefined;
    lastTyped.current = editable && current;
    const name = editable?.name ?? freeName(kind === "graph" ? "my graph" : "my words");
    setTyped({ name, initial: initial ?? draft ?? editable?.text ?? "" });
    return name;
  }

  function dropRefused(): void {
    trial.drop();
    setTyped(undefined);
    lastText.current = undefined;
    discardDraft(draftKey);
  }

  function onText(name: string, text: string): void {
    lastText.current = text;
    if (text.trim() === "") {
      setDraft(draftKey);
      return trial.drop();
    }
    const edited = sourceOfText(name, text);
    const reset = lastTyped.current === undefined ? aboutInput(game) : { start: "", encoding: "" };
    function onTaken(): void {
      keep({ kind, source: edited }, lastTyped.current);
      setDraft(draftKey);
      lastTyped.current = edited;
    }
    trial.attempt(() => ({
      changes: { ...trial.pending?.changes, ...reset, [field.name]: edited },
      restarts: true,
      onTaken,
      onNotTaken: () => lastText.current === text && setDraft(draftKey, text),
    }));
  }

  function beginDrawing(): void {
    const changes = { ...aboutInput(game), [field.name]: sourceOfDrawing(FIRST_DRAWING) };
    trial.drop();
    setTyped(undefined);
    go({ ...withRules(route.peek(), changes, []), view: "starts" });
  }

  function setReading(changes: Options): void {
    const { pending } = trial;
    trial.attempt(() => ({
      restarts: false,
      ...pending,
      changes: { ...pending?.changes, ...changes },
    }));
  }

  return (
    <div class="field input" {...drop} aria-busy={trial.isRunning}>
      <label for={id}>{field.label}</label>
      <SourceChoice
        id={id}
        kind={kind}
        value={source}
        describedBy={errorId}
        onChange={(chosen) => choose(() => chosen)}
      />
      <div class="buttons">
        <FileButton label="Open a file" onFile={chooseFile} />
        <button
          aria-expanded={typed !== undefined}
          onClick={() => (typed ? setTyped(undefined) : void beginTyping())}
        >
          {isUsers ? "Edit" : "Paste"}
        </button>
        {kind === "graph" && <button onClick={beginDrawing}>Draw</button>}
      </div>
      {typed && (
        <LiveText
          key={typed}
          label={`${field.label} as text`}
          initial={typed.initial}
          placeholder={
            kind === "graph" ? "One edge a line:\nOslo Bergen\nOslo Tromsø" : "One word a line"
          }
          rows={8}
          describedBy={errorId}
          onText={(text) => onText(typed.name, text)}
        />
      )}
      {trial.message !== undefined && (
        <Alert id={errorId} message={trial.message}>
          <Readings game={game} readings={trial.readings} onChoose={setReading} />
          <button onClick={dropRefused}>Keep “{titleOf(current)}”</button>
        </Alert>
      )}
      {notices.length > 0 && trial.message === undefined && (
        <ul class="notices" aria-label="Notes on the input">
          {notices.map((notice) => (
            <li key={notice}>{notice}</li>
          ))}
        </ul>
      )}
      <details open={trial.message !== undefined || undefined}>
        <summary>How it is read</summary>
        {reading.map((other) => (
          <Control
            key={other.name}
            field={other}
            value={shown[other.name] ?? ""}
            onChange={(value) => setReading({ [other.name]: value })}
          />
        ))}
      </details>
      {isUsers && trial.message === undefined && (
        <OwnFileButtons
          game={game}
          kind={kind}
          source={current}
          onError={(error) => setError(failureOf(error).message)}
        />
      )}
      {error !== undefined && <Alert message={error} />}
    </div>
  );
}
