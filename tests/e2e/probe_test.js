import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";

const DATE = "Thu, 01 Jan 2026 00:00:00 GMT";
const probe = async (monitor, url) => (await monitor.ok("preview", url, "--compare", "modified")).text;

e2e("compare modified asks for the date with HEAD alone, through redirects", async (monitor, site) => {
  const file = site.set("/file", { headers: { "last-modified": DATE } });
  const url = site.set("/", { status: 302, headers: { location: file } });
  const check = () => monitor.json("check", url, "--compare", "modified");
  assert.equal((await check()).status, "baseline_created");
  site.set("/file", { headers: { "last-modified": DATE.replace("2026", "2027") } });
  assert.partialDeepStrictEqual(await check(), { status: "changed", removed: [`Last-Modified: ${DATE}`] });
  assert.deepEqual(new Set(site.requests.map(({ method }) => method)), new Set(["HEAD"]));
});

e2e("with no date, or with HEAD refused, it compares the length", async (monitor, site) => {
  const refusing = (status) => ({ method }) => method === "HEAD" ? { status } : "12345";
  for (const answer of ["12345", refusing(403), refusing(405), refusing(501)]) {
    assert.equal(await probe(monitor, site.set("/", answer)), "Length: 5 bytes");
  }
  assert.equal(await probe(monitor, site.set("/", "")), "Length: 0 bytes");
  assert.equal(site.requests.at(-1).headers["accept-encoding"], "identity");
});

e2e(
  "a file past the size limit is measured, and not downloaded if its length is declared",
  async (monitor, site) => {
    const endless = site.set("/declared", ({ method }, response) => {
      response.writeHead(200, { "content-length": 5e9 });
      if (method === "HEAD") response.end();
      else response.write("and no more");
    });
    assert.equal(await probe(monitor, endless), "Length: 5000000000 bytes");
    const chunked = site.set("/chunked", { body: new Uint8Array(16 * 2 ** 20) });
    assert.equal(await probe(monitor, chunked), `Length: ${16 * 2 ** 20} bytes`);
  },
);

e2e("an error page's date and length are never taken for the document's", async (monitor, site) => {
  const url = site.set("/", "12345");
  await monitor.ok("check", url, "--compare", "modified");
  site.set("/", { status: 503, headers: { "last-modified": DATE }, body: "Down" });
  assert.equal((await monitor.json("check", url)).error.code, "http_status");
  site.set("/", "12345");
  assert.equal((await monitor.ok("check", url)).status, "unchanged");
});
