import assert from "node:assert/strict";
import * as fc from "fast-check";
import { expand } from "../../src/core/watch.ts";
import { textComparison } from "../../src/kinds/text/compare.ts";
import { article, verdicts } from "../support/noise.js";

const reasons = async (pages, options) =>
  (await verdicts(pages, options)).map(({ silenced }) => silenced ?? "alert");
const each = (tag, items) => items.map((item) => `<${tag}>${item}</${tag}>`).join("");
const list = (...items) => `<ul>${each("li", items)}</ul>`;

/** Asserts the outcome of going from each case's first page to its second, back, and forth again. */
async function allAre(expected, cases) {
  const wrong = [];
  for (const [before, after] of cases) {
    const got = await reasons([before, after, before, after]);
    if (got.some((reason) => reason !== expected)) wrong.push(`${got}: ${JSON.stringify(after).slice(-170)}`);
  }
  assert.deepEqual(wrong, []);
}

const inside = (before, after) => [article(before), article(after)];
const beside = (box) => [article(""), article("", box)];

Deno.test("a reshuffled list is silenced", async () => {
  const tools = [["Spade", "€20"], ["Rake", "€15"], ["Hoe", "€20"], ["Shears", "€31"]];
  const shapes = [
    (rows) => article(list(...rows.map(([name]) => name))),
    (rows) => article(`<h2>Tools</h2>${each("p", rows.map(([name]) => name))}`),
    (rows) => article(`<table>${each("tr", rows.map((row) => each("td", row)))}</table>`),
    (rows) =>
      article(
        each("div", rows.map(([name, price]) => `<p>New</p><h3>${name}</h3><p>${price}</p><p>Buy</p>`)),
      ),
    (rows) => article(rows.map(([name, price]) => `<h3>${name}</h3><p>${price}</p>`).join("")),
    (rows) =>
      article(`<dl>${rows.map(([name, price]) => `<dt>${name}</dt><dd>${price}</dd>`).join("")}</dl>`),
    (rows) => article("", `<nav>${rows.map(([name]) => `<a href="/t">${name}</a>`).join(" ")}</nav>`),
    (rows) => `Tools:\n${rows.map(([name, price]) => `- ${name}, ${price}`).join("\n")}`,
    (rows) => ({ tools: rows.map(([name, price]) => ({ name, price })) }),
    (rows) => ({ tools: rows.map(([name]) => name) }),
  ];
  const orders = [[2, 0, 3, 1], [3, 2, 1, 0], [1, 2, 3, 0], [1, 0, 2, 3]];
  await allAre(
    "noise: reordered lines",
    shapes.flatMap((shape) => orders.map((order) => [shape(tools), shape(order.map((at) => tools[at]))])),
  );
});

Deno.test("rows that swap their values alert, whatever the markup", async () => {
  const shapes = [
    (rows) => article(`<table>${each("tr", rows.map((row) => each("td", row)))}</table>`),
    (rows) => article(each("div", rows.map((row) => each("div", row)))),
    (rows) => article(list(...rows.map((row) => each("p", row)))),
    (rows) => article(each("p", rows.flat())),
    (rows) => article(rows.map(([name, value]) => `<h3>${name}</h3><p>${value}</p>`).join("")),
    (rows) =>
      article(`<dl>${rows.map(([name, value]) => `<dt>${name}</dt><dd>${value}</dd>`).join("")}</dl>`),
    (rows) => article("", `<nav>${each("p", rows.flat())}</nav>`),
    (rows) => rows.flat().join("\n"),
    (rows) => rows.map(([name, value]) => ({ name, value })),
  ];
  const values = [["Operational", "Down"], ["€20", "€15"], ["Zielony", "Czerwony"]];
  await allAre(
    "alert",
    shapes.flatMap((shape) =>
      values.map(([x, y]) => [shape([["API", x], ["Mail", y]]), shape([["API", y], ["Mail", x]])])
    ),
  );
});

