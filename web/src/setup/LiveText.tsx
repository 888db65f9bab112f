// Text that is used as soon as the typing pauses or ends.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

const PAUSE_MS = 450;

interface Props {
  label: string;
  initial: string;
  placeholder: string;
  rows: number;
  describedBy?: string;
  onText: (text: string) => void;
}

export function LiveText({
  label,
  initial,
  placeholder,
  rows,
  describedBy,
  onText,
}: Props): JSX.Element {
  // The browser holds the text, which may be a whole dictionary.
  const [first] = useState(initial);
  const timer = useRef<number>(undefined);
  const latest = useRef(onText);
  latest.current = onText;
  useEffect(() => () => clearTimeout(timer.current), []);

  function use(field: HTMLTextAreaElement): void {
    clearTimeout(timer.current);
    timer.current = undefined;
    latest.current(field.value);
  }

  function onInput({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => use(currentTarget), PAUSE_MS);
  }

  return (
    <textarea
      aria-label={label}
      aria-describedby={describedBy}
      defaultValue={first}
      placeholder={placeholder}
      rows={rows}
      wrap="off"
      spellcheck={false}
      autocapitalize="off"
      onInput={onInput}
      onBlur={(event) => timer.current !== undefined && use(event.currentTarget)}
    />
  );
}
