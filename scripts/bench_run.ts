/**
 * `deno run -A scripts/bench_run.ts PAGES [peers|ours|scale]`: times `monitor run`, whole process, over the HTML
 * files in the folder PAGES. `peers`, the default, runs urlwatch and changedetection.io beside it, which must be on
 * PATH. `scale` compares 1,000 and 10,000 watches.
 */
import { Buffer } from "node:buffer";
import { globSync } from "node:fs";
import { join } from "node:path";
import { html, monitor, SCRATCH, serve, sleep, type Timed, timed, watchAll } from "./trial.ts";

const [folder, mode = "peers"] = Deno.args;
if (!folder) throw new Error("Name a folder of HTML pages.");
const pages = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.endsWith(".html"))
  .sort()
  .map((name) => cutAtBodyEnd(Buffer.from(Deno.readFileSync(join(folder, name)))));
const HOSTS = 50, URLS = 200, REPEATS = 3;

/** Each URL's own text goes inside the body, since some parsers drop what follows it. */
function cutAtBodyEnd(page: Buffer): [Buffer, Buffer] {
  const found = page.toString("latin1").toLowerCase().lastIndexOf("</body");
  const at = found === -1 ? page.length : found;
  return [page.subarray(0, at), page.subarray(at)];
}

const site = { markup: 0, text: 0, latency: 0, etags: false };
const asked = new Set<string>();
const origins = serve(async (request) => {
  asked.add(request.url);
  if (site.latency > 0) await sleep(site.latency);
  const n = Number(new URL(request.url).pathname.slice(1));
  const etag = `"${site.markup}-${site.text}"`;
  if (site.etags && request.headers.get("if-none-match") === etag) {
    return new Response(null, { status: 304, headers: { etag } });
  }
  const own = Buffer.from(`<p>Copy ${n}, edition ${site.text}</p><!-- build ${site.markup} -->`);
  const [before, after] = pages[n % pages.length]!;
  return html(Buffer.concat([before, own, after]), site.etags ? { etag } : {});
}, HOSTS);
const urls = (count: number) => Array.from({ length: count }, (_, n) => `${origins[n % HOSTS]}/${n}`);

/** Sets a tool up with a fresh state, and returns what runs it once. */
type Tool = (state: string) => Promise<() => Promise<Timed>>;

const ours = (...options: string[]): Tool => async (state) => {
  await watchAll(state, urls(URLS), ...options);
  return async () => {
    const run = await monitor(state, "run", "--json");
    if (JSON.parse(run.stdout).checked !== URLS) throw new Error("not every page was checked");
    return run;
  };
};

const urlwatch = (method: string): Tool => (state) => {
  const path = (suffix: string) => join(SCRATCH, state + suffix);
  const jobs = urls(URLS).map((url) => `url: ${url}\nfilter:\n  - html2text:\n      method: ${method}\n`);
  Deno.writeTextFileSync(path(".yaml"), jobs.join("---\n"));
  const args = ["--urls", path(".yaml"), "--config", path(".config"), "--cache", path(".db")];
  return Promise.resolve(async () => {
    const run = await timed("urlwatch", args, { HOME: SCRATCH, no_proxy: "*" }),
      { code, stdout, stderr } = run;
    if (code !== 0 || /^\d+\. ERROR/m.test(stdout)) {
      throw new Error(`urlwatch failed: ${stderr}${stdout.slice(0, 500)}`);
    }
    return run;
  });
};

/** Its batch mode checks the watches, and then ends. It adds them in the first run. */
const changedetection: Tool = (state) => {
  const folder = join(SCRATCH, state);
  const args = ["-b", "-C", "-d", folder, "-h", "127.0.0.1", "-p", "0", "-l", "ERROR"];
  const env = { DISABLE_VERSION_CHECK: "yes", ALLOW_IANA_RESTRICTED_ADDRESSES: "yes", no_proxy: "*" };
  let watches = urls(URLS).flatMap((url) => ["-u", url]);
  return Promise.resolve(async () => {
    const run = await timed("changedetection.io", [...args, ...watches], { ...env, HOME: SCRATCH });
    watches = ["-r", "all"];
    if (globSync("*/history.txt", { cwd: folder }).length === URLS) return run;
    throw new Error(`changedetection.io did not read every page: ${run.stderr.slice(0, 500)}`);
  });
};

/** One pass through the kinds of work, each following on the one before. */
async function pass(tool: Tool): Promise<Record<string, Timed>> {
  Object.assign(site, { latency: 0, etags: false });
  const run = await tool(crypto.randomUUID());
  const after = async (change: Partial<typeof site>) => {
    Object.assign(site, change);
    asked.clear();
    const result = await run();
    if (asked.size !== URLS) throw new Error(`Only ${asked.size} pages were asked for.`);
    return result;
  };
  return {
    "First run": await after({}),
    "All markup changed, 200 ms latency": await after({ markup: site.markup + 1, latency: 200 }),
    "The same bytes, no validators": await after({ latency: 0 }),
    "All text changed": await after({ text: site.text + 1, etags: true }),
    "Every page answers 304": await after({}),
  };
}

if (mode === "scale") {
  for (const count of [1_000, 10_000]) {
    await watchAll(`${count}`, urls(count));
    for (const work of ["first run", "the same bytes"]) {
      const { seconds, megabytes } = await monitor(`${count}`, "run");
      console.log(`${count} watches, ${work}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`);
    }
  }
} else {
  const tools: Record<string, Tool> = { monitor: ours(), "--noise auto": ours("--noise", "auto") };
  if (mode === "peers") {
    Object.assign(tools, { "urlwatch re": urlwatch("re"), "urlwatch bs4": urlwatch("bs4"), changedetection });
  }
  // Deno compiles a new build once, and keeps the result.
  await pass(tools["--noise auto"]!);
  const passes: Record<string, Record<string, Timed>[]> = {};
  // In turns, so that a slow moment of the machine falls on all of them alike.
  for (let i = 0; i < REPEATS; i++) {
    for (const [name, tool] of Object.entries(tools)) {
      // One pass of the slowest takes minutes.
      if (i === 0 || tool !== changedetection) (passes[name] ??= []).push(await pass(tool));
    }
  }
  printTable("Seconds", passes, ({ seconds }) => seconds, 2);
  printTable("Peak memory, MB", passes, ({ megabytes }) => megabytes, 0);
  if (mode === "peers") {
    const ratio = ({ seconds }: Timed, i: number, work: string) =>
      seconds / passes.monitor![i]![work]!.seconds;
    printTable("Times as long as monitor", passes, ratio, 1);
  }
}

/** A row for each kind of work and a column for each tool, with the range over the passes. */
function printTable(
  title: string,
  passes: Record<string, Record<string, Timed>[]>,
  valueOf: (run: Timed, pass: number, work: string) => number,
  digits: number,
): void {
  const table: Record<string, Record<string, string>> = {};
  for (const [name, all] of Object.entries(passes)) {
    for (const work of Object.keys(all[0]!)) {
      const values = all.map((one, i) => valueOf(one[work]!, i, work));
      (table[work] ??= {})[name] = [Math.min(...values), Math.max(...values)].map((n) => n.toFixed(digits))
        .join(" to ");
    }
  }
  console.log(title);
  console.table(table);
}
