// A further input, such as the words to strike out: typed, or from a file.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Field } from "../games/fields.ts";
import type { Game } from "../games/game.ts";
import { Alert } from "../parts/Alert.tsx";
import { replaceText } from "../state/files.ts";
import type { Options } from "../state/route.ts";
import { readFile, sourceOf } from "../state/sources.ts";
import { FileButton, useDrop } from "./FileButton.tsx";
import { SourceText } from "./SourceText.tsx";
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
  /** With each refused input that is dropped, the text begins again from the source. */
  const [refusals, setRefusals] = useState(0);

  function change(find: () => string | Promise<string>): void {
    trial.attempt(async () => {
      const chosen = await find();
      const onTaken = () => replaceText(source, chosen, () => change(() => source));
      return { changes: { [field.name]: chosen }, restarts: field.restarts, onTaken };
    });
  }

  const chooseFile = (file: File) => change(async () => sourceOf(await readFile(file)));
  const drop = useDrop(chooseFile);
  return (
    <div class="field input" role="group" aria-labelledby={id} {...drop}>
      <span class="label" id={id}>
        {field.label}
      </span>
      <SourceText
        key={refusals}
        label={field.label}
        name={field.label}
        source={source}
        placeholder="One a line"
        rows={3}
        onSource={(typed) => change(() => typed)}
      />
      <div class="buttons">
        <FileButton label="Open a file" onFile={chooseFile} />
        {source !== "" && <button onClick={() => change(() => "")}>Clear</button>}
      </div>
      {field.note && <small>{field.note}</small>}
      {trial.message !== undefined && (
        <Alert message={trial.message}>
          <button
            onClick={() => {
              trial.drop();
              setRefusals(refusals + 1);
            }}
          >
            Keep the last one
          </button>
        </Alert>
      )}
    </div>
  );
}