Deno.test("an item that moves to another section alerts, whatever the markup", async () => {
  const rows = ([title, ...items]) =>
    each("tr", [`<th>${title}</th>`, ...items.map((item) => `<td>${item}</td>`)]);
  const shapes = [
    (groups) => article(groups.map(([title, ...items]) => `<h2>${title}</h2>${list(...items)}`).join("")),
    (groups) => article(groups.map(([title, ...items]) => `<h2>${title}</h2>${each("p", items)}`).join("")),
    (groups) => article(each("section", groups.map((group) => each("div", group)))),
    (groups) => article(list(...groups.map(([title, ...items]) => title + list(...items)))),
    (groups) => article(each("p", groups.flat())),
    (groups) => article(`<table>${groups.map(rows).join("")}</table>`),
    (groups) => groups.flat().join("\n"),
    (groups) => Object.fromEntries(groups.map(([title, ...items]) => [title, items])),
    (groups) => groups.map(([title, ...items]) => ({ title, items })),
  ];
  const titles = [["Operational", "Down"], ["North shed", "South shed"]];
  await allAre(
    "alert",
    shapes.flatMap((shape) =>
      titles.flatMap(([x, y]) => [
        [shape([[x, "API", "Mail"], [y, "Search"]]), shape([[x, "API"], [y, "Mail", "Search"]])],
        [shape([[x, "API", "Mail"], [y, "Search"]]), shape([[x, "Mail"], [y, "Search", "API"]])],
      ])
    ),
  );
});

Deno.test("an order that means something alerts", () =>
  allAre("alert", [
    inside(`<ol>${each("li", ["Reds", "Blues"])}</ol>`, `<ol>${each("li", ["Blues", "Reds"])}</ol>`),
    inside(list("API", "Up", "Mail", "Down"), list("API", "Down", "Mail", "Up")),
    [{ position: [52.5, 13.4] }, { position: [13.4, 52.5] }],
  ]));

Deno.test("ages that shift down a list are not taken for moves", async () => {
  const posts = (first) =>
    article(
      each("div", ["Spades", "Rakes", "Hoes"].map((name, i) => each("p", [name, `${first + i} hours ago`]))),
    );
  assert.deepEqual(await reasons([posts(2), posts(3)]), ["noise: relative time"]);
});

Deno.test("a cookie banner comes and goes in silence", () =>
  allAre(
    "noise: cookie banner",
    [
      `<div id="cookie-banner"><p>We use cookies to improve your visit.</p><button>Accept all</button><button>Reject</button></div>`,
      `<div class="cookie-notice">This site uses cookies.</div>`,
      `<div class="cookie-bar"><p>We use cookies. By staying here you agree to that.</p><a href="/c">Learn more</a></div>`,
      `<div class="cookieConsent">Wir verwenden Cookies. <button>Alle akzeptieren</button></div>`,
      `<div role="dialog"><h2>Votre vie privée</h2><p>Nous et nos 842 partenaires utilisons des cookies.</p><footer><button>Tout accepter</button></footer></div>`,
      `<div class="x1"><p>Usamos cookies para mejorar el sitio.</p><button>Aceptar</button></div>`,
      `<div class="consent"><p>Мы используем файлы cookie.</p><button>Хорошо</button></div>`,
      `<div class="fixed"><p>当サイトはCookieを使用します。</p><button>同意する</button></div>`,
      `<div role="alert" class="gdpr"><p>Bu site çerezleri kullanır.</p><button>Kabul et</button></div>`,
    ].map(beside).concat([["Garden tools\nSpades", "Garden tools\nSpades\nThis site uses cookies.\nAccept"]]),
  ));

Deno.test("a pop-up comes and goes in silence", () =>
  allAre(
    "noise: pop-up",
    [
      `<div class="modal"><h2>Join our newsletter</h2><p>Get 10% off your first order.</p><button>No thanks</button></div>`,
      `<div class="popup"><p>Sign up for our newsletter, and hear of new releases and events first.</p></div>`,
      `<dialog open><p>Haben Sie Zeit für eine Umfrage?</p><button>Ja</button></dialog>`,
      `<div id="newsletterBox"><p>Des conseils chaque semaine</p><input type="submit" value="OK"></div>`,
    ].map(beside),
  ));

Deno.test("a share widget comes and goes in silence", () =>
  allAre(
    "noise: share widget",
    [
      `<div class="share-buttons"><div>41.9k Shares</div><div>Share</div><div>Email</div></div>`,
      `<ul class="social-links"><li><a href="/a">Teilen</a></li><li><a href="/b">Drucken</a></li></ul>`,
      `<p><a href="/s">Share this page</a></p>`,
      `<div class="share">${"<a href=/s>Send to a friend</a> ".repeat(4)}</div>`,
    ].map(beside),
  ));

