/** One parsing thread, with the job that it has in hand and those that it has been sent ahead. */
import { free } from "../util/bytes.ts";
import type { ParseCall, ParserCall } from "./parse_worker.ts";
import { WorkerClient, workerUrl } from "./worker_rpc.ts";

/** A call, and who waits for its answer. */
export interface Job extends PromiseWithResolvers<unknown> {
  call: ParserCall;
  signal: AbortSignal;
}

/** When a job started, the work that it has taken, the process's least size since, and its growth from that. */
export interface Progress {
  since: number;
  workMs: number;
  rss?: number;
  grown: number;
  /** It is bound to be slow, by its size. */
  isLarge: boolean;
}

/** With jobs sent ahead, a thread goes on working while the main thread commits. */
const MAX_JOBS = 4;
/** Few pages are larger. It also bounds the jobs sent ahead, which are copied so that they can be taken back. */
const LARGE_BYTES = 2 * 2 ** 20;
const MAX_KEPT_BYTES = 100 * 2 ** 20;

/** Does its jobs in order. If one ends the thread, only that one fails. */
export class Parser {
  /** Of the job in hand. */
  progress: Progress | undefined;
  readonly #worker = new WorkerClient<ParserCall, unknown>(workerUrl("parse_worker"), false);
  #jobs: Job[] = [];
  /** It still holds jobs that were taken back, so it must end with the one in hand. */
  #isSpent = false;
  readonly #abandon = () => this.stop();

  /** `ended` is called after each job, with those that the thread will no longer do. */
  constructor(private readonly ended: (undone: Job[]) => void) {}

  get dead(): boolean {
    return this.#worker.dead;
  }

  /** Whether jobs wait behind the one in hand. */
  get isBehind(): boolean {
    return this.#jobs.length > 1;
  }

  /** Whether a job may wait behind the one in hand. Only those that a run makes in numbers are worth it. */
  hasRoomFor({ call }: Job): boolean {
    if (this.dead || this.#isSpent || this.progress?.isLarge || this.#jobs.length >= MAX_JOBS) return false;
    const bytes = this.#jobs.slice(1).reduce((sum, job) => sum + sizeOf(job.call), sizeOf(call));
    return ("read" in call || "assess" in call) && bytes <= LARGE_BYTES;
  }

  /** Takes over a body's buffer, unless the job is taken back. */
  send(job: Job): void {
    const isFirst = this.#jobs.push(job) === 1, call = isFirst ? job.call : withCopiedBody(job.call);
    const transfer = "read" in call ? [call.read.body.bytes.buffer as ArrayBuffer] : [];
    const end = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
      if (job !== this.#jobs[0]) return;
      settle(outcome);
      this.#end(job);
    };
    if (isFirst) this.#begin(job);
    this.#worker.call(call, { transfer }).then(end(job.resolve), end(job.reject));
  }

  /** The jobs that wait behind the one in hand, which another thread must now do. */
  takeBack(): Job[] {
    this.#isSpent ||= this.isBehind;
    return this.#jobs.splice(1);
  }

  /** Ends the thread, and fails the job in hand. */
  stop(reason?: Error): void {
    this.#worker.stop(reason);
  }

  #begin({ call, signal }: Job): void {
    this.progress = { since: performance.now(), workMs: 0, grown: 0, isLarge: sizeOf(call) > LARGE_BYTES };
    if (signal.aborted) this.stop();
    else signal.addEventListener("abort", this.#abandon);
  }

  #end({ call, signal }: Job): void {
    if ("read" in call) free(call.read.body.bytes as Uint8Array<ArrayBuffer>);
    signal.removeEventListener("abort", this.#abandon);
    // Only ending a thread gives back the heap that a large page left behind.
    if (this.#isSpent || this.progress!.grown > MAX_KEPT_BYTES) this.stop();
    const undone = this.dead ? this.takeBack() : [];
    this.#jobs.shift();
    this.progress = undefined;
    if (this.#jobs[0]) this.#begin(this.#jobs[0]);
    this.ended(undone);
  }
}

function sizeOf(call: ParserCall): number {
  if ("read" in call) return call.read.body.bytes.length;
  return "assess" in call ? call.assess.after.length + (call.assess.before?.length ?? 0) : 0;
}

function withCopiedBody(call: ParserCall): ParserCall {
  return "read" in call ? { read: { ...call.read, body: copyOf(call.read.body) } } : call;
}

/** Reading takes a body's bytes over. */
export function copyOf(body: ParseCall["body"]): ParseCall["body"] {
  return { ...body, bytes: new Uint8Array(body.bytes) };
}
