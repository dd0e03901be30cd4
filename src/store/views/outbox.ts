/** The channels, and what each is still owed. */
import type { Event, EventOf } from "../../core/events.ts";
import type { Backlog } from "../../core/recorded/batches.ts";
import {
  type ChannelState,
  evolveChannel,
  newChannel,
  URLCHANGE_CHANNEL,
} from "../../core/recorded/channel.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Db } from "../db.ts";
import type { View } from "./view.ts";

/** Of a row of `outbox`. An assignment waits for no digest. */
const IS_ASSIGNED =
  "EXISTS (SELECT 1 FROM owed_assignments AS a WHERE a.channel = outbox.channel AND a.seq = outbox.seq)";

/**
 * A row of `outbox` is a notification. For `urlchange`'s mail it is the event that holds the mail, whose id is in
 * `message`. A removed channel keeps its row, so that its id is never used again. An assignment makes its
 * notification owed again, and is in `owed_assignments` until a message that was made after it has arrived.
 */
export const outboxView: View = {
  tables: {
    channels:
      "CREATE TABLE channels (id INTEGER PRIMARY KEY, removed INTEGER NOT NULL, state TEXT NOT NULL) STRICT",
    outbox: `
      CREATE TABLE outbox (
        channel INTEGER NOT NULL, seq INTEGER NOT NULL, notice INTEGER NOT NULL, message TEXT,
        rejected INTEGER NOT NULL, PRIMARY KEY (channel, seq)
      ) STRICT, WITHOUT ROWID`,
    owed_assignments: `
      CREATE TABLE owed_assignments (
        channel INTEGER NOT NULL, seq INTEGER NOT NULL, event INTEGER NOT NULL, origin TEXT NOT NULL,
        PRIMARY KEY (channel, seq, event)
      ) STRICT, WITHOUT ROWID`,
    reached: `
      CREATE TABLE reached (
        channel INTEGER NOT NULL, seq INTEGER NOT NULL, recipient TEXT NOT NULL, PRIMARY KEY (channel, seq, recipient)
      ) STRICT, WITHOUT ROWID`,
  },
  project(db, event, { after }) {
    switch (event.type) {
      case "notified":
        return owe(db, event, after);
      case "assigned":
        return oweAssignment(db, event);
      case "urlchange_finished":
        if (!event.data.mail) return;
        db.run(
          "INSERT INTO outbox VALUES (?, ?, 0, ?, 0)",
          URLCHANGE_CHANNEL.id,
          event.seq,
          event.data.mail.message,
        );
        return;
      case "channel_added":
        return putChannel(db, newChannel(event.data.channel, event.data.spec, event));
      case "channel_removed":
        db.run("UPDATE channels SET removed = 1 WHERE id = ?", event.data.channel);
        db.run("DELETE FROM outbox WHERE channel = ?", event.data.channel);
        db.run("DELETE FROM reached WHERE channel = ?", event.data.channel);
        db.run("DELETE FROM owed_assignments WHERE channel = ?", event.data.channel);
        return;
      case "channel_edited":
      case "channel_tested":
      case "digest_gathered":
      case "heartbeat_pinged":
      case "delivery_attempted":
      case "delivered":
      case "delivery_failed":
      case "delivery_reopened": {
        // A channel can be removed while a message to it is under way.
        const channel = new Outbox(db).channel(event.data.channel ?? URLCHANGE_CHANNEL.id);
        if (!channel) return;
        settle(db, channel, event);
        noteReached(db, channel, event);
        return putChannel(db, evolveChannel(channel, event));
      }
    }
  },
};

/** Reads the channels and their backlogs. */
export class Outbox {
  constructor(private readonly db: Db) {}

  /** The operator's channels, in the order in which they were added. */
  channels(): ChannelState[] {
    return this.db.all<{ state: string }>(
      "SELECT state FROM channels WHERE id > 0 AND removed = 0 ORDER BY id",
    )
      .map(({ state }) => this.db.parse(state));
  }

