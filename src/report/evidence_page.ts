/** A bundle's page, for a reader who knows nothing of logs or hashes. It has no script, and prints well. */
import { type Change, type Exhibit, gapsIn } from "../app/evidence/bundle.ts";
import { BODY, EARLIER, FILES } from "../app/evidence/bundle_format.ts";
import { drawChange } from "../change/draw.ts";
import { isoTime } from "../core/times/time.ts";
import { clip } from "../util/text.ts";
import { VERSION } from "../util/version.ts";
import { day } from "./format.ts";
import { Markup, markup } from "./markup.ts";
import { oneAboveTheOther } from "./notification.ts";

const MAX_TEXT_CHARS = 200_000, MAX_DIFF_LINES = 2_000;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file: data:";
const STYLE = `
body { max-width: 760px; margin: 40px auto; padding: 0 20px; color: #1b1f27; font: 16px/1.55 Georgia, serif; overflow-wrap: anywhere; }
h1 { margin-bottom: 4px; font-size: 26px; } h2 { margin-top: 32px; font-size: 18px; }
table { width: 100%; border-collapse: collapse; } th, td { padding: 6px 16px 6px 0; border-top: 1px solid #d5d9e0; text-align: left; vertical-align: top; }
th { width: 34%; font-weight: 400; color: #4c5563; } code { font: 13px ui-monospace, Menlo, Consolas, monospace; }
.text { padding: 14px 18px; border: 1px solid #d5d9e0; white-space: pre-wrap; } img { max-width: 100%; border: 1px solid #d5d9e0; }
h4 { margin: 18px 0 0; color: #4c5563; } del { background: #fdd9d7; } ins { background: #c9f0d1; text-decoration: none; }`;

const PURPOSES: Record<string, string> = {
  [FILES.text]: "The text that was read from the page",
  [FILES.warc]: "The server's response as it was received, less any cookies, in the web archive format WARC",
  [BODY]: "The document that the text was read from",
  [FILES.picture]: "A picture of the page",
  [FILES.patch]: "The whole difference between the earlier text and the later, as a unified diff",
  [FILES.events]: "The log's entries for this page around that time",
  [FILES.proofs]: "Proof that each of those entries is part of the signed log",
  [FILES.checkpoint]: "The signed summary of the whole log",
  [FILES.stamp]: "The authority's time stamp on that summary",
  [FILES.key]: "The public half of the key that signed",
  [FILES.manifest]: "A signed list of the other files, by which any alteration shows",
};

const moment = (at: number) => `${day(at)}, ${isoTime(at).slice(11, 19)} UTC`;
const row = (label: string, value: Markup | string) =>
  markup`<tr><th scope="row">${label}</th><td>${value}</td></tr>`;

