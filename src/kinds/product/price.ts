/** Settles the price between what the page shows and what its data says. */
import { formatPrice } from "../../core/recorded/product.ts";
import { settleCurrency } from "./currency.ts";
import type { ProductClues } from "./evidence.ts";
import { cheapest, type Offer, samePrice, type Statement } from "./offer.ts";
import type { ShownPrice } from "./shown_price.ts";
import type { Variant } from "./variants.ts";

/** A price, and where it came from. */
export interface Pricing {
  price: number;
  regularPrice: number | undefined;
  currency: string | null;
  source: string;
  /** What the page's data has for this price, if it has one in the same currency. */
  dataPrice?: number;
}

/** Stale data and tax put a price out by less than this. More needs a shown price with the merit `BEYOND_DOUBT`. */
const USUAL_FACTOR = 2.5;
const BEYOND_DOUBT = 8.5;
const SHOWN = "the price shown on the page";

/** The shown price wins where it is clear, since that is what a buyer is asked to pay. Data fills in for it. */
export function settlePrice(evidence: ProductClues): Pricing | undefined {
  const { shown, declared, embedded } = evidence;
  const hasPrice = ({ offers }: Statement) => cheapest(offers) !== undefined;
  const data = declared.some(hasPrice) ? declared.filter(hasPrice) : embedded().filter(hasPrice);
  const source = data[0]?.source;
  const offer = cheapest(data.filter((each) => each.source === source).flatMap(({ offers }) => offers));
  if (offer) {
    const trusted = shown && (shown.confirmed || overrules(shown, offer.price!));
    return trusted ? fromPage(evidence, shown, data) : fromData(evidence, offer, source!);
  }
  return shown?.plausible ? fromPage(evidence, shown, data) : undefined;
}

/** Where a script fills in the real price, the best amount left in the page is some other, and must not win. */
function overrules({ price, convincing, regularPrice, merit }: ShownPrice, declared: number): boolean {
  if (!convincing) return false;
  if (regularPrice || price.value === 0) return true;
  if (price.former || !(price.called || price.alone)) return false;
  const factor = Math.max(price.value / declared, declared / price.value);
  return factor <= USUAL_FACTOR || (merit >= BEYOND_DOUBT && price.sign !== "");
}

/** A variant's price is in data as a rule, since a page shows one variant at a time. */
export function settleVariantPrice(
  evidence: ProductClues,
  variant: Variant,
  base?: Pricing,
): Pricing | undefined {
  const offer = cheapest(variant.offers);
  if (!offer) {
    const surcharge = variant.offers[0]!.surcharge;
    if (!base || !surcharge) return variant.all.some(({ price }) => price) ? undefined : base;
    const price = Number((base.price + surcharge).toFixed(3));
    const source = `${base.source}, and the variant's surcharge`;
    const dataPrice = base.dataPrice && Number((base.dataPrice + surcharge).toFixed(3));
    return { ...base, price, regularPrice: undefined, source, dataPrice };
  }
  const { shown } = evidence;
  if (shown?.convincing && base) {
    const isShown = variant.inUrl || variant.all.every(({ price }) => samePrice(price, offer.price));
    const isAnother = variant.all.some(({ price }) => samePrice(price, base.price));
    // The data is stale or without tax if the page should be showing this variant, at a price that none has.
    if (samePrice(base.price, offer.price) || (isShown && !isAnother)) {
      const regularPrice = base.regularPrice ?? offer.regularPrice;
      return { ...base, regularPrice, dataPrice: dataPriceOf(base, [offer]) };
    }
  }
  const pricing = fromData(evidence, offer, variant.source);
  return { ...pricing, currency: offer.currency ?? base?.currency ?? pricing.currency };
}

function fromPage({ page }: ProductClues, shown: ShownPrice, data: Statement[]): Pricing {
  const { value, sign, hidden } = shown.price;
  const isIt = (offer: Offer) => samePrice(offer.price, value);
  const agreeing = data.find(({ offers }) => offers.some(isIt));
  const offer = agreeing?.offers.find(isIt) ?? cheapest(data[0]?.offers ?? []);
  const currency = settleCurrency(page, sign, offer?.currency ?? currencyIn(data));
  let source = SHOWN;
  if (agreeing) source = hidden ? agreeing.source : `${SHOWN}, and ${agreeing.source}`;
  else if (offer) {
    source += ` (${data[0]!.source} says ${formatPrice(offer.price!, offer.currency ?? currency)})`;
  }
  const regularPrice = shown.regularPrice ?? (agreeing ? offer?.regularPrice : undefined);
  const pricing = { price: value, regularPrice, currency, source };
  const best = data.filter((each) => each.source === data[0]!.source).flatMap(({ offers }) => offers);
  return { ...pricing, dataPrice: dataPriceOf(pricing, best) };
}

/** Data that has the regular price agrees with the page. Data in another currency may only follow a rate of exchange. */
function dataPriceOf({ price, regularPrice, currency }: Pricing, offers: Offer[]): number | undefined {
  const comparable = offers.filter((offer) => (offer.currency ?? currency) === currency);
  const agrees = comparable.some((offer) =>
    samePrice(offer.price, price) || samePrice(offer.price, regularPrice)
  );
  return agrees ? price : cheapest(comparable)?.price;
}

function fromData({ page, declared }: ProductClues, offer: Offer, source: string): Pricing {
  const currency = settleCurrency(page, "", offer.currency ?? currencyIn(declared));
  return { price: offer.price!, regularPrice: offer.regularPrice, currency, source, dataPrice: offer.price };
}

/** The first currency that the statements name. */
export function currencyIn(statements: Statement[]): string | undefined {
  return statements.flatMap(({ offers }) => offers).find(({ currency }) => currency)?.currency;
}
