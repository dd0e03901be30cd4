/** The channels, and the notifications that each is still owed. */
import { type ChannelState, type Debt, type Debts, evolveChannel } from "../../core/channel.ts";
import type { Event } from "../../core/events.ts";
import { canonicalJson } from "../../core/hash.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Db } from "../db.ts";

/** `projectOutbox` fills these tables. A removed channel keeps its row, so that its id is never used again. */
export const OUTBOX_TABLES = {
  channels:
    "CREATE TABLE channels (id INTEGER PRIMARY KEY, removed INTEGER NOT NULL, state TEXT NOT NULL) STRICT",
  outbox: `
    CREATE TABLE outbox (
      channel INTEGER NOT NULL, seq INTEGER NOT NULL, run INTEGER, PRIMARY KEY (channel, seq)
    ) STRICT, WITHOUT ROWID`,
};

/** Folds one event. `watch` is the state after it of the watch that it concerns. */
export function projectOutbox(db: Db, event: Event, watch: WatchState | undefined): void {
  switch (event.type) {
    case "notified": {
      // Another tool's old notifications are history, not news.
      if (event.data.imported) return;
      const run = event.data.kind === "changed" ? null : watch?.checked_at ?? null;
      for (const { id, spec: { tags } } of allChannels(db)) {
        if (tags.length > 0 && !tags.some((tag) => watch?.spec.tags?.includes(tag))) continue;
        db.run("INSERT INTO outbox VALUES (?, ?, ?)", id, event.data.seq, run);
      }
      return;
    }
    case "channel_added":
      return putChannel(db, { id: event.data.channel, spec: event.data.spec, failures: 0, rejected: 0 });
    case "channel_removed":
      db.run("UPDATE channels SET removed = 1 WHERE id = ?", event.data.channel);
      db.run("DELETE FROM outbox WHERE channel = ?", event.data.channel);
      return;
    case "channel_edited":
    case "channel_tested":
    case "delivery_attempted":
    case "delivered":
    case "delivery_failed": {
      // A channel can be removed while a message to it is under way.
      const before = event.data.channel === null ? undefined : channelById(db, event.data.channel);
      if (!before) return;
      const after = evolveChannel(before, event);
      for (const seq of after.pending ? [] : before.pending?.notifications ?? []) {
        db.run("DELETE FROM outbox WHERE channel = ? AND seq = ?", before.id, seq);
      }
      return putChannel(db, after);
    }
  }
}

/** The channels, in the order in which they were added. */
export function allChannels(db: Db): ChannelState[] {
  return db.all<{ state: string }>("SELECT state FROM channels WHERE removed = 0 ORDER BY id")
    .map(({ state }) => db.parse(state));
}

/** A channel that has not been removed. */
export function channelById(db: Db, id: number): ChannelState | undefined {
  const state = db.value<string>("SELECT state FROM channels WHERE id = ? AND removed = 0", id);
  return state === undefined ? undefined : db.parse(state);
}

/** The id for a new channel. */
export function nextChannelId(db: Db): number {
  return (db.value<number>("SELECT max(id) FROM channels") ?? 0) + 1;
}

/** How many notifications a channel is owed. */
export function backlogOf(db: Db, channel: number): number {
  return db.value<number>("SELECT count(*) FROM outbox WHERE channel = ?", channel)!;
}

/** The notifications that a channel is owed. */
export function debtsOf(db: Db, channel: number): Debts {
  const select = "SELECT seq, run FROM outbox WHERE channel = ?";
  return {
    oldest: (limit) => db.all<Debt>(`${select} ORDER BY seq LIMIT ?`, channel, limit),
    ofRun: (run) => db.all<Debt>(`${select} AND run = ? ORDER BY seq`, channel, run),
  };
}

function putChannel(db: Db, state: ChannelState): void {
  db.run("INSERT OR REPLACE INTO channels VALUES (?, 0, ?)", state.id, canonicalJson(state));
}
