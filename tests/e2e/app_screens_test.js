import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { screensOf } from "../support/screens.js";
import { liveSixWeeks } from "../support/weeks.js";

appTest(
  "every screen is sound on a desktop and on a phone, in the light and in the dark",
  async ({ server, app, prepared }) => {
    await using _world = prepared;
    for (const [width, scheme] of [[1280, "light"], [390, "dark"]]) {
      for (const open of Object.values(await screensOf(server))) {
        await app.look({ width, scheme });
        await open(app);
        await app.isSound();
      }
    }
  },
  { before: liveSixWeeks },
);

appTest("every screen has an empty state, and says so if its address names nothing", async ({ app }) => {
  for (
    const [path, words] of [
      ["/", "Watch your first page"],
      ["/watches", "No watches yet"],
      ["/alerts", "Alerts go nowhere else yet"],
      ["/changes/9", "There is no change at this address"],
      ["/watches/9", "There is no watch number 9"],
      ["/watches/9/edit", "There is no watch number 9"],
      ["/watches/9/pick", "There is no watch number 9"],
      ["/watches/9/compare", "There is no watch number 9"],
      ["/alerts/new/constructor", "There is nothing by that name"],
      ["/nowhere", "There is nothing at this address"],
    ]
  ) {
    await app.go(path);
    await app.sees(words);
    await app.isSound();
  }
  assert.deepEqual(new Set(app.refusals()), new Set([404]));
  for (const [typed, words] of [["htp://foo", "only https: and http:"], ["kitchenshop", "is not a URL"]]) {
    await app.go("/add");
    await app.fill("Address of a page", typed);
    await app.press("Look at it");
    await app.sees(words);
    assert.doesNotMatch(await app.text(), /Watch it anyway|Try again/);
  }
  app.refusals();
});

appTest("a browser with no token is asked for it, and can sign out again", async ({ server, app }) => {
  await app.fill("Link or token", "a guess");
  await app.press("Sign in");
  assert.equal(await app.faultOf("Link or token"), "That is not this server's token.");
  await app.isSound();
  await app.fill("Link or token", server.link);
  await app.press("Sign in");
  await app.sees("Watch your first page");
  assert.equal(await app.tab.evaluate("document.cookie"), "");
  await app.press("Settings");
  await app.press("Sign out");
  await app.sees("Link or token");
  await app.tab.goto(server.link);
  await app.sees("Watch your first page");
  assert.equal(app.path(), "/");
  assert.deepEqual(new Set(app.refusals()), new Set([401]));
}, { signedIn: false });

appTest(
  "when the server goes, the page says so and keeps what was typed, and it goes on when it is back",
  async ({ monitor, server, app }) => {
    await app.go("/alerts/new/webhook");
    await app.fill("Link", "https://127.0.0.1:1/hook");
    await server.stop();
    await app.sees("What you see may be out of date");
    await app.press("Save");
    await app.sees("cannot be reached", { within: "form" });
    const again = monitor.spawn(["serve", "--listen", server.port]);
    try {
      await app.loses("out of date");
      await app.press("Save");
      await app.sees("Nothing sent yet");
    } finally {
      again.kill("SIGTERM");
      await app.tab.goto("about:blank");
      await again.done;
    }
    assert.ok(app.complaints.splice(0).every((text) => text.includes("net::ERR_")));
    app.requests.length = 0;
  },
);

appTest("a read-only server shows everything and offers no change", async ({ server, app, prepared }) => {
  await using _world = prepared;
  const screens = await screensOf(server);
  for (
    const name of ["inbox", "change-words", "watches", "watch-words", "alerts", "settings", "settings-data"]
  ) {
    await screens[name](app);
    await app.sees("This server is read-only");
    const offered = await app.tab.$$eval(
      "button, .button, .places a",
      (all) => all.map(({ textContent }) => textContent).join(),
    );
    assert.doesNotMatch(
      offered,
      /done|Add|Note|tell|Edit|Remove|Pause|Check now|Look at it|test|Import/i,
      name,
    );
  }
}, { before: liveSixWeeks, args: ["--read-only"] });
