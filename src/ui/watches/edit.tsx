/** Editing a watch, with what new rules would have done to its past. */
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { OPTIONS } from "../../core/options/table.ts";
import { count } from "../../util/text.ts";
import { spellOptions } from "../../web/labels.ts";
import { Fields, mainOptions, MoreFields } from "../options/fields.tsx";
import {
  type Edit,
  editOf,
  erasedBy,
  type Option,
  SECRET_OPTIONS,
  storedValuesOf,
  type Values,
  valuesOf,
} from "../options/values.ts";
import { Button } from "../parts/controls.tsx";
import { Form } from "../parts/form.tsx";
import { ask } from "../parts/question.tsx";
import { Card, Sample } from "../parts/screen.tsx";
import { Loaded, Notice } from "../parts/states.tsx";
import { Time } from "../parts/time.tsx";
import { tell, useAction } from "../state/acting.ts";
import type { WatchInFull } from "../state/api.ts";
import { useDraft } from "../state/drafts.ts";
import { useCall, useOnRequest, useSettled } from "../state/loading.ts";
import { checkSoon, saveDraft, savedToast } from "./actions.ts";
import { EditScreen } from "./edit_screen.tsx";
import { isRule } from "./editors.tsx";
import { WishTrial } from "./wish_trial.tsx";

const MAX_SAMPLE_LINES = 40;

const isSubject = (option: string) => OPTIONS[option as Option].subject;

export function EditWatch(): JSX.Element {
  return <EditScreen title="Edit the watch">{(watch) => <Editor opened={watch} />}</EditScreen>;
}

function Editor({ opened }: { opened: WatchInFull }): JSX.Element {
  const [watch, setWatch] = useState(opened), { id } = watch, { route } = useLocation();
  const saved = storedValuesOf(watch), usual = valuesOf({});
  const draft = useDraft<Values>(`watch ${id}`, saved, SECRET_OPTIONS, watch.revision);
  const editing = {
    values: draft.value,
    set: draft.set,
    stored: { id, values: saved },
    product: watch.product,
  };
  const leave = () => (route(`/watches/${id}`), draft.clear());
  const save = useAction(async () => {
    const edit = editOf(saved, draft.value);
    if (!await mayErase(erasedBy(saved, draft.value))) return;
    if (typeof edit.keep === "number" && !await mayKeep(edit.keep, watch.keep)) return;
    const answer = await saveDraft(id, edit, draft, setWatch);
    // Whether a new way of fetching or reading works should show now, and not at its next time.
    const isTried = Object.keys(edit).some((option) =>
      !isRule(option) && !["listing", "judge"].includes(OPTIONS[option as Option].stage)
    );
    if (isTried) await checkSoon(id);
    leave();
    tell(savedToast(answer));
  });
  return (
    <div class="split">
      <div class="card">
        <Form
          action={save}
          draft={draft}
          isLong
          buttons={
            <>
              <Button onClick={leave}>Cancel</Button>
              <Button look="primary" busy={save.busy}>Save</Button>
            </>
          }
        >
          <Fields options={["url"]} editing={editing} />
          <div class="fields columns">
            <Fields
              options={["name", "every", "time_zone", ...mainOptions(draft.value), "tags"]}
              editing={editing}
            />
          </div>
          <Fields options={["about"]} editing={editing} />
          <MoreFields
            editing={editing}
            open={(Object.keys(saved) as Option[]).filter((option) =>
              draft.value[option] !== usual[option] && option !== "type"
            )}
          />
        </Form>
      </div>
      <div class="stack following">
        <Trial id={id} saved={saved} values={useSettled(draft.value, 400)} />
      </div>
    </div>
  );
}

async function mayErase(secrets: Option[]): Promise<boolean> {
  const says = [
    `This edit erases what is saved under ${spellOptions(secrets)}, and that cannot be undone.`,
    "A secret goes only to the site that it was given for, and a browser sends no request body.",
  ];
  return secrets.length === 0 ||
    await ask({ title: "Erase the saved secrets?", says, yes: "Erase and save" });
}

