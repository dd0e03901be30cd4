/**
 * What a page says beside the price and the stock that are read from it. These signs settle nothing, but their change
 * may be the only trace of a real one. They are kept in the reading's `shape`, which the log holds with each version.
 */
import { formatPrice } from "../../core/recorded/product.ts";
import { jsonOf } from "../../util/json.ts";

/** The signs of one reading. */
export interface SideSigns {
  /** How many labels say "sold out" beside a button that works. */
  labels: number;
  /** The price that was read, and what the page's data has for it. */
  price?: number;
  dataPrice?: number;
  /** The data has moved away from a shown price that stood still, which a script may replace. */
  dataIsNewer?: true;
}

/** The signs of a reading that follows one with the signs `known`. The data stays newer until the shown price moves. */
export function signsSince(known: SideSigns | undefined, now: SideSigns): SideSigns {
  const { price, dataPrice } = now;
  if (known?.dataPrice === undefined || dataPrice === undefined) return now;
  const isNewer = price === known.price && dataPrice !== price &&
    (known.dataIsNewer || dataPrice !== known.dataPrice);
  return isNewer ? { ...now, dataIsNewer: true } : now;
}

/** A product's `shape`, from that of its stock. */
export function joinShape(stock: string, signs: SideSigns): string {
  return `${stock};${JSON.stringify(signs)}`;
}

/** Reads it back. An earlier release recorded no signs. */
export function splitShape(shape: string | undefined): { stock?: string; signs?: SideSigns } {
  const [stock, json = ""] = shape?.split(";") ?? [];
  const { labels, price, dataPrice, dataIsNewer } = (jsonOf(json) ?? {}) as Record<string, unknown>;
  if (typeof labels !== "number") return { stock };
  const signs: SideSigns = { labels, price: asNumber(price), dataPrice: asNumber(dataPrice) };
  return { stock, signs: dataIsNewer ? { ...signs, dataIsNewer: true } : signs };
}

/** The signs as lines of the product's text, so that a page whose signs change is compared. */
export function signLines(signs: SideSigns | undefined, currency: string | null): { text: string }[] {
  if (!signs) return [];
  const { labels, dataPrice, dataIsNewer } = signs;
  return [
    labels > 0 && `"Sold out" labels beside the buy button: ${labels}`,
    dataIsNewer && dataPrice !== undefined &&
    `Newer price in the page's data: ${formatPrice(dataPrice, currency)}`,
  ].flatMap((text) => text ? [{ text }] : []);
}

function asNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}
