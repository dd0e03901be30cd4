import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MUTES } from "../../src/core/options/mute_schema.ts";
import { expand } from "../../src/core/watch.ts";
import { extract } from "../../src/kinds/extract.ts";
import { comparisonOf } from "../../src/kinds/workings.ts";
import { deriveMutes } from "../../src/quiet/mute/derive.ts";
import { describeMute } from "../../src/quiet/mute/describe.ts";
import { likelyValues } from "../../src/quiet/mute/likely.ts";
import { withReason } from "../support/noise.js";

const URL = "https://example.com/";
const site = (inside) =>
  `<!doctype html><body><main><h1>Garden tools</h1><p>We make spades and rakes by hand.</p>${inside}
  <p>We mend every tool that we sell.</p></main><footer><p>Imprint</p></footer>`;
const lines = (...texts) => site(texts.map((text) => `<p>${text}</p>`).join(""));
const link = (title) => `<li><a href="/x">${title}</a></li>`;
const box = (items, title = "Elsewhere") => `<div><h2>${title}</h2><ul>${items.join("")}</ul></div>`;
const links = (...titles) => box(titles.map(link));

function read(page) {
  const type = typeof page !== "string" ? "json" : page.startsWith("<") ? "html" : "text";
  const bytes = new TextEncoder().encode(type === "json" ? JSON.stringify(page) : page);
  return extract(
    { bytes, url: URL, contentType: "text/plain; charset=utf-8" },
    expand({ name: "", url: URL, type }),
  );
}

/** A watch that has seen some pages in turn, and whose reader has muted each change between them. */
async function taught(pages, options = {}, choose) {
  const watch = expand({ name: "page", url: URL, ...options });
  let before = await read(pages[0]), seq = 0;
  const judge = (after) => {
    const past = { tracked: {}, history: [], earlier: [] };
    return withReason(
      comparisonOf(after.type).judge({ watch, filter: (lines) => lines, before, after, ...past }),
    );
  };
  const reader = {
    watch,
    async see(page) {
      const after = await read(page), verdict = judge(after);
      before = after;
      return verdict;
    },
    async mute(page) {
      const after = await read(page);
      watch.mutes = MUTES.parse(deriveMutes(watch, before.lines, after.lines, ++seq, choose).mutes);
      assert.ok((await reader.see(page)).silenced, "a mute covers its own alert");
    },
    async quiet(...pages) {
      for (const page of pages) {
        assert.match((await reader.see(page)).silenced ?? "an alert", /^muted: /, page);
      }
    },
    async alerts(...pages) {
      for (const page of pages) assert.equal((await reader.see(page)).silenced, undefined, page);
    },
  };
  for (const page of pages.slice(1)) await reader.mute(page);
  return reader;
}

Deno.test("one mute covers any number, time or code in a slot, in any language", async () => {
  for (
    const values of [
      ["12 lukijaa juuri nyt", "15 lukijaa juuri nyt", "1,204 lukijaa juuri nyt", "2.5K lukijaa juuri nyt"],
      ["現在12人が閲覧中", "現在7人が閲覧中", "現在130人が閲覧中"],
      ["عدد الزوار ١٢", "عدد الزوار ٣٤", "عدد الزوار ٥٦٧"],
      ["Luotu 2031-03-04 23:58:01", "Luotu 2031-03-04 23:59:07", "Luotu 2031-03-05 00:01:00"],
      ["Now 11:58 AM", "Now 11:59 AM", "Now 12:04 PM"],
      ["Ref a81f03bc7d", "Ref 77c2e9d01a", "Ref 1234567890", "Ref 0b1c-44de-9f"],
      ["Odd {braces} \\ and | 1", "Odd {braces} \\ and | 2", "Odd {braces} \\ and | 3"],
      ["41", "42", "977"],
    ]
  ) {
    const [first, second, ...later] = values.map((value) => lines(value));
    await (await taught([first, second])).quiet(...later);
  }
});

Deno.test("a status that flips beside a muted counter alerts every time, and is shown first", async () => {
  const at = (n, status) => lines(`${n} readers`, status);
  const reader = await taught([at(1, "Operational"), at(2, "Operational")]);
  for (let n = 3; n < 13; n++) {
    const status = n % 2 ? "Down" : "Operational";
    const { silenced, diff } = await reader.see(at(n, status));
    assert.deepEqual([silenced, diff.added], [undefined, [status, `${n} readers`]]);
    await reader.quiet(at(n + 100, status));
  }
});

