/** What a reader can do with an item: Done, a note, and "Don't tell me about this again". */
import { BellOff, Check, MessageSquareText, Undo2, UserPlus } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { whoIs } from "../../core/recorded/person.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form, TextField } from "../parts/form.tsx";
import { Time } from "../parts/time.tsx";
import { AssignDialog } from "../people/assigning.tsx";
import { act, tell, useAction } from "../state/acting.ts";
import { call } from "../state/api.ts";
import { useDraft } from "../state/drafts.ts";
import { quote, toastOf } from "../state/effects.ts";
import { mayChange, pulse, you } from "../state/live.ts";
import { choose, consumer, me } from "../state/me.ts";
import { doneToast, type Item, type Opened } from "./item.ts";
import { mayMute, MuteDialog } from "./muting.tsx";

/** The actions of one screen, and the dialog that one of them has opened. */
export interface Reviewing {
  toggle(item: Item): void;
  note(item: Item): void;
  mute(item: Item): void;
  assign(item: Item): void;
  dialog: ComponentChildren;
}

/** `onDone` is called when an item has been dealt with, and its toast is up. */
export function useReviewing(onDone?: () => void): Reviewing {
  const [open, setOpen] = useState<[typeof NoteDialog, Item]>();
  const [Shown, item] = open ?? [];
  const toggle = (item: Item) =>
    act(async () => {
      const which = { seqs: [item.seq], consumer: consumer.value };
      if (item.reviewed) {
        const { effect } = await call("POST /inbox/reopen", which);
        return tell(toastOf(effect, {
          done: `New again: ${quote(item.title)}.`,
          what: `making ${quote(item.title)} new again`,
          already: "It was new already.",
        }));
      }
      tell(doneToast(await call("POST /inbox/review", which), item));
      onDone?.();
    });
  return {
    toggle: (item) => mayChange.value && toggle(item),
    note: (item) => mayChange.value && setOpen([NoteDialog, item]),
    mute: (item) => mayChange.value && mayMute(item) && setOpen([MuteDialog, item]),
    assign: (item) => setOpen([AssignDialog, item]),
    dialog: Shown && <Shown item={item!} onClose={() => setOpen(undefined)} onDone={onDone} />,
  };
}

/** In a list the buttons are `brief`. One that the cursor has passed cannot be made new again. */
export function ItemButtons(
  { item, actions, brief }: { item: Item; actions: Reviewing; brief?: boolean },
): ComponentChildren {
  const look = brief ? "quiet icon" : "", label = brief ? item.gist : undefined;
  const main = brief ? "quiet" : item.reviewed ? "" : "primary";
  return mayChange.value && (
    <>
      {mayMute(item) && (
        <Button look={look} icon={BellOff} label={label} onClick={() => actions.mute(item)}>
          Don't tell me about this again
        </Button>
      )}
      <Button look={look} icon={MessageSquareText} label={label} onClick={() => actions.note(item)}>
        Note
      </Button>
      {pulse.value?.has_accounts && (
        <Button
          look={look}
          icon={UserPlus}
          label={label}
          onClick={() => actions.assign(item)}
        >
          Assign
        </Button>
      )}
      {!item.settled && (
        <Button
          look={`${main} done`}
          icon={item.reviewed ? Undo2 : Check}
          label={label}
          onClick={() => actions.toggle(item)}
        >
          {item.reviewed ? "Undo" : "Done"}
        </Button>
      )}
    </>
  );
}

/** What readers have said of an item. */
export function Notes(
  { item: { comments = [] }, most = Infinity }: { item: Item; most?: number },
): ComponentChildren {
  return comments.length > 0 && (
    <ul class="notes">
      {comments.slice(-most).map(({ by, at, text }) => (
        <li key={at + by}>
          <span class="meta">
            <b>{whoIs(by)}</b> · <Time at={at} />
          </span>{" "}
          <span dir="auto">{text}</span>
        </li>
      ))}
    </ul>
  );
}

function NoteDialog({ item, onClose }: Opened): JSX.Element {
  const draft = useDraft(`note ${item.seq}`, { text: "" }),
    [asksName] = useState(!you.value && !me.value.name);
  const action = useAction(async () => {
    await call("POST /inbox/{seq}/notes", {
      seq: item.seq,
      text: draft.value.text,
      consumer: consumer.value,
    });
    draft.clear();
    onClose();
  });
  return (
    <Dialog title="Add a note" onClose={onClose}>
      <p class="quoted" dir="auto">{item.gist}</p>
      <Form
        action={action}
        draft={draft}
        buttons={<Button look="primary" busy={action.busy}>Save the note</Button>}
      >
        <TextField
          name="text"
          label="Note"
          kind="lines"
          hint="Everybody who uses this server can read it, and it is kept for good."
          value={draft.value.text}
          onValue={(text) => draft.set({ text })}
          autoFocus
        />
        {asksName && (
          <TextField
            name="reader"
            label="Your name"
            value={me.value.name}
            onValue={(name) => choose({ name })}
          />
        )}
      </Form>
    </Dialog>
  );
}
