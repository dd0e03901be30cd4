/**
 * `deno run -A scripts/torture.ts [KILLS] [SEED] [nats]`: runs, checks, MCP calls, servers, acknowledgements,
 * deliveries and restores at once on one store, against unreliable servers, with SIGKILLs and a full disk. With `nats`, workers
 * fetch the pages, and they and their broker are killed too. The seed fixes the choices; the system's scheduling
 * still varies.
 *
 * The model: a page moves to its next version only once the last one has been reported somewhere, so the inbox
 * must end up with exactly one notification for each version, in order.
 */
import assert from "node:assert/strict";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { InboxPage } from "../src/app/review/inbox.ts";
import type { InboxItem } from "../src/core/events.ts";
import { startAgent } from "./mcp_client.ts";
import { broker, worker } from "./nats.ts";
import { restoreOrDie, restores, restoreUnderAWriter } from "./torture_restores.ts";
import { BIN, environment, monitor, SCRATCH, serve, sleep, timed, watchAll } from "./trial.ts";
import { startServer } from "./web_client.ts";

const KILLS = Number(Deno.args[0] ?? 1_000), PAGES = 6, LANES = 3;
let state = Number(Deno.args[1] ?? 1);
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const oneOf = <T>(...choices: T[]) => choices[Math.floor(random() * choices.length)]!;

// A small file system of its own can really be filled. Without the right to mount one, a limit on file size stands in.
const disk = join(SCRATCH, "disk"), STORE = join(disk, "store"), ballast = join(disk, "ballast");
Deno.mkdirSync(disk);
const mounted = (await timed("mount", ["-t", "tmpfs", "-o", "size=48m", "tmpfs", disk])).code === 0;

let calm = true, full = false, kills = 0, servers = 0, refusals = 0, acknowledged = 0;
const pages = Array.from({ length: PAGES }, () => ({ version: 0, reported: 0 }));
/** Every notification that anything has spoken of, by its number. */
const spoken = new Map<number, string>();
const received: { id: string; seq: number }[] = [];
let activity = Promise.withResolvers<void>();
const stir = () => (activity.resolve(), activity = Promise.withResolvers());

function hear(seq: number | null, added: string[] = []): void {
  const [line, page, version] = /^page (\d+) version (\d+)$/.exec(added[0] ?? "") ?? [];
  if (seq === null || !line) return;
  assert.equal(spoken.get(seq) ?? line, line, `notification ${seq} was told in two ways`);
  spoken.set(seq, line);
  pages[+page!]!.reported = Math.max(pages[+page!]!.reported, +version!);
}

const site = createServer(async (request, response) => {
  stir();
  const n = Number(request.url!.slice(1)), page = pages[n]!;
  if (!calm && page.reported === page.version && random() < 0.5) page.version++;
  const body = `<p>page ${n} version ${page.version}</p><p>The end</p>`, etag = `"${page.version}"`;
  const headers = { "content-type": "text/html", etag };
  switch (
    calm || random() < 0.6
      ? "well"
      : oneOf("stall", "late", "drip", "reset", "short", "gzip", "empty", "error", "challenge")
  ) {
    case "stall":
      return;
    case "late":
      await sleep(600);
      return response.writeHead(200, headers).end(body);
    case "drip":
      response.writeHead(200, headers);
      for (const piece of body.match(/.{1,8}/g)!) {
        await sleep(random() * 200).then(() => response.write(piece));
      }
      return response.end();
    case "reset":
      return response.destroy();
    case "short":
      return response.writeHead(200, { ...headers, "content-length": body.length }).write(
        body.slice(0, 12),
        () => response.destroy(),
      );
    case "gzip":
      return response.writeHead(200, { ...headers, "content-encoding": "gzip" }).end(body);
    case "empty":
      return response.writeHead(200, headers).end();
    case "error":
      return response.writeHead(500, headers).end("<p>Sorry");
    case "challenge":
      return response.writeHead(200, headers).end(`<title>Just a moment...</title><p>${random()}`);
    default:
      return request.headers["if-none-match"] === etag
        ? response.writeHead(304).end()
        : response.writeHead(200, headers).end(body);
  }
});
await new Promise<void>((resolve) => site.listen(0, "127.0.0.1", resolve));
const urls = pages.map((_, n) => `http://127.0.0.1:${(site.address() as AddressInfo).port}/${n}`);

