import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { refusal, startMailServer } from "../support/mail.js";
import { page, until } from "../support/site.js";

appTest(
  "a mail channel's port is mended with nothing retyped, and its password goes to no other server",
  async ({ monitor, app }) => {
    await using mail = await startMailServer();
    await using broken = await startMailServer();
    broken.down = true;
    const query = "?to=a%2Bb@example.org&to=c@example.org&starttls=required";
    await monitor.ok("channel", "add", "me", `smtp://me%40example.org:hush%2F1@${broken.host}${query}`);
    await app.go("/alerts");
    await app.press("Send a test");
    await app.sees("The test did not work");
    await app.go("/alerts");
    await app.sees(/The test did not work[^]*dropped the connection/);
    assert.match((await monitor.run("status")).stdout, /a test failed/);

    await app.press("Edit");
    assert.deepEqual(
      await Promise.all(["Send to", "Mail server", "User name", "Password"].map(app.value)),
      ["a+b@example.org, c@example.org", "127.0.0.1", "me@example.org", "(secret)"],
    );
    await app.isSound();
    await app.fill("Port", "58y");
    await app.press("Save");
    assert.match(await app.faultOf("Port"), /A port is a number/);
    await app.fill("Port", mail.host.split(":")[1]);
    await app.fill("Mail server", "localhost");
    await app.press("Save");
    assert.match(await app.faultOf("Password"), /not sent to another server/);
    await app.fill("Mail server", "127.0.0.1");
    await app.press("Save");
    await app.loses("The test did not work");
    await app.press("Send a test");
    await app.sees("The test was sent");
    assert.deepEqual(mail.logins, [{ username: "me@example.org", password: "hush/1", secure: true }]);
    assert.deepEqual([mail.mails[0].to, app.refusals()], [["a+b@example.org", "c@example.org"], [422]]);
  },
);

appTest("every other kind of channel keeps its secrets through an edit", async ({ monitor, site, app }) => {
  const link = site.set("/hush", "ok"), elsewhere = link.replace(/:\d+/, ":1");
  const byLink = ["Link", `${site.origin}/(secret)`, "/hush"];
  site.set("/bot1:hush/sendMessage", "{}");
  const edits = {
    webhook: [elsewhere, ...byLink],
    slack: [`slack+${elsewhere}`, ...byLink],
    ntfy: [
      `ntfy+${elsewhere.replace("//", "//:hush@")}?priority=4`,
      "Server",
      site.origin,
      "/hush?priority=4",
    ],
    telegram: [`telegram://1:hush/5?api=${site.origin}`, "Chat", "6", "/bot1:hush/sendMessage"],
  };
  for (const [name, [address, label, value, path]] of Object.entries(edits)) {
    await monitor.ok("channel", "add", name, address);
    await app.go(`/alerts/edit/${name}`);
    await app.fill(label, value);
    const shown = await app.tab.$$eval("input", (inputs) => inputs.map(({ value }) => value).join());
    assert.doesNotMatch(shown, /hush/);
    await app.press("Save");
    await app.sees("Saved.");
    await monitor.run("channel", "test", name);
    assert.equal(site.requests.at(-1).path, path, name);
  }
  assert.equal(site.requests.at(-2).headers.authorization, `Basic ${btoa(":hush")}`);
  assert.equal(JSON.parse(site.requests.at(-1).body).chat_id, "6");
});

