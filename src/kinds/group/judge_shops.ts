/**
 * What the shops' changes come to for their group, in one currency. Both sides of the comparison are made of the shops
 * that count now, so only a page's change can be news: not a failure, a recovery, a pause or a new shop.
 */
import type { Fired } from "../../core/recorded/fired.ts";
import { isSameOffer, type Offered, type ShopStanding } from "../../core/recorded/group.ts";
import type { Rank } from "../../core/recorded/importance.ts";
import type { Availability, Doubt } from "../../core/recorded/product.ts";
import { firedRules, withValue } from "../number_rules.ts";
import { mayMeet } from "../product/doubts.ts";
import { rankOffer } from "../product/rank_offer.ts";
import { stockFired } from "../product/stock_rule.ts";
import type { GroupRules, Shop } from "./shop.ts";
import { askingPrice, courseOf, least, withOffers } from "./standings.ts";

/** How the group's best offer has moved. */
export interface Move {
  /** The cheapest shop with stock, before and now. */
  was?: Shop;
  best?: Shop;
  /** The price that the move is measured from. */
  from?: number;
  lowestYet: boolean;
  stock: { was: Availability | null; now: Availability | null };
  fired: Fired[];
  priceNews: boolean;
  stockNews: boolean;
}

/** `alert` has the shop whose change brought it. `standings` are those of the shops that count, by id. */
export interface GroupOutcome {
  alert?: Move & { cause: Shop; rank: Rank };
  best?: Shop;
  standings: Map<number, ShopStanding>;
}

type PriceOf = (offer: Offered) => number | undefined;

const priceInStock: PriceOf = (offer) => offer.availability === null ? undefined : askingPrice(offer);

/** `all` are the group's shops in one currency, with those that are left out. */
export function judgeShops(all: Shop[], rules: GroupRules): GroupOutcome {
  const counting = all.filter(({ offer }) => !offer.left_out);
  const before = withOffers(withoutOutsidersPasts(counting));
  const shops = counting.map((shop, i) => ({ ...shop, judged: before[i]! }));
  const byId = (standings: ShopStanding[]) =>
    new Map(standings.map((standing, i) => [shops[i]!.id, standing]));
  const lowestEver = least([...before, ...all.map(({ judged }) => judged)].map((one) => one.lowest_ever));

  // A shop that does not speak of stock may have some, or may not. Either reading can bring the alert.
  const moves = [askingPrice, priceInStock].map((priceOf) => moveOf(shops, rules, priceOf, lowestEver));
  const { best } = moves[0]!, move = moves.find(({ priceNews, stockNews }) => priceNews || stockNews);
  const cause = move && [move.best, move.was, ...shops].find((shop) => shop && hasMoved(shop));
  // The best offer may be gone. The others' changes are judged again when that shop is back, or is left out.
  if (!cause && best?.erring) return { best, standings: byId(before) };

  const now = shops.map(({ judged, offer: { price, availability } }) => ({ ...judged, price, availability }));
  return {
    best,
    alert: cause && { ...move, cause, rank: rankOf(move, rules) },
    standings: byId(withOffers(now, cause && move.priceNews)),
  };
}

/** Whether a shop's doubt would be news of the best offer, if its change were real. */
export function mayTouchBest(doubt: Doubt, shop: Shop, best: Shop | undefined, rules: GroupRules): boolean {
  // Prices in two currencies cannot be compared, so the shop may have been the best, or may be now.
  if (doubt.about === "currency") return mayMeet(doubt, rules);
  const lowest = doubt.about === "price" ? Math.min(doubt.from, doubt.to) : shop.offer.price ?? Infinity;
  const mayBeBest = !best || best.id === shop.id || lowest < best.offer.price!;
  return mayBeBest && mayMeet(doubt, rules, courseOf([shop.judged]));
}

function rankOf(move: Move, rules: GroupRules): Rank {
  const byRule = rules.price.length + rules.stock.length > 0;
  return rankOffer({ ...move, byRule, price: move.best?.offer.price });
}

/** A shop that comes without being the cheapest has had no part in the best price's course, and must not cut a slide short. */
function withoutOutsidersPasts(shops: Shop[]): ShopStanding[] {
  const best = cheapest(shops, ({ judged }) => askingPrice(judged), ({ newcomer }) => Number(newcomer));
  return shops.map((shop) =>
    shop.newcomer && best && shop !== best
      ? { ...shop.judged, highest: undefined, lowest: undefined }
      : shop.judged
  );
}

function hasMoved({ judged, offer }: Shop): boolean {
  return !isSameOffer(judged, offer);
}

function moveOf(shops: Shop[], rules: GroupRules, priceOf: PriceOf, lowestEver: number | undefined): Move {
  const then = (shop: Shop) => priceOf(shop.judged), now = (shop: Shop) => priceOf(shop.offer);
  const was = cheapest(shops, then, now), best = cheapest(shops, now, then), price = best && now(best);
  const stock = {
    was: stockOf(shops.map(({ judged }) => judged)),
    now: stockOf(shops.map(({ offer }) => offer)),
  };
  const hasRules = rules.price.length + rules.stock.length > 0;
  const stockNews = hasRules
    ? rules.stock.some((rule) => stockFired(rule, stock.was, stock.now))
    : stock.was !== stock.now;
  if (!best || price === undefined) {
    return { was, stock, stockNews, fired: [], priceNews: false, lowestYet: false };
  }

  const comparable = shops.map(({ judged }) => judged).filter((one) => priceOf(one) === askingPrice(one));
  // Where no shop has had stock, what this one showed while it was sold out is all there is to go by.
  const course = courseOf(comparable) ??
    (best.judged.price === null ? undefined : withValue(undefined, best.judged.price));
  const past = course && { ...course, lowest_ever: lowestEver ?? course.lowest_ever };
  // A shop that came to the group under a limit crossed nothing, and must not cost the alert of one that does.
  const undercuts = was?.judged.untold && price < then(was)! && (was !== best || best.converted);
  const fired = rules.price.flatMap((rule) =>
    firedRules([rule], past, price, !was || (!!undercuts && rule.includes("<")))
  );
  const mayBeCheaper = shops.some(({ unconfirmed }) => unconfirmed && askingPrice(unconfirmed)! < price);
  return {
    ...{ was, best, stock, stockNews, fired },
    from: fired[0]?.from ?? past?.last,
    lowestYet: past !== undefined && price < past.lowest_ever && !mayBeCheaper,
    priceNews: hasRules ? fired.length > 0 : was !== best || price !== then(best),
  };
}

/** Of two that ask the same, the one that is cheaper on the other side, so that a tie is no change of shop. */
function cheapest(
  shops: Shop[],
  price: (shop: Shop) => number | undefined,
  otherPrice: (shop: Shop) => number | undefined,
): Shop | undefined {
  const other = (shop: Shop) => otherPrice(shop) ?? Number.MAX_VALUE;
  return shops.filter((shop) => price(shop) !== undefined)
    .sort((a, b) => price(a)! - price(b)! || other(a) - other(b))[0];
}

/** The group has stock while any shop has. */
function stockOf(offers: Offered[]): Availability | null {
  const some = (availability: Availability | null) => offers.some((one) => one.availability === availability);
  return some("in_stock") ? "in_stock" : some(null) ? null : "out_of_stock";
}
