import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";

const terms = (days, clock = 0) =>
  `<h2>Retours</h2><p>Vos données restent ${days} jours.</p><h2>配送</h2><p>本网站的隐私政策。</p><p>Heure ${clock}.</p>`;

e2e(
  "a search tells when a line came and went, to people and agents, also from a restored store",
  async (monitor, site) => {
    await monitor.ok("add", site.set("/cgv", terms(30)), "--name", "cgv", "--tag", "legal");
    for (const days of [30, 14]) await monitor.ok("check", (site.set("/cgv", terms(days)), "cgv"));
    const { history: [second, first] } = await monitor.ok("history", "cgv");
    const { matches } = await monitor.ok("search", "DONNEES", "--tag", "legal");
    assert.deepEqual(
      matches.map((
        { name, line, section, first_seen_at, gone_at },
      ) => [name, line, section, first_seen_at, gone_at]),
      [
        ["cgv", "Vos données restent 14 jours.", "Retours", second.at, null],
        ["cgv", "Vos données restent 30 jours.", "Retours", first.at, second.at],
      ],
    );
    assert.match(
      (await monitor.run("search", "隐私")).stdout,
      /^cgv › 配送\n {2}本网站的隐私政策。\n {2}since .* or earlier .*still there\n$/,
    );
    assert.equal((await monitor.json("search", "jours", "--watch", "absent")).error.code, "unknown_watch");

    await using agent = await connect(monitor);
    const page = await agent.call("get_history", { search: "jours", limit: 1 });
    assert.deepEqual([page.matches[0].line, page.cut], [
      matches[0].line,
      "Earlier ones follow. Call again with offset=1.",
    ]);
    const minute = await agent.call("get_snapshot", { name: "cgv", at: second.at.slice(0, 16) });
    assert.equal(minute.version, second.version);

    await monitor.ok("backup", "copy");
    await monitor.ok("restore", "copy", "--state-path", "restored");
    assert.deepEqual((await monitor.ok("search", "donnees", "--state-path", "restored")).matches, matches);
  },
);

appTest(
  "the app folds a clock's versions, finds a line's dates, and reads a date in the reader's zone",
  async ({ monitor, site, app }) => {
    const see = (...page) =>
      monitor.ok("check", site.set("/cgv", terms(...page)), "--name", "cgv", "--ignore", "Heure");
    for (const page of [[30, 0], [14, 1], [14, 2], [14, 3], [14, 4], [14, 5]]) await see(...page);
    // A zone in which it is another day than in UTC.
    const zone = new Date().getUTCHours() < 11 ? "Pacific/Pago_Pago" : "Pacific/Kiritimati";
    const dayThere = (days) => Temporal.Now.plainDateISO(zone).add({ days }).toString();
    await app.tab.emulateTimezone(zone);

    await app.go("/watches/1");
    await app.sees(/4 versions with no alert[^]*30 → 14[^]*First look/, { within: ".history" });
    await app.loses("Silenced", ".history");
    await app.press("4 versions");
    await app.sees("Silenced", { within: ".unfolded" });
    await app.loses("30 → 14", ".unfolded");
    await app.press("Show");
    assert.equal(await app.faultOf("The page as it stood on"), "Choose a day.");
    await app.fill("The page as it stood on", dayThere(0));
    await app.press("Show");
    await app.sees("Heure 5.");
    assert.deepEqual(await app.texts(".aged.came p"), ["Vos données restent 14 jours.", "Heure 5."]);
    await app.fill("As it stood on", dayThere(-1));
    await app.sees("had not been read by");

    await app.go(`/watches/1/compare?from=${(await monitor.ok("history", "cgv")).history.at(-1).version}`);
    await app.fill("Or the later date", dayThere(0));
    await app.sees("1 line came");

    await app.press("Search");
    await app.fill("Words on a page", "donnees 30");
    await app.sees(/cgv › Retours\s+Vos données restent 30 jours.\s+Since .* or earlier · gone/);
    assert.deepEqual(await app.texts("mark"), ["données", "30"]);
    await app.press("gone");
    await app.sees("1 line came");
    await app.tab.goBack();
    assert.equal(await app.value("Words on a page"), "donnees 30");
    assert.deepEqual(app.refusals(), [404]);
  },
);

appTest(
  "the app says when a page was not being read, and compares a young watch from its start",
  async ({ app }) => {
    await app.go("/watches/1/versions/today");
    await app.sees(/may not have shown this text then\. It was last seen at [A-Z]/);
    await app.go("/watches/1/compare");
    await app.press("Since a year ago");
    await app.sees(/from its first version[^]*1 line came/);
    await app.go("/watches/1/versions/2020-01-01");
    await app.sees(/cgv[^]*had not been read by Jan 1, 2020/);
    await app.loses("Try again");
    assert.deepEqual(app.refusals(), [404]);
  },
  {
    async before(monitor, site) {
      await monitor.ok("add", site.set("/cgv", terms(30)), "--name", "cgv");
      for (const answer of [terms(30), terms(14), { status: 404, body: "Gone" }]) {
        site.set("/cgv", answer);
        await monitor.run("check", "cgv");
      }
    },
  },
);
