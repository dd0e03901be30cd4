import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { showDiff } from "../../src/change/shown_diff.ts";
import { NO_DIFF } from "../../src/core/recorded/diff.ts";
import { rankFor } from "../../src/core/recorded/importance.ts";
import { pictureComparison } from "../../src/kinds/picture/compare.ts";
import { sectionNotice, withLinks } from "../../src/sections/news.ts";
import { alertsFor, p, rankIn, ranksFor, titleFor } from "../support/ranking.js";
import { History } from "../support/history.js";
import { article, snapshotOf } from "../support/noise.js";
import { pdf } from "../support/pdf.js";
import { board } from "../support/watched_pages.js";

/** Each row is a text in which `[was→now]` marks what changes, and the rank that it must get. */
async function assertRanks(rows, page = (text) => article(text.startsWith("<") ? text : p(text))) {
  const found = [];
  for (const [text] of rows) {
    const sides = ["$1", "$2"].map((side) => page(text.replace(/\[(.*?)→(.*?)\]/g, side)));
    found.push([text, (await ranksFor(sides))[0]]);
  }
  assert.deepEqual(found.filter(([, rank], i) => !rank?.startsWith(rows[i][1])), []);
}

Deno.test("an amount, a period or a deadline that changes in the content is high, in any language", () =>
  assertRanks([
    ["The fee for a late payment is [$20→$35].", "high amount"],
    ["Each transfer costs [€→£]4.", "high amount"],
    ["Die Gebühr beträgt [4,90→5,90] € pro Monat.", "high amount"],
    ["月額料金は[980→1,280]円です。", "high amount"],
    ["We keep a commission of [12→15]% on each sale.", "high amount"],
    ["You must be at least [13→16] to open an account.", "high limit"],
    ["You may sign in on up to [5→2] devices at once.", "high limit"],
    ["Children under [13→16] years old are not admitted.", "high limit"],
    ["Der Beitrag beträgt [1→2] 200 € im Jahr.", "high amount"],
    ["We delete your messages [ninety days→five years] after you leave.", "high period"],
    ["Die Frist für die Kündigung beträgt [einen Monat→drei Monate].", "high period"],
    ["If all goes well, we will ship in the week starting [25th February→18th March].", "high deadline"],
    ["We keep your messages for [30→180] days after you leave.", "high period"],
    ["We answer within [thirty (30)→ninety (90)] days of your letter.", "high period"],
    ["We keep the logs for [two→five] years.", "high period"],
    ["We keep the logs for 6 [months→years].", "high period"],
    ["Notice is due [14→7] calendar days ahead.", "high period"],
    ["Vous disposez de [14→30] jours pour vous rétracter.", "high period"],
    ["Conservamos los datos durante [2→5] años.", "high period"],
    ["Мы храним данные [30→90] дней.", "high period"],
    ["我们会将数据保存[30→90]天。", "high period"],
    ["Applications must reach us by [15 March→2 April] 2031.", "high deadline"],
    ["Bewerbungen sind bis [15.03.2031→02.04.2031] möglich.", "high deadline"],
    ["The current version is [3.1.4→3.2.0].", "high version"],
  ]));

Deno.test("a denial or a duty that comes or goes is high, however few its letters", () =>
  assertRanks([
    ["We do [not →]sell your data to advertisers.", "high denial"],
    ["You [can→cannot] cancel during the first term.", "high denial"],
    ["Tickets are [→non-]refundable after purchase.", "high denial"],
    ["Wir geben Ihre Daten [nicht →]an Dritte weiter.", "high denial"],
    ["Nous [ne vendons pas→vendons] vos données à des tiers.", "high denial"],
    ["[No compartimos→Compartimos] sus datos con terceros.", "high denial"],
    ["Мы [не →]передаём ваши данные третьим лицам.", "high denial"],
    ["お客様の情報を第三者に提供[しません→します]。", "high denial"],
    ["Visitors [should→must] wear a mask indoors.", "high duty"],
    ["We [may→will] close an account that is not used.", "high duty"],
    ["Sie [können→müssen] einen Ausweis vorlegen.", "high duty"],
    ["Gli utenti [possono→devono] verificare la propria identità.", "high duty"],
  ]));

