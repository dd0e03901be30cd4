import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { addPeople, signIn } from "../support/people.js";
import { page } from "../support/site.js";

/** A watch that only the command line checks, and that has seen these texts. Gives the way to show it another. */
async function watching(monitor, site, name, ...texts) {
  const show = async (text) => {
    const url = site.set(`/${name}`, page("Welcome to the lodge", ...[text].flat(), "We are open all year"));
    return (await monitor.json("check", url, "--name", name, "--every", "1d")).status;
  };
  for (const text of texts) await show(text);
  return show;
}
const newSeqs = async (monitor) => (await monitor.ok("inbox")).items.map(({ seq }) => seq);
const chosen = (app) =>
  app.tab.$eval("input:checked", (input) => input.labels[0].innerText.split("\n")[0].trim());

appTest("one mute is enough, and keeps the promise that it makes", async ({ monitor, site, app, step }) => {
  const open = async () => (await app.press("Don't tell me about this again"), app.sees("spared you"));
  await step(
    "a weather word, a quote and a total: any value is chosen, and the twins are done too",
    async () => {
      const pages = {
        sky: ["sunny", "cloudy", "light rain", "fog"].map((word) => `Weather: ${word}`),
        quote: [
          "“Well begun is half done, as they say.”",
          "“No rain, no flowers in the garden.”",
          "“Every mile has a first step.”",
        ],
        fund: ["12,340", "12,890", "13,005"].map((sum) => `Raised so far: $${sum}`),
      };
      for (const [name, texts] of Object.entries(pages)) {
        const show = await watching(monitor, site, name, ...texts.slice(0, -1));
        await app.go("/");
        await open();
        assert.equal(await chosen(app), "Any value here");
        if (name === "sky") await app.isSound();
        await app.press("Don't tell me");
        await app.sees(
          name === "sky"
            ? "Muted any value here, for everybody. 1 other like it is done too."
            : "Muted any value here",
        );
        assert.deepEqual([await show(texts.at(-1)), await newSeqs(monitor)], ["changed_filtered", []]);
      }
    },
  );

  await step("a price: only these values are chosen, and m, Enter mutes", async () => {
    const show = await watching(monitor, site, "room", "A night: $80", "A night: $95");
    await app.sees("$95");
    for (const key of ["j", "m", "Enter"]) await app.tab.keyboard.press(key);
    await app.sees("Muted these values, for everybody. A new value still alerts.");
    assert.deepEqual([await show("A night: $80"), await show("A night: $70")], [
      "changed_filtered",
      "changed",
    ]);
  });

  await step("the other choice shows what it covers, and its undo gives the narrower mute back", async () => {
    const mutes = async () => (await monitor.ok("list")).watches.find(({ name }) => name === "room").mutes;
    const before = await mutes();
    await open();
    await app.press("Exactly what is muted");
    await app.sees("A night: ${amount}");
    await app.press("Only these values");
    await app.sees("{80|95|70}");
    await app.press("Don't tell me");
    await app.sees("all caught up");
    await app.press("Undo");
    await app.sees("Undone");
    assert.deepEqual([await mutes(), (await newSeqs(monitor)).length], [before, 1]);
  });
});

