import * as fc from "fast-check";
import assert from "node:assert/strict";
import { alertsFor, p, rankIn, titleFor } from "../support/ranking.js";
import { article } from "../support/noise.js";

/** The two pages of a text in which `[was→now]` marks what changes. */
const pagesOf = (text) =>
  ["$1", "$2"].map((side) =>
    article((text.startsWith("<") ? text : p(text)).replace(/\[(.*?)→(.*?)\]/g, side))
  );

/** A title's claims: each quotation, and each "lead was → now trail" as it reads on either side. */
function claimsOf(title) {
  return title.replace(/ \(and .*\)$/, "").split("; ").flatMap((point) => {
    const quotes = [...point.matchAll(/“(.*?)”/g)].map(([, text]) => text);
    if (/^(added|removed|moved|changed) “/.test(point)) {
      return quotes.map((text) => [point.startsWith("removed") ? "was" : "now", text]);
    }
    const [, lead, was, now, trail] = /^(.*?)“(.*?)” → “(.*?)”(.*)$/.exec(point) ??
      /^(.*?)(\S*) → (\S*)(.*)$/.exec(point);
    return [["was", lead + was + trail], ["now", lead + now + trail]];
  });
}

Deno.test("whatever a title quotes stood in the text before or after, on the side that it says", async () => {
  const word = fc.constantFrom(
    ..."we you pay not and and or the Visa, Spain, Spain email, email seller buyer $5 $20 30 days must reimbursement. Notwithstanding"
      .split(" "),
  );
  const words = (maxLength) => fc.array(word, { maxLength, size: "max" });
  const stretches = fc.array(fc.tuple(words(7), words(3), words(3)), { minLength: 1, maxLength: 4 });
  let claims = 0;
  await fc.assert(
    fc.asyncProperty(stretches, async (all) => {
      const side = (n) =>
        `Here is what we have to say to all of you ${
          all.flatMap((one) => [...one[0], ...one[n]]).join(" ")
        } at last.`.replace("  ", " ");
      const texts = { was: side(1), now: side(2) };
      fc.pre(texts.was !== texts.now);
      const title = await titleFor(...[texts.was, texts.now].map((text) => `Terms\n${text}`));
      for (const [name, claim] of claimsOf(title)) {
        for (const piece of claim.split("…")) {
          assert.ok(texts[name].includes(piece.trim()), `${title}\n${texts.was}\n${texts.now}`);
          claims++;
        }
      }
    }),
    { seed: 25, numRuns: 400 },
  );
  assert.ok(claims > 800);
});

Deno.test("a title names what came or went, in its own sentence, and counts only what else matters", async () => {
  const rows = [
    [
      "We accept Visa[, Mastercard and PayPal→ and Mastercard].",
      "removed “and PayPal” in “We accept Visa, Mastercard and PayPal”",
    ],
    [
      "We keep your name[ and email→, email and location].",
      "added “and location” in “We keep your name, email and location”",
    ],
    [
      "The [seller→buyer] pays the [buyer→seller] for any damage.",
      "The “seller pays the buyer” → “buyer pays the seller” for any damage",
    ],
    [
      "Our machines are free. A fee of [15→25] euros is due for each returned cheque.",
      "A fee of 15 → 25 euros is due for each returned cheque",
    ],
    ["ご案内です。月額料金は[980→1,280]円です。いつでも解約できます。", "月額料金は980 → 1,280円です"],
    ["<p>Last updated: [1 May→3 June] 2031</p><p>Postage is [€4→€5].</p>", "Postage is €4 → €5"],
    [
      "<p>The line is open on weekdays.</p><p>[412→415] people found this helpful</p>",
      "412 → 415 people found this helpful",
    ],
  ];
  for (const [text, title] of rows) assert.equal(await titleFor(...pagesOf(text)), `Garden tools: ${title}`);
});

Deno.test("a title says where an entry moved from", async () => {
  const plans =
    "<h3>Team</h3><ul><li>Chat[<li>Single sign-on→]<li>Files</ul><h3>Firm</h3><ul><li>Audit[→<li>Single sign-on]</ul>";
  assert.equal(await titleFor(...pagesOf(plans)), "Firm: moved “Single sign-on” from Team");
});

Deno.test("the title of a rewrite quotes its weightiest section, and the reason is that of the title", async () => {
  const page = (sections) =>
    article(Object.entries(sections).map(([name, text]) => `<h2>${name}</h2>${p(text)}`).join(""));
  const [alert] = await alertsFor([
    page({
      Eligibility: "Adults may register.",
      Payment: "Bills come monthly.",
      Courts: "Judges decide.",
      Liability: "Capped at $500.",
      Notices: "By post.",
    }),
    page({
      Hello: "We have made many tools.",
      Thanks: "We mend every tool by hand.",
      Quarrels: "You must take any dispute to binding arbitration.",
    }),
  ]);
  assert.match(
    alert.title,
    /^w: added the section “Quarrels”: You must take any dispute to binding arbitration; /,
  );
  assert.equal(rankIn(alert), "high section_came");
});

Deno.test("several sections are named together", async () => {
  const sections =
    "<p>A</p>[→<h2>Fees</h2><p>We charge for repairs.</p><h2>Post</h2><p>We send it back.</p>]";
  assert.equal(await titleFor(...pagesOf(sections)), "added the sections “Fees”, “Post”");
});

Deno.test("a word keeps its hyphen when a line is broken there", async () => {
  const [alert] = await alertsFor([
    "Terms\nWe tell any third-party broker of your\norder within 14 days of the day on which\nyou place it.",
    "Terms\nWe tell any third-\nparty broker of your order within 30 days\nof the day on which you place it.",
  ]);
  assert.match(alert.title, /third-party broker of your order within 14 → 30 days[^(]*$/);
  assert.match(alert.added.join(), /third-party/);
});
