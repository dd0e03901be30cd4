/** What the log records. `docs/reference/log-format.md` is the specification; released members are never changed. */
import type { Hint } from "./cure.ts";
import type { Failure } from "./errors.ts";
import type { Mute } from "./options/mute.ts";
import type { Batch } from "./recorded/batches.ts";
import type { ContentType } from "./recorded/content_types.ts";
import type { RecordedDiff, ShownDiff } from "./recorded/diff.ts";
import type { NamedFile } from "./recorded/files.ts";
import type { Fired } from "./recorded/fired.ts";
import type { GroupedItems, ShopStanding } from "./recorded/group.ts";
import type { Importance, Rank, ShownRank } from "./recorded/importance.ts";
import type { Judged } from "./recorded/judgement.ts";
import type { Person } from "./recorded/person.ts";
import type { Pictures } from "./recorded/picture.ts";
import type { Membership, SectionMap } from "./recorded/section.ts";
import type { Signs } from "./recorded/signs.ts";
import type { Tracked } from "./recorded/tracked.ts";
import type { Blindness, Listed, News, Silence } from "./recorded/verdict.ts";
import type { WatchSpec } from "./watch.ts";

/** One text of a page, by its hashes. */
export interface Version extends Tracked {
  /** SHA-256 of the normalized text. */
  hash: string;
  /** The id of its snapshot, which may not be stored. */
  snapshot: string;
  /** SHA-256 of the body that it was read from. */
  raw_hash: string;
  /** The version of the text extraction. */
  extractor: number;
  /** What was being watched: see `subjectOf`. */
  subject: string;
  /** The day that `{today}` stood for, if the request has dates. */
  today?: string;
  /** Where redirects led, if elsewhere. */
  final_url?: string;
  /** What tells it from a version that reads the same: see `PackedSnapshot`. */
  entries?: string;
  /** These two are absent from the versions of format 1. */
  type?: ContentType;
  signs?: Signs;
  /** Why this text cannot hold what the user is after. */
  blind?: Blindness;
  /** The files that were stored with it. */
  files?: NamedFile[];
}

/** What every observation records. */
export interface Observed {
  /** When the check or run that made it began; intervals count from here. */
  began: number;
}

/** What an observation of a new text records. */
export interface NewVersion extends Observed {
  version: Version;
  /** Whether its text was stored. */
  kept: boolean;
  /** A list: what came and went. A change that is held has none, so that its items are still new. */
  listed?: Listed;
  /** Only the first pages of a list could be read, and a `failed` event follows. The rest is as the baseline had it. */
  partial?: true;
}

/** A text that a watch keeps. */
export interface KeptText {
  watch: number;
  snapshot: string;
  /** The latest event that saw it, and when. */
  seq: number;
  at: number;
  /** It is on one side of a notification, and stays until it is pruned. */
  notified: boolean;
}

/** A pause that a host asked for. */
export interface Hold {
  host: string;
  until: number;
  /** In how many runs in a row it has asked, and served no page. */
  runs?: number;
}

/** An inbox item, without its time, which is its event's. */
export interface Notification extends RecordedDiff, Partial<News> {
  seq: number;
  kind: "changed" | "failing" | "recovered" | "moved";
  monitor_name: string;
  /** The group that its watch was in. */
  group?: string;
  url: string;
  old_hash: string | null;
  new_hash: string | null;
  excerpt: string;
  matching_terms: string[];
  /** Sentences of ours about it, never page text. */
  notes: string[];
  /** The rules that fired, which are put into words when it is shown. */
  rules?: Fired[];
  /** How much it mattered when it was made. Read it with `rankOf`, since not every one has it. */
  rank?: Rank;
  /** The wish that its watch had. It waits for a `judged` event before it is delivered. */
  about?: string;
  /** Further notes, whose cures a front end words. */
  hints?: Hint[];
  final_url?: string;
  pictures?: Pictures;
  error?: Failure;
  /** It is the notice that its watch cannot see, or that it can again. Only the log has this. */
  sight?: "lost" | "regained";
  /** For one that another tool made: its identity there, and the time that stands in for its event's. */
  imported?: { source: string; created_at: string };
}

/** A channel as the log holds it. `address` and `secret` are the ids of secrets. */
export interface ChannelSpec {
  name: string;
  /** Absent if the whole address is a reference that was not set when it was given. */
  kind?: string;
  /** It is owed the notifications of watches that have any of these; with none, all. */
  tags: string[];
  address: string;
  secret?: string;
  /** A cron expression: its notifications wait for these times, and go as one message. */
  digest?: string;
  time_zone?: string;
  /** It is not owed changes of a lower importance. Notices about watches' health have no threshold. */
  min_importance?: Exclude<Importance, "low">;
  /** It is owed nothing, and its address is pinged after each sound run. */
  heartbeat?: true;
  /** The person whose own it is. With none, it is shared. */
  owner?: string;
  /** Its address came from somebody who may not send to a private one. */
  public_only?: true;
}

