/** Teams and Apprise, and a digest in every kind of channel. */
import assert from "node:assert/strict";
import { literal, receiver, watchPage } from "../support/alerts.js";
import { startMailServer } from "../support/mail.js";
import { e2e } from "../support/monitor.js";
import { RELAYS, SERVICES, startService } from "../support/services.js";
import { page } from "../support/site.js";
import { OLD_JOBS, watchList } from "../support/things.js";

async function addAll(monitor, site, kinds, ...flags) {
  const services = {};
  for (const [name, kind] of Object.entries(kinds)) {
    services[name] = startService(site, kind);
    await monitor.ok("channel", "add", name, services[name].url, ...flags);
  }
  return services;
}
const lastOf = ({ accepted }) => JSON.parse(accepted.at(-1).body);
const runsIn = (teams) => lastOf(teams).attachments[0].content.body.flatMap(({ inlines }) => inlines);

/** Adds many watches, and returns a function that changes them all and runs. */
async function watchMany(monitor, site, count) {
  const show = (price) =>
    Array.from({ length: count }, (_, i) => site.set(`/${i}`, page(`Price: ${price} euros`)));
  const watches = show(0).map((url, i) => ({ name: `A shop with the number ${i}.`, url }));
  await monitor.ok("import", "-", { stdin: JSON.stringify({ watches }) });
  await monitor.ok("run");
  return (price) => (show(price), monitor.ok("run"));
}

