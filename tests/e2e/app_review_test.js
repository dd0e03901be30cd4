import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { page, startSiteWithout, until } from "../support/site.js";
import { OLD_JOBS, watchList, watchProduct } from "../support/things.js";

/** A watch that only the command line checks. Gives a function that changes its page and checks it. */
async function watchText(monitor, site, name, first, ...flags) {
  await monitor.ok("check", site.set(`/${name}`, first), "--name", name, "--every", "1d", ...flags);
  // The server may have taken the new watch for due, and must not record this page after the next.
  await until(() => monitor.sql("SELECT 1 FROM claims WHERE resource LIKE 'watch %'").length === 0, 60_000);
  return (next) => (site.set(`/${name}`, next), monitor.json("check", name));
}
const newSeqs = async (monitor, ...flags) =>
  (await monitor.ok("inbox", ...flags)).items.map(({ seq }) => seq);

appTest(
  "the inbox follows other processes by itself, newest first and by watch, with filters and a search",
  async ({ monitor, app }) => {
    await using site = await startSiteWithout("21");
    const terms = await watchText(monitor, site, "terms", page("Refunds in 30 days"), "--tag", "legal");
    const hours = await watchText(monitor, site, "hours", page("Open until 6"), "--fail-after", 1);
    await app.sees("Nothing has changed yet");
    for (const days of [21, 14, 10, 7]) await terms(page(`Refunds in ${days} days`));
    await hours({ status: 500 });
    await app.sees(/hours[^]*It is failing[^]*terms[^]*10 → 7[^]*14 → 10[^]*21 → 14[^]*1 earlier/);
    // The count in the title comes from another request than the list.
    await until(async () => await app.tab.title() === "(5) Inbox · monitor");
    await app.press("1 earlier");
    await app.sees("30 → 21");
    await app.press("Show them all");
    await app.press("Problems");
    await app.loses("Refunds");
    await app.press("New");
    await app.press("legal");
    await app.loses("It is failing");
    await app.fill("Search changes", "21 days");
    await app.loses("10 → 7");
    await app.tab.reload();
    await app.sees(/21 → 14[^]*30 → 21/);
    await app.fill("Search changes", "zebra");
    await app.sees("Nothing new matches");
    await app.go("/");
    await monitor.ok("ack", "--all");
    await app.sees("1 watch needs your attention");
  },
);

appTest(
  "Done, Undo and notes work by pointer and by key, under the reader's name",
  async ({ monitor, site, app }) => {
    const change = await watchText(monitor, site, "terms", page("Fee 1"));
    for (const fee of [2, 3, 4]) await change(page(`Fee ${fee}`));
    await app.press("Done: Fee 3 → 4");
    await app.loses("3 → 4", ".groups");
    await app.press("Undo");
    await app.sees("3 → 4", { within: ".groups" });
    await app.tab.evaluate("document.activeElement.blur()");
    for (const key of "jje") await app.tab.keyboard.press(key);
    await app.loses("2 → 3", ".groups");
    assert.deepEqual(await newSeqs(monitor), [1, 3]);

    await app.tab.keyboard.press("n");
    await app.press("Save the note");
    assert.equal(await app.faultOf("Note"), "A note needs some text.");
    await app.fill("Note", "Asked <b>why</b>");
    await app.fill("Your name", "Legal");
    await app.press("Save the note");
    await app.sees(/Legal · just now Asked <b>why<\/b>/);
    assert.deepEqual((await monitor.ok("show", 1)).comments.map(({ by }) => by), ["web:Legal"]);
    await app.tab.keyboard.press("z");
    await app.sees("2 → 3", { within: ".groups" });

    await app.press("Settings");
    await app.press("Keep an inbox of my own");
    await app.press("Inbox");
    await app.press("All done");
    await app.sees("You're all caught up");
    assert.deepEqual(
      [await newSeqs(monitor), await newSeqs(monitor, "--consumer", "Legal"), app.refusals()],
      [[1, 2, 3], [], [400]],
    );
  },
);

