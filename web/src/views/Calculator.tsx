// The calculator of values, with their thermographs.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useFinding, type Work } from "../engine/hooks.ts";
import type { Evaluation } from "../engine/protocol.ts";
import { PictureView } from "../parts/PictureView.tsx";
import { Status } from "../parts/Status.tsx";
import { Control } from "../setup/Control.tsx";
import { go } from "../state/navigation.ts";
import { linkTo, type Route, withOptions } from "../state/route.ts";

const SAMPLES = ["{3|{0|-2}} + 1/2", "±1 + ±1", "^ + *", "{0|1} - 1/4", "*2 + *3"];

const EXPRESSION = {
  label: "Value",
  note: "Numbers, nimbers such as *2, ^ and v, {2|0} and ±1, with + and - between them.",
  control: { type: "text", placeholder: "such as {2|0} + *", isNumeric: false },
} as const;

export function Calculator({ route }: { route: Route }): JSX.Element {
  const expression = route.options.value ?? SAMPLES[0] ?? "";
  const work = useMemo<Work<Evaluation>>(
    () => async (task, show) => show(await task.evaluate(expression)),
    [expression],
  );
  const finding = useFinding(work);
  const [headline, ...details] = finding.value?.sentences ?? [];
  return (
    <div class="game alone">
      <header>
        <h1>Values</h1>
        <p>Add and subtract the values of games, and see who wins the sum and how hot it is.</p>
      </header>
      <div class="view">
        <div class={finding.isStale ? "columns stale" : "columns"}>
          <div class="card">
            <Control
              field={EXPRESSION}
              value={expression}
              onChange={(value) => go(withOptions(route, { value }))}
            />
            <div class="chips">
              {SAMPLES.map((value) => (
                <a key={value} href={linkTo(withOptions(route, { value }))}>
                  {value}
                </a>
              ))}
            </div>
            <div role="status" class="summary">
              {headline && <h2>{headline}</h2>}
              <p>{details.join("\n")}</p>
            </div>
            <Status
              activity={finding}
              stopped={finding.status === "stopped" ? "interrupt" : undefined}
              resume={finding.resume}
            />
          </div>
          <PictureView picture={finding.value?.picture} beginsWhole />
        </div>
      </div>
    </div>
  );
}
