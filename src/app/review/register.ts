/** The register of changes: what was told in a period, reviewed or not, with what its readers said. */
import { usageError } from "../../core/errors.ts";
import type { InboxItem } from "../../core/events.ts";
import type { Importance } from "../../core/recorded/importance.ts";
import type { PictureFiles } from "../../core/recorded/picture.ts";
import { isoTime, parsePeriod } from "../../core/times/time.ts";
import { formatHead, type InboxEntry, type Reader, unlessArchiveAway } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { chooseEntries, type InboxQuery } from "./choose.ts";
import { type Coverage, coverageOf } from "./coverage.ts";
import { asShown } from "./inbox.ts";
import { markedPictures } from "./pictures.ts";
import { reviewState } from "./position.ts";

/** Which notifications a register holds, as its reader stands. */
export const STATUSES = ["all", "new", "reviewed"] as const;

/** What to list. Both ends of the period belong to it. */
export interface RegisterQuery {
  since?: string;
  until?: string;
  tags?: string[];
  importance?: Importance[];
  sort?: InboxQuery["sort"];
  status?: typeof STATUSES[number];
  consumer?: string;
  limit?: number;
}

/** A notification, with the tags that its watch has now, or had when it was removed. */
export type RegisterItem = InboxItem & { status: "new" | "reviewed"; tags: string[] };

/** The notifications that were asked for, oldest first, and how many more the limit left out. */
export interface Register {
  query: RegisterQuery;
  since: string | null;
  until: string;
  items: RegisterItem[];
  left_out: number;
  /** Absent if the period's checks are in an archive that is away. */
  coverage?: Coverage[];
  pictures: PictureFiles;
  made_at: string;
  head: string;
}

/** Gathers a register, with pictures as far as they fit in so many bytes. */
export function readRegister(context: Context, query: RegisterQuery, pictureBytes = 0): Register {
  const now = context.now(), { since, until } = periodOf(query, now);
  return context.existingStore.read((tx) => {
    const entries = registerEntries(tx, { ...query, consumer: context.inboxOf(query.consumer) }, now),
      tags = new Map<number | null, string[]>([[null, []]]);
    sortEntries(entries, query);
    const items = entries.slice(0, query.limit).map(({ status, ...entry }) => ({
      ...asShown(context, tx, tx.inbox.itemOf(entry)),
      status,
      tags: tags.getOrInsertComputed(entry.watch, (id) => tx.watches.byId(id!)!.spec.tags ?? []),
    }));
    return {
      query,
      since: since === undefined ? null : isoTime(since),
      until: isoTime(Math.min(until ?? now, now)),
      items,
      left_out: entries.length - items.length,
      coverage: unlessArchiveAway(() => coverageOf(tx, since ?? 0, Math.min(until ?? now, now), query.tags)),
      pictures: markedPictures(tx, pictureBytes > 0 ? items : [], pictureBytes),
      made_at: isoTime(now),
      head: formatHead(tx.log.head()),
    };
  });
}

/** All that match, oldest first. */
export function registerEntries(
  tx: Reader,
  { since, until, tags, importance, status = "all", consumer }: RegisterQuery,
  now: number,
): (InboxEntry & Pick<RegisterItem, "status">)[] {
  const review = reviewState(tx, consumer), singles = new Set(tx.reviews.singles(review.consumer));
  const statusOf = (seq: number) =>
    seq <= review.reviewed_through_seq || singles.has(seq) ? "reviewed" : "new";
  return chooseEntries(tx, review, { since, until, tags, importance, status: "all" }, { now })
    .map((entry) => ({ ...entry, status: statusOf(entry.seq) } as const))
    .filter((entry) => status === "all" || entry.status === status);
}

/** Puts the most important first, if that was asked for. */
export function sortEntries(entries: InboxEntry[], { sort }: RegisterQuery): void {
  if (sort === "importance") entries.sort((a, b) => a.precedence - b.precedence);
}

/** A period that could hold nothing is a slip, and its empty register would read as "nothing changed". */
function periodOf(query: RegisterQuery, now: number): { since?: number; until?: number } {
  const { since, until } = parsePeriod(query, now);
  if ((since ?? 0) > now) throw usageError("The period starts in the future.");
  if ((since ?? -Infinity) > (until ?? Infinity)) throw usageError("The period ends before it starts.");
  return { since, until };
}
