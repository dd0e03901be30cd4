/** These start the workers from source, since the executable has no way to put its own checks aside. */
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { denoFlags } from "../../scripts/runtime.ts";
import { WorkerClient } from "../../src/observe/worker_rpc.ts";
import { page, startSite } from "../support/site.js";

const UNGUARDED = new URL("../support/unguarded_fetch.js", import.meta.url);
const PROBE = new URL("../support/probe_worker.js", import.meta.url);

Deno.test("Deno itself stops a redirect to an unlisted host, with our own check out of the way", async () => {
  await using listed = await startSite({ tls: false });
  await using unlisted = await startSite({ tls: false, host: "127.0.0.2" });
  const url = listed.set("/", { status: 302, headers: { location: unlisted.set("/", page("a")) } });
  const fetchWith = async (...hosts) => {
    const args = ["run", "--quiet", ...denoFlags(), fileURLToPath(UNGUARDED), url, ...hosts];
    return new TextDecoder().decode((await new Deno.Command(Deno.execPath(), { args }).output()).stdout);
  };
  assert.match(await fetchWith("127.0.0.1"), /Deno's network allowlist/);
  assert.deepEqual([listed.requests.length, unlisted.connections], [1, 0]);
  assert.equal(await fetchWith("127.0.0.1", "127.0.0.2"), "body\n");
});

Deno.test("a worker has no permission but the hosts that it was given", async () => {
  const worker = new WorkerClient(PROBE, ["a.test"]);
  const asked = [{ name: "net", host: "a.test" }, { name: "net", host: "b.test" }];
  for (const name of ["read", "write", "run", "env", "sys", "ffi"]) asked.push({ name });
  assert.deepEqual(await worker.call(asked).finally(() => worker.stop()), [asked[0]]);
});

Deno.test("a worker that crashes fails its own calls only", async () => {
  const [doomed, other] = [new WorkerClient(PROBE, false), new WorkerClient(PROBE, false)];
  await assert.rejects(doomed.call("crash"), { code: "worker_crashed" });
  assert.deepEqual(await other.call([]).finally(() => other.stop()), []);
});
