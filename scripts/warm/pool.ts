/**
 * Processes that run one command of the built program after another, for all the tests. Starting a process and its
 * threads costs many times what most commands then do. Commands that overlap still get a process each.
 */
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { tokenize } from "../../src/cli/args.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { GLOBAL_FLAGS } from "../../src/cli/global_flags.ts";
import type { Order, Report } from "./protocol.ts";
import { WarmProcess } from "./warm_process.ts";

/** For each set of permissions. */
const MAX_IDLE = 8;

/** Runs one command for each connection to `socket`. `main` is the bundle's entry. */
export function startPool(main: string): { socket: string; close(): Promise<void> } {
  const folder = Deno.makeTempDirSync({ prefix: "monitor-warm-" }), socket = join(folder, "socket");
  const all: WarmProcess[] = [], idle = new Map<string, WarmProcess[]>();

  async function attend(test: Socket): Promise<void> {
    const orders = createInterface({ input: test }).on("error", () => {})[Symbol.asyncIterator]();
    const { start } = JSON.parse((await orders.next()).value!) as Extract<Order, { start: unknown }>;
    const waiting = idle.getOrInsert(await keptPermissions(start.args), []);
    while (waiting.at(-1)?.alive === false) waiting.pop();
    const process = waiting.pop() ?? new WarmProcess(main, start.env);
    if (!all.includes(process)) all.push(process);
    const tell = (report: Report) => test.write(`${JSON.stringify(report)}\n`);
    let running = true;
    process.run(start, tell).then((code) => {
      running = false;
      if (process.alive) waiting.push(process);
      if (waiting.length > MAX_IDLE) waiting.shift()!.end();
      tell({ code });
      test.end();
    });
    for await (const line of orders) if (running) process.send(JSON.parse(line));
  }

  const server = createServer((test) => attend(test).catch((error) => (console.error(error), test.destroy())))
    .listen(socket);
  return {
    socket,
    async close() {
      server.close();
      await Promise.all(all.map((process) => process.end()));
      await Deno.remove(folder, { recursive: true });
    },
  };
}

/** A command gives up the network and other programs for good, so it shares a process only with its like. */
async function keptPermissions(args: string[]): Promise<string> {
  const word = tokenize(args, GLOBAL_FLAGS).find((token) => token.kind === "positional");
  const load = COMMANDS.get(word?.value ?? "")?.[1];
  const needs = load ? (await load()).command.needs : [];
  return needs.filter((name) => name !== "write").toSorted().join();
}
