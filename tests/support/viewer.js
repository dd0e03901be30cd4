import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { IDLE_FEATURES } from "../../src/observe/browser/flags.ts";
import { CHROMIUM } from "./browser.js";
import { until } from "./site.js";

/** The options of a test that looks at a page. */
export const NEEDS_CHROMIUM = { ignore: !CHROMIUM };

/**
 * What Chromium says of its own accord, at a time of its own choosing: advice about forms, and that its own download
 * of a manifest's icon was cut off, as by leaving the page. A test of installing asks whether the icons are valid.
 */
const UNASKED = /^(\[DOM\] |Error while trying to use the following icon from the Manifest)/;

/** With these Chromium builds a new frame for each page that a tab goes to, which is a quarter of the work. */
const FRESH_FRAMES = [
  "RenderDocument",
  "BackForwardCache",
  "ProactivelySwapBrowsingInstance",
  "PaintHolding",
];

/** The tests of one file share a Chromium, which takes longer to start than many of them to run. A script has its own. */
let sharing = false, shared;
Deno.test.beforeAll(() => void (sharing = true));
Deno.test.afterAll(async () => await (await shared)?.close());

async function launchChromium() {
  const { launch } = await import("puppeteer-core");
  return await launch({
    executablePath: CHROMIUM,
    pipe: true,
    // The tests' own servers have certificates of an authority that it does not know.
    acceptInsecureCerts: true,
    waitForInitialPage: false,
    args: [
      "--no-startup-window",
      "--disable-component-update",
      `--disable-features=${[...IDLE_FEATURES, ...FRESH_FRAMES]}`,
      "--force-prefers-reduced-motion",
      // Without a graphics card, Chromium would imitate one.
      ...["--disable-gpu", "--disable-software-rasterizer"],
      ...["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
    ],
  });
}

/**
 * A Chromium tab that can resolve no name, and shares no cookie and no storage with another. `requests` is all that it
 * tried to load, and `complaints` its console. It is in a private window, unless it is to be `alone` in its Chromium.
 */
export async function startViewer({ alone = !sharing } = {}) {
  const browser = alone
    ? await launchChromium()
    : await (await (shared ??= launchChromium())).createBrowserContext();
  const tab = await browser.newPage();
  const requests = [], complaints = [];
  tab.on("request", (request) => requests.push(request.url()));
  tab.on("console", (message) => UNASKED.test(message.text()) || complaints.push(message.text()));
  tab.on("dialog", (dialog) => (complaints.push(dialog.message()), dialog.dismiss()));
  return {
    browser,
    tab,
    requests,
    complaints,
    async open(file, { width = 1100, height = 800, scheme = "light" } = {}) {
      await tab.setViewport({ width, height });
      await tab.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await tab.goto(pathToFileURL(file).href);
    },
    /** Lets downloads into a new folder. Gives a function that waits for the one whose name ends so, and gives its path. */
    async catchDownloads(folder) {
      Deno.mkdirSync(folder);
      await (await tab.createCDPSession()).send("Browser.setDownloadBehavior", {
        behavior: "allow",
        downloadPath: folder,
        browserContextId: tab.browserContext().id,
      });
      const saved = (end) => Deno.readDirSync(folder).find(({ name }) => name.endsWith(end))?.name;
      return async (end) => (await until(() => saved(end)), join(folder, saved(end)));
    },
    texts: (selector) => tab.$$eval(selector, (all) => all.map((element) => element.textContent)),
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
