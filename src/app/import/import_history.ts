/**
 * Bringing along the texts that another monitor saw, once their watches are in. That takes many short transactions, so
 * importing again finishes what a kill has left.
 */
import type { EventData } from "../../core/events.ts";
import { pack, type PackedSnapshot } from "../../core/recorded/snapshot.ts";
import type { ForeignHistory, ImportEntry, Remark } from "../../importers/reading.ts";
import type { Writer } from "../../store/store.ts";
import { withProgress } from "../../util/progress.ts";
import { count, normalizeLine } from "../../util/text.ts";
import type { Context } from "../context.ts";
import { asLabel } from "./entries.ts";
import type { Plan, PlannedWatch } from "./plan.ts";

interface Ready {
  data: EventData["version_imported"];
  text: PackedSnapshot;
}

const VERSIONS_A_STEP = 200, CHARS_A_STEP = 4_000_000;
/** A small file can list one large text any number of times. */
const MAX_CHARS = 1_000_000_000;

/** Gives how many versions came in, or would, and a note on each watch of which some did not. */
export async function importHistories(
  context: Context,
  entries: ImportEntry[],
  { watches, errors }: Plan,
  dryRun: boolean,
): Promise<{ versions: number; notes: Remark[] }> {
  const planned = new Map(watches.map((watch) => [watch.match.where, watch]));
  const refused = new Set(errors.map(({ where }) => where));
  const progress = { versions: 0, chars: 0 }, notes: Remark[] = [];
  for (const { where, title, history } of withProgress("Importing history", entries, entries.length)) {
    if (!history?.versions.length || refused.has(where)) continue;
    const watch = planned.get(where);
    const messages = watch
      ? await importHistory(context, watch, history, progress, dryRun)
      : ["Its history was left out, since another entry stands for the same watch."];
    notes.push(...messages.map((message) => ({ where, name: watch?.next.name ?? asLabel(title), message })));
  }
  if (progress.chars >= MAX_CHARS) {
    notes.push({
      where: "the file",
      message: "Its history is too long for one import. Import it again for the rest.",
    });
  }
  return { versions: progress.versions, notes };
}

async function importHistory(
  context: Context,
  { match: { current }, next: { name, keep = Infinity } }: PlannedWatch,
  { source, versions: listed }: ForeignHistory,
  progress: { versions: number; chars: number },
  dryRun: boolean,
): Promise<string[]> {
  const dated = listed.filter(({ seen_at }) => seen_at <= context.now());
  const all = [...new Map(dated.map((one) => [one.seen_at, one])).values()].sort((a, b) =>
    a.seen_at - b.seen_at
  );
  // Imported versions come before our own, and two monitors' texts in turn would make every line come and go.
  const ours = current && context.read((tx) => tx.log.nextOfWatch(current.id, "baseline_created", 0));
  const earlier = all.filter(({ seen_at }) => seen_at < (ours?.at ?? Infinity));
  const wanted = earlier.slice(Math.max(0, earlier.length - keep));
  const known = new Set(
    current &&
      context.read((tx) => wanted.filter(({ seen_at }) => tx.versions.hasImported(current.id, seen_at))),
  );
  let unreadable = listed.length - dated.length, step: Ready[] = [], stepStart = progress.chars;
  const finishStep = async () => {
    const ready = step;
    [step, stepStart] = [[], progress.chars];
    if (ready.length > 0) {
      progress.versions += dryRun ? ready.length : await context.write((tx) => store(tx, name, ready));
    }
  };
  for (const [i, foreign] of wanted.entries()) {
    const { seen_at, read } = foreign;
    if (known.has(foreign) || progress.chars >= MAX_CHARS) continue;
    const found = await read();
    if (found === undefined) {
      unreadable++;
      continue;
    }
    const lines = found.split(/\r\n?|\n/).map((line) => ({ text: normalizeLine(line) })).filter(({ text }) =>
      text
    );
    const text = pack({ version: 1, type: "text", lines }), version = { hash: text.hash, snapshot: text.id };
    step.push({ data: { source, seen_at, replaced_at: wanted[i + 1]?.seen_at, version }, text });
    progress.chars += found.length;
    if (step.length >= VERSIONS_A_STEP || progress.chars - stepStart >= CHARS_A_STEP) await finishStep();
  }
  await finishStep();
  const leftOut = (number: number, why: string) =>
    number > 0 ? [`Its history lacks ${count(number, "version")}, ${why}.`] : [];
  return [
    ...leftOut(all.length - earlier.length, "from after the watch's own first look at the page"),
    ...leftOut(
      earlier.length - wanted.length,
      `since the watch keeps ${keep === 0 ? "none" : `only ${keep}`}`,
    ),
    ...leftOut(unreadable, "whose text is missing, damaged or over 8 MiB, or whose time is wrong"),
  ];
}

/** Another import of the same file may be under way, or the watch may have been removed. */
function store(tx: Writer, name: string, step: Ready[]): number {
  const state = tx.watches.byName(name);
  if (!state || state.spec.keep === 0) return 0;
  const fresh = step.filter(({ data }) => !tx.versions.hasImported(state.id, data.seen_at));
  tx.append(...fresh.map(({ data }) => ({ type: "version_imported" as const, watch: state.id, data })));
  for (const { text } of fresh) tx.snapshots.put(text);
  return fresh.length;
}
