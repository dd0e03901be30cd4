/** Making a section's members those that its pages now link to, and telling of the links that came and went. */
import { linkAddress } from "../../core/address/item_address.ts";
import { type Failure, isStoreLost, toFailure } from "../../core/errors.ts";
import { VERSION_TYPES } from "../../core/events.ts";
import { blindNotice, notified } from "../../core/notices.ts";
import { followKey, mappingHint, sectionHints } from "../../core/recorded/section.ts";
import { blindnessOf, type WatchState } from "../../core/watch_state.ts";
import { type Mapping, planMapping } from "../../sections/edits.ts";
import { linksToldIn, sectionNotice } from "../../sections/news.ts";
import { awaitsMembers, isMappable, isOnSite, isSettled } from "../../sections/plan.ts";
import type { Reader, Writer } from "../../store/store.ts";
import { robotsFor } from "../checking/robots.ts";
import type { Context } from "../context.ts";
import { addMembers, dropMember, moveMember } from "./members.ts";
import { rereadingsOf, surveyOf } from "./survey.ts";

/** What one mapping did. */
export interface Mapped {
  added: number;
  removed: number;
  notification_seq?: number;
  /** Why it did nothing. The section still needs mapping. */
  error?: Failure;
}

/** Maps a section if it needs that, and can be. Whatever goes wrong with the one section is recorded as its own. */
export async function mapSection(context: Context, id: number): Promise<Mapped | undefined> {
  try {
    return await planAndApply(context, id);
  } catch (thrown) {
    const error = toFailure(thrown);
    if (context.signal.aborted || isStoreLost(error)) throw thrown;
    return {
      added: 0,
      removed: 0,
      error,
      notification_seq: await context.write((tx) => fail(tx, id, error)),
    };
  }
}

/** Records and tells only the first failure in a row. Returns its notification, if it made one. */
function fail(tx: Writer, id: number, error: Failure): number | undefined {
  const root = tx.watches.byId(id)!;
  if (root.mapping_error?.code === error.code || !tx.sections.unmapped().has(id)) return undefined;
  tx.append({ type: "section_failed", watch: id, data: { error } });
  // A want of workers has one notice for all watches.
  if (error.code === "no_worker") return undefined;
  const seq = tx.inbox.highWater() + 1;
  tx.append(notified(root, seq, { ...sectionNotice(root.spec, [], []), hints: [mappingHint(error)] }));
  return seq;
}

/** The links are read outside the lock, so a page that changes meanwhile voids the plan. */
async function planAndApply(context: Context, id: number): Promise<Mapped | undefined> {
  const read = context.read((tx) => {
    const root = tx.watches.byId(id)!, mark = tx.sections.unmapped().get(id);
    if (mark === undefined || !isMappable(root)) return undefined;
    const survey = surveyOf(tx, root);
    return awaitsMembers(survey) ? undefined : { mark, survey, rereadings: rereadingsOf(tx, id) };
  });
  if (!read) return undefined;
  const { mark, survey, rereadings } = read, { root, links, silenced } = survey;
  const lists = [...links.values(), silenced.came, silenced.went, ...rereadings.map(({ before }) => before)];
  const urls = new Set(lists.values().flatMap((some) => some.map(({ url }) => url)));
  const reaches = [root, { ...root, spec: { ...root.spec, ...isSettled(root) && root.section!.reach } }];
  const origins = new Set(
    urls.values().filter((url) => reaches.some((one) => isOnSite(one, url))).map((url) =>
      new URL(url).origin
    ),
  );
  const rules = new Map(
    await Promise.all(
      origins.values().map(async (url) => [url, await robotsFor(context, { ...root.spec, url })] as const),
    ),
  );
  // A robots.txt that cannot be read fails each member's check, which is louder than leaving them out.
  const allows = (url: string) => !rules.get(new URL(url).origin)!.forbids(url);
  const plan = planMapping({ ...survey, allows }, rereadings);
  return context.write((tx) => {
    const current = tx.watches.byId(id)!;
    const stands = tx.sections.unmapped().get(id) === mark && isMappable(current) &&
      followKey(current.spec) === followKey(root.spec);
    return stands ? apply(tx, current, plan) : undefined;
  });
}

function apply(tx: Writer, root: WatchState, plan: Mapping): Mapped {
  const { add, waiting, drop, replace, barred, members, left_out } = plan, key = followKey(root.spec)!;
  const wasSettled = isSettled(root);
  for (const { id } of drop) dropMember(tx, id);
  for (const [{ id }, link] of replace) moveMember(tx, root, id, link);
  addMembers(tx, root, add);
  const map = { key, members, settled: wasSettled || plan.complete, left_out };
  tx.append({ type: "section_mapped", watch: root.id, data: map });

  const done = { added: add.length, removed: drop.length };
  const told = new Map<number, ReturnType<typeof toldBy>>(),
    toldOn = (via: number) => told.getOrInsertComputed(via, () => toldBy(tx, via));
  const came = plan.came.filter(({ url, via }) => !toldOn(via)?.came.has(linkAddress(url)));
  const went = plan.went.filter(({ url, via }) => !toldOn(via)?.went.has(linkAddress(url)));
  const leavesOutMore = (["count", "elsewhere", "robots"] as const).some((why) =>
    Math.min(left_out[why] ?? 0, plan.unedited[why] ?? 0) > (root.section?.left_out[why] ?? 0)
  );
  if (!wasSettled) return { ...done, notification_seq: tellIfEmpty(tx, root) };
  if (came.length + went.length === 0 && !leavesOutMore) return done;
  const notification_seq = tx.inbox.highWater() + 1;
  const hints = leavesOutMore || barred.came.length + waiting.length > 0
    ? sectionHints(map, root.spec).map(({ message, cure }) => ({ message, cure }))
    : undefined;
  tx.append(
    notified(root, notification_seq, {
      ...sectionNotice(root.spec, came, went),
      new_hash: root.baseline!.hash,
      hints,
    }),
  );
  return { ...done, notification_seq };
}

/** A section that starts with no member watches none of what it was made for. `before` is its state unmapped. */
function tellIfEmpty(tx: Writer, before: WatchState): number | undefined {
  const root = tx.watches.byId(before.id)!, blind = blindnessOf(root);
  if (!blind || root.section!.members > 0 || blindnessOf(before) || root.failures > 0) return undefined;
  const seq = tx.inbox.highWater() + 1;
  tx.append(notified(root, seq, blindNotice(root, blind)));
  return seq;
}

/** The links in a page's alert, if its present text came with one. After an edit, the alert precedes the new baseline. */
function toldBy({ log, inbox }: Reader, page: number): ReturnType<typeof linksToldIn> | undefined {
  const [last, previous] = log.recentOfWatch(page, VERSION_TYPES, 2);
  const latest = last?.type === "baseline_created" && last.data.same_page ? previous : last;
  return latest?.type === "changed" ? linksToldIn(inbox.item(latest.data.notification)!) : undefined;
}