Deno.test("a statement, a section, an entry or a document that comes or goes is high", () =>
  assertRanks([
    ["We collect your name.[→ We also record the geometry of your face.]", "high passage_came"],
    ["We use your posts to run the service[→ and to train machine learning models].", "high passage_came"],
    ["You own your posts.[ You can export them whenever you like from your settings.→]", "high passage_went"],
    ["Disputes go to [the courts of your home country→private arbitration held in Delaware].", "high"],
    ["<p>Hallo.</p>[→<p>Wir übermitteln Standortdaten an unsere Werbepartner.</p>]", "high passage_came"],
    ["<p>规则</p>[→<p>我们会收集您的面部特征信息用于身份验证。</p>]", "high passage_came"],
    ["<p>안내</p>[→<p>회사는 이용자의 위치 정보를 광고 제휴사에 제공합니다.</p>]", "high passage_came"],
    ["<p>تنبيه</p>[→<p>نشارك بيانات موقعك مع شركاء الإعلانات لدينا.</p>]", "high passage_came"],
    [
      "<p>A</p>[→<h2>Disputes</h2><p>An arbitrator settles every quarrel between us.</p>]",
      "high section_came",
    ],
    ["<p>A</p>[<h2>Returns</h2><p>Send it back and we pay the postage.</p>→]", "high section_went"],
    ["<ul><li>Name</li>[→<li>Precise location</li>]<li>Age</li></ul>", "high member"],
    ["<table><tr><td>Acme<td>Hosting[→<tr><td>Initech<td>Analytics]</table>", "high member"],
    ["Our servers are in Ireland, [→India, ]Japan and Brazil.", "high member"],
    ["We collect your name, [→voice recordings, ]age and address.", "high member"],
    ['<p>Files</p>[→<p><a href="/o">Executive Order 12 (PDF)</a></p>]', "high document"],
    [
      '<ul>[→<li><a href="/3">Spade 3.2 for Linux</a>]<li><a href="/2">Spade 3.1 for Linux</a></ul>',
      "high document",
    ],
    ["<p>API</p><p>[Operational→Partial Outage]</p>", "high outage"],
    ["<p>Hallenbad</p><p>[geöffnet→geschlossen]</p>", "high outage"],
    ["<p>Spade</p><p>[Sold out→In stock]</p>", "high restock"],
  ]));

Deno.test("a few words that turn the sense are high", () =>
  assertRanks([
    ["The [seller→buyer] pays the [buyer→seller] for any damage.", "high exchanged"],
    ["The [tenant→owner] pays the [owner→tenant] for [any→all] damage.", "high"],
    ["We may [share→sell] your data, but we never [sell→share] it.", "high exchanged"],
    ["[We→You] pay for the return of the parcel.", "high party"],
    ["Die Kosten der Rücksendung [tragen wir→trägt der Kunde].", "high party"],
    ["The line is open on Sundays for [all customers→members only].", "high restriction"],
    ["The risk to walkers is [low→high].", "high level"],
    ["Registration: [closed→open]", "high opened"],
    ["<p>Pool</p>[→<p>Closed on Monday</p>]", "high outage"],
    ["<table><tr><td>Acme<td>Hosting<td>[Ireland→China]</table>", "high cell"],
    [
      "<p><b>Allowed</b></p><ul><li>Prams[<li>Dogs on a lead→]<li>Hats</ul>" +
      "<p><b>Forbidden</b></p><ul><li>Fires[→<li>Dogs on a lead]</ul>",
      "high member",
    ],
  ]));

