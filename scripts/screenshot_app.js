/**
 * `deno run -A scripts/screenshot_app.js [FOLDER]`: retakes docs/app.png and the guide's pictures, or puts every screen
 * in FOLDER. Build first.
 */
import { join } from "node:path";
import { openApp } from "../tests/support/app.js";
import { startGuideSites } from "../tests/support/guide_sites.js";
import { newMonitor } from "../tests/support/monitor.js";
import { screensOf } from "../tests/support/screens.js";
import { startServer } from "../tests/support/served.js";
import { liveSixWeeks } from "../tests/support/weeks.js";
import { ROOT } from "./runtime.ts";

/** For each page of the guide that has a picture: its height, and the page's own steps up to it. */
const GUIDE = {
  price: [700, async (app) => {
    await lookAt(app, "https://shop.example/kettle");
    await app.choose("Price", "Below an amount");
    await app.fill("Amount", "50");
  }],
  search: [640, async (app) => {
    await lookAt(app, "https://flats.example/search");
    await app.press("Its new listings");
    await app.press("Add a condition");
    await app.fill("Value 1", "1200");
    await app.sees("2 of 3");
    await app.tab.$eval(".conditions", (part) => part.scrollIntoView({ block: "center" }));
  }],
  clause: [640, async (app) => {
    await lookAt(app, "https://northwind.example/terms");
    await app.press("A part of it");
    await app.point("3. Refunds");
    await app.sees("Take back");
  }],
  "sign-in": [560, async (app) => {
    await lookAt(app, "https://club.example/notices");
    await app.press("Sign it in");
    await app.fill("Cookie", "session=a1b2c3");
  }],
  alerts: [640, (app) => app.press("Alerts")],
};

async function lookAt(app, url) {
  await app.press("Add");
  await app.fill("Address of a page", url);
  await app.sees("Start watching");
}

/** Opens the app on a store that `prepare` has filled, and hands it to `work`. */
async function inApp(prepare, work) {
  using monitor = newMonitor();
  await using _sites = await prepare(monitor);
  await using server = await startServer(monitor);
  await using app = await openApp(server);
  await work(app, server);
  if (app.complaints.length > 0) throw new Error(app.complaints.join("\n"));
}

async function shootInbox(app, server) {
  await (await screensOf(server)).inbox(app);
  await app.tab.screenshot({ path: join(ROOT, "docs/app.png") });
}

async function shootGuide(app) {
  for (const [page, [height, follow]] of Object.entries(GUIDE)) {
    await app.look({ width: 1100, height, scheme: "light" });
    await app.tab.evaluate("sessionStorage.clear()");
    await app.go("/");
    await follow(app);
    await app.settled();
    await app.tab.screenshot({ path: join(ROOT, `docs/guide/${page}.png`) });
  }
}

async function shootEveryScreen(app, server) {
  const screens = await screensOf(server);
  for (const [width, height] of [[1280, 800], [390, 844]]) {
    for (const [name, open] of Object.entries(screens)) {
      await app.look({ width, height, scheme: "light" });
      await open(app);
      for (const scheme of ["light", "dark"]) {
        await app.look({ width, height, scheme });
        await app.tab.screenshot({ path: join(folder, `${name}-${width}-${scheme}.png`) });
      }
    }
  }
}

const [folder] = Deno.args;
if (folder) {
  await inApp(liveSixWeeks, shootEveryScreen);
} else {
  await inApp(startGuideSites, shootGuide);
  await inApp(liveSixWeeks, shootInbox);
}
