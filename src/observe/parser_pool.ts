import { interruption, MonitorError } from "../core/errors.ts";
import { MAX_PARSE_BYTES, MAX_PARSE_MS } from "../core/limits.ts";
import type { ParserCall } from "./parse_worker.ts";
import { othersWork } from "./work_clock.ts";
import { WorkerClient, workerUrl } from "./worker_rpc.ts";

type Parser = WorkerClient<ParserCall, unknown>;

interface Job extends PromiseWithResolvers<unknown> {
  call: ParserCall;
  signal: AbortSignal;
}

/** When a job started, the work that it has taken, the process's least size since, and its growth from that. */
interface Progress {
  since: number;
  workMs: number;
  rss?: number;
  grown: number;
  isLarge: boolean;
}

const MAX_WORKERS = Math.min(navigator.hardwareConcurrency, 4);
/** A further worker takes about 50 MB, and a second of work to load and warm up. A shorter wait does not repay that. */
const GROW_AFTER_MS = 5_000;
/** A page that takes more work than this no longer counts against the pool's size, so it holds up no other. */
const SLOW_MS = 750;
const MAX_SLOW_WORKERS = 4;
/** A larger page counts as slow from its start. Only one at a time does, since many would take much memory. */
const LARGE_BYTES = 2 * 2 ** 20;
const MAX_KEPT_BYTES = 100 * 2 ** 20;
const WATCHDOG_MS = 50;
/** What a job is charged at each round at the least, so that one which waits for ever ends too. */
const MIN_CHARGE_MS = WATCHDOG_MS / 10;

/**
 * Reads and compares pages in workers, and stops one that takes too much time or memory. A worker gets its next page
 * only when it has answered. Sending pages ahead saves a tenth of a run, but makes a server's API three times as slow.
 */
export class ParserPool {
  #queue: Job[] = [];
  /** How many workers it keeps. */
  #size = 1;
  /** For how much longer pages have waited than not since it last grew, as of a time. */
  #behind = { ms: 0, at: 0, isWaiting: false };
  readonly #idle: Parser[] = [];
  /** In the order in which they started. */
  readonly #busy = new Map<Parser, Progress>();
  #watchdog: ReturnType<typeof setInterval> | undefined;
  /** When the watchdog last came round, and the other threads' work until then. */
  #lastRound: { at: number; work: number } | undefined;

  /** Starts the first worker, while a download is on its way. */
  warm(): void {
    if (this.#idle.length + this.#busy.size === 0) this.#idle.push(spawn());
  }

  /** Takes over a body's buffer. `signal` fails the call if it is waiting, and ends its worker if not. */
  run(call: ParserCall, signal: AbortSignal): Promise<unknown> {
    const job = { ...Promise.withResolvers<unknown>(), call, signal };
    this.#queue.push(job);
    this.#dispatch();
    return job.promise;
  }

  close(): void {
    for (const job of this.#queue.splice(0)) job.reject(interruption());
    for (const parser of [...this.#idle.splice(0), ...this.#busy.keys()]) parser.stop();
    this.#size = 1;
    this.#behind.ms = 0;
  }

  #dispatch(): void {
    for (const { reject } of this.#queue.filter(({ signal }) => signal.aborted)) reject(interruption());
    this.#queue = this.#queue.filter(({ signal }) => !signal.aborted);
    while (this.#queue.length > 0 && this.#busy.size < this.#size + this.#slowJobs()) {
      const parser = this.#idle.pop() ?? spawn();
      if (!parser.dead) this.#run(parser, this.#queue.shift()!);
    }
    this.#growIfBehind();
    if (this.#busy.size > 0) this.#watchdog ??= setInterval(() => this.#enforceLimits(), WATCHDOG_MS);
    else {
      clearInterval(this.#watchdog);
      this.#watchdog = this.#lastRound = undefined;
    }
  }

  #slowJobs(): number {
    const jobs = [...this.#busy.values()], slow = jobs.filter(({ workMs }) => workMs > SLOW_MS).length;
    return Math.min(slow, MAX_SLOW_WORKERS) || (jobs.some(({ isLarge }) => isLarge) ? 1 : 0);
  }

  #growIfBehind(): void {
    const behind = this.#behind, now = performance.now(), passed = now - behind.at;
    behind.at = now;
    behind.ms = Math.max(0, behind.ms + (behind.isWaiting ? passed : -passed));
    behind.isWaiting = this.#queue.length > 0;
    if (behind.ms < GROW_AFTER_MS) return;
    behind.ms = 0;
    this.#size = Math.min(this.#size + 1, MAX_WORKERS);
  }

  #run(parser: Parser, { call, signal, resolve, reject }: Job): void {
    const job: Progress = {
      since: performance.now(),
      workMs: 0,
      grown: 0,
      isLarge: sizeOf(call) > LARGE_BYTES,
    };
    this.#busy.set(parser, job);
    const abandon = () => parser.stop();
    signal.addEventListener("abort", abandon);
    const transfer = "read" in call ? [call.read.body.bytes.buffer as ArrayBuffer] : [];
    parser.call(call, { transfer }).then(resolve, reject).finally(() => {
      signal.removeEventListener("abort", abandon);
      this.#busy.delete(parser);
      // Only ending a worker gives back the heap that a large page left behind.
      if (job.grown > MAX_KEPT_BYTES || this.#idle.length >= this.#size) parser.stop();
      else if (!parser.dead) this.#idle.push(parser);
      this.#dispatch();
    });
  }

  /** Shares the work since the last round among the jobs in hand. None is charged more than the time that has passed. */
  #charge(): void {
    const round = { at: performance.now(), work: othersWork() }, last = this.#lastRound ?? round;
    this.#lastRound = round;
    const share = (round.work - last.work) / this.#busy.size;
    for (const job of this.#busy.values()) {
      job.workMs += Math.max(Math.min(share, round.at - Math.max(last.at, job.since)), MIN_CHARGE_MS);
    }
  }

  #enforceLimits(): void {
    this.#charge();
    const { rss } = Deno.memoryUsage();
    for (const [parser, job] of this.#busy) {
      job.rss = Math.min(job.rss ?? rss, rss);
      job.grown = rss - job.rss;
      // Deno cannot bound a worker's memory, so the process's growth is put down to the oldest page in hand.
      const over = job.workMs > MAX_PARSE_MS
        ? `${MAX_PARSE_MS / 1000} s of processor time`
        : job.grown > MAX_PARSE_BYTES && `${MAX_PARSE_BYTES / 2 ** 20} MiB of memory`;
      if (!over) continue;
      parser.stop(new MonitorError("too_complex", `Reading the page took more than the limit of ${over}.`));
      for (const other of this.#busy.values()) other.rss = undefined;
      break;
    }
    this.#dispatch();
  }
}

function spawn(): Parser {
  return new WorkerClient(workerUrl("parse_worker"), false);
}

function sizeOf(call: ParserCall): number {
  if ("read" in call) return call.read.body.bytes.length;
  return "assess" in call ? call.assess.after.length + (call.assess.before?.length ?? 0) : 0;
}
