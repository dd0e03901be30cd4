import assert from "node:assert/strict";
import { article, Check, DAY, START, verdicts } from "../support/noise.js";

const reasons = async (pages) => (await verdicts(pages)).map(({ silenced }) => silenced ?? "alert");
const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const links = (...texts) => `<ul>${texts.map((text) => `<li><a href="/l">${text}</a></li>`).join("")}</ul>`;
const token = (i) => `k${i}f7x${i * 7919}q2m9d${i}zb4`;
const dateOf = (time, locale, dateStyle) =>
  new Intl.DateTimeFormat(locale, { dateStyle, timeZone: "UTC" }).format(time);

const TERMS = times(12, (i) => `<p>Clause ${i}. ${"The buyer oils the blade after use. ".repeat(5)}</p>`)
  .join("");
const FOOT = `<footer>${links("Imprint")}</footer>`;
const long = ({ above = "", inside = "", below = "" }) =>
  `<!doctype html><body><nav>${
    links("Home")
  }</nav>${above}<main><h1>Terms</h1>${TERMS}${inside}</main>${below}`;

/** Where pages put what people watch for. */
const PLACES = {
  content: (text) => article(text && `<p>${text}</p>`),
  "a link in the content": (text) => article(text && links(text)),
  "a long page's content": (text) => long({ inside: text && `<p>${text}</p>` }),
  "a long page's top": (text) =>
    long({ above: text && `<div><p>${text}</p><a href="/m">Lue</a><p><button>×</button></div>` }),
  "a link at the top": (text) => long({ above: text && `<div><a href="/m">${text}</a></div>` }),
  "a dialog": (text) => long({ below: text && `<div role="dialog"><p>${text}</p><button>OK</button></div>` }),
  "a marked notice": (text) => long({ below: text && `<div role="status">${text}</div>` }),
  "after the content": (text) => article("", text && `<div><p>${text}</p><button>OK</button></div>`),
  "an aside": (text) => article("", text && `<aside><p>${text}</p></aside>`),
  "a page with no landmarks": (text) => `<body><h1>Tools</h1>${text && `<p>${text}</p>`}${TERMS}${FOOT}`,
  "a long page's foot": (text) => long({ below: text && `<div><p>${text}</p><button>OK</button></div>` }),
  "a box with a price": (text) =>
    long({
      below: `<aside><p>€20</p>${
        text && `<h3>${text}</h3><p><button>Nunua</button><p><button>Hifadhi</button>`
      }</aside>`,
    }),
  "after an article with no landmarks": (text) =>
    `<body><div>${TERMS}</div><div><h2>Työt</h2>${text && links(text)}</div>`,
  "plain text": (text) => `Garden tools\n${text}\nMade by hand`,
};
/** A value that replaces another may stand in the furniture too. */
const SLOTS = {
  ...PLACES,
  footer: (text) => long({ below: `<footer><p>${text}</p></footer>` }),
  "a footer's link": (text) => long({ below: `<footer>${links("Imprint", text)}</footer>` }),
  "a long page's aside": (text) => long({ below: `<aside><p>${text}</p></aside>` }),
  JSON: (text) => ({ name: "Tools", value: text }),
};

/** Every step alerts, though the second look finds the page as it is, as it was, or as it will be. */
async function alwaysAlerts(series, places, looks = [0]) {
  const deaf = [];
  for (const values of series) {
    for (const [place, wrap] of Object.entries(places)) {
      for (const ahead of looks) {
        const checks = values.map((value, i) =>
          new Check(wrap(value), { again: wrap(values[i + ahead] ?? value) })
        );
        const step = (await reasons(checks)).findIndex((reason) => reason !== "alert");
        if (step !== -1) deaf.push(`${values[step]} → ${values[step + 1]} in ${place}, looking ${ahead}`);
      }
    }
  }
  assert.deepEqual(deaf, []);
}
const inTurn = (values) => times(11, (i) => values[i % values.length]);

