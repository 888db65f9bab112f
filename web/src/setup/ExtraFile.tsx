// A further input, such as the words to strike out: typed, or from a file.

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Field } from "../games/fields.ts";
import type { Game } from "../games/game.ts";
import { Alert } from "../parts/Alert.tsx";
import type { Options } from "../state/route.ts";
import {
  forget,
  isLocal,
  keep,
  readFile,
  sourceOf,
  sourceOfText,
  titleOf,
} from "../state/sources.ts";
import { editableText } from "./editable.ts";
import { FileButton, useDrop } from "./FileButton.tsx";
import { LiveText } from "./LiveText.tsx";
import { useTrial } from "./trial.ts";

export function ExtraFile({
  game,
  options,
  field,
}: {
  game: Game;
  options: Options;
  field: Field;
}): JSX.Element {
  const id = useId();
  const trial = useTrial(game, options);
  const source = options[field.name] ?? "";
  /** The text that the field began with, or none for a file that it cannot show. */
  const [loaded, setLoaded] = useState<{ source: string; text?: string }>();
  const typedSource = useRef<string>(undefined);

  useEffect(() => {
    if (source === typedSource.current) return;
    typedSource.current = undefined;
    if (source === "") setLoaded({ source, text: "" });
    else void editableText(source).then((editable) => setLoaded({ source, text: editable?.text }));
  }, [source]);

  function change(find: () => string | Promise<string>): void {
    trial.attempt(async () => {
      const chosen = await find();
      // Only a link names it, so it is stored only where a link cannot carry it.
      const onTaken = () =>
        void (isLocal(chosen) ? keep("text", chosen, source) : isLocal(source) && forget(source));
      return { changes: { [field.name]: chosen }, restarts: false, onTaken };
    });
  }

  function onText(text: string): void {
    const typed = text.trim() === "" ? "" : sourceOfText(field.label, text);
    typedSource.current = typed;
    change(() => typed);
  }

  const chooseFile = (file: File) => change(async () => sourceOf(await readFile(file)));
  const drop = useDrop(chooseFile);
  return (
    <div class="field input" role="group" aria-labelledby={id} {...drop}>
      <span class="label" id={id}>
        {field.label}
      </span>
      {loaded?.text === undefined ? (
        <bdi>{titleOf(source)}</bdi>
      ) : (
        <LiveText
          key={loaded}
          label={field.label}
          initial={loaded.text}
          placeholder="One a line"
          rows={3}
          onText={onText}
        />
      )}
      <div class="buttons">
        <FileButton label="Open a file" onFile={chooseFile} />
        {source !== "" && <button onClick={() => change(() => "")}>Clear</button>}
      </div>
      {field.note && <small>{field.note}</small>}
      {trial.message !== undefined && <Alert message={trial.message} />}
    </div>
  );
}
