import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fixture, readAs, zipOf } from "../support/import.js";

const URL_A = "https://example.com/a", URL_B = "https://example.com/b";
const sample = (name) => Deno.readTextFileSync(fixture(name));
/** These tools alert when a feed's entry is edited. */
const edited = (edit) => ({ ...edit, alert_edited: true });
const job = (rest) => readAs("urls.yaml", `url: ${URL_A}\n${rest}`);

Deno.test("a list is read however it was saved, and a doubtful line is refused by its number", async () => {
  const lines = [
    "\ufeffURL",
    "  example.com/a\t",
    `- <${URL_B}#top> # remark`,
    `"${URL_A}",`,
    `${URL_A} my page`,
    `${URL_A},${URL_B}`,
    "3.14",
    "file:///etc/hosts",
  ];
  for (const end of ["\n", "\r\n", "\r"]) {
    const { edits, errors } = await readAs("list", lines.join(end));
    assert.deepEqual(edits.map(({ url }) => url), [URL_A, `${URL_B}#top`, URL_A]);
    assert.deepEqual(errors.map(({ where }) => where), ["line 5", "line 6", "line 7", "line 8"]);
  }
});

Deno.test("a wrong encoding is named, never guessed", async () => {
  const text = "example.com/café\nexample.com/a";
  const garbled = await readAs("list", Buffer.from(text, "latin1"));
  assert.deepEqual(garbled.edits, [{ url: URL_A }]);
  assert.match(garbled.errors[0].message, /--file-encoding/);
  const { edits } = await readAs("list", text);
  assert.deepEqual((await readAs("list", Buffer.from(text, "latin1"), "windows-1252")).edits, edits);
  assert.deepEqual((await readAs("list", Buffer.from(`\ufeff${text}`, "utf16le"))).edits, edits);
});

Deno.test("a table gives the same watches however a spreadsheet saved it", async () => {
  const expected = [
    { name: "A, b", url: URL_A, tags: ["x", "y"], every: "1d", paused: true, confirm: 2 },
    { url: URL_B },
  ];
  for (
    const text of [
      `name,url,tags,every,paused,confirm\n"A, b",${URL_A},"x,y",1d,true,2\n,${URL_B},,,,\n`,
      `sep=;\r\nLinks;;\r\n;;\r\nTitle;URL;Tag;Interval;Paused;Confirm\r\nA, b;${URL_A};x|y;Daily;WAHR;2,0\r\n;;\r\nN/A;${URL_B}`,
      `Confirm\t Page URL \tName\tTag\tTag\tEvery\tPaused\n2.0E+00\texample.com/a\t"A,\nb"\tx\ty\t1d\tYes\n\t${URL_B}`,
    ]
  ) {
    const { edits, errors, notes } = await readAs("t.csv", text);
    assert.deepEqual({ edits, errors, notes }, { edits: expected, errors: [], notes: [] });
  }
  assert.deepEqual((await readAs("t.csv", `${URL_A};A`)).edits, [{ url: URL_A, name: "A" }]);
});

Deno.test("what is ambiguous in a table is named", async () => {
  await assert.rejects(readAs("t.csv", `A,${URL_A},x`), /no header row/);
  await assert.rejects(readAs("t.csv", `url,URL\n${URL_A},${URL_B}`), /two columns for url/);
  await assert.rejects(readAs("t.csv", `url,name\n${URL_A},"A\n${URL_B},B`), /after line 1 is never closed/);
  const { errors, notes } = await readAs("t.csv", `url,keep,Owner\n\n${URL_A},1.000,"a\nb"\n${URL_B},1,me,2`);
  assert.deepEqual(errors.map(({ where }) => where), ["line 3", "line 5"]);
  assert.match(notes[0], /"Owner" is not a watch option/);
});