Deno.test("a daily price beside a muted counter alerts every day, with or without labels", async () => {
  for (
    const at of [(n, price) => lines(`${n} views`, `Price: ${price}`), (n, price) => lines("Views", n, price)]
  ) {
    const reader = await taught([at(100, 20), at(101, 20)]);
    for (let day = 1; day < 6; day++) {
      await reader.alerts(at(200 + day, 20 + day), at(200 + day, 40 + day));
      await reader.quiet(at(300 + day, 40 + day));
    }
  }
});

Deno.test("a changed fee on the line of a muted clock alerts, and the clock stays muted", async () => {
  const long = "These terms hold for every order that is placed with us. ".repeat(8);
  for (
    const frame of [
      "Fee FEE as of TIME",
      "TIME FEE",
      "Fee: $FEE | TIME",
      `Fee FEE. ${long} As of TIME. ${long}`,
    ]
  ) {
    const at = (time, fee) => lines(frame.replace("TIME", time).replace("FEE", fee));
    const reader = await taught([at("10:00:01", 5), at("10:07:44", 5)]);
    await reader.quiet(at("11:00:00", 5));
    await reader.alerts(
      at("11:05:00", 6),
      at("11:05:00", 7),
      at("11:06:00", "7 plus tax"),
      at("11:07:00", 7),
    );
    await reader.quiet(at("12:00:00", 7));
  }
});

Deno.test("a slot is its own line, and no other that reads like it", async () => {
  const at = (a, b) => lines("Spades", `Left: ${a}`, "Rakes", `Left: ${b}`);
  const reader = await taught([at(5, 9), at(4, 9)]);
  await reader.quiet(at(3, 9));
  await reader.alerts(
    at(3, 8),
    at(8, 3),
    lines("Spades", "Rakes", "Left: 3"),
    lines("Spades", "Rakes", "Left: 2"),
  );

  const bare = await taught([lines("Views", 10, "Seats", 4), lines("Views", 11, "Seats", 4)]);
  await bare.alerts(lines("Fee", 11, "Seats", 4), lines("Fee", 12, "Seats", 4));
});

Deno.test("words are muted as they were seen, and any few words when muted again", async () => {
  const reader = await taught([lines("Päivitetty tänään"), lines("Päivitetty eilen")]);
  await reader.quiet(lines("Päivitetty tänään"));
  await reader.alerts(lines("Päivitetty maanantaina"), lines("Päivitetty eilen"));
  await reader.mute(lines("Päivitetty viime viikolla"));
  assert.partialDeepStrictEqual(reader.watch.mutes, [{
    pattern: "Päivitetty {up to 5 words}",
    from: [1, 2],
  }]);
  await reader.quiet(lines("Päivitetty 3 kuukautta sitten"));
  await reader.alerts(lines("Päivitetty hinta 30 €"), lines("Päivitetty eilen"));
  await reader.alerts(lines("Päivitetty eilen, ja kauppa on nyt suljettu toistaiseksi"));
});

Deno.test("widening one value of a line keeps the others muted, and frees no more", async () => {
  const at = (views, likes, state) => lines(`${views} views, ${likes} likes, ${state}`);
  const reader = await taught([at(1, 1, "open"), at(2, 1, "open"), at(2, 2, "open")]);
  assert.equal(reader.watch.mutes.length, 1);
  await reader.quiet(at(7, 8, "open"));
  await reader.alerts(at(8, 9, "closed"));
});

Deno.test("an amount of money takes two mutes, so one that came with a clock is not lost", async () => {
  for (const price of ["$N", "N €", "CHF N", "N zł", "N円"]) {
    const at = (n, time) => lines(`Price ${price.replace("N", n)}`, `At ${time}`);
    const reader = await taught([at(20, "10:00"), at(25, "10:05")]);
    await reader.alerts(at(30, "10:10"), at(25, "10:15"));
    await reader.mute(at(31, "10:20"));
    await reader.quiet(at(99, "10:25"));
  }
});

