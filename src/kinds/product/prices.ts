/** What a product's prices have been, in each currency. */
import type { Prices } from "../../core/recorded/tracked.ts";
import { withValue } from "../number_rules.ts";

/** A shop that guesses where its visitor is can show a few in turn. */
export const MAX_CURRENCIES = 8;

/** The record to compare a price with. Where one side names no currency, it is taken for the latest. */
export function pricesIn<T extends Pick<Prices, "currency">>(
  all: T[],
  currency: string | null,
): T | undefined {
  const [latest] = all;
  return all.find((one) => one.currency === currency) ??
    (!currency || !latest?.currency ? latest : undefined);
}

/** The records after one more price, its own first. */
export function withPrice(all: Prices[], price: number, currency: string | null, told = false): Prices[] {
  const past = pricesIn(all, currency);
  const next: Prices = { currency: currency ?? past?.currency ?? null, ...withValue(past, price, told) };
  if (!told && (past ? past.untold : all.length > 0)) next.untold = true;
  // A price that only follows the move in another currency leaves that one as it is.
  const outdates = told && past !== undefined && !past.outdated;
  const others = all.filter((one) => one !== past).map((one): Prices =>
    outdates ? { ...one, outdated: true } : one
  );
  return [next, ...others].slice(0, MAX_CURRENCIES);
}
