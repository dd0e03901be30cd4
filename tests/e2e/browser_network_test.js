import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createSocket } from "node:dgram";
import { AT_ONCE, BROWSER, browserTest, scripted, startUpstream } from "../support/browser.js";
import { page, startSite } from "../support/site.js";

const UNTIL_DONE = [...BROWSER, "--wait-for", "#done"];
const JS = { "content-type": "text/javascript" };
const ROUTES = "beacon fetch frame image redirect script service shared socket style worker worker-socket"
  .split(" ");

/** Accepts WebSockets, and notes them among the site's requests. */
function acceptSockets(site) {
  site.server.on("upgrade", ({ url, headers }, socket) => {
    site.requests.push({ path: url, headers });
    const accept = createHash("sha1").update(
      `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`,
    );
    socket.write(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
        `Sec-WebSocket-Accept: ${accept.digest("base64")}\r\n\r\n`,
    );
  });
}

/** A page of `site` that reaches for `origin` by each of `ROUTES`, and waits for the outcomes. */
function reachingPage(site, origin) {
  const attempt = (path) => `fetch("${origin}/${path}", { mode: "no-cors" }).catch(() => {})`;
  const socket = (path) =>
    `new Promise((done) => Object.assign(new WebSocket("${
      origin.replace("http", "ws")
    }/${path}"), { onopen: done, onerror: done }))`;
  site.set("/hop", { status: 302, headers: { location: `${origin}/redirect` } });
  site.set("/worker.js", {
    headers: JS,
    body: `Promise.all([${attempt("worker")}, ${socket("worker-socket")}]).then(() => postMessage(1))`,
  });
  site.set("/shared.js", {
    headers: JS,
    body: `onconnect = ({ ports }) => ${attempt("shared")}.then(() => ports[0].postMessage(1))`,
  });
  site.set("/service.js", {
    headers: JS,
    body: `oninstall = (event) => event.waitUntil(${attempt("service")})`,
  });
  return site.set(
    "/",
    scripted(`
      const load = (tag, properties) => new Promise((done) =>
        document.body.append(Object.assign(document.createElement(tag), properties, { onload: done, onerror: done })));
      navigator.sendBeacon("${origin}/beacon");
      navigator.serviceWorker.register("/service.js");
      await Promise.all([
        ${attempt("fetch")},
        ${socket("socket")},
        fetch("/hop", { mode: "no-cors" }).catch(() => {}),
        load("iframe", { src: "${origin}/frame" }),
        load("img", { src: "${origin}/image" }),
        load("script", { src: "${origin}/script" }),
        load("link", { rel: "stylesheet", href: "${origin}/style" }),
        new Promise((done) => new Worker("/worker.js").onmessage = done),
        new Promise((done) => new SharedWorker("/shared.js").port.onmessage = done),
        navigator.serviceWorker.ready,
      ]);`),
  );
}

browserTest(
  "a page reaches a refused address by no route, and an allowed one by all",
  async (monitor, site) => {
    await using other = await startSite({ host: "127.0.0.2" });
    acceptSockets(other);
    const args = ["preview", reachingPage(site, other.origin), ...UNTIL_DONE, "--screenshot", "a.png"];
    assert.partialDeepStrictEqual(await monitor.ok(...args), {
      text: "Page",
      refused_requests: ROUTES.length,
    });
    assert.equal(other.connections, 0);

    assert.equal((await monitor.ok(...args, "--allow-private", "127.0.0.1,127.0.0.2")).refused_requests, 0);
    assert.deepEqual([...new Set(other.requests.map(({ path }) => path.slice(1)))].sort(), ROUTES);
  },
);

browserTest(
  "the proxy judges the address that a name resolves to, and the host list",
  async (monitor, other) => {
    await using site = await startSite({ host: "127.0.0.2" });
    const url = reachingPage(site, `https://localhost:${other.port}`);
    const check = (...policy) => monitor.ok("check", url, ...UNTIL_DONE, ...policy);
    // The image is not asked for, so its name is never resolved.
    assert.equal((await check("--allow-private", "127.0.0.2")).refused_requests, ROUTES.length - 1);
    const listed = await check(
      "--allow-private",
      "127.0.0.2,localhost",
      "--allow-host",
      `127.0.0.2:${site.port}`,
    );
    assert.equal(listed.refused_requests, ROUTES.length);
    assert.equal(other.connections, 0);
  },
);