  /** Those that are owed the notifications of a watch with these tags. A notice of no watch may concern any tag. */
  channelsFor(watchTags: readonly string[] | undefined): ChannelState[] {
    return this.channels().filter(({ spec: { tags, heartbeat } }) =>
      !heartbeat && (!watchTags || tags.length === 0 || tags.some((tag) => watchTags.includes(tag)))
    );
  }

  /** Somebody's own, or with no name the shared ones. */
  channelsOf(person: string | undefined): ChannelState[] {
    return this.channels().filter(({ spec }) => spec.owner === person);
  }

  /** Those that are owed what is assigned to somebody, whatever else they leave out. */
  channelsToTell(person: string): ChannelState[] {
    return this.channelsOf(person).filter(({ spec }) => !spec.heartbeat);
  }

  /** The latest assignment of a notification that a channel is to tell of, in a message that was made at `head`. */
  assignmentOwed(channel: number, seq: number, head: string): { event: number; origin: string } | undefined {
    const sql =
      "SELECT event, origin FROM owed_assignments WHERE channel = ? AND seq = ? AND event <= ? ORDER BY event DESC";
    return this.db.get(sql, channel, seq, parseInt(head));
  }

  /** A channel that has not been removed. */
  channel(id: number): ChannelState | undefined {
    const state = this.db.value<string>("SELECT state FROM channels WHERE id = ? AND removed = 0", id);
    if (state !== undefined) return this.db.parse(state);
    return id === URLCHANGE_CHANNEL.id ? URLCHANGE_CHANNEL : undefined;
  }

  /** The id for a new channel. */
  nextId(): number {
    return (this.db.value<number>("SELECT max(id) FROM channels") ?? 0) + 1;
  }

  /** How much a channel is owed. */
  countOwed(channel: number): number {
    return this.db.value<number>("SELECT count(*) FROM outbox WHERE channel = ? AND NOT rejected", channel)!;
  }

  /** How much of that waits for the channel's next digest. */
  countWaiting(channel: number): number {
    const sql =
      `SELECT count(*) FROM outbox WHERE channel = ? AND NOT rejected AND seq > ? AND NOT ${IS_ASSIGNED}`;
    return this.db.value<number>(sql, channel, this.#dueThrough(channel))!;
  }

  /** Those of a channel's recipients who have a notification that others have refused. */
  reached(channel: number, seq: number): string[] {
    const sql = "SELECT recipient FROM reached WHERE channel = ? AND seq = ? ORDER BY recipient";
    return this.db.all<{ recipient: string }>(sql, channel, seq).map(({ recipient }) => recipient);
  }

  /** The channels that are to be sent something now. */
  withBacklog(): ChannelState[] {
    return this.channels().filter(({ id }) => this.backlog(id).oldest(1).length > 0);
  }

  /** What a channel is to be sent now; with `changesOnly`, without the notices about watches' health. */
  backlog(channel: number, { changesOnly = false } = {}): Backlog {
    const owed =
      `SELECT seq FROM outbox WHERE channel = ? AND (seq <= ? OR ${IS_ASSIGNED}) AND NOT rejected ${
        changesOnly ? "AND NOT notice" : ""
      }`;
    const through = Math.min(this.#dueThrough(channel), this.#firstAwaited(channel) - 1);
    const select = (rest: string) => (limit: number) =>
      this.db.all<{ seq: number }>(`${owed} ${rest} LIMIT ?`, channel, through, limit).map(({ seq }) => seq);
    return {
      oldest: select("ORDER BY seq"),
      newest: select("ORDER BY seq DESC"),
      notices: select("AND notice ORDER BY seq"),
    };
  }

  /** The first of its notifications that waits for the model. Those behind it wait too, which keeps the order. */
  #firstAwaited(channel: number): number {
    const sql = `SELECT min(seq) FROM judgements WHERE outcome IS NULL
      AND EXISTS (SELECT 1 FROM outbox WHERE channel = ? AND outbox.seq = judgements.seq)`;
    const first = channel === URLCHANGE_CHANNEL.id ? null : this.db.value<number | null>(sql, channel);
    return first ?? Infinity;
  }

  #dueThrough(channel: number): number {
    return this.channel(channel)?.gathered?.through_seq ?? Number.MAX_SAFE_INTEGER;
  }
}

