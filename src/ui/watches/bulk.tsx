/** The bar that acts on the selected watches. */
import { CalendarClock, Pause, Play, RefreshCw, Tag, Trash2, Undo2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { INTERVALS } from "../options/words.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form, SelectField, TextField } from "../parts/form.tsx";
import { act, tell, useAction } from "../state/acting.ts";
import { type BulkRequest, toWatches } from "./actions.ts";

interface Chosen {
  ids: number[];
  /** How many of them are on other pages. */
  elsewhere: number;
  removed: boolean;
  /** How many match in all, and the way to select them. */
  widen?: [number, () => void];
  onEnd(): void;
}

/** The selection outlasts a failure, and a question that is answered with no. */
async function toChosen(request: BulkRequest, onEnd: () => void): Promise<void> {
  const toast = await toWatches(request);
  if (!toast) return;
  tell(toast);
  onEnd();
}

export function BulkBar({ ids, elsewhere, removed, widen, onEnd }: Chosen): JSX.Element {
  const [asking, setAsking] = useState<"tag" | "schedule">();
  const doing = (action: BulkRequest["action"]) => () => act(() => toChosen({ action, ids }, onEnd));
  return (
    <section class="bulk" aria-label="Selected watches">
      <p role="status">
        <b>{ids.length.toLocaleString()} selected</b>
        {elsewhere > 0 && <span class="meta">, {elsewhere.toLocaleString()} on other pages</span>}
      </p>
      {widen && <Button look="quiet" onClick={widen[1]}>{`Select all ${widen[0].toLocaleString()}`}</Button>}
      {removed ? <Button icon={Undo2} onClick={doing("restore")}>Bring back</Button> : (
        <>
          <Button look="compact" icon={RefreshCw} onClick={doing("check")}>Check now</Button>
          <Button look="compact" icon={Pause} onClick={doing("pause")}>Pause</Button>
          <Button look="compact" icon={Play} onClick={doing("resume")}>Resume</Button>
          <Button look="compact" icon={Tag} onClick={() => setAsking("tag")}>Tag</Button>
          <Button look="compact" icon={CalendarClock} onClick={() => setAsking("schedule")}>How often</Button>
          <Button look="compact danger" icon={Trash2} onClick={doing("remove")}>Remove</Button>
        </>
      )}
      <Button look="quiet icon" icon={X} onClick={onEnd}>Select none</Button>
      {asking && <Ask what={asking} ids={ids} onClose={() => setAsking(undefined)} onEnd={onEnd} />}
    </section>
  );
}

function Ask(
  { what, ids, onClose, onEnd }: { what: "tag" | "schedule"; ids: number[]; onClose(): void; onEnd(): void },
): JSX.Element {
  const [value, setValue] = useState(what === "tag" ? "" : "1h");
  const action = useAction((action: BulkRequest["action"] = what) =>
    toChosen({ action, ids, [what === "tag" ? "tag" : "every"]: value }, onEnd)
  );
  const untag = what === "tag" && <Button onClick={() => action.run("untag")}>Take it off</Button>;
  return (
    <Dialog title={what === "tag" ? "Tag these watches" : "How often to check them"} onClose={onClose}>
      <Form
        action={action}
        buttons={
          <>
            {untag}
            <Button look="primary" busy={action.busy}>{what === "tag" ? "Add it" : "Save"}</Button>
          </>
        }
      >
        {what === "tag"
          ? <TextField name="tag" label="Tag" value={value} onValue={setValue} autoFocus />
          : (
            <SelectField
              name="every"
              label="Check"
              choices={INTERVALS}
              other="30m, or 0 9-17 * * 1-5"
              value={value}
              onValue={setValue}
            />
          )}
      </Form>
    </Dialog>
  );
}