Deno.test("the words of a notice are never muted unseen", async () => {
  const at = (words) => site(`<p role="status">Service is ${words}</p>`);
  const reader = await taught([at("fine"), at("busy"), at("slow")]);
  await reader.quiet(at("fine"));
  await reader.alerts(at("down"));
});

Deno.test("a column of like slots is one mute, which leaves the rows' other values alone", async () => {
  const names = ["Ash", "Birch", "Cedar", "Elm"];
  const at = (age, seats) =>
    lines(...names.flatMap((name, i) => [name, `${age + i} min ago, ${seats} seats`]));
  const reader = await taught([at(10, 4), at(20, 4)]);
  assert.partialDeepStrictEqual(reader.watch.mutes, [{ every: true }]);
  await reader.quiet(at(30, 4));
  await reader.alerts(at(40, 3));
});

Deno.test("in JSON a slot is its path", async () => {
  const at = (took, a, b) => ({ took, rows: [{ n: a }, { n: b }] });
  const reader = await taught([at(1, 5, 6), at(2, 7, 6)]);
  await reader.quiet(at(30, 8, 6));
  await reader.alerts(at(31, 8, 9), at(null, 8, 9));
});

Deno.test("muted lines may come and go, but not with another line, in other words or in another place", async () => {
  const banner = ["Evästeet", "Käytämme evästeitä.", "Hyväksy"];
  const reader = await taught([lines(), lines(...banner)]);
  await reader.quiet(lines(), lines(...banner), lines());
  assert.deepEqual((await reader.see(lines(...banner, "Suljettu"))).diff.added, ["Suljettu", ...banner]);
  await reader.alerts(lines(), lines("Evästeet", "Myymme tietosi.", "Hyväksy"));

  const badge = await taught([lines("Spade", "Rake", "Hoe"), lines("Spade", "Sold out", "Rake", "Hoe")]);
  await badge.quiet(lines("Spade", "Rake", "Hoe"));
  await badge.alerts(lines("Spade", "Rake", "Sold out", "Hoe"), lines("Spade", "Hoe", "Rake"));
  await badge.alerts(lines("Spade", "Hoe", "Sold out", "Rake"));
});

Deno.test("lines that come back with other numbers are muted with any, but never with another price", async () => {
  const bar = (n, price) => lines(`${n} shares`, "Tweet", `Mug $${price}`);
  const reader = await taught([bar(1, 5), lines(), bar(2, 5)]);
  await reader.quiet(lines(), bar(70, 5), lines());
  await reader.alerts(bar(71, 6));
});

Deno.test("a box of links rotates in silence, and a notice inside it alerts", async () => {
  const reader = await taught([site(links("Owls", "Bees", "Moss")), site(links("Ferns", "Bees", "Newts"))]);
  await reader.quiet(site(links("Kites", "Voles", "Reeds")), site(links("Reeds", "Toads", "Kites")));
  const three = ["Larks", "Wrens", "Pike"].map(link), usual = site(links("Owls", "Bees", "Moss"));
  for (
    const items of [
      [...three, link("Shop closed")],
      [three[0], "<li>Shop closed</li>", three[1]],
      [three[0], three[1], `<li role="alert"><a href="/">Shop closed</a></li>`],
      [three[0], three[1], link("Delivery now costs $9")],
      [three[0], three[1], `<li><a href="/">Pike</a><p>Shop closed</p></li>`],
    ]
  ) await reader.alerts(site(box(items)), usual);
  const notice = site(box(three).replace("<ul>", "<p>Shop closed</p><ul>"));
  await reader.alerts(notice, usual);
  const { diff } = await reader.see(site(box([three[0], "<li>Shop closed</li>", three[1]])));
  assert.equal(diff.added[0], "Shop closed");
});

