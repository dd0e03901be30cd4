import assert from "node:assert/strict";
import { receiver, watchPage } from "../support/alerts.js";
import { openApp } from "../support/app.js";
import { startMailServer } from "../support/mail.js";
import { e2e } from "../support/monitor.js";
import { freePort, startNginx } from "../support/nginx.js";
import { needs } from "../support/programs.js";
import { screensOf } from "../support/screens.js";
import { startServer } from "../support/served.js";
import { page, startSite, until } from "../support/site.js";
import { NEEDS_CHROMIUM } from "../support/viewer.js";
import { liveSixWeeks } from "../support/weeks.js";

const NEEDS_BOTH = { ignore: NEEDS_CHROMIUM.ignore || needs("nginx").ignore };

/** A server behind nginx at /monitor/. With `strips`, nginx takes that path off. */
async function behindNginx(monitor, { tls = false, strips = false, args = [] } = {}) {
  const port = freePort(), origin = `${tls ? "https" : "http"}://127.0.0.1:${port}/monitor`;
  const server = await startServer(monitor, "--public-url", origin, ...args);
  const nginx = await startNginx(monitor.dir, {
    port,
    tls,
    locations: `location / { return 418; } location /monitor/ {
      proxy_pass ${server.origin}${strips ? "/" : ""}; proxy_set_header Host $http_host; }`,
  });
  const stop = () => Promise.all([nginx[Symbol.asyncDispose](), server.stop()]);
  return { ...server, direct: server.origin, origin, [Symbol.asyncDispose]: stop };
}

e2e(
  "behind nginx under a path, every screen works, and nothing leads out of that path",
  async (monitor, site) => {
    await using _world = await liveSixWeeks(monitor, site);
    await using server = await behindNginx(monitor, { strips: true });
    assert.equal(server.link, `${server.origin}/?token=${server.token}`);
    await using app = await openApp(server);
    for (const [name, open] of Object.entries(await screensOf(server))) {
      await open(app);
      const links = await app.tab.$$eval("a:not([href^='#'])", (all) => all.map(({ href }) => href));
      const ours = links.filter((href) => href.startsWith(new URL(server.origin).origin));
      assert.deepEqual(ours.filter((href) => !href.startsWith(`${server.origin}/`)), [], name);
    }
    await app.press("Watches");
    await app.press("Kettle");
    await app.sees("History");
    await app.tab.goBack();
    await app.sees("Northwind terms");
    assert.equal(app.path(), "/watches");
    assert.deepEqual((await app.browser.cookies()).map(({ path }) => path), ["/monitor"]);
    assert.deepEqual(app.complaints, []);
    assert.deepEqual(
      app.requests.filter((url) => /^http/.test(url) && !url.startsWith(`${server.origin}/`)),
      [],
    );

    // Past the proxy, the app moves itself under the path.
    await app.tab.goto(`${server.direct}/watches`);
    await app.sees("Northwind terms");
    assert.equal(app.tab.url(), `${server.direct}/monitor/watches`);
  },
  NEEDS_BOTH,
);

e2e("another site's dashboard can frame the app if it is named, the picker too", async (monitor, site) => {
  await watchPage(monitor, site, "shop");
  await using named = await startSite({ tls: false });
  await using other = await startSite({ tls: false });
  await using server = await behindNginx(monitor, {
    tls: true,
    args: ["--frame-origin", `${named.origin}/home`],
  });
  const html =
    `<iframe width=1200 height=700 src="${server.origin}/watches/1/pick?token=${server.token}"></iframe>`;
  await using app = await openApp({ origin: named.set("/", html) }, { signedIn: false });
  const shows = (words) =>
    until(async () => {
      const texts = app.tab.frames().map((frame) =>
        frame.evaluate("document.body.innerText").catch(() => "")
      );
      return (await Promise.all(texts)).some((text) => text.includes(words));
    });
  await shows("Price: 0 euros");
  await app.tab.goto(other.set("/", html));
  await until(() => app.complaints.some((text) => text.includes("frame-ancestors")));
}, NEEDS_BOTH);

