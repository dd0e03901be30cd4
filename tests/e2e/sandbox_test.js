/** These start the workers from source, since the executable has no way to put its own checks aside. */
import assert from "node:assert/strict";
import { expand } from "../../src/core/watch.ts";
import { netPermission } from "../../src/observe/net_permission.ts";
import { WorkerClient, workerUrl } from "../../src/observe/worker_rpc.ts";
import { page, startSite } from "../support/site.js";

const OPEN = { allowHttp: true, allowPrivate: ["127.0.0.0/8"], proxy: { bypass: [] } };
const PROBE = new URL("../support/probe_worker.js", import.meta.url);

Deno.test("Deno itself stops a redirect to an unlisted host, with our own check out of the way", async () => {
  await using listed = await startSite({ tls: false });
  await using unlisted = await startSite({ tls: false, host: "127.0.0.2" });
  const url = listed.set("/", { status: 302, headers: { location: unlisted.set("/", page("a")) } });
  const fetchWith = async (permission) => {
    const worker = new WorkerClient(workerUrl("fetch_worker"), permission);
    return await worker.call({ policy: OPEN, errand: { watch: expand({ name: "w", url }), holds: {} } })
      .finally(() => worker.stop());
  };
  const { error } = await fetchWith(netPermission({ ...OPEN, allowHosts: ["127.0.0.1"] }));
  assert.match(error.message, /Deno's network allowlist/);
  assert.deepEqual([listed.requests.length, unlisted.connections], [1, 0]);
  assert.equal((await fetchWith(netPermission(OPEN))).kind, "body");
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
