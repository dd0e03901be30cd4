/** The notifications in order, and what their readers have said about them. */
import { showDiff } from "../../change/shown_diff.ts";
import { titleFor } from "../../change/title.ts";
import type { Comment, EventOf, InboxItem, Notification } from "../../core/events.ts";
import {
  type Importance,
  IMPORTANCES,
  precedenceOf,
  rankOf,
  showRank,
} from "../../core/recorded/importance.ts";
import { isoTime } from "../../core/times/time.ts";
import type { Db } from "../db.ts";
import { damaged } from "../errors.ts";
import type { Log } from "../log.ts";
import { Judgements } from "./judgements.ts";
import type { View } from "./view.ts";

const IS_NOTICE = "kind != 'changed'";

/** The content of an item or a comment stays in its event; the view only points there. */
export const inboxView: View = {
  tables: {
    inbox: `
      CREATE TABLE inbox (
        seq INTEGER PRIMARY KEY, event INTEGER NOT NULL, watch INTEGER, at INTEGER NOT NULL, kind TEXT NOT NULL,
        importance TEXT NOT NULL, precedence INTEGER NOT NULL, always_sent INTEGER NOT NULL
      ) STRICT;
      CREATE INDEX inbox_by_watch ON inbox (watch);
      CREATE INDEX inbox_by_importance ON inbox (importance);
      CREATE INDEX inbox_notices ON inbox (seq) WHERE ${IS_NOTICE}`,
    comments: `
      CREATE TABLE comments (event INTEGER PRIMARY KEY, seq INTEGER NOT NULL) STRICT;
      CREATE INDEX comments_by_item ON comments (seq)`,
  },
  project(db, event) {
    if (event.type === "notified") {
      const { seq, kind } = event.data, rank = rankOf(event.data);
      db.run(
        "INSERT INTO inbox VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ...[seq, event.seq, event.watch, event.at, kind],
        ...[rank.importance, precedenceOf(showRank(rank)), Number(!!rank.notice)],
      );
    } else if (event.type === "judged") {
      const { seq, rank, unjudged } = event.data;
      // The model might have raised it.
      if (unjudged) db.run("UPDATE inbox SET always_sent = 1 WHERE seq = ?", seq);
      const sql = "UPDATE inbox SET importance = ?, precedence = ? WHERE seq = ?";
      if (rank) db.run(sql, rank.importance, precedenceOf(showRank(rank)), seq);
    } else if (event.type === "noted") {
      db.run("INSERT INTO comments VALUES (?, ?)", event.seq, event.data.seq);
    }
  },
};

/** Chooses notifications. The sequence bounds are exclusive. */
export interface InboxRange {
  afterSeq: number;
  beforeSeq?: number;
  since?: number;
  until?: number;
  watches?: number[];
  /** Leaves out what this consumer has reviewed singly. */
  newTo?: string;
  /** Leaves out the changes. */
  noticesOnly?: boolean;
  /** Only these levels. */
  importance?: readonly Importance[];
  /** Only this place in the order by importance. */
  precedence?: number;
  assignee?: string;
  newestFirst: boolean;
  limit: number;
}

/** What is known of a notification without reading its event. */
export interface InboxEntry {
  seq: number;
  event: number;
  watch: number | null;
  kind: Notification["kind"];
  importance: Importance;
  precedence: number;
}

/** Reads the notifications and their comments. */
export class Inbox {
  constructor(private readonly db: Db, private readonly log: Log) {}

  /** The number of the latest notification. */
  highWater(): number {
    return this.db.value<number>("SELECT max(seq) FROM inbox") ?? 0;
  }