Deno.test("the same thing in other words is not high", async () => {
  await assertRanks([
    ["The fee is [£1,420→£1420.00] for each person.", "low typography"],
    ["You [must be at least 13 years old→need to be 13 or older] to join.", "normal"],
    ["Puedes cambiar tu vuelo [gratis→sin coste] en la web.", "normal words"],
    ["We send a letter [each→every] month to our members.", "normal words"],
    ["<table><tr><td>Mail<td>[Acme Inc→Acme LLC]</table>", "normal words"],
    ["<p>Film</p>[→<p>Closed captions available</p>]", "normal"],
    ["Write to post@acme.example or to [410→88] Mill Lane.", "normal contact"],
    ["We sell [the spade and the rake→the rake and the spade] by post.", "low rearranged"],
  ]);
  const tagline = "[Ship faster with less busywork.→The calm way to bring your garden into bloom.]";
  await assertRanks([[tagline, "normal words"]], (text) => article(`${p(text)}<a href="/s">Start now</a>`));
});

Deno.test("counts that tick in one section drown no deadline or row in another", async () => {
  const counts = "<h2>So far</h2><p>Spades: [12→19]</p><p>Rakes: [80→95]</p><h2>Entry</h2>";
  await assertRanks([
    [`${counts}<p>Apply by [15 March→2 April] 2031.</p>`, "high deadline"],
    [`${counts}<table><tr><td>Acme<td>Tier 1[→<tr><td>Initech<td>Tier 2]</table>`, "high member"],
  ]);
});

Deno.test("a turn of phrase, a name, an address, a link or a count is normal", () =>
  assertRanks([
    ["We [utilize→use] your address to send the parcel.", "normal words"],
    ["We [shall→will] send the parcel on the next day.", "normal words"],
    ["We [don't→do not] open the parcel on its way.", "normal words"],
    ["[→However, ]we send the parcel by post, and you sign for it.", "normal words"],
    ["We tell you of any material [or significant →]changes to these terms.", "normal words"],
    ["The service is run by [Acme Ltd→Acme Europe GmbH] for its members.", "normal words"],
    ["Our servers are in [Iceland→Ireland] at present.", "normal words"],
    ["The [employer→employee] pays for the journey.", "normal words"],
    ["Write to [help@acme.example→care@acme.example] with any question.", "normal contact"],
    ["Ring us on [+44 20 7946 0001→+44 161 496 0002] on weekdays.", "normal contact"],
    ["Our office is at [12 Mill Lane, Leeds→4 Quay Street, Bristol].", "normal"],
    ['<p><a href="/h">[Help Centre→Support]</a></p>', "normal link"],
    ["Effective date: [1 May 2030→3 June 2031]", "normal date"],
    ["So far [1,204→1,311] people have been tested in the county.", "normal figure"],
    ["On 3 May we had seen [120→131] patients in the county.", "normal figure"],
    ["<p>Data until [3→4] March 2031</p><p>Cases: [12→19]</p><p>Tests: [80→95]</p>", "normal"],
    [
      "<p>A</p>[→<aside><p>From next spring you must show an identity card when you collect a tool.</p></aside>]",
      "normal beside",
    ],
    ["<p>API</p><p>[Partial Outage→Operational]</p>", "normal"],
  ]));

Deno.test("typos, punctuation, order, stamps and tallies are low", () =>
  assertRanks([
    ["You will [recieve→receive] a letter from us.", "low typo"],
    ["Wir [verarbeten→verarbeiten] Ihre Daten in Köln.", "low typo"],
    ["We sell spades, rakes[→,] and shears to [Gardeners→gardeners].", "low typography"],
    ["<h2>[4→5]. Refunds</h2>", "low typography"],
    ["We sell [spades and rakes→rakes and spades] to every gardener.", "low rearranged"],
    ["We mend old tools for you.[ →</p><p>]We sharpen the blades as well.", "low"],
    ["Last updated: [1 May 2030→3 June 2031]", "low stamp"],
    ["Dernière mise à jour : [01/05/2030→03/06/2031]", "low stamp"],
    ["Updated [over a week ago→yesterday]", "low"],
    ["[189→87] guests online", "low noise"],
    ["Served [a81f3c9e77b20d4f→9c2e51ab03f7d6e8]", "low noise"],
  ]));

