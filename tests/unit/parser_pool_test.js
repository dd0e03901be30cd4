import assert from "node:assert/strict";
import { expand, EXTRACT_OPTIONS, pick } from "../../src/core/watch.ts";
import { ParserPool } from "../../src/observe/parser_pool.ts";

const NEVER = new AbortController().signal;

Deno.test("a page is read however much time passes, as on a machine that is busy with other work", async () => {
  const url = "https://shop.test/", watch = expand({ name: url, url, ignore: ["/^Row 1+$/"] });
  const bytes = new TextEncoder().encode(Array.from({ length: 20_000 }, (_, n) => `<p>Row ${n}`).join(""));
  const read = { body: { bytes, url, contentType: "text/html" }, watch, keys: [] };
  const pool = new ParserPool(), now = performance.now.bind(performance);
  performance.now = () => now() * 1_000;
  try {
    const call = { read: { ...read, options: pick(watch, EXTRACT_OPTIONS) } };
    assert.match((await pool.run(call, NEVER)).snapshot.json, /Row 19999/);
  } finally {
    delete performance.now;
    pool.close();
  }
});

/** Has a pool read `count` pages at once, on a clock that `now` gives. */
async function readMany({ count, now }) {
  const url = "https://shop.test/", watch = expand({ name: url, url }), pool = new ParserPool();
  const real = { Worker, setInterval }, seen = { started: 0, read: 0 };
  globalThis.Worker = class extends real.Worker {
    constructor(...args) {
      super(...args);
      seen.started++;
    }
  };
  performance.now = now;
  // With no watchdog, no page counts as slow on a busy machine.
  globalThis.setInterval = () => 0;
  try {
    const all = Array.from({ length: count }, async () => {
      const page = new TextEncoder().encode("<p>Opening hours</p>");
      const body = { bytes: page, url, contentType: "text/html" };
      await pool.run({ read: { body, watch, keys: [], options: pick(watch, EXTRACT_OPTIONS) } }, NEVER);
      seen.read++;
    });
    await Promise.all(all);
    return seen;
  } finally {
    Object.assign(globalThis, real);
    delete performance.now;
    pool.close();
  }
}

Deno.test("a second worker starts only once pages have waited for seconds", async () => {
  assert.deepEqual(await readMany({ count: 24, now: () => 0 }), { started: 1, read: 24 });
  let time = 0;
  const { started } = await readMany({ count: 24, now: () => time += 1_000 });
  assert.equal(started > 1, navigator.hardwareConcurrency > 1);
});

/** A pool whose first worker never answers, with one page in that worker's hand and three that wait. */
function behindStuckPage(page = "Page 0") {
  const url = "https://shop.test/", watch = expand({ name: url, url }), pool = new ParserPool();
  const real = { Worker, setInterval }, rounds = [], workers = [], stop = new AbortController();
  globalThis.setInterval = (round) => rounds.push(round) && 0;
  globalThis.Worker = class extends real.Worker {
    constructor(...args) {
      super(...args);
      if (workers.push(this) === 1) this.postMessage = () => {};
    }
  };
  const read = async (text, signal = NEVER) => {
    const body = { bytes: new TextEncoder().encode(`<p>${text}`), url, contentType: "text/html" };
    const call = { read: { body, watch, keys: [], options: pick(watch, EXTRACT_OPTIONS) } };
    return /Page \d/.exec((await pool.run(call, signal)).snapshot.json)[0];
  };
  return {
    stuck: read(page, stop.signal).catch(({ code }) => code),
    others: Promise.all(["Page 1", "Page 2", "Page 3"].map((text) => read(text))),
    abort: () => stop.abort(),
    crash: () => workers[0].onmessage({ data: { crash: "a fault" } }),
    watchdog: (times) => Array.from({ length: times }, () => rounds[0]()),
    [Symbol.dispose]() {
      Object.assign(globalThis, real);
      pool.close();
    },
  };
}

for (const [end, code] of [["abort", "interrupted"], ["crash", "worker_crashed"]]) {
  Deno.test(`the ${end} of one page fails none of those that wait`, async () => {
    using pages = behindStuckPage();
    pages[end]();
    assert.equal(await pages.stuck, code);
    assert.deepEqual(await pages.others, ["Page 1", "Page 2", "Page 3"]);
  });
}

Deno.test("no page waits long for a slow one", async () => {
  using pages = behindStuckPage();
  pages.watchdog(160);
  assert.deepEqual(await pages.others, ["Page 1", "Page 2", "Page 3"]);
  pages.watchdog(1_400);
  assert.equal(await pages.stuck, "too_complex");
});

Deno.test("no page waits for a large one", async () => {
  using pages = behindStuckPage("word ".repeat(500_000));
  assert.deepEqual(await pages.others, ["Page 1", "Page 2", "Page 3"]);
});
