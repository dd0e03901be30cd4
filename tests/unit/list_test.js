import assert from "node:assert/strict";
import { parseJson } from "../../src/formats/json.ts";
import { itemKey, MAX_ITEMS } from "../../src/kinds/list/item_keys.ts";
import { jsonItems } from "../../src/kinds/list/json_items.ts";
import { clearList, readList } from "../../src/kinds/list/read_list.ts";
import { MAX_ELEMENTS } from "../../src/page/element_limit.ts";

const SITE = "https://board.example";
const HERE = `${SITE}/search`;
const TRADES = [
  "baker",
  "welder",
  "nurse",
  "pilot",
  "tailor",
  "chemist",
  "joiner",
  "driver",
  "editor",
  "miller",
];
const range = (n, from = 1) => Array.from({ length: n }, (_, i) => from + i);
const each = (numbers, make) => numbers.map(make).join("\n");
const title = (n) => `Experienced ${TRADES[n % 10]} for site ${n}`;
const href = (n) => `/jobs/${n}`;
const link = (n) => `<a href="${href(n)}">${title(n)}</a>`;
const SENTENCE =
  "The council met on the green to discuss the harvest, and agreed that the old mill should be mended. ";

const MENU = `<div class="top"><ul>${
  each(range(60), (n) => `<li><a href="/c/${n}">Topic ${n}</a></li>`)
}</ul></div>`;
const teasers = (n = 4) =>
  each(
    range(n),
    (i) =>
      `<div class="tip"><img src="t.png"><h3><a href="/advice/${i}">How to write a letter that gets read, part ${i}</a></h3>
     <p>${SENTENCE}</p><time>3 May 2026</time></div>`,
  );
const page = (main, beside = `<aside>${teasers()}</aside>`) =>
  `<!doctype html><html><head><title>Board</title></head><body>${MENU}
   <div id="page"><div id="content"><h1>Board</h1>${main}</div>${beside}</div>
   <footer>${each(range(12), (n) => `<a href="/legal/${n}">Terms, part ${n}</a>`)}</footer></body></html>`;
const card = (n, classes = "job") =>
  `<li class="${classes}"><a href="/employer/${n % 3}"><img src="logo.png" alt=""></a><h2>${link(n)}</h2>
   <span>Leeds</span><span>${n} hours ago</span><a href="/save?job=${n}">Save</a></li>`;
const cards = (numbers, before = "") => `<ul class="results">${before}${each(numbers, (n) => card(n))}</ul>`;

const read = (html, options) => readList(html, HERE, options);
const paths = ({ items }) => items.map(({ url }) => url?.replace(SITE, "") ?? null);
const later = async (before, after, options) =>
  read(after, { ...options, known: (await read(before, options)).shape });
const NO_LIST = { code: "no_list" };

