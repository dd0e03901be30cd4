/** Importing a file: its good entries go in, in one transaction, and the rest is reported. Nothing is fetched. */
import { MonitorError } from "../../core/errors.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { type Format, readSource, type Source } from "../../importers/formats.ts";
import type { ForeignNotification, ImportEntry, Remark } from "../../importers/reading.ts";
import type { Reader, Writer } from "../../store/store.ts";
import { count } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { dropChannel, storeChannel } from "../delivery/channels.ts";
import { defaultNoiseOf, statePathOf } from "../settings.ts";
import { refusalNotes } from "../watches/refused_urls.ts";
import { removeWatch } from "../watches/remove_watch.ts";
import { type Saved, storeWatch } from "../watches/save_watch.ts";
import { readWatchEdit } from "../watches/watch_input.ts";
import type { OptionChange } from "./edits.ts";
import { asLabel, checkEntries } from "./entries.ts";
import { importHistories } from "./import_history.ts";
import { type Plan, planImport } from "./plan.ts";
import { type ChannelPlan, checkChannels, planChannels } from "./plan_channels.ts";

export { FORMATS } from "../../importers/formats.ts";

/** The operator's choices for one import. */
export interface ImportRequest {
  format?: Format;
  /** Watch options for every imported watch. */
  options: Record<string, unknown>;
  dryRun: boolean;
  sync: boolean;
  /** Also put back what an earlier import gave, where it has been edited since. `sync` does that too. */
  overwrite?: boolean;
  allowSecretRefs: boolean;
  /** Watch `http:` addresses over HTTPS. */
  upgradeHttp: boolean;
}

/** What an import did, or would do. */
export interface ImportResult {
  format: Format;
  dry_run: boolean;
  added: number;
  edited: number;
  unchanged: number;
  removed: number;
  duplicates: number;
  notifications: number;
  /** Earlier texts that another monitor saw. */
  versions: number;
  /** `changes` are made to a stored watch. Those in `kept` are not, since they would undo an edit. */
  watches: {
    name: string;
    url: string;
    outcome: Saved["outcome"] | "removed";
    changes?: OptionChange[];
    kept?: OptionChange[];
  }[];
  /** Present if the file has `channels`. */
  channels?: { name: string; outcome: Saved["outcome"] | "removed" }[];
  /** Entries that were not imported. */
  errors: Remark[];
  /** What was left out of entries that were. */
  notes: Remark[];
}

interface Changes extends Plan {
  removals: WatchState[];
  notifications: ForeignNotification[];
  channels?: ChannelPlan;
}

