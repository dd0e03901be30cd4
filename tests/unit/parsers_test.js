import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { parsePageUrl } from "../../src/core/address/url.ts";
import { MonitorError } from "../../src/core/errors.ts";
import { readNumberRule } from "../../src/core/options/number_rule.ts";
import { formatStep, parseStep } from "../../src/core/options/step.ts";
import { parseTime, readDuration } from "../../src/core/times/time.ts";
import { firstNumber } from "../../src/language/numbers.ts";
import { zstdFrames } from "../../src/net/zstd_frames.ts";
import { compilePattern } from "../../src/quiet/pattern.ts";

const seeded = { seed: 11, numRuns: 500 };
const soup = (...pieces) =>
  fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 2 }))).map((p) =>
    p.join("")
  );

/** A parser may refuse, but only with one of our own errors. */
async function valueOrRefusal(parse) {
  try {
    return await parse();
  } catch (error) {
    assert.ok(error instanceof MonitorError, error.stack);
    return undefined;
  }
}

Deno.test("durations are read as people write them, and nothing else is", () => {
  assert.deepEqual(["30s", "15m", "1h30m", "1.5H", "2 days", "1w", "250ms"].map(readDuration), [
    30e3,
    900e3,
    5400e3,
    5400e3,
    172800e3,
    604800e3,
    250,
  ]);
  assert.deepEqual(
    ["", "15", "0s", "-5m", "5x", "1e9s", "m", "1 month", "999999999d"].filter(readDuration),
    [],
  );
});

Deno.test("fuzz: a duration is a positive whole number or nothing", async () => {
  await fc.assert(
    fc.property(soup("1", "0", ".", "s", "m", " ", "h", "-"), (text) => {
      const ms = readDuration(text);
      assert.ok(ms === undefined || (Number.isSafeInteger(ms) && ms > 0));
    }),
    seeded,
  );
});

Deno.test("times are UTC unless they say otherwise, and an ambiguous date is refused", () => {
  const iso = (...args) => new Date(parseTime(...args)).toISOString();
  assert.equal(iso("2026-03-01", 0), "2026-03-01T00:00:00.000Z");
  assert.equal(iso("2026-03-01", 0, "end"), "2026-03-01T23:59:59.999Z");
  assert.equal(iso("2026-03-01 09:30+02:00", 0), "2026-03-01T07:30:00.000Z");
  assert.equal(iso("1d ago", Date.parse("2026-03-02Z")), "2026-03-01T00:00:00.000Z");
  for (const text of ["2026-02-30", "2026-13-01", "soon", ""]) {
    assert.throws(() => parseTime(text, 0), /not a time/);
  }
});

Deno.test("a month, a day, a minute and a second last to their end, in the zone that is named", () => {
  const now = Date.parse("2026-03-31T23:30:00Z");
  const span = (text) => ["start", "end"].map((edge) => new Date(parseTime(text, now, edge)).toISOString());
  for (
    const [text, start, end = start] of [
      ["2026-02", "2026-02-01T00:00:00.000Z", "2026-02-28T23:59:59.999Z"],
      ["2026-03-01T09:30", "2026-03-01T09:30:00.000Z", "2026-03-01T09:30:59.999Z"],
      ["2026-03-01T09:30:15z", "2026-03-01T09:30:15.000Z", "2026-03-01T09:30:15.999Z"],
      ["2026-03-01T09:30:15.25+0100[Asia/Tokyo]", "2026-03-01T08:30:15.250Z"],
      ["2026-03-29[Europe/Berlin]", "2026-03-28T23:00:00.000Z", "2026-03-29T21:59:59.999Z"],
      ["2026-10-25 02:30 [Europe/Berlin]", "2026-10-25T00:30:00.000Z", "2026-10-25T01:30:59.999Z"],
      ["Yesterday", "2026-03-30T00:00:00.000Z", "2026-03-30T23:59:59.999Z"],
      ["yesterday[Asia/Tokyo]", "2026-03-30T15:00:00.000Z", "2026-03-31T14:59:59.999Z"],
      ["a month ago", "2026-02-28T23:30:00.000Z"],
      ["2 years ago", "2024-03-31T23:30:00.000Z"],
      ["an hour ago", "2026-03-31T22:30:00.000Z"],
      ["1m", "2026-03-31T23:29:00.000Z"],
    ]
  ) assert.deepEqual(span(text), [start, end], text);
  assert.throws(() => parseTime("2026-03-01[Europe/Atlantis]", now), /not a time/);
});

