// The two ways in which a file comes: chosen, or dropped.

import type { HTMLAttributes, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

export function FileButton({
  label,
  onFile,
}: {
  label: string;
  onFile: (file: File) => void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>{label}</button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // The same file may be chosen again, once it is mended.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** The attributes of an element that takes a dropped file. */
export function useDrop(
  onFile: (file: File) => void,
): HTMLAttributes<HTMLDivElement> & { "data-over": boolean } {
  const [isOver, setOver] = useState(false);
  return {
    "data-over": isOver,
    onDragOver: (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop: (event) => {
      const file = event.dataTransfer?.files[0];
      setOver(false);
      if (!file) return;
      event.preventDefault();
      onFile(file);
    },
  };
}
