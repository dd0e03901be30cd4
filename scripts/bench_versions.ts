/**
 * `deno run -A scripts/bench_versions.ts size PAGE HISTORIES...`: the room that texts take here and in git.
 * `deno run -A scripts/bench_versions.ts read PAGE [VERSIONS]`: how long any one of many versions takes to read.
 * docs/performance.md gives the method.
 */
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Draft } from "../src/core/events.ts";
import { pack, type Snapshot, textOf } from "../src/core/recorded/snapshot.ts";
import { isoTime } from "../src/core/times/time.ts";
import { expand } from "../src/core/watch.ts";
import { findVersion } from "../src/app/history/versions.ts";
import { extract } from "../src/kinds/extract.ts";
import { Store, type Writer } from "../src/store/store.ts";

const HOUR = 3_600_000, START = Date.UTC(2020, 0), URL = "https://page.test/";
/** Every table that has a row for a text. The log's events are there whether or not a text is kept. */
const TABLES = ["snapshots", "packs", "packed", "snapshot_uses"];

const [mode, page, ...rest] = Deno.args;
if (!page || (mode !== "size" && mode !== "read")) {
  console.error("Usage: bench_versions.ts size PAGE HISTORIES... | read PAGE [VERSIONS]");
  Deno.exit(2);
}
const work = Deno.makeTempDirSync();
let now = START;
const author = { origin: "bench", now: () => now };

function read(file: string): Promise<Snapshot> {
  const body = { bytes: Deno.readFileSync(file), contentType: "text/html; charset=utf-8", url: URL };
  return extract(body, expand({ name: "page", url: URL }));
}

/** The page as it is read each hour, with the time in its third line. */
function* withClock(snapshot: Snapshot, count: number): Generator<Snapshot> {
  for (let i = 0; i < count; i++) {
    const time = isoTime(START + i * HOUR + i * 7_919_000 % 60_000);
    yield { ...snapshot, lines: snapshot.lines.toSpliced(2, 0, { text: `Generated at ${time}` }) };
  }
}

/** The captures in a folder, but for those whose text is that of the last. */
async function history(folder: string): Promise<Snapshot[]> {
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) =>
    name.endsWith(".html")
  );
  const all = await Promise.all(names.sort().map((name) => read(join(folder, name))));
  return all.filter(({ lines }, i) => i === 0 || textOf(lines) !== textOf(all[i - 1]!.lines));
}

function record(tx: Writer, watch: number, snapshot: Snapshot): void {
  const text = pack(snapshot), { id, hash } = text;
  const version = { hash, snapshot: id, raw_hash: hash, extractor: 3, subject: "" };
  now += HOUR;
  tx.append({ type: "baseline_refreshed", watch, data: { began: now, kept: true, reason: "", version } });
  tx.snapshots.put(text);
}

/** Makes a store with a watch for each page, and `batch` versions in a transaction. */
async function storeOf(name: string, pages: Iterable<Snapshot>[], batch = 1): Promise<string> {
  const path = join(work, `${name}.sqlite3`);
  // Each run is a process of its own under cron.
  const run = async (work: (tx: Writer) => unknown) => {
    const store = new Store(path, author, { create: true });
    await store.write(author, work).finally(() => store.close());
  };
  const added = (_: unknown, i: number): Draft => (
    { type: "watch_added", watch: i + 1, data: { spec: { name: `${i}`, url: URL }, by_check: false } }
  );
  await run((tx) => tx.append(...pages.map(added)));
  // The pages take turns, as in a run.
  for (let left = pages.map((one, i) => ({ watch: i + 1, versions: Iterator.from(one) })); left.length > 0;) {
    await run((tx) => {
      left = left.filter(({ watch, versions }) => {
        for (let i = 0; i < batch; i++) {
          const { done, value } = versions.next();
          if (done) return false;
          record(tx, watch, value);
        }
        return true;
      });
    });
  }
  return path;
}

/** What those tables and their indexes take: their rows alone, and their pages with all the unused room in them. */
function roomIn(path: string): { rows: number; pages: number } {
  using db = new DatabaseSync(path);
  return db.prepare(
    `SELECT sum(pgsize - unused) AS rows, sum(pgsize) AS pages FROM dbstat JOIN sqlite_schema USING (name)
     WHERE tbl_name IN (SELECT value FROM json_each(?))`,
  ).get(JSON.stringify(TABLES)) as { rows: number; pages: number };
}

