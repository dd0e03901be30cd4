/** `deno run -A scripts/bench_store.ts [EVENTS]`: start-up, the cost of a long log, and the size of an observation. */
import { join } from "node:path";
import { diffLines } from "../src/change/diff.ts";
import { recordDiff } from "../src/change/record_diff.ts";
import { Store } from "../src/store/store.ts";
import { sha256 } from "../src/util/hash.ts";
import { lengthen } from "./long_log.ts";
import { BIN, environment, html, median, monitor, SCRATCH, serve, timed, watchAll } from "./trial.ts";

const EVENTS = Number(Deno.args[0] ?? 1_000_000), WATCHES = 100, REPEATS = 31;

const [origin] = serve((request) => html(`<p>Page ${request.url}`));
const urls = Array.from({ length: WATCHES }, (_, n) => `${origin}/${n}`);
const size = (store: string) => Deno.statSync(join(SCRATCH, store)).size;

let started = 0;
for (const [store, events] of [["small", 5_000], ["large", EVENTS]] as const) {
  await watchAll(store, urls);
  await monitor(store, "run");
  const opened = new Store(join(SCRATCH, store), { origin: "cli:benchmark", now: Date.now }, {
    create: false,
  });
  // The first watch is left for real checks.
  const watches = urls.map((url, n) => ({ id: n + 1, url })).slice(1);
  started = Date.now();
  await lengthen(opened, { events, watches, clock: Date.now });
  opened.close();
  // The worst reader for a listing: its cursor is at 0, and it has reviewed all but the latest item singly.
  await monitor(store, "edit", urls[1]!, "--tag", "one");
  await monitor(store, "ack", "--all", "--since", "1d", "--consumer", "single");
  const { items } = JSON.parse((await monitor(store, "--json", "inbox", "--status", "all")).stdout);
  await monitor(store, "ack", "--undo", `${items[0].seq}`, "--consumer", "single");
}

const lengthened = Date.now();
const empty = join(SCRATCH, "empty.js");
Deno.writeTextFileSync(empty, "");
const commands = Object.entries({
  "empty Deno script": () => timed(Deno.execPath(), ["run", "--no-config", empty]),
  "--version": () => monitor("small", "--version"),
  ...Object.fromEntries(
    [
      ["inbox"],
      ["inbox", "--consumer", "single"],
      ["inbox", "--tag", "one"],
      ["inbox", "--summary"],
      ["inbox", "--search", "absent"],
      ["status"],
      ["check", urls[0]!],
    ].flatMap((args) =>
      ["small", "large"].map((store) => [`${args.join(" ")}, ${store} store`, () => monitor(store, ...args)])
    ),
  ),
}).map(([name, run]) => ({ name, run, times: [] as number[] }));
// In turns, so that a slow moment of the machine falls on all of them alike.
for (let i = 0; i < REPEATS; i++) {
  for (const { run, times } of commands) times.push((await run()).seconds * 1000);
}
for (const { name, times } of commands) console.log(`${name}: ${median(times).toFixed(0)} ms`);

const log = join(SCRATCH, "log.jsonl"), halfway = new Date((lengthened + started) / 2).toISOString();
for (
  const [name, run] of Object.entries({
    log: () => timed("sh", ["-c", 'exec "$0" log > "$1"', BIN, log], environment("large")),
    verify: () => monitor("large", "verify"),
    replay: () => monitor("large", "replay"),
    "verify --file": () => monitor("large", "verify", "--file", log),
    "the first checkpoint": () => monitor("large", "checkpoint"),
    "a later checkpoint": () => monitor("large", "checkpoint"),
    evidence: () =>
      monitor("large", "evidence", urls[1]!, "--at", halfway, "--out", join(SCRATCH, "bundle.zip")),
    "replay --from": () => monitor("rebuilt", "replay", "--from", log),
  })
) {
  const { seconds, megabytes } = await run();
  console.log(`${name}, ${EVENTS} events: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`);
}

const RUNS = 30;
await watchAll("proved", urls, "--evidence");
await monitor("proved", "run");
for (const store of ["small", "proved"]) {
  const before = size(store);
  for (let i = 0; i < RUNS; i++) await monitor(store, "run", "--per-host", "20");
  if (store === "proved") await monitor(store, "checkpoint");
  const bytes = ((size(store) - before) / RUNS / WATCHES).toFixed(0);
  console.log(
    `an unchanged observation${store === "proved" ? ", with evidence and a checkpoint" : ""}: ${bytes} bytes`,
  );
}

const text = (seed: string, distinct: number) =>
  Array.from(
    { length: 100_000 },
    (_, n) => ({ text: `Line ${parseInt(sha256(seed + n).slice(0, 8), 16) % distinct}` }),
  );
for (const [name, distinct] of [["unrelated", 2 ** 32], ["repetitive", 50]] as const) {
  const [a, b] = [text("a", distinct), text("b", distinct)];
  const started = performance.now();
  recordDiff(diffLines(a, b), { before: a, after: b });
  console.log(`diff of two ${name} texts of 100,000 lines: ${(performance.now() - started).toFixed(0)} ms`);
}
