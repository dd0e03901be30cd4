/** What happened to a watch's named parts. No rule, mute or filter silences it, since none foresaw it. */
import { raisedTo } from "../core/recorded/importance.ts";
import { eventfulParts, type LastSeen, type PartEvent, type SeenPart } from "../core/recorded/last_seen.ts";
import type { Verdict } from "../core/recorded/verdict.ts";
import { changeTitle } from "../core/titles.ts";
import type { Watch } from "../core/watch.ts";
import { fingerprint } from "../util/hash.ts";

/** The news in a few words, and what the watch does about it. */
const WORDING: Record<PartEvent, (part: SeenPart) => [news: string, remark: string]> = {
  gone: ({ name }) => [`"${name}" is gone`, "You will hear if it comes back."],
  back: ({ name, events }) => [`"${name}" is ${events === 1 ? "there now" : "back"}`, ""],
  renamed: (
    { name, other },
  ) => [`"${other}" was renamed to "${name}"`, "The watch follows it under that name."],
  moved: ({ name }) => [`"${name}" is in another place, with other text`, "The watch follows it there."],
  replaced: ({ name, other }) => [
    `"${name}" may be another part now`,
    `Its earlier text stands under "${other}". The watch keeps to the name.`,
  ],
  grown: (
    { name },
  ) => [
    `"${name}" has grown a lot`,
    "It may have taken in other text, so it is watched until it shrinks again.",
  ],
  doubled: ({ name, gone, copies }) => [
    `"${name}" shares its name with another part`,
    gone
      ? "Nothing tells them apart, so none is left out."
      : copies
      ? "Nothing tells them apart, so the watch takes them all."
      : "The watch keeps to the one that is most like the earlier one.",
  ],
};

/** A verdict that also tells of the events between two readings. */
export function withPartNews(verdict: Verdict, watch: Watch, before?: LastSeen, after?: LastSeen): Verdict {
  const eventful = eventfulParts(before, after);
  if (eventful.length === 0) return verdict;
  const told = eventful.map((part) => WORDING[part.event!](part));
  const notes = told.map(([news, remark], i) =>
    `The ${eventful[i]!.left_out ? "left-out " : ""}part ${news}. ${remark}`.trim()
  );
  const title = changeTitle(
    { monitor_name: watch.name, url: watch.url },
    told.map(([news]) => news).join("; "),
  );
  const isLoss = eventful.some(({ event, left_out }) => !left_out && (event === "gone" || event === "back"));
  return {
    ...verdict,
    silenced: undefined,
    doubtful: false,
    tellsOfParts: true,
    hint: undefined,
    rank: raisedTo(verdict.silenced ? undefined : verdict.rank, isLoss ? "content_gone" : "changed"),
    excerpt: verdict.excerpt || notes.join(" "),
    news: { ...verdict.news, title },
    notes: [...notes, ...verdict.notes],
    marks: [...eventful.map(({ words, event }) => fingerprint([words, event])), ...verdict.marks],
  };
}
