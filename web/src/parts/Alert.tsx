import type { ComponentChildren, JSX } from "preact";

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
        {/* A file's name keeps its spelling. */}
        {message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}
      </p>
      {children}
    </div>
  );
}
