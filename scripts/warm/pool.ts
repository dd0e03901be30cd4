/**
 * Processes that run one command of the built program after another, for all the tests. Starting a process and its
 * threads costs many times what most commands then do. Commands that overlap still get a process each.
 */
import { join } from "node:path";
import { tokenize } from "../../src/cli/args.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { GLOBAL_FLAGS } from "../../src/cli/global_flags.ts";
import { denoFlags } from "../runtime.ts";
import { END_MARK, type Request, type Result } from "./protocol.ts";

/** For each set of permissions. */
const MAX_IDLE = 6;

/** Answers each `Request` that is posted to `socket` with its `Result`. `main` is the bundle's entry. */
export function startPool(main: string): { socket: string; close(): Promise<void> } {
  const folder = Deno.makeTempDirSync({ prefix: "monitor-warm-" }), socket = join(folder, "socket");
  const idle = new Map<string, WarmProcess[]>();

  async function run(request: Request): Promise<Result> {
    const waiting = idle.getOrInsert(await keptPermissions(request.args), []);
    const process = waiting.pop() ?? new WarmProcess(main, request.env);
    const result = await process.run(request);
    if (process.alive) waiting.push(process);
    if (waiting.length > MAX_IDLE) waiting.shift()!.end();
    return result;
  }

  const server = Deno.serve(
    { path: socket, onListen() {} },
    async (posted) => Response.json(await run(await posted.json())),
  );
  return {
    socket,
    async close() {
      await server.shutdown();
      await Promise.all([...idle.values()].flat().map((process) => process.end()));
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

class WarmProcess {
  alive = true;
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #outputs: ReadableStreamDefaultReader<string>[];

  constructor(main: string, env: Request["env"]) {
    const script = join(import.meta.dirname!, "process.ts");
    this.#child = new Deno.Command(Deno.execPath(), {
      args: ["run", "--quiet", "--no-config", "--no-lock", ...denoFlags(), script, main],
      env: { ...env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#outputs = [this.#child.stdout, this.#child.stderr]
      .map((stream) => stream.pipeThrough(new TextDecoderStream()).getReader());
  }

  async run(request: Request): Promise<Result> {
    this.#input.write(new TextEncoder().encode(`${JSON.stringify(request)}\n`)).catch(() => {});
    const [stdout, stderr] = await Promise.all(this.#outputs.map(readToMark)) as [Output, Output];
    this.alive = stdout.code !== undefined && stderr.code !== undefined;
    return { code: stdout.code ?? (await this.#child.status).code, stdout: stdout.text, stderr: stderr.text };
  }

  async end(): Promise<void> {
    await this.#input.close().catch(() => {});
    await this.#child.status;
  }
}

/** `code` is absent if the process has ended. */
interface Output {
  text: string;
  code?: number;
}

async function readToMark(reader: ReadableStreamDefaultReader<string>): Promise<Output> {
  for (let text = "", tail = "";;) {
    const { value } = await reader.read();
    if (value === undefined) return { text };
    text += value;
    tail = (tail + value).slice(-20);
    const mark = END_MARK.exec(tail);
    if (mark) return { text: text.slice(0, -mark[0].length), code: Number(mark[1]) };
  }
}
