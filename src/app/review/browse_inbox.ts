/** The inbox as a mail client shows it: newest first, by watch or as one list, with counts for its filters. */
import { gistOfItem, underPresentName } from "../../change/title.ts";
import type { InboxItem } from "../../core/events.ts";
import { compareImportance, type Importance, topImportance } from "../../core/recorded/importance.ts";
import type { InboxEntry, Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import type { Roster } from "../serving/roster.ts";
import { countTags } from "../watches/browse_watches.ts";
import { unknownTag } from "../watches/find_watch.ts";
import {
  chooseByImportance,
  chooseEntries,
  type InboxQuery,
  levelsOf,
  limitOf,
  requireEntry,
} from "./choose.ts";
import { asShown } from "./inbox.ts";
import type { InboxIndex, Share } from "./inbox_index.ts";
import { searchFor } from "./item_search.ts";
import { type ReviewState, reviewState } from "./position.ts";

/** An item under its watch's present name, with what its reader needs to act on it. */
export type BrowsedItem = InboxItem & {
  /** Its title without the watch's name. */
  gist: string;
  watch_id: number | null;
  /** Its assignee has not reviewed it since it was assigned. */
  awaits_assignee?: boolean;
  reviewed: boolean;
  /** The reader's cursor has passed it, so it cannot be made new again. */
  settled: boolean;
};

/** Some items. Where there may be more, `next_before_seq` continues after them. */
export interface ItemPage extends ReviewState {
  items: BrowsedItem[];
  has_more: boolean;
  next_before_seq?: number;
}

/** One watch's latest items, or those of one level if groups are sorted by importance. `item_count` counts all that match. */
export interface Group {
  watch_id: number | null;
  /** That of its most important item. */
  importance: Importance;
  item_count: number;
  items: BrowsedItem[];
}

/** Some groups. The counts are of new items but for `all`, and a tag's is of those that the query's status takes in. */
export interface GroupPage extends ReviewState {
  groups: Group[];
  group_count: number;
  item_count: number;
  has_more: boolean;
  counts: { new: number; notices: number; all: number };
  /** Of the items that match, whatever level was asked for. */
  importance_counts: Record<Importance, number>;
  tags: { tag: string; count: number }[];
  watch_count: number;
}

const ITEMS_A_GROUP = 3, MAX_ASSIGNED = 100;
/** A search reads each item's event, and perhaps its texts. One page stops here, so that it holds up no other request. */
const MAX_SEARCHED = 500, MAX_SEARCH_MS = 200;

/** Items, newest first. A page of a search can be short or empty and still have more after it. */
export function browseItems(context: Context, query: InboxQuery): ItemPage {
  const { search, ...filter } = query, limit = limitOf(query);
  return context.read((tx) => {
    const review = reviewState(tx, context.inboxOf(query.consumer));
    const most = search === undefined ? limit : MAX_SEARCHED;
    const entries = chooseEntries(tx, review, filter, {
      now: context.now(),
      newestFirst: true,
      limit: most + 1,
    });
    const matches = search === undefined ? () => true : searchFor(tx, search);
    const found: InboxEntry[] = [], deadline = performance.now() + MAX_SEARCH_MS;
    let last: InboxEntry | undefined;
    for (last of entries.slice(0, most)) {
      if (matches(last)) found.push(last);
      if (found.length === limit || (search !== undefined && performance.now() > deadline)) break;
    }
    const has_more = last !== undefined && last !== entries.at(-1);
    return {
      ...review,
      items: found.map((entry) => browsed(context, tx, review, entry)),
      has_more,
      next_before_seq: has_more ? last!.seq : undefined,
    };
  });
}

/** The watches that have items, the one with the latest first. */
export function browseGroups(
  context: Context,
  { roster, index }: { roster: Roster; index: InboxIndex },
  query: Pick<
    InboxQuery,
    "status" | "notices" | "tags" | "consumer" | "limit" | "offset" | "importance" | "sort"
  >,
): GroupPage {
  const watches = roster.refresh(context), { offset = 0, tags = [] } = query, limit = limitOf(query);
  const unknown = tags.find((tag) => !watches.values().some((watch) => watch.tags.includes(tag)));
  if (unknown !== undefined) throw unknownTag(unknown);
  const tagsOf = ({ watch }: Share) => watches.get(watch!)?.tags ?? [];
  const sum = (shares: { count: number }[]) => shares.reduce((total, { count }) => total + count, 0);
  return context.read((tx) => {
    const review = reviewState(tx, context.inboxOf(query.consumer)),
      newTo = query.status === "all" ? undefined : review;
    const all = index.shares(tx, { newTo, noticesOnly: query.notices, latest: ITEMS_A_GROUP });
    const matching = tags.length === 0
      ? all
      : all.filter((share) => tagsOf(share).some((tag) => tags.includes(tag)));
    const levels = levelsOf(query), wanted = matching.filter(({ importance }) => levels.includes(importance));
    const chosen = arrange(wanted, query.sort).filter((shares) => sum(shares) > 0);
    const countOf = (level: Importance) => sum(matching.filter(({ importance }) => importance === level));
    const groups = chosen.slice(offset, offset + limit).map((shares) => ({
      watch_id: shares[0]!.watch,
      importance: topImportance(shares.filter(({ count }) => count > 0)),
      item_count: sum(shares),
      items: shares.flatMap(({ latest }) => latest).sort((a, b) => b - a).slice(0, ITEMS_A_GROUP)
        .map((seq) => browsed(context, tx, review, tx.inbox.origin(seq)!)),
    }));
    return {
      ...review,
      groups,
      group_count: chosen.length,
      item_count: sum(wanted),
      has_more: offset + limit < chosen.length,
      counts: {
        new: review.unreviewed_count,
        notices: sum(index.shares(tx, { newTo: review, noticesOnly: true, latest: 1 })),
        all: review.high_water_seq,
      },
      importance_counts: { high: countOf("high"), normal: countOf("normal"), low: countOf("low") },
      tags: countTags(all.filter(({ count }) => count > 0), tagsOf, ({ count }) => count),
      watch_count: watches.values().reduce(
        (count, { removed, parent }) => count + Number(!removed && !parent),
        0,
      ),
    };
  });
}

/** The shares of each group, in order. Sorted by importance, a watch has a group for each of its levels. */
function arrange(shares: Share[], sort: InboxQuery["sort"]): Share[][] {
  if (sort !== "importance") return [...Map.groupBy(shares, ({ watch }) => watch).values()];
  return shares.toSorted((a, b) =>
    compareImportance(a.importance, b.importance) || Number(b.pressing) - Number(a.pressing)
  ).map((share) => [share]);
}

/** One item, with those next to it that match, which by default are the new ones. */
export function browseItem(
  context: Context,
  seq: number,
  filter: InboxQuery = {},
): BrowsedItem & { newer_seq?: number; older_seq?: number } {
  return context.read((tx) => {
    requireEntry(tx, seq);
    const review = reviewState(tx, context.inboxOf(filter.consumer));
    const order = { now: context.now(), limit: 1 };
    const next = (backwards: boolean) => {
      const [found] = filter.sort === "importance"
        ? chooseByImportance(tx, review, { ...filter, after: seq }, {
          ...order,
          newestFirst: true,
          backwards,
        })
        : chooseEntries(tx, review, { ...filter, [backwards ? "afterSeq" : "beforeSeq"]: seq }, {
          ...order,
          newestFirst: !backwards,
        });
      return found?.seq;
    };
    const item = browsed(context, tx, review, tx.inbox.origin(seq)!);
    return { ...item, newer_seq: next(true), older_seq: next(false) };
  });
}

/** The latest of the items that are assigned to somebody, and that they have not reviewed since. */
export function browseAssigned(
  context: Context,
  person: string,
): { items: BrowsedItem[]; item_count: number } {
  return context.read((tx) => {
    const review = reviewState(tx, person), seqs = tx.people.openTo(person);
    const items = seqs.slice(0, MAX_ASSIGNED).map((seq) =>
      browsed(context, tx, review, tx.inbox.origin(seq)!)
    );
    return { items, item_count: seqs.length };
  });
}

function browsed(
  context: Context,
  tx: Reader,
  review: ReviewState,
  entry: Pick<InboxEntry, "event" | "watch">,
): BrowsedItem {
  const watch = entry.watch === null ? undefined : tx.watches.byId(entry.watch);
  const item = underPresentName(asShown(context, tx, tx.inbox.itemOf(entry)), watch?.spec);
  return {
    ...item,
    gist: gistOfItem(item),
    watch_id: entry.watch,
    awaits_assignee: item.assignee ? tx.people.openTo(item.assignee).includes(item.seq) : undefined,
    reviewed: item.seq <= review.reviewed_through_seq || tx.reviews.hasSingle(review.consumer, item.seq),
    settled: item.seq <= review.reviewed_through_seq,
  };
}
