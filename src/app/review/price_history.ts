/** What a product has cost, from the log alone, so that pruning loses none of it. */
import { VERSION_TYPES } from "../../core/events.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { PriceHistory, Stretch } from "../../kinds/product/price_plot.ts";
import type { Reader } from "../../store/store.ts";
import { thinned } from "./timeline.ts";

/** A stretch that lasts this share of the history can be seen in a chart. */
const VISIBLE_SHARE = 1 / 400;

/** The history of the product that a watch reads now, if it reads one. */
export function priceHistoryOf({ log }: Reader, { id, baseline }: WatchState): PriceHistory | undefined {
  if (!baseline?.product) return undefined;
  const events = log.ofWatch(id, VERSION_TYPES);
  // Before an edit of its URL or variant, it was another product.
  const own = events.slice(0, events.findIndex(({ type }) => type === "baseline_created") + 1).reverse();
  const seen = own.flatMap(({ at, data: { version } }) =>
    version.product ? [{ at, ...version.product }] : []
  );
  if (seen.length === 0) return undefined;
  const until = Math.max(seen.at(-1)!.at, log.ofWatch(id, ["unchanged"], { limit: 1 })[0]?.at ?? 0);

  const byCurrency = new Map<string | null, Stretch[]>();
  // As in the comparison, a page that names no currency has kept the one that it had.
  let currency = seen.find((one) => one.currency)?.currency ?? null;
  for (const [i, { at, price, availability, currency: named }] of seen.entries()) {
    currency = named ?? currency;
    const stretches = byCurrency.get(currency) ?? [];
    stretches.push({ at, until: seen[i + 1]?.at ?? until, price, sold_out: availability === "out_of_stock" });
    byCurrency.delete(currency);
    byCurrency.set(currency, stretches);
  }
  const series = [...byCurrency].reverse().map(([currency, stretches]) => ({
    currency,
    stretches: drawn(stretches, (until - seen[0]!.at) * VISIBLE_SHARE),
  }));
  return { product: baseline.product, since: seen[0]!.at, until, series };
}

/** No more than a chart can show. A stretch that stays takes in the time of those after it that went. */
function drawn(all: Stretch[], visibleMs: number): Stretch[] {
  const long = all.filter(({ at, until }) => until - at >= visibleMs);
  const kept = new Set([...thinned(all, ({ price }) => price), ...long]);
  const stretches: Stretch[] = [];
  for (const stretch of all) {
    const last = stretches.at(-1);
    const same = last?.until === stretch.at && last.price === stretch.price &&
      last.sold_out === stretch.sold_out;
    if (!last || (kept.has(stretch) && !same)) stretches.push({ ...stretch });
    else if (last.until === stretch.at) last.until = stretch.until;
  }
  return stretches;
}