appTest(
  "a mute goes by its id, and says whom it affects and who made it",
  async ({ monitor, site, server, app, step }) => {
    const at = (
      guests,
      cars,
      boats,
    ) => [`${guests} guests`, "Parking", `${cars} cars`, "Harbour", `${boats} boats`];
    await watching(monitor, site, "lodge", at(1, 1, 1), at(2, 1, 1), at(2, 2, 1), at(2, 2, 2));
    await addPeople(monitor, { ada: "admin" });
    const ada = await signIn(server, "ada");
    const patterns = async () => (await monitor.ok("list")).watches[0].mutes.map(({ pattern }) => pattern);

    await step("an undo leaves the mute that a colleague has added since", async () => {
      await app.go("/changes/1");
      await app.press("Don't tell me about this again");
      await app.sees("for everybody who uses this server");
      await app.press("Don't tell me");
      await app.sees("Muted for everybody");
      await ada("POST /inbox/2/mute", {});
      await app.press("Undo");
      await app.sees("Undone");
      assert.deepEqual(await patterns(), ["{number} cars"]);
    });

    await step("a double click on Tell me again removes one", async () => {
      await ada("POST /inbox/3/mute", {});
      await app.go("/watches/1");
      await app.sees(/cars[^]*For everybody\. Asked for by ada/);
      const { x, y } = await (await app.tab.$(".mutes button")).evaluate((
        button,
      ) => (button.scrollIntoView({ block: "center" }), button.getBoundingClientRect().toJSON()));
      await app.tab.mouse.click(x + 8, y + 8);
      await app.loses("{number} cars", ".mutes");
      await app.tab.mouse.down({ clickCount: 2 });
      await app.tab.mouse.up({ clickCount: 2 });
      await app.press("Undo");
      await app.sees("Undone");
      assert.deepEqual(await patterns(), ["{number} boats", "{number} cars"]);
    });

    await step("removing by id is harmless to repeat, and an id that never was is refused", async () => {
      const [id] = /\bm[\da-f]{8}\b/.exec((await monitor.run("list")).stdout);
      for (const removed of [1, 0]) {
        assert.equal((await monitor.ok("unmute", "lodge", id)).removed.length, removed);
      }
      assert.equal((await monitor.json("unmute", "lodge", "m00000000")).error.code, "unknown_mute");
      assert.deepEqual(await patterns(), ["{number} cars"]);
    });
  },
);

appTest(
  "the inbox leads with what is important, and keeps its reader's place",
  async ({ monitor, site, app, step }) => {
    const terms = await watching(
      monitor,
      site,
      "terms",
      "The fee is $20 a month.",
      "The fee is $25 a month.",
    );
    await watching(monitor, site, "rent", "The deposit is $200.", "The deposit is $300.");
    await terms("The fee is $30 a month.");
    await watching(monitor, site, "forum", "189 guests online", "87 guests online");
    await watching(monitor, site, "about", "Our rooms are bright.", "Our rooms are airy.");
    const groups = () => app.tab.$$eval(".group h2", (names) => names.map(({ innerText }) => innerText));

    await step("the important ones are first and marked, and the minor one is folded", async () => {
      await app.sees(/Important an amount changed[^]*airy[^]*1 minor change/);
      assert.deepEqual(await groups(), ["terms", "rent", "about"]);
      await app.isSound();
    });

    await step("Done on a group's top row leaves the group where it is", async () => {
      await app.press("Done");
      await app.loses("$30 a month", ".groups");
      assert.deepEqual(await groups(), ["terms", "rent", "about"]);
    });

    await step("it can be sorted by time, and filtered", async () => {
      await app.press("Sort by time");
      await app.sees(/airy[^]*87[^]*\$25/);
      await app.press("Minor");
      await app.loses("airy");
      assert.deepEqual(await groups(), ["forum"]);
    });

    await step("All done leaves what is folded, which then shows", async () => {
      await app.go("/");
      await app.sees("1 minor change");
      await app.press("All done");
      await app.sees("87 guests");
      assert.deepEqual(await newSeqs(monitor), [4]);
    });

    await step("a channel's form asks for a least importance, which an export keeps", async () => {
      await monitor.ok(
        "channel",
        "add",
        "hook",
        site.set("/hook", { status: 204 }),
        "--min-importance",
        "normal",
      );
      await app.go("/alerts");
      await app.sees("All but minor changes");
      await app.press("Edit");
      await app.choose("Which changes", "Only important");
      await app.press("Save");
      await app.sees("Saved");
      assert.match((await monitor.run("export")).stdout, /min_importance: high/);
    });
  },
);
