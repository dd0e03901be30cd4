/** A product in words. */
import type { Offered } from "../../core/recorded/group.ts";
import { type Availability, formatPrice, type Product, type SideSigns } from "../../core/recorded/product.ts";
import { signLines } from "./side_signs.ts";

/** "in stock", "sold out" or "not stated". */
export function describeStock(availability: Availability | null): string {
  return availability === null ? "not stated" : availability === "in_stock" ? "in stock" : "sold out";
}

/** "€44.90, in stock" */
export function describeProduct({ price, currency, availability }: Offered): string {
  const parts = [
    price === null ? "no price" : formatPrice(price, currency),
    availability && describeStock(availability),
  ];
  return parts.filter(Boolean).join(", ");
}

/** A product as the text that is hashed and shown. */
export function productLines(
  { name, variant, price, regular_price, currency, availability }: Product,
  signs?: SideSigns,
): { text: string }[] {
  return [
    name,
    variant && `Variant: ${variant}`,
    `Price: ${price === null ? "none" : formatPrice(price, currency)}`,
    regular_price !== null && `Regular price: ${formatPrice(regular_price, currency)}`,
    `Availability: ${describeStock(availability)}`,
  ].flatMap((text) => text ? [{ text }] : []).concat(signLines(signs, currency));
}

/** " (-25%)" */
export function percentOf(from: number, to: number): string {
  const percent = (to - from) / from * 100, size = Math.abs(percent);
  if (!Number.isFinite(percent) || size < 0.05) return "";
  return ` (${percent < 0 ? "-" : "+"}${size.toFixed(size < 1 ? 1 : 0)}%)`;
}

/** How the stock has turned: "back in stock". */
export function stockWords(was: Availability | null, now: Availability | null): string | undefined {
  if (now === "out_of_stock") return was === now ? "still sold out" : "sold out";
  if (was === now) return undefined;
  if (now === "in_stock") return was === null ? "in stock" : "back in stock";
  return was === "in_stock" ? "no longer marked as in stock" : "no longer marked as sold out";
}
