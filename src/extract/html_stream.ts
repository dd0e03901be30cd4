import { Parser } from "htmlparser2";
import type { Line } from "../core/snapshot.ts";
import { VisibleText } from "./visible_text.ts";

const names = (list: string) => new Set(list.split(" "));
/** Real pages stay far below this; more means tags left open that a browser would have closed. */
const MAX_PLAUSIBLE_DEPTH = 400;
/** Browsers move text that is in a table but in none of its cells to before the table. */
const TABLE_FRAME = names("table tbody thead tfoot tr");
const CELLS = names("td th caption");
/** In a browser, the end tag of an inline element or a form leaves a block inside it open. */
const INLINE = names("a b big code em font form i label s small span strike strong tt u");
const BOXES = names("div p li ul ol table center blockquote section h1 h2 h3 h4 h5 h6");

/**
 * The visible text of a whole page, about three times as fast as by building its tree. This parser mends broken
 * markup only roughly, so it gives up, with `undefined`, wherever that could hide or misplace text.
 */
export function streamLines(html: string): Line[] | undefined {
  const text = new VisibleText();
  /** For each open element, whether it is in a table's frame, in a cell, or in no table. */
  const places: ("frame" | "cell" | undefined)[] = [];
  let unsure = false, inScript = false, hidText = false, cutBox = false, boxEndInDoubt = false;
  const giveUp = () => {
    unsure = true;
    parser.pause();
  };
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      const outer = places.at(-1);
      if (CELLS.has(name) && !outer && text.hiddenDepth === 0) giveUp();
      if (BOXES.has(name)) boxEndInDoubt = false;
      cutBox = false;
      inScript = name === "script";
      text.open(name, attributes);
      const place = CELLS.has(name)
        ? "cell"
        : name === "table" || (outer && TABLE_FRAME.has(name))
        ? "frame"
        : outer;
      if (places.push(place) > MAX_PLAUSIBLE_DEPTH) giveUp();
    },
    ontext(data) {
      // After these two, a browser does not end the script at the next </script>.
      if (
        inScript && data.includes("<!--") &&
        /<script[\s>]/i.test(data.slice(data.lastIndexOf("<!--")).split("-->")[0]!)
      ) giveUp();
      if (text.hiddenDepth > 0) hidText ||= /\S/.test(data);
      else if ((boxEndInDoubt || places.at(-1) === "frame") && /\S/.test(data)) giveUp();
      text.text(data);
    },
    onclosetag(name, implied) {
      if (text.hiddenDepth === 1) {
        if (implied && hidText) giveUp();
        hidText = false;
      }
      // A browser lets any heading's end tag close a heading; this parser runs on.
      if (implied && /^h[1-6]$/.test(name)) giveUp();
      if (BOXES.has(name)) boxEndInDoubt = false;
      if (!implied && cutBox && INLINE.has(name)) boxEndInDoubt = true;
      cutBox = implied && (cutBox || BOXES.has(name));
      places.pop();
      text.close();
    },
  });
  parser.end(html);
  return unsure ? undefined : text.finish();
}
