/** Finds the page's product in the JSON that its scripts start from. */
import { overlap } from "../../change/word_diff.ts";
import { isObject } from "../../util/json.ts";
import * as KEYS from "./state_keys.ts";
import type { Outline } from "../../page/outline.ts";
import { declaredCurrency, declaredNumber } from "./currency.ts";
import {
  type Data,
  MAX_JSON_CHARS,
  nameOf,
  objectsOf,
  parseJson,
  stringOf,
  visitObjects,
} from "./json_values.ts";
import { wordsOf } from "./likeness.ts";
import { MAX_OFFERS, type Offer, readAvailability, type Statement } from "./offer.ts";

const SOURCE = "the page's embedded data";
/** State also holds recommended products, whose names can be much like this one's. */
const LEAST_LIKENESS = 0.9;
const MAX_NAMES_COMPARED = 5_000;
const MAX_LITERALS = 2_000;

/** What the state says about the product that has one of these names. */
export function readEmbeddedState(page: Outline, names: string[]): Statement[] {
  const wanted = names.map(wordsOf), found: { fit: number; statement: Statement }[] = [];
  let compared = 0;
  visitObjects(stateOf(page), (data) => {
    const variants = objectsOf(member(data, KEYS.VARIANTS), MAX_OFFERS);
    if (variants.length === 0 && member(data, KEYS.PRICE) === undefined) return true;
    // Shopify's data for analytics names each variant in full, and the product not at all.
    const name = nameOf(member(data, KEYS.NAME)) ?? nameOf(variants[0]?.name)?.replace(/ - [^-]*$/, "");
    if (!name || ++compared > MAX_NAMES_COMPARED) return true;
    const words = wordsOf(name), fit = Math.max(0, ...wanted.map((other) => overlap(words, other)));
    if (fit < LEAST_LIKENESS) return true;
    const ofVariants = variants.map((variant) => readOffer(variant, true)).filter(saysSomething);
    const offers = ofVariants.length > 0 ? ofVariants : [readOffer(data, false)].filter(saysSomething);
    if (offers.length > 0) found.push({ fit, statement: { source: SOURCE, name, offers } });
    return offers.length === 0;
  });
  const hasStock = ({ offers }: Statement) => Number(offers.some((offer) => offer.availability));
  return found.sort((a, b) => b.fit - a.fit || hasStock(b.statement) - hasStock(a.statement))
    .slice(0, 1).map(({ statement }) => statement);
}

function saysSomething(offer: Offer): boolean {
  return offer.price !== undefined || offer.availability !== undefined;
}

function member(data: Data, keys: string[]): unknown {
  const key = keys.find((key) => data[key] !== undefined && data[key] !== null);
  return key && data[key];
}

function readOffer(data: Data, isVariant: boolean): Offer {
  const price = member(data, KEYS.PRICE);
  const holder = isObject(price) ? price : data;
  const inner = member(holder, KEYS.PRICE);
  const currency = [data, holder, isObject(inner) ? inner : {}]
    .map((each) => declaredCurrency(stringOf(member(each, KEYS.CURRENCY)))).find((code) => code);
  const inCents = KEYS.COUNTS_IN_CENTS.some((key) => key in data);
  const number = (value: unknown) => {
    const cents = isObject(value) ? member(value, KEYS.CENTS) : inCents ? value : undefined;
    if (Number.isInteger(cents)) return Number(cents) / 100 || undefined;
    const amount = isObject(value) ? member(value, KEYS.AMOUNT) : value;
    // A whole number with no currency beside it is as likely to count cents.
    if (Number.isInteger(amount) && !currency) return undefined;
    return declaredNumber(stringOf(amount), currency);
  };
  return {
    price: number(price) ?? number(inner),
    regularPrice: number(member(holder, KEYS.REGULAR_PRICE) ?? member(data, KEYS.REGULAR_PRICE)),
    currency,
    availability: readAvailability(stringOf(member(data, KEYS.AVAILABLE))),
    label: isVariant ? nameOf(member(data, KEYS.LABEL)) : undefined,
    keys: [data.id, data.sku].map((key) => [stringOf(key)?.split("/").at(-1) ?? ""]),
  };
}

/** The JSON in the scripts that mention a price: whole scripts, and objects that are assigned in them. */
function stateOf(page: Outline): unknown[] {
  const values: unknown[] = [];
  let room = MAX_JSON_CHARS;
  for (const { type, text } of page.scripts) {
    if (type.includes("ld+json") || text.length > room || !/[pP]rice\w{0,20}":/.test(text)) continue;
    room -= text.length;
    for (const literal of type.includes("json") ? [text] : objectLiterals(text)) {
      if (values.length < MAX_LITERALS && literal.includes("rice")) values.push(parseJson(literal));
    }
  }
  return values;
}

/** Each outermost `{"…}` of a script, found in one pass. */
function* objectLiterals(script: string): Generator<string> {
  const opening = /\{\s{0,40}"/g, token = /\\.|["{}]/g;
  for (let start; (start = opening.exec(script));) {
    let depth = 0, quoted = false;
    token.lastIndex = start.index;
    do {
      const found = token.exec(script)?.[0];
      if (found === undefined) return;
      if (found === '"') quoted = !quoted;
      else if (!quoted && found.length === 1) depth += found === "{" ? 1 : -1;
    } while (depth > 0);
    yield script.slice(start.index, token.lastIndex);
    opening.lastIndex = token.lastIndex;
  }
}
