/** Changes that only a watch's history shows, through the use cases and a real store. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { prune } from "../../src/app/audit/audit.ts";
import { checkPage } from "../../src/app/checking/check.ts";
import { backtest } from "../../src/app/history/backtest.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { editWatch } from "../../src/app/watches/save_watch.ts";
import { blindnessOf } from "../../src/core/watch_state.ts";
import { differencesOf } from "../../src/kinds/list/differences.ts";
import { cutText, itemLines } from "../../src/kinds/list/item_keys.ts";
import { contextFor } from "../support/context.js";
import { page, startSite } from "../support/site.js";

/** A test with a store and a site. `check` serves a page, and checks it as the watch `page` or as `options` say. */
function withSite(name, body) {
  Deno.test(name, async () => {
    const dir = Deno.makeTempDirSync();
    using cleanup = new DisposableStack();
    cleanup.defer(() => Deno.removeSync(dir, { recursive: true }));
    await using site = await startSite({ tls: false });
    const settings = { statePath: join(dir, "store"), allowHttp: true, allowPrivate: ["127.0.0.1"], env: {} };
    await using runtime = new Runtime(settings, Date.now, () => Promise.resolve());
    const context = contextFor(runtime);
    const check = (html, options) => {
      const url = site.set("/", html);
      return checkPage(context, options ? { name: "page", url, ...options } : { name: "page" });
    };
    await body({ context, site, check });
  });
}

