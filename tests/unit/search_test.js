import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { archive } from "../../src/app/audit/archive.ts";
import { prune, replay, verify } from "../../src/app/audit/audit.ts";
import { record } from "../../src/app/checking/record.ts";
import { readLines } from "../../src/app/history/diff_in_context.ts";
import { diffVersions } from "../../src/app/history/diff_versions.ts";
import { readHistory, readVersion } from "../../src/app/history/history.ts";
import { indexAfterRun, indexMeanwhile } from "../../src/app/history/indexing.ts";
import { search } from "../../src/app/history/search.ts";
import { readTimeline } from "../../src/app/history/watch_timeline.ts";
import { listInbox } from "../../src/app/review/inbox.ts";
import { readRegister } from "../../src/app/review/register.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { removeWatches } from "../../src/app/watches/remove_watch.ts";
import { upsertWatch } from "../../src/app/watches/save_watch.ts";
import { pack } from "../../src/core/recorded/snapshot.ts";
import { wentWords } from "../../src/core/search_words.ts";
import { Query, tokensOf } from "../../src/language/search.ts";
import { blindSpots, registerPage } from "../../src/report/register.ts";
import { contextFor } from "../support/context.js";
import { findingFor } from "../support/history.js";

const DAY = 86_400_000, START = Date.parse("2026-03-01T09:30:20Z");
const dayOf = (iso) => iso && (Date.parse(iso) - START) / DAY;
const rows = (length, distinct = length) => Array.from({ length }, (_, n) => `Row ${n % distinct}.`);

/** A store in which each reading is a day after the last. The first is on day 0. */
function newStore() {
  const dir = Deno.makeTempDirSync(), path = join(dir, "store");
  let now = START - DAY;
  const runtime = new Runtime({ statePath: path, env: {} }, () => now), context = contextFor(runtime);
  const commit = (name, look) => {
    now += DAY;
    const state = context.read((tx) => tx.watches.byName(name));
    return Promise.resolve(look(state))
      .then((look) => context.write((tx) => record(tx, { state, ...look }, now, () => "")));
  };
  return {
    ...{ context, dir, path },
    add: (name, options) => upsertWatch(context, { name, url: `https://${name}.test/`, ...options }),
    async see(name, ...texts) {
      const read = (id) => context.read((tx) => tx.snapshots.json(id));
      for (const text of texts) {
        await commit(
          name,
          (state) => findingFor(state, text.split("\n").map((text) => ({ text })), { read }),
        );
      }
    },
    /** Many quiet versions of a watch at once, each with one line. */
    flood: (watch, texts) =>
      context.write((tx) => {
        for (const text of texts) {
          const packed = pack({ version: 1, type: "text", lines: [{ text }] }), { hash, id } = packed;
          const version = { hash, snapshot: id, raw_hash: hash, extractor: 3, subject: "" };
          tx.append({
            type: "baseline_refreshed",
            watch,
            data: { began: 1, kept: true, reason: "", version },
          });
          if (!tx.snapshots.has(id)) tx.snapshots.put(packed);
        }
      }),
    waiting: async () => (await context.store.searchIndex()).countWaiting(),
    fail: (name) =>
      commit(
        name,
        () => ({
          finding: { error: { code: "timeout", message: "Too slow." }, counted: true },
          snapshots: [],
        }),
      ),
    import: (watch, day, text, nextDay) =>
      context.write((tx) => {
        const packed = pack({ version: 1, type: "text", lines: text.split("\n").map((text) => ({ text })) });
        const data = {
          source: "other",
          seen_at: START + day * DAY,
          replaced_at: nextDay && START + nextDay * DAY,
          version: { hash: packed.hash, snapshot: packed.id },
        };
        tx.append({ type: "version_imported", watch, data });
        tx.snapshots.put(packed);
      }),
    matches: async (words, more) => (await search(context, { words, ...more })).matches,
    async spans(words, more) {
      return (await this.matches(words, more)).map((
        one,
      ) => [one.line, dayOf(one.first_seen_at), dayOf(one.gone_at)]);
    },
    async [Symbol.asyncDispose]() {
      await runtime[Symbol.asyncDispose]();
      Deno.removeSync(dir, { recursive: true });
    },
  };
}