const LAYOUTS = {
  "cards beside a longer menu and richer teasers": (ns) => cards(ns),
  "bare links in a bare list": (ns) => `<ul>${each(ns, (n) => `<li>${link(n)}</li>`)}</ul>`,
  "links parted by line breaks": (ns) =>
    `<div class="text">${each(ns, (n) => `${link(n)} (${n} May 2026)<br>`)}</div>`,
  "paragraphs with a date before the link": (ns) =>
    `<div>${each(ns, (n) => `<p>May ${n}, 2026 - ${link(n)}</p>`)}</div>`,
  "headings with summaries between them": (ns) =>
    each(ns, (n) => `<h3>${link(n)}</h3><p>${SENTENCE}</p><hr>`),
  "terms and descriptions": (ns) =>
    `<dl>${
      each(ns, (n) => `<dt>${link(n)}</dt><dd><a href="/p/a${n}">Ann</a>, <a href="/p/b${n}">Bo</a></dd>`)
    }</dl>`,
  "the rows of a grid": (ns) =>
    each(
      range(Math.ceil(ns.length / 3), 0),
      (row) =>
        `<div class="row">${
          each(
            ns.slice(row * 3, row * 3 + 3),
            (n) => `<div class="cell"><img src="p.png">${link(n)}<b>$${n}.00</b></div>`,
          )
        }</div>`,
    ),
  "cards that are links": (ns) =>
    `<div class="grid">${
      each(ns, (n) => `<a class="tile" href="${href(n)}"><span>New</span><h3>${title(n)}</h3><p>York</p></a>`)
    }</div>`,
  "cards with an empty link laid over them": (ns) =>
    `<div class="grid">${
      each(ns, (n) => `<div class="tile"><h3>${title(n)}</h3><p>York</p><a href="${href(n)}"></a></div>`)
    }</div>`,
  "links that all say more": (ns) =>
    `<div class="news">${
      each(ns, (n) => `<div><b>${title(n)}</b><p>${SENTENCE}<a href="${href(n)}">more...</a></p></div>`)
    }</div>`,
  "a table with sorting links and alternating rows": (ns) =>
    `<table><tr><th><a href="?sort=a">Employer</a></th><th><a href="?sort=b">Position</a></th><th>Closes</th></tr>${
      each(ns, (n) =>
        `<tr class="${n % 2 ? "light" : "dark"}"><td><a href="/employer/${n}">Firm ${n}</a></td><td>${
          link(n)
        }</td><td>2026-05-1${n % 9}</td></tr>`)
    }<tr><td colspan="3"><a href="?p=2">2</a> <a href="?p=3">3</a></td></tr></table>`,
  "items of two rows": (ns) =>
    `<table>${
      each(ns, (n) =>
        `<tr class="entry"><td>${
          link(n)
        }</td></tr><tr><td><a href="/by/${n}">someone${n}</a> <a href="/talk/${n}">${n} comments</a></td></tr>`)
    }</table>`,
  "items of two rows with no classes": (ns) =>
    `<table>${
      each(ns, (n) =>
        `<tr><td>${
          link(n)
        }</td></tr><tr><td>Posted 2026-05-01 by <a href="/by/${n}">someone${n}</a></td></tr>`)
    }</table>`,
  "groups under headings": (ns) =>
    each(
      [["north", ns.slice(0, 1)], ["south", ns.slice(1, 4)], ["west", ns.slice(4)]],
      ([name, some]) =>
        `<section id="${name}"><h2>In the ${name}</h2><ul>${
          each(some, (n) => `<li>${link(n)} <i>Full time</i></li>`)
        }</ul></section>`,
    ),
  "groups that end in a link to more": (ns) =>
    each(
      [ns.slice(0, 4), ns.slice(4)],
      (some, i) =>
        `<section class="group"><h2><a href="/c/g${i}">Group ${i}</a></h2><ul>${each(some, (n) => card(n))}
       <li class="all"><a href="/c/g${i}">View all the jobs of this group</a></li></ul></section>`,
    ),
  "advertisements between the items": (ns) =>
    `<ul class="results">${
      each(ns, (n) =>
        card(n) + (n % 3
          ? ""
          : `<li class="job ad"><h2><a href="https://ads.example/${n}">Cheap loans for all, offer ${n}</a></h2></li>`))
    }</ul>`,
  "a category's link before each title": (ns) =>
    `<ul>${each(ns, (n) => `<li>[<a href="/c/${n % 4}">Crafts</a>] ${link(n)} 05-1${n % 9}</li>`)}</ul>`,
  "generated class names": (ns) =>
    `<div class="css-1q2w3e">${
      each(ns, (n) => `<div class="sc-bdVaJa x${n}f9a2"><div>${link(n)}</div><div>York</div></div>`)
    }</div>`,
  "tags that are never closed": (ns) =>
    `<ul>${each(ns, (n) => `<li><font size=2>${link(n)} 2026-05-01`)}</ul>`,
  "filters with more links than the list": (ns) =>
    `<div class="left">${
      each(range(40), (n) => `<div><a href="?town=${n}">Town number ${n}</a> (${n})</div>`)
    }</div>${cards(ns)}`,
};

