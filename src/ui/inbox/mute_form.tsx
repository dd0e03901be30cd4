/** What a mute of a change of text would cover, and the choice between these values and any. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clip, count } from "../../util/text.ts";
import { Button } from "../parts/controls.tsx";
import { Fold, Form } from "../parts/form.tsx";
import { Loaded, Notice } from "../parts/states.tsx";
import { tell, useAction } from "../state/acting.ts";
import { call, type Result } from "../state/api.ts";
import { quote, toastOf } from "../state/effects.ts";
import { useCall, useLoading } from "../state/loading.ts";
import { consumer } from "../state/me.ts";
import type { Opened } from "./item.ts";

type Muted = Result<"POST /inbox/{seq}/mute">;
type Choice = Muted["choices"][number];

const MAX_QUOTED_CHARS = 90;

/** With `entered`, Enter was pressed before the form had loaded. */
export function MuteForm(
  { item: { seq, title }, onClose, onDone, entered }: Opened & { entered: boolean },
): JSX.Element {
  const request = { seq, consumer: consumer.value };
  const likely = useCall("POST /inbox/{seq}/mute", { ...request, dry_run: true });
  const [chosen, setChosen] = useState<number[]>();
  const trial = useLoading(
    async (signal) =>
      chosen &&
      await call("POST /inbox/{seq}/mute", { ...request, any_at: chosen, dry_run: true }, { signal }),
    [seq, chosen],
  );
  const choices = likely.data?.choices ?? [];
  const anyAt = chosen ?? choices.filter(({ values }) => values === "any").map(({ line }) => line);
  const action = useAction(async () => {
    const any_at = choices.length > 0 ? anyAt : undefined;
    const muted = await call("POST /inbox/{seq}/mute", { ...request, any_at, review: true });
    const { text, undo } = toastOf(muted.effect, {
      done: promiseOf(muted),
      what: `muting ${quote(title)}`,
      already: "This was muted already.",
    });
    const twins = muted.reviewed.filter((one) => one !== seq).length;
    tell({
      text: twins > 0 ? `${text} ${count(twins, "other like it is", "others like it are")} done too.` : text,
      undo,
    });
    onClose();
    onDone?.();
  });
  useEffect(() => void (entered && likely.data && action.run()), [!!likely.data]);
  const choose = ({ line }: Choice, isAny: boolean) =>
    setChosen([...anyAt.filter((one) => one !== line), ...isAny ? [line] : []]);
  return (
    <Loaded from={likely}>
      {(first) => (
        <Form
          action={action}
          buttons={<Button look="primary" busy={action.busy} takesFocus>Don't tell me</Button>}
        >
          {choices.map((choice) => (
            <Values
              key={choice.line}
              choice={choice}
              isAny={anyAt.includes(choice.line)}
              onChoose={(isAny) => choose(choice, isAny)}
            />
          ))}
          {trial.error
            ? <Notice kind="fault">{trial.error.message}</Notice>
            : <Cover muted={trial.data ?? first} />}
        </Form>
      )}
    </Loaded>
  );
}

function Values(
  { choice: { line, was, now }, isAny, onChoose }: {
    choice: Choice;
    isAny: boolean;
    onChoose(isAny: boolean): void;
  },
): JSX.Element {
  const option = (any: boolean, label: string, hint: string) => (
    <label>
      <input type="radio" name={`values-${line}`} checked={any === isAny} onChange={() => onChoose(any)} />
      <span>
        {label} <span class="hint">{hint}</span>
      </span>
    </label>
  );
  return (
    <fieldset class="values">
      <legend dir="auto">{clip(was, MAX_QUOTED_CHARS)} → {clip(now, MAX_QUOTED_CHARS)}</legend>
      {option(true, "Any value here", "It can keep changing in silence. An outage or the like still alerts.")}
      {option(false, "Only these values", "A new value still alerts.")}
    </fieldset>
  );
}

function Cover({ muted: { seq, mutes, members, choices, past, twins } }: { muted: Muted }): JSX.Element {
  if (mutes.length === 0) return <p>This watch's rules cover such changes already.</p>;
  const others = twins.filter((one) => one !== seq).length;
  const narrow = choices.filter(({ values }) => values === "these").length;
  const who = `${
    members ? "this watch and the links that it follows keep" : "this watch keeps"
  } quiet, for everybody who uses this server`;
  const rules = (
    <ul class="points">{mutes.map(({ id, description }) => <li key={id} dir="auto">{description}</li>)}</ul>
  );
  return (
    <>
      <p>
        From now on, {who}
        {choices.length > 0 ? ", about the values chosen." : ", about:"}
        {narrow > 0 &&
          ` A new value in ${choices.length > 1 ? `${narrow} of these lines` : "this line"} still alerts.`}
      </p>
      {/* Beside a choice the rules would only repeat it, unless they cover more. */}
      {choices.length > 0
        ? <Fold title="Exactly what is muted" open={mutes.length > choices.length}>{rules}</Fold>
        : rules}
      <p class="hint">
        That would have spared you {past.silenced.length} of its {count(past.alerts, "alert")} so far.{" "}
        {others > 0 && `${count(others, "other new one", "other new ones")} like it will be marked as done. `}
        Any other change still reaches you, and what is silenced stays in the watch's history.
      </p>
    </>
  );
}

/** It promises no more than the mutes keep. */
function promiseOf({ choices }: Muted): string {
  const any = choices.filter(({ values }) => values === "any").length;
  if (choices.length === 0) return "Muted for everybody. Any other change still alerts.";
  if (any === choices.length) return "Muted any value here, for everybody.";
  return any === 0
    ? "Muted these values, for everybody. A new value still alerts."
    : "Muted for everybody. Where you chose only these values, a new one still alerts.";
}
