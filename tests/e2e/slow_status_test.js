/** A status in unknown words is told from noise by how long it stands still. */
import assert from "node:assert/strict";
import { e2e } from "../support/monitor.js";
import { article } from "../support/noise.js";
import { alerted, watching } from "../support/watched_pages.js";

const links = (...texts) => `<ul>${texts.map((text) => `<li><a href="/l">${text}</a></li>`).join("")}</ul>`;
/** Noise that makes each check find another text. */
const views = (check) => `<p>${100 + check} views</p>`;

/** Whether each value after the first alerts when it comes. Each stays for `checks` checks. */
async function alertsOf(monitor, site, values, checks, pageOf) {
  const see = await watching(monitor, site, { page: ["--noise", "auto"] }), alerts = [];
  let check = 0;
  for (const value of values) {
    alerts.push(alerted(await see(pageOf(value, check++))) !== "");
    for (let i = 1; i < checks; i++) assert.equal(alerted(await see(pageOf(value, check++))), "");
  }
  return alerts.slice(1);
}

const OPEN = [false, true, false, true];
const menu = (isOpen) =>
  `<footer>${links("Imprint", ...isOpen ? ["Skráning hafin", "Dagskrá mótsins"] : [])}</footer>`;

for (const [where, beside] of [["on a still page", () => ""], ["beside a counter", views]]) {
  e2e(`menu links that come and go slowly are told ${where}`, async (monitor, site) => {
    const pageOf = (isOpen, check) => article(beside(check), menu(isOpen));
    assert.deepEqual(await alertsOf(monitor, site, OPEN, 5, pageOf), [true, true, true]);
  });
}

e2e("menu links that flicker are noise", async (monitor, site) => {
  const pageOf = (isOpen) => article("", menu(isOpen));
  assert.deepEqual(await alertsOf(monitor, site, OPEN, 2, pageOf), [true, false, false]);
});

const STATES = [
  "Mae popeth yn gweithio fel arfer",
  "Rhai tudalennau braidd yn araf heddiw",
  "Nid oes modd mewngofnodi ar hyn o bryd",
  "Rydym wrthi'n adfer y gwasanaeth nawr",
];
const CYCLE = [...STATES, ...STATES];
const status = (text, check) => article(`<p>${text}</p><h2>Amdanom ni</h2>${views(check)}`);

e2e(
  "a status of four sentences that stands between its turns is told beside a counter",
  async (monitor, site) => {
    assert.deepEqual(await alertsOf(monitor, site, CYCLE, 2, status), Array(7).fill(true));
  },
);

e2e("four sentences that take turns at every check are noise", async (monitor, site) => {
  assert.equal((await alertsOf(monitor, site, CYCLE, 1, status)).at(-1), false);
});
