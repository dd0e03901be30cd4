/** The shell's convention for an exit code: 128 plus the signal's number. */
const SIGNALS = [["SIGINT", 130], ["SIGTERM", 143]] as const;

/** Until it is disposed of, a signal still ends the process at once, but by an exit, which clears its scratch folders. */
export function exitOnSignal(): Disposable {
  const stack = new DisposableStack();
  for (const [name, code] of SIGNALS) {
    const exit = () => Deno.exit(code);
    Deno.addSignalListener(name, exit);
    stack.defer(() => Deno.removeSignalListener(name, exit));
  }
  return stack;
}

/** SIGINT and SIGTERM, turned from sudden death into a request to stop. */
export class Interrupt implements Disposable {
  /** Set once one has come. */
  exitCode: number | undefined;
  readonly #controller = new AbortController();
  readonly #listeners = SIGNALS.map(([name, code]) => {
    const listener = () => {
      // A second signal means now. Every commit is atomic, so nothing can be left half written.
      if (this.exitCode !== undefined) Deno.exit(code);
      this.exitCode = code;
      this.#controller.abort();
    };
    Deno.addSignalListener(name, listener);
    return () => Deno.removeSignalListener(name, listener);
  });

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  [Symbol.dispose](): void {
    for (const remove of this.#listeners) remove();
  }
}
