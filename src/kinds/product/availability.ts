/** Weighs what a page's data says about stock against what the page shows. */
import * as NAMES from "./markup_names.ts";
import type { Availability } from "../../core/recorded/product.ts";
import { phrases, phrasesOn } from "../../language/matcher.ts";
import { loose } from "../../language/plain.ts";
import { asWords, holdsRun, lineage, namesOf, size } from "../../page/boxes.ts";
import type { Outline } from "../../page/outline.ts";
import { clip } from "../../util/text.ts";
import type { Button } from "./buttons.ts";
import { Mark, UNRELATED } from "./marks.ts";
import type { Nearness } from "./nearness.ts";
import type { Statement } from "./offer.ts";
import { findOrderTable } from "./order_table.ts";

/** One piece of evidence: for stock if its weight is positive, and against if it is negative. With none, it settles nothing. */
export interface StockSign {
  weight: number;
  source: string;
  /** It stands where the page states its stock. */
  inPlace?: boolean;
  onButton?: boolean;
  inData?: boolean;
}

const WEIGHT = {
  /** More than a button, which many templates have in any case; less than a button and a statement together. */
  data: 3,
  buyButton: 2.25,
  inStockText: 2,
  /** The strongest sign, since a template writes it only when it applies. */
  soldOutButton: -5.5,
  /** In the place for the state of stock, it beats a button that is always there. */
  soldOutInPlace: -2.5,
  soldOutText: -1.75,
  /** Added to a sold-out text when nothing can be bought, so that it beats stale data. */
  nothingToPress: -1.75,
  notifyButton: -1.5,
};
/** Lines from the title or the price, within which a sign is about this product. */
const REACH = { text: 25, textInPlace: 50, button: 60 };
const MAX_STATEMENT_CHARS = 90;
const MAX_RUNS_READ = 2_000;
const SAYS = {
  soldOut: phrasesOn("soldOut"),
  inStock: phrasesOn("inStock"),
  awaited: phrasesOn("awaited"),
  notAboutNow: phrasesOn("notAboutNow"),
};
/** "0 in stock", "0 pieces in stock" and "In stock: 0". */
const NONE_IN_STOCK = new RegExp(
  `(?<![\\d.,])0 ?(?:[a-zà-ÿ.]+ )?${phrasesOn("inStock").source}|${
    phrasesOn("inStock").source
  }[ :(]+0(?:\\)|(?: [a-zà-ÿ.]+)?$)`,
);
const NAMED = { stock: phrases(NAMES.STOCK), badge: phrases(NAMES.BADGE), choice: phrases(NAMES.CHOICE) };

/**
 * What the page shows about stock near its title, or near its price in the run `priceRun`. `labels` counts the texts
 * there that say "sold out" although the button works.
 */
