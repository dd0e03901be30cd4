/** Taking texts out of the index in the transaction that drops them. What is left is as if they had never been stored. */
import type { Db } from "../db.ts";
import { isDamage } from "../errors.ts";
import { Snapshots } from "../snapshots.ts";
import { deleteSpan, discardIndex, DONE, indexedThrough, spansAt, WAITING } from "./tables.ts";

/** Beyond this, it is kinder to other writers to throw the index away. */
const MAX_TEXTS = 2_000;

/** Forgets the versions of these texts, for each watch that no longer keeps them. */
export function forgetTexts(db: Db, ids: readonly string[]): void {
  if (ids.length === 0) return;
  try {
    if (indexedThrough(db) === undefined || ids.length > MAX_TEXTS) return discardIndex(db);
    const snapshots = new Snapshots(db);
    const versions = [...new Set(ids)].flatMap((id) =>
      db.all<{ watch: number; place: number; state: number }>(
        `SELECT watch, place, state FROM search_versions
         WHERE substr(snapshot, 1, 4) = substr(unhex(?1), 1, 4) AND snapshot = unhex(?1)`,
        id,
      ).filter(({ watch }) => !snapshots.isWanted(watch, id))
    );
    // From the newest on, so that a line which outlasts them all is moved once.
    for (const { watch, place, state } of versions.sort((a, b) => b.place - a.place)) {
      db.run(
        `UPDATE search_versions SET snapshot = NULL, state = ${DONE} WHERE watch = ? AND place = ?`,
        watch,
        place,
      );
      if (state !== WAITING) forgetVersion(db, watch, place);
    }
  } catch (error) {
    // No check may fail for the index's sake.
    if (!isDamage(error)) throw error;
    discardIndex(db);
  }
}

/** What began or ended with a version now does so with the next one that is indexed. */
function forgetVersion(db: Db, watch: number, place: number): void {
  const next = db.value<number>(
    `SELECT place FROM search_versions WHERE watch = ? AND place > ? AND snapshot IS NOT NULL AND state != ${WAITING}
     ORDER BY place LIMIT 1`,
    watch,
    place,
  ) ?? null;
  const own = spansAt(db, watch, "first", place).filter(({ gone }) => gone === next);
  for (const span of own) deleteSpan(db, span);
  forgetHeadings(db, watch, next, own.map(({ text }) => text));

  const returned = Map.groupBy(next === null ? [] : spansAt(db, watch, "first", next), ({ text }) => text);
  for (const { id, text, section } of spansAt(db, watch, "gone", place)) {
    const sequel = returned.get(text)?.shift();
    if (sequel) deleteSpan(db, sequel);
    const end = sequel ?? { gone: next, section };
    db.run("UPDATE search_spans SET gone = ?, section = ? WHERE id = ?", end.gone, end.section, id);
  }
  if (next !== null) {
    db.run("UPDATE search_spans SET first = ? WHERE watch = ? AND first = ?", next, watch, place);
  }
}

/** A line has the heading that it last stood under, which may have been the dropped text's alone. */
function forgetHeadings(db: Db, watch: number, gone: number | null, lines: string[]): void {
  db.run(
    `UPDATE search_spans SET section = NULL
     WHERE watch = ? AND gone IS ? AND section IN (SELECT ltrim(value, '# ') FROM json_each(?3) UNION SELECT value FROM json_each(?3))`,
    watch,
    gone,
    JSON.stringify(lines),
  );
}