Deno.test("a search gives each stretch in which a line stood, with its section, also of a removed watch", async () => {
  await using store = newStore();
  await store.add("terms");
  await store.see(
    "terms",
    "# Fees\nNone.",
    "# Fees\nA refund costs 5.",
    "# Costs\nA refund costs 5.",
    "# Fees\nNone.",
  );
  assert.deepEqual(await store.spans("refund"), [["A refund costs 5.", 1, 3]]);
  await store.see("terms", "# Fees\nA refund costs 5.");
  await removeWatches(store.context, ["terms"]);
  const [again, once] = await store.matches("REFUND");
  assert.deepEqual([again.section, dayOf(again.first_seen_at), again.gone_at, again.removed], [
    "Fees",
    4,
    null,
    true,
  ]);
  assert.deepEqual([once.section, once.marks, once.maybe_earlier], ["Costs", [[2, 8]], undefined]);
  assert.equal((await store.matches("none")).at(-1).maybe_earlier, true);
  assert.equal((await store.matches("refund", { limit: 1, offset: 1 }))[0].first_version, once.first_version);
  await store.add("terms");
  await store.see("terms", "Another page.");
  assert.match(readVersion(store.context, "terms", "2026-03-02").text, /refund/, "the name's earlier watch");
});

Deno.test("case, accents and the lack of spaces do not matter, and no sign is an operator", async () => {
  await using store = newStore();
  await store.add("w");
  const lines = [
    "Protection des DONNÉES personnelles.",
    "Große Straße in Łódź.",
    "本网站的隐私政策已更新。",
    "東京都のデータ保護について。",
    "개인정보처리방침을 읽어 주세요.",
    "Η ΟΔΌΣ ΜΑΣ.",
    "Cats OR dogs, NEAR(a b) and c++ for $30.",
    "It costs 300 €.",
  ];
  await store.see("w", lines.join("\n"));
  for (
    const [words, ...expected] of [
      ["donnees", 0],
      ["personn protection", 0],
      ['"des données"', 0],
      ['"données des"'],
      ["strasse lodz", 1],
      ["隐私", 2],
      ["私政策", 2],
      ["新", 2],
      ["隐策"],
      ["京都 ﾃﾞｰﾀ", 3],
      ["정보", 4],
      ["οδος", 5],
      ["cats OR dogs", 6],
      ["cats OR données"],
      ["NEAR(a", 6],
      ["c++", 6],
      ["30", 6],
      ["€", 7],
      ['"cats', 6],
      ["cat*"],
      ["-cats"],
      ["words:cats"],
      ["w1"],
      ["*"],
    ]
  ) assert.deepEqual((await store.matches(words)).map(({ line }) => lines.indexOf(line)), expected, words);
  await assert.rejects(store.matches(' "" '), /at least one word/);
});

Deno.test("fuzz: the index has every token that a search needs of a line which it matches", () => {
  const text = (maxLength) =>
    fc.string({ unit: fc.constantFrom(..."abÉß1２ -'東京デｰ\u0301ก𠮷\",", "000", "a-b"), maxLength });
  let matched = 0;
  fc.assert(
    fc.property(text(12), fc.nat(11), fc.nat(5), (line, from, length) => {
      const typed = [...line].slice(from, from + length + 1).join("");
      const query = new Query(from % 2 ? typed : typed.replace(/[-,]/, "")), held = tokensOf(line);
      if (query.terms.length === 0 || !query.matches(line)) return;
      matched++;
      for (const { text, stem } of query.tokens) {
        assert.ok(held.some((one) => stem ? one.startsWith(text) : one === text));
      }
    }),
    { seed: 1, numRuns: 3_000 },
  );
  assert.ok(matched > 300);
});

