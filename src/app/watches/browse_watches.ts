/** The watch list a page at a time, sorted and counted, and one watch in full. */
import { gistOfItem } from "../../change/title.ts";
import { VERSION_TYPES } from "../../core/events.ts";
import { type Login, loginFor } from "../../core/login.ts";
import type { ContentType } from "../../core/recorded/content_types.ts";
import { isoTime } from "../../core/times/time.ts";
import { blindnessOf, type WatchState } from "../../core/watch_state.ts";
import type { PriceHistory } from "../../kinds/product/price_plot.ts";
import { fold } from "../../language/plain.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { showGroup, type ShownGroup } from "../groups/show_group.ts";
import { showMutes, type ShownMute } from "../muting/mutes.ts";
import { priceHistoryOf } from "../review/price_history.ts";
import { healthAt, type Roster, type RosterEntry } from "../serving/roster.ts";
import { watchesKnownAs } from "./find_watch.ts";
import { describeWatch, type Health, TROUBLE, type WatchSummary } from "./list_watches.ts";
import { revisionOf, type StandingEdit, standingEdits } from "./revision.ts";

/** Which watches. `all` are those that have not been removed. */
export const VIEWS = ["all", "trouble", "paused", "removed"] as const;
/** By what they are sorted. Each starts with what is most likely to be wanted: the latest, the next or the worst. */
export const ORDERS = ["name", "changed", "due", "health", "added"] as const;

/** Which page of which watches. */
export interface WatchQuery {
  view?: typeof VIEWS[number];
  /** The members of this section, in the place of the watches. Those in trouble are always among the latter. */
  parent_id?: number;
  search?: string;
  tags?: string[];
  sort?: typeof ORDERS[number];
  reverse?: boolean;
  offset?: number;
  limit?: number;
  /** Whether to give the ids of all that match. */
  with_ids?: boolean;
}

/** A watch, with what a list shows beside it. */
export interface WatchRow extends WatchSummary {
  removed: boolean;
  parent_id?: number;
  health_since: string;
  /** What its page asks for before it lets the watch in. */
  needs_login?: Login;
  /** What its page was last read as. */
  read_as?: ContentType;
  latest_change?: { seq: number; gist: string };
  /** Its latest few prices in the present currency, oldest first. */
  trend?: number[];
}

/** One page. The counts are of all watches, and a tag's of those that have not been removed. */
export interface WatchPage {
  watches: WatchRow[];
  ids?: number[];
  total: number;
  has_more: boolean;
  counts: Record<typeof VIEWS[number], number>;
  tags: { tag: string; count: number }[];
}

const DEFAULT_LIMIT = 50, TREND_VERSIONS = 12, MAX_TAGS = 200;
const BY_HEALTH: readonly Health[] = [...TROUBLE, "new", "ok", "paused"];
const ORDERING: Record<typeof ORDERS[number], (a: RosterEntry, b: RosterEntry, now: number) => number> = {
  name: (a, b) => a.key < b.key ? -1 : 1,
  changed: (a, b) => (b.changed_at ?? 0) - (a.changed_at ?? 0),
  due: (a, b) => a.due_at === b.due_at ? 0 : a.due_at - b.due_at,
  health: (a, b, now) => BY_HEALTH.indexOf(healthAt(a, now)) - BY_HEALTH.indexOf(healthAt(b, now)),
  added: (a, b) => b.id - a.id,
};

/** Chooses from the roster, and reads only the watches of the page. */
export function browseWatches(context: Context, roster: Roster, query: WatchQuery): WatchPage {
  const entries = [...roster.refresh(context).values()], now = context.now();
  const { offset = 0, limit = DEFAULT_LIMIT } = query;
  const chosen = chooseWatches(entries, query, now);
  const counts = VIEWS.map((
    view,
  ) => [view, entries.filter((entry) => isIn(view, entry, now, query.parent_id)).length]);
  return {
    watches: context.read((tx) =>
      chosen.slice(offset, offset + limit).map((entry) => rowOf(context, tx, entry))
    ),
    ids: query.with_ids ? chosen.map(({ id }) => id) : undefined,
    total: chosen.length,
    has_more: offset + limit < chosen.length,
    counts: Object.fromEntries(counts),
    tags: countTags(entries, ({ removed, parent, tags }) => removed || parent ? [] : tags, () => 1),
  };
}

