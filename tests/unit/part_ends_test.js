/** Where a part's end is in doubt, a watched part takes more and a left-out one less. */
import assert from "node:assert/strict";
import { follow } from "../support/parts.js";
import { HELVETICA, pdfPages } from "../support/pdf.js";
import { read, textIn } from "../support/reading.js";

const part = (body, words, options) => textIn(body, { part: [words], ...options });
const without = (body, words, options) => textIn(body, { exclude_part: [words], ...options });
const bold = (text) => `<p><strong>${text}</strong></p>`;

Deno.test("a PDF's section goes on past a header and a page's number, wherever the page breaks", async () => {
  const lines = [
    "Data retention",
    "We keep your data only for as long as we need it.",
    "Logs are erased a week after they were written.",
    "Backups are erased after 30 days.",
    "Cookies",
    "We use cookies to keep you signed in.",
  ];
  const at = (y, text) => `BT /F1 12 Tf 72 ${y} Td (${text}) Tj ET `;
  const brokenAt = (line) =>
    pdfPages([lines.slice(0, line), lines.slice(line)].map((own, page) => ({
      content: at(760, "ACME PRIVACY POLICY") + own.map((text, i) => at(700 - 16 * i, text)).join("") +
        at(30, `Page ${page + 1} of 2`),
    })));
  const contentType = "application/pdf";
  const results = await follow({ part: ["data retention"], contentType }, ...[2, 3, 4].map(brokenAt));
  assert.deepEqual(results, Array(3).fill({ text: lines.slice(0, 4).join("\n"), events: [] }));
  await assert.rejects(part(brokenAt(2), "acme", { contentType }), { code: "no_part" });
  assert.match(await without(brokenAt(2), "cookies", { contentType }), /ACME PRIVACY POLICY/);
});

Deno.test("a note does not end a watched section, and ends a left-out one", async () => {
  const headed = (note) =>
    `<h2>Scope</h2><p>All.</p><h2>Data</h2><p>Kept.</p>${note}<h2>Law</h2><p>Ours.</p>`;
  const inBold = (note) =>
    `${bold("Scope")}<p>All.</p>${bold("Data")}<p>Kept.</p>${bold(note)}<p>30 days.</p>${
      bold("Law")
    }<p>Ours.</p>`;
  const pages = [
    inBold("Please note:"),
    inBold("PLEASE NOTE:"),
    inBold("Important"),
    headed("<div role=note><h2>Important</h2><p>Backups differ.</p></div><p>30 days.</p>"),
    headed("<div><h2>Important</h2><p>Backups differ.</p></div><p>30 days.</p>"),
    headed("<div><h2>Important</h2><p>30 days.</p></div>"),
  ];
  for (const html of pages) {
    assert.match(await part(html, "data"), /^Data\nKept\.\n.*30 days\.$/s, html);
    assert.match(await without(html, "data"), /All\.\n(?:please note:|important)\n.*30 days/is, html);
  }
});

Deno.test("a plan goes on past a heading of its level that each plan has", async () => {
  const plan = (name) => `<div><h3>${name}</h3><p>For teams</p><h3>Includes</h3><p>${name} support</p></div>`;
  const html = `<h1>Plans</h1><div>${["Free", "Pro", "Max"].map(plan).join("")}</div>`;
  assert.equal(await part(html, "pro"), "Pro\nFor teams\nIncludes\nPro support");
  assert.equal(await part(html, "pro > includes"), "Includes\nPro support");
});

Deno.test("a status card takes in an incident that is added to it", async () => {
  const incident = "<div class=incident><h4>Errors</h4><p>We are looking into it.</p></div>";
  const row = (name) => `<span class=name>${name}</span> <span class=state>Up</span>`;
  const layouts = [
    (name, more) => `<div class=card><div class=row>${row(name)}</div>${more}</div>`,
    (name, more) => `<div class=card>${row(name)}${more}</div>`,
  ];
  for (const card of layouts) {
    const page = (...troubled) =>
      ["Web", "API", "Mail"].map((name) => card(name, troubled.includes(name) ? incident : "")).join("");
    const results = await follow(
      { part: ["api"] },
      page(),
      page("Web"),
      page("API"),
      page("API", "Mail"),
      page(),
    );
    const told = "API Up\nErrors\nWe are looking into it.";
    assert.deepEqual(
      results,
      ["API Up", "API Up", told, told, "API Up"].map((text) => ({ text, events: [] })),
    );
  }
});