Deno.test("a word is found with or without its hyphens, and a number with or without signs between its thousands", async () => {
  await using store = newStore();
  await store.add("w");
  const lines = [
    "By e-mail.",
    "By email.",
    "Fee 1,000.",
    "Fee 1000.",
    "Fee 1.000,50.",
    "Fee 1,000,000.",
    "Fee 21,000.",
  ];
  await store.see("w", lines.join("\n"));
  const found = async (words) => (await store.matches(words)).map(({ line }) => lines.indexOf(line)).sort();
  assert.deepEqual(await found("email"), [0, 1]);
  assert.deepEqual(await found('"by e-mail"'), [0, 1]);
  assert.deepEqual(await found("mail"), [0]);
  assert.deepEqual(await found("1000"), [2, 3, 4]);
  assert.deepEqual(await found("1,000"), [2, 3, 4, 5]);
  assert.deepEqual(new Query("email 1000").marksIn("E-mail us 1,000"), [[0, 6], [10, 15]]);
});

Deno.test("an outage is told with a date inside it, on the timeline and in the register, also once it is archived", async () => {
  await using store = newStore();
  await store.add("w", { fail_after: 100 });
  await store.see("w", "Fee 5.", "Fee 5.");
  for (let day = 2; day < 62; day++) await store.fail("w");
  await store.see("w", "Fee 6.", "Fee 6.", "Fee 6.");
  const failures = (context) => readTimeline(context, "w").happenings.find(({ failed }) => failed).failed;
  const register = (context) => readRegister(context, { since: "2026-03-02", until: "2026-03-10" });
  const to = join(store.dir, "archive"), { context } = store;
  for (const step of [() => {}, () => archive(context, { before: "1d", to })]) {
    await step();
    const { text, last_seen_at, failed_checks, notes } = readVersion(context, "w", "5 March 2026");
    assert.deepEqual([text, dayOf(last_seen_at), failed_checks], ["Fee 5.", 1, 60]);
    assert.match(notes[0], /may not have shown this text then.*found another text.*Too slow/);
    assert.equal(readVersion(context, "w", "20260301").notes, undefined);
    assert.match(
      (await diffVersions(context, { name: "w", from: "2026-03-05" })).diff.notes[0],
      /60 checks failed/,
    );
    const [six, five] = await store.matches("fee");
    assert.deepEqual([six.maybe_earlier, six.last_seen_at, dayOf(five.last_seen_at)], [true, undefined, 1]);
    const { count, first_at, at } = failures(context);
    assert.deepEqual([count, dayOf(first_at), dayOf(at)], [60, 2, 61]);
    assert.match(registerPage(register(context)), /read 1 time, 8 checks failed/);
    assert.match(blindSpots(register(context))[0], /"w" in this period failed.*last read at 2026-03-02/);
  }
  Deno.renameSync(to, `${to}-away`);
  await using runtime = new Runtime({ statePath: store.path, env: {} }, context.runtime.now);
  const later = contextFor(runtime);
  assert.equal(failures(later).archived, true);
  assert.match(readVersion(later, "w", "2026-03-05").notes[0], /archive cannot be read/);
  assert.match(registerPage(register(later)), /archive cannot be read/);
});

Deno.test("a time that may not mean what was wanted says so, and so does a change of address", async () => {
  await using store = newStore();
  await store.add("w");
  await store.see("w", "One.");
  await store.add("w", { url: "https://other.test/" });
  assert.equal(wentWords((await store.matches("one"))[0], String), "there before the watch moved");
  await store.see("w", "Two.");
  const notes = (at) => String(readVersion(store.context, "w", at).notes);
  assert.match(notes("2027-05-01"), /in the future/);
  assert.equal(notes("today"), "undefined");
  assert.match(notes("3m"), /3m is 3 minutes.*former address, https:\/\/w\.test/);
  assert.throws(() => notes("2026"), /no version 2026.*write 2026-12/);
  const { diff } = await diffVersions(store.context, { name: "w", from: "a year ago" });
  assert.deepEqual([diff.from.url, diff.to.url, diff.removed], ["https://w.test/", "https://other.test/", [
    "One.",
  ]]);
  assert.match(diff.notes[0], /from its first version/);
});

