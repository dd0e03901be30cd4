/** Products: only the price and the stock are news, and an alert's title says what it is. */
import { diffLines } from "../../change/diff.ts";
import { recordDiff } from "../../change/record_diff.ts";
import { conditionOf } from "../../core/recorded/fired.ts";
import { rankFor } from "../../core/recorded/importance.ts";
import { type Doubt, formatPrice, type Product } from "../../core/recorded/product.ts";
import { textOf } from "../../core/recorded/snapshot.ts";
import type { Prices, Tracked } from "../../core/recorded/tracked.ts";
import type { Silence, Verdict } from "../../core/recorded/verdict.ts";
import type { Watch } from "../../core/watch.ts";
import { fingerprint } from "../../util/hash.ts";
import { clip } from "../../util/text.ts";
import type { Change, Comparison } from "../comparison.ts";
import { firedRules, limitsPassed, NO_RULE_FIRED } from "../number_rules.ts";
import { isSameName, nameOverlap } from "../same_name.ts";
import { describeDoubt, doubtsBetween, mayMeet, type ReadProduct } from "./doubts.ts";
import { pricesIn, withPrice } from "./prices.ts";
import { rankOffer } from "./rank_offer.ts";
import { ledToOtherProduct, stockUnknown } from "./sight.ts";
import { AWAITED_STOCK, stockFired } from "./stock_rule.ts";
import { describeProduct, describeStock, percentOf, productLines, stockWords } from "./wording.ts";

const MAX_NAME_CHARS = 80;

/** The comparison of products. It needs no earlier text: the log holds each version's product. */
export const productComparison: Comparison = {
  start(watch, _lines, { product }) {
    const { price, currency, availability } = product!;
    const met = [
      ...price === null
        ? []
        : limitsPassed(watch.when_price, price).map((rule) => `the price is already ${rule}`),
      ...watch.when_stock && availability === AWAITED_STOCK[watch.when_stock]
        ? [`it is already ${describeStock(availability)}`]
        : [],
    ];
    return {
      tracked: price === null ? {} : { number: price, prices: withPrice([], price, currency) },
      notes: watch.group ? [] : met.map((fact) => `To begin with, ${fact}.`),
    };
  },
  judge: (change) => change.watch.group ? judgeForGroup(change) : judge(change),
  blindness: stockUnknown,
  standIn: ledToOtherProduct,
};

/** Any change of a shop's price or stock goes to its group, which applies the rules. */
function judgeForGroup(change: Change): Verdict {
  const watch = { ...change.watch, when_price: [], when_stock: undefined };
  return { ...judge({ ...change, watch }), tracked: judge(change).tracked };
}

function judge({ watch, tracked, after, sideSigns, isUpgraded }: Change): Verdict {
  const was = tracked.product!, now = after.product!, { price, currency } = now;
  const all = tracked.prices ?? [], past = pricesIn(all, currency);
  const hasRules = watch.when_price.length > 0 || watch.when_stock !== undefined;

  const priceMoved = price !== null && (past ? price !== past.last : all.length === 0);
  const anew = was.price === null || (priceMoved && past?.untold === true);
  const fired = price === null ? [] : firedRules(watch.when_price, past, price, anew);
  const isOtherVariant = watch.variant !== undefined && nameOverlap(was.variant ?? "", now.variant ?? "") < 1;
  const isOther = isOtherVariant || !isSameName(was.name, now.name);
  if (priceMoved && past && isOther) return otherProduct(was, now, price);
  const priceNews = hasRules ? fired.length > 0 : priceMoved;
  const stockNews = hasRules
    ? stockFired(watch.when_stock, was.availability, now.availability)
    : was.availability !== now.availability;

  const earlier = { product: was, side: sideSigns?.before }, later = { product: now, side: sideSigns?.after };
  const rules = { price: watch.when_price, stock: watch.when_stock ? [watch.when_stock] : [] };
  const allDoubts = doubtsBetween(earlier, later, all, isUpgraded);
  const doubts = allDoubts.filter((doubt) => mayMeet(doubt, rules, past));

  const before = productLines(was, earlier.side ?? later.side), lines = productLines(now, later.side);
  const isSure = priceNews || stockNews, told = isSure || doubts.length > 0;
  const next: Tracked = price === null
    ? { prices: all }
    : { number: price, prices: withPrice(all, price, currency, priceNews) };
  if (allDoubts.length > 0 && !priceMoved && was.availability === now.availability) {
    next.doubted = allDoubts.map((doubt) => fingerprint(markOf(doubt, later)));
  }
  return {
    silenced: told
      ? undefined
      : allDoubts.length > 0
      ? NO_RULE_FIRED
      : whySilent(watch, was, now, priceMoved),
    diff: recordDiff(diffLines(before, lines), { before, after: lines }),
    excerpt: textOf(lines),
    matchingTerms: [],
    notes: was.name === now.name ? [] : [`Its name was "${clip(was.name, MAX_NAME_CHARS)}".`],
    marks: [
      ...priceNews ? (hasRules ? fired.map(conditionOf) : [price]) : [],
      ...stockNews ? [now.availability] : [],
      ...doubts.map((doubt) => markOf(doubt, later)),
    ].map(fingerprint),
    undoing: [was.price, was.availability, ...doubts.map((doubt) => markOf(doubt, earlier))].map(fingerprint),
    fired: hasRules && isSure,
    rules: fired,
    ...doubts.length > 0 && { doubts },
    rank: told && !isSure ? rankFor("offer_in_doubt") : rankOffer({
      byRule: hasRules && isSure,
      from: past?.last,
      price,
      lowestYet: price !== null && past !== undefined && price < past.lowest_ever,
      stock: { was: was.availability, now: now.availability },
    }),
    tracked: next,
    news: { title: titleOf(was, now, doubts, past, fired[0]?.from), product: now },
  };
}

