import { Parser } from "htmlparser2";
import type { Line } from "../core/snapshot.ts";
import { VisibleText } from "./visible_text.ts";

/** Real pages stay far below this; more means tags left open that a browser would have closed. */
const MAX_PLAUSIBLE_DEPTH = 400;

/**
 * The visible text of a whole page, about three times as fast as by building its tree. This parser mends broken
 * markup only roughly, so it gives up, with `undefined`, wherever that could hide or misplace text.
 */
export function streamLines(html: string): Line[] | undefined {
  const text = new VisibleText();
  const open: string[] = [];
  let unsure = false;
  let hidText = false;
  const giveUp = () => {
    unsure = true;
    parser.pause();
  };
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      text.open(name, attributes);
      if (open.push(name) > MAX_PLAUSIBLE_DEPTH) giveUp();
    },
    ontext(data) {
      if (text.hiddenDepth > 0) hidText ||= /\S/.test(data);
      // Browsers move text that stands between cells to before the table.
      else if (TABLE_FRAME.has(open.at(-1)!) && /\S/.test(data)) giveUp();
      text.text(data);
    },
    onclosetag(_name, implied) {
      if (text.hiddenDepth === 1) {
        if (implied && hidText) giveUp();
        hidText = false;
      }
      open.pop();
      text.close();
    },
  });
  parser.end(html);
  return unsure ? undefined : text.finish();
}

const TABLE_FRAME = new Set(["table", "tbody", "thead", "tfoot", "tr"]);
