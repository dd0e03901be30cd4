/** These start the workers from source, since the executable has no way to put its own checks aside. */
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { denoFlags } from "../../scripts/runtime.ts";
import { expand } from "../../src/core/watch.ts";
import { downloadHere } from "../../src/observe/download_here.ts";
import { WorkerClient } from "../../src/observe/worker_rpc.ts";
import { e2e } from "../support/monitor.js";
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

Deno.test("an error that nothing can catch fails a download on the main thread, and not the process", async () => {
  await using site = await startSite({ tls: false });
  const url = site.set("/", () => void setTimeout(() => assert.fail("from a socket")));
  const policy = { allowHttp: true, allowPrivate: ["127.0.0.1"], proxy: { bypass: [] } };
  const job = { watch: expand({ name: url, url }), holds: new Map() }, stop = new AbortController();
  await assert.rejects(downloadHere(policy, job, stop.signal), {
    code: "worker_crashed",
    message: /a socket/,
  });
  stop.abort();
});

e2e(
  "one check fetches in a thread of its own only under a host list, and a run always",
  async (monitor, site) => {
    let child, threads;
    const url = site.set("/", page("a"));
    await monitor.ok("check", url, "--name", "a");
    site.set("/", () => {
      const names = [...Deno.readDirSync(`/proc/${child.pid}/task`)].map(({ name }) =>
        `/proc/${child.pid}/task/${name}/comm`
      );
      threads = new Deno.Command("cat", { args: names }).outputSync().stdout;
      return page("a");
    });
    const workersOf = async (...args) => {
      child = monitor.spawn(args);
      assert.equal((await child.done).code, 0);
      return new Set(new TextDecoder().decode(threads).match(/^worker-\d+/gm)).size;
    };
    assert.equal(await workersOf("check", "a"), 0);
    assert.equal(await workersOf("check", "a", "--allow-host", "127.0.0.1"), 1);
    assert.equal(await workersOf("run"), 1);
  },
  { ignore: Deno.build.os !== "linux" },
);
