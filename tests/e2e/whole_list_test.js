/** `--pages` reads on by a header, a button or scrolling, and a list that is read in part says so. */
import assert from "node:assert/strict";
import { browserTest } from "../support/browser.js";
import { e2e } from "../support/monitor.js";
import { startSite } from "../support/site.js";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const row = (id) => `<li><a href="/jobs/${id}">Baker for shop number ${id}</a> Full time, early shift</li>`;
const board = (ids, after = "") =>
  `<main><h1>Jobs</h1><ul id="list">${ids.map(row).join("")}</ul>${after}</main>`;
const idsOf = (items = []) => items.map(({ url }) => Number(url.split("/").at(-1)));
const LIST = ["--type", "list"], IN_BROWSER = [...LIST, "--adapter", "browser", "--timeout", "90s"];

/** Serves `/rows?from=N` in fives, up to `last`. */
function serveRows(site, last) {
  site.set("/rows", ({ path }) => {
    const from = Number(path.split("=")[1]);
    return range(from, Math.min(from + 4, last)).map(row).join("");
  });
}
const LOAD = `<script>let from = 6;
  async function load(how) {
    const answer = await fetch("/rows?from=" + from);
    if (!answer.ok) return;
    const rows = await answer.text();
    if (how === "replace") list.innerHTML = rows; else list.insertAdjacentHTML("beforeend", rows);
    from += 5;
    if (from > 15 && window.more) more.disabled = true;
  }</script>`;
const LOAD_MORE = `<aside><button onclick="fetch('/filter')">Load more</button></aside>` +
  board(range(1, 5), `<button id="more" onclick="load()">Load more</button>${LOAD}`);

e2e("a Link header is followed, and secrets stay with their origin", async (monitor, site) => {
  await using other = await startSite();
  const answer = (ids, link) => ({
    headers: { "content-type": "application/json", ...link && { link } },
    body: JSON.stringify(ids.map((id) => ({ id, title: `Job ${id}`, url: `/jobs/${id}` }))),
  });
  const third = other.set("/three", answer([5, 6], `<${site.origin}/four?k=\${secret.x-key}>; rel=next`));
  site.set("/four", answer([7, 8]));
  site.set("/two", answer([3, 4], `</one>; rel="prev", <${third}>; title="a, b"; rel="last next"`));
  const url = site.set("/one", answer([1, 2], "</two>; rel=next"));
  const preview = (pages) =>
    monitor.ok("preview", url, ...LIST, "--pages", pages, "--header", "X-Key: hush-hush");
  const [two, all] = [await preview(2), await preview(9)];
  assert.match(two.notes.join(), /read only in part: 4 items.*raise --pages/);
  assert.deepEqual([idsOf(all.items), all.notes], [range(1, 8), undefined]);
  const told = [...site.requests, ...other.requests].filter((request) =>
    JSON.stringify([request.path, request.headers]).includes("hush-hush")
  );
  assert.deepEqual([...new Set(told.map(({ path }) => path))], ["/one", "/two"]);
});

e2e("a further page that is a wall or the front page brings no items", async (monitor, site) => {
  const url = site.set("/jobs", board(range(1, 5), '<a rel="next" href="/jobs/page/2">Next</a>'));
  const check = async (second) => {
    site.set("/jobs/page/2", second);
    const { status, error } = await monitor.json("check", url, ...LIST, "--pages", 2, "--alert-gone");
    return [status, error?.message.includes("Page 2")];
  };
  await check(board(range(6, 9)));
  site.set("/", board(range(20, 24)));
  assert.deepEqual(await check({ status: 302, headers: { location: "/" } }), ["failed", true]);
  const missing = `<title>404 Page not found</title>${
    board(range(30, 33)).replace("Jobs", "Page not found")
  }`;
  assert.deepEqual(await check(missing), ["failed", true]);
  assert.deepEqual(await check(board(range(6, 9))), ["unchanged", undefined]);
});

