/** Sharing the review: whose a change is, who has looked at it, and what is assigned to me. */
import { UserCheck } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../core/titles.ts";
import { andList } from "../../util/text.ts";
import { Gist } from "../inbox/gist.tsx";
import { doneToast, type Item, type Opened } from "../inbox/item.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form, SelectField } from "../parts/form.tsx";
import { Card, Header } from "../parts/screen.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { Time } from "../parts/time.tsx";
import { act, tell, useAction } from "../state/acting.ts";
import { call } from "../state/api.ts";
import { quote, type Toast, toastOf } from "../state/effects.ts";
import { mayChange, you } from "../state/live.ts";
import { useLive } from "../state/loading.ts";

/** Whose an item is, and who has reviewed it. A review from before it was assigned does not finish it. */
export function Byline(
  { item: { assignee, awaits_assignee, reviewed_by = [] } }: { item: Item },
): ComponentChildren {
  const finished = reviewed_by.filter((name) => !awaits_assignee || name !== assignee);
  const names = andList(finished.map(called));
  return (assignee || names) && (
    <p class="meta byline">
      {assignee && (
        <span class="badge">
          Assigned to {called(assignee)}
          {finished.length < reviewed_by.length && ", to look at again"}
        </span>
      )} {names && `Reviewed by ${names}`}
    </p>
  );
}

export function AssignDialog({ item, onClose }: Opened): JSX.Element {
  const [chosen, setChosen] = useState(item.assignee ?? "");
  const action = useAction(async () => {
    tell(await assign(item, chosen || null));
    onClose();
  });
  return (
    <Dialog title="Assign this change" onClose={onClose}>
      <p class="quoted" dir="auto">{item.gist}</p>
      <Loaded from={useLive("GET /people", {})}>
        {({ people }) => (
          <Form action={action} buttons={<Button look="primary" busy={action.busy}>Save</Button>}>
            <SelectField
              name="assignee"
              label="Who should look at it"
              hint="They are told here, and by their own alerts."
              choices={[
                ["", "Nobody"],
                ...people.filter(({ role }) =>
                  role !== "viewer"
                ).map(({ name }) => [name, name] as const),
              ]}
              value={chosen}
              onValue={setChosen}
            />
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}

export function Assigned(): JSX.Element {
  return (
    <>
      <Header title="Assigned to me" about="What you were asked to look at, until you mark it as done." />
      <Loaded from={useLive("GET /me/assigned", {})}>
        {({ items, item_count }) =>
          items.length === 0 ? <Empty icon={UserCheck} title="Nothing is waiting for you" /> : (
            <Card
              title={item_count > items.length ? `The latest ${items.length} of ${item_count}` : "To look at"}
            >
              {items.map((item) => <Waiting key={item.seq} item={item} />)}
            </Card>
          )}
      </Loaded>
    </>
  );
}

function Waiting({ item }: { item: Item }): JSX.Element {
  const { seq, gist, reviewed } = item;
  // One that was done before it was assigned cannot be marked as done again.
  const finish = async () =>
    reviewed ? await assign(item, null) : doneToast(await call("POST /inbox/review", { seqs: [seq] }), item);
  return (
    <div class="task">
      <div>
        <a href={`/changes/${seq}`} dir="auto">
          <Gist text={gist} />
        </a>
        <p class="meta">
          <bdi>{shownName(item.monitor_name, item.url)}</bdi> · <Time at={item.created_at} />
        </p>
      </div>
      {mayChange.value && (
        <Button label={gist} onClick={() => act(finish)}>{reviewed ? "Take it off my list" : "Done"}</Button>
      )}
    </div>
  );
}

async function assign({ seq, title, assignee: was }: Item, to: string | null): Promise<Toast> {
  const { assignee, channel_count, effect } = await call("POST /inbox/{seq}/assign", {
    seq,
    assignee: to,
    was,
  });
  const whom = assignee ? called(assignee) : "nobody",
    isUntold = assignee && assignee !== you.value && channel_count === 0;
  return toastOf(effect, {
    done: `Assigned to ${whom}${isUntold ? ", who has no alerts of their own and will see it here" : ""}.`,
    what: `assigning ${quote(title)} to ${whom}`,
    already: `It was assigned to ${whom} already.`,
    changed: `Not saved: somebody has just assigned it to ${whom}.`,
  });
}

function called(name: string): string {
  return name === you.value ? "you" : name;
}
