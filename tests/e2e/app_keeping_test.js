import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { startMailServer } from "../support/mail.js";
import { page, startSiteWithout, until } from "../support/site.js";

const watchesOf = async (monitor) => (await monitor.ok("list")).watches;

appTest(
  "watches are sorted, searched, paged and acted on together, and a removal can be undone",
  async ({ monitor, app }) => {
    await using site = await startSiteWithout("69");
    const watches = Array.from(
      { length: 60 },
      (_, i) => ({
        name: `Page ${i + 10}`,
        url: site.set(`/${i}`, i === 7 ? { status: 500 } : page("Text")),
      }),
    );
    await monitor.ok("import", "-", { stdin: JSON.stringify({ watches }) });
    await app.press("Watches");
    await app.sees("1–50 of 60 watches");
    await until(async () => (await watchesOf(monitor)).every(({ last_checked_at }) => last_checked_at));
    await (await app.tab.$(".pager a")).click();
    await app.sees("Page 69");
    await app.press("Health");
    await app.sees(/^\s*Page 17[^]*answered HTTP 500[^]*Last check failed\s+since/, { within: "tbody" });

    await (await app.field("Select all on this page")).click();
    await app.press("Select all 60");
    await app.press("Tag");
    await app.press("Add it");
    assert.equal(await app.faultOf("Tag"), "Name the tag.");
    await app.fill("Tag", "shop");
    await app.press("Add it");
    await app.sees("Tagged 60 watches.");
    await app.fill("Search watches", "page 69");
    await app.loses("Page 17");
    const choose = async (
      action,
    ) => (await (await app.field("Select Page 69")).click(),
      (await app.tab.waitForSelector(`.bulk [title="${action}"]`)).click());
    const fetches = site.requests.length;
    await choose("Check now");
    await until(() => site.requests.length === fetches + 1);
    await choose("Pause");
    await app.sees("Paused", { within: "tbody" });
    await choose("Remove");
    await app.sees("No watch matches");
    await app.press("Undo");
    await app.sees("Page 69", { within: "tbody" });
    await choose("Remove");
    await app.sees("No watch matches");
    await app.go("/watches?view=removed");
    await app.press("Page 69");
    await app.press("Bring it back");
    await app.loses("has been removed");
    const { paused, tags } = (await watchesOf(monitor)).at(-1);
    assert.deepEqual([paused, tags, app.refusals()], [true, ["shop"], [400]]);
  },
);

