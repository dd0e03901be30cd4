/** A group's shops as they will stand once the checks in hand are recorded. */
import type { Draft, Event } from "../../core/events.ts";
import { isSameOffer, type ShopStanding } from "../../core/recorded/group.ts";
import type { Tracked } from "../../core/recorded/tracked.ts";
import { evolve, type WatchState } from "../../core/watch_state.ts";
import type { Shop } from "../../kinds/group/shop.ts";
import { firstStanding, offerIn } from "../../kinds/group/standings.ts";
import { pricesIn } from "../../kinds/product/prices.ts";
import type { Reader } from "../../store/store.ts";
import { hasOffer, offerOf } from "./offers.ts";

/** What a check would record if its watch were in no group. */
export interface Proposal {
  events: Draft[];
  /** The page now shows another product. */
  otherProduct: boolean;
}

/** One product watch of a group. */
export interface Member {
  before: WatchState;
  after: WatchState;
  /** Absent while its page has not been read. */
  shop?: Shop;
  /** Its standings in its other currencies. */
  others: ShopStanding[];
  /** Its earlier offer, if it had one, says nothing of this one. */
  isNew: boolean;
}

/** `proposal` is there if the watch was checked. */
export function memberOf(tx: Reader, before: WatchState, now: number, proposal?: Proposal): Member {
  const { events = [], otherProduct = false } = proposal ?? {};
  const seq = tx.log.head().seq + 1;
  const after = events.reduce(
    (state, draft) => evolve(state, { ...draft, seq, at: now, origin: "" } as Event),
    before,
  );
  if (!hasOffer(after)) return { before, after, others: [], isNew: true };

  // After an edit, the page's change is what the earlier way of reading found. The new way's offer is our own doing.
  const changed = events.find((event) => event.type === "changed" || event.type === "changed_filtered");
  const restarted = events.some(({ type }) => type === "baseline_created");
  const goesOn = changed?.data.version.product !== undefined;
  // Nor is it the page's change if a newer extraction reads the same bytes as another offer.
  const isReread = events.some(({ type }) => type === "baseline_refreshed") &&
    !isSameOffer(before.baseline?.product, after.baseline!.product);
  const isNew = otherProduct || isReread || !hasOffer(before) || (restarted && !goesOn && !after.standings);
  const version: Tracked = goesOn && !isNew ? changed.data.version : after.baseline!,
    offer = offerIn(version);

  const known = isNew ? [] : before.standings ?? [firstStanding(before.baseline!)];
  const own = pricesIn(known, offer.currency), [latest = offer] = known;
  // A new currency is no change of price, but the stock is the same shop's.
  const judged = {
    ...own ?? firstStanding(version),
    currency: offer.currency,
    availability: latest.availability,
  };
  const others = known.filter((standing) => standing !== own), held = after.held?.version;
  // A change that only raises doubts is no other offer.
  const unconfirmed = held?.product && !held.doubted ? offerIn(held) : undefined;
  const shown = offerOf(tx, after, now), wasRead = after.observed_seq !== before.observed_seq;
  const shop: Shop = {
    id: before.id,
    offer: { ...shown, ...offer, left_out: wasRead ? undefined : shown.left_out },
    judged,
    newcomer: !own || !before.standings,
    erring: after.failures > 0,
    converted: others.length > 0,
    unconfirmed: unconfirmed?.currency === offer.currency ? unconfirmed : undefined,
  };
  return { before, after, shop, others, isNew };
}
