// One option, with its label and its help.

import type { JSX, TargetedEvent } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Labelled } from "../games/fields.ts";

interface Props {
  field: Labelled;
  value: string;
  onChange: (value: string) => void;
}

type Typed = TargetedEvent<HTMLInputElement | HTMLTextAreaElement>;

export function Control({ field, value, onChange }: Props): JSX.Element {
  const { control, label, note } = field;
  const id = useId();
  const named = { id, "aria-describedby": note ? `${id}-note` : undefined };
  // Text counts once it is entered or left, since half of it is mostly an error.
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  const typed = {
    ...named,
    value: draft,
    spellcheck: false,
    onInput: (event: Typed) => setDraft(event.currentTarget.value),
    onChange: (event: Typed) => onChange(event.currentTarget.value.trim()),
  };
  const noteText = note && <small id={`${id}-note`}>{note}</small>;

  if (control.type === "toggle") {
    return (
      <div class="field">
        <label class="toggle">
          <input
            {...named}
            type="checkbox"
            checked={value === "yes"}
            onChange={() => onChange(value === "yes" ? "" : "yes")}
          />
          {label}
        </label>
        {noteText}
      </div>
    );
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control.type === "choice" && (
        <select
          {...named}
          value={value === control.usual ? "" : value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {control.choices.map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      )}
      {control.type === "text" && (
        <input
          {...typed}
          placeholder={control.placeholder}
          inputmode={control.isNumeric ? "numeric" : undefined}
          autocapitalize="off"
          autocomplete="off"
        />
      )}
      {control.type === "lines" && (
        <textarea {...typed} placeholder={control.placeholder} rows={2} autocapitalize="off" />
      )}
      {noteText}
    </div>
  );
}
