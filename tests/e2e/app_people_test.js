import assert from "node:assert/strict";
import { appTest, openApp } from "../support/app.js";
import { addPeople, passwordOf, signIn as session } from "../support/people.js";
import { page, until } from "../support/site.js";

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
  const asked = app.requests.length;
  await app.fill("New password", passwordOf(name));
  await app.fill("The same again", "a slip");
  await app.press("Save and sign in");
  assert.match(await app.faultOf("The same again"), /not the same/);
  await app.isSound();
  // A request that overlaps the change of session would be refused.
  assert.deepEqual(app.requests.slice(asked).filter((url) => url.includes("/api/")), []);
  await app.fill("The same again", passwordOf(name));
  await app.press("Save and sign in");
  await app.sees("14 → 7");
}

appTest("two people join, share the review, and one is removed", async ({ server, app: ana }) => {
  await using ben = await openApp(server, { signedIn: false, width: 375 });
  await ben.sees("monitor user recover NAME");
  await ana.press("People");
  await accept(ana, await invite(ana, "ana"), "ana");
  await ana.go("/people");
  await ana.sees("The only admin");
  const link = await invite(ana, "ben");
  await accept(ben, link, "ben");

  await ana.go("/changes/2");
  await ana.settled();
  await (await ana.tab.waitForSelector("main .actions button::-p-text(Assign)")).click();
  await ana.choose("Who should look at it", "ben");
  await ana.isSound();
  await ana.press("Save");
  await ana.sees("Assigned to ben, who has no alerts of their own");
  await ben.sees("Assigned to you");
  await ben.isSound();
  assert.equal((await ben.text("nav")).match(/^[A-Z]\w+$/gm).length, 5);
  await ben.press("More");
  await ben.sees("Signed in as ben");
  await ben.isSound();
  await ben.press("Assigned");
  await ben.sees("To look at");
  await ben.isSound();
  await ben.press("Done");
  await ben.sees("Nothing is waiting for you");
  await ana.sees("Reviewed by ben");
  await ana.sees(/Inbox\s+2/, { within: "nav" });
  await ben.sees(/Inbox\s+1/, { within: "nav" });

  await ben.press("More");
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
  await ben.sees("ben was signed out");
  assert.deepEqual(new Set(ben.refusals()), new Set([401]));
  assert.deepEqual(ben.complaints, []);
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
        "/settings?view=data",
        "/settings?view=server",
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

appTest(
  "in a household, what one does is told truly to the others",
  async ({ monitor, site, server, app, step }) => {
    const ana = await session(server, "ana"), ben = await session(server, "ben");
    await signIn(app, "ben");
    await app.sees("Signed in as ben");

    await step("quietening a list says that it is for everybody, and its watch says who asked", async () => {
      await app.go("/changes/3");
      await app.press("Don't tell me about this again");
      await app.sees("for everybody who uses this server");
      await app.fill("Ignore", "Kettle");
      await app.press("Save for everybody");
      await app.sees("Changed what “Offers” tells of, for everybody.");
      await app.go("/watches/2");
      await app.sees(/ben changed “Ignore.*”, for everybody/);
      await ana("POST /watches/bulk", { action: "pause", ids: [2] });
      await app.sees("ana paused it, for everybody");
    });

    await step(
      "a renamed watch has its new name in the inbox, and a stale edit names who renamed it",
      async () => {
        const { revision } = await ben("GET /watches/1");
        await ana("PATCH /watches/1", { name: "Smallprint" });
        const { error } = await ben("PATCH /watches/1", { name: "Mine", based_on: revision });
        assert.match(error.message, /^ana changed “Name” meanwhile/);
        await app.go("/?view=all&q=smallprint");
        await app.sees(/Smallprint[^]*14 → 7/);
        assert.doesNotMatch(await app.text(), /Terms/);
      },
    );

    await step(
      "what is assigned after its review is not shown as finished, and is sent under the new name",
      async () => {
        await monitor.ok("channel", "add", "bens", site.set("/hook", { status: 204 }), "--owner", "ben");
        await ben("POST /inbox/review", { seqs: [2] });
        await ana("POST /inbox/2/assign", { assignee: "ben" });
        await app.go("/changes/2");
        await app.sees("Assigned to you, to look at again");
        assert.doesNotMatch(await app.text(), /Reviewed by/);
        const sent = () => site.requests.find(({ method }) => method === "POST");
        await until(sent, 30_000);
        assert.match(sent().body, /"Assigned to you: Smallprint: /);
      },
    );

    await step("a private mail server is refused beside its own field", async () => {
      await app.go("/alerts/new/smtp");
      await app.fill("Send to", "ben@example.org");
      await app.fill("Mail server", "127.0.0.1");
      await app.press("Save");
      assert.match(await app.faultOf("Mail server"), /ask an admin/);
    });

    await step("whoever signs in next at a tab finds no draft of the last", async () => {
      await app.go("/changes/1");
      await app.press("Note");
      await app.fill("Note", "Only a thought");
      await ana("DELETE /accounts/ben");
      await signIn(app, "ana");
      await app.sees("Signed in as ana");
      await app.press("Note");
      assert.equal(await app.value("Note"), "");
      assert.doesNotMatch(await app.tab.evaluate("JSON.stringify(sessionStorage)"), /thought/);
    });

    await step("a new channel is named for whose it is", async () => {
      await app.go("/alerts/new/smtp");
      await app.sees("cy", { within: "form" });
      await app.choose("Whose it is", "cy");
      assert.equal(await app.value("Name"), "Email for cy");
    });

    await step("a pending invitation is replaced only after a question", async () => {
      await app.go("/people");
      await invite(app, "di");
      await app.sees("Invited, until");
      await app.press("Invite again: di");
      await app.sees("The link that was made for di will stop working.");
    });
    app.refusals();
  },
  {
    signedIn: false,
    async before(monitor, site) {
      await withChanges(monitor, site);
      for (const titles of [["Toaster"], ["Kettle", "Toaster"]]) {
        const items = titles.map((title) => `<item><title>${title}</title><guid>${title}</guid></item>`);
        const body = `<rss version="2.0"><channel><title>Offers</title>${items.join("")}</channel></rss>`;
        const url = site.set("/feed", { headers: { "content-type": "application/rss+xml" }, body });
        await monitor.json("check", url, "--name", "Offers", "--every", "1d");
      }
      await addPeople(monitor, { ana: "admin", ben: "member", cy: "member" });
    },
  },
);
