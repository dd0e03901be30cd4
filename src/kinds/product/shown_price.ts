/** Picks, among the amounts that a page shows, the one that a buyer of its product pays. */
import { entriesOf, listsOf } from "../../language/matcher.ts";
import { currenciesOf } from "../../language/money.ts";
import { loose } from "../../language/plain.ts";
import type { Outline } from "../../page/outline.ts";
import type { Button } from "./buttons.ts";
import type { Nearness } from "./nearness.ts";
import { type Offer, samePrice } from "./offer.ts";
import type { Price } from "./price_roles.ts";
import { findReductions } from "./reductions.ts";

/** The amount that is most likely the price. */
export interface ShownPrice {
  price: Price;
  regularPrice: number | undefined;
  /** Whether the page alone is evidence enough that this is a price of its product. */
  convincing: boolean;
  /** Whether it will do where no data gives a price. */
  plausible: boolean;
  /** Whether structured data has this price, or the one that it replaces. */
  confirmed: boolean;
  /** The sum of its weights, without `confirmed`. */
  merit: number;
  /** It is the low end of a range. */
  startsRange: boolean;
}

const WEIGHT = {
  /** In full beside the title; it halves at `HALF_DISTANCE` lines. */
  nearTitle: 6,
  /** Likewise for the button that buys. */
  nearButton: 2,
  called: 2,
  current: 1,
  /** Shops set a former price against the real one only. */
  reduced: 1.5,
  /** Enough to settle a close call, but not for a stale price in a far corner to beat the one beside the title. */
  confirmed: 3,
  /** A page names its price before those of extras, and repeats of it. */
  first: 1,
  /** Themes also call a price "regular" when there is no other. */
  regular: -0.5,
  former: -2,
  /** It loses to the price with tax, but wins where a wholesaler shows no other. */
  withoutTax: -2.5,
  inChoice: -2,
  unsigned: -2,
  inSentence: -3,
  otherByName: -3,
  hidden: -4.5,
  otherByWords: -6,
};
const HALF_DISTANCE = { title: 15, button: 6 };
/** An amount with no other merit reaches this within five lines of the title; one called a price, within 25. */
const CONVINCING = 5;
const PLAUSIBLE = 4;
const RANGE_WORDS = new Set([..."-–—~", ...listsOf("range").flatMap(entriesOf).map(loose)]);

/** The best of the prices, or none if all are struck out or zero. */
export function pickShownPrice(
  page: Outline,
  prices: Price[],
  { nearness, buttons, offers }: { nearness: Nearness; buttons: Button[]; offers: Offer[] },
): ShownPrice | undefined {
  const lowEnds = prices.filter((price, i) => price.value > 0 && !endsRange(prices[i - 1], price));
  const { replaced, regular } = findReductions(page, lowEnds);
  const declared = new Map(offers.map((offer) => [offer.price?.toFixed(2), offer]));
  const candidates = lowEnds.filter((price) => !price.struck && !replaced.has(price));
  const first = candidates.find((price) => isPlain(price) && nearness.follows(price.first));
  const shownButtons = buttons.filter(({ hidden }) => !hidden).slice(0, 20);

  const scored = candidates.map((price) => {
    const regularPrice = regular.get(price);
    const toButton = Math.min(...shownButtons.map(({ run }) => nearness.between(run, price.first)));
    const merit = WEIGHT.nearTitle * fading(nearness.toTitle(price.first), HALF_DISTANCE.title) +
      WEIGHT.nearButton * fading(toButton, HALF_DISTANCE.button) + meritOf(price) +
      (regularPrice ? WEIGHT.reduced : 0) + (price === first ? WEIGHT.first : 0);
    const confirmed = [price.value, regularPrice].some((value) =>
      value !== undefined && agrees(declared.get(value.toFixed(2)), price)
    );
    // Structured data often leaves out tax, so its agreement must not lift that price above the one with tax.
    const score = merit + (confirmed && !price.withoutTax ? WEIGHT.confirmed : 0);
    const convincing = merit >= CONVINCING && !price.hidden;
    const plausible = convincing || (merit >= PLAUSIBLE && price.called && isPlain(price));
    return { price, regularPrice, convincing, plausible, confirmed, merit, score };
  }).sort((a, b) => b.score - a.score);
  const best = scored[0];
  if (!best) return undefined;
  // A page may show its price twice, and the former one only once.
  const same = scored.find((other) => other.regularPrice && samePrice(other.price.value, best.price.value));
  const next = prices[prices.indexOf(best.price) + 1];
  return {
    ...best,
    regularPrice: same?.regularPrice,
    startsRange: next !== undefined && endsRange(best.price, next),
  };
}

function agrees(offer: Offer | undefined, { sign }: Price): boolean {
  return offer !== undefined &&
    (!offer.currency || sign === "" || currenciesOf(sign).includes(offer.currency));
}

function fading(distance: number, half: number): number {
  return half / (half + distance);
}

/** What speaks for and against an amount, wherever it stands. */
export function meritOf(price: Price): number {
  const signs = [
    "called",
    "current",
    "regular",
    "former",
    "withoutTax",
    "inChoice",
    "inSentence",
    "otherByName",
    "hidden",
    "otherByWords",
  ] as const;
  const sum = signs.reduce((total, sign) => total + (price[sign] ? WEIGHT[sign] : 0), 0);
  return sum + (price.sign === "" ? WEIGHT.unsigned : 0);
}

/** Whether nothing marks an amount as another than the price. */
export function isPlain(price: Price): boolean {
  return !(price.hidden || price.otherByWords || price.otherByName || price.withoutTax || price.inSentence ||
    price.inChoice);
}

/** Whether an amount is the high end of a range that the previous one begins. */
function endsRange(previous: Price | undefined, price: Price): boolean {
  return previous?.after === price.before && !price.struck && previous.value < price.value &&
    RANGE_WORDS.has(loose(price.before));
}