/** Imports `source`. Throws, with nothing changed, if the file as a whole cannot be read. */
export async function importWatches(
  context: Context,
  source: Source,
  request: ImportRequest,
): Promise<ImportResult> {
  context.require("edit_watches");
  await source.receive?.();
  const { dryRun, sync, allowSecretRefs } = request;
  const shared = await readWatchEdit(request.options);
  // A wrong MONITOR_NOISE is one mistake, not one for each entry.
  defaultNoiseOf(context.runtime.settings);
  const { format, entries, own = false, ...reading } = await readSource(source, request.format);
  const hasOthers = !!(reading.notifications?.length || reading.channels?.length);
  // Only our own format can say "no watches" on purpose.
  if (entries.length === 0 && !own && (sync || !hasOthers)) {
    throw new MonitorError(
      "import_empty",
      sync
        ? "The file lists no watches, so --sync would remove them all. Nothing was changed. " +
          'If you mean that, sync with a YAML file that says "watches: []".'
        : "The file lists no addresses, so there is nothing to import.",
    );
  }
  const checked = await checkEntries(request.upgradeHttp ? entries.map(withHttps) : entries, allowSecretRefs);
  const byCheck = reading.byCheck === true && Object.keys(shared).length === 0;

  const listedChannels = reading.channels && checkChannels(reading.channels, sync);

  const rules = { own, sync, allowSecretRefs, shared, overwrite: request.overwrite };
  const prepare = (tx?: Reader): Changes => {
    const plan = planImport(context, tx, checked.candidates, rules);
    const order = new Map(entries.map(({ where }, i) => [where, i]));
    const errors = [...checked.errors, ...plan.errors].sort((a, b) =>
      order.get(a.where)! - order.get(b.where)!
    );
    // A bad entry may be the very one that stands for a stored watch.
    const removals = sync && errors.length === 0 ? plan.unmentioned : [];
    const channels = listedChannels && planChannels(context, tx, listedChannels, {
      sync,
      trusted: allowSecretRefs && context.may("manage_channels"),
      watchesHaveErrors: errors.length > 0,
      watches: [
        ...plan.watches.map(({ next }) => next),
        ...removals.length > 0 ? [] : plan.unmentioned.map(({ spec }) => spec),
      ],
    });
    return { ...plan, errors, removals, channels, notifications: unseen(tx, reading.notifications ?? []) };
  };
  const changes = dryRun
    ? (hasStore(context) ? context.existingStore.read(prepare) : prepare())
    : await context.write((tx) => apply(tx, prepare(tx), byCheck));

  const history = await importHistories(context, entries, changes, dryRun);

  const { watches, removals, channels } = changes;
  const tally = (outcome: string) => watches.filter((watch) => watch.outcome === outcome).length;
  const spared = sync ? changes.unmentioned.length - removals.length : 0;
  const aboutFile = [
    entries.length === 0 && !channels && "It lists no watches.",
    spared > 0 &&
    `The file has errors, so --sync kept ${count(spared, "watch", "watches")} that it may not list.`,
    ...await refusalNotes(
      context,
      watches.filter(({ outcome }) => outcome !== "unchanged").map(({ next }) => next),
    ),
  ];
  return {
    format,
    dry_run: dryRun,
    added: tally("added"),
    edited: tally("edited"),
    unchanged: tally("unchanged"),
    removed: removals.length,
    duplicates: changes.duplicates,
    notifications: changes.notifications.length,
    versions: history.versions,
    watches: [
      ...watches.map(({ next: { name, url }, outcome, changes, kept }) => ({
        name,
        url,
        outcome,
        ...changes.length > 0 && { changes },
        ...kept.length > 0 && { kept },
      })),
      ...removals.map(({ spec: { name, url } }) => ({ name, url, outcome: "removed" as const })),
    ],
    channels: channels && [
      ...channels.saves.map(({ next: { name }, outcome }) => ({ name, outcome })),
      ...channels.removals.map(({ spec: { name } }) => ({ name, outcome: "removed" as const })),
    ],
    errors: [...changes.errors, ...channels?.errors ?? []],
    notes: [
      ...watches.flatMap(({ match: { where, name }, notes }) =>
        notes.map((message) => ({ where, name, message }))
      ),
      ...history.notes,
      ...reading.notes?.map((note) => ({ ...note, name: asLabel(note.name) })) ?? [],
      ...channels?.notes ?? [],
      ...aboutFile.flatMap((message) => message ? [{ where: "the file", message }] : []),
    ],
  };
}

function apply(tx: Writer, changes: Changes, byCheck: boolean): Changes {
  for (const { match, next, outcome } of changes.watches) {
    if (outcome !== "unchanged") {
      storeWatch(tx, match.current, next, byCheck && (match.current?.by_check ?? true), true);
    }
  }
  for (const state of changes.removals) removeWatch(tx, state);
  for (const { current, next, outcome } of changes.channels?.saves ?? []) {
    if (outcome !== "unchanged") storeChannel(tx, current, next);
  }
  for (const { id } of changes.channels?.removals ?? []) dropChannel(tx, id);
  const names = new Map(changes.watches.map(({ match, next }) => [match.edit.name, next.name]));
  for (const item of changes.notifications) {
    const name = names.get(item.monitor_name);
    const data = { ...item, seq: tx.inbox.highWater() + 1, monitor_name: name ?? item.monitor_name };
    tx.append({ type: "notified", watch: name ? tx.watches.byName(name)!.id : null, data });
  }
  return changes;
}

/** The notifications that no earlier import has brought in. */
function unseen(tx: Reader | undefined, items: ForeignNotification[]): ForeignNotification[] {
  if (!tx || items.length === 0) return items;
  const inbox = tx.inbox.items({ afterSeq: 0, newestFirst: false, limit: Number.MAX_SAFE_INTEGER });
  const seen = new Set(inbox.map(({ imported }) => imported?.source));
  return items.filter(({ imported }) => !seen.has(imported.source));
}

function withHttps(entry: ImportEntry): ImportEntry {
  const { url } = entry.options;
  if (typeof url !== "string") return entry;
  return {
    ...entry,
    options: {
      ...entry.options,
      url: url.replace(/^\s*http:(\/\/[^/?#]*?)(?::80)?(?=[/?#]|$)/i, "https:$1"),
    },
  };
}

/** Opening an empty file would make a database of it. */
function hasStore(context: Context): boolean {
  try {
    return Deno.statSync(statePathOf(context.runtime.settings)).size > 0;
  } catch (error) {
    // Opening the store names any other cause.
    return !(error instanceof Deno.errors.NotFound);
  }
}
