/** How much a notification matters, and why. `rank/` works it out, and the log holds it as codes. */

/** The most important first. */
export const IMPORTANCES = ["high", "normal", "low"] as const;

/** A level of importance. */
export type Importance = typeof IMPORTANCES[number];

/** For sorting: the more important comes first. */
export function compareImportance(a: Importance, b: Importance): number {
  return IMPORTANCES.indexOf(a) - IMPORTANCES.indexOf(b);
}

/** Whether `level` is `least` or more important. */
export function isAtLeast(level: Importance, least: Importance): boolean {
  return compareImportance(level, least) <= 0;
}

/** Each reason's level and words. The log holds the codes, so a code never changes its meaning. */
const REASONS = {
  rule: ["high", "a rule of this watch fired"],
  outage: ["high", "the page cannot be checked"],
  changed: ["normal", "the page changed"],
  recovered: ["normal", "the page can be checked again"],
  page_moved: ["normal", "the page has a new address"],
  wish_met: ["high", "a model says that it meets the wish"],
  wish_doubted: ["normal", "it looks important, but a model says that it does not meet the wish"],
  wish_unmet: ["low", "a model says that it does not meet the wish"],
} as const satisfies Record<string, [Importance, string]>;

/** Why a notification has its importance. */
export type ReasonCode = keyof typeof REASONS;

/** An importance as the log holds it. */
export interface Rank {
  importance: Importance;
  reason: ReasonCode;
}

/** The rank that a reason gives. */
export function rankFor(reason: ReasonCode): Rank {
  return { importance: REASONS[reason][0], reason };
}

/** Whether a rule that the user wrote raised it. Nothing may then lower it. */
export function isRaisedByRule({ reason }: Rank): boolean {
  return reason === "rule";
}

/** The reason as a clause, which holds no page text: "an amount changed". */
export function describeRank({ reason }: Rank): string {
  // A later release may have recorded a code that this one does not know.
  return (REASONS[reason] ?? REASONS.changed)[1];
}

const REASON_OF_KIND = {
  changed: "changed",
  failing: "outage",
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
