import * as z from "zod";
import { checkChannelName, readChannelEdit } from "../../app/delivery/channel_edit.ts";
import {
  addChannel,
  type ChannelEdit,
  editChannel,
  removeChannel,
  type SavedChannel,
  showChannel,
  testChannel,
} from "../../app/delivery/channels.ts";
import { deliverNow } from "../../app/delivery/deliver.ts";
import { listChannels } from "../../app/delivery/list_channels.ts";
import { endpoint } from "../endpoint.ts";
import { about } from "../refusal.ts";
import * as s from "./shapes.ts";

const CHANNEL = s.named(
  "Channel",
  z.object({
    name: s.text,
    kind: s.text.nullable(),
    tags: s.texts,
    min_importance: s.IMPORTANCE,
    backlog: s.whole,
    failing: s.flag,
    rejected: s.whole,
    last_delivered_at: s.time.nullable(),
    last_error: s.FAILURE.extend({ at: s.time }).nullable(),
    retry_at: s.time.nullable(),
    ...z.object({
      digest: s.text,
      time_zone: s.text,
      waiting: s.whole,
      next_digest_at: s.time,
      unknown_tags: s.texts,
      owner: s.text,
      failed_test: s.FAILURE.extend({ at: s.time }),
    })
      .partial().shape,
  }),
);
const SAVED = z.object({ channel: CHANNEL, note: s.text.optional() });
const url = s.text.describe(
  "As on the command line. In an edit, (secret) keeps a saved secret, for the same host",
);
const EDIT = {
  name: s.text,
  secret: s.text.max(4096).optional().describe("A webhook's signing key"),
  tags: s.tags,
  digest: s.text.max(200).optional().describe("Cron's times for one message with all that has come"),
  time_zone: s.text.max(100).optional(),
  min_importance: s.IMPORTANCE.optional().describe("It leaves out less important changes, and no notice"),
  heartbeat: s.flag.optional(),
  owner: s.text.max(200).optional().describe("Whose it is, by default its maker's. Empty, it is shared"),
};

/** Checks each member on its own first. What is wrong after that is nearly always the address. */
async function save(
  { name, url, ...rest }: z.output<z.ZodObject<typeof EDIT>> & { url?: string },
  work: (name: string, edit: ChannelEdit) => Promise<SavedChannel>,
): Promise<SavedChannel> {
  await about("name", () => checkChannelName(name));
  for (const [key, value] of Object.entries(rest)) await about(key, () => readChannelEdit({ [key]: value }));
  return await about(
    "url",
    () => about("name", () => work(name, { ...rest, address: url }), "channel_exists"),
    "usage",
    "not_allowed",
  );
}

export const CHANNELS = {
  "GET /channels": endpoint({
    summary: "Where alerts go, with each channel's backlog and last error",
    needs: "read",
    input: {},
    output: z.object({ channels: z.array(CHANNEL) }),
    run: (_, { context }) => listChannels(context),
  }),
  "POST /channels": endpoint({
    summary: "Add a channel, which gets every notification from now on",
    needs: "own_channels",
    input: { ...EDIT, url },
    output: SAVED,
    creates: true,
    run: (given, { context }) => save(given, (name, edit) => addChannel(context, name, edit)),
  }),
  "GET /channels/{name}": endpoint({
    summary: "A channel, and its address with (secret) in the place of each secret",
    needs: "own_channels",
    input: { name: s.text },
    output: z.object({ channel: CHANNEL, url: s.text, revision: s.whole.describe("For an edit's based_on") }),
    run: ({ name }, { context }) => showChannel(context, name),
  }),
  "PATCH /channels/{name}": endpoint({
    summary: "Change a channel, which keeps its backlog. An empty value unsets",
    needs: "own_channels",
    input: {
      ...EDIT,
      url: url.optional(),
      based_on: s.offset.describe("The revision that was read. What has changed since is not overwritten"),
    },
    output: SAVED,
    run: ({ based_on, ...given }, { context }) =>
      save(given, (name, edit) => editChannel(context, name, edit, based_on)),
  }),
  "DELETE /channels/{name}": endpoint({
    summary: "Remove a channel, with its address and its backlog. A viewer can remove their own",
    needs: "read",
    input: { name: s.text },
    output: z.object({ removed: s.text, dropped: s.whole }),
    run: ({ name }, { context }) => removeChannel(context, name),
  }),
  "POST /channels/{name}/test": endpoint({
    summary: "Send one test message",
    needs: "own_channels",
    input: { name: s.text },
    output: z.object({ channel: s.text, ok: s.flag, error: s.FAILURE.optional() }),
    atOnce: 4,
    run: ({ name }, { context }) => testChannel(context, name),
  }),
  "POST /deliver": endpoint({
    summary: "Try the backlog of every channel that the caller may change, now",
    needs: "own_channels",
    input: {
      rejected: s.flag.optional().describe("Also what receivers rejected"),
      digests: s.flag.optional().describe("Also what waits for a digest"),
    },
    output: z.object({
      deliveries: z.array(z.object({
        channel: s.text,
        sent: s.whole,
        rejected: s.whole,
        backlog: s.whole,
        waiting: s.whole.optional(),
        busy: s.flag.optional(),
        error: s.FAILURE.optional(),
        retry_at: s.time.optional(),
      })),
    }),
    atOnce: 1,
    run: (which, { context }) => deliverNow(context, which),
  }),
};
