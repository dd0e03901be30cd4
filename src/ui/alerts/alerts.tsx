/** Where alerts go, and whether they get there. */
import { Bell, Pencil, Send, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../util/text.ts";
import { Button } from "../parts/controls.tsx";
import { Confirm } from "../parts/question.tsx";
import { Header } from "../parts/screen.tsx";
import { Loaded, Notice } from "../parts/states.tsx";
import { Due, Time } from "../parts/time.tsx";
import { tell, useAction } from "../state/acting.ts";
import { call, type Result } from "../state/api.ts";
import { may, mayChange, pulse, server, you } from "../state/live.ts";
import { useLive } from "../state/loading.ts";
import { KINDS } from "./kinds.ts";

export type Channel = Result<"GET /channels">["channels"][number];

/** A channel's least importance, in words. */
export const THRESHOLDS = [["low", "All changes"], ["normal", "All but minor changes"], [
  "high",
  "Only important changes",
]] as const;

/** When a channel can send, without typing. */
export const DIGESTS = [
  ["", "At once"],
  ["0 8 * * *", "Every morning at 8"],
  ["0 8 * * 1-5", "On weekdays at 8"],
  ["0 8 * * 1", "On Mondays at 8"],
] as const;

export function Alerts(): JSX.Element {
  return (
    <>
      <Header title="Alerts" about="Every change lands in the inbox. These also bring it to you." />
      <Loaded from={useLive("GET /channels", {})}>
        {({ channels }) =>
          channels.length === 0
            ? <Notice>Alerts go nowhere else yet.{mayChange.value && " Choose a way below."}</Notice>
            : channels.map((channel) => <ChannelCard key={channel.name} channel={channel} />)}
      </Loaded>
      {mayChange.value && (
        <section class="ways small">
          <h2>Add a way to be told</h2>
          {Object.entries(KINDS).map(([key, kind]) => (
            <a key={key} class="way" href={`/alerts/new/${key}`}>
              <kind.icon />
              <b>{kind.label}</b>
              <span>{kind.about}</span>
            </a>
          ))}
        </section>
      )}
    </>
  );
}

function ChannelCard({ channel }: { channel: Channel }): JSX.Element {
  const {
    name,
    kind,
    tags,
    backlog,
    waiting = 0,
    rejected,
    digest,
    last_error,
    last_delivered_at,
    retry_at,
    next_digest_at,
  } = channel;
  const Icon = KINDS[kind!]?.icon ?? Bell,
    [tested, setTested] = useState<Result<"POST /channels/{name}/test">>();
  const [removing, setRemoving] = useState(false);
  const test = useAction(
    async () => (setTested(undefined), setTested(await call("POST /channels/{name}/test", { name }))),
  );
  const retry = useAction(() => call("POST /deliver", { rejected: rejected > 0 }));
  const remove = useAction(
    async () => (await call("DELETE /channels/{name}", { name }), tell({ text: `Removed ${name}.` })),
  );
  const { owner } = channel, isMine = owner !== undefined && owner === you.value;
  const mayEdit = mayChange.value && (isMine || may("manage_channels"));
  const facts = [
    pulse.value?.has_accounts && (isMine ? "Yours" : owner ? `Of ${owner}` : "Shared"),
    KINDS[kind!]?.label !== name && KINDS[kind!]?.label,
    kind !== "heartbeat" &&
    (DIGESTS.find(([times]) => times === (digest ?? ""))?.[1] ?? `At the times ${digest}`),
    kind !== "heartbeat" && (tags.length > 0 ? `Only ${tags.join(", ")}` : "All watches"),
    channel.min_importance !== "low" && THRESHOLDS.find(([level]) => level === channel.min_importance)![1],
  ];
  const fault = test.error ?? retry.error, { failed_test } = channel;
  return (
    <section class="card channel">
      <header>
        <span class="kind changed">
          <Icon />
        </span>
        <div>
          <h2>{name}</h2>
          <p class="meta">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        {(mayEdit || (isMine && server.value?.read_only === false)) && (
          <div class="actions">
            {mayEdit && (
              <>
                <Button icon={Send} label={name} busy={test.busy} onClick={test.run}>Send a test</Button>
                <a
                  class="button"
                  href={`/alerts/edit/${encodeURIComponent(name)}`}
                  aria-label={`Edit: ${name}`}
                >
                  <Pencil /> Edit
                </a>
              </>
            )}
            <Button look="quiet icon danger" icon={Trash2} label={name} onClick={() => setRemoving(true)}>
              Remove
            </Button>
          </div>
        )}
      </header>
      <p class="meta">
        {last_delivered_at
          ? (
            <>
              Last sent <Time at={last_delivered_at} />.
            </>
          )
          : "Nothing sent yet."} {backlog > waiting
          ? <b>{count(backlog - waiting, "alert is", "alerts are")} waiting to be sent.</b>
          : !waiting && "Nothing is waiting. "}
        {next_digest_at && (
          <>
            The next summary{waiting > 0 && `, with ${count(waiting, "alert")} so far,`} is due{" "}
            <Due at={next_digest_at} />.
          </>
        )}
      </p>
      {(channel.failing || rejected > 0) && (
        <Notice
          kind="fault"
          action={mayEdit && kind !== "heartbeat" && (
            <Button busy={retry.busy} onClick={retry.run}>Try again now</Button>
          )}
        >
          {rejected > 0 && `It refused ${count(rejected, "alert")}. `}
          {last_error?.message} {retry_at && (
            <>
              The next try is <Due at={retry_at} />.
            </>
          )}
        </Notice>
      )}
      {channel.unknown_tags && (
        <Notice kind="warning">
          No watch has the tag {channel.unknown_tags.join(" or ")}, so that brings nothing here.
        </Notice>
      )}
      {fault && <Notice kind="fault">That did not work. {fault.message}</Notice>}
      {failed_test && !test.busy && !tested?.ok && (
        <Notice kind="fault">
          The test did not work, <Time at={failed_test.at} />. {failed_test.message}
        </Notice>
      )}
      {tested?.ok && <Notice kind="good">The test was sent. Look whether it has arrived.</Notice>}
      {removing && (
        <Confirm
          title={`Remove ${name}?`}
          no="Keep it"
          yes="Remove it"
          action={remove}
          onClose={() => setRemoving(false)}
        >
          <p>
            Its address is erased, so this cannot be undone.
            {backlog > 0 &&
              ` ${count(backlog, "alert")} will not be sent there, but the inbox keeps every one.`}
          </p>
        </Confirm>
      )}
    </section>
  );
}
