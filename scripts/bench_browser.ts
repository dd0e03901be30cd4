/**
 * `deno run -A scripts/bench_browser.ts [ROUNDS]`: a browser check of a simple page, against a bare puppeteer
 * launch, visit and close. Both are whole processes, run from a bundle, in turns.
 */
import { join } from "node:path";
import { findChromium } from "../src/observe/browser/find_chromium.ts";
import { sandboxed } from "../src/observe/browser/flags.ts";
import { SETTLE_MS } from "../src/observe/browser/waiting.ts";
import { build } from "./build.ts";
import { deno, ROOT } from "./runtime.ts";

/** The check may take this many times the bare visit, plus the settling time. */
const ALLOWED_RATIO = 1.5;

const rounds = Number(Deno.args[0] ?? 10);
const chromium = findChromium(Deno.env.toObject());
const folder = await Deno.makeTempDir({ prefix: "monitor-bench-" });
const server = Deno.serve(
  { hostname: "127.0.0.1", port: 0, onListen() {} },
  () => new Response("<h1>Plan</h1><p>Price: 10 euros</p>", { headers: { "content-type": "text/html" } }),
);
const url = `http://127.0.0.1:${server.addr.port}/`;

async function time(command: string, args: string[]): Promise<number> {
  const start = performance.now();
  const { success, stderr } = await new Deno.Command(command, { args }).output();
  if (!success) throw new Error(`${command} failed: ${new TextDecoder().decode(stderr)}`);
  return performance.now() - start;
}

function median(times: number[]): number {
  return Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]!);
}

try {
  const monitor = Deno.env.get("MONITOR_BIN") ?? await build(join(folder, "dist"));
  // The resolver rule keeps the bare browser's background requests on this machine.
  const args = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...sandboxed() ? [] : ["--no-sandbox"],
  ];
  const source = join(folder, "visit.js"), bare = join(folder, "bare.js");
  await Deno.writeTextFile(
    source,
    `import { launch } from "puppeteer-core";
    const browser = await launch(${JSON.stringify({ executablePath: chromium, pipe: true, args })});
    await (await browser.newPage()).goto(${JSON.stringify(url)});
    await browser.close();`,
  );
  await deno([
    "bundle",
    "--quiet",
    "--frozen",
    "--minify",
    "--config",
    join(ROOT, "deno.json"),
    "-o",
    bare,
    source,
  ]);

  const policy = [
    "--allow-http",
    "--allow-private",
    "127.0.0.1",
    "--state-path",
    join(folder, "state.sqlite3"),
  ];
  const bareTimes: number[] = [], checkTimes: number[] = [];
  for (let round = 0; round <= rounds; round++) {
    bareTimes.push(await time(Deno.execPath(), ["run", "-A", "--no-config", bare]));
    checkTimes.push(await time(monitor, ["check", url, "--adapter", "browser", ...policy]));
  }
  // The first round only warms the caches.
  const bareMs = median(bareTimes.slice(1)), checkMs = median(checkTimes.slice(1));
  const ratio = (checkMs - SETTLE_MS) / bareMs;
  console.log(`Median of ${rounds} rounds
bare puppeteer   ${bareMs} ms
monitor check    ${checkMs} ms, of which settling ${SETTLE_MS} ms
ratio            ${ratio.toFixed(2)} without settling (at most ${ALLOWED_RATIO})`);
  Deno.exitCode = ratio <= ALLOWED_RATIO ? 0 : 1;
} finally {
  await server.shutdown();
  await Deno.remove(folder, { recursive: true });
}