Deno.test("teasers take turns in silence", () => {
  const links = (titles) => list(...titles.map((title) => `<a href="/t">${title}</a>`));
  const [some, others] = [["Pruning roses well", "Why compost works"], [
    "Why compost works",
    "Ten bulbs for shade",
  ]];
  return allAre("noise: teaser", [
    inside(`<h2>Related articles</h2>${links(some)}`, `<h2>Related articles</h2>${links(others)}`),
    inside(
      `<h2>関連記事</h2>${links(["バラの剪定のこつ"])}`,
      `<h2>関連記事</h2>${links(["日陰に向く球根"])}`,
    ),
    [some, others].map((titles) => article("", `<aside class="most-read">${links(titles)}</aside>`)),
    [["Blue watering can", "€12"], ["Oak seed tray", "€7"]].map((row) =>
      article("", `<div class="recommended">${each("p", row)}</div>`)
    ),
    beside(`<div class="ad-slot"><a href="/ad">Sleep better on a wool mattress</a></div>`),
  ]);
});

Deno.test("news alerts every time, even dressed as a widget", () =>
  allAre("alert", [
    ...["banner", "modal", "popup newsletter", "cookie-banner", "related", "social", "breadcrumb"].flatMap((
      name,
    ) =>
      [
        "We are investigating an outage of our payment service.",
        "Summer sale: 20% off all spades",
        "Störung: Bestellungen sind derzeit nicht möglich.",
      ].map((text) => beside(`<div class="${name}"><p>${text}</p><button>OK</button></div>`))
    ),
    beside(`<div role="dialog"><p>We have moved to Mill Lane.</p><button>OK</button></div>`),
    beside(`<div role="dialog"><p>We have rewritten our privacy policy.</p><button>OK</button></div>`),
    beside(`<div role="dialog"><p>You cannot log in at the moment.</p><button>OK</button></div>`),
    beside(`<footer><a href="/status">Partial outage</a></footer>`),
    beside(`<div class="modal"><p>Subscription prices rise next month</p></div>`),
    beside(`<div class="popup"><p>Sign up by March 3 to take part</p></div>`),
    inside(
      "",
      `<div class="cookie-bar"><p>We use cookies.</p><button>Accept</button></div><p>Smith wanted</p>`,
    ),
    beside(`<p>Closed today</p><div class="cookie-bar"><p>We use cookies.</p><button>Accept</button></div>`),
    beside(`<header><p>Back after the holidays</p></header>`),
    inside("", `<p>We use cookies to build a profile of you, which you accept by visiting.</p>`),
    inside(
      "",
      `<section id="cookies"><h2>Cookies</h2><p>You can accept or reject cookies in your browser.</p></section>`,
    ),
    inside("", `<div class="cookies">We now pass cookies to our partners.</div>`),
    inside("", `<section id="sharing"><h2>Sharing</h2><p>We pass your address to brokers.</p></section>`),
    inside(
      "",
      `<section id="newsletter"><h2>Newsletter</h2><p>We record which mails you read.</p></section>`,
    ),
    inside(...["Oil the blade.", "Keep it dry."].map((text) => `<h2>Related</h2><p>${text}</p>`)),
    inside(...["Linseed oil weekly", "Paste wax monthly"].map((text) => `<h2>Recommended</h2>${list(text)}`)),
    inside(list("Gardener"), list("Gardener", "Smith")),
    [list("Gardener in Leeds"), list("Gardener in Leeds", "Smith in York")].map((jobs) =>
      article("", `<aside class="recommended">${jobs}</aside>`)
    ),
    ["€12", "€9"].map((price) =>
      article("", `<div class="related"><h3>Blue watering can</h3><p>${price}</p></div>`)
    ),
    inside("", `<p><a class="share" href="/s">Share</a> Spade</p>`),
  ]));

Deno.test("a wrapper's class does not make its content a widget", () =>
  allAre(
    "alert",
    ["has-sidebar", "modal-open", "cookie-consent", "modal", "related", "share", "newsletter", "footer"]
      .flatMap((name) => {
        const page = (...lines) =>
          `<body><nav><a href="/">Home</a></nav><div class="${name}">${each("p", lines)}</div>`;
        const intro = "Subscribe to hear of our tools, and accept our cookies";
        return [[page(intro, "Spades"), page(intro, "Spades", "Rakes")], [
          page(intro, "Spades by hand"),
          page(intro, "Rakes from oak"),
        ]];
      }),
  ));

