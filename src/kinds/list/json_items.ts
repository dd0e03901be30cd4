/** The elements of a JSON array as items. */
import { webAddress } from "../../page/tree.ts";
import { fingerprint } from "../../util/hash.ts";
import { clip, normalizeLine } from "../../util/text.ts";
import { hintsAt } from "../product/currency.ts";
import { columnFacts } from "./fields/columns.ts";
import { jsonMembers } from "./fields/json_members.ts";
import { identify } from "./identify.ts";
import { cutText, type Item, itemKey, MAX_TITLE_CHARS, steadyWords } from "./item_keys.ts";
import { checkLength } from "./items.ts";

/** Members' names in lower case and without `_` or `-`, best first. A page for people goes before an API's own address. */
const LINKS =
  "htmlurl weburl absoluteurl hostedurl permalink canonicalurl joburl producturl link url href uri applyurl path"
    .split(" ");
export const TITLES =
  "title headline name fullname displayname jobtitle subject label position text summary message"
    .split(" ");
export const IDS = "id uuid guid objectid key sku slug".split(" ");
/** As in `job_id`. It may as well be the id of a company that many items share. */
const OTHER_ID = /(?:[_-]id|[a-z]Id|[a-z]ID)$/;
const PASSING_ID = /^(?:request|search|query|tracking|trace|session|impression)/i;
/** Where GraphQL, JSON:API and search engines keep an element's own members. */
const WRAPPERS = "node data attributes fields source properties".split(" ");

type Members = Map<string, unknown>;

/** One item for each element. `url` is the document's address. Repeats are dropped. */
export function jsonItems(values: unknown[], url: string): Item[] {
  checkLength(values.length);
  const facts = columnFacts(values.map(jsonMembers), { page: hintsAt(url), numbers: "either" });
  return distinctItems(values.map((value, i) => ({ ...itemOf(value, url), ...facts[i] })), url);
}

/** Items of which some have ids of their own, each with a key that no other has. Repeats are dropped. */
export function distinctItems(items: Item[], url: string): Item[] {
  const named = items.filter(({ id }) => id !== undefined);
  // An id that several different elements share is not theirs alone.
  for (const group of Map.groupBy(named, itemKey).values()) {
    if (group.every(({ text }) => text === group[0]!.text)) continue;
    for (const item of group) item.id += ` ${fingerprint(steadyWords(item.text))}`;
  }
  const unique = [...new Map(named.map((item) => [itemKey(item), item])).values()];
  const kept = new Set([...unique, ...identify(items.filter(({ id }) => id === undefined), url, false)]);
  for (const item of unique) cutText(item);
  return items.filter((item) => kept.has(item));
}

function itemOf(value: unknown, base: string): Item {
  const members = membersOf(value);
  const first = (names: string[]) => names.values().map((name) => wordsOf(members.get(name))).find(Boolean);
  const text = leavesOf(value).join(" | ");
  const href = typeof value === "string" && /^https?:\/\/\S+$/.test(value) ? value : first(LINKS);
  const url = webAddress(href, base) ?? null;
  const id = first(IDS) ?? otherIds(value, first(TITLES) ?? url);
  return { url, title: clip(first(TITLES) ?? text, MAX_TITLE_CHARS), text, ...id !== undefined && { id } };
}

/** A name as the lists above have it. */
export function memberName(name: string): string {
  return name.toLowerCase().replace(/[-_@ ]/g, "");
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** An element's members by their plain names, and those of a wrapper in it where it has none of that name. */
function membersOf(value: unknown): Members {
  const plainly = (record: unknown): [string, unknown][] =>
    isRecord(record) ? Object.entries(record).map(([name, member]) => [memberName(name), member]) : [];
  const own = new Map(plainly(value));
  return new Map([...WRAPPERS.flatMap((name) => plainly(own.get(name))), ...own]);
}

/** A string or a number as text, also where it is wrapped, as in `{ "rendered": ... }` or a number too long for a double. */
function wordsOf(value: unknown): string | undefined {
  if (typeof value === "object" && value !== null) {
    const { rendered, href, source, $oid } = value as Record<string, unknown>;
    value = rendered ?? href ?? source ?? $oid;
  }
  return typeof value === "string" || typeof value === "number"
    ? normalizeLine(String(value)) || undefined
    : undefined;
}

/** All such ids and the title together, since any one of them may belong to something else. */
function otherIds(value: unknown, title: string | null): string | undefined {
  if (!isRecord(value) || title === null) return undefined;
  const names = Object.keys(value).filter((name) => OTHER_ID.test(name) && !PASSING_ID.test(name)).sort();
  return names.length > 0
    ? fingerprint([title, ...names.map((name) => wordsOf(value[name]) ?? "")])
    : undefined;
}

/** All values in an element, with members in the order of their names, so that the order served does not matter. */
function leavesOf(value: unknown): string[] {
  const leaves: string[] = [];
  const stack = [value];
  while (stack.length > 0) {
    const top = stack.pop();
    const inner = Array.isArray(top)
      ? top
      : isRecord(top)
      ? Object.keys(top).sort().map((name) => top[name])
      : undefined;
    if (inner) { for (const member of inner.toReversed()) stack.push(member); }
    else if (typeof top === "boolean") leaves.push(String(top));
    else leaves.push(wordsOf(top) ?? "");
  }
  return leaves.filter(Boolean);
}
