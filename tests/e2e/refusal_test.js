import assert from "node:assert/strict";
import { receiver, watchPage } from "../support/alerts.js";
import { refusal, startMailServer } from "../support/mail.js";
import { e2e } from "../support/monitor.js";
import { page, until } from "../support/site.js";

const range = (n) => [...Array(n).keys()];
const numbersIn = (mails) => mails.flatMap(({ text }) => [...text.matchAll(/\(#(\d+),/g)].map(([, n]) => +n));

/** Adds `count` watches with baselines. Returns a function that gives each of some pages a text. */
async function watchMany(monitor, site, count, ...flags) {
  const show = (answer, which = range(count)) => which.map((i) => site.set(`/${i}`, answer(i)));
  await monitor.ok("import", "-", ...flags, { stdin: show(() => page("Old")).join("\n") });
  await monitor.ok("run");
  return show;
}

for (const status of [400, 413]) {
  e2e(
    `a receiver that answers ${status} to everything is failing, and loses no backlog`,
    async (monitor, site) => {
      const hook = receiver(site), show = await watchMany(monitor, site, 20);
      await monitor.ok("channel", "add", "hook", hook.url);
      hook.answer = () => ({ status });
      show(() => page("New"));
      assert.equal((await monitor.json("run")).exit, 1);
      // A run that lasts has a further round of sending, so its requests are counted apart.
      const byRun = hook.requests.length;
      for (const _ of range(3)) assert.equal((await monitor.json("deliver")).exit, 1);
      const { exit, channels: [channel] } = await monitor.json("status", "--check");

      assert.deepEqual([exit, channel.failing, channel.backlog], [1, true, 20]);
      assert.ok(byRun <= 10 && hook.requests.length - byRun <= 10, `${byRun} of ${hook.requests.length}`);
      hook.answer = () => ({ status: 200 });
      await monitor.ok("deliver");
      assert.deepEqual(hook.seqs(), range(20).map((i) => i + 1));
      await monitor.ok("verify");
    },
  );
}

e2e("a lone message that is refused stays owed, and does not hold up the next", async (monitor, site) => {
  const hook = receiver(site), change = await watchPage(monitor, site, "shop");
  await monitor.ok("channel", "add", "hook", hook.url);
  hook.answer = ({ body }) => ({ status: body.includes('"added":["Bad"]') ? 400 : 200 });
  change("Bad");
  assert.partialDeepStrictEqual((await monitor.json("run")).deliveries, [{ rejected: 0, backlog: 1 }]);
  change("Good");
  assert.partialDeepStrictEqual((await monitor.json("run")).deliveries, [{
    sent: 1,
    rejected: 1,
    backlog: 0,
  }]);
  assert.deepEqual(hook.seqs(), [2]);
});

e2e("a digest that a filter refuses for one page loses only that page's alert", async (monitor, site) => {
  await using smtp = await startMailServer();
  const show = await watchMany(monitor, site, 8);
  await monitor.ok("channel", "add", "mail", smtp.url);
  smtp.onMail = ({ text }) => text.includes("Cheap pills") ? refusal(550, "5.7.1 Not today") : undefined;
  show((i) => page(i === 4 ? "Cheap pills" : "New"));
  assert.partialDeepStrictEqual((await monitor.json("run")).deliveries, [{
    sent: 7,
    rejected: 1,
    backlog: 0,
  }]);
  const bad = (await monitor.ok("inbox")).items.find(({ added }) => added[0] === "Cheap pills").seq;
  assert.deepEqual([...numbersIn(smtp.mails), bad].sort(), range(8).map((i) => i + 1));
});

e2e("an alert goes out while other pages hang, and mail is still sent on SIGTERM", async (monitor, site) => {
  await using smtp = await startMailServer();
  const hook = receiver(site), show = await watchMany(monitor, site, 21, "--timeout", "5m");
  await monitor.ok("channel", "add", "hook", hook.url);
  await monitor.ok("channel", "add", "mail", smtp.url);
  show((i) => i === 0 ? page("New") : () => {});
  const run = monitor.spawn(["run", "--json", "--per-host", 30]);
  await until(() => hook.accepted.length === 1);
  assert.deepEqual(smtp.mails, []);
  run.kill("SIGTERM");
  const { code, stdout } = await run.done;
  assert.equal(code, 143);
  assert.deepEqual(JSON.parse(stdout).deliveries.map(({ sent }) => sent), [1, 1]);
  assert.deepEqual([hook.seqs(), numbersIn(smtp.mails)], [[1], [1]]);
});

e2e("forty watches that fail and recover, ten in each run, make a message a run", async (monitor, site) => {
  const hook = receiver(site), show = await watchMany(monitor, site, 40, "--fail-after", 1);
  await monitor.ok("channel", "add", "hook", hook.url);
  for (const answer of [{ status: 500 }, page("Old")]) {
    for (const tens of range(4)) {
      show(() => answer, range(10).map((i) => tens * 10 + i));
      await monitor.json("run", "--per-host", 20);
    }
  }
  assert.deepEqual(hook.accepted.map(({ items }) => items.length), Array(8).fill(10));
});

e2e("a host that keeps turning runs away is told of after --fail-after runs, once", async (monitor, site) => {
  const show = await watchMany(monitor, site, 40);
  show(() => ({ status: 503, headers: { "retry-after": "1" } }));
  const counts = [];
  for (const _ of range(4)) {
    await until(async () => (await monitor.ok("status")).holds.length === 0);
    await monitor.json("run");
    counts.push((await monitor.ok("inbox")).items.length);
  }
  assert.deepEqual(counts, [0, 0, 1, 1]);
  assert.match(
    (await monitor.ok("show", 1)).excerpt,
    /127.0.0.1:\d+ has turned away 3 runs in a row, so 40 watches/,
  );
  assert.equal((await monitor.json("status", "--check")).exit, 1);
  show(() => page("Old"));
  await until(async () => (await monitor.ok("status")).holds.length === 0);
  await monitor.ok("run");
  assert.deepEqual((await monitor.ok("inbox")).items.map(({ kind }) => kind), ["failing", "recovered"]);
});
