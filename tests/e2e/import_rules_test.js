import assert from "node:assert/strict";
import { put } from "../support/import.js";
import { e2e } from "../support/monitor.js";

/** Imports one watch, and gives its notes and the status of a check after each later page. */
async function follow(monitor, site, name, fileFor, [first, ...later]) {
  const url = site.set(`/${name}`, first);
  const [file, content] = fileFor(url, name);
  const { notes } = await monitor.ok("import", put(monitor, file, content));
  await monitor.ok("check", name);
  const statuses = [];
  for (const page of later) {
    site.set(`/${name}`, page);
    statuses.push((await monitor.ok("check", name)).status);
  }
  return { statuses, notes: notes.map(({ message }) => message).join("\n") };
}

const job = (filter) => (url, name) => ["urls.yaml", `name: ${name}\nurl: ${url}\nfilter: ${filter}`];
const watch = (fields) => (url, title) => ["watch.json", JSON.stringify({ url, title, ...fields })];
/** A page, then with another count of visitors, then with another value. */
const versions = (markup) =>
  [[12, 1], [12, 2], [15, 2]].map(([value, visitors]) =>
    `${markup.replace("#", value)}<p>Visitors: ${visitors} today`
  );
const ROW = "<table><tr><td>Price:</td> <td>#</td></tr></table>", PAIR = "<dl><dt>Price:</dt><dd>#</dd></dl>";
const ONLY_THE_VALUE = ["changed_filtered", "changed"];

e2e(
  "urlwatch's grep sees across a row's cells, and warns of a value apart from its label",
  async (monitor, site) => {
    const row = await follow(monitor, site, "row", job("[html2text, {grep: 'Price: +\\d+'}]"), versions(ROW));
    assert.deepEqual(row.statuses, ONLY_THE_VALUE);
    const pair = await follow(monitor, site, "pair", job("[html2text, {grep: Price}]"), [PAIR]);
    assert.match(pair.notes, /as after a <dt>.*would not alert.*--target/);
  },
);

e2e("changedetection.io's patterns ignore case, and reach over cells and lines", async (monitor, site) => {
  const cases = [
    [{ extract_text: ["/price:\\s+(\\d+)/"] }, ROW],
    [{ extract_text: ["/(price:\\s*\\d+)/"] }, PAIR],
    [{ extract_lines_containing: ["price: 1"] }, ROW],
    [{ ignore_text: ["/VISITORS: \\d+/"] }, ROW],
  ];
  for (const [i, [fields, markup]] of cases.entries()) {
    const { statuses } = await follow(monitor, site, `case${i}`, watch(fields), versions(markup));
    assert.deepEqual(statuses, ONLY_THE_VALUE, JSON.stringify(fields));
  }
});
