/** How much a notification matters, and why. `rank/` works it out, and the log holds it as codes. */

/** The most important first. */
export const IMPORTANCES = ["high", "normal", "low"] as const;

/** A level of importance. */
export type Importance = typeof IMPORTANCES[number];

/** For sorting: the more important comes first. */
export function compareImportance(a: Importance, b: Importance): number {
  return IMPORTANCES.indexOf(a) - IMPORTANCES.indexOf(b);
}

/** The most important of some things' levels. */
export function topImportance(things: readonly { importance: Importance }[]): Importance {
  return IMPORTANCES.find((level) => things.some(({ importance }) => importance === level)) ?? "normal";
}

/** The level at each place in the order of every list. The first is for the high ones that are pressing. */
export const PRECEDENCES: readonly Importance[] = ["high", ...IMPORTANCES];

/** A notification, or what the inbox's view knows of one. */
type Ordered = ShownRank | { precedence: number };

/** Its index in `PRECEDENCES`. */
export function precedenceOf(item: Ordered): number {
  if ("precedence" in item) return item.precedence;
  const isPressing = PRESSING.some((reason) => REASONS[reason][1] === item.importance_reason);
  return isPressing ? 0 : PRECEDENCES.lastIndexOf(item.importance);
}

/** For sorting groups of notifications, each by its foremost. */
export function compareGroups(a: readonly Ordered[], b: readonly Ordered[]): number {
  const best = (group: readonly Ordered[]) =>
    group.reduce((least, item) => Math.min(least, precedenceOf(item)), PRECEDENCES.length);
  return best(a) - best(b);
}

