/** A watch's past: its alerts, failures and recoveries, with the rest folded; and the ways to any other day. */
import { CircleAlert, Ellipsis, Import } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { count } from "../../util/text.ts";
import { Gist, KindIcon } from "../inbox/gist.tsx";
import { Button } from "../parts/controls.tsx";
import { Form } from "../parts/form.tsx";
import { MomentField } from "../parts/moment.tsx";
import { Card } from "../parts/screen.tsx";
import { Loaded } from "../parts/states.tsx";
import { day, Time } from "../parts/time.tsx";
import { useAction } from "../state/acting.ts";
import { ApiError, call, type Result } from "../state/api.ts";
import { usePages } from "../state/loading.ts";
import { Entry, useHistory } from "../watches/history.tsx";

type Page = Result<"GET /watches/{id}/timeline">;
type Happening = Page["happenings"][number];
type Folded = Extract<Happening, { folded: unknown }>["folded"];

/** Only a check adds to a history, so `checkedAt` says when to read it again. */
export function Timeline({ id, checkedAt }: { id: number; checkedAt: string | null }): JSX.Element {
  const pages = usePages<Page>(
    (last, signal) => call("GET /watches/{id}/timeline", { id, before: last?.next_before }, { signal }),
    id,
    { freshness: checkedAt },
  );
  const all = pages.data?.flatMap(({ happenings }) => happenings) ?? [];
  const hasVersions = all.some((one) => "version" in one || "folded" in one) || !!pages.more;
  return (
    <Card
      title="History"
      aside={hasVersions && (
        <span class="links">
          <a href={`/search?watch=${id}`}>Search its past</a>{" "}
          <a href={`/watches/${id}/compare`}>Compare versions</a>
        </span>
      )}
    >
      {hasVersions && <GoToDay id={id} />}
      <Loaded from={pages}>
        {() => (
          <ol class="history">
            {all.length === 0 && <li class="meta">The page has not been read yet.</li>}
            {all.map((one, i) => (
              <Row key={"folded" in one ? `after ${one.folded.after}` : i} id={id} happening={one} />
            ))}
          </ol>
        )}
      </Loaded>
      {pages.more && <Button look="more" onClick={pages.more}>Show earlier ones</Button>}
    </Card>
  );
}

function GoToDay({ id }: { id: number }): JSX.Element {
  const [at, setAt] = useState(""), { route } = useLocation();
  const action = useAction(() =>
    at
      ? Promise.resolve(route(`/watches/${id}/versions/${at}`))
      : Promise.reject(new ApiError("usage", "Choose a day.", "day"))
  );
  return (
    <div class="go-to-day">
      <Form action={action} buttons={<Button>Show</Button>}>
        <MomentField name="day" label="The page as it stood on" value={at} onValue={setAt} />
      </Form>
    </div>
  );
}

function Row({ id, happening }: { id: number; happening: Happening }): JSX.Element {
  if ("version" in happening) return <Entry id={id} entry={happening.version} />;
  if ("folded" in happening) return <Fold id={id} folded={happening.folded} />;
  if ("failed" in happening) return <Failures failed={happening.failed} />;
  const { notice } = happening;
  return (
    <li class="alerted">
      <KindIcon item={notice} />
      <a href={`/changes/${notice.seq}`} dir="auto">
        <Gist text={notice.gist} />
      </a>
      <span class="meta when">
        <Time at={notice.at} exact />
      </span>
    </li>
  );
}

function Failures({ failed }: { failed: Extract<Happening, { failed: unknown }>["failed"] }): JSX.Element {
  const { archived, first_at, at, message } = failed;
  return (
    <li>
      <span class="kind">
        <CircleAlert />
      </span>
      <span>
        {at
          ? `${archived ? "At least " : ""}${count(failed.count, "check")} failed`
          : "Checks may have failed"}
      </span>
      <span class="meta when">
        {at && (day(first_at!) === day(at) ? <Time at={at} exact /> : `${day(first_at!)} – ${day(at)}`)}
      </span>
      {message && <p class="meta">{message}</p>}
      {archived && <p class="meta">The archive of that time cannot be read.</p>}
    </li>
  );
}

function Fold({ id, folded }: { id: number; folded: Folded }): JSX.Element {
  const { imported_from, archived, first_at, last_at } = folded, [isOpen, setOpen] = useState(false);
  const versions = archived ? "Archived versions" : count(folded.count, "version");
  return (
    <>
      <li>
        <span class="kind">{imported_from ? <Import /> : <Ellipsis />}</span>
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {versions} {imported_from ? `imported from ${imported_from}` : "with no alert"}
        </button>
        <span class="meta when">
          {!archived && [...new Set([day(first_at!), day(last_at!)])].join(" – ")}
        </span>
      </li>
      {isOpen && <Unfolded id={id} folded={folded} />}
    </>
  );
}

function Unfolded(
  { id, folded: { before, after, imported_from, count } }: { id: number; folded: Folded },
): ComponentChildren {
  const pages = useHistory(id, count, before), listed = pages.data?.flatMap(({ history }) => history) ?? [];
  const inside = listed.filter((one) => one.version > after && !one.imported_from === !imported_from);
  return (
    <li class="unfolded">
      <Loaded from={pages}>
        {() => (
          <ol class="history">
            {inside.length === 0 && <li class="meta">There are none here.</li>}
            {inside.map((entry) => <Entry key={entry.version} id={id} entry={entry} />)}
          </ol>
        )}
      </Loaded>
      {pages.more && inside.length === listed.length && (
        <Button look="more" onClick={pages.more}>Show more of these</Button>
      )}
    </li>
  );
}
