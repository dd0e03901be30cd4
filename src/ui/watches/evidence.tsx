/** The ways to a file that shows others what a page said, or how it changed. */
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/controls.tsx";
import { Form } from "../parts/form.tsx";
import { inMyZone, MomentField } from "../parts/moment.tsx";
import { Card } from "../parts/screen.tsx";
import { Downloaded } from "../parts/states.tsx";
import { useAction } from "../state/acting.ts";
import { download, type WatchInFull } from "../state/api.ts";

export function Evidence({ watch: { id, evidence } }: { watch: WatchInFull }): JSX.Element {
  const [moment, setMoment] = useState(""), [notes, setNotes] = useState<string[]>();
  const action = useAction(async () => {
    setNotes(undefined);
    setNotes(await download("POST /watches/{id}/evidence", { id, at: inMyZone(moment) }));
  });
  return (
    <Card title="Evidence">
      <Form action={action} buttons={<Button icon={Download} busy={action.busy}>Download evidence</Button>}>
        <p class="hint">
          A signed file that shows what the page said, which <a href="/records">anybody can check</a>.{" "}
          {!evidence &&
            "It holds only the page's text, since this watch does not keep each version as evidence."}
        </p>
        <MomentField
          name="at"
          label="On what day"
          hint="Leave it empty for the latest version. A day with no time means its end."
          value={moment}
          onValue={(moment) => (setMoment(moment), setNotes(undefined))}
        />
        <Downloaded what="The evidence" notes={notes} />
      </Form>
    </Card>
  );
}

export function EvidenceOfChange({ seq }: { seq: number }): JSX.Element {
  const [notes, setNotes] = useState<string[]>();
  const action = useAction(async () => setNotes(await download("POST /inbox/{seq}/evidence", { seq })));
  return (
    <Card title="Evidence">
      <Form action={action} buttons={<Button icon={Download} busy={action.busy}>Download evidence</Button>}>
        <p class="hint">
          A signed file with the page before, the page after and the difference, which{" "}
          <a href="/records">anybody can check</a>.
        </p>
        <Downloaded what="The evidence" notes={notes} />
      </Form>
    </Card>
  );
}
