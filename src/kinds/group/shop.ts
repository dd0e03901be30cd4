/** A product watch as its group sees it. */
import type { Offered, ShopOffer, ShopStanding } from "../../core/recorded/group.ts";
import type { Watch } from "../../core/watch.ts";
import type { OfferRules } from "../product/doubts.ts";

/** One shop of a group, with the checks in hand taken into account. */
export interface Shop {
  id: number;
  offer: ShopOffer;
  /** In the currency that it shows now. */
  judged: ShopStanding;
  /** The group has not judged it before, so `judged` is its own past. */
  newcomer: boolean;
  /** Its last check failed, but not yet so many that it is left out. */
  erring: boolean;
  /** It has shown another currency before. */
  converted: boolean;
  /** What it shows while `--confirm` waits. */
  unconfirmed?: Offered;
}

/** What a group alerts on in one currency. With neither kind of rule, that is any change. */
export type GroupRules = OfferRules;

/** The rules that one member sets, and the currency that it shows. */
export type MemberRules = Pick<Partial<Watch>, "when_price" | "when_stock"> & { currency: string | null };

/** Every member's rules hold for all. Only a limit stays in the currency of the shop that it was set on. */
export function rulesIn(currency: string | null, members: MemberRules[]): GroupRules {
  const price = members.flatMap(({ when_price = [], currency: own }) =>
    when_price.filter((rule) => !/^\s*[<>]/.test(rule) || own === null || own === currency)
  );
  // A currency that no limit was meant for must not be watched in silence.
  if (price.length === 0 && members.some(({ when_price }) => when_price?.length)) price.push("any");
  return {
    price: [...new Set(price)],
    stock: [...new Set(members.flatMap(({ when_stock }) => when_stock ?? []))],
  };
}

/** The cheapest offer that counts and is not sold out, for each currency that has one. */
export function bestOffers<T extends ShopOffer>(offers: T[]): T[] {
  const counting = offers.filter(({ left_out, availability, price }) =>
    !left_out && availability !== "out_of_stock" && price !== null
  );
  return [...Map.groupBy(counting, ({ currency }) => currency).values()].map((same) => inOrder(same)[0]!);
}

/** By currency. In each, those that can be had come first, and the cheapest of them first of all. */
export function inOrder<T extends ShopOffer>(offers: T[]): T[] {
  const rank = ({ left_out, availability }: T) => left_out ? 2 : Number(availability === "out_of_stock");
  const price = (offer: T) => offer.price ?? Number.MAX_VALUE;
  return [...Map.groupBy(offers, ({ currency }) => currency).values()]
    .flatMap((same) => same.sort((a, b) => rank(a) - rank(b) || price(a) - price(b)));
}