/** All the watches that match, in order. */
export function chooseWatches(entries: RosterEntry[], query: WatchQuery, now: number): RosterEntry[] {
  const { view = "all", search = "", tags = [], sort = "name", reverse, parent_id } = query;
  const words = fold(search).split(/\s+/).filter(Boolean);
  const chosen = entries.filter((entry) =>
    isIn(view, entry, now, parent_id) && (tags.length === 0 || entry.tags.some((tag) =>
      tags.includes(tag)
    )) &&
    words.every((word) => entry.key.includes(word) || entry.url.toLowerCase().includes(word))
  );
  chosen.sort((a, b) => ORDERING[sort](a, b, now));
  return reverse ? chosen.reverse() : chosen;
}

/** Adds up a number for each tag, and gives the commonest tags by name. */
export function countTags<T>(
  all: T[],
  tagsOf: (one: T) => readonly string[],
  countOf: (one: T) => number,
): WatchPage["tags"] {
  const counts = new Map<string, number>();
  all.forEach((one) => tagsOf(one).forEach((tag) => counts.set(tag, (counts.get(tag) ?? 0) + countOf(one))));
  return [...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_TAGS)
    .map(([tag, count]) => ({ tag, count })).sort((a, b) => fold(a.tag) < fold(b.tag) ? -1 : 1);
}

/** One watch, removed or not, with its whole price history and its mutes in words. */
export function showWatch(
  context: Context,
  roster: Roster,
  id: number,
): WatchRow & {
  revision: number;
  edits: StandingEdit[];
  prices?: PriceHistory;
  in_group?: ShownGroup;
  muted: Omit<ShownMute, "rule">[];
} {
  context.read((tx) => watchesKnownAs(tx, id));
  const entry = roster.refresh(context).get(id);
  return context.read((tx) => {
    const [state] = watchesKnownAs(tx, id);
    return {
      ...rowOf(context, tx, entry ?? roster.entryOf(state)),
      revision: revisionOf(tx, id),
      edits: standingEdits(tx, id),
      prices: priceHistoryOf(tx, state),
      in_group: showGroup(tx, state, context.now()),
      muted: showMutes(tx, state).map(({ rule: _, ...shown }) => shown),
    };
  });
}

function isIn(view: typeof VIEWS[number], entry: RosterEntry, now: number, parent?: number): boolean {
  if (entry.parent !== parent && (parent !== undefined || view !== "trouble")) return false;
  if (entry.removed || view === "removed") return entry.removed && view === "removed";
  return view === "all" ||
    (view === "paused" ? entry.health === "paused" : TROUBLE.includes(healthAt(entry, now)));
}

function rowOf(context: Context, tx: Reader, entry: RosterEntry): WatchRow {
  const state = tx.watches.byId(entry.id)!, now = context.now(), health = healthAt(entry, now);
  const [change] = tx.log.ofWatch(state.id, ["changed"], { limit: 1 });
  const item = change && tx.inbox.item(change.data.notification);
  return {
    ...describeWatch(context, state),
    removed: state.removed,
    parent_id: entry.parent,
    health,
    health_since: health === "overdue"
      ? isoTime(entry.due_at || state.created_at)
      : sinceOf(tx, state, health),
    due_at: entry.due_at < Infinity ? isoTime(entry.due_at || now) : undefined,
    needs_login: loginFor(state.error ?? blindnessOf(state)),
    read_as: state.baseline?.type,
    latest_change: item && { seq: item.seq, gist: gistOfItem(item) },
    trend: trendOf(tx, state),
  };
}

function sinceOf(tx: Reader, state: WatchState, health: Health): string {
  const { log } = tx, { id, created_at } = state;
  if (health === "paused") {
    const edits = log.ofWatch(id, ["watch_edited"], { limit: 20 });
    const running = edits.findIndex(({ data }) => !data.spec.paused);
    return isoTime((running === -1 ? edits : edits.slice(0, running)).at(-1)?.at ?? created_at);
  }
  const isBlind = health === "blind" && state.failures === 0;
  return isoTime(
    (isBlind ? log.ofWatch(id, VERSION_TYPES, { limit: 1 })[0]?.at : state.turned_at) ?? created_at,
  );
}

function trendOf({ log }: Reader, { id, baseline }: WatchState): number[] | undefined {
  if (!baseline?.product) return undefined;
  const prices: number[] = [];
  for (const { data: { version } } of log.recentOfWatch(id, VERSION_TYPES, TREND_VERSIONS)) {
    if (version.subject !== baseline.subject || version.product?.currency !== baseline.product.currency) {
      break;
    }
    const { price } = version.product;
    if (price !== null && price !== prices[0]) prices.unshift(price);
  }
  return prices;
}
