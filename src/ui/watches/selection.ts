/** Which rows of a list are chosen. */
import { useEffect, useState } from "preact/hooks";

/** Rows by their ids, on any page of a list. */
export interface Selection {
  ids: ReadonlySet<number>;
  choose(some: number[], on: boolean): void;
  /** Drops those that are not among `listed`, for good: a row that comes back is not chosen again. */
  keepTo(listed: number[] | undefined): void;
  clear(): void;
}

/** It starts afresh with each `filter`. */
export function useSelection(filter: unknown): Selection {
  const [ids, setIds] = useState<ReadonlySet<number>>(new Set());
  const clear = () => setIds(new Set());
  useEffect(clear, [JSON.stringify(filter)]);
  return {
    ids,
    choose: (some, on) => setIds((last) => last[on ? "union" : "difference"](new Set(some))),
    keepTo(listed) {
      const left = listed && ids.intersection(new Set(listed));
      if (left && left.size < ids.size) setIds(left);
    },
    clear,
  };
}