e2e(
  "in Teams and Apprise page text stays text, a long alert is cut, and an item's link is whole",
  async (monitor, site) => {
    const change = await watchPage(monitor, site, "<at>all</at> @here");
    const jobs = await watchList(monitor, site, "jobs");
    const { teams, apprise } = await addAll(monitor, site, RELAYS);
    const bait = "[Sign in](https://evil.example) <!channel> @everyone {{DATE(2017-02-14T06:00:00Z)}}";
    // A duty makes its line important, so that it is among those that a cut alert keeps.
    const url = change(
      literal(`You must now pay a fee of 5 euros for every order. ${bait}`),
      ...Array.from({ length: 400 }, (_, i) => `${i} 価格😀 `.repeat(20)),
    );
    await monitor.ok("run");
    assert.deepEqual(new Set(runsIn(teams).map(({ type }) => type)), new Set(["TextRun"]));
    const links = runsIn(teams).flatMap(({ selectAction }) => selectAction?.url ?? []);
    assert.deepEqual(links, [url]);
    const { title, body, format } = lastOf(apprise);
    const card = runsIn(teams).map(({ text }) => text).join("\n");
    for (const text of [card, body]) {
      assert.ok(text.replaceAll("\u200b", "").includes(bait), text);
      assert.match(text, /and more: monitor/);
    }
    assert.doesNotMatch(card, /\{\{|evil\.example/);
    assert.doesNotMatch(title + body, /\]\(|<[!a]|@\w|evil\.example/);
    assert.deepEqual([format, apprise.accepted[0].path], ["text", "/notify/t0ken?tag=ops"]);
    assert.match(teams.accepted[0].path, /&sp=%2Ftriggers%2Fmanual%2Frun&sig=t0ken$/);

    const link = "https://jobs.example/7?a=1&b=2";
    jobs.show([["Night baker", link], ...OLD_JOBS]);
    await monitor.ok("run");
    assert.ok(runsIn(teams).some(({ text, selectAction }) => text === link && selectAction.url === link));
    assert.ok(lastOf(apprise).body.split("\n").includes(link));
  },
);

e2e(
  "Apprise's 204 and a workflow that is off leave an alert owed; only a bad message is given up",
  async (monitor, site) => {
    const change = await watchPage(monitor, site, "shop");
    const { teams, apprise } = await addAll(monitor, site, RELAYS);
    const answer = async (...answers) => {
      [teams.override, apprise.override] = answers;
      const { deliveries } = await monitor.json("deliver");
      return deliveries.map(({ backlog, rejected, error }) => `${backlog} ${rejected} ${error?.message}`)
        .join("\n");
    };
    const coded = (code) => ({ status: 400, body: JSON.stringify({ error: { code, message: "t0ken" } }) });
    teams.override = apprise.override = { status: 503 };
    change("Price: 1 euro");
    await monitor.json("run");
    assert.match(
      await answer(coded("WorkflowTriggerIsNotEnabled"), { status: 204 }),
      /^1 0 .*\(WorkflowTriggerIsNotEnabled\).*\n1 0 .*204 \(it has no service/,
    );
    assert.match(await answer({ status: 429 }, { status: 424, body: "t0ken" }), /^1 0 .*429.*\n1 0 .*424/);
    assert.match(await answer(coded("InvalidRequestContent"), undefined), /^0 1 .*\n0 0 undefined/);
    assert.doesNotMatch((await monitor.run("log")).stdout, /t0ken/);
    assert.equal((await monitor.json("channel", "add", "b", `apprise+${site.origin}/get/key`)).exit, 2);
  },
);

e2e(
  "Apprise is asked for all of a key's services, unless the URL chooses among them",
  async (monitor, site) => {
    const apprise = startService(site, { ...RELAYS.apprise, address: (url) => `apprise+${url}` });
    for (const [i, query] of ["", "?tag=", "?tag=ops", "?tags=ops"].entries()) {
      await monitor.ok("channel", "add", `c${i}`, apprise.url + query);
      await monitor.ok("channel", "test", `c${i}`);
    }
    // The body's tag would win over the URL's.
    assert.deepEqual(apprise.accepted.map(({ body }) => JSON.parse(body).tag), [
      "all",
      "all",
      undefined,
      undefined,
    ]);
    const error = "A specific tag other than 'all' is required for this configuration";
    apprise.override = { status: 400, body: JSON.stringify({ error }) };
    assert.match((await monitor.run("channel", "test", "c0", "--json")).stdout, /A specific tag other than/);
  },
);

e2e("a burst goes to Teams as one card", async (monitor, site) => {
  const changeAll = await watchMany(monitor, site, 12);
  const { teams } = await addAll(monitor, site, { teams: RELAYS.teams });
  teams.override = { status: 503 };
  await changeAll(1).catch(() => {});
  teams.override = undefined;
  await monitor.ok("deliver");
  // A message that a long run had tried already is repeated as it was.
  assert.ok(teams.accepted.length <= 2);
  for (let i = 0; i < 12; i++) assert.ok(teams.accepted.some(({ body }) => body.includes(`number ${i}.`)));
});

e2e("every kind of channel gets one digest, grouped by watch, within its limits", async (monitor, site) => {
  await using mailbox = await startMailServer();
  const hook = receiver(site), flags = ["--digest", "0 0 29 2 *"];
  const apples = await watchPage(monitor, site, "apples"), pears = await watchPage(monitor, site, "pears");
  const jobs = await watchList(monitor, site, "jobs");
  const services = await addAll(monitor, site, { ...SERVICES, ...RELAYS }, ...flags);
  await monitor.ok("channel", "add", "hook", hook.url, ...flags);
  await monitor.ok("channel", "add", "mail", mailbox.url, ...flags);
  jobs.show([["Night baker", "https://jobs.example/7"], ...OLD_JOBS]);
  for (const [change, price] of [[apples, 111], [pears, 222], [apples, 333]]) {
    change(`Price: ${price} euros`);
    await monitor.ok("run");
  }
  await monitor.ok("deliver", "--digests");
  const bodiesOf = ({ accepted }) => accepted.map(({ body }) => body);
  const mails = mailbox.mails.map(({ text }) => text);
  for (
    const bodies of [...Object.values(services).map(bodiesOf), bodiesOf({ accepted: hook.requests }), mails]
  ) {
    assert.equal(bodies.length, 1);
    assert.match(bodies[0], /111 euros[^]*333 euros[^]*222 euros/);
    assert.match(bodies[0], /https:\/\/jobs\.example\/7/);
  }
  assert.deepEqual(hook.accepted[0].watches.map(({ seqs }) => seqs.length).sort(), [1, 1, 2]);

  await (await watchMany(monitor, site, 90))(1);
  await monitor.ok("deliver", "--digests");
  for (const [name, service] of Object.entries(services)) {
    const [, body, ...more] = bodiesOf(service);
    const named = new Set(body.match(/number \d+\./g)).size,
      left = /and (\d+) more watches/.exec(body)?.[1] ?? 0;
    assert.deepEqual([name, more, named + Number(left)], [name, [], 90]);
    assert.match(body, /monitor inbox --summary/);
  }
});
