/** The words for why an item of a list is told. */
import { formatPrice } from "../core/recorded/product.ts";
import type { Item } from "../core/recorded/snapshot.ts";

/** "price fell from €1,300.00 to €1,150.00". Nothing for an item that is simply new. */
export function itemCause(item: Item): string | undefined {
  return [movement(item), doubt(item)].filter(Boolean).join("; ") || undefined;
}

function movement({ reason, price, previous_price, currency }: Item): string | undefined {
  if (reason === "now_matches") return "now matches";
  if (previous_price === undefined) return undefined;
  const [from, to] = [previous_price, price!].map((amount) => formatPrice(amount, currency ?? null));
  return `price ${reason === "price_fell" ? "fell" : "rose"} from ${from} to ${to}`;
}

function doubt(item: Item): string | undefined {
  const { unread = [] } = item, ofPrice = priceDoubt(item);
  const names = unread.filter((name) => !ofPrice || name.toLowerCase() !== "price");
  return [
    ...names.length < unread.length ? [ofPrice] : [],
    ...names.length > 0 ? [`its ${names.join(" and ")} could not be read`] : [],
  ].join("; ") || undefined;
}

/** Why a price that was read does not settle the matter. */
function priceDoubt({ price, price_alternatives, price_period, currency }: Item): string | undefined {
  if (price === undefined) return undefined;
  const money = (amount: number) => formatPrice(amount, currency ?? null);
  if (price_alternatives) return `its price may be ${[price, ...price_alternatives].map(money).join(" or ")}`;
  if (price_period) return `its price of ${money(price)} per ${price_period} cannot be compared`;
  return currency && `its price is in ${currency} and cannot be compared`;
}
