import { showDiff } from "../../change/shown_diff.ts";
import type { Decision } from "../../core/decide.ts";
import type { Failure } from "../../core/errors.ts";
import type { Notification, Version } from "../../core/events.ts";
import type { ShownDiff } from "../../core/recorded/diff.ts";
import { rankOf, type ShownRank, showRank } from "../../core/recorded/importance.ts";
import type { Judged } from "../../core/recorded/judgement.ts";
import { unreadHint } from "../../core/recorded/unread.ts";
import type { News, Silence } from "../../core/recorded/verdict.ts";
import { expand, type Watch } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { type Advise, explain, explainHints, explainRules } from "../advice.ts";
import type { Context } from "../context.ts";

/** What one check found. Part of the public contract: members are added, never renamed. */
export interface CheckResult extends Judged, Partial<ShownDiff>, Partial<News>, Partial<ShownRank> {
  status: "baseline_created" | "unchanged" | "changed" | "changed_filtered" | "failed";
  name: string;
  url: string;
  group?: string;
  adapter: Watch["adapter"];
  hash: string | null;
  /** The notification that this check made, or the later of two. */
  notification_seq: number | null;
  old_hash?: string;
  matching_terms?: string[];
  reason?: string;
  /** For `changed_filtered`. */
  reason_code?: Silence["code"];
  notes?: string[];
  final_url?: string;
  /** How many of a rendered page's own requests the network policy refused. */
  refused_requests?: number;
  /** A change that waits for `--confirm`. */
  pending?: { seen: number; needed: number };
  /** Set when this check made a `recovered` notification, or a `failing` one for a failure. */
  health?: Extract<Notification["kind"], "failing" | "recovered">;
  /** The watch cannot see what it is after; `notes` says why. */
  blind?: true;
  pictures?: Notification["pictures"];
  /** Beside `changed`, it says that a list was read only in part. */
  error?: Failure;
}

/** Puts a decision in the form of a result. `state` is the one that it was made against. */
export function resultOf(state: WatchState, decision: Decision, advise: Advise, seen?: Version): CheckResult {
  const { name, url, group, adapter, confirm, pages } = expand(state.spec);
  const { events } = decision;
  // A check that made two observations is known by its alert, or else by how it left the watch.
  const event = events.find(({ type }) => type === "changed") ??
    events.findLast(({ type }) => type !== "notified")!;
  const blind = event.type === "failed" || event.type === "superseded" ? undefined : seen?.blind;

  const notifications = events.flatMap((draft) => draft.type === "notified" ? [draft.data] : []);
  const last = notifications.at(-1);
  const notes = [
    ...notifications.flatMap(explainRules),
    ...decision.notes,
    ...explainHints(last?.hints ?? [blind], advise),
    ...explainHints([unreadHint(seen?.signs?.unread, { adapter, pages })], advise),
  ];
  const result: CheckResult = {
    status: "unchanged",
    name,
    url,
    group,
    adapter,
    hash: "version" in event.data ? event.data.version.hash : state.baseline?.hash ?? null,
    notification_seq: last?.seq ?? null,
    health: notifications.map(({ kind }) => kind).find((kind): kind is "failing" | "recovered" =>
      kind === "recovered" || (kind === "failing" && !blind)
    ),
    blind: blind && true,
    final_url: seen?.final_url,
    product: event.type === "failed" ? undefined : seen?.product,
    notes: notes.length > 0 ? notes : undefined,
  };
  switch (event.type) {
    case "baseline_created":
      return { ...result, status: event.type, reason: event.data.reason };
    case "baseline_refreshed":
      return { ...result, reason: event.data.reason };
    case "changed": {
      const alert = notifications.find(({ kind }) => kind === "changed")!;
      const { matching_terms, title, new_items, new_item_count, gone_items, edited_items, pictures } = alert;
      const failure = events.find((draft) => draft.type === "failed")?.data.error;
      return {
        ...result,
        status: event.type,
        old_hash: event.data.old_hash,
        matching_terms,
        ...showDiff(alert),
        ...showRank(rankOf(alert)),
        title,
        new_items,
        new_item_count,
        gone_items,
        edited_items,
        best: alert.best,
        offers: alert.offers,
        pictures,
        error: failure && explain(failure, advise),
      };
    }
    case "changed_filtered": {
      const { old_hash, reason, reason_code, diff } = event.data;
      return {
        ...result,
        status: event.type,
        old_hash,
        matching_terms: [],
        reason,
        reason_code,
        ...showDiff(diff),
      };
    }
    case "change_held": {
      const { seen, needed = confirm } = event.data;
      const reason = `a change has held for ${seen} of the ${needed} checks that confirm it`;
      return { ...result, reason, pending: { seen, needed } };
    }
    case "superseded":
      return { ...result, reason: "another check or an edit overtook this one" };
    case "failed":
      return { ...result, status: event.type, hash: null, error: explain(event.data.error, advise) };
    default:
      return result;
  }
}

/** A result with what the model has since made of its alert. */
export function withJudgement<Result extends CheckResult>(context: Context, result: Result): Result {
  const seq = result.notification_seq;
  if (seq === null) return result;
  // A notice about the watch's sight may follow the alert.
  const limit = result.status === "changed" ? 2 : 1;
  const alert = context.read(({ inbox, judgements }) => {
    const own = inbox.entries({ afterSeq: seq - limit, beforeSeq: seq + 1, newestFirst: true, limit })
      .find(({ kind }) => kind === "changed");
    return own && judgements.outcome(own.seq);
  });
  if (!alert) return result;
  const { judgement, unjudged, rank } = alert;
  return { ...result, ...rank && showRank(rank), judgement, unjudged: unjudged && context.explain(unjudged) };
}