Deno.test("a box of cards rotates whole, and an edit to a card that stays alerts", async () => {
  const card = ([title, text]) =>
    `<li><h3><a href="/">${title}</a></h3><p>${text}</p><a href="/">More</a></li>`;
  const at = (...cards) => site(box(cards.map(card)));
  const reader = await taught([
    at(["Owls", "They hoot"], ["Bees", "Busy all day"], ["Moss", "Soft and green"]),
    at(["Ferns", "Older than trees"], ["Newts", "In every pond"], ["Moss", "Soft and green"]),
  ]);
  assert.deepEqual(reader.watch.mutes.map(({ kind }) => kind), ["box"]);
  await reader.quiet(at(["Kites", "Red tails"], ["Voles", "Small"], ["Reeds", "By the river"]));
  await reader.alerts(at(["Kites", "Red tails"], ["Voles", "Small"], ["Reeds", "Recalled"]));
});

Deno.test("a plain line becomes a box when muted again, without the lines beside it", async () => {
  const at = (quote, state = "Open") => lines("Hours", state, "Thought", quote);
  const reader = await taught([at("Dig deep"), at("Water early")]);
  await reader.alerts(at("Sow thinly"), at("Water early"));
  await reader.mute(at("Prune in winter"));
  assert.deepEqual(reader.watch.mutes.map(({ kind }) => kind), ["box"]);
  await reader.quiet(at("Mulch well"));
  await reader.alerts(
    at("Rest often", "Closed"),
    lines("Hours", "Closed", "Thought", "Weed now", "We have moved"),
  );
});

Deno.test("a box whose neighbours vanish, or stand twice, mutes nothing", async () => {
  const pages = [site(links("Owls", "Bees")), site(links("Ferns", "Newts"))];
  const renamed = (...titles) => site(box(titles.map(link), "Recalls"));
  await (await taught(pages)).alerts(renamed("Ferns", "Newts"), renamed("Hoe", "Rake"));
  const twice = (...titles) => site(links(...titles) + links("Moss"));
  await (await taught(pages)).alerts(twice("Ferns", "Newts"), twice("Hoe", "Rake"));
});

Deno.test("a muted order covers any order, and no item that comes, goes or swaps its value", async () => {
  const at = (...rows) => site(box(rows.map((row) => `<li><p>${row.split(" ").join("</p><p>")}</p></li>`)));
  const reader = await taught([
    at("A up", "B down", "C slow", "D new"),
    at("B down", "A up", "C slow", "D new"),
  ]);
  await reader.quiet(at("D new", "C slow", "A up", "B down"));
  await reader.alerts(at("D new", "C slow", "A down", "B up"), at("D new", "A down", "B up"));

  const text = await taught(["Staff\nAnn\nBob\nCy\nEnd", "Staff\nBob\nCy\nAnn\nEnd"]);
  await text.quiet("Staff\nCy\nBob\nAnn\nEnd");
  await text.alerts("Staff\nCy\nBob\nEnd");
});

Deno.test("a rule that fires is never muted", async () => {
  const reader = await taught(["Seats\n50 left", "Seats\n40 left"]);
  reader.watch.when_number = ["<10"];
  assert.partialDeepStrictEqual(await reader.see("Seats\n5 left"), { silenced: undefined, fired: true });
});

Deno.test("a watch term that comes is never muted", async () => {
  const at = (word) => lines(`Weather: ${word}`);
  const reader = await taught([at("sunny"), at("cloudy")], { watch_terms: ["weather", "hail"] }, () => "any");
  await reader.quiet(at("fog"));
  await reader.alerts(at("hail"));
});

Deno.test("what is muted and what is noise are silent together", async () => {
  const at = (n, age) => lines(`${n} lukijaa`, `Updated ${age} minutes ago`);
  const reader = await taught([at(1, 5), at(2, 5)], { noise: "auto" });
  assert.match(
    (await reader.see(at(3, 9))).silenced,
    /^noise: .*; muted: a slot's value \(from notification 1\)$/,
  );
});

Deno.test("a change that is too wide is refused", async () => {
  const word = (i) => [...String(i)].map((digit) => "abcdefghij"[digit]).join("");
  const many = (n, from = 0) => Array.from({ length: n }, (_, i) => `${word(from + i)}x`);
  for (
    const [before, after, message] of [
      [lines(), lines(...many(301)), /changes 301 lines/],
      [lines(...many(10)), lines(...many(10, 500)), /Most of the page/],
      [lines(...many(40)), lines(), /Most of the page/],
      [lines(...many(21).map((one) => `${one} 1`)), lines(...many(21).map((one) => `${one} 2`)), /21 mutes/],
      ["41", "42", /all that the watch reads/],
    ]
  ) await assert.rejects(taught([before, after]), { code: "cannot_mute", message });

  const mutes = many(100).map((one) => ({ kind: "lines", lines: [one] }));
  await assert.rejects(taught([lines(), lines("New")], { mutes }), /at most 100 mutes/);
});

