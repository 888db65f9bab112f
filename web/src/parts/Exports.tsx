// Saves results as the command writes them.

import type { JSX } from "preact";
import { useAction } from "../engine/hooks.ts";
import type { Request } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import type { Task } from "../engine/task.ts";
import { Alert } from "./Alert.tsx";
import { Icon } from "./Icon.tsx";
import { Running } from "./Status.tsx";

const SECONDS_FOR_PICTURE = 3;

/** Some browsers read the file only once the user has chosen where it goes. */
const KEEP_FILE_MS = 60_000;

export type Form = "csv" | "json" | "svg" | "verdict" | "moves";

const FORMS: Record<Form, { label: string; ending: string }> = {
  csv: { label: "CSV", ending: ".csv" },
  json: { label: "JSON", ending: ".json" },
  svg: { label: "SVG", ending: ".svg" },
  verdict: { label: "Proof", ending: "-proof.jsonl" },
  moves: { label: "Proof of all moves", ending: "-proof.jsonl" },
};

function offer(name: string, content: Uint8Array): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

interface Props {
  /** The files' name, without its ending. */
  name: string;
  place: Place;
  request: Request;
  forms: Form[];
}

export function Exports({ name, place, request, forms }: Props): JSX.Element {
  const action = useAction();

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

  function save(form: Form): void {
    void action.start(async (task) =>
      offer(name + FORMS[form].ending, await contentOf(task, form)),
    );
  }

  return (
    <div class="exports">
      <div role="group" aria-label="Save as">
        <Icon name="save" />
        {forms.map((form) => (
          <button key={form} class="quiet" onClick={() => save(form)}>
            {FORMS[form].label}
          </button>
        ))}
      </div>
      {action.status === "running" && <Running activity={action} label="Making the file" />}
      {action.failure && <Alert message={action.failure.message} />}
    </div>
  );
}
