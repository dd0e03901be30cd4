/** Draws a command's progress. It has a thread of its own, since work on the store can block the main one for minutes. */
import { TASKS, WORK } from "../../util/progress.ts";
import { ProgressLine } from "./line.ts";

/** A quicker command shows nothing. */
const PATIENCE_MS = 1_000;
const REDRAW_MS = 125;
const BAR_WIDTH = 20;
const USUAL_COLUMNS = 80;
const SPINNER = "|/-\\";

/** The shared memory of the line, and of the main thread's `GAUGE`. */
export interface ProgressCall {
  memory: Int32Array;
  gauge: Int32Array;
}

(self as unknown as Worker).onmessage = ({ data: { memory, gauge } }: MessageEvent<ProgressCall>) => {
  const line = new ProgressLine(memory), started = performance.now();
  setInterval(() => {
    const ms = performance.now() - started;
    // A line that wraps could not be wiped.
    if (ms >= PATIENCE_MS) {
      line.draw(describe(gauge, ms).slice(0, (Deno.consoleSize().columns || USUAL_COLUMNS) - 1));
    }
  }, REDRAW_MS);
};

function describe([work = 0, done = 0, total = 0, task = 0]: Int32Array, ms: number): string {
  const spinner = SPINNER[Math.floor(ms / REDRAW_MS) % SPINNER.length], time = `${Math.floor(ms / 1000)} s`;
  if (done >= total) return `${spinner} ${TASKS[task]}, ${time}`;
  const bar = "█".repeat(Math.floor(BAR_WIDTH * done / total)).padEnd(BAR_WIDTH, "░");
  return `${spinner} ${WORK[work]} ${bar} ${done}/${total}, ${time}`;
}
