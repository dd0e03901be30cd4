/**
 * Some bytes as their difference from others. A delta is a series of steps, each of which adds some new bytes and then
 * copies a run of the base. It works on bytes, since a response may be one line. fossil-delta does the same, but
 * builds its result a byte at a time, which is too slow for a chain.
 */
import { Buffer } from "node:buffer";

/** A run is found by the hash of this many bytes, which is noted at every `STRIDE` bytes of the base. */
const KEY_BYTES = 16, STRIDE = 8;
/** Shorter runs take less room as new bytes. One that goes on in step with the last run is cheap to name. */
const MIN_RUN = 32, MIN_RUN_IN_STEP = 8;
const MAX_NUMBER_BYTES = 5;

/** What `applyDelta` needs beside `base` to give `target`. It holds no bytes but the target's. */
export function deltaOf(base: Buffer, target: Buffer): Buffer {
  const mostSteps = Math.floor(target.length / MIN_RUN_IN_STEP) + 1;
  const delta = new Output(target.length + mostSteps * 3 * MAX_NUMBER_BYTES);
  /** Where the last run ended, in the target and in the base. */
  let done = 0, copied = 0;
  const step = (at: number, from: number, length: number) => {
    const jump = from - copied;
    delta.number(at - done);
    delta.number(length);
    delta.number(jump < 0 ? -2 * jump - 1 : 2 * jump);
    delta.bytes(target.subarray(done, at));
    done = at + length;
    copied = from + length;
  };
  const runAt = (at: number, from: number) => {
    const most = Math.min(target.length - at, base.length - from);
    let length = 0;
    while (length < most && target[at + length] === base[from + length]) length++;
    return length;
  };
  let find: ReturnType<typeof finderIn> | undefined;
  for (let at = 0; at < target.length; at = Math.max(at + 1, done)) {
    let from = copied + at - done, length = runAt(at, from);
    if (length < MIN_RUN_IN_STEP) {
      // Most changes are over before it is worth making the index.
      if (!find && at - done < MIN_RUN) continue;
      from = (find ??= finderIn(base, target))(at);
      length = runAt(at, from);
      if (length < MIN_RUN) continue;
    }
    let back = 0;
    while (at - back > done && back < from && target[at - back - 1] === base[from - back - 1]) back++;
    step(at - back, from - back, length + back);
  }
  if (done < target.length) step(target.length, copied, 0);
  return delta.written();
}

/** A damaged delta gives other bytes or throws, so the caller checks the result's hash. */
export function applyDelta(base: Buffer, delta: Buffer): Buffer {
  const parts: Buffer[] = [], reader = new Cursor(delta);
  for (let copied = 0; !reader.isDone;) {
    const added = reader.number(), length = reader.number(), jump = reader.number();
    const from = copied + (jump % 2 ? -(jump + 1) / 2 : jump / 2);
    copied = from + length;
    parts.push(reader.bytes(added), base.subarray(from, copied));
  }
  return Buffer.concat(parts);
}

/** Several deltas as one string of bytes. */
export function joinDeltas(deltas: Buffer[]): Buffer {
  const joined = new Output(deltas.reduce((sum, { length }) => sum + MAX_NUMBER_BYTES + length, 0));
  for (const delta of deltas) {
    joined.number(delta.length);
    joined.bytes(delta);
  }
  return joined.written();
}

/** Reads back `joinDeltas`. */
export function splitDeltas(joined: Buffer): Buffer[] {
  const deltas: Buffer[] = [];
  for (const reader = new Cursor(joined); !reader.isDone;) deltas.push(reader.bytes(reader.number()));
  return deltas;
}

/** For a place in `target`, gives one in `base` where the same bytes may stand. */
function finderIn(base: Buffer, target: Buffer): (at: number) => number {
  const bits = 33 - Math.clz32(base.length / STRIDE + 1), places = new Uint32Array(2 ** bits);
  const slotOf = (bytes: DataView, at: number) => {
    let hash = 0;
    for (let i = 0; i < KEY_BYTES; i += 4) {
      hash = Math.imul(hash ^ bytes.getInt32(at + i), 0x9e3779b1) ^ hash >>> 15;
    }
    return hash >>> 32 - bits;
  };
  const [inBase, inTarget] = [base, target].map((one) =>
    new DataView(one.buffer, one.byteOffset, one.length)
  );
  for (let at = 0; at + KEY_BYTES <= base.length; at += STRIDE) places[slotOf(inBase!, at)] = at;
  return (at) => at + KEY_BYTES <= target.length ? places[slotOf(inTarget!, at)]! : 0;
}

/** Writes into one buffer, since a buffer for each of many steps takes longer than finding them. */
class Output {
  readonly #all: Buffer;
  #at = 0;

  constructor(mostBytes: number) {
    this.#all = Buffer.alloc(mostBytes);
  }

  /** LEB128. */
  number(number: number): void {
    for (; number > 127; number >>>= 7) this.#all[this.#at++] = number & 127 | 128;
    this.#all[this.#at++] = number;
  }

  bytes(bytes: Uint8Array): void {
    this.#all.set(bytes, this.#at);
    this.#at += bytes.length;
  }

  written(): Buffer {
    return Buffer.from(this.#all.subarray(0, this.#at));
  }
}

class Cursor {
  #at = 0;

  constructor(private readonly all: Buffer) {}

  get isDone(): boolean {
    return this.#at >= this.all.length;
  }

  number(): number {
    for (let number = 0, unit = 1;; unit *= 128) {
      const byte = this.all.readUInt8(this.#at++);
      number += (byte & 127) * unit;
      if (byte < 128) return number;
    }
  }

  bytes(length: number): Buffer {
    return this.all.subarray(this.#at, this.#at += length);
  }
}
