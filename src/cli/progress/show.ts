/** Every command that takes long shows a line of progress on a terminal, until it has something to say. */
import { entryUrl } from "../../util/entry_url.ts";
import { GAUGE } from "../../util/progress.ts";
import { ProgressLine } from "./line.ts";
import type { ProgressCall } from "./worker.ts";

let shown: { line: ProgressLine; worker: Worker } | undefined;

/** Shows progress on standard error, if that is a terminal, until `endProgress` or the process's end. */
export function showProgress(): void {
  if (!Deno.stderr.isTerminal()) return;
  const line = new ProgressLine();
  const worker = new Worker(entryUrl("cli/progress/worker", Deno.mainModule), {
    type: "module",
    deno: { permissions: "none" },
  });
  // The work goes on without its line.
  worker.onerror = (event) => event.preventDefault();
  worker.postMessage({ memory: line.memory, gauge: GAUGE } satisfies ProgressCall);
  addEventListener("unload", endProgress);
  shown = { line, worker };
}

/** Wipes the line for good. */
export function endProgress(): void {
  shown?.line.hold();
  shown?.worker.terminate();
  shown = undefined;
}

/** Ends the line before something is written to a terminal, or to a pipe that may lead there. */
export function endProgressBefore(stream: typeof Deno.stdout): void {
  const isToFile = () => stream === Deno.stdout && process.getBuiltinModule("node:fs").fstatSync(1).isFile();
  if (shown && !isToFile()) endProgress();
}

/** Keeps the line away while somebody types, until the result is disposed of. */
export function makeWayForTyping(): Disposable | undefined {
  return Deno.stdin.isTerminal() ? shown?.line.hold() : undefined;
}