Deno.test("what looks slight and changes the sense is never low", () =>
  assertRanks([
    ["The dose is [1.5→15] tablets.", "normal"],
    ["Tonight: [-5→5] degrees", "normal"],
    ["Such use is [legal→illegal] in this state.", "normal"],
    ["We had ten [million→billion] visits.", "normal"],
    ["<table><tr><td>Backups<td>[✓→✗]</table>", "high cell"],
    ["Your card will be [changed→charged] on Monday.", "normal words"],
    ["[Sometimes we→We sometimes] send you a letter.", "normal words"],
    ["<table><tr><td>Backups<td>[Yes<td>No→No<td>Yes]</table>", "normal"],
    ["Basic is [$5→$9] and Pro is [$9→$5] for every member of the team.", "high"],
    [
      "<h2>Allowed</h2>[<p>Dogs on a lead, in every part of the garden and the shop</p>→]<p>Prams</p><p>Hats</p>" +
      "<h2>Barred</h2>[→<p>Dogs on a lead, in every part of the garden and the shop</p>]",
      "normal other_section",
    ],
  ]));

Deno.test("menus and boxes are low, and a banner that announces something is not", () =>
  assertRanks([
    ['<nav><a href="/a">[Careers→Blog]</a></nav>', "low menu"],
    [
      "<footer><p>[Made with care in Leeds by a small team.→Proudly made in Yorkshire since long ago.]</p></footer>",
      "low",
    ],
    [
      '<aside><h3>More</h3><a href="/a">[Ten ways to prune a rose→Why your lawn is not green]</a></aside>',
      "low",
    ],
    ["[→<p>Tools that last for the whole of your life.</p>]", "low menu"],
    ["[→<p>Orders placed after Friday will ship on 4 January.</p>]", "normal beside"],
    ['[→<div role="alert">Payments are down. We are investigating.</div>]', "high outage"],
  ], (text) => article("", text)));

Deno.test("a policy is the content even in a box that is named like a banner", async () => {
  const clauses = Array.from(
    { length: 9 },
    (_, i) => p(`Clause ${i} says ${"what we store and why. ".repeat(6)}`),
  );
  const page = (more) => `<body><h1>Acme</h1><div class="gdpr-text">${clauses.join("")}${more}</div>`;
  assert.deepEqual(await ranksFor([page(""), page(p("We sell your browsing history to data brokers."))]), [
    "high passage_came",
  ]);
});

Deno.test("figures in a box that is named like an advertisement are not low", async () => {
  const text = p("We test everybody who asks, at each of our clinics. ".repeat(12)).repeat(3);
  const page = (n) => article(`${text}<div class="promo"><p>${n}</p><p>Confirmed cases</p></div>`);
  assert.deepEqual(await ranksFor([page(867), page(1137)]), ["normal figure"]);
});

Deno.test("the title of a large change names what it is about", async () => {
  const clauses = ["collect", "store", "share", "sell", "copy", "keep", "check", "move"].map((verb, i) =>
    `<h2>Part ${i}</h2>${p("Be kind.")}[${p(`We ${verb} your biometric templates, together with Initech.`)}]`
  ).join("");
  const title = await titleFor(...["", "$1"].map((side) => article(clauses.replace(/\[(.*?)\]/g, side))));
  assert.match(title, /more changes, on .*Initech.*biometric templates/);
});

const SAYINGS = [
  "A rolling stone gathers very little moss.",
  "Many hands make light work, they say.",
  "Fortune favours whoever rises early enough.",
  "Every cloud hides some silver lining.",
  "Still waters often run rather deep.",
  "Rome took longer than one afternoon.",
];
const withSaying = (i, more = "") =>
  article(`<h2>Thought</h2>${p(SAYINGS[i])}<h2>Terms</h2>${p("Be kind.")}${more}`);
const CLAUSE = p("We record the geometry of your face when you sign in.");

