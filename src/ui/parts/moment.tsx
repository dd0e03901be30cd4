/** Asking for a day, and perhaps a minute of it, in the reader's own zone. */
import type { JSX } from "preact";
import { Field, type TextValued } from "./form.tsx";

/** What a `MomentField` holds, or an age such as "a month ago", as the server takes it. */
export function inMyZone(moment: string | undefined): string | undefined {
  return moment ? `${moment}[${new Intl.DateTimeFormat().resolvedOptions().timeZone}]` : undefined;
}

/** Holds `2026-03-01`, `2026-03-01T09:30` or nothing. A browser's single field for both is empty until both are given. */
export function MomentField(
  { value, onValue, ...field }: TextValued,
): JSX.Element {
  const [date = "", time = ""] = value.split("T");
  const give = (date: string, time: string) => onValue(date && time ? `${date}T${time}` : date);
  return (
    <Field {...field}>
      {(wiring) => (
        <div class="pair">
          <input
            {...wiring}
            type="date"
            max="9999-12-31"
            value={date}
            onInput={(event) => give(event.currentTarget.value, time)}
          />
          <input
            type="time"
            aria-label={`${field.label}: time of day, if it matters`}
            disabled={!date}
            value={time}
            onInput={(event) => give(date, event.currentTarget.value)}
          />
        </div>
      )}
    </Field>
  );
}
