/** Files for others: a register of the changes in a period, and checking the evidence that somebody has sent. */
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/controls.tsx";
import { Form, SelectField } from "../parts/form.tsx";
import { inMyZone, MomentField } from "../parts/moment.tsx";
import { Card, Header } from "../parts/screen.tsx";
import { Downloaded } from "../parts/states.tsx";
import { useAction } from "../state/acting.ts";
import { ApiError, download, type Input } from "../state/api.ts";
import { useLive } from "../state/loading.ts";
import { consumer } from "../state/me.ts";
import { CheckEvidence } from "./check_evidence.tsx";

type Asked = Input<"GET /report">;

const STATUSES = [["all", "New and done"], ["new", "Only what is new"], [
  "reviewed",
  "Only what is done",
]] as const;
const FORMATS = [["csv", "A spreadsheet (CSV)"], ["html", "A page to read or print"]] as const;

export function Records(): JSX.Element {
  return (
    <div class="stack narrow">
      <Header title="Records" />
      <Register />
      <CheckEvidence />
    </div>
  );
}

function Register(): JSX.Element {
  const [chosen, setChosen] = useState({ since: "", until: "", tag: "", status: "all", format: "csv" });
  const [notes, setNotes] = useState<string[]>();
  const tags = useLive("GET /watches", { limit: 1 }).data?.tags ?? [];
  const field = (name: keyof typeof chosen) => ({
    name,
    value: chosen[name],
    onValue: (value: string) => (setChosen((last) => ({ ...last, [name]: value })), setNotes(undefined)),
  });
  const action = useAction(async () => {
    const { since, until, tag, status, format } = chosen;
    setNotes(undefined);
    if (until && since.slice(0, until.length) > until) {
      throw new ApiError("usage", "The period ends before it starts.", "until");
    }
    setNotes(
      await download("GET /report", {
        since: inMyZone(since),
        until: inMyZone(until),
        tags: tag ? [tag] : undefined,
        status: status as Asked["status"],
        format: format as Asked["format"],
        consumer: consumer.value,
      }),
    );
  });
  return (
    <Card title="Register of changes">
      <Form
        action={action}
        buttons={<Button icon={Download} busy={action.busy}>Download the register</Button>}
      >
        <p class="hint">
          Every alert of a period, with the notes on it. The page also counts each watch's checks and
          failures. Its times are in UTC.
        </p>
        <MomentField {...field("since")} label="From" hint="Leave it empty to start with the first change." />
        <MomentField
          {...field("until")}
          label="Up to and including"
          hint="Leave it empty to go up to the present."
        />
        {tags.length > 0 && (
          <SelectField
            {...field("tag")}
            label="Watches"
            choices={[["", "All"], ...tags.map(({ tag }) => [tag, `Tagged ${tag}`] as const)]}
          />
        )}
        <SelectField {...field("status")} label="Changes" choices={STATUSES} />
        <SelectField {...field("format")} label="As" choices={FORMATS} />
        <Downloaded what="The register" notes={notes} />
      </Form>
    </Card>
  );
}
