/** `deno run -A scripts/hostile.ts`: each hostile page must end within the bounds, while an ordinary watch finishes. */
import { Buffer } from "node:buffer";
import zlib from "node:zlib";
import { pdfWith } from "../tests/support/pdf.js";
import { BIN, environment, html, monitor, serve, timed } from "./trial.ts";

const MAX_SECONDS = 10, MAX_MEGABYTES = 1024;
const MIB = 2 ** 20;
const zeros = Buffer.alloc(1024 * MIB);
const once = <T>(make: () => T, made?: T) => () => made ??= make();
const typed = (type: string, body: BodyInit) => html(body, { "content-type": type });
const bomb = (coding: string, compress: () => Uint8Array) => {
  const body = once(() => new Uint8Array(compress()));
  return () => html(body(), { "content-encoding": coding });
};
const hostilePdf = (content: () => Uint8Array) => {
  const body = once(() =>
    pdfWith(zlib.deflateSync(zlib.deflateSync(content())), "/Filter [/FlateDecode /FlateDecode]")
  );
  return () => typed("application/pdf", body());
};

/** Each answer is made for a visit's number, so that the second run has a change to compare. */
const CASES: Record<string, [answer: (visit: number) => Response, ...options: string[]]> = {
  "a gzip bomb": [bomb("gzip", () => zlib.gzipSync(zeros, { level: 2 }))],
  "a brotli bomb": [
    bomb(
      "br",
      () => zlib.brotliCompressSync(zeros, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 2 } }),
    ),
  ],
  "a zstd bomb": [bomb("zstd", () => zlib.zstdCompressSync(zeros))],
  "an endless body": [
    () => html(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(MIB).fill(97)) })),
  ],
  "a million nested elements": [() => html("<div>".repeat(1e6))],
  "a million nested elements, with a selector": [() => html("<div>".repeat(1e6)), "--target", "div"],
  "a million elements at a depth of 9,000": [
    () => html("<div>".repeat(9000) + "<p>a</p>".repeat(1e6)),
    "--target",
    "p",
  ],
  "three million elements, with a selector": [() => html("<br>a".repeat(3e6)), "--target", "p"],
  "a 15 MiB line": [
    (visit) => html(`${"word ".repeat(3 * MIB - 9)}${visit}`),
    "--noise",
    "auto",
    "--when-added",
    "word",
  ],
  "a 15 MiB word": [
    (visit) => typed("text/plain", `${visit}`.repeat(15 * MIB)),
    "--noise",
    "auto",
    "--when-number",
    "<5",
  ],
  "490,000 changed lines": [
    (visit) => typed("text/plain", Array.from({ length: 49e4 }, (_, n) => `Row ${n} of ${visit}`).join("\n")),
    "--noise",
    "auto",
  ],
  "15 MiB of JSON": [(visit) => typed("application/json", `[${"[],".repeat(5e6)}${visit}]`)],
  "a PDF that inflates to 1 GiB": [hostilePdf(() => zeros)],
  "a PDF of endless text": [hostilePdf(() => Buffer.from(`BT /F1 9 Tf ${"(a) Tj ".repeat(2e7)} ET`))],
  "a catastrophic pattern": [
    (visit) => html(`${"a".repeat(1e6)}!${visit}`),
    "--ignore",
    "/^(a+)+$/",
    "--mask",
    "/(a|aa)+b?!/",
  ],
  "a pattern that rescans its line": [(visit) => html(`${"a".repeat(1e6)}${visit}`), "--mask", "/a*b|a/"],
  "a catastrophic pattern on 15 MiB": [
    (visit) => html(`${"a".repeat(15 * MIB - 9)}!${visit}`),
    "--mask",
    "/(a|aa)+b?!/",
  ],
  "a catastrophic pattern in a selector": [
    () => typed("application/json", `["${"a".repeat(60)}!"]`),
    "--target",
    "$[?match(@, '(a+)+')]",
  ],
};

let answer = () => html("");
const [origin] = serve((request) => request.url.endsWith("/fine") ? html("<p>Fine") : answer());
let missed = 0;
for (const [name, [make, ...options]] of Object.entries(CASES)) {
  if (!name.includes(Deno.args[0] ?? "")) continue;
  await monitor(name, "add", `${origin}/hostile`, ...options);
  await monitor(name, "add", `${origin}/fine`);
  let seconds = 0, megabytes = 0, ending = "", fine = true;
  for (let visit = 1; visit <= 2; visit++) {
    const prepared = make(visit);
    answer = () => prepared;
    const run = await timed(BIN, ["run", "--json"], environment(name));
    const [hostile, ordinary] = JSON.parse(run.stdout || "{}").results ?? [];
    [seconds, megabytes] = [Math.max(seconds, run.seconds), Math.max(megabytes, run.megabytes)];
    ending = hostile?.error?.code ?? hostile?.status ?? `no result: ${run.stderr.slice(0, 200)}`;
    fine &&= typeof ordinary?.hash === "string" && ending !== "internal" && run.stderr === "";
    if (hostile?.error) break;
  }
  const ok = fine && seconds <= MAX_SECONDS && megabytes <= MAX_MEGABYTES;
  if (!ok) missed++;
  console.log(
    `${ok ? "ok    " : "MISSED"} ${name}: ${ending}, ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`,
  );
}
Deno.exit(missed > 0 ? 1 : 0);
