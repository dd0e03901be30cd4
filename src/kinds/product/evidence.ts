/** Gathers all that a page says and shows about its own product. */
import type { Outline } from "../../page/outline.ts";
import { type Amount, findAmounts } from "./amounts.ts";
import { declaredStock, shownStock, type StockSign } from "./availability.ts";
import { type Button, findButtons } from "./buttons.ts";
import { markCards } from "./cards.ts";
import { readEmbeddedState } from "./embedded_state.ts";
import { freePrice } from "./free.ts";
import { readJsonLd } from "./json_ld.ts";
import { namesOneThing } from "./likeness.ts";
import { Mark, markParts, UNRELATED } from "./marks.ts";
import { readMicrodata } from "./microdata.ts";
import { Nearness } from "./nearness.ts";
import type { Statement } from "./offer.ts";
import { readOpenGraph } from "./open_graph.ts";
import { ownStatements } from "./own_data.ts";
import { describePrices } from "./price_roles.ts";
import { pickShownPrice, type ShownPrice } from "./shown_price.ts";
import { declaredNames, findTitle, type Title, titleOfPart } from "./title.ts";
import { readVariationData } from "./variant_controls.ts";

/** What is known about a page, before any of it is weighed against the rest. */
export interface ProductClues {
  /** The page, or the part of it that a target chooses. */
  page: Outline;
  /** Somebody has said that the product is in this part. */
  narrowed: boolean;
  /** The watch has read a product at this address. */
  soldBefore: boolean;
  title: Title | undefined;
  /** The title's text and the names in the page's head, the best first. */
  names: string[];
  nearness: Nearness;
  /** The schema.org types of its JSON-LD. */
  types: Set<string>;
  /** JSON-LD, microdata, RDFa and OpenGraph about the page's own product, the most trusted first. */
  declared: Statement[];
  /** Data that is meant for the page's scripts. It is slow to read, so it is read on demand. */
  embedded: () => Statement[];
  amounts: Amount[];
  shown: ShownPrice | undefined;
  buttons: Button[];
  stock: StockSign[];
  /** How many texts say "sold out" beside a button that works. */
  soldOutLabels: number;
  /** How many amounts belong to other products. */
  otherPrices: number;
}

/** Reads the page, or a `part` of it. The order matters: the title bounds the parts, and they say whose data is whose. */
export function gatherEvidence(whole: Outline, part: Outline | undefined, soldBefore: boolean): ProductClues {
  const { statements, types } = readJsonLd(whole);
  const stated = new Set(statements.flatMap(({ name }) => name ?? []));
  const inHead = declaredNames(whole);
  const pageTitle = findTitle(whole, stated.size === 1 ? [...inHead, ...stated] : inHead);
  const title = part ? titleOfPart(part, pageTitle) : pageTitle;
  // The page's data is about the page's own product, so a part without its title gets only data in its own name.
  const apart = part !== undefined && (!title || title.box.element !== pageTitle?.box.element);
  const page = part ?? whole;
  const names = apart ? [title?.text ?? ""].filter(Boolean) : title ? [title.text, ...inHead] : inHead;
  const jsonLd = statements.filter(({ name = "" }) =>
    !apart || names.some((own) => namesOneThing(own, name))
  );

  markParts(page, title);
  const all = findAmounts(page);
  markCards(page, title, all);
  const marksOf = (amount: Amount) => page.runs[amount.first]!.box.marks;
  const amounts = all.filter((amount) => !(marksOf(amount) & UNRELATED));
  const otherPrices = all.filter((amount) => marksOf(amount) & Mark.otherProduct).length;

  const declared = [
    ...ownStatements(page, title, names, jsonLd),
    ...ownStatements(page, title, names, readMicrodata(page, amounts)),
    ...apart ? [] : readOpenGraph(page),
  ];
  let state: Statement[] | undefined;
  const embedded = () => state ??= [...readVariationData(page), ...readEmbeddedState(page, names)];

  const nearness = new Nearness(page, title), buttons = findButtons(page);
  const priced = declared.some(({ offers }) => offers.some(({ price }) => price));
  const offers = (priced ? declared : embedded()).flatMap((statement) => statement.offers);
  const prices = describePrices(page, amounts);
  const shown =
    freePrice(page, prices, { nearness, buttons, stated: offers.flatMap(({ price }) => price ?? []) }) ??
      pickShownPrice(page, prices, { nearness, buttons, offers });
  const priceRun = shown?.convincing || shown?.confirmed ? shown.price.first : undefined;
  const { signs, labels } = shownStock(page, nearness, buttons, priceRun);
  const stock = [...declaredStock(declared), ...signs];
  if (stock.every(({ weight }) => weight === 0)) stock.push(...declaredStock(embedded()));
  return {
    page,
    narrowed: part !== undefined,
    soldBefore,
    title,
    names: names.length > 0 ? names : pageTitle ? [pageTitle.text] : inHead,
    nearness,
    types,
    declared,
    embedded,
    amounts,
    shown,
    buttons,
    stock,
    soldOutLabels: labels,
    otherPrices,
  };
}
