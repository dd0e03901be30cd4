import type { Context } from "../../app/context.ts";
import {
  addChannel,
  type ChannelEdit,
  editChannel,
  removeChannel,
  type SavedChannel,
  testChannel,
} from "../../app/delivery/channels.ts";
import { listChannels } from "../../app/delivery/list_channels.ts";
import { usageError } from "../../core/errors.ts";
import { count } from "../../util/text.ts";
import { parseChoice } from "../args.ts";
import type { Command, Outcome } from "../command.ts";
import { FAILED } from "../exit_code.ts";
import { style, table, when } from "../output.ts";
import { presentBacklog } from "../present_delivery.ts";

interface Action {
  /** The numbers of operands that may follow its name. */
  operands: number[];
  /** It takes the flags. */
  edits?: true;
  run(context: Context, name: string, edit: ChannelEdit): Outcome | Promise<Outcome>;
}

const USAGE = "add NAME URL | edit NAME [URL] | list | test NAME | remove NAME";

const ACTIONS = new Map<string, Action>(Object.entries(
  {
    add: {
      operands: [2],
      edits: true,
      run: async (context, name, edit) =>
        saved(
          await addChannel(context, name, edit),
          `Added ${name}. ${
            edit.heartbeat
              ? "It is pinged after each sound run."
              : "It gets the notifications made from now on."
          }`,
        ),
    },
    edit: {
      operands: [1, 2],
      edits: true,
      run: async (context, name, edit) => saved(await editChannel(context, name, edit), `Saved ${name}.`),
    },
    list: { operands: [0], run: list },
    test: {
      operands: [1],
      async run(context, name) {
        const result = await testChannel(context, name);
        return result.error
          ? { json: result, warnings: [`${name}: ${style.red(result.error.message)}`], exit: FAILED }
          : { json: result, text: () => `${name} accepted a test message.` };
      },
    },
    remove: {
      operands: [1],
      async run(context, name) {
        const result = await removeChannel(context, name);
        const dropped = result.dropped > 0
          ? `, which was still owed ${count(result.dropped, "notification")}`
          : "";
        return { json: result, text: () => `Removed ${name}${dropped}.` };
      },
    },
  } satisfies Record<string, Action>,
));

export const command: Command = {
  usage: USAGE,
  details:
    `A channel is owed every notification made after it was added, until it has been delivered. Its URL is one of:
  smtp://[USER:PASSWORD@]HOST[:PORT]?to=ADDRESS[&from=ADDRESS], or smtps://
  https://HOST/PATH, or http://, for a JSON POST
  slack+https://hooks.slack.com/services/...
  discord+https://discord.com/api/webhooks/...
  teams+https://HOST/..., for a workflow's webhook
  apprise+https://HOST/notify/KEY[?tag=TAG]
  ntfy+https://ntfy.sh/TOPIC
  telegram://TOKEN/CHAT[?api=URL]
The URL is a secret and is never shown. It, or a part of it, may be a reference: \${MONITOR_SECRET_...}.`,
  examples: [
    "monitor channel add me 'smtp://mail.example.com?to=me@example.com&from=monitor@example.com'",
    "monitor channel add ops https://example.com/hook --tag vendors --secret '${MONITOR_SECRET_HOOK}'",
    "monitor channel add team '${MONITOR_SECRET_SLACK}' --digest '0 8 * * 1-5' --time-zone Europe/Berlin",
    "monitor channel add pulse https://example.com/ping/KEY --heartbeat",
    "monitor channel list",
  ],
  flags: {
    tag: { value: "TAG", repeatable: true, help: "Send only the notifications of watches with this tag" },
    secret: { value: "KEY", help: "Sign a webhook with this key (whsec_...)" },
    digest: {
      value: "CRON",
      help: "Gather its alerts into one message at these times; '' sends them at once",
    },
    "time-zone": { value: "ZONE", help: "For --digest, such as Europe/Berlin (default: this machine's)" },
    owner: { value: "NAME", help: "Make it this person's own; '' shares it" },
    "min-importance": {
      value: "high|normal|low",
      help: "Leave out less important changes (default low: none)",
    },
    heartbeat: { help: "Send no alerts: ping the URL after each sound run" },
  },
  operands: [0, 3],
  needs: ["net"],
  run(context, args) {
    const [word = "list", ...operands] = args.operands;
    const action = ACTIONS.get(parseChoice(word, "The word after channel", [...ACTIONS.keys()]))!;
    const edit = {
      address: operands[1],
      secret: args.text("secret"),
      tags: args.list("tag"),
      digest: args.text("digest"),
      time_zone: args.text("time-zone"),
      min_importance: args.text("min-importance"),
      heartbeat: args.on("heartbeat"),
      owner: args.text("owner"),
    };
    // What was typed is not repeated, since it may be an address.
    if (!action.operands.includes(operands.length)) throw usageError(`Usage: monitor channel ${USAGE}`);
    if (!action.edits && Object.values(edit).some((value) => value !== undefined)) {
      throw usageError(
        "--tag, --secret, --digest, --time-zone, --min-importance, --owner and --heartbeat go with channel add and channel edit.",
      );
    }
    return action.run(context, operands[0] ?? "", edit);
  },
};

function saved(result: SavedChannel, text: string): Outcome {
  const due = result.channel.next_digest_at;
  return {
    json: result,
    text: () => due ? `${text} Its next digest is due ${when(due)}.` : text,
    warnings: result.note ? [result.note] : [],
  };
}

function list(context: Context): Outcome {
  const result = listChannels(context);
  const hasLeast = result.channels.some(({ min_importance }) => min_importance !== "low");
  const rows = result.channels.map((channel) => [
    channel.owner ? `${channel.name} (${channel.owner})` : channel.name,
    channel.kind ?? "-",
    channel.tags.join(",") || "-",
    ...hasLeast ? [channel.min_importance] : [],
    when(channel.last_delivered_at),
    presentBacklog(channel),
  ]);
  return {
    json: result,
    text: () =>
      rows.length > 0
        ? table([
          ["NAME", "KIND", "TAGS", ...hasLeast ? ["AT LEAST"] : [], "DELIVERED", "STATE"].map(style.dim),
          ...rows,
        ])
        : "There are no channels. monitor channel add NAME URL adds one.",
  };
}
