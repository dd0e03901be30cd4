/** Searching notifications. It covers the whole of a change, also where the log has room for only a part. */
import { usageError } from "../../core/errors.ts";
import type { Notification } from "../../core/events.ts";
import { closedUp, searchable, termsOf } from "../../language/search.ts";
import type { InboxEntry, Reader } from "../../store/store.ts";
import { changeBehind, versionBefore } from "../history/versions.ts";

/** Tells whether an item holds all the words of a search, each perhaps as part of a longer one. */
export function searchFor(tx: Reader, search: string): (entry: InboxEntry) => boolean {
  const terms = termsOf(search);
  if (terms.length === 0) throw usageError("A search needs at least one word.");
  const lacking = (wanted: string[], texts: string[]) => {
    const text = searchable(texts.join("\n")), closed = closedUp(text);
    return wanted.filter((term) => !text.includes(term) && !closed.includes(closedUp(term)));
  };
  const names = new Map<number | null, string>([[null, ""]]);
  const presentName = (id: number | null) =>
    names.getOrInsertComputed(id, () => tx.watches.byId(id!)?.spec.name ?? "");
  return (entry) => {
    const item = tx.inbox.eventOf(entry).data;
    const left = lacking(terms, [presentName(entry.watch), ...recordedTexts(tx, item)]);
    return left.length === 0 || (item.truncated && lacking(left, changedLines(tx, entry)).length === 0);
  };
}

/** Beside a diff, the excerpt is mostly text that did not change, and would match every item of its page. */
function recordedTexts(tx: Reader, item: Notification): string[] {
  const diff = [...item.added, ...item.removed];
  return [
    item.monitor_name,
    item.url,
    item.title ?? "",
    ...diff.length > 0 ? diff : [item.excerpt],
    ...(item.places ?? []).flatMap(({ section, label }) => [section ?? "", label ?? ""]),
    ...item.matching_terms,
    ...item.notes,
    item.about && tx.judgements.outcome(item.seq)?.judgement?.summary || "",
    ...tx.inbox.comments(item.seq).map(({ text }) => text),
  ];
}

/** The lines that only one of a change's two texts has, if both are stored. */
function changedLines(tx: Reader, entry: InboxEntry): string[] {
  const change = changeBehind(tx, entry);
  if (!change) return [];
  const earlier = versionBefore(tx, change);
  const [before, after] = [earlier, change].map((one) =>
    one && tx.snapshots.keptBy(one.watch!, one.data.version.snapshot)?.lines
  );
  if (!before || !after) return [];
  const [was, now] = [before, after].map((lines) => new Set(lines.map(({ text }) => text)));
  return [...now!.difference(was!), ...was!.difference(now!)];
}
