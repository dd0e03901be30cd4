import { Buffer } from "node:buffer";
import { History } from "./history.js";
import { snapshotOf } from "./noise.js";
import { read } from "./reading.js";

/** The notifications of a watch that sees these pages in turn. `null` is a check that finds no change. */
export async function alertsFor(pages, options) {
  const history = new History(options);
  let rests = 0;
  for (const page of pages) {
    if (page !== null) {
      const { lines, type } = Buffer.isBuffer(page)
        ? await read(page, { contentType: "application/pdf" })
        : await (options?.type ? read(page, { type: options.type }) : snapshotOf(page));
      await history.see(lines, { type, rests });
    }
    rests = page === null ? rests + 1 : 0;
  }
  return history.notifications;
}

export const rankIn = ({ rank }) => `${rank.importance} ${rank.reason}`;
export const ranksFor = async (pages, options) => (await alertsFor(pages, options)).map(rankIn);
export const titleFor = async (...pages) => (await alertsFor(pages))[0].title.replace(/^w: /, "");
export const p = (text) => `<p>${text}</p>`;
