/** What a language model makes of a change, given its watch's wish, and how far that may move the importance. */
import type { Failure } from "../errors.ts";
import { type Rank, rankFor } from "./importance.ts";

/** A model's answer. A page may have steered it, so `summary` is to be treated as page text. */
export interface Judgement {
  relevant: boolean;
  summary: string;
  /** The name that the operator gave. */
  model: string;
}

/** How asking ended: with a judgement, or with the reason why there is none. */
export interface Judged {
  judgement?: Judgement;
  unjudged?: Failure;
}

/**
 * The rank that a judgement gives, if it is another. A page can talk a model into a "no", so that costs one level at
 * most: what our own rules found important is never folded away.
 */
export function rankAfter(rank: Rank, { relevant }: Judgement): Rank | undefined {
  if (relevant) return rank.importance === "high" ? undefined : rankFor("wish_met");
  if (rank.reason === "rule" || rank.notice || rank.importance === "low") return undefined;
  return rankFor(rank.importance === "high" ? "wish_doubted" : "wish_unmet");
}

/** Whether the reason for no judgement would hold for the next change too. */
export function isModelFault({ code }: Failure): boolean {
  return code !== "interrupted" && code !== "skipped";
}

/** One sentence that says whose words these are, or why there are none. */
export function describeJudged(
  { judgement, unjudged, about }: Judged & { about?: string },
): string | undefined {
  if (unjudged) return `Not judged against the wish. ${unjudged.message}`;
  if (!judgement) return about && "The model has yet to judge this against the wish, which may raise it.";
  const { model, relevant, summary } = judgement;
  return `A model (${model}) says that this ${relevant ? "meets" : "does not meet"} the wish: “${summary}”`;
}
