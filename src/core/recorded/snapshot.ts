import { fingerprint, sha256 } from "../../util/hash.ts";
import { linkAddress } from "../address/item_address.ts";
import type { ContentType } from "./content_types.ts";
import type { Product } from "./product.ts";
import type { Link } from "./section.ts";

/** A part of an HTML page. Beyond the landmarks it is a guess from names, which the noise rules then test. */
export const REGIONS = [
  "main",
  "nav",
  "footer",
  "notice",
  "breadcrumb",
  "clock",
  "counter",
  "consent",
  "popup",
  "signup",
  "share",
  "related",
  "teaser",
] as const;
export type Region = typeof REGIONS[number];

/** The regions of a site's own links. */
export const MENUS: ReadonlySet<Region | undefined> = new Set(["nav", "footer"]);
/** The regions of the boxes that a site lays over its pages or adds to them. */
export const ADD_ONS: ReadonlySet<Region | undefined> = new Set(["consent", "popup", "signup", "share"]);

/** What a field of an item holds. A range is text. */
export type FieldValue = number | string;

/** Why a list's conditions or its rules on prices tell of an item. */
export const ITEM_REASONS = ["new", "price_fell", "price_rose", "now_matches", "unreadable"] as const;

/** What an alert adds to such an item. */
export interface ItemCause {
  reason?: typeof ITEM_REASONS[number];
  previous_price?: number;
  /** The fields that a rule asks for, and that cannot be read or are in another currency. */
  unread?: string[];
}

/** What a rent or a wage is paid for. */
export const PERIODS = ["hour", "day", "week", "month", "year"] as const;
export type Period = typeof PERIODS[number];

/** One entry of a list: a job, a flat, an article. */
export interface Item extends ItemCause {
  /** Absolute, or null for an item with no link. */
  url: string | null;
  title: string;
  /** All that the item shows, with ` | ` between its lines. */
  text: string;
  /** All of a `text` that had to be cut. It is for the rules, and results leave it out. */
  whole_text?: string;
  /** What tells it from others where its link cannot: the id of a JSON element, or a digest of its words. */
  id?: string;
  /** What is paid now. Of a range it is the low end, and `price_max` the high one. */
  price?: number;
  price_max?: number;
  /** `price` is only the least that is asked, or the most. */
  price_bound?: "from" | "up_to";
  /** How often it is paid, if the item says so. */
  price_period?: Period;
  /** Other amounts that the item shows, of which one may be the price instead. */
  price_alternatives?: number[];
  /** An ISO 4217 code. */
  currency?: string;
  /** By the page's own names. */
  fields?: Record<string, FieldValue>;
}

/** One line of a page's text. The other members say where it stood, and never reach the text's hash. */
export interface Line {
  text: string;
  /** HTML: the kind of page region around it. */
  region?: Region;
  /** HTML: how many elements hold both this line and the one before it. */
  depth?: number;
  /** HTML: the outermost element that holds this line but not the one before it; `ol` for a numbered item. */
  tag?: string;
  /** HTML: `control` is a line of nothing but links, buttons and options. */
  role?: "heading" | "control";
  /** HTML: all that the target matches is hidden on the page. */
  hidden?: true;
  /** HTML: it is a single value that the watch asks for by name or by selector, and so no noise. */
  singled?: true;
  /** PDF: it is a header, a footer or a page's number, and so in no named part. */
  running?: true;
  /** PDF: the size and the font of a line that is not set as most of the text is. */
  look?: string;
  /** Feeds: the entry's id; failing that, its link or title and its date. Lists: the item's key. */
  entry?: string;
  /** Feeds: when the entry was published, as the feed wrote it. */
  date?: string;
  /** JSON and XML: the value's path, with which `text` begins. */
  path?: string;
  /** Lists: the item that it stands for. */
  item?: Item;
}

/** A page's normalized text, before any rule applies. */
export interface Snapshot {
  version: 1;
  type: ContentType;
  lines: Line[];
  product?: Product;
  /** With `follow`: the links that match, in their order. They are no part of the text. */
  links?: Link[];
}

/** A snapshot as it crosses threads and is stored. */
export interface PackedSnapshot {
  /** SHA-256 of `json`. */
  id: string;
  /** SHA-256 of the text. */
  hash: string;
  /** What tells two texts apart that read the same: a digest of their entries' ids or their links, or that they are hidden. */
  entries?: string;
  type: ContentType;
  product?: Product;
  json: string;
}

/** Ends a line that the page hides, where that makes a difference. */
export const HIDDEN_MARK = " (hidden)";

/** The text of some lines. */
export function textOf(lines: readonly Line[]): string {
  return lines.map((line) => line.text).join("\n");
}

/** What a line says, without the path that labels it. */
export function valueOf(line: Line): string {
  return line.path !== undefined && line.text.startsWith(line.path)
    ? line.text.slice(line.path.length + 2)
    : line.text;
}

/** Serializes and hashes a snapshot, without any other members that came with it. */
export function pack({ version, type, lines, product, links }: Snapshot): PackedSnapshot {
  const json = JSON.stringify({ version, type, lines, product, links });
  const ids = lines[0]?.entry === undefined ? undefined : fingerprint(lines.map(entryOf));
  const own = lines[0]?.hidden ? "hidden" : ids;
  const entries = links ? fingerprint([own, links.map(({ url }) => linkAddress(url)).sort()]) : own;
  return { id: sha256(json), hash: sha256(textOf(lines)), entries, type, product, json };
}

/** An item's price can change while its line does not: by being struck out, or beyond where its text is cut. */
function entryOf({ entry, item }: Line): unknown {
  return item?.price === undefined && !item?.fields ? entry : [entry, item.price, item.currency, item.fields];
}

/** Reads back the `json` of `pack`. */
export function unpack(json: string): Snapshot {
  return JSON.parse(json);
}
