// The way back from the latest deletion.

import type { JSX } from "preact";
import { deletions } from "../state/files.ts";

export function Undo(): JSX.Element {
  const latest = deletions.value.at(-1);

  function undo(): void {
    deletions.value = deletions.peek().slice(0, -1);
    latest?.undo();
  }

  return (
    <div class="toast undo" aria-live="polite">
      {latest && (
        <>
          <span>{latest.sentence}</span>
          <button onClick={undo}>Bring back</button>
          <button onClick={() => (deletions.value = [])}>Close</button>
        </>
      )}
    </div>
  );
}
