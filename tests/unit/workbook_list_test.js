import assert from "node:assert/strict";
import { relations, worksheet, xlsx } from "../support/documents.js";
import { readAs } from "../support/import.js";

const A = "https://example.com/a", B = "https://example.org/b";

/** A cell is its text, or its XML after the reference. A row that is `undefined` is left out. */
const sheet = (rows, after) =>
  worksheet(
    rows.map((cells, y) =>
      cells
        ? `<row r="${y + 1}">${
          cells.map((cell, x) =>
            `<c r="${"ABCDEF"[x]}${y + 1}"${
              /^[ >]/.test(cell) ? cell : ` t="inlineStr"><is><t>${cell}</t></is>`
            }</c>`
          ).join("")
        }</row>`
        : ""
    ).join(""),
    after,
  );
const linkTo = (url) => ({
  "xl/tabs/_rels/0.xml.rels": relations(["h", "hyperlink", `${url}" TargetMode="External`]),
});
const linkAt = (cell) => `<hyperlinks><hyperlink ref="${cell}" r:id="h"/></hyperlinks>`;

Deno.test("a workbook's list imports under any name, and a fault is placed by its row", async () => {
  const rows = [["Our pages"], undefined, ["Name", "URL", "Tags"], ["Terms", A, "legal, eu", "ask Eva"], [
    "Odd",
    "no link",
  ]];
  for (const name of ["list.xlsx", "LIST.XLSM", "list.csv", "-"]) {
    const { edits, errors, notes } = await readAs(name, xlsx({ One: sheet(rows) }));
    assert.deepEqual(edits.map(({ name, url, tags }) => [name, url, tags.toSorted()]), [["Terms", A, [
      "eu",
      "legal",
    ]]]);
    assert.deepEqual(errors.map(({ where }) => where), ["row 5"]);
    assert.match(notes.join(), /column number 4/);
  }
  await assert.rejects(readAs("list.xlsx", "Not a workbook"), /list.xlsx cannot be imported/);
});

Deno.test("an address behind a link's words is taken, unless one is written out", async () => {
  const urlsOf = async (rows, cell) =>
    (await readAs("l.xlsx", xlsx({ One: sheet(rows, linkAt(cell)) }, linkTo(A)))).candidates
      .map(({ edit, title }) => [edit.url, edit.name ?? title]);
  const formula = `><f>HYPERLINK("${B}","Acme")</f>`;
  assert.deepEqual(await urlsOf([["Firma", "Seit", "Ort"], ["Müller", "2019", "Ulm"], [formula]], "A2"), [
    [A, "Müller"],
    [B, "Acme"],
  ]);
  assert.deepEqual(await urlsOf([["name", "url"], ["Terms", "click here"]], "B2"), [[A, "Terms"]]);
  assert.deepEqual(await urlsOf([["name", "url"], ["Terms", B]], "B2"), [[B, "Terms"]]);
});

Deno.test("every sheet is read, and what is left out is named", async () => {
  const styles = `<styleSheet><fonts><font/><font><strike/></font></fonts>
    <cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>`;
  const { edits, errors, notes } = await readAs(
    "l.xlsx",
    xlsx({
      "Read me": sheet([["Ask Eva."]]),
      "Shops": sheet([[A], [` s="1" t="inlineStr"><is><t>${A}/old</t></is>`]]),
      "Muddle": sheet([[A, B, "x"]]),
      "Laws": sheet([["Adresse"], [B]]),
    }, { "xl/styles.xml": styles }),
  );
  assert.deepEqual(edits.map(({ url }) => url), [A, B]);
  assert.deepEqual(errors.map(({ where }) => where), ['sheet "Muddle"']);
  assert.match(notes.join(), /no addresses.*struck through/);
});
