/**
 * How far the process has got with long work. Nothing is decided by it. It is in shared memory, so that another
 * thread can show it while this one is blocked.
 */

/** The kinds of work that can be counted. */
export const WORK = [
  "Checking",
  "Reading the log",
  "Archiving",
  "Indexing versions for search",
  "Importing history",
  "Trying the rules",
] as const;

/** What a command may be doing while nothing is counted. */
export const TASKS = ["Working", "Checking the page", "Fetching the page"] as const;

/** The place of the work in `WORK`, how much of it is done, how much there is, and the task's place in `TASKS`. */
export const GAUGE: Int32Array = new Int32Array(new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT));

/** Says what the command is doing while nothing is counted. */
export function reportTask(task: typeof TASKS[number]): void {
  GAUGE[3] = TASKS.indexOf(task);
}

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
