import assert from "node:assert/strict";
import { appTest, openApp } from "../support/app.js";
import { addPeople, passwordOf } from "../support/people.js";
import { page } from "../support/site.js";

async function withChanges(monitor, site) {
  for (const days of [30, 14, 7]) {
    await monitor.json(
      "check",
      site.set("/terms", page(`Refunds take ${days} days`)),
      "--name",
      "Terms",
      "--every",
      "1d",
    );
  }
}

async function signIn(app, name, password = passwordOf(name)) {
  await app.fill("Name", name);
  await app.fill("Password", password);
  await app.press("Sign in");
}

/** Invites somebody on the screen People, and gives the link. */
async function invite(app, name) {
  await app.fill("Name", name);
  await app.press("Make the invitation");
  await app.sees(`The invitation for ${name}`);
  const link = await app.value("Link");
  await app.isSound();
  await app.press("Close");
  return link;
}

async function accept(app, link, name) {
  await app.tab.goto(link);
  await app.sees(`Welcome, ${name}`);
  await app.fill("New password", passwordOf(name));
  await app.fill("The same again", "a slip");
  await app.press("Save and sign in");
  assert.match(await app.faultOf("The same again"), /not the same/);
  await app.isSound();
  await app.fill("The same again", passwordOf(name));
  await app.press("Save and sign in");
  await app.sees("14 → 7");
}

appTest("two people join, share the review, and one is removed", async ({ server, app: ana }) => {
  await using ben = await openApp(server, { signedIn: false, width: 375 });
  await ben.sees("monitor user recover NAME");
  await ana.press("Settings");
  await ana.press("Manage people");
  await accept(ana, await invite(ana, "ana"), "ana");
  await ana.go("/people");
  await ana.sees("The only admin");
  const link = await invite(ana, "ben");
  await accept(ben, link, "ben");

  await ana.go("/changes/2");
  await ana.settled();
  await ana.tab.click("main .actions button[title=Assign]");
  await ana.choose("Who should look at it", "ben");
  await ana.isSound();
  await ana.press("Save");
  await ana.sees("Assigned to ben, who has no alerts of their own");
  await ben.sees("Assigned to you");
  await ben.isSound();
  await ben.press("Assigned");
  await ben.sees("To look at");
  await ben.isSound();
  await ben.press("Done");
  await ben.sees("Nothing is waiting for you");
  await ana.sees("Reviewed by ben");
  await ana.sees(/Inbox\s+2/, { within: "nav" });
  await ben.sees(/Inbox\s+1/, { within: "nav" });

  await ben.press("Settings");
  await ben.fill("What it is for", "Kitchen display");
  await ben.press("Make a token");
  assert.match(await ben.value("Token"), /^monitor_/);
  await ben.press("Close");
  await ben.isSound();
  await ben.press("Change password");
  await ben.fill("Present password", passwordOf("ben"));
  for (const label of ["New password", "The same again"]) await ben.fill(label, "a newer password");
  await ben.press("Change it");
  await ben.sees("Your password is changed");
  await ben.tab.goto(link);
  await ben.sees("This invitation has been used");
  await ben.go("/changes/1?view=all");
  await signIn(ben, "ben");
  assert.match(await ben.faultOf("Password"), /is wrong/);
  await ben.isSound();
  await signIn(ben, "ben", "a newer password");
  await ben.sees("What changed");
  assert.equal(ben.path(), "/changes/1?view=all");

  await ana.go("/people");
  await ana.press("Remove: ben");
  await ana.sees("Their programs lose their tokens: Kitchen display");
  await ana.press("Remove them");
  await ana.sees("Removed ben.");
  await ben.sees("Forgot your password?");
  assert.deepEqual(new Set(ben.refusals()), new Set([401]));
  assert.deepEqual(ben.complaints.filter((text) => !text.startsWith("[DOM] ")), []);
}, { before: withChanges });

appTest(
  "a viewer is offered nothing that would be refused, and a new role shows at once",
  async ({ monitor, app }) => {
    await signIn(app, "vi");
    await app.sees("14 → 7");
    app.refusals();
    const offered = new Set();
    for (
      const path of [
        "/",
        "/changes/1",
        "/watches",
        "/watches/1",
        "/alerts",
        "/settings",
        "/add",
        "/watches/1/edit",
        "/people",
      ]
    ) {
      await app.go(path);
      await app.isSound();
      const controls = await app.tab.$$eval(
        "button, a.button, a.way, input[type=file]",
        (all) => all.map((one) => one.textContent.trim()),
      );
      for (const words of controls) {
        offered.add(words);
      }
    }
    const changing =
      /^(Add|Assign|Done|All done|Note|Don't|Edit|Pause|Remove|Check now|Send|Download|Restore|Manage|Evidence|$)/;
    assert.deepEqual([...offered].filter((words) => changing.test(words)), []);
    await app.go("/");
    await monitor.ok("user", "edit", "vi", "--role", "member");
    await app.sees("All done");
  },
  {
    signedIn: false,
    async before(monitor, site) {
      await withChanges(monitor, site);
      await monitor.ok("channel", "add", "team", site.set("/hook", { status: 204 }));
      await addPeople(monitor, { vi: "viewer" });
    },
  },
);