Deno.test("a slot that changes at nearly every check turns low, and a clause beside it is still high", async () => {
  const pages = [0, 1, 2, 3, 4].map((i) => withSaying(i));
  const alerts = await alertsFor([...pages, withSaying(5, CLAUSE)]);
  assert.deepEqual(alerts.slice(2).map(rankIn), ["low restless", "low restless", "high passage_came"]);
  assert.deepEqual(showDiff(alerts[4]).hunks.map(({ importance }) => importance), ["low", "high"]);
  assert.match(alerts[4].title, /^w: Terms: added “We record the geometry/);
});

Deno.test("counts that tick at every check turn low, until one leaves zero", async () => {
  const page = (i) => article(`${p(`Cases: ${10 + i}`)}${p(`Deaths: ${i === 5 ? 1 : 0}`)}`);
  assert.deepEqual((await ranksFor([0, 1, 2, 3, 4, 5].map(page))).slice(3), [
    "low restless",
    "normal figure",
  ]);
});

Deno.test("a teaser's heading turns low, but neither a place for notices nor what runs out does", async () => {
  const last = async (page) => (await ranksFor([0, 1, 2, 3, 4, 5].map((i) => article(page(i))))).slice(3);
  const teaser = (i) => `<div><h3>${SAYINGS[i]}</h3><a href="/${i}">Read more</a></div>`;
  assert.deepEqual(await last(teaser), ["low restless", "low restless"]);
  assert.doesNotMatch(String(await last((i) => `<h2>Latest notice</h2>${p(SAYINGS[i])}`)), /low/);
  assert.deepEqual(await last((i) => p(`Seats left: ${5 - i}`)), ["normal figure", "normal figure"]);
  assert.deepEqual(await last((i) => p(`Beds: ${5 - i}`)), ["low restless", "normal figure"]);
});

Deno.test("a slot that changes only now and then stays news", async () => {
  const ranks = await ranksFor(SAYINGS.flatMap((_, i) => [withSaying(i), null, null]));
  assert.deepEqual(ranks.filter((rank) => rank.startsWith("low")), []);
});

Deno.test("history never makes a price, an outage, a new release or a lone value low", async () => {
  const series = [
    (i) => article(p(`The spade costs $${20 + i}.`)),
    (i) => article(`<p>API</p>${p(i % 2 ? "Major outage" : "Operational")}`),
    (i) =>
      article(SAYINGS.slice(0, i + 1).map((text, n) => `<h2>Release ${n}</h2>${p(text)}`).reverse().join("")),
    (i) => `${100 + i}`,
  ];
  for (const page of series) {
    const ranks = await ranksFor([0, 1, 2, 3, 4, 5].map(page));
    assert.deepEqual([ranks.length, ranks.filter((rank) => rank.startsWith("low"))], [5, []], page(1));
  }
});

Deno.test("a clause that keeps coming and going turns low, unless its return takes long", async () => {
  const [without, within] = [article(""), article(CLAUSE)];
  assert.deepEqual(await ranksFor([without, within, without, within, without]), [
    "high passage_came",
    "normal went_back",
    "low flicker",
    "low flicker",
  ]);
  const rests = [null, null, null, null];
  assert.equal(
    (await ranksFor([without, within, ...rests, without, ...rests, within]))[2],
    "normal went_back",
  );
});

Deno.test("with no text kept, one restless line is low, and any change beside it is not", async () => {
  const history = new History({ keep: 0 });
  for (const page of [...[0, 1, 2, 3, 4].map((i) => withSaying(i)), withSaying(5).replace("kind", "gone")]) {
    await history.see((await snapshotOf(page)).lines, { type: "html" });
    history.snapshots.clear();
  }
  assert.deepEqual(history.notifications.slice(2).map(rankIn), [
    "normal changed",
    "low restless",
    "normal changed",
  ]);
  assert.doesNotMatch(JSON.stringify(history.state.baseline), /moss|Rome/);
});

