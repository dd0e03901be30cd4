/**
 * `deno run -A scripts/bench_browser.ts [ROUNDS]`: a browser check of a simple page, against a bare puppeteer
 * launch, visit and close. Both are whole processes, run from a bundle, in turns.
 */
import { join } from "node:path";
import { findChromium } from "../src/observe/browser/find_chromium.ts";
import { sandboxed } from "../src/observe/browser/flags.ts";
import { SETTLE_MS } from "../src/observe/browser/waiting.ts";
import { deno, ROOT } from "./runtime.ts";
import { html, median, monitor, SCRATCH, serve, timed } from "./trial.ts";

/** The check may take this many times the bare visit, plus the settling time. */
const ALLOWED_RATIO = 1.5;

const rounds = Number(Deno.args[0] ?? 10);
const chromium = findChromium(Deno.env.toObject());
const url = `${serve(() => html("<h1>Plan</h1><p>Price: 10 euros</p>"))[0]}/`;

// The resolver rule keeps the bare browser's background requests on this machine.
const args = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...sandboxed() ? [] : ["--no-sandbox"],
];
const source = join(SCRATCH, "visit.js"), bare = join(SCRATCH, "bare.js");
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

const bareTimes: number[] = [], checkTimes: number[] = [];
for (let round = 0; round <= rounds; round++) {
  const visit = await timed(Deno.execPath(), ["run", "-A", "--no-config", bare]);
  if (visit.code !== 0) throw new Error(`The bare visit failed: ${visit.stderr}`);
  bareTimes.push(visit.seconds * 1000);
  checkTimes.push((await monitor("store", "check", url, "--adapter", "browser")).seconds * 1000);
}
// The first round only warms the caches.
const bareMs = Math.round(median(bareTimes.slice(1))), checkMs = Math.round(median(checkTimes.slice(1)));
const ratio = (checkMs - SETTLE_MS) / bareMs;
console.log(`Median of ${rounds} rounds
bare puppeteer   ${bareMs} ms
monitor check    ${checkMs} ms, of which settling ${SETTLE_MS} ms
ratio            ${ratio.toFixed(2)} without settling (at most ${ALLOWED_RATIO})`);
Deno.exitCode = ratio <= ALLOWED_RATIO ? 0 : 1;
