/** A group's offers and alerts in words. */
import { siteOf } from "../../core/address/item_address.ts";
import { groupKey, type ShopOffer } from "../../core/recorded/group.ts";
import { formatPrice } from "../../core/recorded/product.ts";
import type { Watch } from "../../core/watch.ts";
import { clip } from "../../util/text.ts";
import { describeProduct, percentOf, stockWords } from "../product/wording.ts";
import type { Move } from "./judge_shops.ts";
import type { Shop } from "./shop.ts";

const MAX_NAME_CHARS = 50;

/** What a shop is called: its watch's name, unless that only repeats the address, the group or the product. */
export function shopName({ name, url }: Pick<Watch, "name" | "url">, group: string, product = ""): string {
  const own = name.startsWith(`${group} at `) ? name.slice(`${group} at `.length) : name;
  const saysNothing = [url, group, product].some((other) => groupKey(other) === groupKey(own));
  return clip(saysNothing ? siteOf(new URL(url)) : own, MAX_NAME_CHARS);
}

/** "€79.99 at shop-b" */
export function priceAt({ price, currency, shop }: ShopOffer): string {
  return `${formatPrice(price!, currency)} at ${shop}`;
}

/** "shop-b: €79.99, in stock (paused, so left out)" */
function describeOffer(offer: ShopOffer): string {
  if (offer.left_out === "unread") return `${offer.shop}: not read yet`;
  return `${offer.shop}: ${describeProduct(offer)}${
    offer.left_out ? ` (${offer.left_out}, so left out)` : ""
  }`;
}

/** "kettle: €99.99 → €79.99 (-20%) at shop-b, lowest yet" */
export function titleOf(group: string, move: Move & { cause: Shop }): string {
  return `${clip(group, MAX_NAME_CHARS)}: ${newsOf(move)}`;
}

function newsOf({ was, best, cause, from, lowestYet, stock }: Move & { cause: Shop }): string {
  const turn = stock.was === stock.now ? undefined : stockWords(stock.was, stock.now);
  const { currency } = cause.offer;
  if (!best) {
    return `${turn} at ${cause.offer.shop}, and no other shop has it${currency ? ` in ${currency}` : ""}`;
  }
  const { price } = best.offer;
  const offer = from === undefined || from === price
    ? priceAt(best.offer)
    : `${formatPrice(from, currency)} → ${formatPrice(price!, currency)}${
      percentOf(from, price!)
    } at ${best.offer.shop}`;
  const isBack = best.judged.availability !== best.offer.availability;
  return [
    offer,
    lowestYet && "lowest yet",
    isBack && stockWords(best.judged.availability, best.offer.availability),
    was && was !== best && whyReplaced(was),
  ].filter(Boolean).join(", ");
}

function whyReplaced({ judged, offer }: Shop): string | undefined {
  if (offer.availability === "out_of_stock") return `now that ${offer.shop} is sold out`;
  if (offer.price! > judged.price!) {
    return `now that ${offer.shop} has risen to ${formatPrice(offer.price!, offer.currency)}`;
  }
  const isUnstated = offer.availability === null && judged.availability !== null;
  return isUnstated ? `now that ${offer.shop} no longer marks it as in stock` : undefined;
}

/** Where to buy, what the others ask, and which of their prices are in doubt. */
export function notesOn(
  { best, cause }: Move & { cause: Shop },
  shops: Shop[],
  offers: ShopOffer[],
): string[] {
  const others = offers.filter(({ name }) => name !== (best ?? cause).offer.name);
  return [
    best && best.id !== cause.id && `The cheapest is now ${priceAt(best.offer)}: ${best.offer.url}`,
    others.length > 0 && `Elsewhere: ${others.map(describeOffer).join("; ")}.`,
    ...shops.filter(({ offer }) => !offer.left_out).flatMap(({ offer, erring, unconfirmed }) => [
      erring && `The last check of ${offer.shop} failed, so its offer may be gone.`,
      unconfirmed && `${offer.shop} now shows ${describeProduct(unconfirmed)}, which is not confirmed yet.`,
    ]),
  ].filter((note) => typeof note === "string");
}
