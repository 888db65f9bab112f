// Saves results as the command writes them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../engine/hooks.ts";
import type { Request } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import type { Task } from "../engine/task.ts";
import { save } from "../state/saving.ts";
import { Alert } from "./Alert.tsx";
import { Icon } from "./Icon.tsx";
import { Running } from "./Status.tsx";

const SECONDS_FOR_PICTURE = 3;

export type Form = "csv" | "json" | "svg" | "verdict" | "moves";

const FORMS: Record<Form, { label: string; ending: string }> = {
  csv: { label: "CSV", ending: ".csv" },
  json: { label: "JSON", ending: ".json" },
  svg: { label: "SVG", ending: ".svg" },
  verdict: { label: "Proof", ending: "-proof.jsonl" },
  moves: { label: "Proof of all moves", ending: "-all-moves-proof.jsonl" },
};

interface Props {
  /** The files' name, without its ending. */
  name: string;
  place: Place;
  request: Request;
  forms: Form[];
}

export function Exports({ name, place, request, forms }: Props): JSX.Element {
  const action = useAction();
  const [proof, setProof] = useState<{ place: Place; file: string }>();

  function contentOf(task: Task, form: Form): Promise<Uint8Array> {
    if (form === "csv" || form === "json") return task.call(place, "written", request, form);
    if (form === "svg")
      return task.call(place, "file", { verb: "render", format: form }, SECONDS_FOR_PICTURE);
    return task.call(place, "file", {
      verb: "prove",
      output: "proof",
      all_moves: form === "moves",
    });
  }

  function saveAs(form: Form): void {
    const file = name + FORMS[form].ending;
    void action.start(async (task) => {
      save(file, await contentOf(task, form));
      if (form === "verdict" || form === "moves") setProof({ place, file });
    });
  }

  return (
    <div class="exports">
      <div role="group" aria-label="Save as">
        <Icon name="save" />
        {forms.map((form) => (
          <button key={form} class="quiet" onClick={() => saveAs(form)}>
            {FORMS[form].label}
          </button>
        ))}
      </div>
      {action.status === "running" && <Running activity={action} label="Making the file" />}
      {proof?.place === place && (
        <p class="aside">
          To check it, give <code>lastmove check</code> this game with the same input and rules,
          each move so far as <code>--after MOVE</code>, and <code>--proof {proof.file}</code>.
        </p>
      )}
      {action.failure && <Alert message={action.failure.message} />}
    </div>
  );
}
