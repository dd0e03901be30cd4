/** Which watches are members of which section, and which sections may no longer have the right ones. */
import type { Event, EventOf } from "../../core/events.ts";
import type { Found } from "../../core/recorded/section.ts";
import type { Blindness } from "../../core/recorded/verdict.ts";
import { blindnessOf, type WatchState } from "../../core/watch_state.ts";
import { linksIn } from "../../sections/news.ts";
import type { Survey } from "../../sections/plan.ts";
import type { Db } from "../db.ts";
import type { View } from "./view.ts";
import { Watches } from "./watches.ts";

/** A section that robots.txt keeps from some links asks again after this long. */
const ROBOTS_AGAIN_MS = 24 * 60 * 60_000;

/** Since `unmapped` follows from the log, a process that is killed between a check and the mapping leaves it for the next. */
export const sectionsView: View = {
  tables: {
    members: `
      CREATE TABLE members (watch INTEGER PRIMARY KEY, parent INTEGER NOT NULL) STRICT;
      CREATE INDEX members_by_parent ON members (parent)`,
    unmapped: "CREATE TABLE unmapped (watch INTEGER PRIMARY KEY, seq INTEGER NOT NULL) STRICT",
    // The text that each changed page had at the last mapping. It is null for a page that had not been read.
    mapped_texts: `
      CREATE TABLE mapped_texts (
        parent INTEGER NOT NULL, watch INTEGER NOT NULL, snapshot TEXT, PRIMARY KEY (parent, watch)
      ) STRICT, WITHOUT ROWID`,
    // The two texts of each response that was read twice after an edit, since the last mapping.
    reread_texts: `
      CREATE TABLE reread_texts (
        parent INTEGER NOT NULL, seq INTEGER NOT NULL, watch INTEGER NOT NULL, before TEXT NOT NULL,
        after TEXT NOT NULL, PRIMARY KEY (parent, seq)
      ) STRICT, WITHOUT ROWID`,
    // The links that came or went with no alert since the last mapping, whose events may be archived before the next.
    silenced_links: `
      CREATE TABLE silenced_links (
        parent INTEGER NOT NULL, seq INTEGER NOT NULL, links TEXT NOT NULL, PRIMARY KEY (parent, seq)
      ) STRICT, WITHOUT ROWID`,
  },
  project(db, event, { before, after }) {
    if (!after || (!after.spec.follow && !before?.spec.follow)) return;
    const { id, member, removed, spec } = after;
    if (member && !before) db.run("INSERT INTO members VALUES (?, ?)", id, member.parent);
    if (event.type === "changed_filtered") keepSilencedLinks(db, event, after);
    if (event.type === "baseline_created" && event.data.same_page && before?.baseline) {
      const [old, now] = [before.baseline, event.data.version];
      if (old.entries !== now.entries) {
        const row = [member?.parent ?? id, event.seq, id, old.snapshot, now.snapshot];
        db.run("INSERT INTO reread_texts VALUES (?, ?, ?, ?, ?)", ...row);
      }
    }
    if (event.type === "section_mapped") {
      db.run("DELETE FROM reread_texts WHERE parent = ?", id);
      db.run("DELETE FROM silenced_links WHERE parent = ?", id);
      db.run("DELETE FROM mapped_texts WHERE parent = ?", id);
    }
    if (event.type === "section_mapped" || (!member && (removed || !spec.follow))) {
      db.run("DELETE FROM unmapped WHERE watch = ?", id);
    } else if (before && !removed && mayChangeLinks(event, before, after)) {
      db.run("INSERT OR REPLACE INTO unmapped VALUES (?, ?)", member?.parent ?? id, event.seq);
      // A member that returns is given its own address again.
      const snapshot = before.replaces === spec.url ? null : before.baseline?.snapshot ?? null;
      db.run("INSERT OR IGNORE INTO mapped_texts VALUES (?, ?, ?)", member?.parent ?? id, id, snapshot);
    }
  },
};

/** Whether, after this event, the next mapping needs a page's earlier texts. */
export function awaitsMapping(db: Db, event: Event, before: WatchState, after: WatchState): boolean {
  if (!after.spec.follow) return false;
  const sql = "SELECT 1 FROM mapped_texts WHERE parent = ? AND watch = ?";
  return mayChangeLinks(event, before, after) ||
    db.get(sql, after.member?.parent ?? after.id, after.id) !== undefined;
}