e2e("an alert links to its change, and signing in leads there", async (monitor, site) => {
  await using smtp = await startMailServer();
  const change = await watchPage(monitor, site, "shop"), hook = receiver(site);
  const phone = site.set("/topic", { status: 200 });
  await monitor.ok("channel", "add", "mail", smtp.url);
  await monitor.ok("channel", "add", "hook", hook.url);
  await monitor.ok("channel", "add", "phone", `ntfy+${phone}`);
  await using server = await startServer(monitor);
  change("Price: 12 euros");
  await monitor.ok("check", "shop");
  await until(() => smtp.mails.length > 0 && hook.accepted.length > 0);
  const link = `${server.origin}/changes/1`, [{ text, html }] = smtp.mails;
  assert.equal(hook.accepted[0].app_url, link);
  assert.ok(text.includes(`See it in the app: ${link}\n`) && html.includes(`href="${link}"`), text);
  assert.doesNotMatch(text + html, /monitor inbox/);
  await until(() => site.requests.some(({ path }) => path === "/topic"));
  const { headers, body } = site.requests.find(({ path }) => path === "/topic");
  assert.deepEqual([headers.actions, body.split("\n").at(-1)], [`view, See it in the app, ${link}`, link]);

  await using app = await openApp(server, { signedIn: false });
  await app.tab.goto(link);
  await app.fill("Link or token", server.link);
  await app.press("Sign in");
  await app.sees("12 euros");
  assert.equal(app.path(), "/changes/1");

  // Once the server has gone, a link would lead nowhere, unless the operator says where the app is.
  await server.stop();
  change("Price: 13 euros");
  await monitor.ok("check", "shop");
  change("Price: 14 euros");
  await monitor.ok("check", "shop", { env: { MONITOR_PUBLIC_URL: "https://nas.example/monitor" } });
  assert.deepEqual(hook.accepted.slice(1).map(({ app_url }) => app_url), [
    undefined,
    "https://nas.example/monitor/changes/3",
  ]);
}, NEEDS_CHROMIUM);

e2e("a phone can install the app, and an address that is shared only fills in Add", async (monitor, site) => {
  const url = site.set("/kettle", page("A kettle"));
  await using server = await startServer(monitor, "--public-url", "http://127.0.0.1:1/monitor/");
  // Nothing can be installed from a private window.
  await using app = await openApp(server, { width: 390, alone: true });
  await app.settled();
  const devtools = await app.tab.createCDPSession();
  assert.deepEqual((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  const { url: manifest, data, errors } = await devtools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { action, params } = JSON.parse(data).share_target, shared = new URL(action, manifest);
  shared.searchParams.set(params.text, `Look at this: ${url}.`);
  await app.tab.goto(shared.href);
  await app.settled();
  assert.equal(await app.value("Address of a page"), url);
  assert.deepEqual(site.requests, []);
}, NEEDS_CHROMIUM);

e2e("a code signs one other device in, and a bookmark fills in Add", async (monitor, site) => {
  await using server = await behindNginx(monitor);
  await using app = await openApp(server);
  const showCode = async () => {
    await app.go("/settings");
    await app.press("Show a code");
    await app.sees("It works once");
    return await app.text(".scan .meta");
  };
  const link = await showCode();
  await app.isSound();
  await using phone = await openApp(server, { signedIn: false, width: 390 });
  await phone.tab.goto(link);
  await phone.press("Sign in here");
  await phone.sees("Watch your first page");
  await phone.tab.goto(link);
  await phone.press("Sign in here");
  await phone.sees("This code has been used");

  await app.go("/settings");
  await app.sees("Watch this page");
  const bookmark = await app.tab.$eval("a[href^='javascript:']", ({ href }) => href);
  const url = site.set("/kettle", page("A kettle")) + "?size=2&colour=red";
  await app.tab.goto(url);
  await app.tab.evaluate(decodeURIComponent(bookmark));
  const opened = await app.browser.waitForTarget((target) => target.url().includes("/add?"));
  const box = await (await opened.page()).waitForSelector(".url-box input");
  assert.equal(await box.evaluate(({ value }) => value), url);
  await (await opened.page()).close();
  assert.equal(site.requests.filter(({ path }) => path.startsWith("/kettle")).length, 1);

  // A code ends with the session that showed it.
  const late = await showCode();
  await app.tab.evaluate("fetch('api/session', { method: 'DELETE' }).then(() => {})");
  await phone.tab.goto("about:blank");
  await phone.tab.goto(late);
  await phone.press("Sign in here");
  await phone.sees("This code has been used or has expired");
}, NEEDS_BOTH);