Deno.test("a status that flips ten times alerts ten times, in any language", () =>
  alwaysAlerts(
    [
      ["All systems operational", "Partial outage"],
      ["Toimii", "Nurin"],
      ["営業中", "準備中"],
      ["يعمل", "متوقف"],
      ["Huduma zote zinafanya kazi vizuri", "Baadhi ya wateja hawawezi kuingia leo"],
      ["Glorp", "Snarf", "Wibble", "Quux", "Zorch"],
    ].map(inTurn),
    SLOTS,
    [0, -1, 1],
  ));

Deno.test("a status of three sentences with no known word alerts every time", () =>
  alwaysAlerts([
    inTurn([
      "Mae popeth yn gweithio fel arfer",
      "Rhai tudalennau braidd yn araf heddiw",
      "Nid oes modd mewngofnodi ar hyn o bryd",
    ]),
  ], SLOTS));

Deno.test("a daily price alerts every day, whether it rises or cycles", () =>
  alwaysAlerts(
    [
      times(11, (i) => `Diesel €1.${60 + i}`),
      times(11, (i) => `Bei ya leo ${(101.25 + i).toFixed(2)}`),
      times(11, (i) => `${1200 + 13 * i} ₫`),
      inTurn(["Kahvi 3,20", "Kahvi 3,40", "Kahvi 3,10", "Kahvi 3,90"]),
    ],
    SLOTS,
    [0, 1],
  ));

Deno.test("a notice that comes and goes alerts every time", () =>
  alwaysAlerts(
    [
      "Deliveries are delayed this week.",
      "We have moved to Mill Lane.",
      "Ofisi haitafunguliwa kesho asubuhi",
      "Imeisha",
    ]
      .map((text) => inTurn(["", text])),
    PLACES,
    [0, -1],
  ));

Deno.test("a notice in a known word alerts even at the foot of a long page", () =>
  alwaysAlerts(
    ["Palvelussa on häiriö", "Driftstörning pågår", "⚠️ Tahadhari"].map((text) => inTurn(["", text])),
    { footer: (text) => long({ below: `<footer>${links("Imprint", text)}</footer>` }) },
  ));

Deno.test("an amount that grows in a footer is no counter, in any currency", () =>
  alwaysAlerts(
    [
      ...["# lei", "# грн", "# Ft", "# TZS", "# บาท", "#,-", "#.-", "#p", "# FCFA", "FCFA #", "# сом"]
        .map((form) => times(6, (i) => `Gold 1 g: ${form.replace("#", 401 + i * 7)}`)),
      times(6, (i) => `Gold 1 g: ${400 + i * 10}`),
    ],
    { footer: (text) => long({ below: `<footer><p>${text}</p></footer>` }) },
  ));

Deno.test("a new item alerts every time, and so does one that comes back", async () => {
  const titles = [
    "Seppä Tampereelle heti",
    "Puutarhuri Ouluun kesäksi",
    "Myyjä Turun liikkeeseen",
    "Kuski Lahden seudulle",
    "Kokki Kuopion keittiöön",
    "Siivooja Porin tehtaalle",
    "Vartija Vaasan satamaan",
    "Maalari Kemin telakalle",
  ];
  const latest = times(6, (i) => titles.slice(i, i + 3).reverse());
  const returning = inTurn([titles.slice(0, 2), titles.slice(0, 3)]);
  await alwaysAlerts([latest, returning], {
    content: (items) => article(links(...items)),
    "a long page": (items) => long({ inside: links(...items) }),
    aside: (items) => long({ below: `<aside><h2>Työt</h2>${links(...items)}</aside>` }),
  }, [0, 1]);
});

Deno.test("a counter or a token beside a changed fee does not hide it", async () => {
  const page = (i, fee) =>
    article(
      `<p>Ada ${fee}</p><p>Kitambulisho ${token(i)}</p>`,
      `<footer>Wageni ${500 + 7 * i} · Ada ${fee}</footer>`,
    );
  const got = await verdicts([...times(6, (i) => page(i, 200)), page(6, 250)]);
  assert.match(got[4].silenced, /^noise/);
  assert.deepEqual([got[5].silenced, got[5].diff.added[0]], [undefined, "Ada 250"]);
});