/** Notifications for a reader, the most important first. A recovery stays in its order among the failures. */
export function importantFirst<T extends Ordered & { kind: string }>(items: readonly T[]): T[] {
  const placeOf = (item: T) => item.kind === "recovered" ? 0 : precedenceOf(item);
  return items.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** Those that get only a line each: the low ones, if there is anything else that they could drown. */
export function foldedAmong<T extends { importance: Importance }>(items: readonly T[]): Set<T> {
  return new Set(
    topImportance(items) === "low" ? [] : items.filter(({ importance }) => importance === "low"),
  );
}

/** "Important: an amount changed." A normal one needs no word. */
export function sayImportance({ importance, importance_reason }: ShownRank): string | undefined {
  return importance === "normal"
    ? undefined
    : `${importance === "high" ? "Important" : "Minor"}: ${importance_reason}.`;
}

/** Whether `level` is `least` or more important. */
export function isAtLeast(level: Importance, least: Importance): boolean {
  return compareImportance(level, least) <= 0;
}

/**
 * Each reason's level and words, with the most telling first. The log holds the codes, so a code never changes its
 * meaning.
 */
const REASONS = {
  rule: ["high", "a rule of this watch fired"],
  failing: ["high", "the page cannot be checked"],
  content_gone: ["high", "what is watched went or came back"],
  outage: ["high", "the page tells of an outage or a closure"],
  breach: ["high", "the page tells of a breach or a flaw in security"],
  new_low: ["high", "the price is the lowest yet"],
  restock: ["high", "it is back in stock"],
  opened: ["high", "what was closed is open"],
  price_fell: ["high", "the price fell by a tenth or more"],
  amount: ["high", "an amount changed"],
  limit: ["high", "a limit changed"],
  period: ["high", "a period of time changed"],
  deadline: ["high", "a deadline changed"],
  level: ["high", "a level or a rating changed"],
  section_came: ["high", "a section was added"],
  denial: ["high", "a denial came or went"],
  duty: ["high", "a duty changed"],
  party: ["high", "who does or owes something changed"],
  exchanged: ["high", "two terms took each other's place"],
  restriction: ["high", "a restriction came or went"],
  document: ["high", "a document came or went"],
  version: ["high", "a version number changed"],
  passage_came: ["high", "the text says something new"],
  section_went: ["high", "a section was removed"],
  passage_went: ["high", "a statement was removed"],
  member: ["high", "a list or a table gained or lost an entry"],
  cell: ["high", "a table says something else of an entry"],
  price: ["normal", "the price changed"],
  stock: ["normal", "the stock changed"],
  offer_in_doubt: ["normal", "the price or the stock may have changed"],
  items: ["normal", "the list of entries changed"],
  went_back: ["normal", "the page went back to what it said before"],
  figure: ["normal", "a figure changed"],
  words: ["normal", "some words changed"],
  link: ["normal", "a link came, went or was renamed"],
  contact: ["normal", "contact details changed"],
  date: ["normal", "a date changed"],
  other_section: ["normal", "text moved to another section"],
  beside: ["normal", "text beside the content changed"],
  picture: ["normal", "the page looks different"],
  changed: ["normal", "the page changed"],
  recovered: ["normal", "the page can be checked again"],
  page_moved: ["normal", "the page has a new address"],
  restless: ["low", "this place changes at nearly every check"],
  flicker: ["low", "this text keeps coming and going"],
  menu: ["low", "only menus or boxes around the content changed"],
  stamp: ["low", "only the date of the last update changed"],
  typo: ["low", "a spelling was corrected"],
  rearranged: ["low", "the same words were rearranged"],
  typography: ["low", "only punctuation, capitals or numbering changed"],
  noise: ["low", "it looks like noise, such as a counter, a teaser or a pop-up"],
  muted: ["low", "it is muted"],
  // These come only from a judgement, and so never compete with the others.
  wish_met: ["high", "a model says that it meets the wish"],
  wish_doubted: ["normal", "it looks important, but a model says that it does not meet the wish"],
  wish_unmet: ["low", "a model says that it does not meet the wish"],
} as const satisfies Record<string, [Importance, string]>;

/** Why a notification has its importance. */
export type ReasonCode = keyof typeof REASONS;

/** The high ones that the user asked for, or that may not last. They lead where many are high. */
export const PRESSING: readonly ReasonCode[] = [
  "rule",
  "wish_met",
  "failing",
  "content_gone",
  "outage",
  "new_low",
  "restock",
  "price_fell",
];

/** An importance as the log holds it. */
export interface Rank {
  importance: Importance;
  reason: ReasonCode;
  /** The change also tells what would else be a notice. No model lowers it, and no channel leaves it out. */
  notice?: true;
}

/** The rank that a reason gives. */
export function rankFor(reason: ReasonCode): Rank {
  return { importance: REASONS[reason][0], reason };
}

const ORDER = Object.keys(REASONS);

/** The most telling of some reasons, of which there is at least one. */
export function foremost(reasons: readonly ReasonCode[]): ReasonCode {
  return reasons.reduce((best, reason) => ORDER.indexOf(reason) < ORDER.indexOf(best) ? reason : best);
}

/** These tell of the watch's health or address. */
const OF_NOTICES: readonly ReasonCode[] = ["failing", "content_gone", "recovered", "page_moved"];

/** A rank, or that of `reason` if it is more important. */
export function raisedTo(rank: Rank | undefined, reason: ReasonCode): Rank {
  const other = rankFor(reason);
  const raised = rank && isAtLeast(rank.importance, other.importance) ? rank : other;
  return rank?.notice || OF_NOTICES.includes(reason) ? { ...raised, notice: true } : raised;
}

/** The reason as a clause, which holds no page text: "an amount changed". */
function describeRank({ reason }: Rank): string {
  // A later release may have recorded a code that this one does not know.
  return (REASONS[reason] ?? REASONS.changed)[1];
}

const REASON_OF_KIND = {
  changed: "changed",
  failing: "failing",
  recovered: "recovered",
  moved: "page_moved",
} as const;

/** A notification's rank. A notice, or a change that was recorded with none, is ranked by its kind. */
export function rankOf(
  { rank, kind, rules }: { rank?: Rank; kind: keyof typeof REASON_OF_KIND; rules?: unknown[] },
): Rank {
  return rank ?? rankFor(rules?.length ? "rule" : REASON_OF_KIND[kind]);
}

/** An importance as results show it. */
export interface ShownRank {
  importance: Importance;
  importance_reason: string;
}

/** Puts a rank into words. */
export function showRank(rank: Rank): ShownRank {
  return { importance: rank.importance, importance_reason: describeRank(rank) };
}