Deno.test("footer links alert when they first go, and not when they keep coming back", async () => {
  const [short, long] = [[], ["Österreich", "Schweiz"]].map((more) =>
    article("", `<footer>${list(...["Imprint", ...more].map((text) => `<a href="/l">${text}</a>`))}</footer>`)
  );
  const flicker = "noise: lines that come and go";
  assert.deepEqual(await reasons([long, short, long, short]), ["alert", flicker, flicker]);
});

Deno.test("a line that always travels with a widget is silenced from its third trip", async () => {
  const [bare, full] = beside(`<p>Tools for life</p><div class="share-bar"><a href="/s">Share</a></div>`);
  assert.deepEqual(await reasons([bare, full, bare, full]), [
    "alert",
    "alert",
    "noise: lines that come and go, share widget",
  ]);
});

Deno.test("a paragraph that is split is silenced, and an edit at its far end leads the diff", async () => {
  const parts = Array.from(
    { length: 12 },
    (_, i) => `Clause ${i}. ${"The buyer oils the blade. ".repeat(20)}End.`,
  );
  const page = (last, split) =>
    article(split ? each("p", [...parts, last]) : `<p>${[...parts, last].join(" ")}</p>`);
  assert.deepEqual(await reasons([page("Ring us.", false), page("Ring us.", true)]), ["noise: typography"]);
  const [{ silenced, diff }] = await verdicts([page("Ring us.", false), page("Write to us.", true)]);
  assert.equal(silenced, undefined);
  assert.match(diff.removed.join("|"), /^[^|]* Ring us\.$/);
  assert.match(diff.added.join("|"), /^[^|]* Write to us\.$/);
});

Deno.test("with --only added, a clock is still known by the line it replaced", async () => {
  const pages = inside("<p>Updated 2 hours ago</p>", "<p>Updated 3 hours ago</p>");
  assert.deepEqual(await reasons(pages, { only: "added" }), ["noise: relative time"]);
});

Deno.test("no mix of noise hides a changed price, and the price leads", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(4),
      fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
      fc.boolean(),
      async (at, order, banner) => {
        const page = (n, rows, cookies) =>
          article(
            list(...rows.map((row) => `Tool ${row}`)) +
              each(
                "p",
                [`${n} views`, `${n} hours ago`, `Generated at 10:0${n}`, `© 203${n}`].toSpliced(
                  at,
                  0,
                  `€${n}`,
                ),
              ),
            cookies ? `<div class="cookie-bar">We use cookies. <button>OK</button></div>` : "",
          );
        const [{ silenced, diff }] = await verdicts([page(2, [0, 1, 2, 3], false), page(3, order, banner)]);
        assert.deepEqual([silenced, diff.removed[0], diff.added[0]], [undefined, "€2", "€3"]);
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

Deno.test("a change too large or too odd to sort is real", () => {
  const watch = expand({ name: "page", url: "https://example.com/", noise: "auto" });
  const silenced = (make) => {
    const [before, after] = [2, 3].map((n) => ({
      version: 1,
      type: "html",
      lines: make(n).map((text) => ({ text, depth: 1 })),
    }));
    return textComparison.judge({ watch, filter: (lines) => lines, before, after, tracked: {} }).silenced
      ?.reason;
  };
  assert.equal(silenced((n) => [`${"x ".repeat(1_000_000)}· ${n} hours ago`]), undefined);
  assert.equal(
    silenced((n) => Array.from({ length: 20_000 }, (_, i) => `Post ${i} · ${n} hours ago`)),
    undefined,
  );
  for (
    const piece of [
      "1 ",
      "1:11:11 ",
      "1 h ",
      "© ",
      "views 1 ",
      "token ",
      "1,111",
      "mar 1 ",
      "[email protected]a",
    ]
  ) {
    assert.equal(silenced((n) => [`generated ago ${piece.repeat(3_900 / piece.length)} €${n}`]), undefined);
  }
});

Deno.test("the number of partners that a cookie banner names is a counter", () =>
  allAre("noise: counter", [
    [842, 851].map((n) =>
      article("", `<div class="consent"><p>We and our ${n} partners use cookies.</p></div>`)
    ),
  ]));

Deno.test("a title's capitals are typography, and a code's are not", async () => {
  await allAre("noise: typography", [
    inside("<h2>Our ISO9001 workshop</h2>", "<h2>Our Iso9001 Workshop</h2>"),
  ]);
  await allAre("alert", [
    inside("<p>aB3dE</p>", "<p>Ab3De</p>"),
    inside("<h2>Code aB3dE</h2>", "<h2>Code Ab3De</h2>"),
  ]);
});
