/** Sees to it that different items have different keys, and that an item which is shown twice is listed once. */
import { itemAddress } from "../../core/address/item_address.ts";
import { fingerprint } from "../../util/hash.ts";
import { cutText, type Item, MAX_ITEM_CHARS, steadyWords } from "./item_keys.ts";

/**
 * Gives an `id` to each item that its link does not name, and bounds the texts, both in place. Returns the items
 * without repeats. With `byText`, no link of this list is trusted to name an item. `pageUrl` is the list's own address.
 */
export function identify(items: Item[], pageUrl: string, byText: boolean): Item[] {
  const page = itemAddress(pageUrl);

  const kept = new Set<Item>();
  for (const [address, group] of Map.groupBy(items, ({ url }) => url && itemAddress(url))) {
    // A link to the list itself or to a front page will serve for the next item too.
    const vague = byText || address === null || address === page || !/[/?#]/.test(address);
    const distinct = vague ? group : withoutRepeats(group);
    const titles = Map.groupBy(distinct, ({ title }) => title);
    const ids = new Set<string>();
    for (const item of distinct) {
      if (!vague && distinct.length === 1) kept.add(item);
      else {
        const titled = !vague && titles.get(item.title)!.length === 1;
        const id = fingerprint(steadyWords(titled ? item.title : item.text));
        if (!ids.has(id)) kept.add(item);
        ids.add(id);
        // The key of an item with no link comes from its text, unless that is about to be cut.
        if (address !== null || item.text.length > MAX_ITEM_CHARS) item.id = id;
      }
    }
  }
  for (const item of kept) cutText(item);
  return items.filter((item) => kept.has(item));
}

/** An item that is pinned is also in its usual place, with the same link and title, and with more or fewer words. */
function withoutRepeats(group: Item[]): Item[] {
  if (group.length === 1) return group;
  const firsts = new Map<string, Set<string>>();
  return group.filter(({ title, text }) => {
    const words = new Set(steadyWords(text).split(" ")), first = firsts.get(title);
    if (!first) firsts.set(title, words);
    return !first || !(words.isSubsetOf(first) || first.isSubsetOf(words));
  });
}
