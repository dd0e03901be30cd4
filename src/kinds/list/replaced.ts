/** Whether a link has passed from one item to another, as opposed to the item being edited. */
import type { Item, Line } from "../../core/recorded/snapshot.ts";
import type { ItemPast } from "../../core/recorded/verdict.ts";
import { lazy } from "../../language/lazy.ts";
import { fingerprint } from "../../util/hash.ts";
import { isSameName, nameWords, overlapOf } from "../same_name.ts";
import { hasReusableLink, hasSlotLink, steadyWords } from "./item_keys.ts";

/** Two titles or texts that share more of their own words than this are about one thing. */
const MAX_SHARED = 0.5;
/** Any two texts may share so much, as two jobs are both "Senior". */
const BY_CHANCE = 0.2;
const MAX_NAME_WORDS = 12, DIGEST_CHARS = 5;
const MAX_DISPLACED = 4;

/** What is remembered of the title of an item that leaves, if its link is what it is known by: digests of its words. */
export function nameOf(item: Item): string | undefined {
  if (item.url === null || hasReusableLink(item)) return undefined;
  return [...wordsIn(item.title)].slice(0, MAX_NAME_WORDS).map(digestOf).join(" ") || undefined;
}

/** Whether an item has had its link before, word for word, as when two servers answer in turn. */
export function wasDisplaced({ text }: Item, past: ItemPast | undefined): boolean {
  return past?.displaced?.includes(fingerprint(steadyWords(text))) ?? false;
}

/** What a link remembers once another item has taken it from `item`. */
export function withDisplaced(displaced: string[] = [], { text }: Item): string[] {
  return [...new Set([fingerprint(steadyWords(text)), ...displaced])].slice(0, MAX_DISPLACED);
}

/** Judges the items of one list. */
export class Replacements {
  /** The words that most items have, such as "full time". They tell no two apart. */
  readonly #usual: () => Set<string>;
  readonly #usualDigests = lazy(() => digestsOf(this.#usual()));

  constructor(list: readonly Line[]) {
    this.#usual = lazy(() => {
      const uses = Map.groupBy(list.flatMap(({ item }) => [...wordsIn(item!.text)]), (word) => word);
      return new Set(uses.keys().filter((word) => uses.get(word)!.length > Math.max(1, list.length / 2)));
    });
  }

  /** Whether an item is another than the one that had its key on the last list. */
  hasReplaced(now: Item, was: Item): boolean {
    if (now.url === null || now.title === was.title) return false;
    const isRenamed = !isSameName(was.title, now.title);
    if (isRenamed && hasReusableLink(now)) return true;
    // With a new design, other words of the same item may be taken for its title.
    if (now.text.includes(was.title) && was.text.includes(now.title)) return false;
    if (isRenamed && hasSlotLink(now)) return true;
    // A link with an id or a name in it speaks for the same item, and a new title alone does not outweigh that.
    if (besideTitle(now) === besideTitle(was)) return false;
    const shared = (part: "title" | "text") => overlapOf(this.#own(was[part]), this.#own(now[part]));
    const inTitle = shared("title");
    return inTitle <= MAX_SHARED && shared("text") <= (inTitle === 0 ? MAX_SHARED : BY_CHANCE);
  }

  /** Whether an item is another than the one that left the list with its key. `name` is that one's `nameOf`. */
  hasSucceeded(now: Item, name: string | undefined): boolean {
    if (name === undefined || name === nameOf(now)) return false;
    const was = new Set(name.split(" ")), words = digestsOf(wordsIn(`${now.title} | ${now.text}`));
    if (was.isSubsetOf(words)) return false;
    if (hasSlotLink(now) && overlapOf(was, digestsOf(wordsIn(now.title))) <= MAX_SHARED) return true;
    return overlapOf(was.difference(this.#usualDigests()), words) === 0;
  }

  #own(text: string): Set<string> {
    return wordsIn(text).difference(this.#usual());
  }
}

function besideTitle({ title, text }: Item): string {
  return [...wordsIn(text.replace(title, " "))].join(" ");
}

/** Without ages and numbers, which change while an item stays the same. */
function wordsIn(text: string): Set<string> {
  return new Set(nameWords(steadyWords(text)).values().filter((word) => !/\d/.test(word)));
}

function digestsOf(words: Set<string>): Set<string> {
  return new Set(words.values().map(digestOf));
}

function digestOf(word: string): string {
  return fingerprint(word).slice(0, DIGEST_CHARS);
}
