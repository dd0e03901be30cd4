import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { receiver } from "../support/alerts.js";
import { startMailServer } from "../support/mail.js";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { SERVICES, startService } from "../support/services.js";
import { page } from "../support/site.js";

const filler = (word) => `${word} and so on, `.repeat(40);
const vendor = (pro, team, days, ...links) =>
  `<h2>Plans</h2><table><tr><td>Pro<td>${pro}<tr><td>Team<td>${team}</table>` +
  `<h2>4. Refunds</h2><p>${filler("first")}within ${days} days, ${filler("last")}</p>` +
  `<h2>Links</h2><ul>${links.map((link) => `<li>${link}`).join("")}</ul>`;
const BEFORE = vendor("$20", "$50", 30, "Jobs", "Press", "Blog");
const AFTER = vendor("Contact sales", "$25", 14, "Press", "Blog", "Jobs");
const TITLE = "vendor: Pro: $20 → Contact sales; Team: $50 → $25";

async function watchVendor(monitor, site) {
  await monitor.ok("check", "--name", "vendor", "--url", site.set("/vendor", BEFORE));
  site.set("/vendor", AFTER);
}

function assertExplains(text, where) {
  for (const part of ["4. Refunds", "Plans › Team", "Contact sales", "within 14 days", "moved"]) {
    assert.ok(text.includes(part), `${where} lacks "${part}": ${text}`);
  }
  assert.ok(!text.includes("first and so on, ".repeat(8)), `${where} is not folded`);
}

