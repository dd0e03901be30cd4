import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { applyPatch } from "diff";
import { zipSync } from "fflate";
import { signerOf } from "../../src/proof/signed_note.ts";
import { sha256 } from "../../src/util/hash.ts";
import { unzip, verifyBundle } from "../support/bundle_verifier.js";
import { setClock } from "../support/clock.js";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

/** Four notifications: of `terms` on 1, 2 and 3 March, and of `shop` on the 2nd. The first is reviewed, with a note. */
async function march(monitor, site) {
  const see = (time, name, ...lines) => {
    setClock(monitor, `2030-${time}Z`);
    const tag = name === "terms" ? "legal" : "shops";
    return monitor.ok(
      "check",
      site.set(`/${name}`, page(...lines)),
      "--name",
      name,
      "--tag",
      tag,
      "--evidence",
    );
  };
  await see("02-27T12:00", "terms", "Our terms", "Within 30 days");
  await see("02-27T12:00", "shop", "A kettle", "In stock");
  await see("02-28T12:00", "terms", "Our terms", "Within 30 days");
  await see("03-01T12:00", "terms", "Our terms", "Within 14 days");
  await see("03-02T12:00", "shop", "A kettle", "=cmd|' /C calc'!A0");
  await see("03-02T23:30:20", "terms", "Our terms", "Für 7 Tage");
  await see("03-03T12:00", "terms", "Our terms", "No returns");
  await monitor.ok("note", 1, 'Told <b>legal</b>, "at once"');
  await monitor.ok("ack", "--through-seq", 1);
}

e2e("a register holds a period's changes, reviewed or not, with their notes", async (monitor, site) => {
  await march(monitor, site);
  const rows = async (...flags) =>
    parse((await monitor.run("report", "--format", "csv", ...flags)).stdout, { columns: true });
  const seqs = async (...flags) => (await rows(...flags)).map(({ seq }) => Number(seq));
  const [first, second] = await rows();
  assert.deepEqual([first.watch, first.tags, first.removed, first.added, first.status], [
    "terms",
    "legal",
    "Within 30 days",
    "Within 14 days",
    "reviewed",
  ]);
  assert.match(first.notes, /2030-03-03: Told <b>legal<\/b>, "at once"$/);
  assert.equal(second.added, "'=cmd|' /C calc'!A0");
  assert.deepEqual(await seqs("--since", "2030-03-02", "--until", "2030-03-02"), [2, 3]);
  assert.deepEqual(await seqs("--until", "2030-03-02[Europe/Berlin]"), [1, 2]);
  assert.deepEqual(await seqs("--tag", "legal", "--status", "new"), [3, 4]);
  assert.deepEqual(await seqs("--status", "reviewed"), [1]);

  const { file } = await monitor.ok("report", "--out", "changes.csv");
  assert.equal(Buffer.from(Deno.readFileSync(file)).toString("latin1", 0, 8), "\xef\xbb\xbfdate,");
  const { content, item_count } = await monitor.ok("report", "--until", "2030-03-02", "--tag", "legal");
  assert.equal(item_count, 2);
  assert.match(content, /reviewed[^]*Told &(lt|#60);b/);
  assert.doesNotMatch(content, /kettle|No returns/);
  assert.equal((await monitor.ok("report", "--format", "atom", "--tag", "shops")).item_count, 1);
  assert.equal((await monitor.json("report", "--since", "2030-03-02", "--until", "2030-03-01")).exit, 2);
  assert.equal((await monitor.json("report", "--tag", "lgeal")).error.code, "unknown_tag");
});

e2e("evidence is of the day or the minute that was asked for, or of one alert", async (monitor, site) => {
  await march(monitor, site);
  const bundle = async (...args) => {
    const result = await monitor.ok("evidence", ...args, "--out", "b.zip"),
      zip = Deno.readFileSync(result.file);
    return { ...result, zip, files: unzip(zip) };
  };
  const textAt = async (at) => (await bundle("terms", "--at", at)).files["text.txt"].toString();
  assert.match(await textAt("2030-03-02[Europe/Berlin]"), /14 days/);
  assert.match(await textAt("2030-03-03T00:30[Europe/Berlin]"), /7 Tage/);

  const { zip, files, key, earlier_seen_at } = await bundle("--seq", 1);
  assert.match(earlier_seen_at, /^2030-02-28/);
  const { text, earlier } = await verifyBundle(zip, key);
  assert.deepEqual([earlier, text], ["Our terms\nWithin 30 days", "Our terms\nWithin 14 days"]);
  assert.equal(applyPatch(earlier, files["change.diff"].toString()), text);
  assert.match(files["index.html"].toString(), /<del>30<\/del>[^]*<ins>14<\/ins>/);
  assert.ok("before/response.warc" in files && !Object.values(files).join().includes("kettle"));

  // Its keeper has the key, and can sign any list of files.
  const [{ value }] = monitor.sql("SELECT value FROM secrets WHERE owner = 'checkpoint key'");
  const signer = signerOf(key.split("+")[0], Buffer.from(value, "base64"));
  const verify = (changes) => {
    let manifest = files["manifest.txt"].toString().split("\n\n")[0];
    for (const [name, bytes] of Object.entries(changes)) {
      manifest = manifest.replace(sha256(files[name]), sha256(bytes));
    }
    const forged = { ...files, ...changes, "manifest.txt": Buffer.from(signer.sign(`${manifest}\n`)) };
    Deno.writeFileSync(join(monitor.dir, "v.zip"), zipSync(forged));
    return monitor.json("verify", "--file", "v.zip");
  };
  const altered = (name) => ({ [name]: Buffer.from(files[name].toString().replace("30 days", "90 days")) });
  assert.equal((await verify({})).notification_seq, 1);
  assert.match((await verify(altered("before/text.txt"))).error.message, /not the one that the log names/);
  assert.match((await verify(altered("change.diff"))).error.message, /not the difference/);
  assert.match(
    (await verify({ "before/events.jsonl": files["events.jsonl"] })).error.message,
    /not of the version/,
  );

  await monitor.ok("prune", "--keep", 0, "--evidence");
  assert.equal((await monitor.json("evidence", "--seq", 1, "--out", "c.zip")).error.code, "snapshot_pruned");
  assert.match(
    (await monitor.run("evidence", "terms", "--at", "2030-03-01", "--out", "c.zip")).stderr,
    /only its hash/,
  );
  assert.equal((await monitor.ok("verify", "--file", "c.zip")).has_text, false);
  assert.equal((await monitor.json("evidence", "terms", "--seq", 1, "--out", "c.zip")).exit, 2);
});
