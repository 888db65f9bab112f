// CodeMirror. It is loaded only with the user's own game.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Failure } from "../engine/protocol.ts";

interface Handlers {
  current: { run: () => void; onEdit: (code: string) => void };
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, handlers: Handlers) {
    function run(): boolean {
      handlers.current.run();
      return true;
    }
    this.extensions = [
      keymap.of([
        { key: "Mod-Enter", run },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion(),
      javascript(),
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": "The rules, in JavaScript", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) handlers.current.onEdit(update.state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  /** Code that is there already keeps its cursor and its history. */
  show(code: string): void {
    if (code === this.view.state.doc.toString()) return;
    this.view.setState(EditorState.create({ doc: code, extensions: this.extensions }));
  }

  markFault(failure?: Failure): void {
    const { state } = this.view;
    const marks = [];
    if (failure?.line !== undefined) {
      const { from, to, text } = state.doc.line(
        Math.min(Math.max(failure.line, 1), state.doc.lines),
      );
      const indent = text.length - text.trimStart().length;
      marks.push({ from: from + indent, to, severity: "error", message: failure.message } as const);
    }
    this.view.dispatch(setDiagnostics(state, marks));
  }

  destroy(): void {
    this.view.destroy();
  }
}
