/** Changing something on the server, saying how it went, and undoing it. */
import { signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { Effect } from "../../web/api/effect.ts";
import { type ApiError, asApiError, call, type Key } from "./api.ts";
import { type Toast, type Undo, withNotes } from "./effects.ts";
import { changed } from "./live.ts";

/** Work that a form or a button starts. `error` is for showing where it happened. */
export interface Action<Args extends unknown[]> {
  run(...args: Args): Promise<void>;
  busy: boolean;
  error?: ApiError;
}

const TOAST_MS = 12_000, MAX_UNDOS = 50;

export const toast = signal<Toast | undefined>(undefined);
/** The key for undoing still works once a toast has gone. */
const undoable: Undo[] = [];
/** The end of all the work that has been started. */
let underWay: Promise<unknown> = Promise.resolve();
let clickHasActed = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a toast. One about a failure stays until it is dismissed. */
export function tell(news: Toast): void {
  toast.value = news;
  if (news.undo && undoable.push(news.undo) > MAX_UNDOS) undoable.shift();
  clearTimeout(timer);
  if (!news.failed) timer = setTimeout(() => toast.value = undefined, TOAST_MS);
}

/** Has `work` done if the action that was just told of is undone. */
export function afterUndo(work: () => void): void {
  if (toast.value?.undo) toast.value.undo.after = work;
}

/** Does something that has no form to show a failure in. */
export function act(work: () => Promise<Toast | void>): Promise<void> {
  return begin(async () => {
    try {
      const news = await work();
      if (news) tell(news);
    } catch (error) {
      tell({ text: asApiError(error).message, failed: true });
    }
  });
}

/** A second press while it is busy does nothing. */
export function useAction<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: ApiError }>({ busy: false }),
    busy = useRef(false);
  const run = async (...args: Args) => {
    if (busy.current) return;
    setState({ busy: busy.current = true });
    await begin(async () => {
      const error = await work(...args).then(() => undefined, asApiError);
      setState({ busy: busy.current = false, error });
    });
  };
  return { ...state, run };
}

/** Undoes the action that a toast told of. With none it undoes the latest, which may have yet to be answered. */
export function undo(told?: Undo): Promise<void> {
  const earlier = told ? undefined : underWay;
  return begin(async () => {
    await earlier;
    const action = told ?? undoable.at(-1);
    if (!action || !undoable.includes(action)) return;
    undoable.splice(undoable.indexOf(action), 1);
    tell(await reverse(action));
  });
}

/** By the second click of a double one, another row's button may have moved under the pointer. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && clickHasActed) {
    event.preventDefault();
    event.stopPropagation();
  }
  clickHasActed = false;
}

async function begin(work: () => Promise<void>): Promise<void> {
  clickHasActed = true;
  const done = work();
  underWay = Promise.allSettled([underWay, done]).then(() => {});
  await done;
  changed();
}

/** If the server cannot be reached, the same undo is offered again. Its steps are harmless to repeat. */
async function reverse(action: Undo): Promise<Toast> {
  const { what, steps, after } = action, effects: Effect[] = [], notes: string[] = [];
  try {
    for (const { endpoint, input } of steps) {
      const answer = await call(endpoint as Key, input) as { effect?: Effect; notes?: string[] };
      effects.push(answer.effect ?? { done: [endpoint], skipped: [], undo: [] });
      notes.push(...answer.notes ?? []);
    }
  } catch (thrown) {
    const { code, message } = asApiError(thrown),
      mayRetry = code === "unreachable" || code === "store_unavailable";
    if (mayRetry) undoable.push(action);
    return { text: `Not undone: ${what}. ${message}`, failed: true, retry: mayRetry ? action : undefined };
  }
  after?.();
  return withNotes({ text: `${outcomeOf(effects)}: ${what}.` }, notes);
}

function outcomeOf(effects: Effect[]): string {
  const didSome = effects.some(({ done }) => done.length > 0);
  const leftSome = effects.some(({ skipped }) => skipped.some(({ reason }) => reason !== "already"));
  if (!leftSome) return didSome ? "Undone" : "Undone already";
  return didSome ? "Undone, but for what has changed since" : "Not undone, as it has changed since";
}
