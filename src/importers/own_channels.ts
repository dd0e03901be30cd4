/** The top-level `channels` of our own format. No message here quotes a value, which may be an address. */
import { didYouMean, squash } from "../core/did_you_mean.ts";
import { isObject } from "../util/json.ts";
import { type ChannelEntry, quoteKey, unreadable } from "./reading.ts";
import { listOf, switchOf } from "./values.ts";

const MAX_CHANNELS = 1_000;
const KEYS = ["name", "url", "secret", "tags", "digest", "time_zone", "min_importance", "heartbeat"] as const;

/** Reads the list. */
export function readOwnChannels(list: unknown): ChannelEntry[] {
  if (!Array.isArray(list)) {
    throw unreadable('Its "channels" is not a list. Start each with "- ", or write "channels: []" for none.');
  }
  if (list.length > MAX_CHANNELS) throw unreadable("It has more than 1,000 channels, the limit.");
  return list.map((channel, i) => entryOf(channel, `channel ${i + 1}`));
}

function entryOf(channel: unknown, where: string): ChannelEntry {
  if (!isObject(channel)) return { where, fields: {}, error: "A channel needs a name and a url." };
  const fields: Record<string, unknown> = {};
  let error: string | undefined;
  for (const [label, value] of Object.entries(channel)) {
    const key = KEYS.find((key) => squash(key) === squash(label));
    const typed = key && typedValue(key, value ?? "");
    if (!key) {
      error ??= `${quoteKey(label)} is not a channel's option.${didYouMean(label, KEYS)} They are: ${
        KEYS.join(", ")
      }.`;
    } else if (key in fields) error ??= `It gives the option ${key} twice.`;
    else if (typed === undefined) error ??= `Its ${key} has the wrong form.`;
    else fields[key] = typed;
  }
  return { where, fields, error };
}

function typedValue(key: typeof KEYS[number], value: unknown): unknown {
  if (key === "heartbeat") return switchOf(String(value).toLowerCase());
  if (key !== "tags") return typeof value === "string" ? value : undefined;
  const tags = listOf(value);
  return tags.every((tag) => typeof tag === "string") ? tags : undefined;
}
