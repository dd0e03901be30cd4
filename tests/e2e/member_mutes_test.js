import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { startServer } from "../support/served.js";
import { page } from "../support/site.js";

const A = "depots › /depots/a";

/** Two depots with a count each. `tick` changes both counts, and gives the alerts. */
async function depots(monitor, site) {
  let parcels = 10;
  for (const id of ["a", "b"]) {
    site.set(`/depots/${id}`, () => page(`Depot ${id}`, `Parcels waiting: ${parcels}`, "Open on weekdays"));
  }
  const link = (...ids) =>
    site.set("/", page("Depots", ...ids.map((id) => `<a href="/depots/${id}">Depot</a>`)));
  await monitor.ok("check", link("a", "b"), "--name", "depots", "--follow", "depots/");
  const tick = async () => {
    parcels++;
    const { results } = await monitor.ok("run", "--host-delay", 0);
    return results.filter(({ status, name }) => status === "changed" && name !== "depots");
  };
  return { link, tick, alerting: async () => (await tick()).map(({ url }) => url.at(-1)) };
}

e2e("a member's mute is its own, and lasts until it is removed", async (monitor, site) => {
  const { link, tick, alerting } = await depots(monitor, site);
  const [{ notification_seq }] = await tick();
  assert.equal((await monitor.ok("mute", notification_seq)).name, A);
  assert.deepEqual(await alerting(), ["b"]);

  link("b");
  await tick();
  await monitor.ok("edit", "depots", "--tag", "post");
  link("a", "b");
  assert.deepEqual(await alerting(), ["b"]);
  await monitor.ok("edit", "depots", "--ignore", "Advertisement");
  assert.deepEqual(await alerting(), ["b"]);
  const { stdout } = await monitor.run("list", "depots");
  assert.deepEqual(stdout.match(/^Muted on .*/gm), [`Muted on ${A}:`]);
  assert.equal((await monitor.json("edit", A, "--tag", "other")).error.code, "usage");

  await monitor.ok("unmute", notification_seq);
  assert.deepEqual(await alerting(), ["a", "b"]);
  await monitor.ok("verify");
});

e2e("a parent's mute holds for every member, whichever alert it came from", async (monitor, site) => {
  const { tick, alerting } = await depots(monitor, site);
  const [{ notification_seq }] = await tick();
  const { mutes: [{ rule }] } = await monitor.ok("mute", notification_seq, "--dry-run");
  await monitor.ok("edit", "depots", "--mute", JSON.stringify(rule));
  assert.deepEqual((await monitor.ok("unmute", A)).removed, []);
  assert.deepEqual(await alerting(), []);
  assert.equal((await monitor.ok("unmute", notification_seq)).name, "depots");
  assert.deepEqual(await alerting(), ["a", "b"]);
});

e2e("the app can take a member's mute away, and put it back", async (monitor, site) => {
  const { tick, alerting } = await depots(monitor, site);
  await monitor.ok("mute", (await tick())[0].notification_seq);
  await using server = await startServer(monitor);
  const { mutes } = await server.ok("GET /watches/2");
  assert.equal((await server.ok("DELETE /watches/2/mutes/1")).left, 0);
  await server.ok("PATCH /watches/2", { mutes });
  assert.deepEqual(await alerting(), ["b"]);
});

e2e(
  "a parent's mute that was removed through a member goes back to the whole section",
  async (monitor, site) => {
    const { alerting } = await depots(monitor, site);
    const links = ["a", "b"].map((id) => `<a href="/depots/${id}">Depot</a>`);
    let seq;
    for (const parcels of [1, 2]) {
      site.set("/", page("Depots", ...links, `Parcels waiting: ${parcels}`));
      seq = (await monitor.ok("check", "depots")).notification_seq;
    }
    const [{ id }] = (await monitor.ok("mute", seq, "--values", "any")).mutes;
    await alerting();
    await using server = await startServer(monitor);
    const holders = async () =>
      await Promise.all(
        [1, 2, 3].map(async (watch) => (await server.ok(`GET /watches/${watch}`)).muted.length),
      );
    const { undo } = (await server.ok("PATCH /watches/2/mutes", { remove: [id] })).effect;
    assert.deepEqual(await holders(), [0, 0, 0]);
    for (const { input: { id, ...input } } of undo) await server.ok(`PATCH /watches/${id}/mutes`, input);
    assert.deepEqual(await holders(), [1, 1, 1]);
  },
);

e2e("the undo of a mute that a colleague has widened says so, and changes nothing", async (monitor, site) => {
  const tell = async (state) =>
    (await monitor.ok(
      "check",
      site.set("/p", page("The depot", `Gate is ${state}`, "Weekdays")),
      "--every",
      "1d",
    ))
      .notification_seq;
  await tell("open");
  await using server = await startServer(monitor);
  const mute = async (state) => await server.ok(`POST /inbox/${await tell(state)}/mute`, { values: "these" });
  const undo = async ({ effect: { undo: [{ input: { id, ...input } }] } }) => {
    const { done, skipped } = (await server.ok(`PATCH /watches/${id}/mutes`, input)).effect;
    return [done.length, ...skipped.map(({ reason }) => reason)];
  };
  const mine = await mute("shut"), theirs = await mute("jammed");
  assert.equal(theirs.mutes[0].change, "widened");
  const outcomes = [];
  for (const one of [mine, theirs, theirs, mine, mine]) outcomes.push(await undo(one));
  assert.deepEqual(outcomes, [[0, "changed"], [2], [0, "already"], [1], [0, "already"]]);
});