appTest(
  "with one bad recipient, the good one gets each alert once, however often it is tried again",
  async ({ monitor, site, app }) => {
    await using mail = await startMailServer();
    let code = 550, tries = 0;
    mail.onRecipient = (address) => address.startsWith("bad") ? (tries++, refusal(code, "No")) : undefined;
    const show = (text) => monitor.json("check", site.set("/p", page(text)), "--name", "p", "--every", "1d");
    const got = (who) =>
      mail.mails.filter(({ to }) => to.includes(`${who}@example.org`)).map(({ text }) => text);
    await monitor.ok("channel", "add", "me", `smtp://${mail.host}?to=good@example.org,bad@example.org`);
    await show("Start");
    await show("First");
    await app.go("/alerts");
    await app.press("Try again now");
    await until(() => tries === 2);
    await app.sees(/It refused 1 alert[^]*The other recipients have the mail/);
    // While the refusal is only for now, later alerts do not wait behind it.
    code = 452;
    await show("Second");
    await show("Third");
    await until(() => got("good").length === 3);

    await app.press("Edit");
    await app.fill("Send to", "good@example.org, mended@example.org");
    await app.press("Save");
    await until(() => got("mended").length === 1);
    await app.press("Try again now");
    await until(() => got("mended").length === 2);
    await app.loses("It refused");
    assert.match(got("mended").join(), /Third[^]*Start/);
    assert.equal(got("good").length, 3);
    await monitor.ok("verify");
  },
);

appTest(
  "importing a file again says what would change, and undoes edits only when asked to",
  async ({ monitor, site, app }) => {
    const file = await Deno.makeTempFile({ suffix: ".csv" });
    const write = (every) =>
      Deno.writeTextFile(
        file,
        `name,url,every,tags\nShop,${site.set("/a", page("A"))},1h,old\nNews,${
          site.set("/b", page("B"))
        },${every},\n`,
      );
    const state = async () =>
      (await monitor.ok("list")).watches.map(({ name, every, tags }) => [name, every, ...tags]);
    const drop =
      async () => (await app.go("/settings?view=data"),
        (await app.tab.waitForSelector("input[type=file]")).uploadFile(file));
    await write("1h");
    await monitor.ok("import", file);
    await monitor.ok("edit", "Shop", "--name", "My shop", "--every", "5m", "--tag", "new");
    await write("2h");
    assert.match(
      (await monitor.run("import", file, "--dry-run")).stdout,
      /edited +News.*\n +every: 1h → 2h\nkept +your edits of My shop/,
    );

    await drop();
    await app.sees("News · Check: from “1h” to “2h”");
    await app.sees(/Edited here since, and kept\s+My shop[^]*Check: stays “5m”, and the file has “1h”/);
    await app.isSound();
    await app.press("Import");
    await app.sees("1 changed");
    assert.deepEqual((await state()).sort(), [["My shop", "5m", "new"], ["News", "2h"]]);

    await drop();
    await app.press("Undo those edits");
    await app.sees("Check: from “5m” to “1h”");
    await app.press("Import");
    await app.sees("1 changed");
    assert.deepEqual((await state()).sort(), [["News", "2h"], ["Shop", "1h", "new", "old"]]);
    await Deno.remove(file);
  },
);

appTest(
  "an old form spares a colleague's edit of a channel, and a lower keep asks first",
  async ({ monitor, site, app }) => {
    await monitor.ok("channel", "add", "team", site.set("/hook", "ok"));
    const team = async () => (await monitor.ok("channel", "list")).channels[0];
    await app.go("/alerts/edit/team");
    await app.choose("Which changes", "Only important");
    await monitor.ok("channel", "edit", "team", "--tag", "legal", "--min-importance", "normal");
    await app.press("Save");
    await app.sees(/has changed which changes it gets meanwhile. \S+ edited it last/);
    assert.deepEqual([await app.value("Only watches"), (await team()).min_importance], ["legal", "normal"]);
    await app.press("Save");
    await app.sees("Only important changes", { within: ".channel" });
    assert.deepEqual([(await team()).tags, app.refusals()], [["legal"], [409]]);

    await monitor.ok("add", site.set("/p", page("Text")), "--keep", 9);
    await app.go("/watches/1/edit");
    await app.fill("Earlier versions to keep", "1");
    await app.press("Save");
    await app.sees("beyond the latest 1, and that cannot be undone");
    await app.press("Erase and save");
    await app.sees("Saved.", { within: ".toasts" });
    assert.doesNotMatch(await app.text(".toasts"), /Undo/);
  },
);
