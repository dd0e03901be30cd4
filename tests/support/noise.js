import { pack } from "../../src/core/recorded/snapshot.ts";
import { expand } from "../../src/core/watch.ts";
import { extract } from "../../src/kinds/extract.ts";
import { comparisonOf } from "../../src/kinds/workings.ts";
import { evidenceOf, volatileMarks } from "../../src/quiet/noise/evidence.ts";

const URL = "https://example.com/";
export const START = Date.UTC(2031, 2, 1, 12), DAY = 86_400_000;

/** An ordinary article, with `inside` at the end of its content and `outside` after it. */
export const article = (inside, outside = "") =>
  `<!doctype html><body><nav><a href="/">Home</a></nav><main><h1>Garden tools</h1>
  <p>We have made spades, rakes and shears by hand for many years, and we mend every tool that we sell.</p>
  ${inside}</main>${outside}`;

/** Reads HTML, plain text, or any other value as JSON. */
export function snapshotOf(page, options = {}) {
  const isText = typeof page === "string";
  const type = !isText ? "json" : page.startsWith("<") ? "html" : "text";
  const bytes = new TextEncoder().encode(isText ? page : JSON.stringify(page));
  const watch = expand({ name: "page", url: URL, type, ...options });
  return extract({ bytes, url: URL, contentType: "text/plain; charset=utf-8" }, watch);
}

/**
 * The verdict on each step through some pages, with noise removal on. A page may be `new Check(page, more)`.
 * Checks are a day apart, from `START`.
 */
export async function verdicts(pages, options = {}) {
  const watch = expand({ name: "page", url: URL, noise: "auto", ...options });
  const filter = (lines) => lines;
  const all = [], texts = [], snapshots = new Map();
  const read = (page) => snapshots.getOrInsertComputed(JSON.stringify(page), () => snapshotOf(page, options));
  let before, streak = 0;
  for (const [i, one] of pages.entries()) {
    const { page, again, rests, at = START + i * DAY } = one instanceof Check ? one : { page: one };
    const after = await read(page);
    const judge = (volatile) => {
      const evidence = evidenceOf({ texts: [...texts], streak, now: at }, filter, volatile);
      return comparisonOf(after.type).judge({
        watch,
        filter,
        before,
        after,
        tracked: {},
        evidence,
        earlier: [],
      });
    };
    if (before) {
      const first = judge();
      const second = first.doubtful && again !== undefined && await read(again);
      all.push(second ? judge(volatileMarks(before.lines, after.lines, second.lines)) : first);
    }
    texts.unshift({ text: pack(after).json, at });
    streak = rests ? 0 : streak + 1;
    before = after;
  }
  return all.map(withReason);
}

/** A verdict whose `silenced` is the reason in words. */
export const withReason = (verdict) => ({ ...verdict, silenced: verdict.silenced?.reason });

/** A page, with what a second look would find (`again`), its time (`at`), and whether it then `rests` for a check. */
export class Check {
  constructor(page, more) {
    Object.assign(this, { page }, more);
  }
}
