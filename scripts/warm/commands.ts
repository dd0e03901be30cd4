/**
 * `commands.ts MAIN`: runs the built program's commands one after another, as the orders on standard input say. Each
 * has its own variables, folder, input and signals, and writes to the real standard output and error.
 */
import { createInterface } from "node:readline";
import { PassThrough, Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { endMark, isPerCommand, type Order, type Start, STOP_SIGNALS } from "./protocol.ts";
import { keepThreads } from "./threads.ts";
import { lendWriting } from "./writing.ts";

/** Past this the process ends, so that what one command has left in the heap weighs on no other. */
const MAX_BYTES = 600 * 2 ** 20;

const entry = pathToFileURL(Deno.args[0]!).href;
const orders = createInterface({ input: Readable.from(Deno.stdin.readable) })[Symbol.asyncIterator]();
const listeners = new Map<Deno.Signal, Set<() => void>>();
let input = new PassThrough(), running = false;

const replace = (owner: object, name: string, get: () => unknown) =>
  Object.defineProperty(owner, name, { get, configurable: true });
const listenersOf = (signal: Deno.Signal) => listeners.getOrInsert(signal, new Set());
replace(Deno, "mainModule", () => entry);
replace(Deno.stdin, "readable", () => ReadableStream.from(input));
replace(process, "stdin", () => input);
Deno.addSignalListener = (signal, listener) => void listenersOf(signal).add(listener);
Deno.removeSignalListener = (signal, listener) => void listenersOf(signal).delete(listener);
keepThreads();
const { main }: typeof import("../../main.ts") = await import(entry);

for await (const line of orders) {
  const order: Order = JSON.parse(line);
  if ("start" in order) run(order.start);
  else if (!running) continue;
  else if ("signal" in order) raise(order.signal);
  else if (order.stdin === null) input.end();
  else input.write(order.stdin);
}
Deno.exit();

function raise(signal: Deno.Signal): void {
  if (listenersOf(signal).size === 0) Deno.exit(STOP_SIGNALS[signal]);
  for (const listener of listenersOf(signal)) listener();
}

async function run({ args, cwd, env }: Start): Promise<void> {
  for (const name of Object.keys(Deno.env.toObject()).filter(isPerCommand)) Deno.env.delete(name);
  for (const name of Object.keys(env).filter(isPerCommand)) Deno.env.set(name, env[name]!);
  Deno.chdir(cwd);
  input = new PassThrough();
  running = true;
  const writing = lendWriting();
  const code = await main(args);
  writing[Symbol.dispose]();
  running = false;
  listeners.clear();
  process.stdout.removeAllListeners("error");
  Deno.chdir("/");
  // A timer or a socket that is left would have ended with the process, so it does.
  if (process.getActiveResourcesInfo().length > 0 || Deno.memoryUsage().rss > MAX_BYTES) Deno.exit(code);
  for (const stream of [Deno.stdout, Deno.stderr]) stream.writeSync(new TextEncoder().encode(endMark(code)));
}