browserTest("WebRTC, WebTransport and early connections get no way round", async (monitor, site) => {
  await using other = await startSite({ host: "127.0.0.2" });
  const udp = createSocket("udp4");
  let datagrams = 0;
  udp.on("message", () => datagrams++);
  await new Promise((resolve) => udp.bind(0, "127.0.0.2", resolve));
  const at = `127.0.0.2:${udp.address().port}`;
  const url = site.set(
    "/",
    `<link rel="preconnect" href="${other.origin}"><link rel="prefetch" href="${other.origin}/a">` +
      scripted(`
      const urls = ["stun:${at}", "turn:${at}", "turn:127.0.0.2:${other.port}?transport=tcp"];
      const peer = new RTCPeerConnection({ iceServers: [{ urls, username: "a", credential: "b" }] });
      peer.createDataChannel("a");
      await peer.setLocalDescription();
      new WebTransport("https://${at}/").ready.catch(() => {});`),
  );
  try {
    await monitor.ok("preview", url, ...UNTIL_DONE, "--wait", 1500);
  } finally {
    udp.close();
  }
  assert.deepEqual([datagrams, other.connections], [0, 0]);
});

browserTest("a refused navigation fails the check and names the rule", async (monitor, site) => {
  await using other = await startSite({ host: "127.0.0.2" });
  await using plain = await startSite({ tls: false });
  const redirect = (location) => ({ status: 302, headers: { location } });
  for (
    const [answer, rule] of [
      [redirect(other.origin), /loopback range.*--allow-private 127\.0\.0\.2/],
      [`<p>Text</p><script>location = "${other.origin}"</script>`, /--allow-private/],
      [redirect(plain.origin), /--allow-http/],
      [redirect(`file://${monitor.dir}/page.html`), /file: URL/],
    ]
  ) {
    const { error } = await monitor.json("preview", site.set("/", answer), ...BROWSER);
    assert.equal(error.code, "policy_refused", error.message);
    assert.match(error.message, rule);
  }
  const named = [`http://localhost:${plain.port}/`, "--allow-http", "--allow-private", "127.0.0.2"];
  assert.match(
    (await monitor.json("preview", ...named, ...BROWSER)).error.message,
    /--allow-private localhost/,
  );
  assert.equal(other.connections + plain.connections, 0);
});

browserTest("plain HTTP works where it is allowed, with bodies and WebSockets", async (monitor) => {
  await using site = await startSite({ tls: false });
  acceptSockets(site);
  site.set("/echo", ({ method, body }) => `${method} ${body}`);
  site.set("/old", { status: 301, headers: { location: "/", "set-cookie": ["a=1", "b=2"] } });
  site.set(
    "/",
    scripted(
      `say(document.cookie); say(await (await fetch("/echo", { method: "PUT", body: "hello" })).text());
      await new Promise((done) => new WebSocket("ws://" + location.host).onopen = done);`,
    ),
  );
  assert.partialDeepStrictEqual(
    await monitor.ok("preview", `${site.origin}/old`, ...UNTIL_DONE, "--allow-http"),
    {
      text: "Page\na=1; b=2\nPUT hello",
      final_url: `${site.origin}/`,
    },
  );
  assert.ok(site.requests.every(({ headers }) => !("proxy-connection" in headers)));
});