Deno.test("a deadline, a revision's date and a commit alert however often they move", () =>
  alwaysAlerts([
    times(8, (i) => `Miadi ${dateOf(START + (9 + i) * DAY, "de", "medium")}`),
    times(8, (i) => `Last updated ${dateOf(START - (900 - 40 * i) * DAY, "en", "long")}`),
    times(8, (i) => `Treni ${10 + i}:15`),
    times(8, (i) => `Commit ${token(i)}`),
    times(8, (i) => `Jumla ${`${i}f3a9c7e`.repeat(8)}`),
  ], SLOTS));

Deno.test("a value that rests between its changes is not taken for a token", async () => {
  const checks = times(8, (i) => new Check(article(`<p>Toleo ${token(i)}</p>`), { rests: true }));
  assert.deepEqual(await reasons(checks), times(7, () => "alert"));
});

Deno.test("a token that differs at every check is learnt, whatever its label", async () => {
  const kind = "noise: request id or token";
  for (const wrap of [PLACES.content, SLOTS.footer, SLOTS.JSON, PLACES["plain text"]]) {
    assert.deepEqual(await reasons(times(5, (i) => wrap(`Kitambulisho ${token(i)}`))), [
      "alert",
      "alert",
      kind,
      kind,
    ]);
  }
});

Deno.test("today's date is learnt from its second change, in any language", async () => {
  const wrong = [];
  for (const locale of "en en-GB de fi hu cs el ro sv uk id ja ko es pt".split(" ")) {
    for (const style of ["full", "long", "medium"]) {
      const checks = times(
        5,
        (i) => new Check(PLACES.content(`Leo ${dateOf(START + i * DAY, locale, style)}`), { rests: true }),
      );
      const [first, ...rest] = await reasons(checks);
      if (first !== "alert" || rest.includes("alert")) wrong.push(dateOf(START, locale, style));
    }
  }
  assert.deepEqual(wrong, []);
});

Deno.test("a time that keeps pace with the clock is learnt, in any zone", async () => {
  const checks = ["23:10", "23:47", "00:24", "01:01"].map((time, i) =>
    new Check(PLACES.content(`Saa ${time}`), { at: START + i * 37 * 60_000 })
  );
  assert.deepEqual(await reasons(checks), [
    "alert",
    "noise: clock or time stamp",
    "noise: clock or time stamp",
  ]);
});

Deno.test("furniture that has come is silenced when it goes and comes again", async () => {
  const boxes = [
    { above: links("Kiswahili", "Cymraeg", "Euskara") },
    { below: `<div><h2>Programu</h2><p>Pakua programu yetu</p><a href="/a">Pakua</a></div>` },
    { below: `<aside><h2>Tufuate</h2>${links("Picha", "Video")}</aside>` },
    { inside: links(..."Kiswahili Cymraeg Euskara Suomi Eesti Malti Shqip Dansk".split(" ")) },
    { inside: `<div><p>Je, ukurasa huu umekusaidia?</p><button>Ndiyo</button></div>` },
  ];
  for (const box of boxes) {
    const flicker = "noise: lines that come and go";
    assert.deepEqual(
      await reasons([{}, box, {}, box].map(long)),
      ["alert", flicker, flicker],
      JSON.stringify(box),
    );
  }
});

const SAYINGS = [
  "Haraka haraka haina baraka kamwe",
  "Mtaka cha mvunguni sharti ainame",
  "Pole pole ndio mwendo wa kobe",
  "Akili ni nywele kila mtu ana zake",
];

Deno.test("sayings and teasers that cycle are silenced once they come round", async () => {
  for (const wrap of [PLACES.content, (text) => long({ below: `<aside>${links(text)}</aside>` })]) {
    const got = await reasons(inTurn(SAYINGS).map(wrap));
    assert.deepEqual(got, times(10, (i) => i < 3 ? "alert" : "noise: lines that take turns"));
  }
});

Deno.test("a sentence that alternates with ever new ones does not cycle", async () => {
  const [steady, ...others] = SAYINGS;
  const pages = [...others, "Subira huvuta heri kwa wenye imani"].flatMap((other) => [other, steady]);
  assert.deepEqual(await reasons(pages.map(PLACES.content)), times(7, () => "alert"));
});

