// Downloads or deletes one of the user's files. Both buttons are always there, so that none moves.

import type { JSX } from "preact";
import { aboutInput, type Game } from "../games/game.ts";
import { ownFile, remove } from "../state/files.ts";
import { withRules } from "../state/match.ts";
import { amend, go, route } from "../state/navigation.ts";
import { save } from "../state/saving.ts";
import { readSource } from "../state/sources.ts";
import type { FileKind } from "../state/storage.ts";

interface Props {
  game: Game;
  kind: FileKind;
  source: string;
  /** What is on the screen in the place of the file's own text. */
  draft?: string;
  onError: (error: unknown) => void;
}

export function OwnFileButtons({ game, kind, source, draft, onError }: Props): JSX.Element {
  const file = ownFile(kind, source);

  async function download(): Promise<void> {
    const { name, bytes } = await readSource(source);
    save(name, draft ?? bytes);
  }

  function leaveAndRemove(): void {
    if (!file) return;
    const left = route.peek();
    amend(withRules(left, { ...aboutInput(game), ...game.defaults, was: "" }, []));
    remove(file, () => go(left)).catch(onError);
  }

  return (
    <div class="buttons own-file">
      <button class="quiet" onClick={() => void download().catch(onError)}>
        Download
      </button>
      <button class="quiet" aria-disabled={!file} onClick={leaveAndRemove}>
        Delete from this browser
      </button>
    </div>
  );
}
