/** Lists: an item is news only if the watch has never seen it, wherever on the list it stands. */
import { briefItem } from "../../change/brief_item.ts";
import { itemCause } from "../../change/item_cause.ts";
import { recordDiff } from "../../change/record_diff.ts";
import type { Failure } from "../../core/errors.ts";
import { NO_DIFF } from "../../core/recorded/diff.ts";
import { rankFor } from "../../core/recorded/importance.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import type { News, Silence, Verdict } from "../../core/recorded/verdict.ts";
import type { Watch } from "../../core/watch.ts";
import { fallbackKind, leadsElsewhere } from "../../page/destination.ts";
import { fingerprint } from "../../util/hash.ts";
import { clip, count } from "../../util/text.ts";
import type { Change, Comparison } from "../comparison.ts";
import { NO_RULE_FIRED } from "../number_rules.ts";
import { ledElsewhere, MOSTLY, type Readings } from "../stand_in.ts";
import { type Differences, differencesOf, keysOn } from "./differences.ts";
import { overflowHint } from "./edges.ts";
import { firstLook } from "./first_look.ts";
import { type Item, itemLabel } from "./item_keys.ts";
import { applyRules, type Ruled } from "./item_rules.ts";
import { blindToField } from "./where/missing_field.ts";

/** What an alert holds of each kind of item. The rest are counted, and are in the snapshot. */
const MAX_TOLD = 50, MAX_TITLE_CHARS = 100;
const MAX_MARKS = 40;

const COUNTED: Record<NonNullable<Item["reason"]> | "edited" | "gone", (n: number) => string> = {
  new: (n) => count(n, "new item"),
  price_fell: (n) => count(n, "price drop"),
  price_rose: (n) => count(n, "price rise"),
  now_matches: (n) => count(n, "new match", "new matches"),
  unreadable: (n) => `${count(n, "item")} that could not be read`,
  edited: (n) => `${n} edited`,
  gone: (n) => `${n} gone`,
};

/** The comparison of lists. */
export const listComparison: Comparison = {
  start: firstLook,
  judge: (change) => verdictOf(change, applyRules(change, differencesOf(change))),
  blindness: blindToField,
  standIn: ledToOtherList,
};

/** Sites send the address of a closed search to their front page. */
function ledToOtherList({ before, after }: Readings): Failure | undefined {
  const from = new URL(before.url), to = new URL(after.url);
  const kind = leadsElsewhere(from, to) && fallbackKind(from, to);
  const listed = new Set(before.lines?.map(({ entry }) => entry));
  const kept = after.lines.filter(({ entry }) => listed.has(entry)).length;
  return kind && kept < after.lines.length * MOSTLY ? ledElsewhere(to, kind) : undefined;
}

/** The verdict that tells of some differences. */
export function verdictOf(change: Change, differences: Ruled): Verdict {
  const { added, gone, edited, pasts } = differences;
  const hasPasts = Object.keys(pasts).length > 0;
  const told = added.length + gone.length + edited.length > 0;
  const brief = (lines: Line[]) => lines.map(({ item }) => ({ text: itemLabel(item!) }));
  const hunks = [
    { removed: [], added: brief(added) },
    ...edited.map(([was, now]) => ({ removed: [was], added: [now] })),
    { removed: brief(gone), added: [] },
  ].map((hunk) => ({ ...hunk, before: 0, after: 0 }));

  // Items that the rules leave out are remembered too, so that editing a rule makes none of them new.
  const keys = keysOn(change.after.lines), present = new Set(change.items.present);
  const title = titleOf(change.watch, differences);
  return {
    silenced: told ? undefined : whySilent(change),
    diff: told ? recordDiff(hunks) : NO_DIFF,
    excerpt: title,
    hint: overflowHint(change),
    matchingTerms: [],
    notes: unreadNotes(added),
    marks: keysOf([...added, ...gone, ...edited.map(([, now]) => now)]).slice(0, MAX_MARKS).map(fingerprint),
    fired: false,
    rank: rankFor(meetsRule(change.watch, added) ? "rule" : "items"),
    tracked: {},
    listed: {
      came: [...keys.difference(present)],
      went: [...present.difference(keys)],
      ...hasPasts && { pasts },
    },
    news: { title, ...newsOf(differences) },
  };
}

/** An item that is told only because a field could not be read has met no rule. */
function meetsRule({ where, when_price, match }: Watch, added: Line[]): boolean {
  return where.length + when_price.length + match.length > 0 && added.some(({ item }) => !item!.unread);
}

function whySilent(change: Change): Silence {
  const { added } = differencesOf({ ...change, filter: (lines) => [...lines] });
  if (added.length === 0 && change.watch.when_price.length > 0) return NO_RULE_FIRED;
  if (added.length === 0) {
    const matching = change.watch.where.length > 0 ? ", and none has come to match" : "";
    return { code: "nothing_new", reason: `the list has no new items${matching}` };
  }
  const first = `"${clip(added[0]!.item!.title, MAX_TITLE_CHARS)}"`;
  const which = `${count(added.length, "new item")}${added.length > 1 ? ", such as" : ":"} ${first}`;
  return { code: "ignored", reason: `the rules leave out ${which}` };
}

function newsOf({ added, gone, edited }: Differences): Omit<News, "title"> {
  const told = (lines: Line[]): Item[] => lines.slice(0, MAX_TOLD).map(({ item }) => briefItem(item!));
  return {
    new_items: told(added),
    new_item_count: added.length,
    gone_items: gone.length > 0 ? told(gone) : undefined,
    edited_items: edited.length > 0 ? told(edited.map(([, now]) => now)) : undefined,
  };
}

function unreadNotes(told: Line[]): string[] {
  const unread = told.flatMap(({ item }) => item!.unread ? [item!.unread] : []);
  if (unread.length === 0) return [];
  const names = [...new Set(unread.flat())].join(", ");
  return [`In ${count(unread.length, "item")}, this could not be read or compared: ${names}.`];
}

/** "jobs: Night baker (new)", "shop: Kettle (price fell from €50.00 to €40.00)", or "jobs: 3 new items, 1 gone". */
function titleOf({ name, url }: Watch, { added, gone, edited }: Differences): string {
  const label = clip(name === url ? new URL(url).host : name, MAX_TITLE_CHARS);
  const told = [
    ...added.map(({ item }) => ({ item: item!, kind: item!.reason ?? "new" as const })),
    ...edited.map(([, { item }]) => ({ item: item!, kind: "edited" as const })),
    ...gone.map(({ item }) => ({ item: item!, kind: "gone" as const })),
  ];
  if (told.length === 1) {
    const { item, kind } = told[0]!, isPlain = kind === "new" || item.reason === undefined;
    const why = [isPlain && kind, itemCause(item)].filter(Boolean).join("; ");
    return `${label}: ${clip(item.title, MAX_TITLE_CHARS)} (${why})`;
  }
  const counts = Object.entries(COUNTED).flatMap(([kind, words]) => {
    const { length } = told.filter((one) => one.kind === kind);
    return length > 0 ? [words(length)] : [];
  });
  return `${label}: ${counts.join(", ")}`;
}

function keysOf(lines: readonly Line[]): string[] {
  return lines.map(({ entry }) => entry!);
}