Deno.test("a rule of the user's makes even a menu high", async () => {
  const pages = ["Blog", "Jobs"].map((word) => article("", `<nav><a href="/a">${word}</a></nav>`));
  assert.deepEqual(await ranksFor(pages, { when_added: ["Jobs"] }), ["high rule"]);
  assert.deepEqual(await ranksFor(pages, { watch_terms: ["Jobs"] }), ["high rule"]);
  assert.deepEqual(await ranksFor(pages, { watch_terms: ["spades"] }), ["low menu"]);
  const counts = [12, 13].map((n) => article(p(`${n} comments`)));
  assert.deepEqual(await ranksFor(counts, { watch_terms: ["comments"] }), ["high rule"]);
});

Deno.test("the important hunk is never the one cut from a diff or an excerpt", async () => {
  const rows = (n) =>
    Array.from({ length: 1_500 }, (_, i) => `<tr><td>Station ${i}<td>${i * 7 + n}`).join("");
  const [alert] = await alertsFor([
    article(`<table>${rows(0)}</table>`),
    article(`<table>${rows(1)}</table>${CLAUSE}`),
  ]);
  assert.ok(alert.truncated);
  const high = showDiff(alert).hunks.filter(({ importance }) => importance === "high");
  assert.match(high.flatMap(({ added }) => added).join(), /geometry of your face/);
  assert.match(alert.excerpt, /^We record the geometry/);
  assert.match(alert.title, /geometry of your face/);
});

Deno.test("a diff that important hunks fill still has the line that dates the new text", async () => {
  const fees = (n) =>
    Array.from({ length: 300 }, (_, i) => p(`The fee for service ${i} is $${i + n} a month.`)).join("");
  for (
    const [before, after, stamp] of [
      [fees(1), p("Effective date: 18 March 2031") + fees(2), "Effective date: 18 March 2031"],
      [
        fees(1) + p("Last updated: 2 May 2030"),
        fees(2) + p("Last updated: 9 June 2031"),
        "Last updated: 9 June 2031",
      ],
    ]
  ) {
    const [alert] = await alertsFor([article(before), article(after)]);
    assert.ok(alert.truncated);
    assert.deepEqual(alert.added.filter((line) => !line.startsWith("The fee")), [stamp]);
    assert.match(alert.title, /\$/);
  }
});

const wrap = (text, width) => Buffer.from(pdf(...text.match(new RegExp(`\\S.{0,${width}}(?= |$)`, "g"))));
const RETENTION = (period) =>
  `We delete your records ${period} after you close the account, unless the law of your State requires that it be ` +
  "stored for longer. Copies in our backups are overwritten in the ordinary course of business. You may ask us " +
  "at any time which records we hold about you.";

