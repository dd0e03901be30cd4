/**
 * `deno run -A scripts/bench_wish.ts WEIGHTS.json HISTORIES...`: asks the model that MONITOR_MODEL_URL and
 * MONITOR_MODEL name about each labelled change, once with a wish that it meets and once with one that it does not.
 * `--limit N` stops after N changes.
 *
 * HISTORIES are folders as for `bench_noise.ts`. WEIGHTS.json gives the two wishes, `wish_yes` and `wish_no`, by site
 * and then by file.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Judged } from "../src/core/recorded/judgement.ts";
import { fail } from "./fail.ts";
import { html, monitor, serve } from "./trial.ts";

type Weights = Record<string, Record<string, { wish_yes?: string; wish_no?: string }>>;

const { values, positionals: [weightsFile, ...folders] } = parseArgs({
  args: Deno.args,
  options: { limit: { type: "string" } },
  allowPositionals: true,
});
if (!weightsFile || folders.length === 0) {
  fail("Usage: deno run -A scripts/bench_wish.ts WEIGHTS.json HISTORIES... [--limit N]");
}
const weights: Weights = JSON.parse(Deno.readTextFileSync(weightsFile!));
const steps = Object.entries(weights).flatMap(([site, files]) =>
  Object.entries(files).filter(([, { wish_yes }]) => wish_yes).map(([file, wishes]) => ({
    site,
    file,
    ...wishes,
  }))
).slice(0, Number(values.limit ?? Infinity));

let shown = "";
const [origin] = serve(() => html(Deno.readFileSync(shown), { "content-type": "text/html; charset=utf-8" }));

/** One question, through a watch that sees the page before the change and after it. */
async function judge(
  site: string,
  file: string,
  wish: string,
  name: string,
): Promise<Judged & { seconds: number }> {
  const folder = folders.map((one) => join(one, site)).find(existsSync) ?? fail(`No folder holds ${site}.`);
  const labels = JSON.parse(Deno.readTextFileSync(join(folder, "labels.json")));
  const files: string[] = [labels.first, ...labels.steps].map((step) => step.file);
  const check = (...options: string[]) =>
    monitor("wishes.sqlite3", "--json", "--allow-host", "127.0.0.1", "check", "--name", name, ...options);
  shown = join(folder, files[files.indexOf(file) - 1]!);
  await check("--url", `${origin}/`, "--noise", "auto", "--about", wish);
  shown = join(folder, file);
  const { stdout, seconds } = await check();
  return { ...JSON.parse(stdout), seconds };
}

const answers: { met: boolean; said: boolean | undefined }[] = [];
let bothRight = 0;
for (const { site, file, wish_yes, wish_no } of steps) {
  for (const [met, wish] of [[true, wish_yes!], [false, wish_no!]] as const) {
    const { judgement, unjudged, seconds } = await judge(site, file, wish, `${site}/${file} ${met}`);
    answers.push({ met, said: judgement?.relevant });
    const words = judgement?.summary ?? unjudged?.message;
    console.error(
      `${site}/${file} "${wish}": ${met}, said ${judgement?.relevant} in ${seconds.toFixed(0)} s: ${words}`,
    );
  }
  if (answers.slice(-2).every(({ met, said }) => met === said)) bothRight++;
}

console.log(`${Deno.env.get("MONITOR_MODEL")}\n\n| The change | Yes | No | Unjudged |\n|---|---|---|---|`);
for (const met of [true, false]) {
  const counts = [true, false, undefined].map((said) =>
    answers.filter((one) => one.met === met && one.said === said).length
  );
  console.log(`| ${met ? "Meets" : "Does not meet"} the wish | ${counts.join(" | ")} |`);
}
console.log(`\nBoth answers were right for ${bothRight} of ${steps.length} changes.`);