Deno.test("a date is read as people write it, and one with two readings is refused with the cause", () => {
  const now = Date.parse("2026-12-31T09:00Z");
  const span = (text) => ["start", "end"].map((edge) => parseTime(text, now, edge));
  for (
    const [iso, ...spellings] of [
      ["2026-10-01", "1 October 2026", "Oct 1, 2026", "2026/10/01", "20261001", "Thu, 1st of Oct. 2026"],
      ["2026-10-01", "1. Oktober 2026", "1 de octubre de 2026", "2026年10月1日", "01-OCT-2026", "2026-10-1"],
      ["2026-02-13", "13/02/2026", "2/13/2026", "13.2.2026", "13 février 2026"],
      ["2026-09-30T22:30", "2026-09-30 22:30 UTC", "Sep 30, 2026 at 10:30 PM", "20260930T2230Z"],
      ["2026-09-30T00:00+02:00", "30 Sep 2026 12am +02:00", "2026-09-30 0:00 Europe/Berlin[Asia/Tokyo]"],
      ["2026-09-30T22:30:05", "Wed, 30 Sep 2026 22:30:05 GMT"],
      ["2026-10-01[Europe/Berlin]", "2026-10-01 Europe/Berlin"],
      ["2026-11", "last month", "November 2026", "11/2026"],
      ["2025", "last year"],
    ]
  ) for (const text of spellings) assert.deepEqual(span(text), span(iso), text);
  assert.deepEqual(span("last week"), [span("2026-12-21")[0], span("2026-12-27")[1]]);
  assert.deepEqual(span("2025"), [span("2025-01")[0], span("2025-12")[1]]);
  for (
    const [text, cause] of [
      ["01/02/2026", /could be 2026-02-01 or 2026-01-02/],
      ["1 October", /has no year/],
      ["2026-10-01 09:00 CST", /does not name one zone/],
      ...["31 June 2026", "1 Octember 2026", "before May 2026", "May 2026 9:30", "7", "1 2 May 2026"]
        .map((text) => [text, /not a time/]),
    ]
  ) assert.throws(() => parseTime(text, now), cause, text);
});

Deno.test("fuzz: a price reads back from each locale's spelling", async () => {
  const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "pl-PL", "pt-BR");
  await fc.assert(
    fc.property(fc.nat(99_999_999_999), locale, (cents, name) => {
      assert.equal(
        firstNumber((cents / 100).toLocaleString(name, { style: "currency", currency: "EUR" })),
        cents / 100,
      );
    }),
    seeded,
  );
});

Deno.test("fuzz: a number or a rule is finite or nothing", async () => {
  await fc.assert(
    fc.property(soup("<", ">", "=", "%", "-", "1", "000", ",", ".", " ", "€"), (text) => {
      const rule = readNumberRule(text);
      for (const number of [firstNumber(text), rule?.limit, rule?.percent]) {
        assert.ok(number === undefined || Number.isFinite(number));
      }
    }),
    seeded,
  );
});

Deno.test("fuzz: a pattern compiles and runs, or is refused", async () => {
  const source = soup("(", ")", "[", "]", "*", "+", "?", "\\", "a", "{2}", "|", "^", "d", "{99999}");
  await fc.assert(
    fc.asyncProperty(source, fc.boolean(), fc.string(), async (body, regex, text) => {
      const pattern = await valueOrRefusal(() => compilePattern(regex ? `/${body}/` : body));
      if (pattern) assert.ok(pattern.test(text) || pattern.erase(text) === text);
    }),
    seeded,
  );
});

Deno.test("fuzz: a URL is HTTP, has no password and reads back as itself, or is refused", async () => {
  await fc.assert(
    fc.asyncProperty(
      soup("https://", "http:", "a.test", ":", "@", "/", "pw", "%", "#", "[::1]", " "),
      async (text) => {
        const { url } = await valueOrRefusal(() => parsePageUrl(text)) ?? {};
        if (url === undefined) {
          return;
        }
        assert.match(url, /^https?:\/\/[^@/]+\//);
        assert.deepEqual(parsePageUrl(url), { url });
      },
    ),
    seeded,
  );
});

Deno.test("fuzz: a step reads back from its own spelling, or is refused", async () => {
  const text = fc.tuple(
    fc.constantFrom("click", "fill", "select", "press", "wait", "scroll"),
    soup(" ", "#a", '"', "'", "[b c]", "\\"),
  );
  await fc.assert(
    fc.asyncProperty(text, async (words) => {
      const step = await valueOrRefusal(() => parseStep(words.join(" ")));
      if (step) assert.deepEqual(parseStep(formatStep(step)), step);
    }),
    seeded,
  );
});

Deno.test("fuzz: zstd frames are found whole, and a cut one is noticed", async () => {
  const contents = fc.array(fc.tuple(fc.string(), fc.nat(20_000)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(contents, fc.integer({ min: 1, max: 8 }), (parts, cut) => {
      const frames = parts.map(([text, times]) => zlib.zstdCompressSync(Buffer.from(text.repeat(times))));
      const stream = Buffer.concat(frames);
      assert.deepEqual(zstdFrames(stream).map(({ length }) => length), frames.map(({ length }) => length));
      assert.throws(() => zstdFrames(stream.subarray(0, -cut)));
    }),
    { ...seeded, numRuns: 60 },
  );
});
