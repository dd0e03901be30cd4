/** A `--when-*` rule that came true, and the words for it. */
import { formatPrice, type Product } from "./product.ts";

/** What happened. `rule` is the term or the rule as the user wrote it. */
export type Fired =
  | { code: "added" | "removed"; rule: string; from?: never }
  | { code: "crossed"; rule: string; from?: number; to: number }
  | { code: "moved"; rule: string; from: number; to: number }
  | { code: "vanished"; rule: "vanished"; from: number };

/** "the price is now €80.00 (rule: <100)". Without a product, it is about a number. */
export function describeFired(fired: Fired, product?: Pick<Product, "currency">): string {
  const what = product ? "price" : "number";
  const amount = (value: number) => product ? formatPrice(value, product.currency) : value;
  switch (fired.code) {
    case "added":
      return `"${fired.rule}" appeared`;
    case "removed":
      return `"${fired.rule}" went`;
    case "crossed":
      return `the ${what} is now ${amount(fired.to)} (rule: ${fired.rule})`;
    case "moved":
      return `the ${what} moved from ${amount(fired.from)} to ${amount(fired.to)} (rule: ${fired.rule})`;
    case "vanished":
      return `the ${what} vanished (it was ${amount(fired.from)})`;
  }
}

/** What stays the same for as long as the condition holds, and so confirms it. */
export function conditionOf({ code, rule }: Fired): string {
  return code === "added" || code === "removed" ? `${code} ${rule}` : rule;
}
