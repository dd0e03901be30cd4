/**
 * `deno task test [FILE...]`: runs the tests against the executable that MONITOR_BIN names, or else a fresh build,
 * and ends with the counts. In CI a skipped test is a failure. `--no-build` takes the last build as it is.
 *
 * Most commands of a build run in processes that are kept warm. With MONITOR_BIN, each starts that executable.
 */
import { join } from "node:path";
import { build } from "./build.ts";
import { ROOT } from "./runtime.ts";
import { startPool } from "./warm/pool.ts";

/** The files that take longest. They start first, so that none is left running alone at the end. */
const LONGEST = [
  "tests/simulation",
  ...["workers", "browser_reading", "install", "workers_outage", "mail", "outbox", "serve", "wish", "forgery"]
    .concat("wire", "auto", "whole_list", "pictures", "archive", "upgrade", "upgrade_format_2", "smoke")
    .map((name) => `tests/e2e/${name}_test.js`),
];
/** More than there are processors, since a test spends much of its time waiting. */
const JOBS = Deno.env.get("DENO_JOBS") ?? String(2 * navigator.hardwareConcurrency);

const given = Deno.env.get("MONITOR_BIN"), dist = join(ROOT, "dist");
const args = Deno.args.filter((arg) => arg !== "--no-build");
if (!given && args.length === Deno.args.length) await build(dist);
if (args.length === 0) args.push(...LONGEST, "tests");
const pool = given ? undefined : startPool(join(dist, "lib/main.js"));
const report = await Deno.makeTempFile({ suffix: ".xml" });
const { success } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--frozen", "--no-check", "--parallel", `--junit-path=${report}`, ...args],
  cwd: ROOT,
  env: {
    DENO_JOBS: JOBS,
    // Deno's look for a new version fills its store of authorities, after which it takes no --ca-file.
    DENO_NO_UPDATE_CHECK: "1",
    MONITOR_BIN: given ?? join(dist, "monitor"),
    WARM_POOL: pool?.socket ?? "",
  },
}).spawn().status;
await pool?.close();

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
