/** Forms, whose faults show beside the field that they concern. */
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ApiError } from "../state/api.ts";
import type { Draft } from "../state/drafts.ts";
import { Button } from "./controls.tsx";
import { Notice } from "./states.tsx";

/** What a control needs in order to be tied to its label, its hint and its fault. */
export interface Wiring {
  id: string;
  name: string;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
}

interface Labelled {
  /** As the server's `field` has it. */
  name: string;
  label: string;
  hint?: ComponentChildren;
}

/** A field whose value is text. */
export interface TextValued extends Labelled {
  value: string;
  onValue(value: string): void;
}

const Fault = createContext<ApiError | undefined>(undefined);

/** Takes the reader to the field that is wrong. A fault of no field shows over the `buttons`. */
export function Form(
  { action: { run, error }, draft, isLong, buttons, children }: {
    action: { run(): unknown; error?: ApiError };
    /** If it has changes when the form opens, the form says so. */
    draft?: Pick<Draft<unknown>, "isChanged" | "clear">;
    /** Most of it can be left as it is, so its buttons stay in view. */
    isLong?: boolean;
    buttons: ComponentChildren;
    children?: ComponentChildren;
  },
): JSX.Element {
  const form = useRef<HTMLFormElement>(null), [placed, setPlaced] = useState(false);
  const [isKept, setKept] = useState(draft?.isChanged);
  if (isKept && !draft?.isChanged) setKept(false);
  useLayoutEffect(() => {
    const wrong = form.current!.querySelector<HTMLElement>("[aria-invalid=true]");
    setPlaced(wrong !== null);
    for (let fold = wrong?.closest("details"); fold; fold = fold.parentElement!.closest("details")) {
      fold.open = true;
    }
    wrong?.focus();
  }, [error]);
  return (
    <form ref={form} class="form" noValidate onSubmit={(event) => (event.preventDefault(), run())}>
      {isKept && (
        <Notice kind="warning" action={<Button onClick={draft!.clear}>Discard them</Button>}>
          This form has changes that you made earlier and did not save.
        </Notice>
      )}
      <Fault.Provider value={error}>{children}</Fault.Provider>
      <div class={isLong ? "buttons in-view" : "buttons"}>
        {error && !placed && <Notice kind="fault">{error.message}</Notice>}
        {buttons}
      </div>
    </form>
  );
}

export function Field(
  { name, label, hint, beside, children }: Labelled & {
    beside?: boolean;
    children(wiring: Wiring): ComponentChildren;
  },
): JSX.Element {
  const id = useId(), error = useContext(Fault), fault = error?.field === name ? error.message : undefined;
  const described = [fault && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(" ") || undefined;
  return (
    <div class={beside ? "field beside" : "field"}>
      <label for={id}>{label}</label>
      {children({ id, name, "aria-invalid": !!fault, "aria-describedby": described })}
      {fault && <p id={`${id}-fault`} class="fault" role="alert">{fault}</p>}
      {hint && <p id={`${id}-hint`} class="hint">{hint}</p>}
    </div>
  );
}

interface Typed extends TextValued {
  placeholder?: string;
  kind?: "lines" | "secret" | "number";
  autoFocus?: boolean;
  /** What a password manager may fill in. */
  autocomplete?: "username" | "current-password";
}

export function TextField(
  { value, onValue, placeholder, kind, autoFocus, autocomplete, ...field }: Typed,
): JSX.Element {
  const shared = {
    ...{ value, placeholder, autoFocus, spellcheck: false, autocapitalize: "off" as const },
    onInput: (event: { currentTarget: { value: string } }) => onValue(event.currentTarget.value),
  };
  return (
    <Field {...field}>
      {(wiring) =>
        kind === "lines"
          ? <textarea {...wiring} {...shared} rows={Math.min(8, Math.max(2, value.split("\n").length))} />
          : kind === "secret"
          ? <input {...wiring} {...shared} type="password" autocomplete={autocomplete ?? "new-password"} />
          : (
            <input
              {...wiring}
              {...shared}
              type="text"
              autocomplete={autocomplete ?? "off"}
              inputMode={kind && "decimal"}
            />
          )}
    </Field>
  );
}

export function CheckField(
  { checked, onCheck, ...field }: Labelled & { checked: boolean; onCheck(on: boolean): void },
): JSX.Element {
  return (
    <Field {...field} beside>
      {(wiring) => (
        <input
          {...wiring}
          type="checkbox"
          checked={checked}
          onChange={(event) => onCheck(event.currentTarget.checked)}
        />
      )}
    </Field>
  );
}

interface Chosen extends TextValued {
  choices: readonly (readonly [value: string, label: string])[];
  /** Offers to type any other value, with this as an example. */
  other?: string;
}

const OTHER = "\0";

export function SelectField({ choices, value, onValue, other, ...field }: Chosen): JSX.Element {
  const isListed = choices.some(([one]) => one === value), [typing, setTyping] = useState(!isListed);
  useEffect(() => void (isListed || setTyping(true)), [isListed]);
  const choose = (one: string) => (setTyping(one === OTHER), onValue(one === OTHER ? "" : one));
  const isOther = other !== undefined && typing;
  return (
    <Field {...field}>
      {(wiring) => (
        <div class="pair">
          <select
            {...isOther ? { id: wiring.id } : wiring}
            value={isOther ? OTHER : value}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {choices.map(([one, label]) => <option key={one} value={one}>{label}</option>)}
            {other !== undefined && <option value={OTHER}>Something else…</option>}
          </select>
          {isOther && (
            <input
              {...wiring}
              id={undefined}
              type="text"
              aria-label={`${field.label}: something else`}
              placeholder={other}
              value={value}
              onInput={(event) => onValue(event.currentTarget.value)}
            />
          )}
        </div>
      )}
    </Field>
  );
}

/** Fields that most people never need. */
export function Fold(
  { title, open, children }: { title: string; open?: boolean; children: ComponentChildren },
): JSX.Element {
  const [initially] = useState(open);
  return (
    <details class="fold" open={initially}>
      <summary>{title}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}