Deno.test("a cell that spans rows names them all, and is read with each", async () => {
  const html = "<table><tr><td rowspan=2>Europe<td>API<td>Up<tr><td>Database<td>Down" +
    "<tr><td>Asia<td>Mail<td rowspan=2>Slow<tr><td>Africa<td>Search</table>";
  assert.equal(await part(html, "europe"), "Europe | API | Up\nDatabase | Down");
  assert.equal(await part(html, "europe > database"), "Europe\nDatabase | Down");
  assert.equal(await part(html, "africa"), "Slow\nAfrica | Search");
});

Deno.test("a folded panel or a tab is read under its control's words, open or not", async () => {
  const panels = Object.entries({ Shipping: "Two days.", Returns: "30 days.", Warranty: "Two years." });
  const each = (markup) => panels.map(([name, text], id) => markup(name, text, id)).join("");
  const button = (name, id) => `<button aria-expanded=false aria-controls=p${id}>${name}</button>`;
  for (const state of ["hidden", 'style="display: none"', ""]) {
    const pages = [
      each((name, text, id) =>
        `<div><h3>${button(name, id)}</h3><div id=p${id} ${state}>${text}</div></div>`
      ),
      each((name, text, id) => `${button(name, id)}<div id=p${id} ${state}>${text}</div>`),
      `<div role=tablist>${each((name, _, id) => `<button role=tab id=t${id}>${name}</button>`)}</div>` +
      each((_, text, id) => `<div role=tabpanel aria-labelledby=t${id} ${state}><p>${text}</p></div>`),
    ];
    for (const html of pages) assert.equal(await part(html, "returns"), "Returns\n30 days.", html);
  }
});

Deno.test("a plan is a column of boxes too, with a table's roles or without", async () => {
  const rows = [["Plan", "Free", "Pro"], ["Price", "$0", "$12"], ["Storage", "1 GB", "50 GB"]];
  for (const hasRoles of [true, false]) {
    const box = (role, inner) => `<div ${hasRoles ? "role" : "class"}=${role}>${inner}</div>`;
    const row = (cells, at) =>
      box("row", cells.map((text) => box(at ? "cell" : "columnheader", text)).join(""));
    const html = box("table", rows.map(row).join(""));
    assert.equal(await part(html, "pro"), "Pro\nPrice\n$12\nStorage\n50 GB");
    assert.equal(await part(html, "pro > price"), "Price\n$12");
  }
});

Deno.test("leaving out a heading that states a value keeps the text below it", async () => {
  const rest = "We keep data for 30 days.";
  const cases = [
    [(date) => `<h4>Last updated: ${date}</h4><p>${rest}</p>`, "text/html"],
    [(date) => `<h4>Last updated ${date}</h4><p>${rest}</p>`, "text/html"],
    [(date) => `#### Last updated: ${date}\n${rest}`, "text/plain"],
  ];
  for (const [page, contentType] of cases) {
    const options = { exclude_part: ["last updated"], contentType };
    const results = await follow(options, page("3 May 2026"), page("9 June 2026"));
    assert.deepEqual(results, Array(2).fill({ text: rest, events: [] }));
    assert.match(await part(page("3 May 2026"), "last updated", { contentType }), /30 days/);
  }
});

const town = (more) => `<p>Welcome.</p><h2>Weather</h2><p>Sunny and warm.</p>${more}`;

Deno.test("a left-out section does not swallow another kind of block that comes after it", async () => {
  const closed = town("<div class=alert>The hall is closed.</div>");
  const results = await follow(
    { exclude_part: ["weather"] },
    town(""),
    town("<p>Windy.</p>"),
    closed,
    closed,
  );
  assert.deepEqual(results.map(({ text }) => text), [
    ...Array(2).fill("Welcome."),
    ...Array(2).fill("Welcome.\nThe hall is closed."),
  ]);
  const { notes } = await read(town(""), { exclude_part: ["weather"] });
  assert.deepEqual(notes, ['Leaving out "Weather" hides 23 characters, up to "Weather Sunny and warm.".']);
});

Deno.test("a left-out part that grows threefold is told once, and watched until it shrinks", async () => {
  const grown = town(`<p>${"The hall is closed. ".repeat(20)}</p>`);
  const results = await follow({ exclude_part: ["weather"] }, town(""), grown, grown, town(""));
  assert.deepEqual(results.map(({ events }) => events.join()), ["", "grown", "", ""]);
  assert.deepEqual(results.map(({ text }) => text.includes("Sunny")), [false, true, true, false]);
});

