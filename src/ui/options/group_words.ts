/** What being in a group does to a watch's rules, in plain words. */
import type { Watch } from "../../core/watch.ts";
import { rulesIn } from "../../kinds/group/shop.ts";
import type { WatchInFull } from "../state/api.ts";

/** The rules that hold for a shop: those of all its group's shops. */
export function groupRulesOf({ id, type, in_group }: WatchInFull): Partial<Watch> {
  if (type !== "product" || !in_group) return {};
  const members = in_group.members.map((member) => ({ ...member, currency: member.offer!.currency }));
  const { price, stock } = rulesIn(members.find((member) => member.id === id)!.currency, members);
  return { when_price: price, when_stock: stock.length > 1 ? "any" : stock[0] };
}

/** Sentences to follow those rules. */
export function groupWords({ id, type, group, in_group }: WatchInFull): string[] {
  if (!in_group) return [];
  if (type !== "product") return [`Holds back an item that the group “${group}” has told already.`];
  const setters = in_group.members.filter((member) =>
    member.id !== id && (member.when_price || member.when_stock)
  );
  return [
    `Goes by the cheapest offer in stock in the group “${group}”.`,
    ...setters.map(({ offer }) => `The rules that are set on ${offer!.shop} hold here too.`),
  ];
}
