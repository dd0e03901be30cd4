/**
 * `deno task test [FILE...]`: runs the tests against the executable that MONITOR_BIN names, or else a fresh build,
 * and ends with the counts. In CI a skipped test is a failure.
 */
import { join } from "node:path";
import { build } from "./build.ts";
import { ROOT } from "./runtime.ts";

const bin = Deno.env.get("MONITOR_BIN") ?? await build(join(ROOT, "dist"));
const report = await Deno.makeTempFile({ suffix: ".xml" });
const { success } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--frozen", "--no-check", "--parallel", `--junit-path=${report}`, ...Deno.args],
  cwd: ROOT,
  env: { MONITOR_BIN: bin },
}).spawn().status;

const xml = await Deno.readTextFile(report);
await Deno.remove(report);
const tally = (tag: string) => xml.split(`<${tag}`).length - 1;
const skipped = tally("skipped"), broken = tally("failure") + tally("error");
const strict = Deno.env.get("CI") === "true";
// A file that throws while it loads has no tests in the report, and counts as one failure.
const failed = Math.max(broken, success ? 0 : 1) + (strict ? skipped : 0);
console.log(
  `${tally("testcase") - broken - skipped} passed, ${failed} failed${
    skipped && !strict ? `, ${skipped} skipped` : ""
  }`,
);
Deno.exit(failed === 0 ? 0 : 1);
