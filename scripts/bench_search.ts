/** `deno run -A scripts/bench_search.ts [WATCHES...]`: searching a year of daily changes, and what the index costs. */
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type Line, pack } from "../src/core/recorded/snapshot.ts";
import { Store, type Writer } from "../src/store/store.ts";
import { median, monitor, SCRATCH } from "./trial.ts";

const SIZES = Deno.args.length > 0 ? Deno.args.map(Number) : [100, 1_000];
const DAYS = 365, DAY_MS = 86_400_000, LINES = 30, WORDS_A_LINE = 12, VOCABULARY = 50_000, REPEATS = 9;
const CHINESE_EVERY = 10;

let seed = 1;
const random = () => (seed = seed * 48_271 % 2_147_483_647) / 2_147_483_647;
/** As in a language, the nth word is used about 1/n as often as the first. */
const rank = (among: number) => Math.floor(among ** random());
const spelled = (n: number) =>
  n === 1
    ? "the"
    : `${
      [...n.toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).reverse().join("")
    }ing`;
const character = (n: number) => String.fromCodePoint(0x4e00 + n);

function sentence(watch: number): Line {
  const text = watch % CHINESE_EVERY === 0
    ? `${Array.from({ length: 2 * WORDS_A_LINE }, () => character(rank(3_000))).join("")}。`
    : `${Array.from({ length: WORDS_A_LINE }, () => spelled(rank(VOCABULARY))).join(" ")}.`;
  return { text, depth: 2, tag: "p" };
}

/** Replaces one line of each page, or at first writes them all. */
function liveADay(tx: Writer, pages: Line[][], began: number): void {
  pages.forEach((lines, i) => {
    const watch = i + 1, isFirst = lines.length === 0;
    if (isFirst) {
      const spec = { name: `w${watch}`, url: `https://example.test/${watch}` };
      tx.append({ type: "watch_added", watch, data: { spec, by_check: false } });
      lines.push(...Array.from({ length: LINES }, () => sentence(watch)));
    } else lines[Math.floor(random() * LINES)] = sentence(watch);
    const text = pack({ version: 1, type: "html", lines }), { hash } = text;
    const seen = {
      began,
      kept: true,
      version: { hash, snapshot: text.id, raw_hash: hash, extractor: 3, subject: "" },
    };
    const silenced = { old_hash: hash, reason: "", diff: { added: [], removed: [], truncated: false } };
    tx.append(
      isFirst
        ? { type: "baseline_created", watch, data: seen }
        : { type: "changed_filtered", watch, data: { ...seen, ...silenced } },
    );
    tx.snapshots.put(text);
  });
}

const QUERIES = {
  "the commonest word": ["the"],
  "a rare word": [spelled(40_000)],
  "two common words": [spelled(30), spelled(40)],
  "a phrase of two common words": [`"${spelled(30)} ${spelled(40)}"`],
  "a word that is nowhere": ["absent"],
  "two Chinese characters": [character(20) + character(30)],
  "the commonest word, in one watch": ["the", "--watch", "w7"],
};

for (const size of SIZES) {
  const name = `store-${size}`,
    path = join(SCRATCH, name),
    pages = Array.from({ length: size }, (): Line[] => []);
  let now = Date.now() - (DAYS + 1) * DAY_MS;
  const author = { origin: "cli:benchmark", now: () => now };
  const live = async (days: number) => {
    const store = new Store(path, author, { create: true });
    for (let day = 0; day < days; day++) {
      await store.write(author, (tx) => liveADay(tx, pages, now += DAY_MS));
    }
    store.close();
  };
  const ms = async (...args: string[]) => (await monitor(name, ...args)).seconds * 1000;
  const report = (what: string, figure: number, unit = "ms") =>
    console.log(`${size} watches, ${what}: ${figure.toFixed(0)} ${unit}`);

  await live(DAYS);
  report("making the whole index", await ms("search", "absent"));
  const commands = Object.entries(QUERIES).map(([what, words]) => [what, "search", ...words]);
  for (const [what, ...args] of [["snapshot, for comparison", "snapshot", "w7"], ...commands]) {
    const times: number[] = [];
    for (let i = 0; i < REPEATS; i++) times.push(await ms(...args));
    report(what!, median(times));
  }
  await live(1);
  report("the first search after a day's changes", await ms("search", "absent"));
  report("pruning each watch's oldest text", await ms("prune", "--keep", String(DAYS)));
  using db = new DatabaseSync(path, { readOnly: true });
  const { bytes } = db.prepare("SELECT sum(pgsize) AS bytes FROM dbstat WHERE name LIKE 'search%'").get()!;
  report("the index", Number(bytes) / 1e6, "MB");
  report("the whole store", Deno.statSync(path).size / 1e6, "MB");
}
