/** What a page says about the one product that it sells. */

/** Whether it can be ordered now. */
export type Availability = "in_stock" | "out_of_stock";

/** A product as it was read from its page. */
export interface Product {
  name: string;
  /** What a buyer pays now; of a range, the lowest. Only a sold-out product can have none. */
  price: number | null;
  /** The higher price that `price` is set against, as in a sale. */
  regular_price: number | null;
  /** An ISO 4217 code. */
  currency: string | null;
  availability: Availability | null;
  /** The size, colour or the like that was asked for, or that the URL selects. */
  variant?: string;
  /** Where each was found, in plain words. These can change while the product does not, so never compare them. */
  sources: { price: string | null; availability: string | null };
}

/** What a page says beside the price and the stock that are read from it. */
export interface SideSigns {
  /** How many labels say "sold out" beside a button that works. */
  labels: number;
  /** The price that was read, and what the page's data has for it. */
  price?: number;
  data_price?: number;
  /** The data has moved away from a shown price that stood still, which a script may replace. */
  data_is_newer?: true;
}

/** A change that may be one of the stock or the price, though what is read of them does not show it. */
export type Doubt =
  /** A "sold out" label came or went beside a button that works. */
  | { about: "stock"; towards: "in" | "out" }
  /** Only the page's data has a new price. */
  | { about: "price"; from: number; to: number }
  /** The price is in another currency, whose own past cannot say whether it has moved. `from` is the last one. */
  | { about: "currency"; from: number; currency: string | null };

/** The most decimals that any currency has. */
const MAX_DECIMALS = 3;

/** A price as a title shows it: "€59.90", "¥1,200", "CHF 19.50", or "59.90" if the currency is not known. */
export function formatPrice(amount: number, currency: string | null): string {
  const style: Intl.NumberFormatOptions = currency && /^[A-Z]{3}$/.test(currency)
    ? { style: "currency", currency }
    : { minimumFractionDigits: 2 };
  // Rounding to the currency's usual decimals could make two different prices read the same.
  const format = new Intl.NumberFormat("en", { ...style, maximumFractionDigits: MAX_DECIMALS });
  return format.format(amount).replaceAll("\u00a0", " ");
}
