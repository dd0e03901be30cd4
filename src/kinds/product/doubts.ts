/** The changes that may hide one of a product's price or stock, and which rules they may meet. When unsure, tell. */
import { type Doubt, formatPrice, type Product, type SideSigns } from "../../core/recorded/product.ts";
import type { Course, Prices } from "../../core/recorded/tracked.ts";
import type { Watch } from "../../core/watch.ts";
import { firedRules, withValue } from "../number_rules.ts";
import { pricesIn } from "./prices.ts";

/** One reading of a product. */
export interface ReadProduct {
  product: Product;
  side?: SideSigns;
}

/** The rules of a watch or a group. With neither kind, any change is told. */
export interface OfferRules {
  price: string[];
  stock: NonNullable<Watch["when_stock"]>[];
}

/** `prices` are those up to `before`. `isUpgraded` says that an earlier release read it. */
export function doubtsBetween(
  before: ReadProduct,
  after: ReadProduct,
  prices: Prices[],
  isUpgraded = false,
): Doubt[] {
  // That release may have taken the same sign for another currency. `prices` say so even once the page is read anew.
  const was = before.product, now = after.product;
  const isReread = was.price === now.price && (isUpgraded || was.currency === now.currency);
  return [...isReread ? [] : currencyDoubts(now, prices), ...signDoubts(before, after)];
}

/** A shop may show a few currencies in turn. One that comes back is compared with its own past, while that is current. */
function currencyDoubts({ price, currency }: Product, prices: Prices[]): Doubt[] {
  const [latest] = prices, past = pricesIn(prices, currency);
  if (price === null || !latest) return [];
  const isUnknown = !past || (past.outdated && past.last === price);
  return isUnknown ? [{ about: "currency", from: latest.last, currency: latest.currency }] : [];
}

/** A sign that moves with the price or the stock adds nothing to their news. */
function signDoubts(before: ReadProduct, after: ReadProduct): Doubt[] {
  const was = before.product, old = before.side;
  const now = after.product, signs = after.side;
  if (!old || !signs) return [];
  const doubts: Doubt[] = [];
  if (was.availability === now.availability && old.labels !== signs.labels) {
    doubts.push({ about: "stock", towards: signs.labels > old.labels ? "out" : "in" });
  }
  const from = old.data_price, to = signs.data_price;
  const stoodStill = was.price === now.price && was.currency === now.currency;
  // Data that only catches up with the page has never been newer.
  const hasLed = old.data_is_newer || signs.data_is_newer;
  if (stoodStill && hasLed && from !== undefined && to !== undefined && from !== to) {
    doubts.push({ about: "price", from, to });
  }
  return doubts;
}

/** Whether the rules would tell of the change, if it were real. `past` is the course of the shown price. */
export function mayMeet(doubt: Doubt, { price, stock }: OfferRules, past?: Course): boolean {
  if (price.length + stock.length === 0) return true;
  if (doubt.about === "stock") return stock.includes("any") || stock.includes(doubt.towards);
  if (doubt.about === "currency") return price.length > 0;
  return firedRules(price, withValue(past, doubt.from), doubt.to, false).length > 0;
}

/** A doubt as a part of a title. */
export function describeDoubt(doubt: Doubt, { price, currency }: Product): string {
  if (doubt.about === "stock") {
    return doubt.towards === "out"
      ? 'a "sold out" label came, though the buy button still works'
      : 'a "sold out" label went';
  }
  if (doubt.about === "currency") {
    return `${formatPrice(doubt.from, doubt.currency)} → ${
      formatPrice(price!, currency)
    }, in another currency`;
  }
  const [from, to, shown] = [doubt.from, doubt.to, price!].map((amount) => formatPrice(amount, currency));
  return `${from} → ${to} in the page's data, while the page shows ${shown}`;
}
