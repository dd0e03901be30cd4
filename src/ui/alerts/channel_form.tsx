/** Adding a place for alerts to go, or changing one. */
import { Compass } from "lucide-preact";
import type { JSX } from "preact";
import { useLocation, useRoute } from "preact-iso";
import { useState } from "preact/hooks";
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { Button } from "../parts/controls.tsx";
import { Form, SelectField, TextField } from "../parts/form.tsx";
import { Header } from "../parts/screen.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { tell, useAction } from "../state/acting.ts";
import { ApiError, asApiError, call, type Result, withQuery } from "../state/api.ts";
import { useDraft } from "../state/drafts.ts";
import { may, pulse, you } from "../state/live.ts";
import { useCall, useLive } from "../state/loading.ts";
import { type Channel, DIGESTS, THRESHOLDS } from "./alerts.tsx";
import { addressOf, type Answers, type ChannelKind, KINDS, questionAt } from "./kinds.ts";

const BACK: [string, string] = ["Alerts", "/alerts"];
/** A link or a topic is all that it takes to post there. */
const SECRETS = ["url", "topic", "password", "token", "secret"];

const SAVED = `What is saved shows as ${HIDDEN_SECRET}. Leave that as it is to keep it.`;
const SAVED_UNSEEN = "One is saved. Leave this as it is to keep it.";

export function NewChannel(): JSX.Element {
  const { kind } = useRoute().params;
  return Object.hasOwn(KINDS, kind!) ? <ChannelForm kind={kind!} /> : <Missing />;
}

export function EditChannel(): JSX.Element {
  const name = useRoute().params.name!;
  const loading = useCall("GET /channels/{name}", { name });
  if (loading.error?.code === "unknown_channel") return <Missing />;
  return (
    <Loaded from={loading}>
      {(opened) => (
        <ChannelForm key={opened.channel.name} kind={opened.channel.kind ?? "webhook"} opened={opened} />
      )}
    </Loaded>
  );
}

function Missing(): JSX.Element {
  return (
    <>
      <Header title="Alerts" back={BACK} />
      <Empty icon={Compass} title="There is nothing by that name" />
    </>
  );
}

function ChannelForm(
  { kind: key, opened }: { kind: string; opened?: Result<"GET /channels/{name}"> },
): JSX.Element {
  const kind = KINDS[key]!, { route } = useLocation(), heartbeat = key === "heartbeat";
  const [stored, setStored] = useState(opened), channel = stored?.channel;
  const saved: Answers = stored && stored.url !== HIDDEN_SECRET ? kind.answers(stored.url) : {};
  const choosesOwner = may("manage_channels") && pulse.value?.has_accounts;
  const usual = {
    ...saved,
    owner: (channel ? channel.owner : you.value) ?? "",
    tags: channel?.tags.join(", ") ?? "",
    digest: channel?.digest ?? "",
    min_importance: channel?.min_importance ?? "low",
    secret: "",
  };
  const draft = useDraft<Record<string, string>>(
    `channel ${channel?.name ?? `new ${key}`}`,
    usual,
    SECRETS,
    stored?.revision,
  );
  const typed: Answers = { name: usualName(kind, draft.value.owner), ...draft.value };
  const field = (name: string) => ({
    name,
    value: typed[name] ?? "",
    onValue: (value: string) => draft.set({ [name]: value }),
  });
  const save = useAction(async () => {
    const keepsAddress = channel &&
      kind.questions.every(({ name }) => (typed[name] ?? "") === (saved[name] ?? ""));
    // What was left alone is not sent, since a colleague may have changed it.
    const edited = (name: keyof typeof usual) =>
      channel && typed[name] === usual[name] ? undefined : typed[name];
    const edit = {
      name: channel?.name ?? typed.name!.trim(),
      url: keepsAddress ? undefined : addressOf(kind, typed, saved),
      owner: choosesOwner ? edited("owner") : undefined,
      ...heartbeat ? { heartbeat } : {
        tags: edited("tags")?.split(","),
        min_importance: edited("min_importance") as Channel["min_importance"] | undefined,
        digest: edited("digest"),
        time_zone: edited("digest") && Intl.DateTimeFormat().resolvedOptions().timeZone,
        secret: typed.secret || undefined,
      },
    };
    const { note } = await (channel
      ? call("PATCH /channels/{name}", { ...edit, based_on: draft.basedOn })
      : call("POST /channels", { ...edit, url: edit.url! })).catch(async (error) => {
        const { code, message, field } = asApiError(error);
        if (code === "stale_edit") {
          const newer = await call("GET /channels/{name}", { name: edit.name });
          setStored(newer);
          draft.rebase(newer.revision);
          throw new ApiError(code, `${message} Save again to replace that with yours.`);
        }
        const kept = kind.questions.find(({ name }) =>
          typed[name]?.includes(HIDDEN_SECRET)
        );
        if (code === "secret_missing") throw new ApiError(code, message, kept?.name);
        throw new ApiError(code, message, field === "url" ? questionAt(kind, code).name : field);
      });
    route(withQuery("/alerts", { saved: edit.name }));
    draft.clear();
    tell(note ? { text: note, failed: true } : { text: "Saved. Send a test, to be sure that it arrives." });
  });
  const questions = kind.questions.map(({ name, label, hint, placeholder, secret, optional }) => (
    <TextField
      key={name}
      {...field(name)}
      label={optional ? `${label} (optional)` : label}
      hint={saved[name]?.includes(HIDDEN_SECRET) ? (secret ? SAVED_UNSEEN : SAVED) : hint}
      placeholder={placeholder}
      kind={secret && "secret"}
    />
  ));
  return (
    <>
      <Header title={channel?.name ?? kind.label} back={BACK} about={kind.about} />
      <div class="card narrow">
        <Form action={save} draft={draft} buttons={<Button look="primary" busy={save.busy}>Save</Button>}>
          {channel && Object.keys(saved).length === 0 && (
            <p class="hint">Where it goes cannot be shown here. Leave these empty to keep it.</p>
          )}
          {questions}
          {!channel && <TextField {...field("name")} label="Name" />}
          {choosesOwner && <OwnerField {...field("owner")} />}
          {!heartbeat && (
            <div class="fields columns">
              <SelectField {...field("digest")} label="When" choices={DIGESTS} other="0 8 * * 1-5" />
              <SelectField
                {...field("min_importance")}
                label="Which changes"
                choices={THRESHOLDS}
                hint="That a watch is failing, or works again, is always sent."
              />
              <TextField {...field("tags")} label="Only watches with these tags (optional)" />
            </div>
          )}
          {key === "webhook" && (
            <TextField
              {...field("secret")}
              label="Signing key (optional)"
              kind="secret"
              hint={channel && "Leave it empty to keep the one that is saved."}
            />
          )}
        </Form>
      </div>
    </>
  );
}

/** No two channels have one name, whoever's they are. */
function usualName({ label }: ChannelKind, owner?: string): string {
  return owner ? `${label} for ${owner.replace(/[^\p{L}\p{N}]+/gu, " ").slice(0, 30)}`.trim() : label;
}

function OwnerField(field: { name: string; value: string; onValue(value: string): void }): JSX.Element {
  const names = useLive("GET /people", {}).data?.people.map(({ name }) => name) ??
    [field.value].filter(Boolean);
  return (
    <SelectField
      {...field}
      label="Whose it is"
      hint="A person's own also brings what is assigned to them, and is removed with them."
      choices={[["", "Shared"], ...names.map((name) => [name, name] as const)]}
    />
  );
}
