import type { Product } from "./product.ts";

/** The values that a number or a price has had. */
export interface Course {
  /** Unknown while a text has no number. */
  last?: number;
  /** Since the last alert about it. */
  highest: number;
  lowest: number;
  /** Since the baseline was created. */
  lowest_ever: number;
}

/** What a product has cost in one currency. */
export interface Prices extends Required<Course> {
  currency: string | null;
  /** It came with a change of currency, which crosses no limit, and nothing has been told of it since. */
  untold?: true;
  /** A move in another currency has been told since this price was seen. */
  outdated?: true;
}

/** What a page's latest changes touched, as short digests. Ranking learns from it, and needs no earlier text. */
export interface RecentChanges {
  /** For each place, for about how many checks in a row its value has changed. */
  slots?: Record<string, number>;
  /** The lines that came or went, once for each time, the latest first. */
  lines?: string[];
  /** Where no text is kept: two sums over its lines, which show whether just one line differs, and which. */
  sums?: [number, number];
}

/** What a comparison carries from one version of a page to the next. It is stored in each version's event. */
export interface Tracked extends Partial<Omit<Course, "last">> {
  /** The number that `--when-number` follows, and the last of its course. */
  number?: number;
  /** That number as of the last alert. Format 1 has no more of its course. */
  anchor?: number;
  /** Digests of the lines that a second look, a moment later, found replaced. Present if one was taken. */
  volatile?: string[];
  recent?: RecentChanges;
  /** A feed that keeps no snapshots: a digest of its lines. */
  titles?: string;
  /** A product: the marks of the change that led to this version, if it only raised doubts. */
  doubted?: string[];
  /** A product as it was read, and its prices in each currency, the latest first. `number` is its price. */
  product?: Product;
  prices?: Prices[];
}