async function mayKeep(keep: number, before: number | null | undefined): Promise<boolean> {
  const says = [
    `This erases the stored versions${
      keep > 0 ? ` beyond the latest ${keep}` : ""
    }, and that cannot be undone.`,
    "Those that belong to an alert stay.",
  ];
  return keep >= (before ?? Infinity) ||
    await ask({ title: "Erase earlier versions?", says, yes: "Erase and save" });
}

/** What the edit so far would do, before it is saved. */
function Trial({ id, saved, values }: { id: number; saved: Values; values: Values }): JSX.Element {
  let edit: Edit = {};
  try {
    edit = editOf(saved, values);
  } catch {
    // Saving says what is wrong, beside its field.
  }
  const rules = Object.fromEntries(Object.entries(edit).filter(([option]) => isRule(option)));
  return (
    <Card title="Before you save">
      <div class="trial" aria-live="polite">
        {Object.keys(edit).some(isSubject)
          ? <NewSubject id={id} edit={edit} />
          : Object.keys(rules).length > 0
          ? <Backtest id={id} rules={rules} />
          : !edit.about && (
            <p class="meta">
              Change a rule, and you'll see here what it would have done to this watch's past alerts.
            </p>
          )}
        {!!edit.about && <WishTrial id={id} rules={{ ...rules, about: edit.about }} />}
      </div>
    </Card>
  );
}

function Backtest({ id, rules }: { id: number; rules: Edit }): JSX.Element {
  return (
    <Loaded
      from={useCall("POST /watches/{id}/backtest", { id, ...rules })}
    >
      {({ stays, goes, new: added, quiet, unknown, steps, notes = [] }) => (
        <>
          <p>
            {stays + goes + added + quiet === 0
              ? "There is no past change to try this on."
              : goes + added === 0
              ? `This would have made no difference to its ${count(stays, "past alert")}.`
              : goes === 0
              ? (
                <>
                  This would have <b>added {count(added, "alert")}</b>, and silenced none.
                </>
              )
              : (
                <>
                  Of its {count(stays + goes, "past alert")}, this would have <b>silenced {goes}</b> and kept
                  {" "}
                  {stays}
                  {added > 0 && (
                    <>
                      , and <b>added {added}</b>
                    </>
                  )}.
                </>
              )}
            {unknown > 0 &&
              ` ${count(unknown, "change")} could not be tried, since the text is no longer kept.`}
          </p>
          {notes.map((note) => <Notice key={note} kind="warning">{note}</Notice>)}
          <ul>
            {steps.map(({ version, outcome, gist, at }) => (
              <li key={version}>
                <span class={outcome === "goes" ? "badge" : "badge good"}>
                  {outcome === "goes" ? "Silenced" : "Added"}
                </span>{" "}
                <bdi>{gist}</bdi>{" "}
                <span class="meta">
                  <Time at={at} />
                </span>
              </li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}

function NewSubject({ id, edit }: { id: number; edit: Edit }): ComponentChildren {
  const preview = useOnRequest("POST /preview", { watch_id: id, ...edit });
  return (
    <>
      <p>
        {"url" in edit
          ? "At another address the watch starts afresh, with no alert for the difference."
          : "This changes what is read. You'll still hear of any change since the last check."}
      </p>
      <Button onClick={preview.ask}>
        See what it would read
      </Button>
      {preview.isAsked && (
        <Loaded
          from={preview}
          waiting="Looking at the page…"
        >
          {(seen) =>
            seen?.error ? <Notice kind="fault">{seen.error.message}</Notice> : (
              <>
                {seen?.notes?.map((note) => <Notice key={note} kind="warning">{note}</Notice>)}
                <Sample lines={seen?.text?.split("\n", MAX_SAMPLE_LINES)} />
              </>
            )}
        </Loaded>
      )}
    </>
  );
}
