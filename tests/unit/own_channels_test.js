import assert from "node:assert/strict";
import { join } from "node:path";
import {
  addChannel,
  editChannel,
  showChannel,
  storeChannel,
  testChannel,
} from "../../src/app/delivery/channels.ts";
import { Context } from "../../src/app/context.ts";
import { deliverNow } from "../../src/app/delivery/deliver.ts";
import { addPerson } from "../../src/app/people/people.ts";
import { assign } from "../../src/app/review/assign.ts";
import { Runtime } from "../../src/app/runtime.ts";
import { Transport } from "../../src/deliver/transport.ts";
import { post } from "../../src/deliver/post.ts";
import { proven } from "../../src/web/reader.ts";
import { contextFor } from "../support/context.js";
import { startSite } from "../support/site.js";

/** A test with a store in which ben is a member, and a receiver. */
function withBen(name, body) {
  Deno.test(name, async () => {
    const folder = Deno.makeTempDirSync();
    try {
      await using runtime = new Runtime({ statePath: join(folder, "state.sqlite3"), env: {} });
      await using site = await startSite({ tls: false });
      const operator = contextFor(runtime);
      const { person } = await addPerson(operator, "ben", "member", {});
      await body({ operator, site, ben: new Context(runtime, proven(person)) });
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  });
}

withBen(
  "a member's channel dials no private address, even where its name hid that",
  async ({ operator, ben, site }) => {
    await addChannel(ben, "typed", { address: "https://hooks.example/ben" });
    assert.equal(operator.read((tx) => tx.outbox.channelsOf("ben"))[0].spec.public_only, true);
    const addresses = ["localhost", "127.0.0.1"].flatMap((host) => [
      `http://${host}:${site.port}/hook`,
      `smtp://${host}:${site.port}?to=ben@example.org&from=monitor@example.org`,
    ]);
    for (const [i, address] of addresses.entries()) {
      const spec = { name: `own ${i}`, address, tags: [], owner: "ben", public_only: true };
      await operator.write((tx) => storeChannel(tx, undefined, spec));
      assert.match((await testChannel(ben, spec.name)).error.message, /only an admin/, address);
    }
    assert.equal(site.connections, 0);
  },
);

withBen(
  "an assignment that comes while its alert is under way is told after it",
  async ({ operator, site }) => {
    let answers = 0;
    const address = site.set("/hook", async () => {
      if (answers++ > 0) return { status: 204 };
      await assign(operator, 1, "ben");
      return { status: 500 };
    });
    await addChannel(operator, "bens", { address, owner: "ben" });
    const data = {
      ...{ seq: 1, kind: "changed", monitor_name: "terms", url: site.origin, old_hash: null, new_hash: null },
      ...{ excerpt: "", added: ["New"], removed: [], truncated: false, matching_terms: [], notes: [] },
    };
    await operator.write((tx) => tx.append({ type: "notified", watch: null, data }));
    await deliverNow(operator);
    assert.equal((await deliverNow(operator)).deliveries[0].backlog, 0);
    const ids = site.requests.map(({ headers }) => headers["webhook-id"]);
    assert.deepEqual(site.requests.map(({ body }) => JSON.parse(body).assignee), [
      undefined,
      undefined,
      "ben",
    ]);
    assert.deepEqual(ids.map((id) => ids.indexOf(id)), [0, 0, 2]);
  },
);

withBen(
  "a member's channel keeps its guard until an admin gives it another host",
  async ({ operator, ben }) => {
    await addChannel(ben, "own", { address: "https://hooks.example/ben" });
    const guards = [], { url } = showChannel(operator, "own");
    for (const address of [url, url.replace(".example", ".example:8443"), "https://other.example/ben"]) {
      await editChannel(operator, "own", { address });
      guards.push(operator.read((tx) => tx.outbox.channelsOf("ben"))[0].spec.public_only);
    }
    assert.deepEqual(guards, [true, true, undefined]);
  },
);

withBen(
  "an edit of a channel that was read earlier overwrites nothing newer",
  async ({ operator, ben, site }) => {
    await addChannel(operator, "own", { address: `${site.origin}/hook`, owner: "ben" });
    const { revision } = showChannel(ben, "own");
    await editChannel(operator, "own", { tags: ["legal"] });
    for (const basedOn of [revision, 1, 999]) {
      await assert.rejects(editChannel(ben, "own", { tags: [] }, basedOn), {
        code: "stale_edit",
        message: /its tags/,
      });
    }
    const { channel } = await editChannel(ben, "own", { min_importance: "high" }, revision);
    assert.deepEqual([channel.tags, channel.min_importance], [["legal"], "high"]);
  },
);

/** A proxy that notes where it is asked to go, and goes nowhere. */
async function startProxy() {
  const site = await startSite({ tls: false }), tunnels = [];
  site.server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const policy = { proxy: { http: site.origin, https: site.origin, bypass: [] } };
  return Object.assign(site, { tunnels, policy });
}

Deno.test("behind a proxy, a member's channel is judged by the address of its name", async () => {
  await using proxy = await startProxy();
  await using members = new Transport(proxy.policy, undefined, true);
  await using admins = new Transport(proxy.policy);
  const to = (scheme) => ({ url: new URL(`${scheme}://localhost:${proxy.port}/hook`), body: "{}" });
  for (const scheme of ["http", "https"]) {
    assert.match((await post(members, to(scheme))).error.message, /only an admin/);
  }
  assert.equal(proxy.connections, 0);
  await post(admins, to("https"));
  assert.deepEqual(proxy.tunnels, [`localhost:${proxy.port}`]);
});

Deno.test("the proxy is given the address that was judged, and no name to resolve again", async () => {
  await using proxy = await startProxy();
  await using members = new Transport(proxy.policy, undefined, true);
  members.policy.allowPrivate.push("localhost");
  for (const scheme of ["http", "https"]) {
    const { error } = await post(members, {
      url: new URL(`${scheme}://localhost:${proxy.port}/hook`),
      body: "{}",
    });
    assert.match(error.message, /tunnel \(CONNECT\) to the receiver's IP address.*ask an admin/);
  }
  assert.deepEqual(proxy.tunnels, Array(2).fill(`127.0.0.1:${proxy.port}`));
  assert.deepEqual(proxy.requests, []);
});

Deno.test("behind a proxy, a member is told that the name must resolve on this machine", async () => {
  await using proxy = await startProxy();
  await using members = new Transport(proxy.policy, undefined, true);
  const unresolved = Object.assign(new Error("getaddrinfo ENOTFOUND"), { code: "ENOTFOUND" });
  const { error } = await members.attempt(() => Promise.reject(unresolved));
  assert.match(error.message, /does not resolve on this machine.*behind a proxy/);
});
