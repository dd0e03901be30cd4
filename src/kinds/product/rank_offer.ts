/** How much a move of a product's offer matters, or of a group's best one. */
import { type Rank, rankFor } from "../../core/recorded/importance.ts";
import type { Availability } from "../../core/recorded/product.ts";

/** What has happened to an offer. */
export interface OfferMove {
  byRule: boolean;
  from?: number;
  price?: number | null;
  lowestYet: boolean;
  stock: { was: Availability | null; now: Availability | null };
}

/** A price that falls to this share of what it was is worth hearing of at once. */
const BARGAIN = 0.9;

/** Good news for a buyer is `high`. A rise, or selling out, can wait. */
export function rankOffer({ byRule, from, price, lowestYet, stock }: OfferMove): Rank {
  if (byRule) return rankFor("rule");
  if (stock.now === "out_of_stock") return rankFor(stock.was === stock.now ? "price" : "stock");
  if (lowestYet) return rankFor("new_low");
  if (stock.was === "out_of_stock") return rankFor("restock");
  if (typeof price !== "number" || from === undefined || from === price) {
    return rankFor(stock.was === stock.now ? "price" : "stock");
  }
  return rankFor(price <= from * BARGAIN ? "price_fell" : "price");
}