Deno.test("a text that a watch has pruned is gone for it and is counted, though another watch keeps the same", async () => {
  await using store = newStore();
  for (const name of ["a", "b"]) {
    await store.add(name);
    await store.see(name, "One.", "Two.");
  }
  assert.equal((await prune(store.context, { keep: 0, watch: "a" })).pruned, 1);
  assert.throws(() => readVersion(store.context, "a", "2026-03-01"), /Z\) was pruned/);
  assert.deepEqual(readHistory(store.context, "a", {}).history.map(({ stored }) => stored), [true, false]);
  assert.deepEqual((await store.matches("one")).map(({ name }) => name), ["b"]);
  assert.equal(readVersion(store.context, "b", "2026-03-03").text, "One.");
});

Deno.test("a text that an import lacks is a gap for dates and for search, until it is imported too", async () => {
  await using store = newStore();
  await store.add("w");
  await store.import(1, -30, "Clause one.", -20);
  await store.import(1, -10, "Clause three.");
  const ends = async () => {
    const { matches, unstored_versions } = await search(store.context, { words: "clause" });
    return [unstored_versions, matches.map((one) => wentWords(one, dayOf)).sort()];
  };
  assert.throws(() => readVersion(store.context, "w", "2026-02-14"), /did not come with the import/);
  assert.equal(readVersion(store.context, "w", "2026-02-04").text, "Clause one.");
  assert.deepEqual(await ends(), [1, ["in the last text that is stored", "not in the text of -10"]]);
  await store.import(1, -20, "Clause two.", -10);
  assert.equal(readVersion(store.context, "w", "2026-02-14").text, "Clause two.");
  assert.deepEqual(await ends(), [0, ["gone -10", "gone -20", "in the last text that is stored"]]);
});

Deno.test("a name's history goes on, page by page, into the watch that had it before", async () => {
  await using store = newStore();
  await store.add("w");
  await store.see("w", "One.", "Two.");
  await removeWatches(store.context, ["w"]);
  await store.add("w");
  await store.see("w", "Three.");
  const days = [];
  let page;
  while (page?.has_more ?? true) {
    page = readHistory(store.context, "w", { limit: 1, before: page?.history[0].version });
    days.push(dayOf(page.history[0].at));
  }
  assert.deepEqual(days, [2, 1, 0]);
});

Deno.test("words are found across a wrap, and a rewrap does not end them", async () => {
  await using store = newStore();
  await store.add("w");
  await store.see(
    "w",
    "Welcome.",
    "You have the right to cancel within thirty days of the order, without\ngiving a reason. Postage is paid by us.",
    "You have the right to cancel within thirty\ndays of the order, without giving a reason.\nPostage is paid by us.",
    "You have the right to\ncancel within thirty days of the order,\nwithout giving a reason. Postage is paid by us.",
  );
  for (const words of ["thirty days", '"right to cancel"', "without giving", "postage"]) {
    assert.deepEqual((await store.spans(words)).map(([, ...days]) => days), [[1, null]], words);
  }
  const { lines } = await readLines(store.context, "w", undefined, { since: true });
  assert.deepEqual(lines.map(({ since }) => dayOf(since.first_seen_at)), [1, 1, 1]);

  await store.see(
    "w",
    "You have no right to\ncancel within thirty days of the order,\nunless a with-\ndrawal is agreed.\n个人信\n息",
  );
  assert.deepEqual(await store.spans("right to cancel").then((all) => all.map(([, ...days]) => days)), [[
    4,
    null,
  ], [1, 4]]);
  assert.deepEqual(await store.spans("withdrawal"), [["unless a withdrawal is agreed.", 4, null]]);
  assert.deepEqual(await store.spans("信息"), [["个人信息", 4, null]]);
  assert.deepEqual(await store.spans("agreed 个人"), [], "these two lines are no sentence");
});

