import type { JSX } from "preact";

const PATHS = {
  win: "M3 8.5l3.5 3.5L13 4.5",
  loss: "M4 4l8 8M12 4l-8 8",
  tie: "M3.5 6h9M3.5 10h9",
  draw: "M8 8C6 4.5 2 5 2 8s4 3.5 6 0 6-3 6 0-4 3.5-6 0",
  unknown: "M5.5 5.8C5.5 2.5 10.5 2.5 10.5 5.6 10.5 7.8 8 7.5 8 10M8 13v.01",
  undo: "M6 3L2.5 6.5 6 10M2.5 6.5H10a3.2 3.2 0 010 6.5H7",
  redo: "M10 3l3.5 3.5L10 10M13.5 6.5H6A3.2 3.2 0 006 13h3",
  link: "M7 9a3 3 0 004.2 0l2-2A3 3 0 009 2.8l-.6.6M9 7a3 3 0 00-4.2 0l-2 2A3 3 0 007 13.2l.6-.6",
  save: "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10",
  theme: "M13.5 9.5A6 6 0 116.5 2.5a4.8 4.8 0 007 7z",
  zoom: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5L9.5 6.5M2.5 13.5l4-4",
  run: "M5 3l8 5-8 5z",
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
