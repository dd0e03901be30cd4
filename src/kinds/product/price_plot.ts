/** A product's prices over time, and their chart: in steps, since a price holds until the next is seen. */
import type { Product } from "../../core/recorded/product.ts";

/** A price and a state of stock, from when they were first seen until the next were. */
export interface Stretch {
  at: number;
  until: number;
  price: number | null;
  sold_out: boolean;
}

/** The times during which the page showed one currency, oldest first. */
export interface PriceSeries {
  currency: string | null;
  stretches: Stretch[];
}

/** A product's whole history, from its baseline to the last check that saw it. */
export interface PriceHistory {
  product: Product;
  since: number;
  until: number;
  /** The present currency first. */
  series: PriceSeries[];
}

/** A stretch that had a price. */
export type Priced = Stretch & { price: number };

/** One currency's chart, as SVG paths. */
export interface PricePlot {
  low: number;
  high: number;
  /** The first stretch at the low. */
  lowest?: Priced;
  /** The present stretch, if it has a price in this currency. */
  current?: Priced;
  steps: (Priced & { path: string })[];
  /** While it was sold out. */
  bands: (Stretch & { path: string })[];
  /** The prices to label, from the top down, each with its rule. */
  scale: { price: number; path: string }[];
  dot(at: number, price: number): string;
}

export const WIDTH = 1000, HEIGHT = 100;
const MARGIN = 10;
/** The space that the paths are drawn in. It is stretched to fit. */
export const VIEW_BOX = `0 0 ${WIDTH} ${HEIGHT}`;

/** How many of a history's series get a chart. */
export const MAX_CURRENCIES = 4;
const SPAN_WITH_TIMES_MS = 3 * 86_400_000;

/** Whether a chart spans so little that its dates need their times of day. */
export function needsTimes({ since, until }: Pick<PriceHistory, "since" | "until">): boolean {
  return until - since < SPAN_WITH_TIMES_MS;
}

/** How far down a value is drawn, on a scale from `low` to `high`. */
export function heightOf(value: number, low: number, high: number): number {
  return Math.round(MARGIN + (high === low ? 0.5 : (high - value) / (high - low)) * (HEIGHT - 2 * MARGIN));
}

/** Draws one series on the whole history's time axis. Several that share a chart are given one `range`. */
export function plotPrices(
  { stretches }: PriceSeries,
  { since, until }: Pick<PriceHistory, "since" | "until">,
  range?: Pick<PricePlot, "low" | "high">,
): PricePlot {
  const priced = stretches.filter((stretch): stretch is Priced => stretch.price !== null);
  const [lowest] = priced.toSorted((a, b) => a.price - b.price), last = priced.at(-1);
  const low = range?.low ?? lowest?.price ?? 0;
  const high = range?.high ?? Math.max(low, ...priced.map(({ price }) => price));
  const x = (at: number) => until > since ? Math.round((at - since) / (until - since) * WIDTH) : 0;
  const y = (price: number) => heightOf(price, low, high);
  return {
    ...{ low, high, lowest, current: last?.until === until ? last : undefined },
    steps: priced.map((stretch, i) => {
      const before = priced[i - 1];
      // The line breaks where there was no price, or one in another currency.
      const from = before?.until === stretch.at ? before : stretch;
      return {
        ...stretch,
        path: `M${x(stretch.at)} ${y(from.price)}V${y(stretch.price)}H${x(stretch.until)}`,
      };
    }),
    bands: stretches.filter(({ sold_out }) => sold_out)
      .map((band) => ({ ...band, path: `M${x(band.at)} 0H${x(band.until)}V${HEIGHT}H${x(band.at)}Z` })),
    scale: (!lowest ? [] : high === low ? [low] : [high, low]).map((price) => ({
      price,
      path: `M0 ${y(price)}H${WIDTH}`,
    })),
    dot: (at, price) => `M${x(at)} ${y(price)}h0`,
  };
}