export function shownStock(
  page: Outline,
  nearness: Nearness,
  buttons: Button[],
  priceRun?: number,
): { signs: StockSign[]; labels: number } {
  const distance = (run: number) =>
    Math.min(nearness.toTitle(run), priceRun === undefined ? Infinity : nearness.between(priceRun, run));
  // One row of such a table is one variant, and the product is in stock if any is.
  const table = findOrderTable(page, buttons, (run) => distance(run) <= REACH.button);
  const inTable = (run: number) => table !== undefined && holdsRun(table, run);
  const near = buttons.filter(({ hidden, run, kind }) =>
    !hidden && distance(run) <= REACH.button && (kind === "buy" || !inTable(run))
  )
    .sort((a, b) => distance(a.run) - distance(b.run));
  const button = (kind: Button["kind"]) => near.find((each) => each.kind === kind);
  const buy = near.find(({ kind, isLink }) => kind === "buy" && !isLink) ?? button("buy");
  const signs: StockSign[] = [];
  const press = (found: Button | undefined, weight: number) => {
    if (found) {
      signs.push({
        weight,
        source: found.text ? `the button ${quote(found.text)}` : "the button that buys",
        onButton: true,
      });
    }
  };
  const soldOut = button("sold_out");
  if (soldOut && (!buy || buy.isLink || distance(soldOut.run) < distance(buy.run))) {
    press(soldOut, WEIGHT.soldOutButton);
  } else if (buy) press(buy, WEIGHT.buyButton);
  else if (table) signs.push({ weight: WEIGHT.buyButton, source: "the table of variants", onButton: true });
  else if (button("notify")) press(button("notify"), WEIGHT.notifyButton);
  else press(button("disabled"), 0);

  const said = statements(page, (run) => distance(run) <= REACH.textInPlace)
    .filter(({ run, inPlace }) => inPlace || distance(run) <= REACH.text).sort((a, b) =>
      distance(a.run) - distance(b.run)
    );
  const inStock = said.find((each) => each.says === "in");
  // Themes put the badge in every page, so it counts only where nothing else speaks of stock.
  const badgeUnused = buy || table || inStock || button("disabled");
  const saidOut = said.filter(({ says, run }) => says === "out" && !inTable(run));
  const out = saidOut.find(({ badge }) => !(badge && badgeUnused));
  if (inStock) signs.push({ weight: WEIGHT.inStockText, source: `the text ${quote(inStock.text)}` });
  const unclear = said.find((each) => each.says === undefined);
  if (unclear) signs.push({ weight: 0, source: `the text ${quote(unclear.text)}` });
  if (out) {
    const weight = (out.inPlace ? WEIGHT.soldOutInPlace : WEIGHT.soldOutText) +
      (buy || table ? 0 : WEIGHT.nothingToPress);
    signs.push({ weight, source: `the text ${quote(out.text)}`, inPlace: out.inPlace });
  }
  const canBuy = signs.some(({ onButton, weight }) => onButton && weight > 0);
  return { signs, labels: canBuy ? saidOut.length : 0 };
}

/** What the best of the statements that mention stock says. A product is in stock if any variant is. */
export function declaredStock(statements: Statement[]): StockSign[] {
  const stating = statements.filter(({ offers }) => offers.some((offer) => offer.availability));
  const source = stating[0]?.source;
  if (!source) return [];
  const inStock = stating.some((each) =>
    each.source === source && each.offers.some((offer) => offer.availability === "in_stock")
  );
  return [{ weight: inStock ? WEIGHT.data : -WEIGHT.data, source, inData: true }];
}

/** Whether a product can be ordered, and what says so. */
export interface Stock {
  availability: Availability | null;
  source: string | null;
}

/** The side that the signs come down on, and those that are on it. */
export function weighStock(signs: StockSign[]): Stock {
  const total = signs.reduce((sum, { weight }) => sum + weight, 0);
  if (total === 0) return { availability: null, source: null };
  const sources = new Set(signs.filter(({ weight }) => weight * total > 0).map(({ source }) => source));
  return { availability: total > 0 ? "in_stock" : "out_of_stock", source: [...sources].join(" and ") };
}

function statements(page: Outline, isNear: (run: number) => boolean) {
  const found = [];
  let read = 0;
  for (const [run, { text, box }] of page.runs.entries()) {
    if (box.marks & (UNRELATED | Mark.hidden | Mark.choice) || text.length > MAX_STATEMENT_CHARS) continue;
    if (!isNear(run) || ++read > MAX_RUNS_READ) continue;
    const words = loose(text), says = stockIn(words);
    if (!says && !NAMED.stock.test(asWords(namesOf(box)))) continue;
    const boxes = lineage(box, 4).filter((at) => size(at) <= 4);
    const names = boxes.map((at) => asWords(namesOf(at))).join("|");
    if (words.endsWith("?") || NAMED.choice.test(names)) continue;
    if (SAYS.notAboutNow.test(words.replace(SAYS.awaited, ""))) continue;
    if (boxes.some((at) => at.tag === "button")) continue;
    found.push({ run, text, says, inPlace: NAMED.stock.test(names), badge: NAMED.badge.test(names) });
  }
  return found;
}

function stockIn(words: string): "in" | "out" | undefined {
  if (SAYS.soldOut.test(words) || SAYS.awaited.test(words)) return "out";
  if (SAYS.inStock.test(words)) return NONE_IN_STOCK.test(words) ? "out" : "in";
  return undefined;
}

function quote(text: string): string {
  return `"${clip(text, 40)}"`;
}
