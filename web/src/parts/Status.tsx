// How a search is going, and the button that stops it.

import type { JSX } from "preact";
import type { Activity } from "../engine/hooks.ts";
import type { Stopped } from "../engine/protocol.ts";
import { Alert } from "./Alert.tsx";
import { count, number } from "./words.ts";

const REASONS: Record<Stopped, string> = {
  interrupt: "Stopped. What is proved is kept.",
  timeout: "The time is up. What is proved is kept.",
  memory: "The search ran out of memory, so the rest is unknown.",
  limit: "The rest is past a limit of this game’s method, or has no value under these rules.",
};

export function Running({ activity, label }: { activity: Activity; label: string }): JSX.Element {
  const progress = activity.progress.value;
  const share = progress && progress.total > 1 ? progress : undefined;
  const figures = [
    share && `${number(share.decided)} of ${number(share.total)} decided`,
    progress && progress.nodes > 0 && count(progress.nodes, "position"),
  ];
  return (
    <div class="status running">
      <div>
        <progress aria-label={label} max={share?.total} value={share?.decided} />
        <small>{[label, ...figures].filter(Boolean).join(" · ")}</small>
      </div>
      <button onClick={activity.stop}>Stop</button>
    </div>
  );
}

interface Props {
  activity: Activity;
  /** Why the last answer leaves something unknown, if it does. */
  stopped?: Stopped;
  label?: string;
  resume: () => void;
}

export function Status({
  activity,
  stopped,
  label = "Searching",
  resume,
}: Props): JSX.Element | null {
  if (activity.status === "running") return <Running activity={activity} label={label} />;
  if (activity.failure) return <Alert message={activity.failure.message} />;
  if (!stopped) return null;
  return (
    <div class="status">
      <small>{REASONS[stopped]}</small>
      {(stopped === "interrupt" || stopped === "timeout") && (
        <button onClick={() => resume()}>Search on</button>
      )}
    </div>
  );
}

/** A finding that was stopped before its first answer has no report to say so. */
export function stoppedIn(
  finding: Activity & { value?: { report: { stopped?: Stopped } } },
): Stopped | undefined {
  if (finding.value) return finding.value.report.stopped;
  return finding.status === "stopped" ? "interrupt" : undefined;
}
