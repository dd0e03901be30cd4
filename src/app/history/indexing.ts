/** When the search index is brought up to date: wholly before it is asked, and a little when there is time. */
import { interruption } from "../../core/errors.ts";
import type { SearchIndex } from "../../store/store.ts";
import type { Context } from "../context.ts";

/** How long the index may keep other writers waiting. */
const STEP_MS = 250;
const MIN_SHARE_MS = 50, SHARE_OF_RUN = 0.02;
/** A search catches up with so many events in a second or two, so a run leaves them to it. */
const EVENTS_LEFT = 2_000;

/** Which watches an index is needed for, and how long its caller can wait. */
interface Need {
  watches?: number[];
  withinMs?: number;
  /** Called after each step, with how many versions are still to be read. */
  onProgress?(left: number): void;
}

/** The index, once it has every version of some watches. What is done before the time runs out is kept. */
export async function currentIndex(context: Context, need: Need): Promise<SearchIndex | undefined> {
  const { watches, withinMs = Infinity, onProgress } = need, deadline = performance.now() + withinMs;
  const index = await context.existingStore.searchIndex();
  for (let steps = 0; context.read(() => index.isBehind(watches)); steps++) {
    if (performance.now() > deadline) return undefined;
    if (steps > 0) await index.giveWay();
    if (context.signal.aborted) throw interruption();
    await index.catchUp({ ms: Math.min(STEP_MS, deadline - performance.now()), watches });
    onProgress?.(context.read(() => index.countWaiting(watches)));
  }
  return index;
}

/** Gives the index a small share of a run that took `runMs`, if it has fallen well behind. */
export async function indexAfterRun(context: Context, runMs: number): Promise<void> {
  await unlessItFails(async () => {
    const index = await context.store.searchIndex();
    if (!context.read(() => index.isBehind(undefined, EVENTS_LEFT))) return;
    await currentIndex(context, { withinMs: Math.max(MIN_SHARE_MS, runMs * SHARE_OF_RUN) });
  });
}

/** Lists the log's versions while they are at hand, so that a search needs no segment. */
export async function indexBeforeArchiving(context: Context): Promise<void> {
  await unlessItFails(() => currentIndex(context, { watches: [] }));
}

/** One short step, for a process that stays and calls this often. */
export async function indexMeanwhile(context: Context): Promise<void> {
  await unlessItFails(async () => {
    const index = await context.store.searchIndex();
    if (context.read(() => index.isBehind())) await index.catchUp({ ms: MIN_SHARE_MS });
  });
}

/** Checking never depends on the index. A search meets the same fault, and reports it. */
async function unlessItFails(work: () => Promise<unknown>): Promise<void> {
  await work().catch(() => {});
}
