// The text of a source, to edit. A file that a text field cannot hold is shown by its name.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { sourceOfText, titleOf } from "../state/sources.ts";
import { editableText } from "./editable.ts";
import { LiveText } from "./LiveText.tsx";

interface Props {
  label: string;
  /** What messages call the typed text. */
  name: string;
  /** Empty if there is no text. */
  source: string;
  placeholder: string;
  rows: number;
  describedBy?: string;
  onSource: (source: string) => void;
}

export function SourceText({ name, source, onSource, ...field }: Props): JSX.Element | null {
  /** The text that the field began with. */
  const [loaded, setLoaded] = useState<{ text?: string }>();
  const typedSource = useRef<string>(undefined);

  useEffect(() => {
    if (source === typedSource.current) return;
    typedSource.current = undefined;
    let isWanted = true;
    if (source === "") setLoaded({ text: "" });
    else void editableText(source).then((found) => isWanted && setLoaded({ text: found?.text }));
    return () => void (isWanted = false);
  }, [source]);

  function onText(text: string): void {
    typedSource.current = text.trim() === "" ? "" : sourceOfText(name, text);
    onSource(typedSource.current);
  }

  if (!loaded) return null;
  if (loaded.text === undefined) return <bdi>{titleOf(source)}</bdi>;
  return <LiveText key={loaded} {...field} initial={loaded.text} onText={onText} />;
}