function owe(db: Db, event: EventOf<"notified">, watch: WatchState | undefined): void {
  const { seq, kind, imported, group_tags } = event.data;
  // Another tool's old notifications are history, not news.
  if (imported) return;
  for (const channel of new Outbox(db).channelsFor(watch && (group_tags ?? watch.spec.tags ?? []))) {
    db.run("INSERT INTO outbox VALUES (?, ?, ?, NULL, 0)", channel.id, seq, Number(kind !== "changed"));
    const next = evolveChannel(channel, event);
    if (next !== channel) putChannel(db, next);
  }
}

function oweAssignment(db: Db, event: EventOf<"assigned">): void {
  const { seq, assignee } = event.data;
  for (const { id } of assignee === null ? [] : new Outbox(db).channelsToTell(assignee)) {
    db.run("INSERT OR REPLACE INTO outbox VALUES (?, ?, 0, NULL, 0)", id, seq);
    db.run("INSERT INTO owed_assignments VALUES (?, ?, ?, ?)", id, seq, event.seq, event.origin);
    db.run("DELETE FROM reached WHERE channel = ? AND seq = ?", id, seq);
  }
}

/** Takes what was delivered off the backlog, and sets aside what was rejected. */
function settle(db: Db, { id, pending }: ChannelState, event: Event): void {
  if (event.type === "delivery_reopened") db.run("UPDATE outbox SET rejected = 0 WHERE channel = ?", id);
  if (event.type !== "delivered" && !(event.type === "delivery_failed" && event.data.final)) return;
  const action = event.type === "delivered" ? "DELETE FROM outbox" : "UPDATE outbox SET rejected = 1";
  if (id === URLCHANGE_CHANNEL.id) {
    db.run(`${action} WHERE channel = ? AND message = ?`, id, event.data.message ?? null);
  } else if (pending && pending.message === event.data.message) {
    const row = "channel = ?1 AND seq = ?2", madeAt = parseInt(pending.head);
    for (const seq of pending.notifications) {
      // One that was assigned while its message was under way is owed still.
      db.run(
        `${action} WHERE ${row} AND NOT EXISTS (SELECT 1 FROM owed_assignments WHERE ${row} AND event > ?3)`,
        id,
        seq,
        madeAt,
      );
      if (event.type === "delivered") {
        db.run(`DELETE FROM owed_assignments WHERE ${row} AND event <= ?3`, id, seq, madeAt);
      }
    }
  }
}

/** Remembers who has a message that is still owed to others, until they have it too. */
function noteReached(db: Db, { id, pending }: ChannelState, event: Event): void {
  for (const seq of pending?.notifications ?? []) {
    if (event.type === "delivered") db.run("DELETE FROM reached WHERE channel = ? AND seq = ?", id, seq);
    if (event.type !== "delivery_failed") continue;
    // They have the notification, but not word of an assignment that came meanwhile.
    const sql = "SELECT 1 FROM owed_assignments WHERE channel = ? AND seq = ? AND event > ?";
    if (db.get(sql, id, seq, parseInt(pending!.head))) continue;
    for (const recipient of event.data.reached ?? []) {
      db.run("INSERT OR IGNORE INTO reached VALUES (?, ?, ?)", id, seq, recipient);
    }
  }
}

function putChannel(db: Db, state: ChannelState): void {
  db.run("INSERT OR REPLACE INTO channels VALUES (?, 0, ?)", state.id, canonicalJson(state));
}