/** One message to one channel. */
export interface Posting {
  /** The channel's id; `null` for the mail of `urlchange`. */
  channel: number | null;
  /** The id by which a receiver knows a repeat. */
  message: string;
}

/** What one run of `urlchange` found. */
export interface UrlSummary {
  checked: number;
  changed: { url: string; notification: number }[];
  /** For a line of the list that is not a URL, `url` is its place, such as `line 3`. */
  failed: { url: string; error: Failure }[];
}

/** The `data` of each type of event. */
export interface EventData {
  store_created: { store_id: string };
  store_migrated: { from: number; to: number };
  /** The events before it are a backup's. `replaced` is the head of the store whose place it took. */
  store_restored: { id: string; replaced?: string };
  /** `by_check` is true while only `check` has defined the watch. `imported` says that a file made this event. */
  watch_added: { spec: WatchSpec; by_check: boolean; member?: Membership; imported?: true };
  watch_edited: { spec: WatchSpec; by_check: boolean; imported?: true };
  watch_removed: Record<never, never>;
  watch_restored: Record<never, never>;
  /** A section's member has a new address. It keeps its baseline, so that the two are compared. */
  watch_replaced: { spec: WatchSpec; member: Membership };
  /** All the mutes that a member has beside its parent's. The `watch_edited` that follows puts both in its options. */
  member_muted: { mutes: Mute[] };
  /** Follows the events that added, removed and replaced its members. */
  section_mapped: SectionMap;
  /** Its members could not be brought in step with its links. That holds until it is next mapped. */
  section_failed: { error: Failure };
  /** With `same_page`, only the way of reading is new. */
  baseline_created: NewVersion & { reason?: string; same_page?: true };
  /** The page is as it was, but our record of it is new. */
  baseline_refreshed: NewVersion & { reason: string };
  /** With `evidence`, `seen` is the start of the text's hash, so that the event can be shown on its own. */
  unchanged: Observed & { seen?: string };
  /** Followed by its `notified` event. For `other` and `sightings`, see `Wavering`. */
  changed: NewVersion & GroupedItems & { old_hash: string; notification: number; other?: string[] };
  changed_filtered: NewVersion & Omit<GroupedItems, "told"> & {
    old_hash: string;
    reason: string;
    reason_code?: Silence["code"];
    other?: string[];
    diff: RecordedDiff;
  };
  change_held: NewVersion & {
    seen: number;
    waited: number;
    marks: string[];
    streaks?: number[];
    sightings?: number;
    /** How many checks must see it, if that is more than `--confirm` asks. */
    needed?: number;
  };
  /** A text that the monitor named `source` saw. It is no observation of ours, and never a baseline. */
  version_imported: {
    source: string;
    seen_at: number; /** When it saw the next, if it did. */
    replaced_at?: number;
    version: Pick<Version, "hash" | "snapshot">;
  };
  /** Overtaken by another observation or an edit, and so not compared. */
  superseded: Observed & { hash?: string };
  /** `status` is that of an answer which was no page. */
  failed: Observed & { error: Failure; counted: boolean; hold?: Hold; status?: number };
  /** A shop's place in its group, with the currency that it shows first. The observations that led to it follow. */
  offer_judged: { standings: ShopStanding[] };
  notified: Notification;
  /** Durable before a notification's difference is sent to the model. */
  model_asked: { seq: number };
  /** Ends a notification's wait for the model. With `rank`, that is its importance from now on. */
  judged: Judged & { seq: number; rank?: Rank };
  /** It answered a test, after it had left changes unjudged. */
  model_recovered: Record<never, never>;
  acknowledged: { consumer: string; through_seq: number };
  /** Notifications above the consumer's cursor, which stays where it is. */
  items_reviewed: { consumer: string; seqs: number[] };
  items_reopened: { consumer: string; seqs: number[] };
  /** A remark on a notification. The event's origin says who made it. */
  noted: { seq: number; text: string; consumer?: string };
  /** With `null`, it is nobody's again. */
  assigned: { seq: number; assignee: string | null };
  person_added: Person;
  person_edited: Person;
  person_removed: { name: string };
  /** That somebody has another way in, and nothing of the secret. `label` is a token's name. */
  access_changed: {
    name: string;
    change: "invited" | "password_set" | "token_made" | "token_revoked";
    label?: string;
  };
  /** `unserved` if it left watches unchecked for want of a worker. A server adds its `every`. */
  run_finished: {
    checked: number;
    changed: number;
    failed: number;
    interrupted: boolean;
    unserved?: true;
    every?: string;
  };
  /** The texts that a store held when it was migrated from format 1, whose events do not say. */
  snapshots_adopted: { texts: KeptText[] };
  /** With `lost`, they were found missing or altered. */
  snapshots_pruned: { count: number; texts: Pick<KeptText, "watch" | "snapshot">[]; lost?: true };
  files_pruned: { count: number; files: { watch: number; file: string }[]; lost?: true };
  /** `note` covers the first `size` events. `stamp` is an authority's answer, in base64. */
  checkpoint_signed: { size: number; note: string; key: string; stamp?: string };
  /** The events from `first` to `last` are sealed in a file with this name and this SHA-256. */
  log_archived: { first: number; last: number; file: string; hash: string };
  channel_added: { channel: number; spec: ChannelSpec };
  channel_edited: { channel: number; spec: ChannelSpec };
  channel_removed: { channel: number };
  channel_tested: { channel: number; error?: Failure };
  /** The notifications up to `through_seq` wait no longer, and the next digest's time counts from here. */
  digest_gathered: { channel: number; through_seq: number };
  heartbeat_pinged: { channel: number; error?: Failure };
  /** Durable before anything is sent. A repeat has the same members as the first attempt. */
  delivery_attempted: Posting & Batch & { head: string };
  delivered: Posting;
  /** With no `message`, the channel's address could not be read. After a `final` one, the message is not owed. */
  delivery_failed: Pick<Posting, "channel"> & {
    message?: string;
    error: Failure;
    final: boolean;
    /** The receiver said no, and it is not known whether to this message or to any. */
    refused?: boolean;
    /** Digests of the recipients who have it, if only others refused it. They are not sent its notifications again. */
    reached?: string[];
    retry_at?: number;
  };
  /** What the channel's receiver had rejected is owed again. */
  delivery_reopened: { channel: number };
  /** The watch is on `urlchange`'s list, and not among the ordinary ones. */
  urlchange_listed: { url: string };
  /** With `mail`, the summary is owed by mail. Its `envelope` is the id of a secret. */
  urlchange_finished: UrlSummary & { mail?: { message: string; envelope: string; head: string } };
  /** Follows the `watch_removed` events that emptied the list. */
  urlchange_cleared: { count: number };
}

