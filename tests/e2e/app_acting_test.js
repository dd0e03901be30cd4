import assert from "node:assert/strict";
import { appTest, openApp } from "../support/app.js";
import { page, until } from "../support/site.js";

const MANY = 302;

/** Paused watches, which the server leaves alone. */
async function addMany(monitor, site) {
  const watches = Array.from({ length: MANY }, (_, i) => ({
    name: `many ${String(i).padStart(3, "0")}`,
    url: site.set(`/many/${i}`, page(`Page ${i}`)),
    paused: true,
    every: "1d",
    tags: i < 101 ? ["many", "some"] : ["many"],
    ...i < 2 && { headers: { Cookie: `session=${i}` } },
  }));
  Deno.writeTextFileSync(`${monitor.dir}/many.yaml`, JSON.stringify({ watches }));
  await monitor.ok("import", "many.yaml");
}

appTest("an action says what happened, and its undo reverses that alone", async (given) => {
  const { site, server, app, step } = given, { ok } = server;
  await using colleague = await openApp(server);
  /** A watch with a change for each of `fees` but the first. */
  async function watchFees(name, fees, options) {
    const url = site.set(`/${name}`, page(`${name} ${fees[0]}`));
    const { watch: { id } } = await ok("POST /watches", { name, url, every: "1d", tags: [name], ...options });
    await until(async () => (await ok(`GET /watches/${id}`)).hash);
    const change = (fee) => (site.set(`/${name}`, page(`${name} ${fee}`)), ok(`POST /watches/${id}/check`));
    for (const fee of fees.slice(1)) await change(fee);
    return { id, change };
  }
  const news = async (tag) =>
    (await ok(`GET /inbox/latest?tags=${tag}`)).items.map(({ gist }) => gist.at(-1)).join("");
  const total = async (query) => (await ok(`GET /watches?${query}`)).total;
  const toast = (words, who = app) => who.sees(words, { within: ".toasts" });
  const tick = async (label) => (await app.field(label)).click();
  const bulk = async (title) => (await app.tab.waitForSelector(`.bulk [title="${title}"]`)).click();
  const focus = () =>
    app.tab.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent");
  const fresh = (claim, work) => step(claim, async () => (await work(), await app.isSound()));

  await watchFees("Fee", [1, 2, 3, 4, 5, 6]);

  await fresh("a double click on Done is one Done, and one on Undo is one Undo", async () => {
    await app.go("/?tag=Fee");
    await app.press("Done: Fee 5 → 6");
    await app.loses("5 → 6", ".groups");
    await app.doubleClick("Done: Fee 4 → 5", () => app.loses("4 → 5", ".groups"));
    await app.press("Undo", 2);
    await toast("Undone: marking “Fee: Fee 4 → 5” as done.");
    assert.equal(await news("Fee"), "5432");
  });

  await fresh("undoing Done on a change returns to that change", async () => {
    await app.press("Fee 4 → 5");
    await app.sees("What changed");
    const path = app.path();
    await app.press("Done");
    await app.sees("3 → 4", { within: ".headline" });
    await app.press("Undo");
    await app.sees("4 → 5", { within: ".headline" });
    assert.equal(app.path(), path);
    await app.go("/?tag=Fee");
  });

  await fresh("a proxy's answer for a stopped server says that it cannot be reached", async () => {
    await app.tab.evaluate(() => {
      const real = fetch;
      globalThis.fetch = (path, init) => {
        if (!path.endsWith("/review")) return real(path, init);
        globalThis.fetch = real;
        return Promise.resolve(new Response("<h1>Bad Gateway</h1>", { status: 502 }));
      };
    });
    await app.press("Done: Fee 4 → 5");
    await toast("The server cannot be reached.");
  });

  await fresh("an undo that the network cut is offered again, and is still that action's", async () => {
    await app.press("Done: Fee 4 → 5");
    await app.loses("4 → 5", ".groups");
    await app.offline(async () => {
      await app.press("Undo");
      await toast(/Not undone: marking .* as done. The server cannot be reached/);
    });
    assert.equal(await news("Fee"), "432");
    await app.press("Undo");
    await toast(/^Undone: marking .* as done/);
    assert.equal(await news("Fee"), "5432");
  });

  await fresh("an undo whose answer was lost is harmless to repeat", async () => {
    await app.press("Done: Fee 4 → 5");
    await toast(/^Marked as done/);
    await app.tab.evaluate(() => {
      const real = fetch;
      globalThis.fetch = async (path, init) => {
        const response = await real(path, init);
        if (!path.endsWith("/reopen")) return response;
        globalThis.fetch = real;
        throw new TypeError("cut");
      };
    });
    await app.press("Undo");
    await toast("Not undone");
    await app.press("Undo");
    await toast("Undone already");
    assert.equal(await news("Fee"), "5432");
  });

  await fresh("the key for undoing waits for the action that was pressed just before it", async () => {
    await app.sees("4 → 5", { within: ".groups" });
    await app.tab.evaluate(() => {
      document.querySelector(".item a").focus();
      for (const key of "ez") {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
    });
    await toast(/^Undone: marking .* as done/);
    assert.equal(await news("Fee"), "5432");
  });

  await fresh("what a colleague has done already is said so, and is not the reader's to undo", async () => {
    const [{ seq }] = (await ok("GET /inbox/latest?tags=Fee")).items;
    for (const one of [app, colleague]) await one.go(`/changes/${seq}?tag=Fee`);
    await app.sees("4 → 5");
    // Its pulse stops, so that it goes on showing the change as new.
    await app.tab.evaluate(() => {
      const real = fetch;
      globalThis.fetch = (path, init) => path.includes("/pulse") ? new Promise(() => {}) : real(path, init);
      return new Promise((resolve) => setTimeout(resolve, 1_200));
    });
    await colleague.press("Done");
    await toast("Marked as done", colleague);
    await app.press("Done");
    await toast("It was done already.");
    assert.equal(await app.text(".toasts").then((text) => text.includes("Undo")), false);
  });

  await fresh("a reader who opens a change keeps the filter, and comes back to their row", async () => {
    const rent = await watchFees("Rent", [1, 2]);
    await watchFees("Tax", [1, 2]);
    await rent.change(3);
    await app.go("/?tag=Rent");
    await app.press("Rent 2 → 3");
    await app.sees("What changed");
    await app.offline(async () => {
      await app.tab.keyboard.press("e");
      await toast("cannot be reached");
    });
    await app.sees("2 → 3", { within: ".headline" });
    await app.tab.keyboard.press("j");
    await app.sees("Rent 1 → 2", { within: ".headline" });
    await app.tab.click("a.back");
    await until(async () => (await focus()).includes("Rent 2 → 3"));
    assert.equal(app.path(), "/?tag=Rent");
  });

  await fresh("a list is found again with its filter, its page and its scroll", async () => {
    await app.go("/watches?tag=many&page=2");
    await app.press("many 090");
    await app.sees("Last checked");
    await app.tab.click("a.back");
    await until(async () => await focus() === "many 090");
    assert.equal(app.path(), "/watches?tag=many&page=2");
    assert.ok(await app.tab.evaluate("scrollY") > 1000);
  });

  await fresh(
    "checking paused watches, or taking off a tag that none has, says that nothing was done",
    async () => {
      await app.go("/watches?tag=some");
      await tick("Select all on this page");
      await bulk("Check now");
      await toast(/^50 watches are paused, and were not checked.\s+Dismiss$/);
      await until(async () => await focus() === "Select all on this page");
      await tick("Select all on this page");
      await bulk("Tag");
      await app.fill("Tag", "nobody's");
      await app.press("Take it off");
      await toast(/^50 watches did not have that tag.\s+Dismiss$/);
    },
  );

  await fresh("all 101 but one are 100, and undoing spares a watch that had the tag before", async () => {
    await ok("PATCH /watches/3", { tags: ["many", "some", "kept"] });
    await tick("Select all on this page");
    await app.press("Select all 101");
    await tick("Select many 001");
    await app.sees("100 selected, 51 on other pages");
    await app.offline(async () => {
      await bulk("Pause");
      await toast("cannot be reached");
    });
    await bulk("Tag");
    await app.fill("Tag", "kept");
    await app.press("Add it", 2);
    await toast("Tagged 99 watches. 1 watch had that tag already.");
    assert.deepEqual([await total("tags=kept"), (await ok("GET /watches/2")).tags], [100, ["many", "some"]]);
    await app.press("Undo");
    await toast("Undone: tagging 99 watches.");
    assert.equal(await total("tags=kept"), 1);
  });

  await fresh(
    "a row that leaves the view leaves the selection, and an undo spares a colleague's times",
    async () => {
      for (const n of [4, 5, 6]) await tick(`Select many 00${n}`);
      await app.sees("3 selected");
      await ok("PATCH /watches/5", { tags: ["many"] });
      await app.sees("2 selected");
      await bulk("How often");
      await app.press("Save");
      await toast("Set the times of 2 watches.");
      await ok("PATCH /watches/7", { every: "5m" });
      await app.press("Undo");
      await toast("Undone, but for what has changed since");
      const everies = await Promise.all([5, 6, 7].map(async (id) => (await ok(`GET /watches/${id}`)).every));
      assert.deepEqual(everies, ["1d", "1d", "5m"]);
    },
  );

  await fresh("a followed link among the selected does not keep the rest from being paused", async () => {
    const index = site.set("/index", `<h1>Papers</h1><p>All of them.</p><a href="/gone/1.html">One</a>`);
    await ok("POST /watches", { name: "papers", url: index, follow: ["/gone/"], every: "1d" });
    await ok("POST /watches", { name: "lost", url: `${site.origin}/gone/lost`, every: "1d" });
    await app.go("/watches?view=trouble&q=gone");
    await until(async () => (await app.texts("tbody tr")).length === 2);
    await tick("Select all on this page");
    await bulk("Pause");
    await toast("Paused 1 watch. 1 watch is a followed link");
    assert.equal(await total("view=paused&search=lost"), 1);
  });

  await fresh("removing 302 watches asks first, and names what cannot be undone", async () => {
    await app.go("/watches?tag=many");
    await tick("Select all on this page");
    await app.press("Select all 302");
    await bulk("Remove");
    await app.sees(
      /Remove 302 watches\?[^]*2 of them hold passwords or cookies, and erasing those cannot be undone/,
    );
    await app.isSound();
    await app.tab.keyboard.press("Enter");
    await app.loses("Remove 302 watches?");
    assert.equal(await total("view=removed"), 0);
    await bulk("Remove");
    await app.press("Remove 302 watches", 2);
    await toast("Removed 302 watches.");
    await app.press("Undo");
    await toast(/^Undone: removing 302 watches.\s+Dismiss$/);
    assert.equal(await total("tags=many"), MANY);
  });

  await fresh("an edit on a stale copy does not overwrite a colleague's, and nor does an undo", async () => {
    const watch = () => ok("GET /watches/10");
    for (const one of [app, colleague]) await one.go("/watches/10/edit");
    await app.fill("Name", "Mine");
    await colleague.fill("Name", "Theirs");
    await colleague.fill("Tags", "legal");
    await colleague.press("Save");
    await toast("Saved.", colleague);
    // The draft remembers what it was typed over.
    await app.tab.reload();
    await app.press("Save");
    assert.match(await app.faultOf("Name"), /^Somebody changed “Name” meanwhile.* is now “Theirs”/);
    assert.deepEqual([(await watch()).name, await app.value("Name"), await app.value("Tags")], [
      "Theirs",
      "Mine",
      "legal",
    ]);
    await app.isSound();
    await app.press("Save");
    await toast("Saved.");
    await colleague.tab.keyboard.press("z");
    await toast("Not undone: your edit of “Theirs”. Somebody changed “Name”", colleague);
    assert.deepEqual([(await watch()).name, (await watch()).tags], ["Mine", ["legal"]]);
    await app.press("Undo");
    await toast("Undone");
    assert.equal((await watch()).name, "Theirs");
    assert.deepEqual([app.refusals(), colleague.refusals(), colleague.complaints], [[409], [409], []]);
  });
}, { before: addMany });
