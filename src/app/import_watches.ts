/** Importing a file: its good entries go in, in one transaction, and the rest is reported. Nothing is fetched. */
import { MonitorError } from "../core/errors.ts";
import { count } from "../core/text.ts";
import { type Format, readSource, type Source } from "../importers/formats.ts";
import type { ForeignNotification, Remark } from "../importers/reading.ts";
import type { Db } from "../store/db.ts";
import { highWater, readItems } from "../store/views/inbox.ts";
import { watchByName } from "../store/views/watches.ts";
import type { App } from "./app.ts";
import { asLabel, checkEntries } from "./import_entries.ts";
import { type Plan, planImport } from "./import_plan.ts";
import { removeWatches, type Saved, storeWatch } from "./save_watch.ts";
import { defaultNoiseOf, statePathOf } from "./settings.ts";
import { readWatchEdit } from "./watch_input.ts";

export { FORMATS } from "../importers/formats.ts";

/** The operator's choices for one import. */
export interface ImportRequest {
  format?: Format;
  /** Watch options for every imported watch. */
  options: Record<string, unknown>;
  dryRun: boolean;
  sync: boolean;
  allowSecretRefs: boolean;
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
  watches: { name: string; url: string; outcome: Saved["outcome"] | "removed" }[];
  /** Entries that were not imported. */
  errors: Remark[];
  /** What was left out of entries that were. */
  notes: Remark[];
}

/** Imports `source`. Throws, with nothing changed, if the file as a whole cannot be read. */
export async function importWatches(app: App, source: Source, request: ImportRequest): Promise<ImportResult> {
  const { dryRun, sync, allowSecretRefs } = request;
  const shared = await readWatchEdit(request.options);
  // A wrong MONITOR_NOISE is one mistake, not one for each entry.
  defaultNoiseOf(app.settings);
  const { format, entries, own = false, ...reading } = await readSource(source, request.format);
  // Only our own format can say "no watches" on purpose.
  if (sync && entries.length === 0 && !own) {
    throw new MonitorError(
      "import_empty",
      "The file lists no watches, so --sync would remove them all. Nothing was changed. " +
        'If you mean that, sync with a YAML file that says "watches: []".',
    );
  }
  const checked = await checkEntries(entries, allowSecretRefs);
  const byCheck = reading.byCheck === true && Object.keys(shared).length === 0;

  const run = (db: Db | undefined): ImportResult => {
    const plan = planImport(app, db, checked.candidates, { own, sync, allowSecretRefs, shared });
    const order = new Map(entries.map(({ where }, i) => [where, i]));
    const errors = [...checked.errors, ...plan.errors].sort((a, b) =>
      order.get(a.where)! - order.get(b.where)!
    );
    const surplus = sync ? plan.unmentioned.map(({ spec: { name, url } }) => ({ name, url })) : [];
    // A bad entry may be the very one that stands for a stored watch.
    const removals = errors.length === 0 ? surplus : [];
    const notifications = unseen(db, reading.notifications ?? []);
    if (db && !dryRun) apply(app, plan, removals.map(({ name }) => name), notifications, byCheck);

    const tally = (outcome: string) => plan.watches.filter((watch) => watch.outcome === outcome).length;
    const spared = `The file has errors, so --sync kept ${
      count(surplus.length, "watch", "watches")
    } that it may not list.`;
    return {
      format,
      dry_run: dryRun,
      added: tally("added"),
      edited: tally("edited"),
      unchanged: tally("unchanged"),
      removed: removals.length,
      duplicates: plan.duplicates,
      notifications: notifications.length,
      watches: [
        ...plan.watches.map(({ next: { name, url }, outcome }) => ({ name, url, outcome })),
        ...removals.map((watch) => ({ ...watch, outcome: "removed" as const })),
      ],
      errors,
      notes: [
        ...plan.watches.flatMap(({ match: { where, name }, notes }) =>
          notes.map((message) => ({ where, name, message }))
        ),
        ...reading.notes?.map((note) => ({ ...note, name: asLabel(note.name) })) ?? [],
        ...entries.length === 0 ? [{ where: "the file", message: "It lists no watches." }] : [],
        ...surplus.length > removals.length ? [{ where: "the file", message: spared }] : [],
      ],
    };
  };
  if (!dryRun) return app.store.write(() => run(app.store.db));
  const db = hasStore(app) ? app.existingStore.db : undefined;
  return db ? db.read(() => run(db)) : run(undefined);
}

function apply(
  app: App,
  plan: Plan,
  removals: string[],
  notifications: ForeignNotification[],
  byCheck: boolean,
): void {
  const { store, store: { db } } = app;
  for (const { match, next, outcome } of plan.watches) {
    if (outcome !== "unchanged") {
      storeWatch(app, match.current, next, byCheck && (match.current?.by_check ?? true));
    }
  }
  removeWatches(app, removals);
  const names = new Map(plan.watches.map(({ match }) => [match.edit.name, match.name]));
  for (const item of notifications) {
    const name = names.get(item.monitor_name);
    const data = { ...item, seq: highWater(db) + 1, monitor_name: name ?? item.monitor_name };
    store.append([{ type: "notified", watch: name ? watchByName(db, name)!.id : null, data }]);
  }
}

/** The notifications that no earlier import has brought in. */
function unseen(db: Db | undefined, items: ForeignNotification[]): ForeignNotification[] {
  if (!db || items.length === 0) return items;
  const inbox = readItems(db, { afterSeq: 0, newestFirst: false, limit: Number.MAX_SAFE_INTEGER });
  const seen = new Set(inbox.map(({ imported }) => imported?.source));
  return items.filter(({ imported }) => !seen.has(imported.source));
}

/** Opening an empty file would make a database of it. */
function hasStore(app: App): boolean {
  try {
    return Deno.statSync(statePathOf(app.settings)).size > 0;
  } catch (error) {
    // Opening the store names any other cause.
    return !(error instanceof Deno.errors.NotFound);
  }
}
