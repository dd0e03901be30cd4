import { interruption, MonitorError } from "../core/errors.ts";
import { MAX_PARSE_BYTES, MAX_PARSE_MS } from "../core/limits.ts";
import type { ParserCall } from "./parse_worker.ts";
import { type Job, Parser } from "./parser.ts";
import { othersWork } from "./work_clock.ts";

const MAX_WORKERS = Math.min(navigator.hardwareConcurrency, 4);
/** A further worker takes about 50 MB, and a second of work to load and warm up. A shorter wait does not repay that. */
const GROW_AFTER_MS = 5_000;
/** A page that takes more work than this no longer counts against the pool's size, so it holds up no other. */
const SLOW_MS = 750;
const MAX_SLOW_WORKERS = 4;
const WATCHDOG_MS = 50;
/** What a job is charged at each round at the least, so that one which waits for ever ends too. */
const MIN_CHARGE_MS = WATCHDOG_MS / 10;

/** Reads and compares pages in workers, and stops one that takes too much time or memory. */
export class ParserPool {
  #queue: Job[] = [];
  /** How many workers it keeps. */
  #size = 1;
  /** For how much longer pages have waited than not since it last grew, as of a time. */
  #behind = { ms: 0, at: 0, isWaiting: false };
  #parsers: Parser[] = [];
  #watchdog: ReturnType<typeof setInterval> | undefined;
  /** When the watchdog last came round, and the other threads' work until then. */
  #lastRound: { at: number; work: number } | undefined;

  /** Starts the first worker, while a download is on its way. */
  warm(): void {
    if (this.#parsers.length === 0) this.#spawn();
  }

  /** Takes over a body's buffer. `signal` fails the call if it is waiting, and ends its worker if not. */
  run(call: ParserCall, signal: AbortSignal): Promise<unknown> {
    const job = { ...Promise.withResolvers<unknown>(), call, signal };
    this.#queue.push(job);
    this.#dispatch();
    return job.promise;
  }

  close(): void {
    const waiting = [...this.#queue.splice(0), ...this.#parsers.flatMap((parser) => parser.takeBack())];
    for (const job of waiting) job.reject(interruption());
    for (const parser of this.#parsers) parser.stop();
    this.#size = 1;
    this.#behind.ms = 0;
  }

  /** The one whose job started first comes first. */
  get #busy(): Parser[] {
    const busy = this.#parsers.filter(({ progress }) => progress);
    return busy.sort((a, b) => a.progress!.since - b.progress!.since);
  }

  #spawn(): Parser {
    const parser = new Parser((undone) => {
      this.#queue.unshift(...undone);
      this.#dispatch();
    });
    this.#parsers.push(parser);
    return parser;
  }

  #dispatch(): void {
    this.#queue.unshift(...this.#busy.filter(isSlow).flatMap((parser) => parser.takeBack()));
    for (const { reject } of this.#queue.filter(({ signal }) => signal.aborted)) reject(interruption());
    this.#queue = this.#queue.filter(({ signal }) => !signal.aborted);
    this.#parsers = this.#parsers.filter(({ dead, progress }) => progress || !dead);
    for (let parser; this.#queue[0] && (parser = this.#parserFor(this.#queue[0]));) {
      parser.send(this.#queue.shift()!);
    }
    for (const spare of this.#parsers.filter(({ progress }) => !progress).slice(this.#size)) spare.stop();
    this.#growIfBehind();
    if (this.#busy.length > 0) this.#watchdog ??= setInterval(() => this.#enforceLimits(), WATCHDOG_MS);
    else {
      clearInterval(this.#watchdog);
      this.#watchdog = this.#lastRound = undefined;
    }
  }

  /** An idle worker if the pool may have another at work, or else one behind whose job this can wait. */
  #parserFor(job: Job): Parser | undefined {
    const busy = this.#busy, slow = Math.min(busy.filter(isSlow).length, MAX_SLOW_WORKERS);
    // A large page need not prove slow first. Only one counts so, since many would take much memory.
    const large = busy.some(({ progress }) => progress!.isLarge) ? 1 : 0;
    return busy.length < this.#size + Math.max(slow, large)
      ? this.#parsers.find(({ progress }) => !progress) ?? this.#spawn()
      : busy.findLast((parser) => !isSlow(parser) && parser.hasRoomFor(job));
  }

  #growIfBehind(): void {
    const behind = this.#behind, now = performance.now(), passed = now - behind.at;
    behind.at = now;
    behind.ms = Math.max(0, behind.ms + (behind.isWaiting ? passed : -passed));
    behind.isWaiting = this.#queue.length > 0 || this.#parsers.some(({ isBehind }) => isBehind);
    if (behind.ms < GROW_AFTER_MS) return;
    behind.ms = 0;
    this.#size = Math.min(this.#size + 1, MAX_WORKERS);
  }

  /** Shares the work since the last round among the jobs in hand. None is charged more than the time that has passed. */
  #charge(): void {
    const round = { at: performance.now(), work: othersWork() }, last = this.#lastRound ?? round;
    this.#lastRound = round;
    const jobs = this.#busy.map(({ progress }) => progress!), share = (round.work - last.work) / jobs.length;
    for (const job of jobs) {
      job.workMs += Math.max(Math.min(share, round.at - Math.max(last.at, job.since)), MIN_CHARGE_MS);
    }
  }

  #enforceLimits(): void {
    this.#charge();
    const { rss } = Deno.memoryUsage();
    for (const parser of this.#busy) {
      const job = parser.progress!;
      job.rss = Math.min(job.rss ?? rss, rss);
      job.grown = rss - job.rss;
      // Deno cannot bound a worker's memory, so the process's growth is put down to the oldest page in hand.
      const over = job.workMs > MAX_PARSE_MS
        ? `${MAX_PARSE_MS / 1000} s of processor time`
        : job.grown > MAX_PARSE_BYTES && `${MAX_PARSE_BYTES / 2 ** 20} MiB of memory`;
      if (!over) continue;
      parser.stop(new MonitorError("too_complex", `Reading the page took more than the limit of ${over}.`));
      for (const other of this.#busy) other.progress!.rss = undefined;
      break;
    }
    this.#dispatch();
  }
}

function isSlow({ progress }: Parser): boolean {
  return progress!.workMs > SLOW_MS;
}
