/** Changing something on the server, and saying how it went. */
import { signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { Effect } from "../../web/api/effect.ts";
import { type ApiError, asApiError, call, type Key } from "./api.ts";
import type { Toast } from "./effects.ts";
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
const undoable: Toast[] = [];
let isUndoing = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a toast. One about a failure stays until it is dismissed. */
export function tell(news: Toast): void {
  toast.value = news;
  if (news.undo?.length && undoable.push(news) > MAX_UNDOS) undoable.shift();
  clearTimeout(timer);
  if (!news.failed) timer = setTimeout(() => toast.value = undefined, TOAST_MS);
}

/** Does something that has no form to show a failure in. */
export async function act(work: () => Promise<Toast | void>): Promise<void> {
  try {
    const news = await work();
    if (news) tell(news);
  } catch (error) {
    tell({ text: asApiError(error).message, failed: true });
  }
  changed();
}

/** Undoes the action that a toast told of, or the latest. If that fails, the same undo is offered again. */
export async function undo(action = undoable.at(-1)): Promise<void> {
  if (!action || isUndoing) return;
  isUndoing = true;
  const place = undoable.indexOf(action);
  if (place >= 0) undoable.splice(place, 1);
  const { text } = action;
  try {
    const effects: Effect[] = [];
    for (const { endpoint, input } of action.undo!) {
      const { effect } = await call(endpoint as Key, input) as { effect?: Effect };
      effects.push(effect ?? { done: [endpoint], skipped: [], undo: [] });
    }
    tell({ text: `${outcomeOfUndo(effects)}: ${text}` });
  } catch (error) {
    undoable.push(action);
    tell({ text: `Not undone: ${text} ${asApiError(error).message}`, failed: true, retry: action });
  }
  isUndoing = false;
  changed();
}

function outcomeOfUndo(effects: Effect[]): string {
  const didSome = effects.some(({ done }) => done.length > 0);
  const leftSome = effects.some(({ skipped }) => skipped.some(({ reason }) => reason !== "already"));
  if (leftSome) {
    return didSome ? "Undone, but for what has changed since" : "Not undone, as it has changed since";
  }
  return didSome ? "Undone" : "Undone already";
}

/** A second press while it is busy does nothing. */
export function useAction<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: ApiError }>({ busy: false }),
    busy = useRef(false);
  const run = async (...args: Args) => {
    if (busy.current) return;
    setState({ busy: busy.current = true });
    const error = await work(...args).then(() => undefined, asApiError);
    setState({ busy: busy.current = false, error });
    changed();
  };
  return { ...state, run };
}
