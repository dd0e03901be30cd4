import assert from "node:assert/strict";
import { receiver, watchPage } from "../support/alerts.js";
import { startMailServer } from "../support/mail.js";
import { e2e } from "../support/monitor.js";
import { startSite } from "../support/site.js";

e2e(
  "a webhook gets the inbox item and the log's head, signed as Standard Webhooks specifies",
  async (monitor, site) => {
    const hook = receiver(site);
    const change = await watchPage(monitor, site, "shop");
    const key = crypto.getRandomValues(new Uint8Array(32));
    await monitor.ok("channel", "add", "hook", hook.url, "--secret", `whsec_${key.toBase64()}`);
    change("Preis: 1 €");
    await monitor.ok("run");
    const [{ head, ...item }] = hook.accepted;
    assert.deepEqual([item], (await monitor.ok("inbox")).items);
    await monitor.ok("verify", "--expect-head", head);

    const [{ method, headers, body }] = hook.requests;
    const { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signature } = headers;
    assert.deepEqual([method, headers["content-type"]], ["POST", "application/json"]);
    assert.ok(Math.abs(time - Date.now() / 1000) < 300);
    const hmac = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, [
      "sign",
    ]);
    const expected = await crypto.subtle.sign(
      "HMAC",
      hmac,
      new TextEncoder().encode(`${id}.${time}.${body}`),
    );
    assert.equal(signature, `v1,${new Uint8Array(expected).toBase64()}`);
  },
);

e2e("a channel may be private and plain whatever the policy, and goes through the proxy", async (monitor) => {
  await using plain = await startSite({ tls: false });
  await using proxy = await startSite({ tls: false });
  const hook = receiver(plain);
  await monitor.ok("channel", "add", "hook", hook.url);
  const strict = { env: { MONITOR_ALLOW_PRIVATE: undefined, MONITOR_ALLOW_HOSTS: "example.com" } };
  await monitor.ok("channel", "test", "hook", strict);
  assert.deepEqual(hook.accepted.map(({ kind }) => kind), ["test"]);
  assert.equal(hook.requests[0].headers["webhook-signature"], undefined);
  assert.equal((await monitor.json("channel", "test", "hook", "--proxy", proxy.origin)).ok, false);
  assert.deepEqual([proxy.connections > 0, hook.requests.length], [true, 1]);
});

e2e("a reference that is not set leaves the alert owed to a process that has it", async (monitor, site) => {
  const hook = receiver(site);
  const change = await watchPage(monitor, site, "shop");
  assert.match((await monitor.ok("channel", "add", "hook", "${MONITOR_SECRET_HOOK}")).note, /not set here/);
  change("Price: 1 euro");
  assert.partialDeepStrictEqual(await monitor.json("run"), {
    changed: 1,
    deliveries: [{ backlog: 1, error: { code: "secret_missing" } }],
  });
  await monitor.ok("run", { env: { MONITOR_SECRET_HOOK: hook.url } });
  assert.deepEqual(hook.seqs(), [1]);
});

e2e("a digest that is owed is taken apart when its channel becomes a webhook", async (monitor, site) => {
  await using smtp = await startMailServer();
  const hook = receiver(site);
  const changes = [await watchPage(monitor, site, "a"), await watchPage(monitor, site, "b")];
  await monitor.ok("channel", "add", "me", smtp.url);
  smtp.down = true;
  for (const change of changes) change("Price: 1 euro");
  await monitor.json("run");
  await monitor.ok("channel", "edit", "me", hook.url);
  await monitor.ok("deliver");
  assert.deepEqual(hook.seqs(), [1, 2]);
  await monitor.ok("verify");
});

e2e(
  "no output and no event holds any part of an address, and removing it erases it",
  async (monitor, site) => {
    await using other = await startSite();
    const hook = receiver(other, "/t0ken");
    const address = `${hook.url.replace("//", "//us3r:pa55@")}?k=t0ken`;
    const change = await watchPage(monitor, site, "shop");
    hook.answer = (request) => ({ status: 401, body: JSON.stringify(request) });
    change("Price: 1 euro");
    const distrust = { env: { MONITOR_CA_FILE: undefined } };
    let output = "";
    for (
      const [exit, ...args] of [
        [0, "channel", "add", "hook", address, "--secret", "s3cret"],
        [1, "channel", "add", "hook", address],
        [2, "channel", "add", address, "hook"],
        [2, "channel", address],
        [2, "channel", "remove", address],
        [2, "channel", "add", "b", `slack+${address}`, "--secret", "s3cret"],
        [2, "channel", "add", "b", `smtp://us3r:pa55/t0ken@${other.origin.slice(8)}`],
        [2, "channel", "add", "b", `${address}\${HOME}`],
        [1, "channel", "test", "nobody"],
        [1, "run"],
        [1, "deliver", distrust],
        [1, "channel", "test", "hook"],
        [0, "channel", "list"],
        [0, "--json", "channel", "list"],
        [0, "--json", "status"],
        [0, "log"],
      ]
    ) {
      const { code, stdout, stderr } = await monitor.run(...args);
      assert.equal(code, exit, `${args.join(" ")}: ${stderr}`);
      output += stdout + stderr;
    }
    assert.equal(hook.requests[0].headers.authorization, `Basic ${btoa("us3r:pa55")}`);
    assert.match(output, /^hook +webhook +- +never +failing, 1 owed/m);
    assert.doesNotMatch(output, new RegExp(`t0ken|us3r|pa55|s3cret|1:${other.port}`));
    await monitor.ok("channel", "remove", "hook");
    assert.deepEqual(monitor.sql("SELECT * FROM secrets"), []);
  },
);
