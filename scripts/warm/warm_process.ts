import { join } from "node:path";
import { denoFlags } from "../runtime.ts";
import { END_MARK, type Order, type Report, type Start, STOP_SIGNALS } from "./protocol.ts";

/** The pool's end of a process that runs `commands.ts`, under the launcher's flags. */
export class WarmProcess {
  alive = true;
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #stdout: ReadableStream<string>;
  readonly #stderr: ReadableStream<string>;

  constructor(main: string, env: Start["env"]) {
    const script = join(import.meta.dirname!, "commands.ts");
    // Deno reads TMPDIR with no permission, but it takes one to set it.
    const flags = denoFlags().map((flag) => flag.replace("--allow-env=", "$&TMPDIR,"));
    this.#child = new Deno.Command(Deno.execPath(), {
      args: ["run", "--quiet", "--no-config", "--no-lock", ...flags, script, main],
      env: { ...env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#stdout = this.#child.stdout.pipeThrough(new TextDecoderStream());
    this.#stderr = this.#child.stderr.pipeThrough(new TextDecoderStream());
  }

  /** Tells the command's output as it comes, and gives its exit code, or the process's if that has ended. */
  async run(start: Start, tell: (report: Report) => void): Promise<number> {
    this.send({ start });
    const [code] = await Promise.all([
      this.#relay(this.#stdout, (stdout) => tell({ stdout })),
      this.#relay(this.#stderr, (stderr) => tell({ stderr })),
    ]);
    return code;
  }

  send(order: Order): void {
    if ("signal" in order && !(order.signal in STOP_SIGNALS)) {
      this.alive = false;
      this.#child.kill(order.signal);
    } else this.#input.write(new TextEncoder().encode(`${JSON.stringify(order)}\n`)).catch(() => {});
  }

  async end(): Promise<void> {
    await this.#input.close().catch(() => {});
    await this.#child.status;
  }

  async #relay(stream: ReadableStream<string>, tell: (text: string) => void): Promise<number> {
    for await (const piece of stream.values({ preventCancel: true })) {
      const [text, code] = piece.split(END_MARK);
      if (text) tell(text);
      if (code) return Number(code);
    }
    this.alive = false;
    return (await this.#child.status).code;
  }
}