for (const [name, layout] of Object.entries(LAYOUTS)) {
  Deno.test(`the list is found, and then followed as it grows and shrinks: ${name}`, async () => {
    const first = await read(page(layout(range(8))));
    assert.deepEqual(paths(first), range(8).map(href));
    assert.deepEqual(first.items.map((item) => item.title), range(8).map(title));
    for (const numbers of [[20, ...range(8)], [5]]) {
      const next = await read(page(layout(numbers)), { known: first.shape });
      assert.deepEqual(paths(next), numbers.map(href));
      assert.equal(next.shape, first.shape);
      assert.equal(itemKey(next.items[numbers.indexOf(5)]), itemKey(first.items[4]));
    }
  });
}

Deno.test("an item's text has its own fields apart, and those of its second part", async () => {
  assert.equal((await read(page(cards(range(5))))).items[1].text, `${title(2)} | Leeds 2 hours ago Save`);
  const second = async (name) => (await read(page(LAYOUTS[name](range(5))))).items[1].text;
  assert.equal(await second("items of two rows"), `${title(2)} | someone2 2 comments`);
  assert.equal(await second("links parted by line breaks"), `${title(2)} (2 May 2026)`);
  const dated = `<div class="news">${
    each(range(5), (n) => `<span>${n} May 2026</span> ${link(n)}<br>`)
  }</div>`;
  assert.equal((await read(page(dated))).items[1].text, `2 May 2026 ${title(2)}`);
});

const NEWCOMERS = {
  "another class": cards(range(6), card(99, "job job--new")),
  "only another class": cards(range(6), card(99, "highlighted")),
  "a badge that is a link": cards(range(6), card(99).replace("<h2>", `<h2><a href="/new">New</a>`)),
  "no picture and no heading": cards(range(6), `<li>${link(99)}</li>`),
  "a wrapper": cards(range(6), `<li class="pin"><div>${card(99).replaceAll("li", "div")}</div></li>`),
  "a sponsor": cards(range(6), card(99, "job sponsored")),
  "a box of its own above": `<div class="featured"><strong>${link(99)}</strong></div>${cards(range(6))}`,
  "a new date heading": `<h2>Today</h2>${cards([99])}<h2>Yesterday</h2>${cards(range(6))}`,
  "a new section below": `${cards(range(6))}<section class="interns"><h2>Interns</h2>${
    cards([99])
  }</section>`,
};

for (const [name, main] of Object.entries(NEWCOMERS)) {
  Deno.test(`a new item is found with ${name}`, async () => {
    const found = await later(page(cards(range(6))), page(main));
    assert.deepEqual(paths(found).toSorted(), [...range(6), 99].map(href));
  });
}

Deno.test("a new item is found that leads to another site, or has no link yet", async () => {
  const abroad = card(98).replace(href(98), "https://agency.example/98");
  const unlinked = `<li class="job"><h2>Cook, details to follow</h2><span>Leeds</span></li>`;
  const found = await later(page(cards(range(6))), page(cards(range(6), abroad + unlinked)));
  assert.deepEqual(paths(found), ["https://agency.example/98", null, ...range(6).map(href)]);
  const bare = LAYOUTS["bare links in a bare list"](range(8));
  const added = bare.replace("<ul>", `<ul><li><b><a href="/files/a.pdf">Cook</a></b> new!</li>`);
  assert.equal(paths(await later(page(bare), page(added)))[0], "/files/a.pdf");
});

Deno.test("the known list is kept when teasers outscore it", async () => {
  const found = await later(
    page(cards(range(6))),
    page(`${cards([3])}<div class="tips">${teasers(12)}</div>`),
  );
  assert.deepEqual(paths(found), [href(3)]);
});

Deno.test("a list that is now empty has no items, whatever else the page offers", async () => {
  const consolation = `<section><h2>You may also like</h2>${cards(range(6, 50))}</section>`;
  for (
    const main of [
      cards([]),
      `${cards([])}<div class="tips">${teasers(8)}</div>`,
      `<p>No jobs match your search.</p><div class="tips">${teasers(8)}</div>`,
      `<p>Leider keine Treffer.</p>${consolation}`,
      `<p>Sorry, <b>0</b> results. Try these:</p><div class="other">${cards(range(6, 50))}</div>`,
      cards([]) + consolation,
      `<ul class="results"><li class="job">No results. <a href="/search">Clear all the filters</a></li></ul>`,
    ]
  ) assert.deepEqual((await later(page(cards(range(6))), page(main))).items, [], main.slice(0, 80));
});

