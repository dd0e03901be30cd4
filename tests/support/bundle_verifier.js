/** A verifier of bundles that follows docs/reference/evidence.md step by step. It uses nothing of the product, nor its libraries. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { inflateRawSync } from "node:zlib";

const digest = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest();
const hex = (bytes) => digest(bytes).toString("hex");
const canonical = (value) =>
  Array.isArray(value)
    ? `[${value.map(canonical)}]`
    : value && typeof value === "object"
    ? `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`
    : JSON.stringify(value);

/** The files of a ZIP, by its central directory. */
export function unzip(bytes) {
  const zip = Buffer.from(bytes), end = zip.lastIndexOf("PK\x05\x06"), files = {};
  for (let left = zip.readUInt16LE(end + 10), at = zip.readUInt32LE(end + 16); left > 0; left--) {
    const [name, extra, comment] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    const local = zip.readUInt32LE(at + 42), path = zip.toString("utf8", at + 46, at + 46 + name);
    const start = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    const packed = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    assert.ok(!(path in files), `${path} is there twice`);
    files[path] = zip.readUInt16LE(at + 10) === 8 ? inflateRawSync(packed) : packed;
    at += 46 + name + extra + comment;
  }
  return files;
}

async function opened(note, key) {
  const [, name, id, base64] = /^([^+]+)\+([^+]+)\+(.+)$/.exec(key), typed = Buffer.from(base64, "base64");
  assert.equal(digest(`${name}\n`, typed).toString("hex", 0, 4), id);
  const [, text, signer, signature] = /^([^]*\n)\n— (\S+) ([\w+/]{91}=)\n$/.exec(note.toString());
  const bytes = Buffer.from(signature, "base64");
  assert.deepEqual([signer, bytes.toString("hex", 0, 4), bytes.toString("base64")], [name, id, signature]);
  const imported = await crypto.subtle.importKey("raw", typed.subarray(1), "Ed25519", false, ["verify"]);
  assert.ok(await crypto.subtle.verify("Ed25519", imported, bytes.subarray(4), Buffer.from(text)));
  return text.trimEnd().split("\n");
}

/** RFC 9162, section 2.1.3.2. */
function rootOf(leaf, index, size, path) {
  let hash = digest(Buffer.of(0), leaf), last = size - 1;
  for (const sibling of path) {
    assert.ok(last > 0);
    if (index % 2 === 1 || index === last) {
      hash = digest(Buffer.of(1), sibling, hash);
      while (index % 2 === 0 && index > 0) [index, last] = [index >> 1, last >> 1];
    } else hash = digest(Buffer.of(1), hash, sibling);
    [index, last] = [index >> 1, last >> 1];
  }
  assert.equal(last, 0);
  return hash.toString("base64");
}

/** Steps 1 to 6, and 8. Throws, or gives the address, the text and perhaps the earlier one. */
export async function verifyBundle(zip, key) {
  const files = unzip(zip);
  assert.equal(files["key.txt"].toString(), `${key}\n`);
  const [title, at, versionLine, ...listing] = await opened(files["manifest.txt"], key);
  const [, size, root] = await opened(files["checkpoint.txt"], key);
  assert.equal(title, "monitor evidence 1");
  const others = Object.entries(files).filter(([name]) => name !== "manifest.txt");
  assert.deepEqual(others.map(([name, bytes]) => `${hex(bytes)}  ${name}`).sort(), listing.sort());

  const proofs = JSON.parse(files["proofs.json"]);
  const proven = (name) => {
    const events = files[name].toString().trimEnd().split("\n").map((line) => JSON.parse(line));
    for (const { hash, ...event } of events) {
      assert.deepEqual([hex(canonical(event)), event.watch], [hash, events[0].watch]);
      const path = proofs[event.seq].map((step) => Buffer.from(step, "base64"));
      assert.equal(rootOf(Buffer.from(hash, "hex"), event.seq - 1, Number(size), path), root);
    }
    return events;
  };
  const events = proven("events.jsonl");
  const [defined, first] = events, { version } = first.data;
  assert.equal(versionLine, `version ${first.seq}`);
  const last = events.slice(1).filter(({ type }) => type !== "failed").findLast((event) =>
    new Date(event.at) <= new Date(at.slice(3))
  );
  assert.ok(last === first || (last.type === "unchanged" && version.hash.startsWith(last.data.seen ?? "")));

  checkContent(others, "", version);
  const shown = { url: defined.data.spec.url, text: files["text.txt"]?.toString() };
  if (!files["change.diff"]) return shown;

  const [, earlier] = proven("before/events.jsonl");
  assert.deepEqual([earlier.watch, earlier.data.version.hash], [first.watch, first.data.old_hash]);
  checkContent(others, "before/", earlier.data.version);
  return { ...shown, earlier: files["before/text.txt"].toString() };
}

function checkContent(files, folder, version) {
  const named = (kind) => version.files?.find((file) => file.kind === kind)?.hash;
  const expected = {
    "text.txt": version.hash,
    "response.warc": named("warc"),
    "screenshot.png": named("picture"),
  };
  for (const [path, bytes] of files.filter(([path]) => path.startsWith(folder))) {
    const name = path.slice(folder.length);
    if (name in expected || name.startsWith("body.")) {
      assert.equal(hex(bytes), name in expected ? expected[name] : version.raw_hash);
    }
  }
}