Deno.test("two answers that alternate beside a random saying alert each time", async () => {
  const answers = [
    "A contractor is testing the new boiler.",
    "The harbour office no longer accepts parcels.",
  ];
  const page = (i, saying) => PLACES.content(`${SAYINGS[saying % 4]}. ${answers[i % 2]}`);
  const checks = times(6, (i) => new Check(page(i, i), { again: page(i, i + 1) }));
  assert.deepEqual((await reasons(checks)).slice(2), times(3, () => "alert"));
});

Deno.test("a second look silences a token, a random teaser and a shuffle at once", async () => {
  const look = async (a, b, c) => (await reasons([a, new Check(b, { again: c })]))[0];
  const [a, b, c, d] = SAYINGS;
  assert.equal(
    await look(...times(3, (i) => PLACES.content(`Msimbo ${token(i)}`))),
    "noise: request id or token",
  );
  assert.equal(await look(...[a, b, c].map(PLACES.content)), "noise: lines that differ at every fetch");
  assert.equal(
    await look(...[[a, b], [b, c], [d, a]].map((texts) => article("", `<aside>${links(...texts)}</aside>`))),
    "noise: lines that differ at every fetch",
  );
  const ranked = (texts) => article(links(...texts).replaceAll("ul>", "ol>"));
  assert.equal(await look(...[[a, b, c], [c, a, b], [b, c, a]].map(ranked)), "noise: reordered lines");
  assert.equal(await look(...[[a, b, c], [c, a, b], [a, b, c]].map(ranked)), "alert");
});

Deno.test("a table of contents that comes or goes is silenced the first time", async () => {
  const titles = ["Wigo", "Malipo", "Sheria"],
    sections = titles.map((title) => `<h2>${title}</h2><p>${title} text</p>`).join("");
  assert.deepEqual(await reasons(["", links(...titles)].map((toc) => long({ inside: toc + sections }))), [
    "noise: repeated links",
  ]);
});

Deno.test("an alert that a veto let through gives the veto's reason", async () => {
  const [, { notes }] = await verdicts(["", "Imeisha", ""].map(PLACES["a marked notice"]));
  assert.deepEqual(notes, ["This was not taken for noise, because the page marks it as a notice."]);
});

Deno.test("one link that comes and goes in a menu or a footer may be a status, in any language", async () => {
  for (const tag of ["footer", "nav"]) {
    const at = (i) => article("", `<${tag}>${links("Imprint", ...i % 2 ? ["Skráning hafin"] : [])}</${tag}>`);
    assert.deepEqual(await reasons(times(5, at)), Array(4).fill("alert"));
  }
});

Deno.test("a list whose order had held is a ranking, unless it is dealt anew", async () => {
  const TOOLS = ["Spade", "Rake", "Hoe", "Shears", "Trowel", "Fork", "Sickle", "Dibber"];
  const at = (...order) => article(links(...order.map((i) => TOOLS[i])));
  const rested = new Check(at(0, 1, 2, 3, 4, 5, 6, 7), { rests: true });
  const [overtaken, again] = [at(0, 3, 1, 2, 4, 5, 6, 7), at(3, 0, 1, 2, 4, 5, 6, 7)];
  assert.deepEqual(await reasons([rested, overtaken, again]), ["alert", "alert"]);
  const QUIET = ["noise: reordered lines"];
  assert.deepEqual(await reasons([rested, at(5, 7, 4, 6, 1, 3, 0, 2)]), QUIET);
  assert.deepEqual(
    await reasons([rested, new Check(overtaken, { again: at(2, 1, 0, 3, 4, 5, 6, 7) })]),
    QUIET,
  );
});

Deno.test("a short list that is shuffled now and then is no ranking, but a swap in a longer one is", async () => {
  const TOOLS = ["Spade", "Rake", "Hoe", "Shears", "Trowel", "Fork"];
  const at = (order) => article(links(...[...order].map((i) => TOOLS[i])));
  const after = (first, second) => reasons([new Check(at(first), { rests: true }), at(second)]);
  for (const orders of [["012", "102"], ["012", "201"], ["0123", "2031"], ["0123", "3012"]]) {
    assert.deepEqual(await after(...orders), ["noise: reordered lines"], orders.join());
  }
  for (const order of ["102345", "013245", "012354"]) {
    assert.deepEqual(await after("012345", order), ["alert"], order);
  }
});
