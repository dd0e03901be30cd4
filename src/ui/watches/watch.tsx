/** One watch: how it is doing, its rules in plain words, and its history. */
import { MousePointerClick, Pause, Pencil, Play, RefreshCw, Trash2, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useLocation, useRoute } from "preact-iso";
import { addressAt } from "../../core/dated_request.ts";
import { shownName } from "../../core/titles.ts";
import { groupRulesOf, groupWords } from "../options/group_words.ts";
import { pastAlready, rulesOf, timesOf } from "../options/words.ts";
import { Button } from "../parts/controls.tsx";
import { Card, Header, PageLink } from "../parts/screen.tsx";
import { Failed, Loaded, Notice } from "../parts/states.tsx";
import { Due, Time } from "../parts/time.tsx";
import { Timeline } from "../past/timeline.tsx";
import { act, tell, useAction } from "../state/acting.ts";
import { call, type WatchInFull } from "../state/api.ts";
import { mayChange, server } from "../state/live.ts";
import { useLive } from "../state/loading.ts";
import { backTo } from "../state/place.ts";
import { outcomeOf, toWatches } from "./actions.ts";
import { PausedBy, RuleEditors } from "./editors.tsx";
import { Evidence } from "./evidence.tsx";
import { Mutes } from "./mutes.tsx";
import { Boards, Offers } from "./group.tsx";
import { Health } from "./health.tsx";
import { LetIn } from "./login.tsx";
import { Members } from "./members.tsx";
import { AcceptRepair } from "./repair.tsx";

const BACK: [string, string] = ["Watches", "/watches"];

export function Watch(): JSX.Element {
  const loading = useLive("GET /watches/{id}", { id: Number(useRoute().params.id) });
  return (
    <>
      {!loading.data && <Header title="A watch" back={BACK} />}
      <Loaded from={loading}>{(watch) => <Opened watch={watch} />}</Loaded>
    </>
  );
}

function Opened({ watch }: { watch: WatchInFull }): JSX.Element {
  const { id, url, paused, removed, error, notes = [], last_checked_at, due_at } = watch,
    { route } = useLocation();
  const mayCheck = mayChange.value && !removed, mayEdit = mayCheck && !watch.parent, ids = [id];
  const check = useAction(async () =>
    tell({ text: outcomeOf(await call("POST /watches/{id}/check", { id })) })
  );
  const mend = mayEdit && (
    <a
      class="button"
      href={`/watches/${id}/${error?.code === "selector_no_match" && mayPick(watch) ? "pick" : "edit"}`}
    >
      {error?.repair ? "Choose another" : watch.needs_login ? "Other ways" : "Fix it"}
    </a>
  );
  const accept = mayEdit && error?.repair && <AcceptRepair watch={watch} place={error.repair} />;
  const letIn = mayEdit && <LetIn watch={watch} />;
  const restore = mayChange.value && !watch.parent && (
    <Button
      icon={Undo2}
      onClick={() => act(() => toWatches({ action: "restore", ids }))}
    >
      Bring it back
    </Button>
  );
  const remove = () =>
    act(async () => {
      const toast = await toWatches({ action: "remove", ids });
      if (toast) route(backTo("/watches"));
      return toast;
    });
  return (
    <>
      <Header
        title={shownName(watch.name, url)}
        back={BACK}
        about={
          <>
            <PageLink url={watch.parent ? url : addressAt(watch, Date.now())} />{" "}
            {watch.tags.map((tag) => <bdi key={tag} class="badge">{tag}</bdi>)}
          </>
        }
        actions={mayCheck && (
          <>
            <Button icon={RefreshCw} busy={check.busy} onClick={check.run}>Check now</Button>
            {mayEdit && (
              <>
                <Button
                  icon={paused ? Play : Pause}
                  onClick={() => act(() => toWatches({ action: paused ? "resume" : "pause", ids }))}
                >
                  {paused ? "Resume" : "Pause"}
                </Button>
                <a class="button" href={`/watches/${id}/edit`}>
                  <Pencil /> Edit
                </a>
              </>
            )}
          </>
        )}
      />
      {removed && <Notice action={restore}>This watch has been removed. Its history is kept.</Notice>}
      {watch.parent && (
        <Notice>
          This is a link that{" "}
          <a href={`/watches/${watch.parent_id}`}>
            <bdi>{watch.parent}</bdi>
          </a>{" "}
          follows. Its rules are set there.
        </Notice>
      )}
      <Failed of={check.error} />
      {error && !removed && <Notice kind="fault" action={<>{accept}{letIn}{mend}</>}>{error.message}</Notice>}
      {notes.map((note) => (
        <Notice key={note} kind="warning" action={<>{!error && letIn}{mend}</>}>{note}</Notice>
      ))}
      {watch.read_in_part && !removed && <Notice action={mend}>{watch.read_in_part}</Notice>}
      <dl class="facts card">
        <div>
          <dt>Health</dt>
          <dd>
            <Health watch={watch} />
            <PausedBy watch={watch} />
          </dd>
        </div>
        <div>
          <dt>Last checked</dt>
          <dd>{last_checked_at ? <Time at={last_checked_at} /> : "Not yet"}</dd>
        </div>
        <div>
          <dt>Next check</dt>
          <dd>{due_at ? <Due at={due_at} /> : "None"}</dd>
        </div>
        <div>
          <dt>How often</dt>
          <dd>{timesOf(watch.every ?? server.value!.every, watch.time_zone)}</dd>
        </div>
      </dl>
      <Offers watch={watch} />
      {watch.section && <Members id={id} section={watch.section} />}
      <div class="split">
        <Timeline id={id} checkedAt={last_checked_at} />
        <div class="stack">
          <Card
            title="Rules"
            aside={mayEdit && mayPick(watch) && (
              <a class="button quiet" href={`/watches/${id}/pick`}>
                <MousePointerClick /> Pick a part
              </a>
            )}
          >
            <ul class="points">
              {[
                ...rulesOf({ ...watch, ...groupRulesOf(watch) }, watch.product?.currency),
                ...groupWords(watch),
                ...pastAlready(watch.when_price, watch.group ? undefined : watch.product),
              ].map((rule) => <li key={rule}>{rule}</li>)}
            </ul>
            <RuleEditors watch={watch} />
          </Card>
          <Boards watch={watch} />
          <Mutes watch={watch} mayEdit={mayEdit} />
          {mayChange.value && watch.hash && <Evidence watch={watch} />}
          {mayEdit && <Button look="quiet danger" icon={Trash2} onClick={remove}>Remove this watch</Button>}
        </div>
      </div>
    </>
  );
}

function mayPick({ type = "auto", read_as = "html" }: WatchInFull): boolean {
  return (type === "auto" || type === "html") && read_as === "html";
}