Deno.test("a date, an ordinal or an amount is not taken for a section's number", async () => {
  const agenda = (first, second) =>
    `<h2>${first} Versammlung</h2><p>Im Saal.</p><h2>${second} Rat</h2><p>Oben.</p>`;
  const fees = (fee) => `<h2>1. Scope</h2><p>All.</p><h2>2. Fees</h2><p>${fee} for each transfer</p>`;
  const cases = [
    ["versammlung", agenda("3. März:", "21. April:"), agenda("17. März:", "21. April:")],
    ["versammlung", agenda("3. März:", "4. April:"), agenda("5. März:", "4. April:")],
    ["versammlung", agenda("3.", "21."), agenda("17.", "21.")],
    ["fees", fees("2.00 EUR"), fees("2.1 EUR")],
    ["fees", fees("2.0 GB"), fees("2.1 GB")],
  ];
  for (const [words, ...pages] of cases) {
    const [before, after] = await follow({ part: [words] }, ...pages);
    assert.notEqual(after.text, before.text, pages[1]);
    assert.notEqual(after.text, "");
  }
});

Deno.test("a bold line that is set unlike the headings does not end a watched section", async () => {
  const section = (name, more = "") => `${bold(name)}<p>All about it.</p>${more}`;
  for (const tag of ["i", "u"]) {
    const line = `<p><b><${tag}>Backups</${tag}></b></p><p>30 days.</p>`;
    const html = section("Scope") + section("Data", line) + section("Law");
    assert.equal(await part(html, "data"), "Data\nAll about it.\nBackups\n30 days.");
    assert.equal(await part(html, "backups"), "Backups\n30 days.");
    assert.match(await without(html, "data"), /it\.\nBackups\n30 days/);
  }
});

Deno.test("a PDF's short line in the type of its text does not end a section whose heading stands out", async () => {
  const lines = [
    "Data retention",
    "We keep your data only for as long as we need it.",
    "Acme Storage Ltd",
    "It erases our backups after 30 days at the latest.",
    "Cookies",
    "We use cookies to keep you signed in.",
  ];
  const resources = `/Font << /F1 ${HELVETICA} /F2 ${HELVETICA.replace("Helvetica", "Helvetica-Bold")} >>`;
  for (const heading of ["/F1 15", "/F2 12"]) {
    const content = lines.map((text, i) =>
      `BT ${i % 4 === 0 ? heading : "/F1 12"} Tf 72 ${700 - 20 * i} Td (${text}) Tj ET `
    ).join("");
    const pdf = pdfPages([{ content, resources }]), contentType = "application/pdf";
    assert.equal(await part(pdf, "data retention", { contentType }), lines.slice(0, 4).join("\n"));
    assert.equal(await without(pdf, "data retention", { contentType }), lines.slice(2).join("\n"));
  }
});

Deno.test("a bold line that comes into a watched section does not end it", async () => {
  const section = (name, text = `All about the ${name}.`) => `${bold(name)}<p>${text}</p>`;
  const [scope, data, law] = ["Scope", "Data", "Law"].map((name) => section(name));
  for (const rest of [law, ""]) {
    const grown = (days) => scope + data + section("Backups", `${days} days.`) + rest;
    const results = await follow({ part: ["data"] }, scope + data + rest, grown(30), grown(90));
    assert.deepEqual(results.map(({ text }) => text.split("\n").slice(2)), [
      [],
      ["Backups", "30 days."],
      ["Backups", "90 days."],
    ]);
  }
  const renamed = scope + data + section("Courts", "All about the Law.");
  for (const other of [renamed, data + scope + law]) {
    const [before, after] = await follow({ part: ["data"] }, scope + data + law, other);
    assert.deepEqual(after, before);
  }
});

Deno.test("a bold heading ends a section, whether or not it has a paragraph to itself", async () => {
  const alone = (name) => `${bold(name)}<p>All about it.</p>`;
  const joined = (name) => `<p><b>${name}</b><br>All about it.</p>`;
  const html = alone("Shipping") + alone("Returns") + joined("Warranty") + joined("Privacy") +
    alone("Contact");
  assert.equal(await part(html, "returns"), "Returns\nAll about it.");
});
