import assert from "node:assert/strict";
import { ENDPOINTS } from "../../src/web/api/endpoints.ts";
import { appTest } from "../support/app.js";
import { e2e } from "../support/monitor.js";
import { startServer } from "../support/served.js";
import { page, startSite, until } from "../support/site.js";

const bearer = (token) => ({ headers: { authorization: `Bearer ${token}` } });
const ROUTES = Object.keys(ENDPOINTS).map((key) => key.replace(/\{\w+\}/g, "1").split(" "));
const cookieOf = async (server, headers) =>
  (await server.raw(`/?token=${server.token}`, { headers })).headers["set-cookie"][0];

e2e("with no token, nothing answers but /healthz and the app's own files", async (monitor, site) => {
  await monitor.ok("check", site.set("/p", page("Private words")), "--name", "private-name");
  await using server = await startServer(monitor);
  for (
    const [method, path] of [
      ...ROUTES.map(([method, path]) => [method, `/api/v1${path}`]),
      ["GET", "/api/v1/openapi.json"],
      ["GET", "/metrics"],
      ["POST", "/api/session"],
    ]
  ) {
    const answer = await server.raw(path, { method });
    assert.deepEqual([answer.status, answer.json().error.code], [401, "unauthorized"], path);
  }
  const shell = await server.raw("/watches/1");
  assert.equal(shell.status, 401);
  assert.doesNotMatch(shell.text, /private/i);
  assert.match(
    shell.headers["content-security-policy"],
    /^default-src 'none'; script-src 'self'; style-src 'self';/,
  );
  for (const path of ["/healthz", "/assets/app.js"]) assert.equal((await server.raw(path)).status, 200);
});

e2e(
  "wrong tokens are refused and then limited, which shuts out a token that could be guessed and no other",
  async (monitor) => {
    for (const [MONITOR_TOKEN, afterwards] of [["short", 429], ["a-token-that-is-long-enough", 200]]) {
      const server = await startServer(monitor, { env: { MONITOR_TOKEN } });
      assert.doesNotMatch(server.link, /token/);
      assert.equal((await server.raw("/api/v1/pulse", bearer(MONITOR_TOKEN))).status, 200);
      const statuses = [];
      for (let i = 0; i < 12; i++) {
        statuses.push(
          (await (i % 2 ? server.raw(`/?token=${i}`) : server.raw("/api/v1/pulse", bearer(i)))).status,
        );
      }
      assert.deepEqual(statuses, [...Array(10).fill(401), 429, 429]);
      assert.equal((await server.raw("/api/v1/pulse", bearer(MONITOR_TOKEN))).status, afterwards);
      assert.equal(/short enough to guess/.test((await server.stop()).stderr), afterwards === 429);
    }
  },
);

e2e("the link sets a strict cookie that is not the token, and a new token signs it out", async (monitor) => {
  const first = await startServer(monitor);
  const answer = await first.raw(`//elsewhere.example/?view=all&token=${first.token}`);
  assert.deepEqual([answer.status, answer.headers.location], [303, "/elsewhere.example/?view=all"]);
  const set = await cookieOf(first), value = /=([^;]*)/.exec(set)[1];
  assert.match(set, /; HttpOnly; SameSite=Strict$/);
  assert.ok(!set.includes(first.token));
  const statusAt = async (server, cookie) =>
    (await server.raw("/api/v1/pulse", { headers: { cookie: `monitor-${server.port}=${cookie}` } })).status;
  assert.deepEqual([await statusAt(first, value), await statusAt(first, first.token)], [200, 401]);
  await first.stop();
  await using second = await startServer(monitor, "--new-token");
  assert.deepEqual([
    await statusAt(second, value),
    (await second.raw("/api/v1/pulse", bearer(first.token))).status,
  ], [401, 401]);
  assert.ok(!(await monitor.run("log")).stdout.includes(second.token));
});

e2e("a foreign Host is refused, even with the token, and a proxy's can be named", async (monitor) => {
  await using server = await startServer(monitor, "--public-url", "https://monitor.example.com");
  assert.equal(server.link, `https://monitor.example.com/?token=${server.token}`);
  for (
    const [host, status] of [
      ["evil.example", 403],
      [`evil.example:${server.port}`, 403],
      ["127.0.0.1.evil.example", 403],
      ["localhost.evil.example", 403],
      ["203.0.113.9", 403],
      [`localhost:${server.port}`, 200],
      ["monitor.example.com", 200],
    ]
  ) {
    for (const path of ["/api/v1/pulse", "/", "/healthz"]) {
      assert.equal(
        (await server.raw(path, { headers: { ...bearer(server.token).headers, host } })).status,
        status,
        host,
      );
    }
  }
  assert.match(await cookieOf(server, { host: "monitor.example.com" }), /; Secure/);
});

