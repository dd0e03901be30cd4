/** What a list's items were before this check: from its last text, or else from what the watch remembers. */
import type { Item, Line } from "../../core/recorded/snapshot.ts";
import type { ItemPast, Standing } from "../../core/recorded/verdict.ts";
import { fingerprint } from "../../util/hash.ts";
import type { Change } from "../comparison.ts";
import type { Differences } from "./differences.ts";
import { earlierPrice } from "./earlier_price.ts";
import { itemsIn } from "./item_keys.ts";
import { firstPast, isKnownByText, isRepriced, pastKeys } from "./item_pasts.ts";
import { nameOf } from "./replaced.ts";
import { type Fit, judgeBy, usualCurrency } from "./where/standing.ts";

/** What is known of an item from before. */
export interface Recalled {
  isNew: boolean;
  past: ItemPast;
  /** Under today's conditions. */
  was: Standing;
}

export class EarlierItems {
  /** The currency of a limit that names none. */
  readonly currency: string | undefined;
  readonly judge: (item: Item) => Fit;
  readonly #remembered: Record<string, ItemPast>;
  /** A digest of the conditions, if there are any. */
  readonly #conditions: string | undefined;
  readonly #byEntry: Differences["earlier"];
  readonly #byPastKey: Map<string, Item>;
  /** The titles of the items that did not meet the conditions, and whose text is no longer on the list. */
  readonly #replacedTitles: Set<string>;
  readonly #isUpgraded: boolean;

  constructor({ watch, before, after, items, isUpgraded = false }: Change, { earlier }: Differences) {
    const lines = before?.lines ?? [], stayed = new Set(earlier.values().map(({ entry }) => entry));
    this.currency = usualCurrency(itemsIn(lines)) ?? usualCurrency(itemsIn(after.lines));
    this.judge = judgeBy(watch.where, this.currency, itemsIn([...lines, ...after.lines]));
    this.#remembered = items.pasts ?? {};
    this.#conditions = watch.where.length > 0 ? fingerprint(watch.where) : undefined;
    this.#byEntry = earlier;
    this.#isUpgraded = isUpgraded;
    this.#byPastKey = new Map([...pastKeys(lines)].map(([{ item }, key]) => [key, item!]));
    const left = itemsIn(lines.filter(({ entry }) => !stayed.has(entry)));
    this.#replacedTitles = new Set(
      left.filter((item) => this.judge(item).standing !== "meets").map(({ title }) => title),
    );
  }

  /** `key` is the line's from `pastKeys`. `isUnseen` says that the watch has never seen the line's own key. */
  recall({ entry, item }: Line, key: string, isUnseen: boolean): Recalled {
    // A link may pass on to another item, which has none of the earlier one's prices.
    if (isUnseen && key === entry) return { isNew: true, past: {}, was: "fails" };
    const old = this.#asReadToday(this.#byEntry.get(entry)?.item ?? this.#byPastKey.get(key), item!);
    const past = this.#remembered[key] ?? (old ? firstPast(old) : {});
    if (isUnseen && !(old && isRepriced(old, item!))) return { isNew: true, past, was: "fails" };
    return { isNew: false, past, was: old ? this.judge(old).standing : this.#whenLastSeen(item!, past) };
  }

  /** The records of the items that are not among the `present` keys any more, each with its name and how it stood. */
  pastsOfLeavers(present: Set<string>): Record<string, ItemPast> {
    const conditions = this.#conditions, pasts: Record<string, ItemPast> = {};
    for (const [key, item] of this.#byPastKey) {
      if (present.has(key)) continue;
      // An earlier release may have taken other words for the title.
      const name = this.#isUpgraded || isKnownByText(item) ? undefined : nameOf(item);
      const left = conditions && { conditions, standing: this.judge(item).standing };
      if (!name && !left) continue;
      pasts[key] = { ...this.#remembered[key] ?? firstPast(item), ...name && { name }, ...left && { left } };
    }
    return pasts;
  }

  /** An earlier release read no prices and no fields. */
  #asReadToday(old: Item | undefined, now: Item): Item | undefined {
    if (!old || old.price !== undefined || old.fields) return old;
    if (old.text === now.text) return now;
    return this.#isUpgraded ? { ...old, price: earlierPrice(old.text, now), currency: now.currency } : old;
  }

  #whenLastSeen(item: Item, { left, prices: [latest] = [] }: ItemPast): Standing {
    // A row that goes back to an earlier text, as from "0 left" to "5 left", has not been away.
    if (isKnownByText(item) && this.#replacedTitles.has(item.title)) return "fails";
    if (left && left.conditions === this.#conditions) return left.standing;
    // Of an item that left under other conditions, only the price is known.
    if (!latest || latest.last === item.price) return this.judge(item).standing;
    const asPriced = {
      ...item,
      price: latest.last,
      price_max: undefined,
      price_alternatives: undefined,
      currency: latest.currency ?? undefined,
    };
    return this.judge(asPriced).standing;
  }
}