Deno.test("a very long line is shown around its words, and a very long text is indexed in steps", async () => {
  await using store = newStore();
  await store.add("w");
  const filler = "lorem ipsum ".repeat(1_000), many = Array.from({ length: 6_000 }, (_, n) => `Row ${n}.`);
  await store.see("w", [`${filler}needle ${filler}`, ...many].join("\n"));
  const [{ line, marks: [[start, end]] }] = await store.matches("needle");
  assert.deepEqual([line.length, line.slice(start, end)], [2_000, "needle"]);
  assert.deepEqual(await store.spans("row 5999"), [["Row 5999.", 0, null]]);
});

Deno.test("an imported past is searched before a watch's own, and is marked", async () => {
  await using store = newStore();
  await store.add("w");
  await store.see("w", "Free returns.", "Paid returns.");
  assert.equal((await store.matches("returns")).length, 2);
  await store.import(1, -5, "Free returns.");
  await store.import(1, -9, "No returns.");
  assert.deepEqual(await store.spans("returns"), [["Paid returns.", 1, null], ["No returns.", -9, -5], [
    "Free returns.",
    -5,
    1,
  ]]);
  assert.deepEqual((await store.matches("returns")).map((one) => one.imported_from), [
    undefined,
    "other",
    "other",
  ]);
  const { lines: [{ since }] } = await readLines(store.context, "w", "2026-02-25", { since: true });
  assert.equal(dayOf(since.first_seen_at), -5);
  assert.equal(readTimeline(store.context, "w").happenings.at(-1).folded.count, 2);
});

Deno.test("a text that is dropped leaves none of its words in the file, and a search says what it could not see", async () => {
  await using store = newStore();
  await store.add("pruned");
  await store.add("brief", { keep: 1, ignore: ["Saying"] });
  await store.add("blind", { keep: 0 });
  const long = (text) => `${text}\n${Array.from({ length: 400 }, (_, n) => `Clause ${n}.`).join("\n")}`;
  await store.see("pruned", long("Hello."), long("Goodbye."));
  await store.see("brief", "Shop.\nSaying xylophonist.");
  await store.see("blind", "Quizzical.");
  assert.equal((await store.matches("xylophonist")).length, 1);
  await store.see("brief", "Shop.\nSaying drummer.");
  await prune(store.context, { keep: 1 });
  const file = Buffer.from(Deno.readFileSync(store.path)).toString("latin1");
  using db = new DatabaseSync(store.path, { readOnly: true });
  const words = db.prepare("SELECT block FROM search_words_data").all().map(({ block }) => Buffer.from(block))
    .join();
  assert.doesNotMatch(words, /ylophonist|uizzical|ello/);
  assert.ok(file.includes("oodbye"));
  const { matches, unstored_versions } = await search(store.context, { words: "goodbye" });
  assert.deepEqual([matches[0].maybe_earlier, unstored_versions], [true, 3]);
  await verify(store.context);
});

Deno.test("a damaged index stops no check, and is made again", async () => {
  await using store = newStore();
  await store.add("w", { keep: 1, ignore: ["Saying"] });
  await store.see("w", "Shop.\nSaying one.");
  await store.matches("shop");
  using db = new DatabaseSync(store.path);
  db.exec("DROP TABLE search_spans");
  await store.see("w", "Shop.\nSaying two.");
  assert.deepEqual(await store.spans("saying"), [["Saying two.", 1, null]]);
  db.exec("UPDATE search_spans SET text = 'Saying lies.'");
  await replay(store.context);
  assert.deepEqual(await store.spans("saying"), [["Saying two.", 1, null]]);
});

Deno.test("a run leaves the index alone until it is far behind", async () => {
  await using store = newStore();
  await store.add("w");
  await store.see("w", "Hello.");
  const index = await store.context.store.searchIndex(),
    isBehind = () => store.context.read(() => index.isBehind());
  await indexAfterRun(store.context, { ms: 1e9, changes: 0 });
  assert.ok(isBehind());
  const rest = { type: "unchanged", watch: 1, data: { began: 0 } };
  await store.context.write((tx) => tx.append(...Array(2_100).fill(rest)));
  await indexAfterRun(store.context, { ms: 1e9, changes: 0 });
  assert.ok(!isBehind());
});

