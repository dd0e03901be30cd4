/** Adding events to the log: the chain, the views and the recorded head move together. */
import type { Draft, Event } from "../core/events.ts";
import { versionOf } from "../core/upcast.ts";
import { canonicalJson } from "../util/hash.ts";
import { formatHead, hashOf, type Head, toEvent } from "./chain.ts";
import type { Db } from "./db.ts";
import { deleteUnusedFiles } from "./files.ts";
import { Log } from "./log.ts";
import type { CarriedEvent } from "./migrations.ts";
import { Projector } from "./projector.ts";
import { insertRow } from "./rows.ts";
import { forgetTexts } from "./search/forget.ts";
import { deleteUnusedTexts } from "./snapshots.ts";

/** Who appends, and when. */
export interface Author {
  origin: string;
  now(): number;
}

/** Appends events, folds them into the views, and deletes what they let go. Call it in a transaction. */
export function append(db: Db, author: Author, drafts: readonly (Draft | CarriedEvent)[]): Event[] {
  const released: string[] = [];
  const projector = new Projector(db, (id) => released.push(id));
  const { origin } = author;
  const at = author.now();
  let head = new Log(db).head();
  const events = drafts.map((draft) => {
    const { v, watch } = "v" in draft ? { watch: null, ...draft } : { v: versionOf(draft.type), ...draft };
    const unsealed = {
      seq: head.seq + 1,
      at,
      type: draft.type,
      v,
      watch,
      origin,
      data: canonicalJson(draft.data),
    };
    const row = { ...unsealed, hash: hashOf(unsealed, head.hash) };
    insertRow(db, row);
    head = row;
    // As it will be read again, so that a replay cannot differ.
    const event = toEvent(row);
    projector.apply(event, v);
    return event;
  });
  projector.finish();
  recordHead(db, head);
  forgetTexts(db, released);
  deleteUnusedTexts(db, released);
  deleteUnusedFiles(db, released);
  return events;
}

/** Notes the head beside the log, so that a log whose end was cut off shows it. */
export function recordHead(db: Db, head: Head): void {
  db.run("UPDATE meta SET value = ? WHERE key = 'head'", formatHead(head));
}
