import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { worksheet, xlsx } from "../support/documents.js";
import { newMonitor } from "../support/monitor.js";
import { startServer } from "../support/served.js";
import { page } from "../support/site.js";

const PASSPHRASE = "a few good words";

async function drop(app, words, path) {
  await (await app.tab.waitForSelector(`::-p-xpath(//label[contains(., "${words}")]/input)`)).uploadFile(
    path,
  );
}

async function oneChange(monitor, site) {
  await monitor.ok("channel", "add", "hook", site.set("/hook", { status: 204 }));
  for (const days of [30, 14]) {
    await monitor.ok(
      "check",
      site.set("/", page("Our terms", `Within ${days} days`)),
      "--name",
      "terms",
      "--tag",
      "legal",
    );
  }
}

appTest(
  "a change's evidence is downloaded and checked, and so is a register",
  async ({ monitor, site, app }) => {
    const downloaded = await app.catchDownloads(`${monitor.dir}/downloads`);
    await app.go("/changes/1");
    await app.press("Download evidence");
    await app.sees("The evidence is downloaded");
    await app.press("anybody can check");
    await drop(app, "ZIP", await downloaded(".zip"));
    await app.sees(/has not been altered[^]*before and after it changed[^]*This server signed it/);
    await app.isSound();
    Deno.writeTextFileSync(`${monitor.dir}/other.zip`, "no bundle");
    await drop(app, "ZIP", `${monitor.dir}/other.zip`);
    await app.sees("does not verify");
    await app.loses("has not been altered");

    await app.fill("From", "2020-02-01");
    await app.fill("Up to", "2020-01-01");
    await app.press("Download the register");
    assert.match(await app.faultOf("Up to"), /ends before it starts/);
    await app.fill("Up to", "");
    await app.choose("Watches", "legal");
    await app.press("Download the register");
    assert.match(Deno.readTextFileSync(await downloaded(".csv")), /"Within 30 days","Within 14 days"/);

    await monitor.ok("check", site.set("/bare", page("Not kept")), "--keep", 0);
    await app.go("/watches/2");
    await app.press("Download evidence");
    await app.sees("only its hash");
    assert.deepEqual(app.refusals(), [422]);
  },
  { before: oneChange },
);

appTest(
  "a backup is downloaded under a passphrase, and a new server restores it",
  async ({ monitor, site, app }) => {
    using old = newMonitor();
    await oneChange(old, site);
    await using server = await startServer(old);
    const file = `${monitor.dir}/monitor.sqlite3.age`;
    Deno.writeFileSync(file, (await server.ok("POST /backup", { passphrase: PASSPHRASE })).bytes);

    await app.press("Restore a backup");
    await drop(app, "Drop a backup", file);
    await app.fill("Passphrase", "");
    await app.press("Restore");
    assert.match(await app.faultOf("Passphrase"), /only with its passphrase/);
    await app.isSound();
    await app.fill("Passphrase", PASSPHRASE);
    await app.press("Restore");
    await app.sees("Restored 1 watch and 1 place for alerts");
    await monitor.ok("channel", "test", "hook");

    const downloaded = await app.catchDownloads(`${monitor.dir}/downloads`);
    await app.sees("Download a backup");
    await app.fill("Passphrase", PASSPHRASE);
    await app.press("Download a backup");
    assert.match(await app.faultOf("Once more"), /differ/);
    await app.fill("Once more", PASSPHRASE);
    await app.press("Download a backup");
    await monitor.ok("restore", await downloaded(".age"), "--dry-run", { stdin: PASSPHRASE });

    const row = `<row><c t="inlineStr"><is><t>${site.origin}/new</t></is></c></row>`;
    Deno.writeFileSync(`${monitor.dir}/list.xlsx`, xlsx({ List: worksheet(row) }));
    await drop(app, "Excel", `${monitor.dir}/list.xlsx`);
    await app.sees("1 watch would be added");

    monitor.sql("DELETE FROM secrets WHERE owner LIKE 'channel %'");
    await app.sees(/lacks the address of the channel "hook"/);
    assert.deepEqual(app.refusals(), [422]);
  },
);
