/**
 * Reads the one product that a page sells, with no rules for particular shops. It finds the title, sets aside menus
 * and other products, reads the data that is about this product, and scores each shown amount by its distance from the
 * title and its role. Then it weighs what is shown against the data.
 */
import type { Product, SideSigns } from "../../core/recorded/product.ts";
import { checkElements } from "../../page/element_limit.ts";
import { type Outline, outlinesOf } from "../../page/outline.ts";
import { type ChosenParts, wholePage } from "../../page/tree.ts";
import { clip, normalizeLine } from "../../util/text.ts";
import { declaredStock, type StockSign, weighStock } from "./availability.ts";
import { gatherEvidence, type ProductClues } from "./evidence.ts";
import type { Statement } from "./offer.ts";
import { checkIsProduct } from "./page_kind.ts";
import { currencyIn, settlePrice, settleVariantPrice } from "./price.ts";
import { signsSince } from "./side_signs.ts";
import { stockSince } from "./stale_data.ts";
import { readChoices, VARIATIONS } from "./variant_controls.ts";
import { checkVariantExists, selectingValues, type Variant, variantInUrl, variantNamed } from "./variants.ts";

/** What steers the reading of a product. */
export interface ProductOptions {
  variant?: string;
  /** The `shape` and the side signs of an earlier reading. */
  known?: string;
  side?: SideSigns;
  /** The page, where selectors have chosen parts of it. */
  chosen?: ChosenParts;
}

const MAX_NAME_CHARS = 200;
/** Longer attributes are cut, since each may be looked at many times. */
const MAX_ATTRIBUTE_CHARS = 1_000;
const OFFERED = {
  availability: "in_stock",
  source: "a price is shown, and nothing says that it is sold out",
} as const;

/**
 * The page's own product, or its variant that `options` names or `url` selects. Throws `no_product`, with the cause,
 * for a page that does not sell one product and for a variant that it does not have.
 */
export function readProduct(
  html: string,
  url: string,
  options: ProductOptions = {},
): { product: Product; shape: string; side: SideSigns } {
  if (!options.chosen) checkElements(html);
  const { whole, part } = outlinesOf(options.chosen ?? wholePage(html), url, true);
  shortenAttributes(whole);
  const evidence = gatherEvidence(whole, part, options.known !== undefined);
  let pricing = settlePrice(evidence), stock = weighStock(evidence.stock);
  checkIsProduct(evidence, pricing !== undefined, stock.availability === "out_of_stock");

  const variant = chooseVariant(evidence, html, options.variant);
  const signs = variant && statesStock(variant) ? variantSigns(evidence, variant) : undefined;
  if (variant) {
    pricing = settleVariantPrice(evidence, variant, pricing);
    // Of all that the page shows, only a button that says "Sold out" outweighs what is stated of the variant.
    if (signs) {
      stock = weighStock(signs.filter(({ inData, onButton, weight }) => inData || (onButton && weight < 0)));
    }
    checkIsProduct(evidence, pricing !== undefined, stock.availability === "out_of_stock");
  }
  const { shape, newer } = stockSince(options.known, signs ?? evidence.stock);
  stock = newer ?? stock;
  if (stock.availability === null && isPlainlyOffered(evidence)) stock = OFFERED;
  const reduced = pricing?.regularPrice !== undefined && pricing.regularPrice > pricing.price;
  const product = {
    name: clip(normalizeLine(nameOf(evidence)), MAX_NAME_CHARS),
    price: pricing?.price ?? null,
    regular_price: reduced ? pricing!.regularPrice! : null,
    currency: pricing?.currency ?? currencyIn(evidence.declared) ?? null,
    availability: stock.availability,
    ...variant && { variant: variant.label },
    sources: { price: pricing?.source ?? null, availability: stock.source },
  };
  // A label is about the variant that the page shows, which need not be one whose stock is stated.
  const labels = signs && !variant!.inUrl ? 0 : evidence.soldOutLabels;
  const side = signsSince(options.side, { labels, price: pricing?.price, data_price: pricing?.dataPrice });
  return { product, shape, side };
}

function shortenAttributes({ boxes }: Outline): void {
  for (const { attributes } of boxes) {
    for (const key in attributes) {
      const value = attributes[key]!;
      if (value.length > MAX_ATTRIBUTE_CHARS && key !== VARIATIONS) {
        attributes[key] = value.slice(0, MAX_ATTRIBUTE_CHARS);
      }
    }
  }
}

/** Many shops mention stock only when there is none. Their products must still be able to come back. */
function isPlainlyOffered({ shown, buttons, stock }: ProductClues): boolean {
  if (stock.some(({ weight }) => weight === 0)) return false;
  return shown?.convincing === true && buttons.every(({ kind, hidden }) => hidden || kind === "buy");
}

function nameOf({ title, declared, names, page }: ProductClues): string {
  const stated = declared.find(({ name }) => name)?.name;
  // Some shops add their own name to the product's in their data.
  const withoutShop = stated?.split(/ [—|] /)[0];
  if (withoutShop && withoutShop.toLowerCase() === title?.text.toLowerCase()) return withoutShop;
  return stated ?? names[0] ?? page.url.hostname;
}

function chooseVariant(
  evidence: ProductClues,
  html: string,
  wanted: string | undefined,
): Variant | undefined {
  const { page, declared, embedded, nearness, amounts } = evidence;
  const named = wanted?.trim();
  if (!named && selectingValues(page.url).size === 0) return undefined;
  // The scripts' data comes first: it is what the page shows when a variant is picked. But not all of it has stock.
  const hasStock = ({ offers }: Statement) => Number(offers.some(({ availability }) => availability));
  const data = [...embedded(), ...bySource(declared)].sort((a, b) => hasStock(b) - hasStock(a));
  const statements = [...data, ...readChoices(page, nearness, amounts)];
  if (named) return variantNamed(named, statements);
  checkVariantExists(page.url, html, statements);
  return variantInUrl(page.url, statements);
}

/** Some shops state each variant as a product of its own. */
function bySource(statements: Statement[]): Statement[] {
  return [...Map.groupBy(statements, ({ source }) => source)]
    .map(([source, group]) => ({ source, offers: group.flatMap(({ offers }) => offers) }));
}

function statesStock({ offers }: Variant): boolean {
  return offers.every(({ availability }) => availability === "out_of_stock") ||
    offers.some(({ availability }) => availability === "in_stock");
}

/** What the page shows is about a variant only if the URL selects that. */
function variantSigns({ stock }: ProductClues, variant: Variant): StockSign[] {
  return [...declaredStock([variant]), ...stock.filter(({ inData }) => variant.inUrl && !inData)];
}