Deno.test("however quick a run is, it reads more versions than it found changes, and a search tells its progress", async () => {
  await using store = newStore();
  await store.add("w");
  await store.flood(1, rows(2_100, 1));
  await indexAfterRun(store.context, { ms: 0, changes: 1_050 });
  const index = await store.context.store.searchIndex();
  assert.ok(!store.context.read(() => index.isBehind()));
  await store.flood(1, ["One.", "Two."]);
  const told = [];
  await search(store.context, { words: "two" }, (...progress) => told.push(progress));
  assert.deepEqual(told.at(-1), [2, 2]);
});

Deno.test("a routine prune leaves nothing to read again, and neither a large one nor a replay makes a search need the archive", async () => {
  await using store = newStore();
  await store.add("w", { ignore: ["Row"] });
  await store.add("other");
  await store.see("w", "Row first.", "Row second.", "Row third.");
  await store.flood(1, [...rows(2_010, 1), "Last."]);
  await store.flood(2, rows(8_100, 1));
  await store.see("other", "The end.");
  const to = join(store.dir, "archive");
  await archive(store.context, { before: "1ms", to });
  await replay(store.context);
  Deno.renameSync(to, `${to}-away`);
  await using runtime = new Runtime({ statePath: store.path, env: {} }, store.context.runtime.now);
  const context = contextFor(runtime);
  const find = async (words) => (await search(context, { words })).matches.map(({ name }) => name);
  assert.deepEqual(await find("row 0"), ["other", "w"]);

  await prune(context, { watch: "w", keep: 1 });
  assert.equal(await store.waiting(), 0);
  assert.deepEqual(await find("row 0"), ["other"]);
  await prune(context, { watch: "other", keep: 1 });
  assert.equal(await store.waiting(), 2);
  assert.deepEqual([await find("row 0"), await find("last")], [[], ["w"]]);
});

Deno.test("a pruned text that returns is found in its earlier versions too, as after a replay", async () => {
  await using store = newStore();
  await store.add("w");
  await store.see("w", "Alpha.", "Beta.", "Gamma.");
  await store.matches("alpha");
  await prune(store.context, { keep: 1 });
  await store.see("w", "Alpha.");
  await indexMeanwhile(store.context);
  assert.deepEqual(await store.spans("alpha"), [["Alpha.", 3, null], ["Alpha.", 0, 2]]);
  const answer = await search(store.context, { words: "alpha" });
  assert.equal(answer.unstored_versions, 1);
  await replay(store.context);
  assert.deepEqual(await search(store.context, { words: "alpha" }), answer);
});

Deno.test("a line is credited to the address that had it, and ends when the watch moves", async () => {
  await using store = newStore();
  const [a, b] = ["https://a.test/", "https://b.test/"];
  await store.add("w", { url: a });
  await store.see("w", "Alpha.\nShared.");
  await store.add("w", { url: b });
  await store.see("w", "Beta.\nShared.", "Gamma.\nShared.");
  const found = async (words) =>
    (await store.matches(words)).map((
      one,
    ) => [one.url, one.former_url, dayOf(one.first_seen_at), dayOf(one.gone_at), one.moved]);
  assert.deepEqual(await found("alpha"), [[a, true, 0, 1, true]]);
  assert.deepEqual(await found("shared"), [[b, undefined, 1, null, undefined], [a, true, 0, 1, true]]);
  const snapshot = store.context.read((tx) =>
    tx.log.ofWatch(1, ["baseline_created"])[0].data.version.snapshot
  );
  await store.context.write((tx) =>
    tx.append({ type: "snapshots_pruned", watch: null, data: { count: 1, texts: [{ watch: 1, snapshot }] } })
  );
  assert.deepEqual(await found("shared"), [[b, undefined, 2, null, undefined], [a, true, 0, 2, true]]);
});