/** The name of a type of event. */
export type EventType = keyof EventData;

/** An event that is yet to be appended. `watch` is the id of the watch that it concerns. */
export type Draft = { [T in EventType]: { type: T; watch: number | null; data: EventData[T] } }[EventType];

/** An event in the log. */
export type Event = Draft & { seq: number; at: number; origin: string };

/** An event of one of some types. */
export type EventOf<T extends EventType> = Extract<Event, { type: T }>;

/** The types of event that move a baseline. */
export const VERSION_TYPES = [
  "baseline_created",
  "baseline_refreshed",
  "changed",
  "changed_filtered",
] as const;

/** The types of event that a check which has read its page ends in. */
export const READING_TYPES = [...VERSION_TYPES, "change_held", "unchanged"] as const;

/** The types of event that hold a watch's whole definition. */
export const DEFINING_TYPES = ["watch_added", "watch_edited", "watch_replaced"] as const;

/** Every type of event, for filters. */
export const EVENT_TYPES = Object.keys(
  {
    store_created: 0,
    store_migrated: 0,
    store_restored: 0,
    watch_added: 0,
    watch_edited: 0,
    watch_removed: 0,
    watch_restored: 0,
    watch_replaced: 0,
    member_muted: 0,
    section_mapped: 0,
    section_failed: 0,
    baseline_created: 0,
    baseline_refreshed: 0,
    unchanged: 0,
    changed: 0,
    changed_filtered: 0,
    change_held: 0,
    version_imported: 0,
    superseded: 0,
    failed: 0,
    offer_judged: 0,
    notified: 0,
    model_asked: 0,
    judged: 0,
    model_recovered: 0,
    acknowledged: 0,
    items_reviewed: 0,
    items_reopened: 0,
    noted: 0,
    assigned: 0,
    person_added: 0,
    person_edited: 0,
    person_removed: 0,
    access_changed: 0,
    run_finished: 0,
    snapshots_adopted: 0,
    snapshots_pruned: 0,
    files_pruned: 0,
    checkpoint_signed: 0,
    log_archived: 0,
    channel_added: 0,
    channel_edited: 0,
    channel_removed: 0,
    channel_tested: 0,
    digest_gathered: 0,
    heartbeat_pinged: 0,
    delivery_attempted: 0,
    delivered: 0,
    delivery_failed: 0,
    delivery_reopened: 0,
    urlchange_listed: 0,
    urlchange_finished: 0,
    urlchange_cleared: 0,
  } satisfies Record<EventType, 0>,
) as EventType[];

/** What a reader said about a notification, with `note`. `by` is its event's origin. */
export interface Comment {
  by: string;
  consumer?: string;
  at: string;
  text: string;
}

/** A notification as results show it, with the importance that is now in force. */
export type InboxItem = Notification & ShownDiff & ShownRank & Judged & {
  created_at: string;
  title: string;
  comments?: Comment[];
  /** These two are left out while they are empty and the store has no accounts. */
  assignee?: string | null;
  reviewed_by?: string[];
  /** In an alert: where the app shows it. */
  app_url?: string;
};
