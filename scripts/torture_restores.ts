/** The torture run's restores, which are killed at any point while another process writes to the store. */
import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { startAgent } from "./mcp_client.ts";
import { BIN, environment, monitor, SCRATCH, sleep, timed } from "./trial.ts";

/** How many restores ended in each way. */
export const restores = { done: 0, killed: 0 };

/** Restores a backup over a store, and tells whether that ended before it was killed. */
export async function restoreOrDie(backup: string, store: string, random: () => number): Promise<boolean> {
  const child = new Deno.Command(BIN, {
    args: ["restore", backup, "--replace"],
    env: environment(store),
    stdout: "null",
    stderr: "piped",
  }).spawn();
  let alive = true;
  const ended = child.output().finally(() => alive = false), began = Date.now();
  // While it verifies, or while it replaces the store. An earlier one may have left either file.
  const [sign, withinMs] = random() < 0.3 ? ["lock", 100] : ["fence", 150];
  const isNew = (path: string) => Deno.stat(path).then(({ mtime }) => Number(mtime) >= began, () => false);
  while (alive && !await isNew(join(`${store}-restoring`, sign))) await sleep(1);
  await sleep(random() ** 2 * withinMs * 2);
  if (alive && random() < 0.8) await Promise.try(() => child.kill("SIGKILL")).catch(() => {});
  const { success, signal, stderr } = await ended;
  assert.ok(success || signal === "SIGKILL", new TextDecoder().decode(stderr));
  restores[success ? "done" : "killed"]++;
  return success;
}

/**
 * Backs `source` up while it is in use, and restores that over another store, to which an agent adds watches. That
 * store must verify afterwards, and each watch that was added be in it or in the copy of what was replaced.
 */
export async function restoreUnderAWriter(source: string, random: () => number): Promise<void> {
  const backup = join(SCRATCH, "backup"), store = join(SCRATCH, "spare");
  if (existsSync(backup)) Deno.removeSync(backup);
  const { code, stdout } = await timed(BIN, ["backup", backup, "--json"], environment(source));
  // Its disk may be full.
  if (code !== 0) return assert.equal(JSON.parse(stdout).error.code, "store_unavailable");

  const agent = startAgent(store), added: string[] = [];
  const add = async () => {
    const name = crypto.randomUUID();
    const { error } = await agent.call<{ error?: { code: string } }>("save_watch", {
      name,
      url: "http://127.0.0.1/",
    });
    if (error) assert.equal(error.code, "store_replaced");
    else added.push(name);
  };
  await add();
  let restoring = true;
  const restored = restoreOrDie(backup, store, random).finally(() => restoring = false);
  while (restoring) await add().then(() => sleep(5));
  await restored;
  await add();
  await agent.close();

  await monitor(store, "verify");
  let listed = "";
  for (const path of [store, ...globSync(`${store}.replaced-*Z`)]) {
    listed += (await monitor(path, "list", "--json")).stdout;
  }
  assert.deepEqual(
    added.filter((name) => !listed.includes(name)),
    [],
    "a restore lost what was written meanwhile",
  );
  for (const path of globSync(`${store}.replaced-*`)) Deno.removeSync(path, { recursive: true });
}