const [receiver] = serve(async (request) => {
  const item: InboxItem = await request.json();
  stir();
  if (!calm && random() < 0.1) return new Response(null, { status: oneOf(500, 404) });
  received.push({ id: request.headers.get("webhook-id")!, seq: item.seq });
  hear(item.seq, item.added);
  await sleep(calm ? 0 : random() * 30);
  // Taken in, but the sender is not told so.
  return new Response(null, { status: !calm && random() < 0.05 ? 502 : 204 });
});

/** Kills a process, usually just after a server was reached, which is when commits happen. */
async function strike(pid: number, alive: () => boolean): Promise<void> {
  await sleep(random() * 900);
  if (random() < 0.8) await Promise.race([activity.promise, sleep(500)]).then(() => sleep(random() * 80));
  try {
    if (alive()) Deno.kill(pid, "SIGKILL");
  } catch {
    // It ended just now.
  }
}

function take(
  answer: { error?: { code: string; message: string }; results?: object[] } & Partial<InboxPage>,
): void {
  if (answer.error?.code === "store_unavailable") refusals++;
  assert.doesNotMatch(answer.error?.code ?? "", /internal|store_(damaged|foreign)/, answer.error?.message);
  for (
    const result of [answer, ...answer.results ?? []] as { notification_seq?: number; added?: string[] }[]
  ) {
    hear(result.notification_seq ?? null, result.added);
  }
  for (const { seq, added } of answer.items ?? []) hear(seq, added);
  acknowledged = Math.max(acknowledged, answer.reviewed_through_seq ?? 0);
}

