/** A link that passes from one item of a list to another. */
import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { alerted, framed, watching } from "../support/watched_pages.js";

const BAKER = ["Night baker", "Bread and rolls for our shops"];
const WELDER = ["Pipe welder", "Steel work at the shipyard"];

/** Three jobs that stay, and `job` under the link `/jobs/ID`. */
function board(id, job) {
  const all = [[11, "Van driver", "Parcels"], [12, "Ward nurse", "Care"], [13, "Head cook", "Meals"]];
  const cards = [...all, ...job ? [[id, ...job]] : []].map(([n, title, about]) =>
    `<li class="job"><h2><a href="/jobs/${n}">${title} (m/f/d)</a></h2><p>${about}</p><p>Leeds, full time</p></li>`
  );
  return framed("Vacancies", `<ul class="jobs">${cards.join("")}</ul>`);
}

for (const id of [3, 48213, "offer-of-the-week"]) {
  e2e(`another item under /jobs/${id} is new, and an edited one is not`, async (monitor, site) => {
    const see = await watching(monitor, site, { jobs: ["--type", "list"] });
    const history = [
      [BAKER, false],
      [["Senior night baker", BAKER[1]], false],
      [["Senior night baker", "Cakes, from May"], false],
      [WELDER, true],
      [undefined, false],
      [WELDER, false],
      [undefined, false],
      [["Pipe welder, urgent", "Now with a bonus"], false],
      [undefined, false],
      [BAKER, true],
      [[BAKER[0], "Cakes, from May"], false],
    ];
    for (const [job, isNew] of history) {
      const results = await see(board(id, job));
      assert.equal(alerted(results), isNew ? "jobs" : "", String(job));
      if (isNew) assert.equal(results.jobs.title, `jobs: ${job[0]} (m/f/d) (new)`);
    }
    assert.equal((await monitor.ok("backtest", "jobs")).stays, 2);
    await monitor.ok("verify");
  });
}

e2e("under a link with an id, the text says whether a new title is an edit", async (monitor, site) => {
  const see = await watching(monitor, site, { jobs: ["--type", "list"] });
  await see(board(48213, BAKER));
  assert.equal(alerted(await see(board(48213, ["Pastry chef", BAKER[1]]))), "");
  assert.equal(
    alerted(await see(board(48213, ["Pastry buyer", "Tenders with mills across Europe"]))),
    "jobs",
  );
});

for (const id of [3, 48213]) {
  e2e(`two items that take turns under /jobs/${id} are each told once`, async (monitor, site) => {
    const see = await watching(monitor, site, {
      all: ["--type", "list"],
      drop: ["--type", "list", "--when-price", "drop"],
      where: ["--type", "list", "--where", "price > 30000"],
    });
    const paid = ([title, about], pay) => board(id, [title, `${about}</p><p>£${pay},000`]);
    await see(paid(BAKER, 40));
    assert.equal(alerted(await see(paid(WELDER, 35))), "all where");
    for (const page of [paid(BAKER, 40), paid(WELDER, 35), paid(BAKER, 40), paid(WELDER, 35)]) {
      const results = await see(page);
      assert.deepEqual([alerted(results), results.all.reason_code], ["", "nothing_new"]);
    }
    assert.equal(alerted(await see(paid(BAKER, 45))), "all where");
    await monitor.ok("verify");
  });
}
