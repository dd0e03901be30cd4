import { extractAttachments, getDocumentProxy } from "unpdf";
import { messageOf, MonitorError } from "../../core/errors.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { plainLines } from "../../page/plain.ts";
import { Lines } from "../../page/refusals.ts";
import { digestLine } from "../documents/digest_line.ts";
import { annotationsOf, type PdfPage } from "./annotations.ts";
import { BundledData } from "./bundled_data.ts";
import { pageText } from "./columns.ts";
import type { Drawing } from "./drawing.ts";
import { FontCheck } from "./fonts.ts";
import { Looks } from "./looks.ts";
import { PdfObjects } from "./objects.ts";
import { RunningLines } from "./running_lines.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** A page with less text may be a scan that was given a number or a stamp. */
const FEW_CHARS = 200;
/** Images that cover this much of a page may be a scan, whatever text lies over them: OCR misses words and handwriting. */
const SCAN_SHARE = 1 / 3;
/** Shapes with so many points may be a paragraph whose letters were turned into curves. */
const OUTLINE_POINTS = 4_000;

/** The text of a PDF, page after page, each with its form fields and notes. What has no text is a digest. */
export async function pdfLines(bytes: Uint8Array): Promise<Line[]> {
  const pdf = await open(bytes);
  const lines = await read(pdf, bytes).finally(() => pdf.loadingTask.destroy());
  if (lines.length > 0) return lines;
  throw new MonitorError("no_text", "The PDF's pages are blank.", "compare_bytes");
}

async function open(bytes: Uint8Array): Promise<Pdf> {
  try {
    // pdf.js takes over the buffer that it is given, and writes its warnings to standard output.
    return await getDocumentProxy(new Uint8Array(bytes), {
      verbosity: 0,
      BinaryDataFactory: BundledData,
      useWorkerFetch: false,
      disableFontFace: true,
      // No image is decoded: a scan takes a second a page.
      maxImageSize: 0,
    });
  } catch (error) {
    throw new MonitorError("bad_content", `The PDF cannot be read (${messageOf(error)}).`, "compare_bytes");
  }
}

async function read(pdf: Pdf, bytes: Uint8Array): Promise<Line[]> {
  const lines = new Lines(), add = (more: Line[]) => more.forEach((line) => lines.add(line));
  const addDigest = (what: string, held?: string) => held && lines.add(digestLine(what, held));
  const fonts = new FontCheck(), running = new RunningLines(), looks = new Looks();
  let loading: Promise<PdfObjects> | undefined, isWhole = true;
  const objects = () => loading ??= PdfObjects.load(bytes);
  const attempt = (work: () => Promise<void>) =>
    work().catch((error) => {
      if (error instanceof MonitorError) throw error;
      isWhole = false;
    });

  for (let number = 1; number <= pdf.numPages; number++) {
    await attempt(async () => {
      const page = await pdf.getPage(number), { items, styles } = await page.getTextContent();
      const placed = items.filter((item) => "str" in item), text = pageText(placed), own = plainLines(text);
      add(own);
      running.addPage(number, page.view, placed, own);
      looks.addPage(placed, own);
      add(plainLines((await annotationsOf(page)).join("\n")));
      const drawing = (await objects()).drawingOn(page.ref!);
      if (!/[^\s\p{C}]/u.test(text)) {
        addDigest("Page without text", drawing.all);
      } else if (await fonts.losesText(page, drawing.fonts, Object.keys(styles).length)) {
        addDigest("Page with unreadable text", drawing.all);
      } else {
        addDigest("Picture", pictureOn(page, drawing, text));
      }
      page.cleanup();
    });
  }
  running.mark();
  looks.mark();
  await attempt(async () => {
    const { info } = await pdf.getMetadata();
    if ("IsXFAPresent" in info && info.IsXFAPresent) add((await objects()).xfaLines());
  });
  await attempt(async () => {
    const files = await extractAttachments(pdf);
    add(files.map(({ filename, data }) => digestLine(`Attached file ${filename}`, data)));
  });
  // A change in the part that could not be read is a change of the file.
  if (!isWhole) add([digestLine("File with an unreadable part", bytes)]);
  return lines.all;
}

/** What a page with text draws that may say more than the text does. */
function pictureOn(page: PdfPage, drawing: Drawing, text: string): string | undefined {
  if (text.length < FEW_CHARS || drawing.outlinePoints >= OUTLINE_POINTS) return drawing.graphics;
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  return drawing.imageArea >= SCAN_SHARE * (right - left) * (top - bottom) ? drawing.images : undefined;
}
