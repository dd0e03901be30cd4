/** What `check`, `preview` and `list` say to somebody who has read only the guide. */
import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { page, until } from "../support/site.js";
import { listPage, productPage } from "../support/things.js";

const JOBS = listPage([1, 2, 3, 4, 5, 6].map((id) => [`Baker for shop number ${id}`, `/jobs/${id}`]));
const SIGN_IN =
  "<title>Sign in</title><h1>Sign in</h1><form><input name=user><input type=password name=pw><button>Sign in</button></form>";

e2e("a check names what it replaced, and the conditions that outlast a new choice", async (monitor, site) => {
  const define = ["check", site.set("/", JOBS), "--auto", "--name", "jobs"];
  await monitor.ok(...define, "--where", "contains baker");
  assert.match(
    (await monitor.run(...define, "--type", "list")).stdout,
    /--where still holds, until you unset it: "contains baker"/,
  );
  const edit = ["check", "jobs", "--where", "contains shop"];
  assert.deepEqual((await monitor.ok(...edit)).notes, [
    'The option where is now "contains shop", in place of "contains baker".',
  ]);
  assert.equal((await monitor.ok(...edit)).notes, undefined);
  const quiet = await monitor.run("check", "jobs", "--unset", "where", "--quiet");
  assert.deepEqual([quiet.code, quiet.stdout, quiet.stderr], [0, "", ""]);
});

e2e(
  "a check that fails still names the address and options that went, and no secret",
  async (monitor, site) => {
    const old = site.set("/old", page("a")), url = site.set("/new", { status: 500 });
    const first = ["check", "--name", "w", "--url", old, "--target", "p", "--header", "Cookie: hunter2"];
    await monitor.ok(...first);
    assert.equal((await monitor.ok(...first)).notes, undefined);
    const { status, notes } = await monitor.json(
      "check",
      "--name",
      "w",
      "--url",
      url,
      "--header",
      "Cookie: hunter3",
    );
    assert.equal(status, "failed");
    assert.deepEqual(notes.toSorted(), [
      "The option header has a new value.",
      'The option target is dropped. It was "p".',
      `The option url is now "${url}", in place of "${old}".`,
    ]);
    assert.deepEqual((await monitor.json("check", "w", "--unset", "header")).notes, [
      'The option header is dropped. It was {"Cookie":"(secret)"}.',
    ]);
  },
);

e2e(
  "--auto takes no name from a working watch, but lets a wrong address be corrected",
  async (monitor, site) => {
    const check = (url) => monitor.json("check", url, "--auto", "--name", "shop");
    const kettle = site.set("/kettle", productPage({ price: 5 }));
    await check(site.set("/ketle", { status: 404 }));
    assert.match((await monitor.run("list")).stdout, /shop +last check failed/);
    assert.equal((await check(kettle)).status, "baseline_created");
    const { error } = await check(site.set("/policy", page("Our policy")));
    assert.equal(error.code, "watch_exists");
    assert.ok(error.message.includes(kettle));
    assert.equal((await monitor.ok("list")).watches[0].url, kettle);
    assert.match((await monitor.run("check", "shpo")).stderr, /Did you mean "shop"\?/);
  },
);

e2e("a first check that is signed out leads with that, and with its alert", async (monitor, site) => {
  const { code, stdout } = await monitor.run("check", site.set("/", SIGN_IN), "--auto", "--name", "club");
  assert.equal(code, 0);
  assert.match(stdout, /^club: cannot see .*notification 1.*\n {2}The watch is signed out/);
  assert.match((await monitor.run("list")).stdout, /club +cannot see/);
});

e2e("noise alone is no real change, and beside one it is marked and not counted", async (monitor, site) => {
  const posted = (minutes, day = "Tuesday") =>
    site.set("/", page(`The trip is on ${day}.`, `Updated ${minutes} minutes ago`));
  await monitor.ok("check", posted(5), "--name", "w", "--noise", "auto");
  posted(9);
  assert.equal((await monitor.run("check", "w")).stdout, "w: no real change, only noise: relative time\n");
  posted(12, "Friday");
  const { stdout } = await monitor.run("check", "w");
  assert.match(stdout, /Tuesday → Friday\n[^]*\(less important\)\n {2}- Updated 9 minutes/);
});

e2e("a preview of a list does not pass off other ways as the one that it shows", async (monitor, site) => {
  const url = site.set("/", `<link rel="alternate" type="application/rss+xml" href="/feed">${JOBS}`);
  const { stderr } = await monitor.run("preview", url, "--type", "list");
  assert.match(stderr, /To watch it as shown, give the same options to monitor check. Other ways:/);
});

e2e("an interrupted check says what it has saved, and a preview that it was one", async (monitor, site) => {
  const url = site.set("/slow", () => new Promise(() => {}));
  const interrupted = async (...args) => {
    const asked = site.requests.length, child = monitor.spawn(args);
    await until(() => site.requests.length > asked);
    child.kill("SIGINT");
    return (await child.done).stderr;
  };
  assert.match(await interrupted("check", url, "--auto"), /interrupted. Nothing was saved/);
  assert.deepEqual((await monitor.ok("list")).watches, []);
  await monitor.ok("add", url, "--name", "w", "--target", "p");
  assert.match(await interrupted("check", "w", "--target", "h1"), /interrupted.*"h1", in place of "p"/);
  assert.match(await interrupted("preview", url), /The preview was interrupted/);
});