e2e(
  "a change from a foreign Origin is refused, even from another port of this host",
  async (monitor, site) => {
    await using server = await startServer(monitor, "--public-url", "https://monitor.example.com");
    const cookie = (await cookieOf(server)).split(";")[0];
    let made = 0;
    const add = async (headers) =>
      (await server.raw("/api/v1/watches", {
        method: "POST",
        headers: { cookie, "content-type": "application/json", ...headers },
        body: JSON.stringify({ url: site.origin, name: `w${made++}`, paused: true }),
      })).status;
    for (
      const origin of [
        "https://evil.example",
        "null",
        `http://127.0.0.1:${site.port}`,
        "http://monitor.example.com",
      ]
    ) {
      assert.equal(await add({ origin }), 403, origin);
    }
    assert.equal(await add({ "sec-fetch-site": "same-site" }), 403);
    assert.equal(await add({ "content-type": "text/plain" }), 415);
    assert.deepEqual((await monitor.ok("list")).watches, []);
    assert.deepEqual([
      await add({ origin: server.origin }),
      await add({ origin: "https://monitor.example.com" }),
    ], [201, 201]);
  },
);

e2e(
  "--read-only refuses every change and every fetch, checks nothing, and has a link of its own",
  async (monitor, site) => {
    const writable = await startServer(monitor);
    await writable.stop();
    await monitor.ok("add", site.set("/p", page("Text")));
    const { head } = await monitor.ok("status");
    const server = await startServer(monitor, "--read-only");
    assert.notEqual(server.token, writable.token);
    // Checking a bundle changes nothing. It is let in, and finds that an empty file is none.
    const harmless = { "/verify": 200, "/watches/1/backtest": 200, "/evidence/verify": 422 };
    for (const [method, path] of ROUTES.filter(([method]) => method !== "GET")) {
      const { http } = await server.call(`${method} ${path}`);
      assert.equal(http, harmless[path] ?? 403, path);
    }
    assert.equal((await server.ok("GET /watches")).total, 1);
    assert.equal((await server.stop()).code, 0);
    assert.deepEqual([(await monitor.ok("status")).head, site.requests], [head, []]);
  },
);

e2e("no request widens the network policy", async (monitor, site) => {
  await using refused = await startSite({ host: "127.0.0.2" });
  await using server = await startServer(monitor);
  const inside = refused.set("/p", page("Inside"));
  const hop = site.set("/hop", { status: 302, headers: { location: inside } });
  assert.equal((await server.ok("POST /preview", { url: hop })).error.code, "policy_refused");
  assert.equal((await server.call("POST /copies", { url: inside })).error.code, "policy_refused");
  assert.equal(
    (await server.call("POST /preview", { url: inside, allow_private: ["127.0.0.2"] })).error.field,
    "allow_private",
  );
  const url = site.set(
    "/p",
    `<link rel="stylesheet" href="${inside}"><p>Text <img src="${inside}"> <img src="${hop}">`,
  );
  await server.ok("POST /copies", { url });
  assert.equal(site.requests.filter(({ path }) => path === "/hop").length, 2);
  assert.equal(refused.connections, 0);
});

e2e("no request reads a secret back, or sends one elsewhere", async (monitor, site) => {
  const echo = site.set("/echo", ({ headers }) => page(JSON.stringify(headers)));
  await monitor.ok(
    "check",
    site.set("/p", page("Text")),
    "--header",
    "X-Key: hush-header",
    "--header",
    "X-Ref: ${MONITOR_SECRET_KEY}",
    { env: { MONITOR_SECRET_KEY: "hush-variable" } },
  );
  await monitor.ok("channel", "add", "hook", `${site.origin}/hush-address`, "--secret", "hush-key");
  await using server = await startServer(monitor, { env: { MONITOR_SECRET_KEY: "hush-variable" } });
  for (const path of ["/watches", "/watches/1", "/channels", "/export", "/backup", "/server"]) {
    const { text, status } = await server.raw(`/api/v1${path}`, bearer(server.token));
    assert.equal(status, 200);
    assert.ok(!/hush-|MONITOR_SECRET/.test(text) && !text.includes(server.token), path);
  }
  const kept = { "X-Key": "(secret)" };
  for (
    const [line, body] of [
      ["PATCH /watches/1", { url: echo }],
      ["PATCH /watches/1", { url: echo, headers: kept }],
      ["PATCH /watches/1", { adapter: "browser", steps: ["click a"] }],
      ["POST /preview", { watch_id: 1, url: echo }],
      ["POST /copies", { watch_id: 1, url: echo }],
      ["POST /preview", { url: echo, headers: { A: "${MONITOR_SECRET_KEY}" } }],
      ["POST /preview", { url: `${echo}?k=\${MONITOR_SECRET_KEY}` }],
      ["POST /watches", { url: `${echo}/\${MONITOR_SECRET_KEY}` }],
      ["POST /watches", { url: echo, body: "${MONITOR_SECRET_KEY}" }],
      ["POST /channels", { name: "out", url: `${echo}?\${MONITOR_SECRET_KEY}` }],
    ]
  ) assert.equal((await server.call(line, body)).error?.code, "not_allowed", line + JSON.stringify(body));
  const moved = await server.ok(
    "POST /import?file_name=w.yaml",
    JSON.stringify({ watches: [{ name: `${site.origin}/p`, url: echo, headers: kept }] }),
  );
  assert.deepEqual([moved.edited, moved.error_count], [0, 1]);
  assert.ok(!site.requests.some(({ path }) => path.startsWith("/echo")));
  await server.ok("PATCH /watches/1", { name: "renamed", headers: { ...kept, "X-New": "1" } });
  await server.ok("POST /watches/1/check");
  assert.equal(site.requests.at(-1).headers["x-key"], "hush-header");
  await server.ok("PATCH /watches/1", { url: echo, headers: { "X-Key": "typed again" } });
});