Deno.test("a known list that is gone or still loading is no_list, not empty and not another list", async () => {
  const before = page(cards(range(6)));
  for (
    const after of [
      page("<p>We are down for maintenance.</p>"),
      page(`<ul class="results"><li class="skeleton"></li></ul>`),
      page(`<ul class="results">Loading…</ul>`),
      ...["<p>Loading…</p>", "<p>Our jobs have moved.</p>", "<form>Password <input type=password></form>"]
        .flatMap((words) => [page(cards([]) + words), page(`${words}<div>${cards([])}</div>`)]),
      `<body>${MENU}<h1>Sign in</h1><form><input></form></body>`,
    ]
  ) await assert.rejects(later(before, after), NO_LIST);
});

Deno.test("a list is empty beside the words that it always had, whatever their numbers", async () => {
  const framed = (ns, pager) =>
    page(`<p>Showing ${ns.length} of ${ns.length}</p>${cards(ns)}${pager}<p>Write to us.</p>`);
  assert.deepEqual((await later(framed(range(6), "<p>Page 1</p>"), framed([], ""))).items, []);
  const inGroups = (size) => page(`${each(range(8), (n) => cards(range(size, 10 * n)))}<p>Write to us.</p>`);
  assert.deepEqual((await later(inGroups(6), inGroups(0))).items, []);
});

Deno.test("the first opening is found while other offices still have none", async () => {
  const NONE = "<p>No open positions</p>", job = `<ul><li><h3>${link(7)}</h3><p>Full-time</p></li></ul>`;
  const plainJob = `<p>${link(7)}</p>`;
  for (
    const office of [
      (body, n) => `<h2>Office ${n}</h2>${body}`,
      (body, n) => `<section><h2>Office ${n}</h2>${body}</section>`,
    ]
  ) {
    const offices = (...bodies) => page(bodies.map(office).join(""), "");
    const found = async (...bodies) =>
      paths(await later(offices(NONE, NONE), offices(...bodies))).filter(Boolean);
    assert.deepEqual(await found(NONE, job), ["/jobs/7"]);
    assert.deepEqual(await found(plainJob, NONE), ["/jobs/7"]);
    assert.deepEqual(await found(NONE, NONE, job), ["/jobs/7"]);
    const withNews = offices(NONE, NONE).replace("</h1>", `</h1><a href="/news">Our news</a>`);
    assert.deepEqual(
      (await later(offices(NONE, NONE), withNews)).items,
      (await read(offices(NONE, NONE))).items,
    );
    assert.deepEqual(await found(NONE), []);
  }
});

Deno.test("words that the page showed beside its items do not prove it empty", async () => {
  const basket = `<p class="off">No results found</p>`;
  await assert.rejects(later(page(basket + cards(range(6))), page(basket)), NO_LIST);
});

Deno.test("a redesign is followed, with the same keys and a new shape", async () => {
  const first = await read(page(cards(range(6))));
  const tiles = LAYOUTS["cards that are links"](range(7));
  for (
    const html of [page(tiles), `<body><main><h1>Jobs</h1>${tiles}</main></body>`, page(cards([]) + tiles)]
  ) {
    const found = await read(html, { known: first.shape });
    assert.deepEqual(found.items.slice(0, 6).map(itemKey), first.items.map(itemKey));
    assert.notEqual(found.shape, first.shape);
  }
  assert.equal((await read(page(tiles.replaceAll("/jobs/", "/v/")), { known: first.shape })).items.length, 7);
});

const ARTICLE = page(
  `${
    each(range(12), (n) =>
      `<p>${
        SENTENCE.repeat(3)
      } As the clerk wrote in <a href="/news/${n}">report number ${n}</a>, it rained.</p>`)
  }
   <ul><li>Flour</li><li>Water</li><li>Salt</li></ul><div class="more">${teasers(6)}</div>`,
);

