import assert from "node:assert/strict";
import { appTest } from "../support/app.js";
import { page, startSite, until } from "../support/site.js";
import { listPage, OLD_JOBS, productPage } from "../support/things.js";

const SIGN_IN =
  `<!doctype html><title>Sign in</title><h1>Sign in</h1><form><label>Email <input name="user"></label>
  <label>Password <input type="password"></label><button>Sign in</button></form>`;
const account = (balance) =>
  `<!doctype html><title>Account</title><h1>Your account</h1><p>Your balance is ${balance} euros.</p>
  <p>Statements come on the first day of each month.</p><p>Write to us if anything is amiss.</p>`;

appTest("a form saves what it shows, and a signed-out watch is one step from its page", async (given) => {
  const { site, server, app, step } = given, { ok } = server;
  const fresh = (claim, work) => step(claim, async () => (await work(), await app.isSound()));
  const toast = (words) => app.sees(words, { within: ".toasts" });
  const check = (id) => ok(`POST /watches/${id}/check`);
  const kinds = async (id) => (await ok(`GET /inbox?watch_id=${id}`)).items.map(({ kind }) => kind);
  async function add(name, url, options) {
    const { watch: { id } } = await ok("POST /watches", { name, url, every: "1d", ...options });
    await until(async () => (await ok(`GET /watches/${id}`)).last_checked_at);
    return id;
  }
  async function look(url) {
    await app.go("/add");
    await app.fill("Address of a page", url);
    await app.sees("Start watching");
  }
  async function start() {
    await app.press("Start watching", 2);
    await toast("Watching.");
    return await ok(`GET ${app.path()}`);
  }
  const type = async (label, text) => {
    await (await app.field(label)).click({ count: 3 });
    await app.tab.keyboard.type(text);
  };
  /** A page for whoever has the current session. */
  function members(path) {
    const gate = { session: "one", balance: 10 };
    gate.url = site.set(
      path,
      ({ headers }) =>
        headers.cookie?.split("; ").includes(`session=${gate.session}`)
          ? { headers: { "set-cookie": `session=${gate.session}` }, body: account(gate.balance) }
          : SIGN_IN,
    );
    return gate;
  }
  async function signIn(cookie) {
    await app.fill("Cookie", cookie);
    await app.press("Sign in and check", 2);
  }

  await fresh("a slip in Headers or Steps shows beside its field, and the form stays", async () => {
    await look(site.set("/slip", page("Open until 6")));
    await app.fill("Name", "Hours");
    await app.press("How the page is fetched");
    await app.fill("Request headers", "no colon");
    await app.press("Look at it");
    assert.match(await app.faultOf("Request headers"), /like Cookie: name=value/);
    await app.press("A part of it");
    assert.match(await app.faultOf("Request headers"), /like Cookie: name=value/);
    await app.go(`/add?url=${encodeURIComponent(`${site.origin}/slip`)}`);
    await app.press("How the page is fetched");
    await app.press("Open it in a browser");
    await app.fill("Steps in the browser", "clack #more");
    await app.press("Look at it");
    assert.match(await app.faultOf("Steps in the browser"), /clack|step/);
    assert.equal(await app.value("Name"), "Hours");
    await app.isSound();
    await app.press("Open it in a browser");
    const { name, steps, adapter } = await start();
    assert.deepEqual([name, steps, adapter, app.refusals()], ["Hours", undefined, "direct", [400]]);
  });

  await fresh(
    "correcting the address keeps the details, and the box's address is the one saved",
    async () => {
      await look(`${site.origin}/tpyo`);
      await app.fill("Name", "Prices");
      await app.fill("Tags", "shop");
      await app.fill("Address of a page", site.set("/typo", page("Tea costs 3")));
      await app.sees("Tea costs 3");
      assert.equal(await app.value("Name"), "Prices");
      await type("Address of a page", site.set("/right", page("Tea costs 4")));
      await app.sees("The new address is the one to be watched");
      const { name, tags, url } = await start();
      assert.deepEqual([name, tags, url], ["Prices", ["shop"], `${site.origin}/right`]);
    },
  );

  await fresh(
    "a list's word is not saved with a part, and what was typed in a fold shows beside the picker",
    async () => {
      await look(site.set("/jobs", listPage([...OLD_JOBS, ["Cook", "/4"], ["Driver", "/5"]])));
      await app.press("Its new listings");
      await app.fill("Only items that contain", "Cook");
      await app.press("What counts as a change");
      await app.fill("Ignore items", "Intern");
      await app.press("A part of it");
      await app.point("Driver");
      await app.loses("The whole page, until");
      assert.equal(await app.value("Ignore lines"), "Intern");
      await app.fill("Ignore lines", "");
      const { where, match, ignore, type } = await start();
      assert.deepEqual([where, match, ignore, type], [undefined, undefined, undefined, undefined]);
    },
  );

  await fresh("an edit that was left is marked on return, and can be discarded", async () => {
    const id = await add("Menu", site.set("/menu", page("Soup")));
    await app.go(`/watches/${id}/edit`);
    await app.fill("Name", "Abandoned");
    await app.loses("did not save");
    await app.tab.click("a.back");
    await app.press("Edit");
    await app.sees("changes that you made earlier and did not save");
    await app.isSound();
    await app.press("Discard them");
    await app.loses("did not save");
    await app.press("Save");
    await toast("Nothing was changed.");
    assert.equal((await ok(`GET /watches/${id}`)).name, "Menu");
  });

  await fresh(
    "secrets that were not retyped are kept, and an edit that would erase them asks first",
    async () => {
      await using other = await startSite();
      const url = site.set("/private", page("Hello"));
      const id = await add("Private", url, { headers: { "X-Key": "k1" }, basic_auth: "ann:pw" });
      await app.go(`/watches/${id}/edit`);
      await app.fill("Request headers", "X-Key: (secret)2");
      await app.press("Save");
      assert.match(await app.faultOf("Request headers"), /^Leave \(secret\) as it is/);
      await app.fill("Request headers", "X-Key: (secret)\nX-More: m");
      await app.fill("Address", other.set("/private", page("Hello")));
      await app.press("Save");
      await app.sees("erases what is saved under “Request headers” and “User name and password”");
      await app.press("Cancel");
      await app.fill("Address", url);
      await app.press("Save");
      await toast("Saved.");
      await check(id);
      const { headers } = site.requests.findLast(({ path }) => path === "/private");
      assert.deepEqual([headers["x-key"], headers["x-more"], headers.authorization], [
        "k1",
        "m",
        `Basic ${btoa("ann:pw")}`,
      ]);
      assert.deepEqual([other.requests, app.refusals()], [[], [400]]);
    },
  );

  await fresh(
    "a watch that began at a sign-in gets its cookie from its alert, and its first look is quiet",
    async () => {
      const gate = members("/never-in"), id = await add("Never in", gate.url);
      const [{ seq }] = (await ok(`GET /inbox?watch_id=${id}`)).items;
      await app.go(`/changes/${seq}`);
      await app.press("Sign it in");
      await signIn("one");
      assert.match(await app.faultOf("Cookie"), /^A cookie looks like/);
      await signIn("session=wrong");
      await app.sees("still does not let the watch in");
      await app.isSound();
      await signIn(`curl '${gate.url}' -H 'accept: */*' -b 'theme=dark; session=one'`);
      await toast("Signed in. That was its first look.");
      assert.deepEqual(await kinds(id), ["failing", "recovered"]);
      gate.balance = 20;
      assert.equal((await check(id)).status, "changed");
    },
  );

  await fresh("what changed while a watch was signed out is told once it is signed in again", async () => {
    const gate = members("/was-in");
    const id = await add("Was in", gate.url, {
      headers: { cookie: "session=one" },
      cookies: true,
      fail_after: 1,
    });
    Object.assign(gate, { session: "two", balance: 99 });
    await check(id);
    await app.go(`/watches/${id}`);
    await app.press("Sign it in");
    await signIn("Cookie: session=two");
    await app.sees("10 → 99", { within: ".headline" });
    assert.deepEqual(await kinds(id), ["failing", "recovered", "changed"]);
  });

  await fresh("Add offers the same step, and a page that wants a password asks for that", async () => {
    const isAnn = ({ headers }) => headers.authorization === `Basic ${btoa("ann:pw")}`;
    await look(site.set("/staff", (request) => isAnn(request) ? page("The rota") : { status: 401 }));
    await app.press("Sign it in");
    await app.fill("User name", "ann");
    await app.fill("Password", "pw");
    await app.press("Sign in and check");
    await app.sees("The rota");
    assert.equal((await start()).basic_auth, "(secret)");
  });

  await fresh("“Below an amount” says when the price is below it already", async () => {
    await look(site.set("/kettle", productPage({ price: 45 })));
    await app.choose("Price", "Below an amount");
    await app.fill("Amount", "40");
    await app.loses("already");
    await app.fill("Amount", "50");
    await app.sees("The price is below that already, at €45");
    await start();
    await app.sees(/falls below €50[^]*below that already/);
  });

  await fresh(
    "the trial of an edit says what the added alerts would have said, and which rules hold already",
    async () => {
      const show = (guests) => site.set("/hall", page("The hall is open", `${guests} guests`));
      const id = await add("Hall", show(3), { ignore: ["guests"] });
      show(4);
      await check(id);
      await app.go(`/watches/${id}/edit`);
      await app.fill("Ignore lines", "");
      await app.sees(/added 1 alert[^]*Added .*3 → 4 guests/, { within: ".trial" });
      await app.fill("When these words appear", "open");
      await app.sees('"open" is already there', { within: ".trial" });
    },
  );

  await fresh("an address that the server may not fetch is explained with no flag", async () => {
    await using plain = await startSite({ tls: false });
    await look(plain.set("/", page("Hello")));
    await app.sees("Whoever runs this server can allow plain HTTP");
  });
});
