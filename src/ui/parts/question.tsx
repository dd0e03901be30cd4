/** Asking before something that cannot be undone. */
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Action } from "../state/acting.ts";
import { Button } from "./controls.tsx";
import { Dialog } from "./dialog.tsx";
import { Form } from "./form.tsx";

interface Question {
  title: string;
  /** What would happen, a paragraph at a time. */
  says: string[];
  /** The words of the button that goes ahead. */
  yes: string;
}

const asked = signal<Question & { answer(isYes: boolean): void } | undefined>(undefined);

/** Whether the reader wants to go ahead. */
export function ask(question: Question): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    asked.value = { ...question, answer: (isYes) => (asked.value = undefined, resolve(isYes)) };
  });
}

/** The question that is being asked. Its first button, which has the focus, is the harmless one. */
export function Asking(): ComponentChildren {
  if (!asked.value) return null;
  const { title, says, yes, answer } = asked.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      {says.map((text) => <p key={text}>{text}</p>)}
      <div class="buttons">
        <Button onClick={() => answer(false)}>Cancel</Button>
        <Button look="danger" onClick={() => answer(true)}>{yes}</Button>
      </div>
    </Dialog>
  );
}

/** As `ask`, for work whose failure shows in the dialog. `no` and `yes` are the words of its buttons. */
export function Confirm(
  { title, no, yes, action, onClose, children }: {
    title: string;
    no: string;
    yes: string;
    action: Action<[]>;
    onClose(): void;
    children: ComponentChildren;
  },
): JSX.Element {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        action={action}
        buttons={
          <>
            <Button onClick={onClose}>{no}</Button>
            <Button look="danger" busy={action.busy}>{yes}</Button>
          </>
        }
      >
        {children}
      </Form>
    </Dialog>
  );
}