Deno.test("an article and a product's page have no list", async () => {
  await assert.rejects(read(ARTICLE), NO_LIST);
  const product = page(
    `<script type="application/ld+json">{"@type":"Product"}</script><b>$20</b><button>Buy</button>
     <p>${SENTENCE.repeat(5)}</p>${LAYOUTS["the rows of a grid"](range(6))}`,
  );
  await assert.rejects(read(product), NO_LIST);
  await assert.rejects(read(page("")), NO_LIST);
});

Deno.test("a few openings under a long introduction are a list, though not clearly one", async () => {
  const html = page(`${`<p>${SENTENCE.repeat(4)}</p>`.repeat(6)}<h2>Open positions</h2>${cards(range(3))}`);
  assert.deepEqual(paths(await read(html)), range(3).map(href));
  assert.equal(clearList(html, HERE), undefined);
  assert.equal(clearList(ARTICLE, HERE), undefined);
  assert.equal(clearList(page(cards(range(8))), HERE).length, 8);
});

Deno.test("item, target and exclude steer the reading", async () => {
  const html = page(cards(range(6)));
  const advice = range(4).map((n) => `/advice/${n}`);
  assert.deepEqual(paths(await read(html, { item: ".tip" })), advice);
  assert.deepEqual(paths(await read(html, { target: "aside" })), advice);
  assert.deepEqual(paths(await read(html, { target: ".tip" })), advice);
  assert.deepEqual(paths(await read(html, { target: "aside", item: "h3" })), advice);
  const trimmed = await read(html, { exclude: [".job:first-child", ".job span"] });
  assert.deepEqual([trimmed.items.length, trimmed.items[0].text], [5, `${title(2)} | Save`]);
  assert.deepEqual(paths(await read(page(cards([4])), { item: ".job" })), [href(4)]);
  await assert.rejects(read(html, { item: ".absent" }), NO_LIST);
  await assert.rejects(read(html, { target: ".absent" }), { code: "selector_no_match" });
  for (const options of [{ item: ".job" }, { target: ".results" }]) {
    assert.deepEqual((await later(html, page(cards([])), options)).items, []);
  }
  await assert.rejects(later(html, page("<p>Sign in</p>"), { item: ".job" }), NO_LIST);
});

const key = (url) => itemKey({ url: new URL(url, SITE).href, title: "", text: "" });

Deno.test("a link keeps its key with tracking, a session or a position", () => {
  for (
    const [plain, dressed] of [
      ["/jobs/12", "/jobs/12/?utm_source=x&fbclid=1#utm_medium=y"],
      ["/jobs/12", "http://www.board.example/jobs/12?ref=list&pos=3&page=2&searchId=9f"],
      ["/jobs/12", "/jobs/12;jsessionid=A1B2?sid=0123456789abcdef0123"],
      ["/jobs/baker", "/jobs/baker?position=4&source=home"],
      ["/view.php?id=7&cat=2", "/view.php?cat=2&PHPSESSID=abc&id=7&rank=14"],
    ]
  ) assert.equal(key(dressed), key(plain), dressed);
});

Deno.test("links that may name different items have different keys", () => {
  for (
    const pattern of [
      "/view?id=N",
      "/jobs#N",
      "/#/job/N",
      "/job.php?position=N",
      "/careers/apply?ref=N",
      "/jobs/open-positions?ref=JOBN",
      "/story?sid=N",
      "/?page=N",
      "/question?qid=N",
      "/p/kettle?variant=N",
      "/2026/programme?session=N",
      "/download?token=abcdef0123456789N",
      "https://shopN.example/p",
    ]
  ) assert.notEqual(key(pattern.replace("N", 1)), key(pattern.replace("N", 2)), pattern);
});

const rows = (texts) =>
  page(
    `<table class="notices">${
      each(texts, (text) => `<tr><td>${text}</td><td>Closed to traffic</td></tr>`)
    }</table>`,
    "",
  );