browserTest(
  "certificates are verified: an unknown authority or a wrong name fails",
  async (monitor, site) => {
    await using misnamed = await startSite({ host: "127.0.0.3" });
    const url = site.set("/", page("Text"));
    const unknown = await monitor.json("preview", url, ...AT_ONCE, { env: { MONITOR_CA_FILE: undefined } });
    assert.match(
      `${unknown.error.code} ${unknown.error.message}`,
      /^tls_error .*AUTHORITY_INVALID.*--ca-file/,
    );
    const wrong = await monitor.json(
      "preview",
      misnamed.set("/", page("Text")),
      ...AT_ONCE,
      "--allow-private",
      "127.0.0.3",
    );
    assert.match(`${wrong.error.code} ${wrong.error.message}`, /^tls_error .*COMMON_NAME_INVALID/);
    assert.equal(site.requests.length + misnamed.requests.length, 0);
  },
);

browserTest(
  "the operator's proxy carries the page's requests, and none of Chromium's own",
  async (monitor, site) => {
    await using plain = await startSite({ tls: false });
    await using upstream = await startUpstream(site.port, plain.port);
    const through = ["--proxy", `http://user:p%40ss@${upstream.host}`, "--allow-http"];
    const form =
      '<p>Text</p><form><input name="email"><input type="password"><input autocomplete="cc-number"></form>';
    assert.equal(
      (await monitor.ok("preview", site.set("/", form), ...BROWSER, "--wait", 4000, ...through)).text,
      "Text",
    );
    assert.equal((await monitor.ok("preview", plain.set("/", form), ...AT_ONCE, ...through)).text, "Text");
    assert.deepEqual(
      new Set(upstream.asked.map(({ host }) => host)),
      new Set([site, plain].map(({ port }) => `127.0.0.1:${port}`)),
    );
    assert.ok(upstream.asked.every(({ authorization }) => authorization === `Basic ${btoa("user:p@ss")}`));

    await using unlisted = await startSite();
    assert.equal(
      (await monitor.json("preview", unlisted.origin, ...AT_ONCE, ...through)).error.code,
      "proxy_error",
    );
    assert.equal(unlisted.connections, 0);
  },
);

browserTest("headers, credentials and cookies go to the watch's own origin alone", async (monitor, site) => {
  await using other = await startSite();
  site.set("/", { status: 302, headers: { location: "/next" } });
  site.set("/next", {
    status: 302,
    headers: { location: other.set("/", scripted("say(navigator.userAgent + navigator.language);")) },
  });
  const { text } = await monitor.ok(
    ...["preview", `${site.origin}/`, ...UNTIL_DONE, "--header", "X-Key: k", "--header", "Cookie: a=1; b=2"],
    ...["--basic-auth", "u:p", "--user-agent", "Agent/1", "--language", "de-CH,de;q=0.8"],
  );
  assert.equal(text, "Page\nAgent/1de-CH");
  const seen = ({ requests }) =>
    requests.map(({ headers }) =>
      ["x-key", "cookie", "authorization", "user-agent", "accept-language"].map((name) => headers[name])
    );
  const open = ["Agent/1", "de-CH,de;q=0.8"];
  assert.deepEqual(seen(site), Array(2).fill(["k", "a=1; b=2", `Basic ${btoa("u:p")}`, ...open]));
  assert.deepEqual(seen(other), [[undefined, undefined, undefined, ...open]]);
});

browserTest(
  "a cookie set on one visit is absent on the next, unless the watch keeps a jar",
  async (monitor, site) => {
    const url = site.set("/", () => ({
      headers: { "set-cookie": `session=${site.requests.length}; HttpOnly; Secure; Max-Age=600` },
      body: scripted(`say("Stored: " + localStorage.seen); localStorage.seen = 1;`),
    }));
    const statuses = [];
    for (
      const options of [[], [], ["--cookies", "--header", "Cookie: session=typed"], [], [
        "--adapter",
        "direct",
      ], []]
    ) {
      const browser = options.includes("direct") ? [] : UNTIL_DONE;
      statuses.push((await monitor.ok("check", "--name", "a", "--url", url, ...browser, ...options)).status);
    }
    assert.equal(statuses[1], "unchanged");
    assert.deepEqual(
      site.requests.map(({ headers }) => headers.cookie),
      [undefined, undefined, "session=typed", "session=3", "session=4", "session=5"],
    );
  },
);
