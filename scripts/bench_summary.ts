/**
 * `deno run -A scripts/bench_summary.ts HISTORIES [WATCHES]`: what it costs an agent to learn of 34 changes. It replays
 * page histories (see `bench_noise.ts`) in turns, and prints the text of each MCP result on a line, for a tokenizer:
 * first the summary, then the pages of items. With WATCHES, that many watches share the histories and each makes one
 * item, and only the summary is printed.
 */
import { globSync } from "node:fs";
import { join } from "node:path";
import { startAgent } from "./mcp_client.ts";
import { html, serve } from "./trial.ts";

interface Page {
  items: { seq: number }[];
  has_more: boolean;
}

const ITEMS = 34, STORE = "summary";
const [folder, many] = Deno.args;
if (!folder) {
  console.error("Usage: deno run -A scripts/bench_summary.ts HISTORIES [WATCHES]");
  Deno.exit(2);
}
const histories = globSync("*", { cwd: folder }).sort()
  .map((name) => ({ name, files: globSync(join(folder, name, "*.html")).sort() }))
  .filter(({ files }) => files.length > 1);
const watches = Array.from({ length: Number(many ?? histories.length) }, (_, n) => {
  const { name, files } = histories[n % histories.length]!;
  return { name: many ? `${name}-${n}` : name, files, version: 0 };
});
const [origin] = serve(async (request) => {
  const { files, version } = watches[Number(new URL(request.url).pathname.slice(1))]!;
  return html(await Deno.readFile(files[Math.min(version, files.length - 1)]!));
});

const agent = startAgent(STORE);
for (const [n, { name }] of watches.entries()) await agent.call("check_url", { name, url: `${origin}/${n}` });
const waiting = [...watches];
for (let left = Number(many ?? ITEMS); left > 0 && waiting.length > 0;) {
  const watch = waiting.shift()!;
  watch.version++;
  const url = `${origin}/${watches.indexOf(watch)}`;
  const { status } = await agent.call<{ status: string }>("check_url", { name: watch.name, url });
  if (status === "changed") left--;
  const done = watch.version >= watch.files.length || (many && status === "changed");
  if (!done) waiting.push(watch);
}

console.log(JSON.stringify(await agent.call("list_notifications", { summary: true, since: "7d" })));
for (let after_seq = 0, more = !many; more;) {
  const page = await agent.call<Page>("list_notifications", { after_seq });
  console.log(JSON.stringify(page));
  more = page.has_more;
  after_seq = page.items.at(-1)?.seq ?? 0;
}
await agent.close();
