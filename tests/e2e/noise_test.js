import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";

const shop = (minutes, price) => page(`Updated ${minutes} minutes ago`, "Spade", `Price: ${price} euros`);

/** Takes a baseline of one page, and returns the result of checking another. */
async function change(monitor, site, before, after, ...options) {
  await monitor.ok("check", "--name", "shop", "--url", site.set("/", before), ...options);
  return monitor.ok("check", "--name", "shop", "--url", site.set("/", after));
}

e2e(
  "a silenced change is in the log with its reason and diff, and not in the inbox",
  async (monitor, site) => {
    const result = await change(monitor, site, shop(2, 20), shop(7, 20), "--noise", "auto");
    assert.partialDeepStrictEqual(result, { status: "changed_filtered", reason: "noise: relative time" });
    assert.partialDeepStrictEqual(
      (await monitor.log()).find(({ type }) => type === "changed_filtered").data,
      {
        reason: "noise: relative time",
        diff: { removed: ["Updated 2 minutes ago"], added: ["Updated 7 minutes ago"] },
      },
    );
    assert.deepEqual((await monitor.ok("inbox")).items, []);
  },
);

e2e("an alert leads with the real part of a change", async (monitor, site) => {
  await change(monitor, site, shop(2, 20), shop(7, 18), "--noise", "auto");
  const { items: [{ added }] } = await monitor.ok("inbox");
  assert.deepEqual(added, ["Price: 18 euros", "Updated 7 minutes ago"]);
});

e2e("with noise removal off, the alert gives a command that turns it on", async (monitor, site) => {
  assert.equal((await change(monitor, site, shop(2, 20), shop(7, 20))).status, "changed");
  const { items: [{ notes: [hint] }] } = await monitor.ok("inbox");
  assert.match(hint, /looks like noise \(relative time\)/);
  await monitor.ok(...hint.split(": monitor ")[1].split(" "));
  site.set("/", shop(9, 20));
  assert.equal((await monitor.ok("run", "--all")).results[0].status, "changed_filtered");
});

e2e("MONITOR_NOISE=auto turns it on for a new watch", async (monitor, site) => {
  await monitor.ok("add", site.set("/", shop(2, 20)), { env: { MONITOR_NOISE: "auto" } });
  await monitor.ok("run", "--all");
  site.set("/", shop(7, 20));
  assert.equal((await monitor.ok("run", "--all")).results[0].status, "changed_filtered");
});

e2e("a --when rule fires on what would be noise", async (monitor, site) => {
  const rules = ["--noise", "auto", "--when-number", ">1000"];
  assert.equal(
    (await change(monitor, site, page("990 views"), page("1010 views"), ...rules)).status,
    "changed",
  );
});

e2e("the watch's own history silences footer links that keep coming and going", async (monitor, site) => {
  const footer = (more) =>
    `${page("Spades")}<footer><ul><li><a href="/a">Imprint</a></li>${more}</ul></footer>`;
  const [short, long] = [
    footer(""),
    footer(`<li><a href="/b">Austria</a></li><li><a href="/c">Chile</a></li>`),
  ];
  assert.equal((await change(monitor, site, long, short, "--noise", "auto")).status, "changed");
  site.set("/", long);
  assert.equal((await monitor.ok("run", "--all")).results[0].reason, "noise: lines that come and go");
});