Deno.test("a version is found by its hash, and the latest are listed, without reading the whole history", async () => {
  await using store = newStore();
  await store.add("w");
  for (let day = -60; day < 0; day++) await store.import(1, day, `Old ${day}.`);
  await store.flood(1, rows(60));
  const { history } = readHistory(store.context, "w", { limit: Infinity }), { parse } = JSON;
  let parsed = 0;
  JSON.parse = (...args) => (parsed++, parse(...args));
  try {
    for (const { hash, version } of [history[59], history.at(-1)]) {
      assert.equal(readVersion(store.context, "w", hash.slice(0, 12)).version, version);
    }
    assert.deepEqual(readHistory(store.context, "w", { limit: 1, before: history[70].version }).history, [
      history[71],
    ]);
  } finally {
    JSON.parse = parse;
  }
  assert.ok(parsed < 30, `${parsed}`);
});

Deno.test("for any readings, moves, prunes and limits, a search gives what a scan of the stored texts does", async () => {
  const WORDS = ["alpha", "beta", "gamma", "delta"], name = fc.constantFrom("a", "b");
  // Only beta alerts, so that a limit drops versions from between the ones that stay.
  const QUIET = ["alpha", "gamma", "delta", "Reading"];
  const operation = fc.oneof(
    { weight: 10, arbitrary: fc.record({ name, lines: fc.shuffledSubarray(WORDS) }) },
    { weight: 2, arbitrary: fc.record({ name, host: fc.nat(1) }) },
    { weight: 2, arbitrary: fc.record({ name, keep: fc.nat(3) }) },
    { weight: 1, arbitrary: fc.record({ name, pruned: fc.nat(4) }) },
    { weight: 4, arbitrary: fc.record({ word: fc.constantFrom(...WORDS) }) },
  );
  const scan = ({ context }, name, word) => {
    const spans = [];
    for (
      const { version } of readHistory(context, name, { limit: Infinity }).history.filter((one) => one.stored)
        .reverse()
    ) {
      const has = readVersion(context, name, String(version)).text.includes(word),
        open = spans.at(-1)?.[1] === null;
      const url = context.read((tx) => {
        const { id } = tx.watches.byName(name);
        return tx.log.ofWatch(id, ["watch_added", "watch_edited"], { beforeSeq: version })[0].data.spec.url;
      });
      const goesOn = has && open && spans.at(-1)[2] === url;
      if (open && !goesOn) spans.at(-1)[1] = version;
      if (has && !goesOn) spans.push([version, null, url]);
    }
    return spans;
  };
  let found = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 25, maxLength: 50 }), async (operations) => {
      await using store = newStore();
      for (const name of ["a", "b"]) await store.add(name, { ignore: QUIET });
      for (
        const [n, { name, lines, host, keep, pruned, word }] of [
          ...operations,
          ...WORDS.map((word) => ({ word })),
        ]
          .entries()
      ) {
        // Texts return, but never as the other watch's.
        const text = lines &&
          [...lines.map((line) => `${line}.`).sort(), `Reading ${name}${n % 2}.`].join("\n");
        if (text) await store.see(name, text);
        if (host !== undefined) await store.add(name, { url: `https://${name}${host}.test/` });
        if (keep !== undefined) await store.add(name, { keep, ignore: keep ? QUIET : null });
        if (pruned !== undefined) await prune(store.context, { watch: name, keep: pruned });
        for (const watch of word ? ["a", "b"] : []) {
          const spans = (await store.matches(word, { watch })).map((
            one,
          ) => [one.first_version, one.gone_version, one.url]);
          assert.deepEqual(spans.sort(([a], [b]) => a - b), scan(store, watch, word));
          found += spans.length;
        }
      }
      await verify(store.context);
    }),
    { seed: 5, numRuns: 15 },
  );
  assert.ok(found > 150, `${found}`);
});

