// The field in which a move is typed.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { useId } from "preact/hooks";
import { Alert } from "./Alert.tsx";

/** Safari ends a composition before it reports the Enter that did so, but marks the key like this. */
const INPUT_METHOD_KEY = 229;

interface Props {
  /** What is typed, as in "a word". */
  move: string;
  text: string;
  error?: string;
  onText: (text: string) => void;
  onPlay: (text: string) => void;
}

export function MoveInput({ move, text, error, onText, onPlay }: Props): JSX.Element {
  const errorId = useId();
  const play = () => text.trim() !== "" && onPlay(text.trim());

  function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>): void {
    const isComposing = event.isComposing || event.keyCode === INPUT_METHOD_KEY;
    if (event.key === "Enter" && !isComposing) play();
  }

  return (
    <div class="typing">
      <div class="joined">
        <input
          aria-label="Your move"
          aria-invalid={error !== undefined}
          aria-describedby={error === undefined ? undefined : errorId}
          placeholder={`Type ${move}`}
          value={text}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="go"
          onInput={(event) => onText(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button class="primary" onClick={play}>
          Play
        </button>
      </div>
      {error !== undefined && <Alert id={errorId} message={error} />}
    </div>
  );
}
