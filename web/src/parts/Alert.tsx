import type { ComponentChildren, JSX } from "preact";

import { capitalised } from "./words.ts";

/** A file's name keeps its spelling. */
const BEGINS_WITH_NAME = /^(my |[^,:"]*\.\w+[,:])/;

interface Props {
  /** As the engine words it. */
  message: string;
  id?: string;
  /** What can be done about it. */
  children?: ComponentChildren;
}

export function Alert({ message, id, children }: Props): JSX.Element {
  return (
    <div class="alert">
      <p role="alert" id={id}>
        {BEGINS_WITH_NAME.test(message) ? message : capitalised(message)}
      </p>
      {children}
    </div>
  );
}