appTest(
  "an edit shows what it would have done before it is saved, and touches nothing else",
  async ({ monitor, site, app }) => {
    const show = (fee, guests) => site.set("/p", page(`Fee ${fee}`, `${guests} guests`));
    await monitor.ok("check", show(1, 1), "--name", "p", "--every", "30m", "--header", "X-Key: hush");
    for (const state of [[1, 2], [2, 2], [2, 3]]) await (show(...state), monitor.ok("check", "p"));
    await app.go("/watches/1/edit");
    await app.press("What counts as a change");
    await app.fill("Ignore lines", "/(/");
    await app.press("Save");
    assert.match(await app.faultOf("Ignore lines"), /\(/);
    await app.fill("Ignore lines", "guests");
    await app.sees(/Of its 3 past alerts, this would have silenced 2 and kept 1[^]*2 → 3 guests/);
    assert.equal((await watchesOf(monitor))[0].ignore, undefined);
    await monitor.ok("edit", "p", "--tag", "meanwhile");
    await app.press("Save");
    await app.sees("Ignores lines with “guests”.");
    const { ignore, every, tags } = (await watchesOf(monitor))[0];
    assert.deepEqual([ignore, every, tags], [["guests"], "30m", ["meanwhile"]]);

    await app.press("Edit");
    assert.equal(await app.value("Request headers"), "X-Key: (secret)");
    await app.press("How the page is read");
    await app.fill("Selector to watch", "table");
    await app.press("See what it would read");
    await app.sees(/matche[sd] nothing|no element/i, { within: ".trial" });
    assert.equal(site.requests.at(-1).headers["x-key"], "hush");
    await app.press("Save");
    await app.sees("Last check failed");
    await app.isSound();
    await app.press("Fix it");
    await app.sees("Not on the page now: table");
    assert.deepEqual(new Set(app.refusals()), new Set([400]));
  },
);

appTest(
  "mail is set up in a form and tested, and its backlog and last error show until it is mended",
  async ({ monitor, site, app }) => {
    await using mail = await startMailServer();
    const fillIn = async (password) => {
      for (
        const answer of Object.entries({
          "Send to": "a+b@example.org",
          "Mail server": "127.0.0.1",
          Port: mail.host.split(":")[1],
          "User name": "me@example.org",
          Password: password,
        })
      ) {
        await app.fill(...answer);
      }
      await app.press("Save");
    };
    await app.press("Alerts");
    await app.press("Email");
    await app.fill("Send to", "me at home");
    await app.press("Save");
    assert.equal(await app.faultOf("Send to"), "Write it like you@example.com.");
    await fillIn("wrong");
    await app.press("Send a test");
    await app.sees("The test did not work");
    await monitor.ok("check", site.set("/p", page("One")), "--name", "p", "--every", "1d");
    site.set("/p", page("Two"));
    await monitor.json("check", "p");
    await app.sees(/1 alert is waiting to be sent[^]*535/);
    await app.isSound();

    await app.press("Edit");
    await fillIn("p@ss/w:rd #?%");
    await app.sees("Nothing is waiting");
    assert.deepEqual([mail.logins.at(-1).password, mail.mails[0].to], ["p@ss/w:rd #?%", ["a+b@example.org"]]);
    await app.tab.emulateTimezone("Asia/Tokyo");
    await app.press("Edit");
    await app.choose("When", "On weekdays at 8");
    await app.press("Save");
    await app.sees("The next summary");
    assert.equal((await monitor.ok("channel", "list")).channels[0].time_zone, "Asia/Tokyo");
    await app.press("Send a test");
    await app.sees("The test was sent");
    await app.press("Remove");
    await app.press("Remove it");
    await app.sees("Alerts go nowhere else yet");
  },
);

appTest("each kind of channel's form gives an address of that kind", async ({ monitor, site, app }) => {
  const link = { Link: `${site.origin}/notify/key` };
  const forms = { slack: link, teams: link, discord: link, apprise: link, webhook: link, heartbeat: link };
  Object.assign(forms, {
    ntfy: { Topic: "my-topic", Server: `${site.origin}/`, "Access token": "tk_1" },
    telegram: { "Bot token": "12:Ab", Chat: "-100" },
  });
  for (const [kind, answers] of Object.entries(forms)) {
    await app.go(`/alerts/new/${kind}`);
    for (const answer of Object.entries(answers)) await app.fill(...answer);
    await app.press("Save");
    await app.sees("Saved.");
  }
  assert.deepEqual(
    (await monitor.ok("channel", "list")).channels.map(({ kind }) => kind),
    Object.keys(forms),
  );
  await monitor.json("channel", "test", "ntfy");
  assert.equal(
    site.requests.findLast(({ method }) => method === "POST").headers.authorization,
    `Basic ${btoa(":tk_1")}`,
  );
});

appTest(
  "a file is tried before it is imported; export and the record's check work",
  async ({ monitor, site, app }) => {
    const choose = async (name, content) => {
      Deno.writeTextFileSync(`${monitor.dir}/${name}`, content);
      await (await app.tab.waitForSelector("input[type=file]")).uploadFile(`${monitor.dir}/${name}`);
    };
    await app.press("Import your list");
    await choose("old.zip", "no archive");
    await app.sees("old.zip cannot be imported");
    await choose(
      "list.csv",
      `My pages\r\n\r\nName;URL\r\nShop;${site.set("/shop", page("Text"))}\r\nOdd;not a link\r\n`,
    );
    await app.sees(/Nothing is imported yet. 1 watch would be added, 1 not understood[^]*is not a URL/);
    await app.isSound();
    assert.deepEqual(await watchesOf(monitor), []);
    await (await app.tab.$(".buttons button")).click();
    await app.sees("1 watch added");

    const downloaded = await app.catchDownloads(`${monitor.dir}/downloads`);
    await app.press("Export");
    assert.equal((await monitor.ok("import", await downloaded(".yaml"))).unchanged, 1);
    await app.press("Check");
    await app.sees("The history is whole");
    assert.deepEqual(app.refusals(), [422]);
  },
);