appTest(
  "not being told again is a mute for text, a rule for a product or a list, and a pause for a failure",
  async ({ monitor, site, app }) => {
    const hall = await watchText(monitor, site, "hall", page("The hall", "3 guests"), "--fail-after", 1);
    await hall(page("The hall", "4 guests"));
    const watchOf = async (name) => (await monitor.ok("list")).watches.find((watch) => watch.name === name);
    for (const undone of [true, false]) {
      await app.press("Don't tell me about this again");
      await app.sees("spared you 1 of its 1 alert");
      await app.press("Don't tell me");
      await app.sees("all caught up");
      if (!undone) break;
      await app.press("Undo");
      await app.sees("Undone: ");
      assert.equal((await watchOf("hall")).mutes, undefined);
    }
    assert.equal((await hall(page("The hall", "5 guests"))).status, "changed_filtered");

    await (await watchProduct(monitor, site, "kettle", { price: 50 }, "--every", "1d"))({ price: 55 });
    await app.press("Don't tell me about this again");
    await app.choose("Price", "Any drop");
    await app.press("Save");
    await app.sees("all caught up");
    await (await watchList(monitor, site, "jobs", "--every", "1d"))([["Intern", "/intern"], ...OLD_JOBS]);
    await app.press("Don't tell me about this again");
    await app.fill("Ignore items", "Intern");
    await app.press("Save");
    await app.sees("all caught up");
    await hall({ status: 500 });
    await app.press("Don't tell me about this again");
    await app.press("Pause the watch");
    await app.sees("all caught up");
    const { when_price, when_stock } = await watchOf("kettle");
    assert.deepEqual(
      [when_price, when_stock, (await watchOf("jobs")).ignore, (await watchOf("hall")).paused],
      [["drop"], "any", ["Intern"], true],
    );

    await app.go("/watches/1");
    await app.sees(/4 → 5 guests[^]*It was muted for everybody/);
    await app.press("Tell me again");
    await app.loses("Asked for by");
  },
);

appTest(
  "a change shows its words under their heading, unfolds, compares any versions, and outlasts its texts",
  async ({ monitor, site, app }) => {
    const terms = (days, fee) =>
      `<h2>Orders</h2>${
        [1, 2, 3, 4].map((n) => `<p>Clause ${n} stands.</p>`).join("")
      }<h2>Refunds</h2><p>Ask first.</p><p>Within ${days} days.</p><h2>Fees</h2><p>It costs ${fee} euros.</p>`;
    const change = await watchText(monitor, site, "terms", terms(30, 5));
    await change(terms(14, 5));
    await change(terms(14, 9));
    await app.press("Refunds: Within 30");
    await app.sees("unchanged lines");
    assert.deepEqual([await app.texts(".place"), await app.texts("del, ins")], [["Refunds"], ["30", "14"]]);
    await app.loses("Clause 2");
    await app.press("6 unchanged lines");
    await app.sees(/Orders\s+Clause 1[^]*Clause 4 stands.\s+Refunds\s+Ask first/);
    await app.press("Side by side");
    const [before, after] = await app.tab.$$eval(
      "del, ins",
      (all) => all.map((one) => one.getBoundingClientRect().top),
    );
    assert.equal(before, after);

    await app.press("Compare other versions");
    await app.sees("1 line came");
    await app.choose("To", "It costs 5");
    await app.sees("2 lines came");
    assert.deepEqual(await app.texts("del, ins"), ["30", "14", "5", "9"]);
    await app.go("/changes/1");
    await app.press("The page before");
    await app.sees(/Within 30 days.\s+Fees/);

    await monitor.ok("prune", "--keep", 0);
    await app.go("/changes/1");
    await app.sees("This is what the alert recorded");
    assert.deepEqual(await app.texts("del, ins"), ["30", "14"]);
    await app.press("Done");
    await app.sees("It costs 5 → 9");
    assert.deepEqual([app.path(), new Set(app.refusals())], ["/changes/2", new Set([410])]);
  },
);
