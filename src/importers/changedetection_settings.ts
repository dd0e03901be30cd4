/** What the watches of a changedetection.io backup share: the global settings and the tags. */
import { compilePattern } from "../quiet/pattern.ts";
import { isObject } from "../util/json.ts";
import { escapeRegex } from "./foreign_pattern.ts";
import { unreadable } from "./reading.ts";
import { Settings } from "./settings.ts";
import { type Fields, fieldsOf, isSet, textOf, textsOf } from "./values.ts";

/** The global settings that become options of each watch, and the tags by their ids. */
export interface Shared {
  application: Fields;
  requests: Fields;
  headers: unknown;
  tags: Map<string, unknown>;
  /** The tags that apply to every URL of some form. */
  automaticTags: { uuid: string; applies(url: string): boolean }[];
  /** About the global settings that have no equal here. */
  notes: string[];
}

/** Its own pages, logins, storage and wording of messages. */
const HARMLESS = new RegExp(
  "^(ui|pager_size|password|api_access_token.*|rss_.*|base_url|active_base_url|shared_diff_access|schema_version|" +
    "(scheduler_)?timezone(_default)?|notification_(title|body|format)|(history_)?snapshot_.*|ssim_threshold|" +
    "strip_ignored_lines|extract_title_as_title|removepassword_button|workers|extra_(proxies|browsers))$",
);
const MAX_INHERITED = 1_000_000, MAX_URL_PATTERN_CHARS = 1000;

/** Reads the `settings` of a backup. `tagFiles` are the tags that the newer layout keeps apart. */
export async function readShared(
  settings: Fields,
  tagFiles: (readonly [string, unknown])[],
): Promise<Shared> {
  const application = new Settings(settings.application, HARMLESS);
  const requests = new Settings(settings.requests, HARMLESS);
  const tags = new Map([...Object.entries(fieldsOf(application.take("tags"))), ...tagFiles]);
  const shared: Shared = {
    application: application.takeAll(
      "all_paused",
      "fetch_backend",
      "webdriver_delay",
      "render_anchor_tag_content",
      "filter_failure_notification_threshold_attempts",
      "global_ignore_text",
      "global_subtractive_selectors",
    ),
    requests: requests.takeAll(
      "time_between_check",
      "minutes_between_check",
      "time_schedule_limit",
      "timeout",
      "default_ua",
    ),
    headers: settings.headers,
    tags,
    automaticTags: [],
    notes: [],
  };
  for (const [uuid, tag] of tags) {
    const pattern = textOf(fieldsOf(tag).url_match_pattern)?.trim();
    const applies = pattern && await urlMatcher(pattern);
    if (applies) shared.automaticTags.push({ uuid, applies });
    else if (pattern) shared.notes.push('The "url_match_pattern" of a tag cannot be read, and was left out.');
  }

  if (shared.application.all_paused === true) {
    shared.notes.push('Its "all_paused" is on, so every watch is paused. Start them with monitor resume.');
  }
  if (isSet(application.take("notification_urls"))) {
    shared.notes.push("Its notification URLs were left out. Add them with monitor channel.");
  }
  if (application.take("ignore_whitespace") !== undefined) {
    shared.notes.push(
      'Its "ignore_whitespace" has no equal here. More or fewer spaces are never a change, ' +
        "but a word or a line that is split or joined is one.",
    );
  }
  for (const what of [...application.unread(), ...requests.unread()]) {
    shared.notes.push(`${what} has no equal here, and was left out.`);
  }
  return shared;
}

/** There, a pattern with wildcards is a shell's and must match the whole URL. Any other is a substring. */
async function urlMatcher(pattern: string): Promise<((url: string) => boolean) | undefined> {
  if (pattern.length > MAX_URL_PATTERN_CHARS) return undefined;
  if (!/[*?[]/.test(pattern)) return (url) => url.toLowerCase().includes(pattern.toLowerCase());
  const regex = pattern.replace(/\[(!?)([^\]]+)\]|./gs, (item, negated, set) => {
    if (set) return `[${negated ? "^" : ""}${set.replace(/[\\^[]/g, "\\$&")}]`;
    if (item === "*") return ".*";
    return item === "?" ? "." : escapeRegex(item);
  });
  return (await compilePattern(`/^${regex}$/i`).catch(() => undefined))?.test;
}

/** The ids of a watch's tags, whether it was given them or its URL earns them. */
export function tagsOf(watch: Fields, { automaticTags }: Shared): string[] {
  const url = textOf(watch.url) ?? "";
  const earned = automaticTags.filter(({ applies }) => applies(url)).map(({ uuid }) => uuid);
  return [...new Set([...textsOf(watch.tags), ...earned])];
}

/** Every watch gets a copy of its tags' and the global lists, so a small file can stand for a huge one. */
export function checkInherited(watches: unknown[], shared: Shared): void {
  const sizeOf = (owner: unknown) => Object.values(fieldsOf(owner)).filter(Array.isArray).flat().length;
  const global = sizeOf(shared.application) + Object.keys(fieldsOf(shared.headers)).length;
  const sizes = new Map([...shared.tags].map(([uuid, tag]) => [uuid, sizeOf(tag)]));
  let total = (global + shared.automaticTags.length) * watches.length;
  for (const watch of watches.filter(isObject)) {
    if (total > MAX_INHERITED) break;
    for (const uuid of tagsOf(watch, shared)) total += sizes.get(uuid) ?? 0;
  }
  if (total > MAX_INHERITED) {
    throw unreadable(
      "Its watches inherit more than the limit of 1,000,000 rules from tags and global settings.",
    );
  }
}