Deno.test("the inbox's search covers all of a large change, whatever the accents", async () => {
  await using store = newStore();
  await store.add("w");
  const many = Array.from({ length: 2_000 }, (_, n) => `A new clause, number ${n}.`);
  await store.see("w", "Unchanged.\nOld.", ["Unchanged.", ...many, "Vos données.", ...many].join("\n"));
  const found = (search) => listInbox(store.context, { search }).items;
  assert.ok(!JSON.stringify(found("old")[0]).includes("données"));
  assert.deepEqual(["donnees", "old 1999", "unchanged", "absent"].map((words) => found(words).length), [
    1,
    1,
    0,
    0,
  ]);
});

Deno.test("a timeline folds what made no alert, and it, a date and a search need no segment", async () => {
  await using store = newStore();
  await store.add("w", { ignore: ["Time"], fail_after: 2, keep: 100 });
  const clock = (price, from, length) =>
    Array.from({ length }, (_, n) => `Price ${price}.\nTime ${from + n}.`);
  await store.see("w", ...clock(5, 0, 30), ...clock(6, 30, 3));
  await store.fail("w");
  await store.fail("w");
  await store.see("w", ...clock(6, 33, 60));
  const rows = () =>
    readTimeline(store.context, "w").happenings.map(({ version, notice, failed, folded }) =>
      version?.status ?? notice?.kind ??
        (failed ? `${failed.count} failed` : folded.archived ? "archived" : folded.count)
    );
  const quiet = "changed_filtered";
  assert.deepEqual(rows(), [
    59,
    "recovered",
    quiet,
    "failing",
    "2 failed",
    quiet,
    quiet,
    "changed",
    29,
    "baseline_created",
  ]);
  assert.match(readVersion(store.context, "w", "2026-03-03T09:30").text, /Time 2\./);
  assert.throws(() => readVersion(store.context, "w", "2026-02"), /Its first version, 3, is of 2026-03-01/);

  const to = join(store.dir, "archive");
  await archive(store.context, { before: "1d", to });
  assert.match(readVersion(store.context, "w", "2026-03-03").text, /Time 2\./);
  Deno.renameSync(to, `${to}-away`);
  await using runtime = new Runtime({ statePath: store.path, env: {} }, store.context.runtime.now);
  const later = contextFor(runtime);
  assert.equal(dayOf((await search(later, { words: "time 2" })).matches[0].first_seen_at), 2);
  assert.equal(readTimeline(later, "w").happenings.at(-2).folded.archived, true);
  assert.match(readVersion(later, "w", "today").text, /Time 92\./);
});

Deno.test("the index knows the room that it takes, as it grows and shrinks", async () => {
  await using store = newStore();
  const { context, path } = store, noted = () => context.read((tx) => tx.room(0).search);
  const measured = () => {
    using db = new DatabaseSync(path, { readOnly: true });
    return db.prepare("SELECT sum(pgsize) AS bytes FROM dbstat WHERE name GLOB 'search_*'").get().bytes;
  };
  await store.add("a");
  await store.see("a", rows(2_000).join("\n"), "One row is left.");
  assert.equal(noted(), 0);
  await store.matches("row");
  // Making its tables can also add a page to the schema.
  const full = noted(), extra = full - measured();
  assert.ok(extra === 0 || extra === 4096, `${extra} bytes`);
  await prune(context, { keep: 1 });
  assert.ok(noted() < full);
  assert.equal(noted(), measured() + extra);
});

Deno.test("a word is found in a compound, and the index has its token", () => {
  const finds = (typed, line) => {
    const query = new Query(typed), held = tokensOf(line);
    const isIndexed = query.tokens.every(({ text, stem }) =>
      held.some((one) => stem ? one.startsWith(text) : one === text)
    );
    assert.ok(isIndexed || !query.matches(line), typed);
    return query.matches(line);
  };
  const line = "Unsere Datenschutzerklärung gilt, currently nonrefundable";
  for (const typed of ["erklarung", "schutz", '"erklärung gilt"', "refund"]) {
    assert.ok(finds(typed, line), typed);
  }
  for (const typed of ["rung", "rently", "tenschutz"]) assert.ok(!finds(typed, line), typed);
  assert.deepEqual(new Query("erklarung").marksIn(line), [[18, 27]]);
});
