/** Having a worker weigh a text against the baseline's, with the pictures and the second look that this may take. */
import type { Seen, Unseen } from "../../core/finding.ts";
import type { CarriedFile } from "../../core/recorded/files.ts";
import { heldBackOf, type Repeat } from "../../core/recorded/group.ts";
import type { Pictures } from "../../core/recorded/picture.ts";
import type { Assessment } from "../../core/recorded/verdict.ts";
import { explainingEdit, underNewRules } from "../../core/rereading.ts";
import type { Watch } from "../../core/watch.ts";
import type { WatchState } from "../../core/watch_state.ts";
import type { Difference } from "../../kinds/assess.ts";
import { kindOfText, KINDS } from "../../kinds/registry.ts";
import type { FetchJob } from "../../observe/observation.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { recentPast, recentRests, recentTexts } from "../history/versions.ts";
import { comparePictures, illustrate } from "./pictures.ts";
import { changedText, type PageText, textsOf } from "./texts.ts";

/** The fetch that brought a text. */
export interface Fetched {
  state: WatchState;
  /** With the cookies that it left. */
  job: FetchJob;
  files: CarriedFile[];
  /** Gives up the check's turn, and waits for `rest` and then for another. Without it there is no second look. */
  queueAgain?(rest: Promise<void>): Promise<void>;
}

/** What a second look leaves, beside its assessment. */
interface SecondLook {
  assessment?: Assessment;
  jar?: string;
  /** It was answered with a request for a pause. */
  refusal?: Unseen;
}

/** A text with its assessment, and the files that its version keeps. */
export interface Weighed extends Omit<SecondLook, "assessment"> {
  seen: Seen;
  files: CarriedFile[];
  /** A list in a group: weighs the text again without these items too. */
  without?(repeats: Repeat[]): Promise<Seen>;
}

/** Long enough for a clock to tick. */
const SECOND_LOOK_MS = 1_000;

/** Throws if the work takes too much. */
export async function weigh(context: Context, fetched: Fetched, text: PageText): Promise<Weighed> {
  const weighed = await weighOnce(context, fetched, text), { assessment } = weighed.seen;
  const isSilenced = assessment && "verdict" in assessment && assessment.verdict.silenced;
  const watch = isSilenced && underNewRules(text.watch, fetched.state);
  return watch ? await weighOnce(context, fetched, { ...text, watch }) : weighed;
}

async function weighOnce(context: Context, fetched: Fetched, text: PageText): Promise<Weighed> {
  const { state, files } = fetched, { seen } = text, baseline = state.baseline!;
  const difference = context.read((tx) => differenceOf(tx, state, text, context.now()));
  if (!difference) return { seen, files };

  const compare = () => comparePictures(context, text.watch, baseline, seen.version, files);
  const byPixels = seen.version.type === "image" && baseline.type === "image";
  let pictures = byPixels ? await compare() : undefined;
  difference.pixels = pictures?.pixels;

  const first = await (await context.runtime.observer()).assess(difference, context.signal);
  const isDoubtful = "verdict" in first && first.verdict.doubtful && text.snapshot;
  const second = isDoubtful ? await lookAgain(context, fetched, difference) : {};
  const assessment = second.assessment ?? first;

  const verdict = "verdict" in assessment ? assessment.verdict : undefined;
  // Beside a text they only illustrate, and their failure must not cost its alert.
  if (verdict && !verdict.silenced && !byPixels) pictures = await compare().catch(() => undefined);
  return {
    seen: { ...seen, assessment: { ...assessment, against: baseline.snapshot } },
    files: verdict && pictures ? [...files, ...illustrate(verdict, pictures)] : files,
    jar: second.jar,
    refusal: second.refusal,
    without: verdict?.newItems && reweigher(context, seen, difference, verdict.pictures),
  };
}

function reweigher(
  context: Context,
  seen: Seen,
  difference: Difference,
  pictures?: Pictures,
): Weighed["without"] {
  const repeats: Repeat[] = [];
  return async (more) => {
    repeats.push(...more);
    const assessment = await (await context.runtime.observer()).assess(
      { ...difference, heldBack: heldBackOf(repeats) },
      context.signal,
    );
    if ("verdict" in assessment) assessment.verdict.pictures = pictures;
    return { ...seen, assessment: { ...assessment, against: difference.baseline.snapshot } };
  };
}

/** Nothing, if the text of a known response has gone from the store since the fetch set out. */
function differenceOf(tx: Reader, state: WatchState, text: PageText, now: number): Difference | undefined {
  const { watch, seen: { version } } = text, { id } = state, baseline = state.baseline!;
  const after = text.snapshot?.json ?? tx.snapshots.json(version.snapshot);
  if (after === undefined) return undefined;
  return {
    watch,
    baseline,
    before: tx.snapshots.json(baseline.snapshot),
    seen: version,
    after,
    rests: recentRests(tx, id),
    past: watch.noise === "auto" ? recentPast(tx, id, now) : undefined,
    earlier: KINDS[kindOfText(version.type)].looksBack ? recentTexts(tx, id) : [],
    items: tx.seenItems.of(id),
    edit: explainingEdit(state),
    followsNoMore: watch.follow.length > 0 && !state.spec.follow,
    taken: state.taken_wall,
  };
}

/**
 * Fetches the page once more, and weighs the first text again in that light. The second text is never recorded, so
 * whatever is new in it is still new at the next check. If anything goes wrong, the first verdict stands.
 */
async function lookAgain(
  context: Context,
  { state, job, queueAgain }: Fetched,
  difference: Difference,
): Promise<SecondLook> {
  const { runtime, signal } = context;
  if (!queueAgain || !mayRepeat(job.watch)) return {};
  try {
    await queueAgain(runtime.sleep(SECOND_LOOK_MS, signal));
    const observer = await runtime.observer();
    const holds = context.read((tx) => tx.schedule.holdsAt(context.now()));
    // With nothing known, no validators are sent.
    const observation = await observer.observe({ ...job, known: undefined, holds }, signal);
    const { jar } = observation;
    if (observation.kind === "failed" && observation.hold) {
      const { error, hold, status } = observation;
      return { jar, refusal: { error, hold, status, counted: false } };
    }
    const text = observation.kind === "read"
      ? changedText(state, textsOf(state, job, observation))
      : undefined;
    if (text?.seen.version.subject !== difference.seen.subject) return { jar };
    const again = { version: text.seen.version, text: text.snapshot!.json };
    return { jar, assessment: await observer.assess({ ...difference, again }, signal) };
  } catch {
    return {};
  }
}

/** Any other request, and a browser's steps, may do something on the site. */
function mayRepeat({ method, steps }: Watch): boolean {
  return method === "GET" && steps.length === 0;
}