Deno.test("a title tells of the edit in a PDF that wraps anew, and a rewrap alone is low", async () => {
  const [was, now] = ["30 days", "no later than one hundred and eighty, that is 180 days"].map(RETENTION);
  for (let width = 24; width <= 80; width += 4) {
    const [alert] = await alertsFor([wrap(was, width), wrap(now, width)]);
    assert.match(alert.title, /30.* → .*180[^(]*$/, `${width}: ${alert.title}`);
    assert.equal(alert.rank.importance, "high", `${width}`);
    assert.deepEqual(await ranksFor([wrap(was, width), wrap(RETENTION("90 days"), width)]), ["high period"]);
  }
  for (const width of [35, 48, 72]) {
    assert.deepEqual(await ranksFor([wrap(was, 60), wrap(was, width)]), ["low rearranged"], `${width}`);
  }
});

Deno.test("a title tells of an outage among figures that tick", async () => {
  const page = (state, n) =>
    article(
      ["API", "Billing", "Search"].map((name, i) =>
        `<div><h3>${name}</h3><p>${i === 2 ? state : "Operational"}</p><p>99.9${n + i} % uptime</p></div>`
      ).join(""),
    );
  assert.match(
    await titleFor(page("Operational", 2), page("Partial Outage", 3)),
    /^Search: Operational → Partial Outage/,
  );
});

Deno.test("a title names the element of an array", async () => {
  const regions = (status) => ({
    regions: ["us-east", "us-west", "eu-west"].map((name, i) => ({
      id: i,
      name,
      status: i === 2 ? status : "ok",
    })),
  });
  const [alert] = await alertsFor([regions("ok"), regions("degraded")]);
  assert.deepEqual([alert.title, rankIn(alert)], ['w: eu-west: status: "ok" → "degraded"', "high outage"]);
});

Deno.test("a title tells of the release that came, not of the one that dropped off", async () => {
  const page = (...numbers) =>
    article(numbers.map((n) => `<h2>Version 2.${n}</h2>${p(SAYINGS[n])}`).join(""));
  assert.match(await titleFor(page(3, 2, 1), page(4, 3, 2)), /^added the section “Version 2\.4”/);
});

Deno.test("only the number is marked in a long paragraph that was split", async () => {
  const clauses = (days) =>
    Array.from(
      { length: 60 },
      (_, i) =>
        `Clause ${i} binds party ${i * 3} to ${SAYINGS[i % 6].repeat(7)} Notice takes ${
          i === 41 ? days : 10
        } days.`,
    );
  const [alert] = await alertsFor([article(p(clauses(10).join(" "))), article(clauses(45).map(p).join(""))]);
  assert.match(alert.title, /Notice takes 10 → 45 days$/);
  assert.ok(alert.added.length === 1 && alert.added[0].length < 300 && alert.added[0].includes("45 days"));
});

Deno.test("a title is not cut before the point of a long sentence, or of a denial", async () => {
  const long =
    "When you have made tools with us for many years and we mend every tool that we sell by hand, as we " +
    "have said, and as we mend spades, rakes and shears by hand for you, we charge a fee of $40 for each visit.";
  assert.match(await titleFor(article(""), article(p(long))), /fee of \$40/);
  assert.match(
    await titleFor(...["not ", ""].map((word) => article(p(`We do ${word}sell your address to brokers.`)))),
    /removed “not” in “We do not sell your address to brokers”/,
  );
});

Deno.test("an entry or an item is normal however often one comes, and high for an outage or a rule", async () => {
  const titles = ["Spades", "Rakes", "Shears", "Hoes", "Partial outage in Leeds"];
  const feed = (n) =>
    `<rss><channel>${
      titles.slice(0, n).map((title) => `<item><title>${title}</title><guid>${title}</guid></item>`).join("")
    }</channel></rss>`;
  assert.deepEqual((await ranksFor([1, 2, 3, 4, 5].map(feed), { type: "feed" })).slice(2), [
    "normal items",
    "high outage",
  ]);
  titles.splice(1, 2, "Meet the interns", "Data breach at our shop");
  const [alert] = await alertsFor([1, 3].map(feed), { type: "feed" });
  assert.deepEqual([rankIn(alert), alert.title], [
    "high breach",
    "w: 2 new entries: Data breach at our shop; Meet the interns",
  ]);
  const boards = [board([1, 2, 3, 4]), board([5, 1, 2, 3, 4])];
  assert.deepEqual(await ranksFor(boards, { type: "list" }), ["normal items"]);
  assert.deepEqual(await ranksFor(boards, { type: "list", match: ["5"] }), ["high rule"]);
});

Deno.test("a picture is normal, and a section's link that comes or goes is high", () => {
  const watch = { name: "w", url: "https://w.test/" }, link = { url: "https://w.test/a.pdf", title: "Fees" };
  const pixels = { percent: 80, areas: [[0, 0, 9, 9]], area_count: 1 };
  assert.equal(rankIn(pictureComparison.judge({ watch, pixels })), "normal picture");
  assert.deepEqual(
    [[[link], []], [[], [link]], [[], []]].map((links) => rankIn(sectionNotice(watch, ...links))),
    ["high document", "high document", "normal changed"],
  );
  const verdict = { diff: NO_DIFF, marks: [], rank: rankFor("typo") },
    page = (...links) => ({ lines: [], links });
  assert.equal(rankIn(withLinks(verdict, page(), page(link))), "high document");
  assert.equal(rankIn(withLinks(verdict, page(link), page(link))), "low typo");
});