e2e("a change has its title, places, pairs and moves in every front end", async (monitor, site) => {
  await using smtp = await startMailServer();
  await watchVendor(monitor, site);
  const hook = receiver(site), services = {};
  for (const [name, kind] of Object.entries(SERVICES)) services[name] = startService(site, kind);
  for (const [name, { url }] of Object.entries({ ...services, smtp, hook })) {
    await monitor.ok("channel", "add", name, url);
  }
  const result = await monitor.ok("check", "vendor"), item = await monitor.ok("show", 1);
  assert.ok(item.title.startsWith(TITLE), item.title);
  assert.deepEqual(item.hunks.map(({ section, label, moved }) => [section, label ?? moved]), [
    ["Plans", "Pro"],
    ["Plans", "Team"],
    ["4. Refunds", undefined],
    ["Links", true],
  ]);
  for (const { title, hunks } of [result, hook.accepted[0]]) {
    assert.deepEqual([title, hunks], [item.title, item.hunks]);
  }

  const withoutTags = (html) => html.replace(/<style>[^]*<\/style>|<[^>]*>/g, "");
  const report = async (format) => (await monitor.ok("report", "--format", format)).content;
  const [mail] = smtp.mails;
  const shown = {
    inbox: (await monitor.run("inbox")).stdout,
    text: mail.text,
    html: withoutTags(mail.html),
    page: withoutTags(await report("html")),
    feed: (await report("atom")).replace(/&#60;.*?&#62;/g, ""),
    ...Object.fromEntries(Object.entries(services).map(([name, { accepted }]) => [name, accepted[0].body])),
  };
  for (const [where, text] of Object.entries(shown)) {
    assertExplains(text, where);
    if (where !== "ntfy") assert.match(text, /Pro\\*: \$20 → Contact sales/, where);
  }
  assert.equal(
    Buffer.from(services.ntfy.accepted[0].headers.title.slice(10, -2), "base64").toString(),
    item.title,
  );

  const { hunks } = await monitor.ok("diff", "vendor");
  assert.deepEqual([...new Set(hunks.map(({ section }) => section))], ["Plans", "4. Refunds", "Links"]);
  assert.match(
    (await monitor.run("diff", "vendor")).stdout,
    /@ line 5: 4\. Refunds\n {2}- (first and so on, ){40}/,
  );
});

e2e("an agent gets sections, and a long line whole only once on each side", async (monitor, site) => {
  await watchVendor(monitor, site);
  await using agent = await connect(monitor);
  const checked = await agent.call("check_url", { name: "vendor", url: `${site.origin}/vendor` });
  const { items: [item] } = await agent.call("list_notifications");
  assert.deepEqual(checked.hunks, item.hunks);
  const { section, added: [folded] } = item.hunks[2];
  assert.ok(section === "4. Refunds" && folded.includes("within 14 days") && folded.length < 130, folded);
  assert.ok(item.added.some((line) => line.includes(filler("first"))));
  assert.match(
    (await agent.call("get_diff", { name: "vendor", seq: 1 })).diff,
    /@ line 5: 4\. Refunds\n[^]*\nmoved: Jobs$/,
  );

  const many = (n) => Array.from({ length: 200 }, (_, i) => `<h3>Plan ${i}</h3><p>$${n}</p>`).join("");
  await agent.call("check_url", { name: "many", url: site.set("/many", many(1)) });
  const large = await agent.call("check_url", { name: "many", url: site.set("/many", many(2)) });
  assert.deepEqual([large.added.length, large.hunks.length + large.hunks_left_out > 100], [200, true]);
  assert.ok((await agent.call("list_notifications", { after_seq: 1, max_chars: 2000 })).size <= 2000);
});

e2e("a hint shows that very change, after later ones and with the watch removed", async (monitor, site) => {
  const lines = (word, n) => page(...Array.from({ length: n }, (_, i) => `The ${word} line, number ${i}`));
  const check = async (word, n) => {
    const url = site.set("/long", lines(word, n));
    return (await monitor.run("check", "--name", "it's long", "--url", url)).stdout;
  };
  await check("first", 600);
  const checked = await check("second", 600);
  await check("second", 640);
  await check("third", 3);
  await monitor.ok("remove", "it's long");
  const hintsIn = (text) =>
    [...text.matchAll(/and more: monitor (.*)/g)].map(([, words]) => words.split(" "));
  const [first, second] = hintsIn((await monitor.run("inbox")).stdout);
  assert.deepEqual(hintsIn(checked), [first]);
  const whole = (await monitor.run(...first)).stdout;
  assert.match(whole, /- The first line, number 599\n {2}\+ The second line, number 599\n$/);
  assert.match((await monitor.run(...second)).stdout, /\+ The second line, number 639\n$/);
  assert.equal((await monitor.json("diff", "--seq", 9)).error.code, "unknown_notification");
  assert.equal((await monitor.json("diff")).exit, 2);
});

e2e("failing, recovered, a fired rule and a change with no diff each have a title", async (monitor, site) => {
  const check = (name, answer, ...flags) =>
    monitor.json("check", "--name", name, "--url", site.set(`/${name}`, answer), ...flags);
  await check("shop", page("Kettle", "Sold out"), "--fail-after", 1, "--when-removed", "Sold out");
  await check("shop", () => ({ status: 500 }));
  await check("shop", page("Kettle, in red", "Buy now"));
  await check("bare", page("One"), "--keep", 0);
  await check("bare", page("Two"));
  const [failing, ...others] = (await monitor.ok("inbox")).items.map(({ title }) => title);
  assert.match(failing, /^shop is failing: .*500/);
  assert.deepEqual(others, [
    "shop has recovered, after 1 failed check",
    'shop: "Sold out" went',
    "bare changed",
  ]);
  assert.equal((await monitor.json("diff", "--seq", 1)).error.code, "unknown_version");
});

e2e("the notifications of format 1 get a title and hunks when they are read", async (monitor) => {
  Deno.copyFileSync(join(import.meta.dirname, "../fixtures/stores/format-1.sqlite3"), monitor.store);
  const { items } = await monitor.ok("inbox", "--status", "all");
  assert.ok(items.some(({ title }) => title.includes(" → ")));
  for (const { title, monitor_name, hunks, added } of items) {
    assert.ok(title.startsWith(monitor_name), title);
    assert.deepEqual(hunks.flatMap((hunk) => hunk.added).toSorted(), added.toSorted());
  }
});

e2e("the report opens with every watch, also those whose changes it leaves out", async (monitor, site) => {
  const check = (name, answer) =>
    monitor.json("check", "--name", name, "--url", site.set(`/${name}`, answer), "--fail-after", 2);
  for (const name of ["busy", "late", "gone", "down", "calm"]) await check(name, page("Fee: 1"));
  for (const name of ["busy", "late", "gone"]) await check(name, page("Fee: 2"));
  for (let i = 0; i < 3; i++) await check("down", () => ({ status: 500 }));
  await monitor.ok("remove", "gone");
  const { content } = await monitor.ok("report", "--limit", 1, "--sort", "time");
  const [overview] = /<section id="overview".*?<\/section>/s.exec(content);
  assert.ok(content.indexOf(overview) < content.indexOf("<article"));
  const words = overview.replace(/<[^>]*>/g, " ").replace(/ +/g, " ");
  assert.match(words, /^ down .* gone 1 unreviewed #3 Fee: 1 → 2 monitor show 3 late .* busy .* calm $/);
  for (const [, id] of overview.matchAll(/href="#(\w+)"/g)) assert.ok(content.includes(` id="${id}"`), id);
  assert.ok(overview.includes('href="#n1"'));
  const [first] = await monitor.log("--type", "failed");
  assert.ok(overview.includes(`Failing since <time datetime="${new Date(first.at).toISOString()}"`));
});