withSite("a target of two selectors is blind while one has stopped matching", async ({ context, check }) => {
  const town = (...ids) =>
    page("Our town") + ids.map((id) => `<p id=${id}>The ${id} are posted</p>`).join("");
  const blind = () => context.read((tx) => blindnessOf(tx.watches.byName("page")))?.message;
  await check(town("hours", "fees"), { target: "#hours, #fees, #dues" });
  assert.equal(blind(), undefined, "one that never matched is no loss");
  await check(town("hours", "fees", "dues"));
  await check(town("hours", "fees"));
  assert.equal(blind(), undefined, "nor is one that came and went");
  await check(town("hours", "dues"));
  assert.equal(blind(), undefined, "nor is one that another stands in for");
  assert.equal((await check(town("hours", "charges"))).status, "changed");
  await check(town("hours", "charges"));
  assert.match(blind(), /#fees, #dues/);
  await check(town("hours", "fees"));
  assert.equal(blind(), undefined);
  await check(town("hours"));
  await editWatch(context, "page", { allow_missing: true });
  await check(town("hours"));
  assert.equal(blind(), undefined);
});

withSite("a link that came before a watch stopped following is told", async ({ context, site, check }) => {
  for (const name of ["a", "b"]) site.set(`/docs/${name}`, page(`Document ${name}`));
  const index = (...names) =>
    `<p>Our papers ${names.map((name) => `<a href="/docs/${name}"><img src=i.png></a>`).join("")}</p>`;
  await check(index("a"), { follow: ["docs/"] });
  await editWatch(context, "page", { follow: [] });
  const { status, added, title } = await check(index("a", "b"));
  assert.deepEqual([status, added], ["changed", [`Link: b <${site.origin}/docs/b>`]]);
  assert.equal(title, "page: b (new link)");
  assert.equal((await check(index("a"))).status, "unchanged");
});

withSite(
  "a change that waits for --confirm is told when a watch stops following",
  async ({ context, check }) => {
    await check(page("Refunds within 30 days"), { follow: ["docs/"], confirm: 3 });
    assert.ok((await check(page("Refunds within 14 days"))).pending);
    await editWatch(context, "page", { follow: [] });
    assert.deepEqual((await check(page("Refunds within 14 days"))).added, ["Refunds within 14 days"]);
  },
);

withSite("a backtest reads no pruned text, though another watch keeps it", async ({ context, check }) => {
  for (const days of [30, 14, 7]) {
    for (const name of ["page", "twin"]) await check(page(`Refunds within ${days} days`), { name });
  }
  await prune(context, { keep: 1, watch: "page" });
  const outcomes = async (name) => (await backtest(context, name, {})).steps.map(({ outcome }) => outcome);
  assert.deepEqual(await outcomes("page"), ["unknown", "unknown"]);
  assert.deepEqual(await outcomes("twin"), ["stays", "stays"]);
});

const board = (...titles) =>
  `<main><h1>Jobs</h1><ul>${
    titles.map((title, n) =>
      `<li class=job><h2><a href="/jobs/${n + 1}">${title}</a></h2><p>Leeds, full time</p></li>`
    ).join("")
  }</ul></main>`;

withSite(
  "an item that takes another's numbered link is new, and a reworded one is not",
  async ({ check }) => {
    const others = ["Ward nurse", "Harbour pilot", "Bench joiner"];
    await check(board("Night baker", ...others), { type: "list" });
    assert.equal((await check(board("Night baker (urgent)", ...others))).status, "changed_filtered");
    const { new_items } = await check(board("Lorry driver", ...others));
    assert.deepEqual(new_items?.map(({ title }) => title), ["Lorry driver"]);
  },
);

withSite("a list's rules see the end of a long item", async ({ check }) => {
  const job = (n, skill) => ({
    id: n,
    title: `Job ${n}`,
    about: `${"We bake. ".repeat(300)}You know ${skill}.`,
  });
  const jobs = (...skills) => ({
    headers: { "content-type": "application/json" },
    body: JSON.stringify(skills.map((skill, n) => job(n, skill))),
  });
  const rules = [{ where: ["contains rye"] }, { where: ["about contains rye"] }, { match: ["rye"] }];
  for (const [i, rule] of rules.entries()) {
    const options = { name: `jobs ${i}`, type: "list", ...rule };
    await check(jobs("wheat", "oats"), options);
    const { new_items = [] } = await check(jobs("wheat", "oats", "spelt", "rye"), options);
    assert.deepEqual(new_items.map(({ title }) => title), ["Job 3"]);
    assert.ok(JSON.stringify(new_items).length < 1_000);
  }
});

withSite(
  "a section that is loading gets a note, and blinds only a watch that names it",
  async ({ context, check }) => {
    const about = "<p>Our kettles are made by hand from copper.</p>".repeat(13);
    const waiting = "<h2>Open positions</h2><p>Loading…</p>";
    let watches = 0;
    const sight = async (section, options, script = "<script src=app.js></script>") => {
      const name = `careers ${++watches}`;
      const html = `<main><h1>Careers</h1>${about}${section}<h2>Pay</h2><p>From $24</p></main>${script}`;
      const { notes = [] } = await check(html, { name, ...options });
      const blind = context.read((tx) => blindnessOf(tx.watches.byName(name)));
      return blind
        ? "blind"
        : notes.some((note) => note.includes('only "Loading…" under'))
        ? "noted"
        : "sees";
    };
    assert.equal(await sight(waiting), "noted");
    assert.equal(await sight(waiting, { part: ["open positions"] }), "blind");
    assert.equal(await sight(waiting, { part: ["open positions", "pay"] }), "blind");
    assert.equal(await sight(waiting, { exclude_part: ["open positions"] }), "sees");
    assert.equal(await sight(waiting, {}, ""), "sees");
    assert.equal(await sight("<h2>Comments</h2><p>Loading…</p>"), "sees");
    assert.equal(await sight(`${waiting}<p>Night baker</p>`), "sees");
  },
);

withSite(
  "an item whose link has an id or a name in it stays the same under a new title",
  async ({ check }) => {
    for (const link of ["/jobs/4821$1", "/jobs/work-with-us-$1"]) {
      const at = (title) =>
        board(title, "Ward nurse", "Harbour pilot", "Bench joiner").replace(/\/jobs\/(\d)/g, link);
      const options = { name: link.replace(/\W/g, ""), type: "list" };
      await check(at("Backend Engineer"), options);
      assert.equal((await check(at("Software Developer (Go)"), options)).status, "changed_filtered");
    }
  },
);

Deno.test("a long item that was stored cut is edited only if its start is", () => {
  const linesOf = (start, end, isWhole = true) => {
    const item = {
      url: "https://example.com/jobs/481",
      title: "Baker",
      text: `Baker | ${start} ${"We bake. ".repeat(300)}${end}`,
    };
    cutText(item);
    return { lines: itemLines([isWhole ? item : { ...item, whole_text: undefined }]) };
  };
  const filter = (lines) => lines.map((line) => ({ ...line, text: line.text.replace(/Ref \d/, "") }));
  const edits = (before, after) =>
    differencesOf({ watch: { alert_edited: true }, filter, before, after, items: { present: [], gone: [] } })
      .edited.length;
  const cut = linesOf("Ref 1", "Rye", false);
  assert.equal(edits(cut, linesOf("Ref 1", "Rye")), 0);
  assert.equal(edits(cut, linesOf("Ref 2", "Rye")), 0);
  assert.equal(edits(cut, linesOf("Leeds", "Rye")), 1);
  assert.equal(edits(linesOf("Ref 1", "Rye"), linesOf("Ref 1", "Oats")), 1);
});
