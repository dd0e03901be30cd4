/** `deno run -A scripts/bench_serve.ts [WATCHES] [CHECKS]`: the server at rest and at work, on a large store. */
import { startViewer } from "../tests/support/viewer.js";
import { html, median, monitor, serve, sleep, statusField, watchAll } from "./trial.ts";
import { startServer } from "./web_client.ts";

const WATCHES = Number(Deno.args[0] ?? 10_000), CHECKS = Number(Deno.args[1] ?? 100_000);
const STORE = "large", CHANGES_EACH = 5, TAGS = 10, HOSTS = 50;
/** Longer than the workers wait before they end. */
const SETTLE_MS = 40_000, IDLE_MS = 60_000, TICKS_A_SECOND = 100;

let edition = 0, fetches = 0;
const filler = Array.from({ length: 40 }, (_, i) => `<p>Clause ${i} of these terms has stood for years.`)
  .join("");
const origins = serve((request) => {
  fetches++;
  // Once the store is made, every page has to be read again, and one in a hundred has changed.
  const n = Number(new URL(request.url).pathname.slice(1)),
    fee = n % 100 === 0 ? edition : Math.min(edition, CHANGES_EACH);
  return html(
    `<!-- ${edition} --><h1>Terms of shop ${n}</h1>${filler}<h2>Fees</h2><p>A return costs ${fee} euros.`,
  );
}, HOSTS);
const urls = Array.from({ length: WATCHES }, (_, n) => `${origins[n % HOSTS]}/${n}`);
for (let tag = 0; tag < TAGS; tag++) {
  await watchAll(
    STORE,
    urls.slice(tag * WATCHES / TAGS, (tag + 1) * WATCHES / TAGS),
    "--tag",
    `tag${tag}`,
    "--every",
    "1d",
  );
}
for (; edition <= CHANGES_EACH; edition++) await monitor(STORE, "run", "--all");
await monitor(STORE, "ack", "--all", "--tag", "tag0");

const server = startServer(STORE), link = (await server.ready).link!;
const megabytes = () => Math.round(statusField(server.pid, "VmRSS")! / 1024);
const pick = (most: number) => 1 + Math.floor(Math.random() * most);

async function atRest(when: string): Promise<void> {
  const ticks = () =>
    Deno.readTextFileSync(`/proc/${server.pid}/stat`).split(" ").slice(13, 15).reduce(
      (sum, n) => sum + Number(n),
      0,
    );
  await sleep(SETTLE_MS);
  const before = ticks();
  await sleep(IDLE_MS);
  const percent = (ticks() - before) / TICKS_A_SECOND / (IDLE_MS / 1000) * 100;
  console.log(`Idle ${when}: ${megabytes()} MB, ${percent.toFixed(2)}% of a core`);
}

/** Has the server check every watch once. */
async function checkAll(): Promise<void> {
  const goal = fetches + WATCHES;
  edition++;
  await server.call("POST /watches/bulk", { action: "check", matching: {} });
  while (fetches < goal) await sleep(100);
  await sleep(500);
}

const READS: Record<string, () => string> = {
  "Pulse": () => "/pulse",
  "Inbox by watch": () => "/inbox/groups?limit=25",
  "Inbox, one tag": () => "/inbox/groups?limit=25&tags=tag3",
  "Inbox, as the command line": () => "/inbox",
  "Inbox search, one page": () => "/inbox/latest?search=absent",
  "A change": () => `/inbox/${pick(WATCHES * CHANGES_EACH)}`,
  "Its difference": () => `/inbox/${pick(WATCHES * CHANGES_EACH)}/diff`,
  "Watches by name": () => "/watches",
  "Watches, searched and sorted": () => "/watches?search=12&sort=changed",
  "A watch": () => `/watches/${pick(WATCHES)}`,
  "Its history": () => `/watches/${pick(WATCHES)}/history`,
};

/** The 95th percentile of each read, for as long as `work` takes. */
async function readsDuring(work: Promise<unknown>): Promise<Record<string, number>> {
  const times = new Map(Object.keys(READS).map((name) => [name, [] as number[]]));
  let busy = true;
  work.finally(() => busy = false);
  while (busy) {
    for (const [name, path] of Object.entries(READS)) {
      const started = performance.now(), { error } = await server.call<{ error?: object }>(`GET ${path()}`);
      if (error) throw new Error(JSON.stringify(error));
      times.get(name)!.push(performance.now() - started);
      await sleep(20);
    }
  }
  const p95 = (all: number[]) => Math.round(all.toSorted((a, b) => a - b)[Math.floor(all.length * 0.95)]!);
  return {
    ...Object.fromEntries([...times].map(([name, all]) => [name, p95(all)])),
    "All": p95([...times.values()].flat()),
  };
}

const SCREENS = {
  "/": ".item",
  "/?view=all&tag=tag3": ".item",
  "/changes/77": ".diff ins",
  "/watches": "tbody tr",
  "/watches/77": ".history li",
  "/watches/77/edit": "form input",
  "/add": ".url-box",
  "/alerts": ".notice",
  "/settings?view=data": ".drop",
};

/** From a fresh load to the screen's content, as the median of five. */
async function screenTimes(): Promise<Record<string, number>> {
  await using viewer = await startViewer();
  await viewer.tab.goto(link);
  const times: Record<string, number> = {};
  for (const [path, content] of Object.entries(SCREENS)) {
    const all: number[] = [];
    for (let i = 0; i < 5; i++) {
      const started = performance.now();
      await viewer.tab.goto(new URL(path, link).href);
      await viewer.tab.waitForSelector(content);
      all.push(performance.now() - started);
    }
    times[path] = Math.round(median(all));
  }
  return times;
}

await atRest("after its start");
const stages = [];
for (let checks = WATCHES; checks <= CHECKS; checks += WATCHES) {
  const samples: number[][] = [], started = performance.now();
  const sampler = setInterval(
    () => samples.push([megabytes(), [...Deno.readDirSync(`/proc/${server.pid}/fd`)].length]),
    250,
  );
  await checkAll();
  clearInterval(sampler);
  const [memory, descriptors] = [0, 1].map((i) => median(samples.map((sample) => sample[i]!)));
  stages.push({ checks, seconds: Math.round((performance.now() - started) / 1000), MB: memory, descriptors });
}
console.table(stages);
await atRest(`after ${CHECKS} checks`);

const own = await readsDuring(checkAll().then(checkAll));
const other = await readsDuring((edition++, monitor(STORE, "run", "--all")));
console.table(
  Object.fromEntries(
    Object.keys(own).map((
      name,
    ) => [name, { "own checks, ms": own[name], "a run beside it, ms": other[name] }]),
  ),
);

const quiet = await screenTimes();
let looking = true;
const working = (async () => {
  while (looking) await checkAll();
})();
const busy = await screenTimes().finally(() => looking = false);
await working;
console.table(
  Object.fromEntries(
    Object.keys(quiet).map((path) => [path, { "quiet, ms": quiet[path], "while checking, ms": busy[path] }]),
  ),
);
Deno.kill(server.pid, "SIGTERM");
await server.ended;
Deno.exit(0);