e2e(
  "an item that is pushed over the edge is not gone, and one that appears there is told",
  async (monitor, site) => {
    const check = async (total, ids, ...flags) => {
      const url = site.set("/", board(ids, `<p>${total} results</p><a rel="next" href="/two">Next</a>`));
      const { new_items, gone_items, notes } = await monitor.ok(
        "check",
        url,
        ...LIST,
        "--alert-gone",
        ...flags,
      );
      assert.match(notes.join(), /read only in part/);
      return [idsOf(new_items), idsOf(gone_items)];
    };
    await check(40, [1, 2, 3, 4, 5]);
    assert.deepEqual(await check(39, [1, 3, 4, 5, 6]), [[6], [2]]);
    assert.deepEqual(await check(40, [9, 1, 3, 4, 5]), [[9], []]);
    assert.deepEqual(await check(40, [9, 3, 4, 5, 99]), [[99], [1]]);
    assert.deepEqual(await check(39, [9, 4, 5, 99, 7], "--where", "contains baker"), [[7], [3]]);
    assert.match((await monitor.ok("list")).watches[0].read_in_part, /5 of 39 items/);
  },
);

browserTest("a button is pressed for each page, and one that fails loses no news", async (monitor, site) => {
  serveRows(site, 15);
  const url = site.set("/", LOAD_MORE);
  assert.match(
    (await monitor.ok("preview", url, ...LIST)).notes.join(),
    /A button brings more.*--adapter browser/,
  );
  const check = (pages) => monitor.json("check", url, ...IN_BROWSER, "--pages", pages, "--alert-gone");
  assert.match((await check(2)).notes.join(), /in part: 10 items.*raise --pages/);
  const whole = await check(9);
  assert.deepEqual([whole.status, whole.notes], ["baseline_created", [
    "The option pages is now 9, in place of 2.",
  ]]);
  assert.equal((await monitor.ok("snapshot", url)).text.split("\n").length, 15);

  site.set("/", LOAD_MORE.replace("<li>", `${row(99)}<li>`));
  site.set("/rows", { status: 500 });
  const { new_items, gone_items, error } = await check(9);
  assert.deepEqual([idsOf(new_items), gone_items, error.code], [[99], undefined, "page_incomplete"]);
  assert.ok(!site.requests.some(({ path }) => path === "/filter"));
});

browserTest("Next in place, endless scrolling and a virtual list are read whole", async (monitor, site) => {
  serveRows(site, 15);
  const tall = "<style>li { height: 400px }</style>";
  const endless = `<p id="end" style="height: 20px"></p>${LOAD}<script>
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && load()).observe(end)</script>`;
  const virtual = `<main><h1>Jobs</h1><div id="view" style="height: 300px; overflow: auto">
    <ul id="list" style="height: 750px; box-sizing: border-box; margin: 0"></ul></div></main>
    <style>li { height: 50px }</style><script>const rows = ${JSON.stringify(range(1, 15).map(row))};
    (view.onscroll = () => {
      const first = Math.floor(view.scrollTop / 50);
      list.style.paddingTop = first * 50 + "px";
      list.innerHTML = rows.slice(first, first + 7).join("");
    })()</script>`;
  const pages = {
    next: board(range(1, 5), `<button id="more" onclick="load('replace')">Next ›</button>${LOAD}`),
    endless: tall + board(range(1, 5), endless),
    virtual,
  };
  const preview = (html, pages) =>
    monitor.ok("preview", site.set("/", html), ...IN_BROWSER, "--pages", pages);
  for (const [name, html] of Object.entries(pages)) {
    const { items, notes } = await preview(html, 9);
    assert.deepEqual([idsOf(items), notes], [range(1, 15), undefined], name);
  }
  const { items, notes } = await preview(pages.endless, 1);
  assert.deepEqual(idsOf(items), range(1, 5));
  assert.match(notes.join(), /Scrolling brings more/);
});