Deno.test("folders become tags, and a file that was cut short says so", async () => {
  const bookmarks = await readAs("b.html", sample("bookmarks.html"));
  assert.deepEqual(bookmarks.edits, [
    { url: "https://example.com/?a=1&b=2" },
    { url: "https://example.net/menu", tags: ["Food & drink", "lunch", "daily"] },
    { url: "https://example.org/" },
  ]);
  assert.deepEqual([bookmarks.errors.length, bookmarks.notes.length], [0, 1]);
  assert.deepEqual((await readAs("f.opml", sample("feeds.opml"))).edits, [
    { url: "https://example.net/feed?a=1&b=2", tags: ["Food"] },
    { url: "https://example.org/rss" },
    { url: "https://example.com/pricing" },
  ]);
  for (const name of ["bookmarks.html", "feeds.opml"]) {
    assert.match((await readAs(name, sample(name).slice(0, -40))).errors.at(-1).message, /ends before/);
  }
  const folder = `<DT><H3>F</H3><DL><p><DT><A HREF="${URL_A}">A</A></DL><p>`;
  assert.equal((await readAs("b.html", `<DL><p>${folder.repeat(500)}</DL>`)).edits.length, 500);
});

Deno.test("urlwatch's and webchanges' jobs keep their meaning", async () => {
  const { edits, errors, notes } = await readAs("urls.yaml", sample("urlwatch.yaml"));
  assert.deepEqual([errors, notes.map((note) => /"(.*?)"/.exec(note)[1])], [[], ["grep", "grepi"]]);
  assert.deepEqual(
    edits,
    [{
      name: "Releases",
      url: "https://example.com/releases",
      tags: ["software"],
      fail_after: 5,
      timeout: "45s",
      target: "ul.releases",
      exclude: [".ad"],
      match: ["/Version[ |]*[0-9]+/"],
      ignore: ["/beta/"],
      mask: ["/\\d+ downloads/"],
      ignore_order: true,
    }, {
      name: "Café search",
      url: "https://example.org/search#1",
      method: "POST",
      body: "q=tea&n=10",
      headers: { Cookie: "session=SECRET-cookie", "X-Api-Key": "SECRET-key" },
      target: "$.items[*].price",
    }, {
      name: "Dashboard",
      url: "https://example.net/app",
      adapter: "browser",
      wait_for: "#ready",
      paused: true,
      target: "#main",
    }].map(edited),
  );
  assert.deepEqual(
    (await job("use_browser: yes\nadditions_only: true\nfilters: [html2text, {keep_lines_containing: 1.5}]"))
      .edits,
    [edited({ url: URL_A, adapter: "browser", only: "added", match: ["/1\\.5/"] })],
  );
});

Deno.test("a filter that would hide changes here is left out with a note", async () => {
  for (
    const filters of [
      "{grep: '<li>'}, html2text",
      "html2text, {grep: '(?<=a)b'}",
      "html2text, {shellpipe: rev}, {grep: a}",
      "html2text, {re.sub: {pattern: '(a)b', repl: '\\1'}}",
      "{jq: 'map(.a)'}",
      "{css: 'a:nonsense'}, html2text",
    ]
  ) {
    const { edits, notes } = await job(`filter: [${filters}]`);
    assert.deepEqual(edits, [edited({ url: URL_A })], filters);
    assert.match(notes.join(), /left out/, filters);
  }
});

Deno.test("a broken job spoils no other, and a forgotten --- is not read as one job", async () => {
  const { edits, errors } = await job(`url: ${URL_B}\n---\nname: "x\n---\n---\nurl: ${URL_B}`);
  assert.deepEqual(edits, [edited({ url: URL_B })]);
  assert.match(errors[0].message, /Line 2 repeats the key "url"/);
  assert.match(errors[1].message, /Line 4 is not valid YAML/);
});

