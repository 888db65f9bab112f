// A game's word list or graph: built in, chosen, dropped, pasted or drawn.

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { FIRST_DRAWING, sourceOfDrawing } from "../games/drawing.ts";
import type { Field } from "../games/fields.ts";
import { fieldsOf, type Game } from "../games/game.ts";
import { Alert } from "../parts/Alert.tsx";
import { go, route } from "../state/navigation.ts";
import { type Options, withRules } from "../state/route.ts";
import {
  forget,
  isLocal,
  isOwn,
  keep,
  readFile,
  sourceOf,
  sourceOfText,
  titleOf,
} from "../state/sources.ts";
import type { FileKind } from "../state/storage.ts";
import { Control } from "./Control.tsx";
import { editableText } from "./editable.ts";
import { FileButton, useDrop } from "./FileButton.tsx";
import { LiveText } from "./LiveText.tsx";
import { Readings } from "./Readings.tsx";
import { freeName, SourceChoice } from "./SourceChoice.tsx";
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
  /** The last version of the typed text, which the next replaces among the user's files. */
  const lastTyped = useRef<string>(undefined);
  const shown = { ...options, ...trial.pending?.changes };
  const source = shown[field.name] ?? "";
  const current = options[field.name] ?? "";
  const errorId = trial.message === undefined ? undefined : `${id}-error`;

  // The text is of no use beside another input, such as one that the back button brings.
  useEffect(() => {
    if (current !== lastTyped.current) setTyped(undefined);
  }, [current]);

  /** The options that were about the last input, and mean nothing for another. */
  function cleared(): Options {
    const isAboutInput = (other: Field) => reading.includes(other) || other.isAboutInput;
    return Object.fromEntries(
      fieldsOf(game)
        .filter(isAboutInput)
        .map(({ name }) => [name, ""]),
    );
  }

  function choose(find: () => string | Promise<string>): void {
    setTyped(undefined);
    trial.attempt(async () => {
      const chosen = await find();
      // The file that a link could only name completes that link's game.
      const wasMissing =
        isLocal(current) && !isOwn(kind, current) && titleOf(chosen) === titleOf(current);
      const changes = { ...(wasMissing ? {} : cleared()), [field.name]: chosen };
      return { changes, restarts: !wasMissing, onTaken: () => void keep(kind, chosen) };
    });
  }

  const chooseFile = (file: File) => choose(async () => sourceOf(await readFile(file)));
  const drop = useDrop(chooseFile);

  async function beginTyping(): Promise<void> {
    const editable = await editableText(source);
    const isUsers = isOwn(kind, source);
    lastTyped.current = isUsers && editable ? source : undefined;
    const name =
      isUsers && editable ? editable.name : freeName(kind === "graph" ? "my graph" : "my words");
    setTyped({ name, initial: isUsers ? (editable?.text ?? "") : "" });
  }

  function onText(name: string, text: string): void {
    if (text.trim() === "") return trial.drop();
    const edited = sourceOfText(name, text);
    const reset = lastTyped.current === undefined ? cleared() : { start: "", encoding: "" };
    function onTaken(): void {
      void keep(kind, edited, lastTyped.current);
      lastTyped.current = edited;
    }
    trial.attempt(() => ({
      changes: { ...trial.pending?.changes, ...reset, [field.name]: edited },
      restarts: true,
      onTaken,
    }));
  }

  function beginDrawing(): void {
    const changes = { ...cleared(), [field.name]: sourceOfDrawing(FIRST_DRAWING) };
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
          {isOwn(kind, source) ? "Edit" : "Paste"}
        </button>
        {kind === "graph" && <button onClick={beginDrawing}>Draw</button>}
      </div>
      {typed && (
        <LiveText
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
          <button onClick={trial.drop}>Keep “{titleOf(current)}”</button>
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
        {isOwn(kind, current) && (
          <button onClick={() => void forget(current)}>Delete it from this browser</button>
        )}
      </details>
    </div>
  );
}
