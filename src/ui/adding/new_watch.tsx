/** The watch that is being added, which the Add screen and the picker share, and the form that finishes it. */
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import type { KeptPick, Picks } from "../../suggest/picking/page_copy.ts";
import { channelFor } from "../alerts/kinds.ts";
import { Fields, mainOptions, MoreFields } from "../options/fields.tsx";
import {
  type Edit,
  type Editing,
  editOf,
  type Option,
  SECRET_OPTIONS,
  type Values,
  valuesOf,
} from "../options/values.ts";
import { Button } from "../parts/controls.tsx";
import { Form, TextField } from "../parts/form.tsx";
import { tell, useAction } from "../state/acting.ts";
import { ApiError, call, putAt } from "../state/api.ts";
import { type Draft, useDraft } from "../state/drafts.ts";
import { withNotes } from "../state/effects.ts";
import { server } from "../state/live.ts";
import { useLive } from "../state/loading.ts";

/** All that has been chosen so far. */
export interface NewWatch {
  /** The address that the reader gave. One that is only in a link from elsewhere is not fetched unasked. */
  asked: string;
  /** The page's title, as a name to start from. */
  title: string;
  /** Which of the offered ways was chosen. */
  way?: string;
  /** What the server chose for fetching the page, which holds for every way to watch it. */
  fetching?: Partial<Values>;
  typed: Partial<Values>;
  picks: Picks<KeptPick>;
  channel: string;
}

/** A new watch before anything is chosen. */
export const UNCHOSEN: NewWatch = {
  asked: "",
  title: "",
  way: undefined,
  fetching: undefined,
  typed: {},
  picks: { watch: [], leave_out: [] },
  channel: "",
};

export function useNewWatch(): Draft<NewWatch> {
  return useDraft("new watch", UNCHOSEN, [...SECRET_OPTIONS, "channel"]);
}

/** The form's values: our defaults, then those of the way that was chosen, then what was typed. */
export function useEditing(way: Partial<Values>, pointed = false): Editing {
  const draft = useNewWatch(), { asked, title, fetching, typed } = draft.value;
  // What somebody pointed at may be the very counter that they are after.
  const usual = { url: asked, name: title, every: server.value!.every, noise: pointed ? "" : "on" };
  return {
    values: { ...valuesOf({}), ...usual, ...fetching, ...way, ...typed },
    set: (some) => draft.set({ typed: { ...typed, ...some } }),
  };
}

/** The options that a form's values set. */
function optionsIn(values: Values): Edit & { url: string } {
  return { ...editOf(valuesOf({}), values), url: values.url };
}

const FETCHING = [
  "url",
  "adapter",
  "wait_for",
  "wait",
  "steps",
  "decline_consent",
  "timeout",
  "basic_auth",
  "headers",
  "language",
  "user_agent",
  "method",
  "body",
  "encoding",
] as const;

/** Only those that say how the page is fetched. */
export function fetchingIn(values: Values): Edit & { url: string } {
  return optionsIn({
    ...valuesOf({}),
    ...Object.fromEntries(FETCHING.map((option) => [option, values[option]])),
  });
}

interface Finishing {
  editing: Editing;
  /** The options that were settled elsewhere. With these there are no folds, and only what was typed in them shows. */
  fixed?: string[];
  /** A fault in a field that looking at the page has met. */
  fault?: ApiError;
  also?: ComponentChildren;
}

export function Finish({ editing, fixed, fault, also }: Finishing): JSX.Element {
  const draft = useNewWatch(), { route } = useLocation(), { channel, typed } = draft.value;
  const main: Option[] = ["name", "every", "time_zone", ...mainOptions(editing.values), "tags"];
  const [typedEarlier] = useState(Object.keys(typed) as Option[]);
  const lacksChannel = useLive("GET /channels", {}).data?.channels.length === 0;
  const action = useAction(async () => {
    const options = optionsIn(editing.values);
    if (lacksChannel && channel.trim()) await addChannel(channel.trim());
    const { watch, notes } = await call("POST /watches", options);
    route(`/watches/${watch.id}`);
    draft.clear();
    tell(withNotes({ text: "Watching. You'll hear when it changes." }, notes));
  });
  const [error, setError] = useState<ApiError>();
  useEffect(() => setError(action.error), [action.error]);
  useEffect(() => setError(fault), [fault]);
  // A password that was pasted with the address is no earlier change.
  const isChanged = !fixed && Object.keys(typed).some((option) => option !== "basic_auth");
  return (
    <Form
      action={{ ...action, error }}
      isLong
      draft={{ isChanged, clear: () => draft.set({ typed: {} }) }}
      buttons={
        <>
          {also}
          <Button look="primary" busy={action.busy}>Start watching</Button>
        </>
      }
    >
      <div class="fields columns">
        <Fields options={main} editing={editing} />
      </div>
      {lacksChannel && (
        <TextField
          name="channel"
          label="Also send alerts to"
          placeholder="https://ntfy.sh/my-topic"
          hint={
            <>
              Optional. Paste an ntfy topic, or a webhook from Slack, Discord or Teams. For email and more,
              see <a href="/alerts">Alerts</a>.
            </>
          }
          value={channel}
          onValue={(channel) => draft.set({ channel })}
        />
      )}
      {!fixed && <Fields options={["about"]} editing={editing} />}
      {fixed
        ? (
          <Fields
            options={typedEarlier.filter((one) => ![...main, ...fixed].includes(one))}
            editing={editing}
          />
        )
        : <MoreFields editing={editing} open={typedEarlier} />}
    </Form>
  );
}

async function addChannel(link: string): Promise<void> {
  await Promise.try(() => call("POST /channels", channelFor(link))).catch(putAt("channel"));
}
