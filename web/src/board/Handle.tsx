// A part of a board that is being edited.

import type { JSX } from "preact";

interface Props {
  label: string;
  path: string;
  look: string;
  isPressed?: boolean;
  onPress: () => void;
}

export function Handle({ label, path, look, isPressed, onPress }: Props): JSX.Element {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPress();
  }

  return (
    <path
      class={`handle ${look}`}
      d={path}
      role="button"
      tabindex={0}
      aria-label={label}
      aria-pressed={isPressed}
      onClick={onPress}
      onKeyDown={onKeyDown}
    />
  );
}
