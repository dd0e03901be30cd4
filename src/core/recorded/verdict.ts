/** What a text and a change come to. `kinds/` works these out, and `decide` turns them into events. */
import type { Hint } from "../cure.ts";
import type { Failure } from "../errors.ts";
import type { RecordedDiff } from "./diff.ts";
import type { CarriedFile } from "./files.ts";
import type { Fired } from "./fired.ts";
import type { GroupedItems, NewItem, ShopOffer } from "./group.ts";
import type { Rank } from "./importance.ts";
import type { Pictures } from "./picture.ts";
import type { Doubt, Product } from "./product.ts";
import type { Signs } from "./signs.ts";
import type { Trace } from "./trace.ts";
import type { Item, PackedSnapshot } from "./snapshot.ts";
import type { Prices, Tracked } from "./tracked.ts";

/** Why what is compared cannot hold what the user is after. */
export interface Blindness extends Hint {
  /** Whether a watch that could see before must fail, as `cannot_see`. If not, the change is real and alerts. */
  fails: boolean;
  /** A bare "Loading" that the server wrote into a target, which may also be a state, as of a shipment. */
  may_be_state?: true;
}

/** Whether an item meets a watch's conditions. It is `open` if a field that would decide cannot be read. */
export type Standing = "meets" | "fails" | "open";

/** What is remembered of an item beside its key. */
export interface ItemPast {
  /** In each currency, the latest first. What is left out equals `last`. */
  prices?: (Pick<Prices, "currency" | "last"> & Partial<Prices>)[];
  /** What those prices were for. */
  period?: Item["price_period"];
  /** A lower amount that it shows too, and that may be its price. */
  maybe?: number;
  /** It has had a price, and shows none now. */
  unpriced?: true;
  /** Digests of its title's words when it left the list, in case its link returns with another item. */
  name?: string;
  /** Digests of the items that had its link before it, the latest first. */
  displaced?: string[];
  /** How it stood when it left the list, under the conditions with this digest. */
  left?: { conditions: string; standing: Standing };
}

/** The keys of the items that a list has shown. */
export interface SeenItems {
  present: string[];
  gone: string[];
  pasts?: Record<string, ItemPast>;
}

/** The keys that came on to a list and that left it. With `others_went`, `came` is all that is on it. */
export interface Listed {
  came: string[];
  went?: string[];
  others_went?: true;
  /** By key, the records that are new or have changed. */
  pasts?: Record<string, ItemPast>;
}

/** What an alert says beyond its lines. All but the title is for a product or a list. */
export interface News {
  /** The news in one line. It holds page text. */
  title: string;
  product?: Product;
  /** The first of each kind; `new_item_count` counts all the new ones. */
  new_items?: Item[];
  new_item_count?: number;
  gone_items?: Item[];
  edited_items?: Item[];
  /** A group of products: the cheapest offer in stock, and each shop's. `product` is that of the shop that changed. */
  best?: ShopOffer | null;
  offers?: ShopOffer[];
  /** The tags of all its shops, whose channels get the alert whichever shop it is from. */
  group_tags?: string[];
}

/** Why a change can go untold. The log holds these, so a name never changes its meaning. */
export const SILENCE_CODES = [
  "ignored",
  "same_lines",
  "no_rule_fired",
  "no_watch_term",
  "muted",
  "noise",
  "nothing_new",
  "other_currency",
  "under_threshold",
  "not_cheapest",
  "already_told",
] as const;

/** Why nobody is told of a change: a code for programs, and the fact as a clause. */
export interface Silence {
  code: typeof SILENCE_CODES[number];
  reason: string;
}

/** What a change comes to under a watch's rules. */
export interface Verdict {
  /** Why nobody is told; absent for an alert. */
  silenced?: Silence;
  diff: RecordedDiff;
  excerpt: string;
  matchingTerms: string[];
  notes: string[];
  hint?: Hint;
  /** Names the parts of the change, so that `--confirm` can tell if it holds. Empty if the rules see no change. */
  marks: string[];
  /** The marks that going back to the earlier text would have. */
  undoing?: string[];
  /** A section's page gained or lost a link, which is told even if the rest is silenced. */
  movesLinks?: boolean;
  /** Whether a `--when-*` rule fired. */
  fired: boolean;
  /** Those on terms and numbers that did. */
  rules?: Fired[];
  /** How much it matters. A silenced change needs none. */
  rank?: Rank;
  /** It alerts, but a second look at the page could show it to be noise. */
  doubtful?: boolean;
  tracked: Tracked;
  listed?: Listed;
  news?: News;
  pictures?: Pictures;
  /** The page shows another product than it did. */
  otherProduct?: true;
  /** What may have become of a product, which its group weighs too. */
  doubts?: Doubt[];
  /** A named part went or changed its name, which a group does not silence either. */
  tellsOfParts?: true;
  /** A list in a group: the items that it would tell as new, in their order, and what its event is to say. */
  newItems?: NewItem[];
  grouped?: Omit<GroupedItems, "told">;
}

/** What a group says in the place of a shop's own verdict, once the shop's change is confirmed. */
export type Ruling = Partial<Pick<Verdict, "silenced" | "news" | "notes" | "rules" | "rank">>;

/** What a first text comes to. */
export interface Start {
  tracked: Tracked;
  /** Remarks for the check's result. */
  notes: string[];
  listed?: Listed;
  /** Why the watch's rules cannot work on this page. It fails a first check, but no later one. */
  refusal?: Failure;
  /** It only stands in for the page, and must not be a baseline. */
  standIn?: Failure;
}

/** A page's text, and what it comes to on its own. */
export interface Reading {
  snapshot: PackedSnapshot;
  signs: Signs;
  blind?: Blindness;
  /** What it would come to as a first text. */
  start: Start;
  /** With `compare pixels`: what its one line names. */
  picture?: CarriedFile;
  /** With a target: how to know its match again. */
  trace?: Trace;
}

/** Either the response is not the page, or this is what the page's change comes to. */
export type Assessment = { standIn: Failure } | {
  verdict: Verdict;
  /** The text is trouble that might have been news, but the verdict would not tell of it. So it is this failure. */
  untoldWall?: Failure;
};