function keepSilencedLinks(
  db: Db,
  { seq, data: { diff } }: EventOf<"changed_filtered">,
  { id, member }: WatchState,
): void {
  const found = (lines: string[]): Found[] => linksIn(lines).map((link) => ({ ...link, via: id }));
  const links = { came: found(diff.added), went: found(diff.removed) };
  if (links.came.length + links.went.length === 0) return;
  db.run("INSERT INTO silenced_links VALUES (?, ?, ?)", member?.parent ?? id, seq, JSON.stringify(links));
}

function mayChangeLinks({ type, data, at }: Event, before: WatchState, after: WatchState): boolean {
  if (type === "watch_restored" || type === "baseline_refreshed") return true;
  if (!("began" in data)) return false;
  const { section } = after;
  return before.checked_at === undefined || before.baseline?.entries !== after.baseline?.entries ||
    after.error?.code === "robots_refused" ||
    (!!section?.left_out.robots && at - section.at > ROBOTS_AGAIN_MS);
}

/** Reads the sections. */
export class Sections {
  constructor(private readonly db: Db) {}

  /** Those that have ever been members of a section, in the order in which they came. */
  idsOf(parent: number): number[] {
    return this.db.all<{ watch: number }>("SELECT watch FROM members WHERE parent = ?", parent).map((
      { watch },
    ) => watch);
  }

  /** Those that are its members now. */
  membersOf(parent: number): WatchState[] {
    const sql = "SELECT watch FROM members JOIN watches ON id = watch WHERE parent = ? AND removed = 0";
    const watches = new Watches(this.db);
    return this.db.all<{ watch: number }>(sql, parent).map(({ watch }) => watches.byId(watch)!);
  }

  /** Those that were its members and are no longer, oldest first. */
  formerOf(parent: number): { id: number; url: string }[] {
    return this.db.all(
      `SELECT id, state ->> '$.spec.url' AS url FROM members JOIN watches ON id = watch
       WHERE parent = ? AND removed = 1 ORDER BY id`,
      parent,
    );
  }

  /** How many of its members failed their last check. */
  countErring(parent: number): number {
    const sql =
      "SELECT count(*) FROM members JOIN watches ON id = watch WHERE parent = ? AND removed = 0 AND state ->> 'failures' > 0";
    return this.db.value<number>(sql, parent)!;
  }

  /** Those of its members that cannot see what they are after. */
  blindMembersOf(parent: number): { name: string; blindness: Blindness }[] {
    const sql = `SELECT state FROM members JOIN watches ON id = watch
      WHERE parent = ? AND removed = 0 AND state -> '$.baseline.blind' IS NOT NULL ORDER BY id`;
    return this.db.all<{ state: string }>(sql, parent).flatMap((row) => {
      const state = this.db.parse<WatchState>(row.state), blindness = blindnessOf(state);
      return blindness ? [{ name: state.spec.name, blindness }] : [];
    });
  }

  /** For its pages whose links may have changed since it was last mapped: the texts that they had then, if any. */
  mappedTexts(parent: number): { watch: number; snapshot: string | null }[] {
    return this.db.all("SELECT watch, snapshot FROM mapped_texts WHERE parent = ?", parent);
  }

  /** The texts of its pages that were read twice since it was last mapped, oldest first. */
  rereadTexts(parent: number): { watch: number; before: string; after: string }[] {
    return this.db.all("SELECT watch, before, after FROM reread_texts WHERE parent = ? ORDER BY seq", parent);
  }

  /** The links that came to its pages or left them with no alert, since it was last mapped. */
  silencedLinks(parent: number): Survey["silenced"] {
    const sql = "SELECT links FROM silenced_links WHERE parent = ? ORDER BY seq";
    const changes = this.db.all<{ links: string }>(sql, parent)
      .map(({ links }) => this.db.parse<Survey["silenced"]>(links));
    return { came: changes.flatMap(({ came }) => came), went: changes.flatMap(({ went }) => went) };
  }

  /** The parents of the sections that need mapping, each with the latest event that made it so. */
  unmapped(): Map<number, number> {
    return new Map(
      this.db.all<{ watch: number; seq: number }>("SELECT * FROM unmapped").map((
        { watch, seq },
      ) => [watch, seq]),
    );
  }
}
