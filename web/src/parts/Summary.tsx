// What a search has come to, in sentences.

import type { JSX } from "preact";
import type { Analysis } from "../engine/analysis.ts";
import type { Finding } from "../engine/hooks.ts";

export function Summary({ finding }: { finding: Finding<Analysis> }): JSX.Element {
  const { value, status } = finding;
  // The engine words each slice of a search as if that were its end.
  const isSearching = status === "running" && (!value || value.report.stopped !== undefined);
  const unanswered = status === "failed" ? "The search has failed." : "The search was stopped.";
  const [headline, ...details] = isSearching ? ["Searching…"] : (value?.sentences ?? [unanswered]);
  return (
    <div role="status" class="summary">
      <h2>{headline}</h2>
      {details.length > 0 && <p>{details.join("\n")}</p>}
    </div>
  );
}
