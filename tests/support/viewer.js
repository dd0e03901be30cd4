import { pathToFileURL } from "node:url";
import { CHROMIUM } from "./browser.js";

/** The options of a test that looks at a page. */
export const NEEDS_CHROMIUM = { ignore: !CHROMIUM };

/**
 * What Chromium says of its own accord, at a time of its own choosing: advice about forms, and that its own download
 * of a manifest's icon was cut off, as by leaving the page. A test of installing asks whether the icons are valid.
 */
const UNASKED = /^(\[DOM\] |Error while trying to use the following icon from the Manifest)/;

/**
 * A Chromium tab that can resolve no name. `requests` is all that it tried to load, and `complaints` its console.
 * One `beside` another shares its process, but no cookie and no storage.
 */
export async function startViewer(beside) {
  const { launch } = await import("puppeteer-core");
  const browser = await beside?.browser.createBrowserContext() ?? await launch({
    executablePath: CHROMIUM,
    pipe: true,
    // The tests' own servers have certificates of an authority that it does not know.
    acceptInsecureCerts: true,
    args: [
      ...[
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
      ],
      ...["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
    ],
  });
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
    texts: (selector) => tab.$$eval(selector, (all) => all.map((element) => element.textContent)),
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
