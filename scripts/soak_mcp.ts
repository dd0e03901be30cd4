/** `deno run -A scripts/soak_mcp.ts [CALLS]`: one MCP server must not grow in memory, descriptors or processes. */
import { startAgent } from "./mcp_client.ts";
import { html, median, serve, statusField } from "./trial.ts";

const CALLS = Number(Deno.args[0] ?? 10_000), STAGES = 10;
/** The garbage collector moves the figure by a few percent either way. */
const MEMORY_SLACK = 1.1;

let visits = 0;
const [origin] = serve((request) =>
  request.url.endsWith("/broken")
    ? new Response("No", { status: 500 })
    : html(`<p>Edition ${++visits >> 3}${"<p>Filler".repeat(200)}`)
);
const calls: [string, Record<string, unknown>][] = [
  ["check_url", { name: "page", url: `${origin}/`, ignore: ["/filler/i"] }],
  ["check_url", { name: "broken", url: `${origin}/broken` }],
  ["list_notifications", { status: "all", limit: 5 }],
  ["preview_url", { url: `${origin}/`, target: "p" }],
  ["run_watches", {}],
  ["monitor_status", {}],
  ["get_history", { name: "page", limit: 5 }],
  ["get_diff", { name: "page" }],
  ["list_watches", {}],
  ["get_snapshot", { name: "absent" }],
];

const agent = startAgent("soak");
const stages: Record<"calls" | "megabytes" | "descriptors" | "threads" | "children", number>[] = [];
let samples: number[] = [];
for (let n = 1; n <= CALLS; n++) {
  const [name, args] = calls[(n - 1) % calls.length]!;
  const { error } = await agent.call<{ error?: { code: string } }>(name, args);
  if (error && !["http_status", "unknown_watch"].includes(error.code)) throw new Error(JSON.stringify(error));
  samples.push(statusField(agent.pid, "VmRSS")! / 1024);
  if (n % (CALLS / STAGES) !== 0) continue;
  const tasks = [...Deno.readDirSync(`/proc/${agent.pid}/task`)];
  stages.push({
    calls: n,
    megabytes: Math.round(median(samples)),
    descriptors: [...Deno.readDirSync(`/proc/${agent.pid}/fd`)].length,
    threads: tasks.length,
    children: Deno.readTextFileSync(`/proc/${agent.pid}/task/${agent.pid}/children`).split(" ").length - 1,
  });
  samples = [];
}
await agent.close();
console.table(stages);

// The first half is for heaps and caches to reach their working size.
const peak = (key: keyof typeof stages[0], from: number, to: number) =>
  Math.max(...stages.slice(from, to).map((stage) => stage[key]));
const grown = ([["megabytes", MEMORY_SLACK], ["descriptors", 1.1], ["children", 1]] as const)
  .filter(([key, slack]) => peak(key, STAGES / 2, STAGES) > slack * peak(key, 0, STAGES / 2));
console.log(grown.length > 0 ? `Grew: ${grown.map(([key]) => key).join(", ")}` : "No growth.");
Deno.exit(grown.length > 0 ? 1 : 0);
