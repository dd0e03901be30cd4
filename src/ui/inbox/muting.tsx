/** "Don't tell me about this again", which is a mute for text, a rule for things, and a pause for failures. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ContentType } from "../../core/recorded/content_types.ts";
import { shownName } from "../../core/titles.ts";
import { kindOfText, KINDS } from "../../kinds/registry.ts";
import { Fields } from "../options/fields.tsx";
import { editOf, type Option, type Values, valuesOf } from "../options/values.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";
import { Loaded } from "../parts/states.tsx";
import { type Action, tell, useAction } from "../state/acting.ts";
import { ApiError, call, type WatchInFull } from "../state/api.ts";
import { quote, type Toast, together } from "../state/effects.ts";
import { useCall } from "../state/loading.ts";
import { consumer } from "../state/me.ts";
import { saveDraft, savedToast, toWatches } from "../watches/actions.ts";
import { Gist } from "./gist.tsx";
import { doneToast, type Item, type Opened } from "./item.ts";
import { MuteForm } from "./mute_form.tsx";

const NARROWING: Record<string, [advice: string, options: Option[]]> = {
  product: ["Say what is worth an alert for this product.", ["when_price", "when_stock"]],
  list: [
    "You never hear of the same item twice. To be spared others like it, give text that they have. It also matches inside longer words.",
    [
      "ignore",
    ],
  ],
  image: ["Leave the place out, or say how much of the picture must change.", ["ignore_area", "threshold"]],
};

export function mayMute({ kind, watch_id }: Item): boolean {
  return watch_id !== null && (kind === "changed" || kind === "failing");
}

export function MuteDialog(opened: Opened): JSX.Element {
  const { item, onClose } = opened;
  const [entered, setEntered] = useState(false);
  const loading = useCall("GET /watches/{id}", { id: item.watch_id! });
  return (
    <Dialog title="Don't tell me about this again" onClose={onClose}>
      {/* It has the focus until the form is there, or an early Enter would press Close. */}
      <p
        class="quoted"
        dir="auto"
        tabIndex={-1}
        autoFocus
        onKeyDown={({ key }) => key === "Enter" && setEntered(true)}
      >
        <Gist text={item.gist} />
      </p>
      <Loaded from={loading}>
        {(watch) =>
          item.kind === "failing"
            ? <Pausing {...opened} />
            : KINDS[kindOfText(watch.read_as as ContentType)].unmutable
            ? <Narrowing {...opened} watch={watch} />
            : <MuteForm {...opened} entered={entered} />}
      </Loaded>
    </Dialog>
  );
}

/** Does `work`, which gives the toast that tells of it, and marks the item as done. */
function useQuietening({ item, onClose, onDone }: Opened, work: () => Promise<Toast>): Action<[]> {
  return useAction(async () => {
    const toast = await work();
    const done = doneToast(
      await call("POST /inbox/review", { seqs: [item.seq], consumer: consumer.value }),
      item,
    );
    tell(together(toast, done));
    onClose();
    onDone?.();
  });
}

function Narrowing({ watch, ...opened }: Opened & { watch: WatchInFull }): JSX.Element {
  const id = watch.parent_id ?? watch.id,
    saved = valuesOf(watch),
    [values, setValues] = useState(saved),
    [advice, options] = NARROWING[watch.read_as!] ?? NARROWING.list!;
  const [basedOn, rebase] = useState(watch.revision);
  const action = useQuietening(opened, async () => {
    const edit = editOf(saved, values);
    if (Object.keys(edit).length === 0) throw new ApiError("usage", "Nothing is changed yet.");
    const answer = await saveDraft(id, edit, { basedOn, rebase });
    return savedToast(
      answer,
      `Changed what ${quote(shownName(answer.watch.name, answer.watch.url))} tells of, for everybody.`,
    );
  });
  const set = (some: Partial<Values>) => setValues({ ...values, ...some });
  return (
    <Form action={action} buttons={<Button look="primary" busy={action.busy}>Save for everybody</Button>}>
      <p>{advice}</p>
      {watch.read_as === "image" && <p class="hint">{opened.item.excerpt}</p>}
      <Fields options={options} editing={{ values, set, product: watch.product }} />
      <p class="hint">
        This changes the watch{watch.parent && " that follows this link"}{" "}
        for everybody who uses this server, and its rules will show who asked.
      </p>
    </Form>
  );
}

function Pausing(opened: Opened): JSX.Element {
  const ids = [opened.item.watch_id!];
  const action = useQuietening(opened, async () => (await toWatches({ action: "pause", ids }))!);
  return (
    <Form
      action={action}
      buttons={<Button look="primary" busy={action.busy} takesFocus>Pause the watch for everybody</Button>}
    >
      <p>
        You hear once that a watch is failing, and once when it works again. If the page no longer matters,
        pause its watch. Nobody who uses this server then hears of the page, and the watch shows who paused
        it.
      </p>
    </Form>
  );
}
