import assert from "node:assert/strict";
import { e2e } from "./monitor.js";
import { startServer } from "./served.js";
import { NEEDS_CHROMIUM, startViewer } from "./viewer.js";

/** The browser logs every answer that is no success, also one that the app asked for and showed. */
const REFUSED = /^Failed to load resource: the server responded with a status of (4\d\d)/;
const JARGON = /\b(baseline|seq|owed|erring)\b|(^|\s)--[a-z]/i;
/** The page asks itself. To ask it from here keeps three processes busy for as long as the wait lasts. */
const POLLING = { polling: 50, timeout: 60_000 };

/** The web app in Chromium, used by what a person sees: words and labels. */
export async function openApp(
  server,
  { signedIn = true, width = 1280, height = 800, scheme = "light", alone } = {},
) {
  const viewer = await startViewer({ alone }), { tab, complaints } = viewer;
  tab.on("pageerror", (error) => complaints.push(String(error)));
  const look = async (view) => {
    await tab.setViewport({ width: view.width, height: view.height ?? height });
    await tab.emulateMediaFeatures([{ name: "prefers-color-scheme", value: view.scheme }]);
  };
  await look({ width, scheme });
  await tab.goto(signedIn ? `${server.origin}/?token=${server.token}` : server.origin);
  const find = async (what, selector, words) => {
    const match = (selector, words) =>
      [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].find((element) =>
        (element.ariaLabel ?? element.textContent).trim().startsWith(words) && element.checkVisibility()
      );
    return await tab.waitForFunction(match, POLLING, selector, words).catch(async () =>
      assert.fail(`no ${what} "${words}" in:\n${await app.text()}`)
    );
  };
  const app = {
    ...viewer,
    look,
    go: (path) => tab.goto(server.origin + path),
    path: () => tab.url().slice(server.origin.length),
    text: (selector = "body") => tab.$eval(selector, (element) => element.innerText).catch(() => ""),
    /** Waits until some words, or a pattern, are on the screen, or with `shown` false until they are not. */
    async sees(words, { within = "body", shown = true } = {}) {
      const { source, flags } = typeof words === "string" ? new RegExp(RegExp.escape(words)) : words;
      const isSo = (within, source, flags, shown) =>
        new RegExp(source, flags).test(document.querySelector(within)?.innerText ?? "") === shown;
      await tab.waitForFunction(isSo, POLLING, within, source, flags, shown)
        .catch(async () => assert.fail(`${shown ? "no" : "still"} ${words} in:\n${await app.text()}`));
    },
    loses: (words, within) => app.sees(words, { within, shown: false }),
    async press(words, count = 1) {
      const element = await find("button", "a, button, summary, label", words);
      await element.evaluate((one) => one.scrollIntoView({ block: "center" }));
      await element.click({ count });
    },
    /** The second click comes once `moved` has settled, and lands on whatever is under the pointer by then. */
    async doubleClick(words, moved) {
      await app.press(words);
      await moved();
      await tab.mouse.down({ clickCount: 2 });
      await tab.mouse.up({ clickCount: 2 });
    },
    /** Does `work` with the network cut. */
    async offline(work) {
      await tab.setOfflineMode(true);
      await work();
      await tab.setOfflineMode(false);
      await app.loses("may be out of date");
      complaints.push(...complaints.splice(0).filter((text) => !text.includes("ERR_INTERNET_DISCONNECTED")));
    },
    async field(label) {
      return await (await find("field", "label, input, select", label)).evaluateHandle((one) =>
        one.control ?? one
      );
    },
    /** As if it were pasted over what was there. */
    async fill(label, text) {
      const field = await app.field(label);
      await field.evaluate((one, text) => {
        one.focus();
        one.value = text;
        one.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
      }, text);
    },
    async choose(label, words) {
      const field = await app.field(label);
      await field.select(
        await field.evaluate(
          (one, words) => [...one.options].find(({ text }) => text.includes(words)).value,
          words,
        ),
      );
    },
    value: async (label) => (await app.field(label)).evaluate((one) => one.value),
    /** Waits for the fault that is tied to a field. */
    async faultOf(label) {
      const field = await app.field(label);
      await tab.waitForFunction(
        (one) => one.closest(".field").querySelector("[aria-invalid=true]"),
        POLLING,
        field,
      );
      return await field.evaluate((one) => one.closest(".field").querySelector(".fault").textContent);
    },
    /** Clicks on some words of the picker's copy. */
    async point(words) {
      await tab.waitForFunction(
        (words) =>
          document.querySelector("iframe")?.contentDocument.body?.innerText.includes(words) &&
          document.querySelector("iframe").style.height,
        POLLING,
        words,
      );
      const { x, y } = await tab.evaluate((words) => {
        const frame = document.querySelector("iframe");
        const part = [...frame.contentDocument.querySelectorAll("body *:not(style)")].findLast((
          { textContent },
        ) => textContent.includes(words));
        document.querySelector(".scroller").scrollTop = part.getBoundingClientRect().top - 200;
        const outer = frame.getBoundingClientRect(), inner = part.getBoundingClientRect();
        return { x: outer.x + inner.x + 4, y: outer.y + inner.y + inner.height / 2 };
      }, words);
      await tab.mouse.click(x, y);
    },
    settled: () =>
      tab.waitForFunction(() => document.querySelector("h1") && !document.querySelector(".waiting"), POLLING),
    /** No serious finding of axe-core, no word of ours that a newcomer would not know, and nothing wider than the screen. */
    async isSound() {
      await app.settled();
      if (!await tab.evaluate("'axe' in window")) {
        await tab.evaluate(Deno.readTextFileSync(new URL(import.meta.resolve("axe-core/axe.min.js"))));
      }
      // The picker's copy is somebody else's page.
      const { violations } = await tab.evaluate(
        "axe.run({ exclude: ['iframe'] }, { iframes: false, preload: false, resultTypes: ['violations'] })",
      );
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        serious.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)
        ),
        [],
        app.path(),
      );
      assert.doesNotMatch(
        await app.text(),
        JARGON,
        app.path(),
      );
      assert.ok(
        await tab.evaluate("document.documentElement.scrollWidth <= innerWidth"),
        `${app.path()} is too wide`,
      );
    },
    /** The statuses of the requests that were refused since this was last called. */
    refusals() {
      const all = complaints.splice(0);
      complaints.push(...all.filter((text) => !REFUSED.test(text)));
      return all.flatMap((text) => REFUSED.exec(text)?.[1] ?? []).map(Number);
    },
  };
  return app;
}

/** A test with a server and a browser that has signed in. The console must stay empty, and no request go elsewhere. */
export function appTest(name, body, { before, args = [], ...options } = {}) {
  e2e(name, async (monitor, site, t) => {
    const prepared = await before?.(monitor, site);
    await using server = await startServer(monitor, ...args);
    await using app = await openApp(server, options);
    await body({ monitor, site, server, app, prepared, step: (claim, work) => t.step(claim, work) });
    assert.deepEqual(app.complaints, []);
    assert.deepEqual(
      app.requests.filter((url) => !url.startsWith(`${server.origin}/`) && !/^(data|blob):/.test(url)),
      [],
    );
  }, NEEDS_CHROMIUM);
}