e2e(
  "bodies and previews under way are limited, and one that is given up frees its place",
  async (monitor, site) => {
    await using server = await startServer(monitor);
    const large = await server.call("POST /watches", { url: site.origin, body: "x".repeat(3_000_000) });
    assert.deepEqual([large.http, large.error.code], [413, "file_too_large"]);
    const stop = new AbortController(),
      body = JSON.stringify({ url: site.set("/slow", () => {}), timeout: "5m" });
    const headers = { ...bearer(server.token).headers, "content-type": "application/json" };
    const statuses = Array.from(
      { length: 5 },
      () =>
        fetch(`${server.origin}/api/v1/preview`, { method: "POST", headers, body, signal: stop.signal })
          .then(async (answer) => (await answer.text(), answer.status), () => "given up"),
    );
    assert.equal(await Promise.race(statuses), 429);
    stop.abort();
    await Promise.all(statuses);
    await until(async () =>
      (await server.call("POST /preview", { url: site.set("/p", page("Text")) })).http === 200
    );
  },
);

const MARKUP = `<img src=x onerror="alert('title')"><script>alert('title')</script>`;
const escaped = MARKUP.replaceAll("<", "&lt;");
const hostile = (trap, words) =>
  `<!doctype html><title>${escaped}</title><base href="${trap}/"><meta http-equiv="refresh" content="600;url=${trap}/refresh">
  <link rel="stylesheet" href="${trap}/style.css"><link rel="preconnect" href="${trap}"><link rel="icon" href="${trap}/icon">
  <style>@import "${trap}/more.css"; @font-face { font-family: f; src: url(${trap}/font) }
    body { font-family: f; background: url("${trap}/back"), image-set("${trap}/set" 1x) }</style>
  <script src="${trap}/script.js"></script><script>alert(1); parent.document.title = "taken"</script>
  <body onload="alert(2)" background="${trap}/body"><h1>${escaped}</h1><p id="words" onmouseover="alert(3)" style="background: url(${trap}/inline)">${words}</p>
  <p>Some more text, so that this is an ordinary page with something to say for itself.</p>
  <a href="javascript:alert(4)" ping="${trap}/ping">A link</a><img src="${trap}/picture" srcset="${trap}/large 2x" onerror="alert(5)">
  <picture><source srcset="${trap}/source"><img alt="" src="${trap}/picture"></picture><input type="image" src="${trap}/button">
  <video src="${trap}/video" poster="${trap}/poster"></video><iframe src="${trap}/frame" srcdoc="<script>alert(6)</script>"></iframe>
  <object data="${trap}/object"></object><embed src="${trap}/embed"><form action="${trap}/form"><button autofocus>Send</button></form>
  <svg onload="alert(7)"><image href="${trap}/svg"/><use href="${trap}/use#a"/><style>a{}&lt;/style>&lt;img src="${trap}/style"></style></svg>
  <math><mtext><table><mglyph><style><!--</style><img title="--&gt;&lt;img src=${trap}/mutated&gt;"></table></math>
  <noscript><img src="${trap}/noscript"></noscript><img name="querySelector"><img name="elementsFromPoint"><img name="documentElement">`;

appTest(
  "a hostile page runs no script and makes no request in the reader's browser, on any screen",
  async ({ site, server, app }) => {
    await using trap = await startSite({ tls: false });
    const url = site.set("/hostile", hostile(trap.origin, "Ten euros"));
    await app.fill("Address of a page", url);
    await app.press("A part of it");
    await app.point("A link");
    await app.sees("1 line");
    await app.press("Take back");
    await app.sees("The whole page");
    await app.point("Ten euros");
    await app.sees("1 line");
    const copy = app.requests.find((request) => /\/copies\/[\w-]+$/.test(request));
    assert.equal(await app.value("Name"), MARKUP.slice(0, 59) + "…");
    await app.press("Start watching");
    await app.sees("First look");
    site.set("/hostile", hostile(trap.origin, escaped));
    await server.ok("POST /watches/1/check");
    for (
      const path of [
        "/",
        "/changes/1",
        "/watches",
        "/watches/1",
        "/watches/1/compare",
        "/watches/1/versions/2999-01-01",
      ]
    ) {
      await app.go(path);
      await app.sees("<img src=x onerror");
    }
    await app.tab.goto(copy);
    assert.match(await app.tab.evaluate("document.body.innerText"), /Ten euros/);
    // Plain HTTP is off, so the server fetched none of it either.
    assert.equal(trap.connections, 0);
  },
);
