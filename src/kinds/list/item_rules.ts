/** `--where` and `--when-price` on a list: which items they tell of and why, and what is remembered for next time. */
import type { Line } from "../../core/recorded/snapshot.ts";
import type { ItemPast } from "../../core/recorded/verdict.ts";
import type { Watch } from "../../core/watch.ts";
import { canonicalJson } from "../../util/hash.ts";
import type { Change } from "../comparison.ts";
import type { Differences } from "./differences.ts";
import { EarlierItems } from "./earlier_items.ts";
import { newsOfItem } from "./item_news.ts";
import { pastKeys } from "./item_pasts.ts";
import { withDisplaced } from "./replaced.ts";

/** What the rules make of a list's differences. `added` has every item that they tell of, each with its cause. */
export interface Ruled extends Differences {
  /** The records that have changed. */
  pasts: Record<string, ItemPast>;
}

/** Today's conditions judge an item both as it was and as it is, so editing them makes no news and hides none. */
export function applyRules(change: Change, differences: Differences): Ruled {
  const { watch, filter, before, after, items: { pasts: remembered = {} } } = change;
  const earlier = new EarlierItems(change, differences), { judge, currency } = earlier;
  const added = new Set(differences.added.map(({ entry }) => entry));
  const returned = new Set(differences.returned.map(({ entry }) => entry));
  const last = new Map(before?.lines.map(({ entry, item }) => [entry, item!]));
  const wanted = new Map(filter(after.lines).map((line) => [line.entry, line]));
  const keys = pastKeys(after.lines),
    told: Line[] = [],
    pasts = earlier.pastsOfLeavers(new Set(keys.values()));

  for (const [line, key] of keys) {
    const item = line.item!;
    const isComparable = item.price !== undefined &&
      (item.currency ?? currency) === (currency ?? item.currency);
    const isBack = returned.has(line.entry), hasArrived = isBack || added.has(line.entry);
    const known = earlier.recall(line, key, hasArrived);
    const { cause, next } = newsOfItem(watch, { ...known, item, now: judge(item), isComparable });
    const isTold = hasRules(watch) ? cause !== undefined : added.has(line.entry),
      masked = wanted.get(line.entry);
    if (isTold && masked && !isBack) told.push({ ...masked, item: { ...item, ...hasRules(watch) && cause } });
    const loser = hasArrived && last.get(line.entry), losers = remembered[key]?.displaced;
    const displaced = loser ? withDisplaced(losers, loser) : losers;
    const past = { ...next, ...displaced && { displaced } };
    if (canonicalJson(past) !== canonicalJson(remembered[key] ?? {})) pasts[key] = past;
  }

  const toldKeys = new Set(told.map(({ entry }) => entry));
  const matters = ({ item }: Line) => judge(item!).standing !== "fails";
  return {
    ...differences,
    added: told,
    gone: differences.gone.filter(matters),
    edited: differences.edited.filter(([, now]) => !toldKeys.has(now.entry) && matters(now)),
    pasts,
  };
}

function hasRules({ where, when_price }: Watch): boolean {
  return where.length + when_price.length > 0;
}