/** Where a doubt's sign stands in one reading. */
function markOf({ about }: Doubt, { product, side }: ReadProduct): unknown {
  return [about, { stock: side?.labels, price: side?.data_price, currency: product.currency }[about]];
}

/** Another name at another price is no bargain. It is told under any rule, since what was watched has gone. */
function otherProduct(was: Product, now: Product, price: number): Verdict {
  const lines = productLines(now), [old, name] = [was, now].map(nameOf);
  return {
    diff: recordDiff(diffLines(productLines(was), lines)),
    excerpt: textOf(lines),
    matchingTerms: [],
    notes: ["This seems to be another product, so its prices are followed afresh."],
    marks: [fingerprint(now.name)],
    fired: true,
    otherProduct: true,
    rank: rankFor("content_gone"),
    tracked: { number: price, prices: withPrice([], price, now.currency) },
    news: { title: `${old}: the page now shows ${name} (${describeProduct(now)})`, product: now },
  };
}

function whySilent({ when_price }: Watch, was: Product, now: Product, priceMoved: boolean): Silence {
  const [passed] = priceMoved ? limitsPassed(when_price, now.price!) : [];
  if (passed) return { ...NO_RULE_FIRED, reason: `${NO_RULE_FIRED.reason}: the price was ${passed} already` };
  if (priceMoved || was.availability !== now.availability) return NO_RULE_FIRED;
  if (was.currency && now.currency && was.currency !== now.currency) {
    const reason =
      `the currency changed from ${was.currency} to ${now.currency}, which is no change of price`;
    return { code: "other_currency", reason };
  }
  return {
    code: "nothing_new",
    reason: `the price and the stock are as they were (${describeProduct(now)})`,
  };
}

/** "Kettle: €59.90 → €44.90 (-25%), lowest yet" */
function titleOf(
  was: Product,
  now: Product,
  doubts: Doubt[],
  past: Prices | undefined,
  from = past?.last,
): string {
  const { price, currency, availability } = now;
  const moved = price !== null && from !== undefined && from !== price;
  const parts = [
    moved && `${formatPrice(from, currency)} → ${formatPrice(price, currency)}${percentOf(from, price)}`,
    moved && past && price < past.lowest_ever && "lowest yet",
    stockWords(was.availability, availability),
    ...doubts.map((doubt) => describeDoubt(doubt, now)),
  ].filter(Boolean);
  const atPrice = !moved && doubts.length === 0 && price !== null && availability !== "out_of_stock";
  const news = atPrice ? `${parts[0] ?? "now"} at ${formatPrice(price, currency)}` : parts.join(", ");
  return `${nameOf(now)}: ${news}`;
}

function nameOf({ name, variant }: Product): string {
  return clip(name, MAX_NAME_CHARS) + (variant ? ` (${clip(variant, MAX_NAME_CHARS)})` : "");
}
