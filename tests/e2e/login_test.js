import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";

const FORM = `<form><input name="user"><input type="password"><button>Sign in</button></form>`;
const SURE = `<title>Sign in</title><h1>Sign in</h1>${FORM}`;
const DOUBTFUL = `<title>Tennis club</title><h1>Welcome</h1><p>The courts are open all summer.</p>${FORM}`;
const account = (heading, balance) =>
  `<title>Tennis club</title><h1>${heading}</h1><p>Your balance is ${balance}.</p>`;

e2e(
  "a login takes a quiet first look only if all that the watch had read was the gate",
  async (monitor, site) => {
    const cases = {
      sure: [SURE, account("Account", 10), "baseline_created"],
      "with a new target too": [SURE, account("Account", 10), "baseline_created", "--target", "p"],
      "in doubt, and another page comes": [DOUBTFUL, account("Account", 10), "baseline_created"],
      "in doubt, and the same page comes": [DOUBTFUL, account("Welcome", 10), "changed"],
    };
    for (const [i, [name, [gate, inside, status, ...flags]]] of Object.entries(cases).entries()) {
      const url = site.set(`/${i}`, ({ headers }) => headers.cookie === "id=right" ? inside : gate);
      const { notes } = await monitor.ok("check", url, "--name", name);
      assert.match(notes.join(), gate === SURE ? /is a sign-in/ : /may be a sign-in/, name);
      await monitor.ok("edit", name, "--header", "Cookie: id=right", ...flags);
      assert.equal((await monitor.ok("check", name)).status, status, name);
    }
    assert.ok((await monitor.ok("verify")).ok);
  },
);

e2e("a page that opens by itself after a wrong cookie is still a change", async (monitor, site) => {
  const url = site.set("/", SURE);
  await monitor.ok("check", url);
  await monitor.ok("edit", url, "--header", "Cookie: id=wrong");
  assert.ok((await monitor.ok("check", url)).blind);
  site.set("/", account("Tickets", 10));
  assert.equal((await monitor.ok("check", url)).status, "changed");
});
