/** The named parts of a document's lines: its sections, its tables' rows and its labelled values. */
import type { ContentType } from "../../core/recorded/content_types.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { labelBefore, tidyLabel, valueInHeading } from "./labels.ts";
import { markNumbers } from "./numbering.ts";
import { nested, type Part, type PartedText } from "./part.ts";
import { type Row, rowParts } from "./tables.ts";
import { type HeadingLine, readsAsHeading, unmarkedHeadings } from "./unmarked_headings.ts";

const CELL_BORDER = /\s*\|\s*/;
/** The dots and the page's number that end an entry in a table of contents. */
const LEADER = /(?:[.·…] ?){3,}\d+$/;

/** Their spans count the lines. */
export function partsOfLines(lines: Line[], type: ContentType): PartedText {
  const texts = lines.map(({ text }) => text), isSheet = type === "csv" || type === "xlsx";
  const headings = headingsOf(lines, texts, isSheet), headed = new Set(headings.map(({ at }) => at));
  // A Word document's page headers and footers follow its last section.
  const end = lines.findLastIndex(({ region }) => region !== "footer") + 1;
  const sections: Part[] = [], open: { level: number; part: Part }[] = [];
  for (const { at, label, level, mayBeNote } of headings) {
    while (open.length > 0 && open.at(-1)!.level >= level) open.pop()!.part.to = at;
    if (mayBeNote && open.at(-1)?.part.isGuessed) open.at(-1)!.part.doubtFrom ??= at;
    const part: Part = {
      label: tidyLabel(label),
      kind: "section",
      standing: "main",
      from: at,
      to: Math.max(end, at + 1),
      isGuessed: mayBeNote !== undefined,
      headValue: valueInHeading(label, { from: at, to: at + 1 }),
    };
    open.push({ level, part });
    sections.push(part);
  }
  for (const part of sections) {
    if (part.to === part.from + 1 || LEADER.test(part.label)) part.standing = "minor";
  }
  markNumbers(sections);

  const rows: Row[] = [], values = sections.flatMap(({ headValue }) => headValue ?? []);
  lines.forEach(({ text, role }, from) => {
    if (headed.has(from) || role === "heading") return;
    const span = { from, to: from + 1 };
    if (text.includes("|")) {
      const cells = text.split(CELL_BORDER).map((cell) => ({
        ...span,
        text: isSheet ? cell.replace(/^.*?: /, "") : cell,
      }));
      return void rows.push({ ...span, cells });
    }
    const label = labelBefore(text);
    // In a PDF, a line that ends in the middle of a sentence goes on in the next.
    while (label && /^\p{Ll}/u.test(texts[span.to] ?? "") && type === "pdf") span.to++;
    if (label) values.push({ label, kind: "value", standing: "main", ...span });
  });
  const parts = nested([...sections, ...rowParts(rows), ...values]);
  return { texts, parts, landmarks: [...texts, ...parts.map(({ label }) => label)] };
}

function headingsOf(lines: Line[], texts: string[], isSheet: boolean): HeadingLine[] {
  let isCode = false;
  const marked = lines.flatMap(({ text, role, tag = "", depth }, at): HeadingLine[] => {
    if (role === "heading") {
      const isCell = text.includes(" | ") || /^t[rhd]|^table/.test(tag);
      return isCell ? [] : [{ at, label: text, level: Number(/^h(\d)$/.exec(tag)?.[1] ?? 1) }];
    }
    if (/^(?:```|~~~)/.test(text)) isCode = !isCode;
    if (isCode || isSheet || depth !== undefined) return [];
    const [, hashes, label] = /^(#{1,6}) (.*[^#\s])/.exec(text) ?? [];
    if (hashes) return [{ at, label: label!, level: hashes.length }];
    const underline = /^(?:={3,}|-{3,})$/.exec(texts[at + 1] ?? "")?.[0];
    const isTitle = underline && /\p{L}/u.test(text) && !text.endsWith(".");
    return isTitle ? [{ at, label: text, level: underline[0] === "=" ? 1 : 2 }] : [];
  });
  if (isSheet) return marked;
  // Where a document marks its headings, no other short line is one.
  const taken = new Set(marked.map(({ at }) => at)),
    rest = texts.map((text, at) => taken.has(at) ? "" : text);
  const guessed = unmarkedHeadings(
    rest,
    (at) => marked.length < 2 && readsAsHeading(texts, at),
    (at) => lines[at]!.look,
  );
  return [...marked, ...guessed].sort((a, b) => a.at - b.at);
}