Deno.test("a changedetection.io watch gets its tags' and the global rules, in both layouts", async () => {
  const watch = {
    url: `source:${URL_A}`,
    title: "Shop",
    tags: ["t1"],
    paused: true,
    time_between_check: { weeks: null, hours: 1, minutes: 30 },
    time_between_check_use_default: false,
    include_filters: ["xpath://h1", "//h2"],
    ignore_text: ["/\\d+ views/ai"],
    trigger_text: ["sale"],
    filter_text_removed: false,
    proxy: "one",
  };
  const scripted = {
    url: URL_B,
    fetch_backend: "html_webdriver",
    webdriver_delay: 2,
    time_between_check: { minutes: 5 },
    time_between_check_use_default: true,
    browser_steps: [
      { operation: "Goto site" },
      { operation: "Enter text in field", selector: "form #p", optional_value: "pw" },
      { operation: "Execute JS", optional_value: "x()" },
      { operation: "Press Enter" },
      { operation: "Choose one" },
    ],
  };
  const tag = { title: "Shops", subtractive_selectors: [".ad"] };
  const application = { fetch_backend: "html_requests", global_ignore_text: ["Updated"] };
  const requests = { time_between_check: { hours: 3 } };
  const watching = { w1: watch, w2: scripted, w3: { url: "https://example.com/{% now %}" } };
  const old = { watching, settings: { requests, application: { ...application, tags: { t1: tag } } } };
  const current = {
    "url-watches.json": { watching: { stale: { url: "https://example.com/stale" } } },
    "changedetection.json": { settings: { requests, application } },
    "t1/tag.json": tag,
    ...Object.fromEntries(Object.entries(watching).map(([uuid, fields]) => [`${uuid}/watch.json`, fields])),
  };
  for (const files of [{ "url-watches.json": old }, current]) {
    const { edits, errors, notes } = await readAs("backup.zip", zipOf(files));
    assert.deepEqual(
      edits,
      [{
        name: "Shop",
        url: URL_A,
        type: "source",
        paused: true,
        every: "90m",
        tags: ["Shops"],
        target: "//h1 | //h2",
        exclude: [".ad"],
        ignore: ["/\\d+ views/i", "Updated"],
        watch_terms: ["sale"],
        only: "added",
      }, {
        url: URL_B,
        every: "3h",
        adapter: "browser",
        wait: 2000,
        steps: ['fill "form #p" pw', "press Enter"],
        ignore: ["Updated"],
      }].map(edited),
    );
    assert.deepEqual(notes.map((note) => /"(.*)"/.exec(note)[1]), ["proxy", "Execute JS"]);
    assert.match(errors[0].message, /Jinja/);
  }
});

Deno.test("our YAML is read as typed: a scalar is text, a flag's name will do, and a typo is an error", async () => {
  const { edits, errors } = await readAs(
    "w.yml",
    `x-base: &base {every: 1h}\nwatches:\n- {<<: *base, Name: 1.10, URL: ${URL_A}, tag: no, paused: Yes}\n` +
      `- ${URL_B}\n- {url: ${URL_B}, evry: 1h}`,
  );
  assert.deepEqual(edits, [{ every: "1h", name: "1.10", url: URL_A, tags: ["no"], paused: true }, {
    url: URL_B,
  }]);
  assert.partialDeepStrictEqual(errors, [{ where: "line 5" }]);
  await assert.rejects(
    readAs("w.yml", `watches:\n- url: ${URL_A}\n\u00a0\u00a0every: 1h`),
    /outside any watch/,
  );
});

Deno.test("input past a limit is refused by name", async () => {
  const laughs = [..."abcdefghij"].map((name, i) =>
    `${name}: &${name} [${Array(9).fill(i ? `*${"abcdefghij"[i - 1]}` : "ha")}]`
  );
  for (
    const [name, content, cause] of [
      ["a.yaml", laughs.join("\n"), /aliases/],
      ["a.yaml", "watches: &a [*a]", /alias with no anchor/],
      ["a.yaml", `watches: ${"[".repeat(100_000)}`, /100 levels/],
      ["a.yaml", `#${" ".repeat(5_000_000)}`, /4 MiB/],
      ...["]", "- a: b: c\n", "- @\n", "--- ]\n"].map((
        fault,
      ) => ["a.yaml", fault.repeat(5000), /1,000 syntax errors, from line 1 /]),
      ["a.yaml", `watches:\n${"- a\n".repeat(100_001)}`, /100,000 entries/],
      ["a.html", "<dl>".repeat(1000), /200 levels/],
      ["a.txt", "a\n".repeat(100_001), /100,000 entries/],
      ["a.csv", ",".repeat(100_001), /100,000 characters/],
      ["a.zip", zipOf({ "url-watches.json": " ".repeat(65 * 2 ** 20) }), /64 MiB/],
    ]
  ) await assert.rejects(readAs(name, content), cause);
});

Deno.test("faults that nest ever deeper are named by their first line", async () => {
  // The parser meets either the limit on errors or the end of its stack, by how far its code has been optimised.
  const { errors: [{ message }] } = await readAs("a.yaml", "a: b: c\n".repeat(5000))
    .catch((refusal) => ({ errors: [refusal] }));
  assert.match(message, /syntax errors, from line 1 |Line 1 is not valid YAML/);
});
