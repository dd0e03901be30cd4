/**
 * `process.ts MAIN`: runs the built program's commands one after another, under the launcher's flags. Each has its own
 * arguments, variables, folder and input, and writes to the real standard output and error.
 */
import { Readable } from "node:stream";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { endMark, type Request } from "./protocol.ts";
import { keepThreads } from "./threads.ts";
import { lendWriting } from "./writing.ts";

/** Past this the process ends, so that what one command has left in the heap weighs on no other. */
const MAX_BYTES = 600 * 2 ** 20;

const entry = pathToFileURL(Deno.args[0]!).href;
const requests = createInterface({ input: Readable.from(Deno.stdin.readable) });
const pending = requests[Symbol.asyncIterator]();
const replace = (owner: object, name: string, get: () => unknown) =>
  Object.defineProperty(owner, name, { get, configurable: true });

replace(Deno, "mainModule", () => entry);
keepThreads();
const { main }: typeof import("../../main.ts") = await import(entry);

for await (const line of pending) {
  const code = await run(JSON.parse(line));
  if (Deno.memoryUsage().rss > MAX_BYTES) Deno.exit(code);
  for (const stream of [Deno.stdout, Deno.stderr]) stream.writeSync(new TextEncoder().encode(endMark(code)));
}
Deno.exit();

async function run({ args, cwd, env, stdin = "" }: Request): Promise<number> {
  const isOwn = (name: string) => /^(MONITOR_|HOME$)/.test(name);
  for (const name of Object.keys(Deno.env.toObject()).filter(isOwn)) Deno.env.delete(name);
  for (const name of Object.keys(env).filter(isOwn)) Deno.env.set(name, env[name]!);
  Deno.chdir(cwd);
  const input = new Blob([stdin]).stream();
  replace(Deno.stdin, "readable", () => input);
  replace(process, "stdin", () => Readable.from(input, { objectMode: false }));
  using _writing = lendWriting();
  try {
    return await main(args);
  } finally {
    Deno.chdir("/");
  }
}
