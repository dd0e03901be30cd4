/** Reading from the server into a screen. */
import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, asApiError, call, type Input, type Key, type Result } from "./api.ts";
import { revision } from "./live.ts";

/** Something that is being read. The last `data` stays until there is newer, so that nothing flickers. */
export interface Loading<T> {
  data?: T;
  error?: ApiError;
  /** What is shown is not yet for the present question. */
  pending: boolean;
  retry(): void;
}

/** Loads whenever `question` changes, abandoning the last. A new `freshness` loads again, but only one at a time. */
export function useLoading<T>(
  load: (signal: AbortSignal) => Promise<T>,
  question: unknown,
  freshness?: unknown,
): Loading<T> {
  const key = JSON.stringify(question);
  const [state, setState] = useState<{ key?: string; data?: T; error?: ApiError }>({});
  const refresh = useRef(() => {}), latest = useRef(load), seen = useRef(freshness);
  latest.current = load;
  useEffect(() => {
    const stop = new AbortController();
    let wanted = 0, busy = false;
    refresh.current = async () => {
      wanted++;
      if (busy) return;
      busy = true;
      for (let done = 0; done < wanted && !stop.signal.aborted;) {
        done = wanted;
        const outcome = await latest.current(stop.signal).then(
          (data) => ({ data }),
          (error) => ({ error: asApiError(error) }),
        );
        if (!stop.signal.aborted) {
          setState((last) => ({ key, data: last.key === key ? last.data : undefined, ...outcome }));
        }
      }
      busy = false;
    };
    seen.current = freshness;
    refresh.current();
    return () => stop.abort();
  }, [key]);
  useEffect(() => {
    if (seen.current !== freshness) refresh.current();
    seen.current = freshness;
  }, [freshness]);
  const retry = () => (setState({}), refresh.current());
  return {
    data: state.data,
    error: state.key === key ? state.error : undefined,
    pending: state.key !== key,
    retry,
  };
}

/** An endpoint's result. */
export function useCall<K extends Key>(key: K, input: Input<K>, freshness?: unknown): Loading<Result<K>> {
  return useLoading((signal) => call(key, input, { signal }), [key, input], freshness);
}

/** An endpoint's result, kept up to date. */
export function useLive<K extends Key>(key: K, input: Input<K>): Loading<Result<K>> {
  return useCall(key, input, revision.value);
}

/** An endpoint's result, once the reader has asked for it with this very input. Until then `isAsked` is false. */
export function useOnRequest<K extends Key>(
  key: K,
  input: Input<K>,
): Loading<Result<K> | null> & { isAsked: boolean; ask(): void } {
  const [asked, setAsked] = useState(""), isAsked = asked === JSON.stringify(input);
  const loading = useLoading<Result<K> | null>(
    (signal) => isAsked ? call(key, input, { signal }) : Promise.resolve(null),
    isAsked && asked,
  );
  return {
    ...withoutStale(loading),
    isAsked,
    ask: () => isAsked ? loading.retry() : setAsked(JSON.stringify(input)),
  };
}

/** Without the answer to an earlier question. */
export function withoutStale<T>(loading: Loading<T>): Loading<T> {
  return loading.pending ? { ...loading, data: undefined } : loading;
}

/** The pages so far, and a way to ask for one more. `next` gets the last page. An empty one is passed over. */
export function usePages<Page extends { has_more: boolean }>(
  next: (last: Page | undefined, signal: AbortSignal) => Promise<Page>,
  question: unknown,
  { freshness, isEmpty }: { freshness?: unknown; isEmpty?(page: Page): boolean } = {},
): Loading<Page[]> & { more?(): void } {
  const key = JSON.stringify(question), [asked, setAsked] = useState({ key, pages: 1 });
  const wanted = asked.key === key ? asked.pages : 1, kept = useRef({ key: "", pages: [] as Page[] });
  const loading = useLoading(
    async (signal) => {
      if (kept.current.key !== key + freshness) kept.current = { key: key + freshness, pages: [] };
      const { pages } = kept.current;
      while (pages.filter((page) => !isEmpty?.(page)).length < wanted && (pages.at(-1)?.has_more ?? true)) {
        pages.push(await next(pages.at(-1), signal));
      }
      return [...pages];
    },
    key,
    `${freshness} ${wanted}`,
  );
  return {
    ...loading,
    more: loading.data?.at(-1)?.has_more ? () => setAsked({ key, pages: wanted + 1 }) : undefined,
  };
}

/** A value once it has stopped changing, as when somebody has finished typing. */
export function useSettled<T>(value: T, ms: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [JSON.stringify(value)]);
  return settled;
}
