/** What every importer gives, whichever tool wrote the file. */
import { MonitorError } from "../core/errors.ts";
import type { Notification } from "../core/events.ts";

/** One watch that a file describes, or fails to. Nothing in it has been validated yet. */
export interface ImportEntry {
  /** Its place in the file, such as `line 7`. */
  where: string;
  /** Watch options, by their keys in the schema. */
  options: Record<string, unknown>;
  /** A name to use if its page is not watched yet. Unlike `options.name`, it does not tell watches apart. */
  title?: string;
  /** What has no equal here. Like `error`, a note never quotes a value that could be a secret. */
  notes: string[];
  /** Why it cannot be imported. */
  error?: string;
  history?: ForeignHistory;
}

/** The texts that the monitor named `source` saw of a page. A time may be NaN, and a text that is damaged reads as nothing. */
export interface ForeignHistory {
  source: string;
  versions: { seen_at: number; read(): Promise<string | undefined> }[];
}

/** One channel that our own file describes. Its members have the right types, and are otherwise unchecked. */
export interface ChannelEntry {
  where: string;
  fields: Partial<WrittenChannel>;
  error?: string;
}

/** A channel as our own file holds it. */
export interface WrittenChannel {
  name: string;
  url: string;
  secret?: string;
  tags?: string[];
  digest?: string;
  time_zone?: string;
  min_importance?: string;
  heartbeat?: boolean;
}

/** A remark about a place in a file. */
export interface Remark {
  where: string;
  name?: string;
  message: string;
}

/** Another tool's unreviewed notification. */
export type ForeignNotification = Omit<Notification, "seq"> & Required<Pick<Notification, "imported">>;

/** The content of one file. */
export interface ImportedFile {
  entries: ImportEntry[];
  /** About what is neither a watch nor a fault. */
  notes?: Remark[];
  notifications?: ForeignNotification[];
  /** Absent if the file says nothing about channels. */
  channels?: ChannelEntry[];
  /** The file is our own: a name is an identity, and an option that is left out is at its default. */
  own?: boolean;
  /** Its watches were defined by `check` alone: see `defineByCheck`. */
  byCheck?: boolean;
}

const MAX_ENTRIES = 100_000;

/** The error for a file of which nothing can be imported. */
export function unreadable(message: string): MonitorError {
  return new MonitorError("import_unreadable", message);
}

/** Refuses a file as soon as it is known to hold too many watches. */
export function checkCount(entries: number): void {
  if (entries > MAX_ENTRIES) {
    throw unreadable(`It has more than ${MAX_ENTRIES.toLocaleString("en")} entries. Split it into parts.`);
  }
}

/** A key or a heading, for a message. One that does not look like a name may be a misplaced secret. */
export function quoteKey(key: string): string {
  return /^[\p{L}_][\p{L}\d_. -]{0,39}$/u.test(key) ? `"${key}"` : "(an odd name)";
}
