import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { commandLineAdvice, explainHints } from "../../src/app/advice.ts";
import { pack } from "../../src/core/recorded/snapshot.ts";
import { blindness } from "../../src/page/sight.ts";
import { failure, said } from "../support/failures.js";
import { blindnessOf, read } from "../support/reading.js";

const SCRIPT = "<script src=app.js></script>";
const site = (main) => `<nav><a href=/>Home</a></nav>${main}<footer>© 2024 Kettles</footer>`;
const ARTICLE = `<p>${"Our kettles are made by hand from copper. ".repeat(50)}</p>`;
const FORM =
  "<form><label>Name <input></label><label>Password <input type=password></label><button>Go</button></form>";
const legacy = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

// What it is, the body, what is said of it, whether a watch that could see must fail, and the watch's options.
for (
  const [what, body, said, fails, options] of [
    [
      "a page that is loading",
      site(`<h1>Kettle</h1><p>Loading…</p>${SCRIPT}`),
      /"Loading…".*--adapter browser/,
      true,
    ],
    ["one that is loading in German", site(`<p>Wird geladen</p>${SCRIPT}`), /Wird geladen/, true],
    [
      "one whose main part is loading",
      `<aside>${ARTICLE}</aside><main>Loading your orders...</main>`,
      /your orders/,
      true,
    ],
    ["one that still loads in a browser", site(`<p>Loading</p>${SCRIPT}`), /--wait-for/, true, {
      adapter: "browser",
    }],
    ["a target that is loading", `${ARTICLE}<b>{{ price }}</b>${SCRIPT}`, /\{\{ price/, true, {
      target: "b",
    }],
    [
      "a page that a script writes",
      site("<h1>Prices</h1><script>document.write(prices)</script>"),
      /--adapter browser/,
      true,
    ],
    ["a short word that did not decode", legacy(ARTICLE, "<p>", [0xc4, 0xe0]), /--encoding/, false],
    ["an empty application", site(`<div id=root></div>${SCRIPT}`), /--adapter browser/, true],
    [
      "an element that a script fills",
      `<p>Our price today:</p><b id=p></b><script>document.getElementById("p").textContent = x</script>`,
      /--adapter browser/,
      false,
    ],
    [
      "a frame",
      site("<h1>Prices</h1><iframe src=/prices></iframe>"),
      /frame.*https:\/\/shop.test\/prices/,
      true,
    ],
    [
      "a frame in a target",
      `${ARTICLE}<div><iframe src=/prices></iframe></div>`,
      /shop.test\/prices/,
      false,
      { target: "div" },
    ],
    [
      "a refresh",
      `<meta http-equiv=Refresh content="3; URL='/new'"><p>We have moved. Wait 3 seconds.`,
      /forwards to https:\/\/shop.test\/new/,
      true,
    ],
    [
      "a scripted forward",
      `<p>Moved</p><script>window.location.href = "/new";</script>`,
      /forwards to https:\/\/shop.test\/new/,
      true,
    ],
    ["a sign-in form", site(FORM), /signed out.*--header/, true],
    ["an empty target", `${ARTICLE}<b></b>`, /no text.*--type source/, false, { target: "b" }],
    [
      "undeclared Cyrillic",
      legacy("<p>", [0xc5, 0xf1, 0xf2, 0xfc]),
      /did not decode as UTF-8.*--encoding/,
      true,
    ],
    ["an undeclared currency sign", legacy("Price of a kettle: ", [0xa3], "5"), /--encoding/, false, {
      contentType: "text/plain",
    }],
  ]
) {
  Deno.test(`a watch cannot see ${what}`, async () => {
    const blind = await blindnessOf(body, options);
    assert.match(explainHints([blind], commandLineAdvice).join(), said);
    assert.equal(blind.fails, fails);
  });
}

for (
  const [what, body, options] of [
    ["a short page with scripts", `<h1>Sold out</h1><div id=toast></div>${SCRIPT}`],
    ["a price beside something that loads", `<p>$24</p><p>Loading…</p>${SCRIPT}`],
    ["a stock line beside something else that loads", `<p>In stock</p><p>Loading reviews…</p>${SCRIPT}`],
    ["a list of links that loads more", `${"<p><a href=/a>Kettle</a>".repeat(20)}<p>Loading…${SCRIPT}`],
    ["a shipment that is loading", "<p>Ship</p><b>Loading</b>", { target: "b" }],
    ["a line that repeats a word for waiting", `<p>${"로딩 ".repeat(60)}x${SCRIPT}`],
    ["an article with a video", `${ARTICLE}<iframe src=/video></iframe>`],
    ["a page with a counter's frame", "<p>Open</p><iframe src=/count width=1 height=1></iframe>"],
    ["a page that reloads itself", `<meta http-equiv=refresh content="5; url=/items/kettle"><p>Open`],
    ["a page whose session will end", `<meta http-equiv=refresh content="900; url=/bye"><p>Open`],
    ["a page with a form in its menu", `<nav>${FORM}</nav><p>Open`],
    ["a price beside a form", `${FORM}<p>$24`],
    ["a target that may be missing", `<p>Loading…</p><p>a${SCRIPT}`, { target: "b", allow_missing: true }],
    ["an article with one stray byte", legacy(ARTICLE, [0xa9])],
    ["a page about U+FFFD", "<p>\ufffd"],
    ["a feed without entries", "<rss><channel><title>a</title></channel></rss>"],
  ]
) {
  Deno.test(`a watch can see ${what}`, async () => assert.equal(await blindnessOf(body, options), undefined));
}

Deno.test("rules that leave no line are named, and their change still alerts", async () => {
  const blind = blindness({ ...await read("<p>a<p>b", { match: ["c"] }), compared: [] });
  assert.match(said(blind), /No line is left.*--match/);
  assert.equal(blind.fails, false);
});

Deno.test("a page without text fails with where its content is", async () => {
  for (
    const [body, message, options] of [
      ["<frameset><frame src=menu><frame src=/body></frameset>", /frame.*shop.test\/body/],
      [`<meta http-equiv=refresh content="0;url=https://new.test/">`, /forwards to https:\/\/new.test\//],
      [SCRIPT, /^The page has no text.* If the page fills in late/, { adapter: "browser" }],
    ]
  ) await assert.rejects(read(body, options), failure("no_text", message));
});

Deno.test("a missing target's failure says what came instead", async () => {
  await assert.rejects(read(FORM, { target: "#orders" }), { message: /signed out/ });
  const from = "https://shop.test/?token=1";
  await assert.rejects(read(ARTICLE, { target: "#orders", from }), {
    message: /is https:\/\/shop.test\/\.$/,
  });
});

Deno.test("signs are no part of a snapshot", async () => {
  const [one, other] = await Promise.all(["a", "b"].map((title) => read(`<title>${title}</title><p>c`)));
  assert.notDeepEqual(one.signs, other.signs);
  assert.deepEqual(pack(one), pack(other));
});