Deno.test("items with no link are known by their text, without ages and row numbers", async () => {
  const roads = (names, hours) =>
    rows(
      names.map((name, i) =>
        `${i + 1}</td><td>Works on ${name} Road reported ${hours} hours ago by the highways office`
      ),
    );
  const first = await read(roads(["Mill", "Park", "Hill"], 2));
  const next = await read(roads(["Kiln", "Mill", "Park", "Hill"], 13), { known: first.shape });
  assert.deepEqual(paths(first), [null, null, null]);
  assert.deepEqual(next.items.slice(1).map(itemKey), first.items.map(itemKey));
  assert.equal(new Set(next.items.map(itemKey)).size, 4);
  const words = (text) => itemKey({ url: null, title: "", text });
  assert.equal(words("Zimmer frei | vor 3 Stunden"), words("Zimmer frei | gestern"));
  assert.equal(words("Room to let | New | 8h"), words("Room to let | 2d"));
  assert.notEqual(words("Room for 3 days"), words("Room for 4 days"));
  const long = await read(rows(["a", "b"].map((end) => SENTENCE.repeat(30) + end)), { item: "tr" });
  assert.equal(new Set(long.items.map(itemKey)).size, 2);
});

Deno.test("items that link to one page have keys of their own, even when one replaces another", async () => {
  const shared = (numbers) => page(cards(numbers).replace(/\/jobs\/\d+|\/save\?job=\d+/g, "/apply"));
  const first = await read(shared(range(5)));
  const [alone] = (await read(shared([2]), { known: first.shape })).items;
  const [other] = (await read(shared([9]), { known: first.shape })).items;
  assert.equal(itemKey(alone), itemKey(first.items[1]));
  assert.equal(new Set([...first.items, other].map(itemKey)).size, 6);
  const two = await read(page(cards(range(6)).replace(href(2), href(1))));
  assert.equal(new Set(two.items.map(itemKey)).size, 6);
});

Deno.test("an item that is also pinned is listed once, under its old key", async () => {
  const first = await read(page(cards(range(6))));
  const pinned = card(4, "job pinned").replace("Leeds", "Top Leeds").replace(
    href(4),
    `${href(4)}?utm_medium=pin`,
  );
  const next = await read(page(cards(range(6), pinned)), { known: first.shape });
  assert.deepEqual(next.items.map(itemKey).sort(), first.items.map(itemKey).sort());
});

Deno.test("the next page is found by its rel, its words or its number, and only on the same site", async () => {
  const next = async (pager) => (await read(page(cards(range(6)) + pager))).next?.replace(SITE, "");
  for (
    const pager of [
      `<link rel="next" href="/p3">`,
      `<a href="/p1">« Zurück</a> <a href="/p3">Nächste Seite »</a>`,
      `<a href="/p3">下一页</a>`,
      `<a href="/p3" aria-label="Next page"><svg></svg></a>`,
      `<ul><li class="next"><a href="/p3"><i></i></a></li></ul>`,
      `<div><a href="/p1">1</a> <b>2</b> <a href="/p3">3</a> <a href="/p4">4</a></div>`,
      `<div><a href="/p1">1</a> 2 <a href="/p3">3</a></div>`,
      `<div><a href="/p1">1-25</a> <span>26-50</span> <a href="/p3">51-75</a></div>`,
      `<ol><li><a href="/p1">1</a><li class="active"><a href="#">2</a><li><a href="/p3">3</a></ol>`,
    ]
  ) assert.equal(await next(pager), "/p3", pager);
  for (
    const pager of [
      `<a rel="next" href="https://other.example/p3">Next</a>`,
      `<a href="/p1">1</a> <a href="/p2">2</a> <b>3</b> <a class="disabled" href="/p4">Next</a>`,
      `<a href="/search#top">Next</a> <a href="javascript:go(3)">Next</a>`,
      `<a href="/guide">Next steps for applicants</a>`,
    ]
  ) assert.equal(await next(pager), undefined, pager);
});

Deno.test("links follow the page's base, and only web addresses are given out", async () => {
  const html = page(cards(range(5))).replace("<title>", `<base href="https://cdn.example/x/"><title>`);
  assert.equal((await read(html)).items[0].url, "https://cdn.example/jobs/1");
  const odd = await read(
    `<p class="i"><a href="file:///etc/hosts">One</a><p class="i"><a href=" JavaScript:x">Two</a>`,
    { item: ".i" },
  );
  assert.deepEqual(paths(odd), [null, null]);
});