  entries(range: InboxRange): InboxEntry[] {
    const ofWatches = range.watches ? "AND watch IN (SELECT value FROM json_each(?5))" : "AND ?5 IS NULL";
    const ofKind = range.noticesOnly ? `AND ${IS_NOTICE}` : "";
    const levels = range.importance && IMPORTANCES.filter((level) => range.importance!.includes(level));
    const ofLevels = levels ? `AND importance IN (${levels.map((level) => `'${level}'`)})` : "";
    return this.db.all<InboxEntry>(
      `SELECT seq, event, watch, kind, importance, precedence FROM inbox
       WHERE seq > ?1 AND seq < ?2 AND at >= ?3 AND at <= ?7 ${ofWatches} ${ofKind} ${ofLevels}
         AND NOT EXISTS (SELECT 1 FROM reviewed WHERE consumer = ?6 AND reviewed.seq = inbox.seq)
         AND (?8 IS NULL OR seq IN (SELECT seq FROM assignments WHERE assignee = ?8))
         AND (?9 IS NULL OR precedence = ?9)
       ORDER BY seq ${range.newestFirst ? "DESC" : ""} LIMIT ?4`,
      range.afterSeq,
      range.beforeSeq ?? Number.MAX_SAFE_INTEGER,
      range.since ?? -Infinity,
      Math.min(range.limit, Number.MAX_SAFE_INTEGER),
      range.watches ? JSON.stringify(range.watches) : null,
      range.newTo ?? null,
      range.until ?? Infinity,
      range.assignee ?? null,
      range.precedence ?? null,
    );
  }

  /** For each item after `seq`, its watch and its precedence; and the numbers of the notices. */
  after(
    seq: number,
  ): { watches: (number | null)[]; precedences: number[]; notices: number[] } {
    // As one text, since making an object of each row costs more than reading it.
    const column = (name: string, which = "1") =>
      JSON.parse(
        this.db.value(
          `SELECT json_group_array(${name} ORDER BY seq) FROM inbox WHERE seq > ? AND ${which}`,
          seq,
        )!,
      );
    return {
      watches: column("watch"),
      precedences: column("precedence"),
      notices: column("seq", IS_NOTICE),
    };
  }

  items(range: InboxRange): InboxItem[] {
    return this.entries(range).map((entry) => this.itemOf(entry));
  }

  item(seq: number): InboxItem | undefined {
    const event = this.db.value<number>("SELECT event FROM inbox WHERE seq = ?", seq);
    return event === undefined ? undefined : this.itemOf({ event });
  }

  /** The latest notices about the broker and the workers, newest first. */
  noticesOfNoWatch(): Notification[] {
    return this.db.all<{ event: number }>(
      `SELECT event FROM inbox WHERE watch IS NULL AND ${IS_NOTICE} ORDER BY seq DESC LIMIT 100`,
    ).map((entry) => this.eventOf(entry).data);
  }

  /** The event that holds a notification, and its watch. */
  origin(seq: number): { event: number; watch: number | null } | undefined {
    return this.db.get("SELECT event, watch FROM inbox WHERE seq = ?", seq);
  }

  /** Its event as it was recorded, which is far cheaper than the item. */
  eventOf(entry: Pick<InboxEntry, "event">): EventOf<"notified"> {
    const event = this.log.event(entry.event);
    if (event.type !== "notified") throw this.#wrongEvent();
    return event;
  }

  itemOf(entry: Pick<InboxEntry, "event">): InboxItem {
    const event = this.eventOf(entry);
    const { seq, kind, monitor_name, url, title, places: _places, rank: _rank, ...rest } = event.data;
    const created_at = rest.imported?.created_at ?? isoTime(event.at);
    // Those of format 1 and of other tools have no title.
    const about = { seq, kind, monitor_name, url, created_at, title: title ?? titleFor(event.data) };
    const { rank = rankOf(event.data), ...judged } = rest.about && new Judgements(this.db).outcome(seq) || {};
    return { ...about, ...showRank(rank), ...judged, ...rest, ...showDiff(event.data) };
  }

  /** Oldest first. */
  comments(seq: number): Comment[] {
    const rows = this.db.all<{ event: number }>(
      "SELECT event FROM comments WHERE seq = ? ORDER BY event",
      seq,
    );
    return rows.map((row) => {
      const event = this.log.event(row.event);
      if (event.type !== "noted") throw this.#wrongEvent();
      const { text, consumer } = event.data;
      return { by: event.origin, ...consumer && { consumer }, at: isoTime(event.at), text };
    });
  }

  /** On all of these items together. */
  countComments(seqs: number[]): number {
    const sql = "SELECT count(*) FROM comments WHERE seq IN (SELECT value FROM json_each(?))";
    return this.db.value<number>(sql, JSON.stringify(seqs))!;
  }

  /** The event of the latest comment on any item, or 0. */
  lastComment(): number {
    return this.db.value<number>("SELECT max(event) FROM comments") ?? 0;
  }

  #wrongEvent(): Error {
    return damaged(this.db.path, "the inbox points at the wrong event", "replay");
  }
}
