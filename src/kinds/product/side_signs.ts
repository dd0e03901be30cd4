/**
 * What a page says beside the price and the stock that are read from it. These signs settle nothing, but their change
 * may be the only trace of a real one.
 */
import { formatPrice, type SideSigns } from "../../core/recorded/product.ts";

/** The signs of a reading that follows one with the signs `known`. The data stays newer until the shown price moves. */
export function signsSince(known: SideSigns | undefined, now: SideSigns): SideSigns {
  const { price, data_price } = now;
  if (known?.data_price === undefined) return now;
  // Data that is missing for a while may come back with another price.
  if (data_price === undefined) return price === known.price ? { ...known, labels: now.labels } : now;
  const isNewer = price === known.price && data_price !== price &&
    (known.data_is_newer || data_price !== known.data_price);
  return isNewer ? { ...now, data_is_newer: true } : now;
}

/** The signs as lines of the product's text, so that a page whose signs change is compared. */
export function signLines(signs: SideSigns | undefined, currency: string | null): { text: string }[] {
  if (!signs) return [];
  const { labels, data_price, data_is_newer } = signs;
  return [
    labels > 0 && `"Sold out" labels beside the buy button: ${labels}`,
    data_is_newer && data_price !== undefined &&
    `Newer price in the page's data: ${formatPrice(data_price, currency)}`,
  ].flatMap((text) => text ? [{ text }] : []);
}
