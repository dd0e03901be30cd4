const WIDTH = 30;
const REDRAW_MS = 80;

/** A bar on standard error, if that is a terminal. Disposing of it clears its line. */
export class ProgressBar implements Disposable {
  readonly #visible = Deno.stderr.isTerminal();
  #drawnAt = -Infinity;

  show(done: number, total: number): void {
    if (total === 0 || performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    this.#draw(`${"█".repeat(Math.round(WIDTH * done / total)).padEnd(WIDTH, "░")} ${done}/${total}`);
  }

  [Symbol.dispose](): void {
    this.#draw(" ".repeat(WIDTH + 20));
  }

  #draw(line: string): void {
    if (this.#visible) Deno.stderr.writeSync(new TextEncoder().encode(`${line}\r`));
  }
}
