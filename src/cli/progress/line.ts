/** The terminal's line of progress, which one thread draws and another wipes. */

const LOCK = 0, HOLDS = 1, DRAWN = 2;

/** Both threads make one of these over the same memory. */
export class ProgressLine {
  constructor(
    readonly memory: Int32Array = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT)),
  ) {}

  /** Replaces what the line says, unless it is held. */
  draw(text: string): void {
    this.#locked(() => {
      if (this.memory[HOLDS]! > 0) return;
      write(`\r${text.padEnd(this.memory[DRAWN]!)}`);
      this.memory[DRAWN] = text.length;
    });
  }

  /** Wipes the line, and keeps it empty until the result is disposed of. */
  hold(): Disposable {
    this.#locked(() => {
      this.memory[HOLDS]!++;
      if (this.memory[DRAWN]! > 0) write(`\r${" ".repeat(this.memory[DRAWN]!)}\r`);
      this.memory[DRAWN] = 0;
    });
    return { [Symbol.dispose]: () => this.#locked(() => this.memory[HOLDS]!--) };
  }

  #locked(work: () => void): void {
    while (Atomics.compareExchange(this.memory, LOCK, 0, 1) !== 0) Atomics.wait(this.memory, LOCK, 1);
    try {
      work();
    } finally {
      Atomics.exchange(this.memory, LOCK, 0);
      Atomics.notify(this.memory, LOCK);
    }
  }
}

function write(text: string): void {
  try {
    Deno.stderr.writeSync(new TextEncoder().encode(text));
  } catch {
    // A terminal that has gone must not stop the work.
  }
}