/** One repository, with a file for each page and a commit for each version. Gives the sizes of its pack and index. */
async function roomInGit(name: string, pages: Snapshot[][]): Promise<number[]> {
  const cwd = join(work, name), env = { GIT_CONFIG_GLOBAL: "/dev/null" };
  const git = async (args: string[], input = "") => {
    const child = new Deno.Command("git", { args, cwd, env, stdin: "piped" }).spawn();
    await new Blob([input]).stream().pipeTo(child.stdin);
    if (!(await child.status).success) throw new Error(`git ${args[0]} failed`);
  };
  Deno.mkdirSync(cwd);
  await git(["init", "--quiet", "--bare", "--initial-branch=main"]);
  let time = START / 1000;
  const commits = pages.flatMap((versions, file) =>
    versions.map(({ lines }) => {
      const text = textOf(lines), size = new TextEncoder().encode(text).length;
      return `commit refs/heads/main\ncommitter a <a> ${time +=
        3600} +0000\ndata 0\nM 644 inline ${file}\ndata ${size}\n${text}\n`;
    })
  );
  await git(["fast-import", "--quiet"], commits.join(""));
  await git(["gc", "--quiet", "--aggressive", "--prune=now"]);
  const folder = join(cwd, "objects/pack"), files = [...Deno.readDirSync(folder)].map(({ name }) => name);
  return [".pack", ".idx"].map((end) =>
    Deno.statSync(join(folder, files.find((file) => file.endsWith(end))!)).size
  );
}

async function compareSizes(name: string, pages: Snapshot[][]): Promise<Record<string, string | number>> {
  const path = await storeOf(name, pages), [pack, index] = await roomInGit(name, pages);
  const text = pages.flat().reduce(
    (sum, { lines }) => sum + new TextEncoder().encode(textOf(lines)).length,
    0,
  );
  const { rows, pages: all } = roomIn(path), empty = roomIn(await storeOf("empty", [])).pages;
  return {
    name,
    versions: pages.flat().length,
    text,
    rows,
    "git pack": pack!,
    growth: all - empty,
    "pack and index": pack! + index!,
    "search index": await roomOfSearch(path),
  };
}

/** All the pages of the search index, once it has every version. */
async function roomOfSearch(path: string): Promise<number> {
  const store = new Store(path, author, { create: false }), index = await store.searchIndex();
  while (store.read(() => index.isBehind())) await index.catchUp({}, Infinity);
  store.close();
  using db = new DatabaseSync(path);
  return Number(
    db.prepare("SELECT sum(pgsize) AS bytes FROM dbstat WHERE name GLOB 'search_*'").get()!.bytes,
  );
}

/** Each read has a store that has just been opened, and finds the version by a time. */
async function timeReads(snapshot: Snapshot, count: number): Promise<Record<string, number>> {
  const first = now + HOUR, path = await storeOf(`read-${count}`, [withClock(snapshot, count)], 1_000);
  const times = Array.from({ length: 500 }, (_, i) => {
    const store = new Store(path, author, { create: false }), at = isoTime(first + i * 7_919 % count * HOUR);
    const began = performance.now();
    store.read((tx) =>
      tx.snapshots.get(findVersion(tx, tx.watches.byId(1)!, at, now).data.version.snapshot)!.lines
    );
    const ms = performance.now() - began;
    store.close();
    return Number(ms.toFixed(1));
  }).sort((a, b) => a - b);
  return {
    versions: count,
    "median ms": times[250]!,
    "longest ms": times.at(-1)!,
    bytes: roomIn(path).pages,
  };
}

try {
  const snapshot = await read(page), rows = [];
  if (mode === "read") {
    const count = Number(rest[0] ?? 100_000);
    for (const versions of [count / 10, count]) rows.push(await timeReads(snapshot, versions));
  } else {
    for (const folder of rest) {
      const folders = [...Deno.readDirSync(folder)].filter(({ name }) =>
        name !== "licenses" && !name.includes(".")
      );
      const pages = await Promise.all(
        folders.map(({ name }) => name).sort().map((name) => history(join(folder, name))),
      );
      rows.push(await compareSizes(basename(folder), pages));
    }
    rows.push(await compareSizes("clock", [[...withClock(snapshot, 1_000)]]));
  }
  console.table(rows);
} finally {
  Deno.removeSync(work, { recursive: true });
}