async function commandLine(): Promise<void> {
  const args = oneOf(["run"], ["run"], ["check", oneOf(...urls)], ["deliver"], [
    "ack",
    "--through-seq",
    `${Math.max(0, ...spoken.keys())}`,
  ]);
  const script = `${full && !mounted ? "trap '' XFSZ; ulimit -f 64;" : ""} exec "$0" --json "$@"`;
  const child = new Deno.Command("sh", {
    args: ["-c", script, BIN, ...args],
    env: environment(STORE),
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  let alive = true;
  if (random() < 0.8) strike(child.pid, () => alive);
  const { signal, stdout, stderr } = await child.output();
  alive = false;
  if (signal === "SIGKILL") return void kills++;
  assert.equal(new TextDecoder().decode(stderr), "", `monitor ${args[0]} wrote to standard error`);
  take(JSON.parse(new TextDecoder().decode(stdout)));
}

async function agentSession(): Promise<void> {
  const agent = startAgent(STORE);
  let alive = true;
  await agent.ready;
  strike(agent.pid, () => alive);
  try {
    for (let i = 0; i < 3; i++) {
      const url = oneOf(...urls);
      take(await (random() < 0.5 ? agent.call("check_url", { name: url, url }) : agent.call("run_watches")));
      const page = await agent.call<InboxPage>("list_notifications");
      take(page);
      take(await agent.call("mark_notifications_reviewed", { through_seq: page.safe_ack_through_seq ?? 0 }));
    }
  } catch (error) {
    if (!/Connection closed|Not connected|EPIPE/.test(String(error))) throw error;
    kills++;
  }
  alive = false;
  await agent.close();
}

/** It checks and sends by itself, beside what it is asked. */
async function serverSession(): Promise<void> {
  const server = startServer(STORE, "--every", "1s");
  let alive = true;
  const ended = server.ended.finally(() => alive = false), started = await server.ready;
  take(started);
  if (started.link) sleep(random() * 1_500).then(() => strike(server.pid, () => alive));
  // A kill is the only thing that may cut a call short.
  const call = (line: string, body?: object) =>
    server.call<InboxPage>(line, body).catch(() => ended.then(() => ({} as InboxPage)));
  while (alive && started.link) {
    take(await call(`POST /watches/${1 + Math.floor(random() * PAGES)}/check`));
    const page = await call("GET /inbox");
    take(page);
    take(await call("POST /inbox/ack", { through_seq: page.safe_ack_through_seq ?? 0 }));
  }
  const { signal, stderr } = await ended;
  assert.equal(stderr, "", "monitor serve wrote to standard error");
  if (!started.link) return;
  assert.equal(signal, "SIGKILL", "monitor serve ended by itself");
  kills++;
  servers++;
}

const nats = Deno.args[2] === "nats" ? await broker() : undefined;
const workers = nats ? [await worker(nats.url), await worker(nats.url)] : [];
if (nats) Deno.env.set("MONITOR_NATS_URL", nats.url);
const lost = { workers: 0, brokers: 0 };

async function strikeTheWorkers(): Promise<void> {
  while (nats && kills < KILLS) {
    await sleep(random() * 3_000);
    await Promise.race([activity.promise, sleep(500)]);
    if (random() < 0.25) {
      lost.brokers++;
      await nats.kill();
      // Now and then for long enough to be told of.
      await sleep(random() < 0.1 ? 14_000 : random() * 1_000);
      await nats.start();
    } else {
      lost.workers++;
      await workers.shift()![Symbol.asyncDispose]();
      workers.push(await worker(nats.url));
    }
  }
}

try {
  await watchAll(STORE, urls, "--timeout", "1s");
  await monitor(STORE, "channel", "add", "hook", `${receiver}/`);
  await monitor(STORE, "run");
  calm = false;
  const lane = async () => {
    while (kills < KILLS) await oneOf(agentSession, serverSession, commandLine, commandLine, commandLine)();
  };
  const fillTheDisk = async () => {
    while (kills < KILLS) {
      await sleep(3_000 + random() * 6_000);
      full = true;
      if (mounted) await timed("dd", ["if=/dev/zero", `of=${ballast}`, "bs=64k"]);
      await sleep(1_500);
      if (mounted) Deno.removeSync(ballast);
      full = false;
    }
  };
  const restoreCopies = async () => {
    while (kills < KILLS) await restoreUnderAWriter(STORE, random);
  };
  await Promise.all([
    fillTheDisk(),
    strikeTheWorkers(),
    restoreCopies(),
    ...Array.from({ length: LANES }, lane),
  ]);

  calm = true;
  // All that follows must hold of a store that was lost, with alerts still owed, and restored.
  const backup = join(SCRATCH, "last-backup");
  await monitor(STORE, "backup", backup);
  Deno.removeSync(STORE);
  while (!await restoreOrDie(backup, STORE, random));
  await timed(BIN, ["run"], environment(STORE));
  await monitor(STORE, "deliver");
  await monitor(STORE, "run");
  await monitor(STORE, "verify");
  const items: InboxItem[] = (await monitor(STORE, "log", "--type", "notified")).stdout.trim().split("\n")
    .map((line) => JSON.parse(line).data);

  assert.deepEqual(items.map(({ seq }) => seq), items.map((_, i) => i + 1));
  pages.forEach(({ version }, n) => {
    const own = items.filter(({ url }) => url === urls[n]);
    const expected = Array.from(
      { length: version },
      (_, v) => [[`page ${n} version ${v}`], [`page ${n} version ${v + 1}`]],
    );
    assert.deepEqual(
      own.filter(({ kind }) => kind === "changed").map(({ removed, added }) => [removed, added]),
      expected,
    );
    assert.match(
      own.filter(({ kind }) => kind !== "changed").map(({ kind }) => kind).join(""),
      /^(failingrecovered)*$/,
    );
  });
  for (const [seq, line] of spoken) {
    assert.deepEqual(items[seq - 1]?.added, [line], `notification ${seq} was told, and then lost`);
  }
  assert.ok(
    JSON.parse((await monitor(STORE, "status", "--json")).stdout).reviewed_through_seq >= acknowledged,
    "an acknowledgement was lost",
  );

  // Notices of an outage may arrive as one summary, so only changes are counted off.
  const changes = items.filter(({ kind }) => kind === "changed").map(({ seq }) => seq);
  const deliveries = received.filter(({ seq }) => changes.includes(seq));
  assert.deepEqual(
    [...new Map(deliveries.map(({ id, seq }) => [id, seq])).values()],
    changes,
    "each change arrives under one id, in order",
  );
  assert.ok(changes.length > 0, "the run was too short to show anything");
  console.log(
    `${kills} SIGKILLs (${servers} of a server)${
      nats ? `, ${lost.workers} more of a worker and ${lost.brokers} of the broker` : ""
    }, ${refusals} refusals on a ${mounted ? "full disk" : "file-size limit"}, ${changes.length} changes, ` +
      `${items.length - changes.length} outage notices, ${
        deliveries.length - changes.length
      } repeated deliveries, ${restores.done} restores and ${restores.killed} killed ones: nothing lost or doubled.`,
  );
} finally {
  for (const one of [...workers, nats]) await one?.[Symbol.asyncDispose]();
  if (mounted) await timed("umount", ["-l", disk]);
}
Deno.exit(0);
