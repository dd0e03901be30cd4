/** Acting on one watch or on many. */
import { CalendarClock, Pause, Play, RefreshCw, Tag, Trash2, Undo2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../util/text.ts";
import { INTERVALS } from "../options/words.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form, SelectField, TextField } from "../parts/form.tsx";
import { act, tell, useAction } from "../state/acting.ts";
import { call, type Input } from "../state/api.ts";
import { step, type Toast } from "../state/effects.ts";

type Request = Input<"POST /watches/bulk">;
type Which = Pick<Request, "ids" | "matching">;

const DONE: Record<Request["action"], string> = {
  check: "Checking",
  pause: "Paused",
  resume: "Resumed",
  remove: "Removed",
  restore: "Brought back",
  tag: "Tagged",
  untag: "Took the tag off",
  schedule: "Set the times of",
};

/** Does it, and gives the toast that tells of it. */
export async function toWatches(request: Request): Promise<Toast> {
  const { ids, notes } = await call("POST /watches/bulk", request);
  if (notes.length > 0) return { text: notes.slice(0, 3).join(" "), failed: true };
  return {
    text: `${DONE[request.action]} ${
      ids.length === 1 ? "the watch" : count(ids.length, "watch", "watches")
    }.`,
    undo: request.action === "remove" ? [step("POST /watches/bulk", { action: "restore", ids })] : undefined,
  };
}

interface Selection {
  which: Which;
  size: number;
  removed: boolean;
  /** How many match in all, and the way to select them. */
  widen?: [number, () => void];
  onEnd(): void;
}

export function BulkBar({ which, size, removed, widen, onEnd }: Selection): JSX.Element {
  const [asking, setAsking] = useState<"tag" | "schedule">();
  const doing = (action: Request["action"]) => () =>
    act(() => toWatches({ action, ...which }).finally(onEnd));
  return (
    <section class="bulk" aria-label="Selected watches">
      <p role="status">
        <b>{size.toLocaleString()} selected</b>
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
      {asking && <Ask what={asking} which={which} onClose={() => setAsking(undefined)} onEnd={onEnd} />}
    </section>
  );
}

function Ask(
  { what, which, onClose, onEnd }: { what: "tag" | "schedule"; which: Which; onClose(): void; onEnd(): void },
): JSX.Element {
  const [value, setValue] = useState(what === "tag" ? "" : "1h");
  const action = useAction(async (action: Request["action"] = what) => {
    tell(await toWatches({ action, ...which, [what === "tag" ? "tag" : "every"]: value }));
    onEnd();
  });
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