/** The whole document. */
export function evidencePage(exhibit: Exhibit): string {
  const { spec, version, time, change, text, names, checkpoint } = exhibit,
    { stamp, key } = checkpoint;
  const gaps = gapsIn(exhibit, checkpoint);
  return markup`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
    <title>Record of ${spec.url}</title><style>${new Markup(STYLE)}</style></head><body><main>
    <h1>Record of ${change ? "a change to " : ""}a web page</h1>
    <p>What was recorded of <code>${spec.url}</code> for ${moment(time)}.</p>
    ${change && difference(change)}
    <h2>When it was seen</h2>
    <table>
      ${version.today && row("The request's {today} was", version.today)}
      ${version.final_url && row("The address led to", markup`<code>${version.final_url}</code>`)}
      ${readings(exhibit)}
      ${
    stamp?.verified
      ? row(
        "Independent time stamp",
        `${
          moment(Date.parse(stamp.at))
        }, by ${stamp.authority}, verified against the authorities that the keeper trusts`,
      )
      : row(
        "Time stamp",
        stamp
          ? `${moment(Date.parse(stamp.at))}, not verified. Its maker claims to be ${stamp.authority}`
          : "None",
      )
  }
      ${
    (spec.target || spec.exclude || spec.part || spec.exclude_part) &&
    row("What was read", "Only a chosen part of the page")
  }
    </table>
    ${
    gaps.length > 0 && markup`<h2>Gaps in this record</h2><ul>${
      gaps.map((gap) => markup`<li>${gap}</li>`)
    }</ul>`
  }
    <h2>What it proves</h2>
    <p>If the bundle verifies, the holder of the key below signed a log that holds these readings, and no file here has been altered since.${
    stamp?.verified &&
    " If you trust the authority, they were in that log by the time of its stamp, and cannot have been made up later."
  }</p>
    <h2>What it does not prove</h2>
    <ul>
      <li>That the site really sent this. The keeper's own machine made the record, and the site did not sign it.</li>
      <li>That the readings were made at the times given, which are from the keeper's clock. A stamp shows only that they were no later.</li>
      <li>What the page showed between readings, or to other visitors; or that no other reading was left out.</li>
      <li>Whose key it is. Compare it with one that you had from the keeper by another way.</li>
    </ul>
    <h2>The files</h2>
    <table>${names.map((name) => row(name, purposeOf(name)))}</table>
    <h2>Checking it</h2>
    <p>This page is only a description. Run this on the ZIP file, or follow the steps that monitor's manual gives, with any tools:</p>
    <p><code>monitor verify --file BUNDLE.zip --expect-key '${key}'</code></p>
    ${
    names.includes(EARLIER + FILES.picture) &&
    markup`<h2>The earlier picture</h2><img src="${
      EARLIER + FILES.picture
    }" alt="The page as it looked before">`
  }
    ${
    names.includes(FILES.picture) &&
    markup`<h2>The picture</h2><img src="${FILES.picture}" alt="The page as it looked">`
  }
    ${
    text !== undefined &&
    markup`<h2>The text${change && " after the change"}</h2><div class="text" dir="auto">${
      clip(text, MAX_TEXT_CHARS)
    }</div>${text.length > MAX_TEXT_CHARS && markup`<p>It goes on in ${FILES.text}.</p>`}`
  }
    <p>Made by monitor ${VERSION}.</p></main></body></html>`.source;
}

function readings(exhibit: Exhibit): (Markup | false | undefined)[] {
  const { spec, first, before } = exhibit;
  if (exhibit.change) {
    const { earlier, seq } = exhibit.change;
    return [
      earlier.spec.url !== spec.url &&
      row("The earlier text was at", markup`<code>${earlier.spec.url}</code>`),
      row("The earlier text was recorded", moment(earlier.first.at)),
      row("The earlier text was last seen", moment(earlier.before.at)),
      row("The later text was recorded", `${moment(first.at)}, and told as notification ${seq}`),
    ];
  }
  const { asked, after, stayed } = exhibit;
  return [
    asked !== undefined && row("The time in question was given as", asked),
    row("This text was recorded", moment(first.at)),
    row("Last reading up to that time", `${moment(before.at)}, which found this text`),
    row(
      "First reading after it",
      after ? `${moment(after.at)}, which found ${stayed ? "the same text" : "another text"}` : "None yet",
    ),
  ];
}

function difference({ hunks }: Change): Markup {
  const { rows, cut } = drawChange(hunks, { lines: MAX_DIFF_LINES });
  return markup`<h2>What changed</h2><div dir="auto">${rows.map(oneAboveTheOther)}</div>
    ${rows.length === 0 && markup`<p>The two texts have the same lines.</p>`}
    ${cut && markup`<p>Part of it is left out here. ${FILES.patch} has all of it.</p>`}`;
}

function purposeOf(path: string): string {
  const name = path.replace(EARLIER, ""), purpose = PURPOSES[name.startsWith(BODY) ? BODY : name]!;
  return name === path ? purpose : `${purpose}, before the change`;
}
