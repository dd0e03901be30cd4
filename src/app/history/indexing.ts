/** When the search index is brought up to date: wholly before it is asked, and a little when there is time. */
import { interruption } from "../../core/errors.ts";
import type { SearchIndex } from "../../store/store.ts";
import type { Context } from "../context.ts";

/** How long the index may keep other writers waiting. */
const STEP_MS = 250;
const MIN_SHARE_MS = 50, SHARE_OF_RUN = 0.02;
/** A search catches up with so many events in a second or two, so a run leaves them to it. */
const EVENTS_LEFT = 2_000;
/** More than one, so that runs make up for first looks and imports too, however quick they are themselves. */
const READ_FOR_A_CHANGE = 2;

/** Hears of each step of an index that has to catch up. The total grows while it lists the log's versions. */
export type IndexProgress = (done: number, total: number) => void;

/** Which watches an index is needed for, and how long its caller can wait. */
interface Need {
  watches?: number[];
  withinMs?: number;
  onProgress?: IndexProgress;
}

/** The index, once it has every version of some watches. What is done before the time runs out is kept. */
export function currentIndex(context: Context, need: Need): Promise<SearchIndex | undefined> {
  return advance(context, { ...need, asked: true });
}

/** If the index has fallen well behind, gives it a small share of a run's time, and more if it must to keep up. */
export async function indexAfterRun(context: Context, run: { ms: number; changes: number }): Promise<void> {
  await unlessItFails(async () => {
    const index = await context.store.searchIndex();
    if (!context.read(() => index.isBehind({}, EVENTS_LEFT))) return;
    const withinMs = Math.max(MIN_SHARE_MS, run.ms * SHARE_OF_RUN);
    await advance(context, { withinMs, atLeast: run.changes * READ_FOR_A_CHANGE });
  });
}

/** Lists the log's versions while they are at hand, so that a search needs no segment. */
export async function listForIndex(context: Context): Promise<void> {
  await unlessItFails(() => advance(context, { watches: [] }));
}

/** One short step, for a process that stays and calls this often. */
export async function indexMeanwhile(context: Context): Promise<void> {
  await unlessItFails(async () => {
    const index = await context.store.searchIndex();
    if (context.read(() => index.isBehind())) await index.catchUp({}, MIN_SHARE_MS);
  });
}

/** Takes steps until the index is current, or until the time is up and it has dealt with `atLeast` so many versions. */
async function advance(
  context: Context,
  { withinMs = Infinity, atLeast = 0, onProgress, ...scope }: Need & { asked?: boolean; atLeast?: number },
): Promise<SearchIndex | undefined> {
  const deadline = performance.now() + withinMs, index = await context.existingStore.searchIndex();
  for (let steps = 0, done = 0; context.read(() => index.isBehind(scope)); steps++) {
    const ms = done < atLeast ? STEP_MS : Math.min(STEP_MS, deadline - performance.now());
    if (ms < 0) return undefined;
    if (steps > 0) await index.giveWay();
    if (context.signal.aborted) throw interruption();
    done += await index.catchUp(scope, ms);
    onProgress?.(done, done + context.read(() => index.countWaiting(scope.watches)));
  }
  return index;
}

/** Checking never depends on the index. A search meets the same fault, and reports it. */
async function unlessItFails(work: () => Promise<unknown>): Promise<void> {
  await work().catch(() => {});
}
