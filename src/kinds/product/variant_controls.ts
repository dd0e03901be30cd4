/** Reads variants from the page's form: its lists, its buttons, and the data that WooCommerce keeps on it. */
import { phrases, phrasesOn } from "../../language/matcher.ts";
import { holdsMoney } from "../../language/money.ts";
import { loose } from "../../language/plain.ts";
import { asWords, lineage, namesOf, size, textOf } from "../../page/boxes.ts";
import type { Box, Outline } from "../../page/outline.ts";
import { isObject } from "../../util/json.ts";
import type { Amount } from "./amounts.ts";
import { isDisabled } from "./buttons.ts";
import { declaredNumber } from "./currency.ts";
import { objectsOf, parseJson, stringOf } from "./json_values.ts";
import { Mark, UNRELATED } from "./marks.ts";
import { DISABLED, NOT_A_VARIANT, VARIANT_GROUP } from "./markup_names.ts";
import type { Nearness } from "./nearness.ts";
import { MAX_OFFERS, type Offer, readAvailability, type Statement } from "./offer.ts";

const SAYS_SOLD_OUT = phrasesOn("soldOut"), SAYS_STOCK = phrasesOn("soldOut", "inStock");
const NAMED_DISABLED = phrases(DISABLED), NAMED_OTHERWISE = phrases(NOT_A_VARIANT);
const NAMED_GROUP = phrases(VARIANT_GROUP), SAYS_ACTION = phrasesOn("buy", "notify");
/** The attribute in which WooCommerce keeps a product's variants, as JSON. */
export const VARIATIONS = "data-product_variations";
/** A name, a price and a remark. */
const MAX_BUTTON_RUNS = 3;
/** Lines from the title. */
const REACH = 60;

/** The variations of a WooCommerce form, with the prices that it shows when one is chosen. */
export function readVariationData(page: Outline): Statement[] {
  const form = page.boxes.find((box) => box.attributes[VARIATIONS] && !(box.marks & UNRELATED));
  if (!form) return [];
  const options = page.boxes.filter((box) =>
    box.tag === "option" && box.from >= form.from && box.to <= form.to
  );
  const labels = new Map(options.map((box) => [box.attributes.value, withoutRemarks(textOf(page, box))]));
  const variations = objectsOf(parseJson(form.attributes[VARIATIONS]!), MAX_OFFERS);
  const offers = variations.map((variation): Offer => {
    const values = Object.values(isObject(variation.attributes) ? variation.attributes : {}).slice(0, 10)
      .map(stringOf).filter((value) => value !== undefined);
    return {
      price: declaredNumber(stringOf(variation.display_price), undefined),
      regularPrice: declaredNumber(stringOf(variation.display_regular_price), undefined),
      availability: readAvailability(stringOf(variation.is_in_stock)),
      label: values.map((value) => labels.get(value) ?? value).join(" / ") || undefined,
      keys: [values, [stringOf(variation.variation_id) ?? ""]],
    };
  });
  return offers.length > 0 ? [{ source: "the form's data", offers }] : [];
}

/** Each choice near the title. One that is on offer has no availability of its own: it has the product's. */
export function readChoices(page: Outline, nearness: Nearness, amounts: Amount[]): Statement[] {
  const amountAt = new Map(amounts.toReversed().map((amount) => [amount.first, amount]));
  const own = page.boxes.filter((box) => !(box.marks & UNRELATED));
  const labelFor = new Map(own.filter((box) => box.tag === "label").map((box) => [box.attributes.for, box]));
  const controls = own.filter((box) =>
    (isChoice(box) || isPlainChoice(box)) && nearness.toTitle(box.from) <= REACH
  ).slice(
    0,
    MAX_OFFERS,
  );
  const offers = controls.flatMap((control): Offer[] => {
    const { id, value } = control.attributes, ancestry = lineage(control, 3);
    const names = ancestry.map((box) => `${namesOf(box)} ${box.attributes.name ?? ""}`).join(" ");
    const label = control.tag !== "input"
      ? control
      : (id && labelFor.get(id)) || ancestry.find((box) => box.tag === "label") || control;
    const text = textOf(page, label) || control.attributes["aria-label"] || value;
    if (!text || value === "" || NAMED_OTHERWISE.test(asWords(names))) return [];
    if (!isChoice(control) && SAYS_ACTION.test(loose(text))) return [];
    const soldOut = isDisabled(control) ||
      SAYS_SOLD_OUT.test(loose(`${text} ${control.attributes["aria-label"] ?? ""}`)) ||
      NAMED_DISABLED.test(asWords(`${namesOf(control)} ${namesOf(label)}`.replace(/\S*:\S*/g, "")));
    const amount = label.to > label.from ? amountAt.get(label.from) ?? amountAt.get(label.to - 1) : undefined;
    const surcharge = amount !== undefined && /(?:\+|\(-) ?$/.test(amount.before);
    return [{
      price: surcharge ? undefined : amount?.value,
      surcharge: surcharge ? amount.value * (amount.before.trimEnd().endsWith("-") ? -1 : 1) : undefined,
      availability: soldOut ? "out_of_stock" : undefined,
      label: withoutRemarks(label.to > label.from ? page.runs[label.from]!.text : text),
      keys: [[value ?? ""]],
    }];
  });
  return offers.length > 0 ? [{ source: "the page's list of variants", offers }] : [];
}

function isChoice({ tag, attributes }: Box): boolean {
  return tag === "option" || attributes.role === "radio" || attributes.role === "option" ||
    (tag === "input" && attributes.type === "radio");
}

/** A button that is no form control, in or as something that is named for sizes, colours or variants. */
function isPlainChoice(box: Box): boolean {
  if ((box.tag !== "button" && box.attributes.role !== "button") || size(box) > MAX_BUTTON_RUNS) return false;
  if (box.marks & Mark.hidden) return false;
  const labels = lineage(box, 3).map((at) => `${namesOf(at)} ${at.attributes["aria-label"] ?? ""}`);
  const data = Object.keys(box.attributes).filter((name) => name.startsWith("data-"));
  return (box.marks & Mark.choice) !== 0 ||
    [...labels, data.join(" ")].some((names) => NAMED_GROUP.test(asWords(names)));
}

/** "Large - $12.00" and "Large (sold out)" are both "Large", so that the name stays when the remark changes. */
function withoutRemarks(text: string): string {
  const [name, ...rest] = text.slice(0, 200).split(/(?= [-–—] | ?\()/);
  const isRemark = (part: string) =>
    /\d[.,]\d\d\b/.test(part) || holdsMoney(part) || SAYS_STOCK.test(loose(part));
  return (name + rest.filter((part) => !isRemark(part)).join("")).trim();
}
