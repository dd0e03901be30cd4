/**
 * How far the process has got with long work. Nothing is decided by it. It is in shared memory, so that another
 * thread can show it while this one is blocked.
 */

/** The kinds of work that can be counted. */
export const WORK = [
  "Checking",
  "Checking the page",
  "Fetching the page",
  "Reading the log",
  "Archiving",
  "Indexing versions for search",
  "Importing history",
  "Trying the rules",
] as const;

/** The place of the work in `WORK`, how much of it is done, and how much there is. */
export const GAUGE: Int32Array = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));

/** Says how far some work has got. It has ended once `done` is `total`. */
export function reportProgress(work: typeof WORK[number], done: number, total: number): void {
  GAUGE[0] = WORK.indexOf(work);
  GAUGE[1] = done;
  GAUGE[2] = total;
}

/** Gives the items, and reports each as done when the next is asked for. */
export function* withProgress<T>(work: typeof WORK[number], items: Iterable<T>, total: number): Generator<T> {
  let done = 0;
  try {
    for (const item of items) {
      reportProgress(work, done++, total);
      yield item;
    }
  } finally {
    reportProgress(work, total, total);
  }
}