Deno.test("a change past the limit alerts, whatever is muted", async () => {
  const at = (rows, n) => Array.from({ length: rows }, (_, i) => `Row\n${n + i} views`).join("\n");
  const mutes = [{ kind: "slot", pattern: "{number} views", every: true }];
  await (await taught([at(1000, 0)], { mutes })).quiet(at(1000, 5000));
  await (await taught([at(1001, 0)], { mutes })).alerts(at(1001, 5000));
});

Deno.test("a line made to be slow is fitted without backtracking", async () => {
  const pattern = "{same text}a {up to 30 words} a {up to 30 words} a {up to 30 words}!{number}";
  const reader = await taught([`Top\n${"a ".repeat(200_000)}!1`], { mutes: [{ kind: "slot", pattern }] });
  await reader.alerts(`Top\n${"a ".repeat(200_000)}!2`, `Top\n${"1-1.".repeat(100_000)}a a a !3`);
});

Deno.test("a number with millions of groups alerts", async () => {
  const mutes = [{ kind: "lines", lines: ["a"] }, { kind: "slot", pattern: "{number} x" }];
  const at = (n) => `Top\n${"1,".repeat(6_000_000)}${n} x`;
  await (await taught([at(1)], { mutes })).alerts(at(2));
});

Deno.test("any mute covers its alert, can be put in words, and lets a new line through", async () => {
  const text = fc.array(fc.constantFrom("oak", "elm", "7", "12:30", "$4", "{", "\\", "|", "木", "a1b2c3"), {
    minLength: 1,
    maxLength: 4,
  }).map((words) => words.join(" "));
  const block = fc.oneof(
    text.map((one) => `<p>${one}</p>`),
    fc.array(text.map(link), { maxLength: 3 }).map(box),
  );
  const pages = fc.array(fc.array(block, { maxLength: 4 }), { minLength: 2, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(pages, fc.nat(), async (all, at) => {
      const reader = await taught(all.map((blocks) => site(blocks.join("")))).catch((error) => {
        if (error.code !== "cannot_mute") throw error;
      });
      fc.pre(reader !== undefined);
      for (const mute of reader.watch.mutes) assert.doesNotMatch(describeMute(mute), /undefined/);
      const last = all.at(-1);
      await reader.alerts(site(last.toSpliced(at % (last.length + 1), 0, "<p>Closed today</p>").join("")));
    }),
    { seed: 14, numRuns: 300 },
  );
});

/** The reader of a page who has muted its first change, with whatever was likely meant. */
const mutedOnce = (first, second, nearby = []) =>
  taught([first, second], {}, (question, pages) => likelyValues(question, pages, nearby));

const QUOTES = [
  "The only way out of a hard day is straight through it.",
  "The best time to plant a tree was twenty years ago.",
  "Well begun is half done!",
  "Whoever wants to move a mountain starts by carrying away small stones; the rest follows, in time.",
];

const NOTICES = [
  "All systems are running normally at this time.",
  "Search is degraded and we are investigating the cause.",
  "Payments take a good deal longer than usual in every region.",
];

Deno.test("one mute is enough for a weather word, a quote of the day or a running total", async () => {
  const authors = ["Mark Twain", "Lao Tzu", "J. R. R. Tolkien", "Martin Luther King, Jr."];
  for (
    const pages of [
      ["Sunny", "Cloudy", "Light rain", "Fog"].map((word) => lines(`Weather: ${word}`)),
      ["light rain", "heavy rain", "sunny", "snow showers"].map((word) => lines(`Today: ${word}`)),
      ["Sunny", "Cloudy", "Light rain"].map((word) => lines(word)),
      ["sonnig, 21 °C", "bewölkt, 18 °C", "Regen, 9 °C"].map((word) => lines(`Wetter: ${word}`)),
      ["sunny", "cloudy", "very windy"].map((word) => lines(`It is ${word} in Leeds today.`)),
      QUOTES.map((quote) => site(`<blockquote>${quote}</blockquote>`)),
      QUOTES.map((quote) => site(`<blockquote><p>${quote}</p></blockquote>`)),
      ...[
        (quote, by) => `<blockquote><p>${quote}</p><cite>${by}</cite></blockquote>`,
        (quote, by) => `<blockquote>${quote}</blockquote><p>— ${by}</p>`,
        (quote, by) => `<h2>Quote of the day</h2><p>${quote}</p><p>${by}</p>`,
      ].flatMap((frame) =>
        [QUOTES, ["Know thyself.", "Less is more.", ...QUOTES.slice(2)]].map((quotes) =>
          quotes.map((quote, i) => site(frame(quote, authors[i])))
        )
      ),
      [12, 14, -2, -5, 0].map((degrees) => lines(`Weather: ${degrees}°C`)),
      [-2, -5, 3].map((degrees) => lines(`Weather: rainy, ${degrees}°C`)),
      QUOTES.map((quote) => lines("Thought for the day", quote)),
      QUOTES.map((quote, i) => lines(`${quote} — ${authors[i]}`)),
      ["mild", "muggy", "crisp"].map((word, i) => lines(`${i} readers`, `Weather: ${word}`)),
      QUOTES.map((quote) => lines(`Quote of the day: ${quote}`)),
      QUOTES.map((quote, i) => lines(`“${quote}” — ${authors[i]}`)),
      QUOTES.map((quote, i) => site(`<blockquote><p>“${quote}”</p><p>— ${authors[i]}</p></blockquote>`)),
      QUOTES.map((quote) => ({ quote, open: true })),
    ]
  ) await (await mutedOnce(pages[0], pages[1])).quiet(...pages.slice(2), pages[0]);

  for (const frame of ["Raised so far: $N of $250,000", "$N of $250,000", "$N donated", "Collecté : N €"]) {
    const at = (sum) => lines(frame.replace("N", frame.endsWith("€") ? sum.replace(",", " ") : sum));
    const reader = await mutedOnce(at("12,340"), at("12,890"));
    await reader.quiet(at("13,005"), at("101,200"));
    await reader.alerts(at("9,000"), at("0"));
  }
});

Deno.test("a price, a state, an edited sentence and a change beside the noise are muted only as seen", async () => {
  const refunds = (days) => `Goods that you send back within ${days} days of delivery are refunded in full.`;
  for (
    const [first, second, third] of [
      ["$20", "$25", "$30"].map((price) => lines(`Price: ${price}`)),
      ["$1,299", "$1,349", "$999"].map((price) => lines(`Price: ${price}`)),
      ["$1,450", "$1,475", "$975"].map((rent) => lines(`Rent: ${rent} a month`)),
      ["$1,243", "$1,287", "$1,412"].map((fare) => lines(`Leeds to Tokyo: ${fare}`)),
      ["$1,243", "$1,287", "$1,412"].map((sum) => lines(`Total cost so far: ${sum}`)),
      ["coming soon", "announced shortly", "at the door"].map((word) => lines(`Tickets: ${word}`)),
      ["Ann Lee", "Bob Roy", "Cy Young"].map((name) => lines(`Director: ${name}`)),
      ["yellow", "amber", "red"].map((level) => lines(`Weather warning: ${level}`)),
      [20, 25, 12].map((price) => lines(`Price: ${price}`)),
      [20, 25, 12].map((price) => ({ id: 1, price })),
      NOTICES.map((notice) => lines(notice)),
      NOTICES.map((message) => ({ message, id: 1 })),
      ["open", "busy", "closed"].map((state) => lines(`Desk: ${state}`)),
      ["Operational", "Degraded", "Major outage"].map((state) => lines(`Status: ${state}`)),
      ["thirty", "twenty", "two"].map((days) => lines(refunds(days))),
      ["courier", "post", "collection"].map((way, i) => lines(`${i} readers`, `Shipping: ${way}`)),
    ]
  ) await (await mutedOnce(first, second)).alerts(third);
});

Deno.test("the changes around an alert tell a value that keeps changing from one that flips", async () => {
  const at = (n, word) => lines(`${n} readers`, `Mood: ${word}`);
  const before = (word) => [{ removed: [`Mood: ${word}`], added: ["Mood: clear"] }];
  await (await mutedOnce(at(1, "clear"), at(2, "grey"), before("misty"))).quiet(at(3, "stormy"));
  await (await mutedOnce(at(1, "clear"), at(2, "grey"), before("grey"))).alerts(at(3, "stormy"));
});

Deno.test("no history makes a price or a weighty label's value free", async () => {
  const after = (...texts) => {
    const steps = texts.slice(1, -1).map((text, i) => ({ removed: [texts[i]], added: [text] }));
    return mutedOnce(...texts.slice(-2).map((text) => lines(text)), steps);
  };
  const sums = (label, ...all) => all.map((sum) => `${label}: $${sum}`);
  await (await after(...sums("Rent", 10, 11, 12, 13, 14))).alerts(lines("Rent: $15"));
  await (await after(...sums("Annual tuition", "12,000", "12,340", "12,910"))).alerts(
    lines("Annual tuition: $13,900"),
  );
  await (await after("Delivery: post", "Delivery: van", "Delivery: bike")).alerts(lines("Delivery: drone"));
  await (await after("Desk: closed", "Desk: calm", "Desk: busy")).alerts(lines("Desk: unstaffed"));
});

Deno.test("where any value is muted, a state, a sale or a deadline alerts until it is muted itself", async () => {
  const anyAt = (...texts) => taught(texts.map((text) => lines(text)), {}, () => "any");
  for (const news of ["on sale now", "event cancelled", "sold out", "not needed", "free"]) {
    const reader = await anyAt("Tickets: coming soon", "Tickets: announced shortly");
    await reader.quiet(lines("Tickets: ask us"));
    await reader.alerts(lines(`Tickets: ${news}`), lines("Tickets: ask us"));
    await reader.mute(lines(`Tickets: ${news}`));
    await reader.quiet(lines("Tickets: ask again"), lines(`Tickets: ${news}`));
    await reader.alerts(lines("Tickets: postponed"));
  }
  for (
    const news of [
      "Major outage: payments are down in every region.",
      "The blue spade is back in stock at all of our shops.",
      "Send us your entry no later than 3 March 2031, please.",
    ]
  ) {
    const reader = await anyAt(NOTICES[0], NOTICES[1]);
    await reader.quiet(lines(QUOTES[0]));
    await reader.alerts(lines(news));
  }
  const seats = await anyAt("Seats left: 5", "Seats left: 4");
  await seats.quiet(lines("Seats left: 1"));
  await seats.alerts(lines("Seats left: 0"), lines("Seats left: 3"));

  const box = await taught(["Dig deep", "Water early", "Prune in winter"].map((tip) => lines("Tip", tip)));
  await box.alerts(lines("Tip", "Shop closed"));
});

Deno.test("a mute of any value hides no change beside it, and slides onto no other content", async () => {
  const weather = (word, ...more) => lines("Our shop", `Weather: ${word}`, "Open daily", ...more);
  const quote = (inside) => site(`<h2>Thought</h2>${inside}<h2>Terms</h2>`), p = (text) => `<p>${text}</p>`;
  const notice = "We are closed until further notice because of a flood.";
  for (
    const [pages, ...hostile] of [
      [
        [weather("Sunny"), weather("Cloudy")],
        weather("Rain", "No refunds"),
        weather("Rain. Shop closed"),
        weather("Rain - shop closed"),
        weather("Rain, parking $5"),
        weather("lodge closed until further notice"),
        lines("Our shop", "Open daily"),
        lines("Our shop", "Open daily", "Weather: Closed"),
        lines("Our shop", "Warning: Flood", "Open daily"),
      ],
      [
        [quote(p(QUOTES[0])), quote(p(QUOTES[1]))],
        quote(p(`${QUOTES[1]} ${notice}`)),
        quote(p(QUOTES[2]) + p(notice)),
        quote(p(notice) + p(QUOTES[1])),
        quote(`<div role="alert">${notice}</div>`),
        quote(`<ul><li>${notice}</li></ul>`),
        quote(p("From Monday every order costs $5 more to send.")),
        quote(""),
      ],
      [
        [quote(p(`“${QUOTES[0]}”`)), quote(p(`“${QUOTES[1]}”`))],
        quote(p(notice)),
        quote(p(`“${QUOTES[2]}” ${notice}`)),
      ],
      [
        [lines("Raised: $12,340 of $50,000"), lines("Raised: $12,890 of $50,000")],
        lines("Raised: $13,000 of $80,000"),
        lines("Raised: €13,000 of $50,000"),
      ],
    ]
  ) for (const page of hostile) await (await mutedOnce(...pages)).alerts(page);
});

Deno.test("a price with no currency is muted only as it was seen", async () => {
  const layouts = [
    (price) => lines(`Spade ${price}.90`),
    (price) => lines(`Lapio ${price},90 kappale`),
    (price) => lines(`Spaten ${price},-`),
    (price) => lines(`Price ${price}`),
    (price) => site(`<table><tr><td>Rent<td>${price}</table>`),
    (price) => lines("Price", price),
    (price) => lines("€", price),
    (price) => ({ name: "Spade", unit_price: price }),
  ];
  for (const at of layouts) {
    const reader = await taught([at(20), at(21)], {}, () => "these");
    await reader.quiet(at(20));
    await reader.alerts(at(12));
  }
  const timed = (seconds) => lines(`Built in ${seconds} s`);
  await (await taught([timed("0.03"), timed("0.05")], {}, () => "these")).quiet(timed("0.12"));
});

Deno.test("a muted order does not cover values that change labels", async () => {
  const rota = (...pairs) => site(`<div>${pairs.flat().map((text) => `<p>${text}</p>`).join("")}</div>`);
  const [north, south, west] = [["North", "Ana"], ["South", "Ben"], ["West", "Cy"]];
  const reader = await taught([rota(north, south, west), rota(west, south, north)]);
  await reader.quiet(rota(south, north, west));
  await reader.alerts(rota(["South", "Ana"], ["North", "Ben"], west));
  await reader.alerts(rota(["West", "Ben"], ["South", "Cy"], ["North", "Ana"]));
});

Deno.test("news that takes a teaser's turn alerts, until the box is muted with such headlines", async () => {
  const at = (...titles) => site(links(...titles));
  const reader = await taught([at("Pruning roses", "Raking leaves"), at("Oiling shears", "Sowing beans")]);
  await reader.quiet(at("Digging beds", "Tying vines"));
  await reader.alerts(at("Our shop is closed until further notice", "Lifting bulbs"));
  await reader.quiet(at("Staking trees", "Mowing lawns"));
  await reader.mute(at("Outage hits the north", "Edging paths"));
  await reader.quiet(at("The bridge is closed", "Potting herbs"));
});

Deno.test("a text muted as any alerts when it first names a day or a time", async () => {
  const tip = (text) => lines(`Vinkki: ${text}`);
  const [first, second] = ["Teroita lapio aina ennen kevään töitä", "Kastele taimet varhain joka aamu hyvin"];
  for (
    const news of ["Myymälä muuttaa pois keskustasta 14.3.2031 alkaen", "Ovet sulkeutuvat tänään jo 14:00"]
  ) {
    const reader = await taught([tip(first), tip(second)], {}, () => "any");
    await reader.quiet(tip("Leikkaa 3 vanhinta oksaa pensaasta syksyllä"));
    await reader.alerts(tip(news));
    await reader.quiet(tip(first));
  }
});

Deno.test("a version or a rating with two decimals is no price", async () => {
  for (const [name, ...values] of [["Python", "3.12", "3.13", "3.14"], ["Rated", "4.55", "4.56", "4.61"]]) {
    const [first, second, third] = values.map((value) => lines(`${name} ${value}`));
    await (await taught([first, second], {}, () => "these")).quiet(third);
  }
});

Deno.test("a box mute of the last release still covers any headline", async () => {
  const at = (...titles) => site(links(...titles));
  const reader = await taught([at("Pruning roses", "Raking leaves"), at("Oiling shears", "Sowing beans")]);
  const [{ except_news, ...released }] = reader.watch.mutes;
  assert.ok(except_news);
  reader.watch.mutes = [released];
  await reader.quiet(at("Outage hits the north", "Edging paths"));
});