Deno.test("a list past the limit is refused, not cut", async () => {
  const list = (n) => `<ul>${each(range(n), (i) => `<li>${link(i)}`)}</ul>`;
  assert.equal((await read(list(MAX_ITEMS))).items.length, MAX_ITEMS);
  await assert.rejects(read(list(MAX_ITEMS + 1)), { code: "too_large" });
  assert.throws(() => jsonItems(range(MAX_ITEMS + 1), HERE), { code: "too_large" });
});

Deno.test("a list is read at any depth within the limit", async () => {
  assert.equal((await read("<div>".repeat(9_000) + cards(range(6)))).items.length, 6);
  await assert.rejects(read("<div>".repeat(10_001)), { code: "too_deep" });
});

Deno.test("JSON elements give their link, title and id by their usual names", () => {
  const [issue, post, plain] = jsonItems([
    { id: 7, url: "https://api.example/7", html_url: "/issues/7", title: "Leak", user: { name: "Ann" } },
    { node: { title: { rendered: "Hello" }, link: "javascript:x" } },
    "Just words",
  ], HERE);
  assert.deepEqual([issue.url, issue.title, issue.id], [`${SITE}/issues/7`, "Leak", "7"]);
  assert.match(issue.text, /Ann/);
  assert.deepEqual([post.url, post.title, plain.title], [null, "Hello", "Just words"]);
});

Deno.test("a JSON element's id counts for its identity", () => {
  const keys = (json) => jsonItems(parseJson(json), HERE).map(itemKey);
  assert.deepEqual(keys(`[{"id":1,"title":"A","views":1}]`), keys(`[{"views":2,"title":"B","id":1}]`));
  assert.deepEqual(keys(`[{"a":"x","b":"y"}]`), keys(`[{"b":"y","a":"x"}]`));
  for (
    const json of [
      `[{"id":1,"url":"/a"},{"id":2,"url":"/a"}]`,
      `[{"id":12345678901234567890},{"id":12345678901234567891}]`,
      `[{"id":0,"name":"A"},{"id":0,"name":"B"}]`,
      `[{"url":"/a","name":"A"},{"url":"/a","name":"B"}]`,
      `[{"job_id":1,"url":"/a","name":"A"},{"job_id":2,"url":"/a","name":"A"}]`,
    ]
  ) assert.equal(new Set(keys(json)).size, 2, json);
});

Deno.test("a list that is called advertisements, as classifieds are, is kept when it shrinks", async () => {
  const ads = (numbers) => `<h1>Flats</h1><p>${SENTENCE}</p><div class="ads">${cards(numbers)}</div>`;
  assert.deepEqual(paths(await later(ads(range(20)), ads([7]))), [href(7)]);
});

Deno.test("a page with more elements than the limit is refused before it is parsed", async () => {
  await assert.rejects(read(cards(range(6)) + "<br>".repeat(MAX_ELEMENTS)), { code: "too_large" });
});

Deno.test("a list that the server streams late is read in its place", async () => {
  const streamed = page(`<!--$?--><template id="B:0"></template><!--/$-->`).replace(
    "</body>",
    () => `<div hidden id="S:0">${cards(range(6))}</div><script>$RC("B:0","S:0")</script></body>`,
  );
  assert.deepEqual((await read(streamed)).items, (await read(page(cards(range(6))))).items);
});

Deno.test('items that take the place of "No results" are read, though other offers stay below', async () => {
  const offers = `<section><h2>From our partners</h2>${cards(range(6, 20))}</section>`;
  const row = (n) => `<tr><td><a href="/vacancy?id=${n}">${title(n)}</a><td>York`;
  const search = (results, hint = "Create an alert by mail") =>
    page(`<p><a href="/alerts/${hint.length}">${hint}</a></p><div>${results}</div>${offers}`, "");
  const none = search("<p>No results found.</p>"), others = range(6, 20).map(href);
  for (const found of [[1], [1, 2, 3]]) {
    const list = await later(none, search(`<table>${each(found, row)}</table>`));
    assert.deepEqual(paths(list), [...found.map((n) => `/vacancy?id=${n}`), ...others]);
  }
  assert.deepEqual(paths(await later(none, search("<p>No results found.</p>", "Try another town"))), others);
});
