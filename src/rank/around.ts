/** Outside the content, only what a site would put there to be noticed is more than `low`. */
import type { Edit } from "../change/edits.ts";
import { tellsOfOutage } from "../change/sense.ts";
import type { ReasonCode } from "../core/recorded/importance.ts";
import { type Line, MENUS } from "../core/recorded/snapshot.ts";
import { amountsIn } from "../language/facts.ts";
import { mentions, wordCount } from "../language/matcher.ts";
import { plain } from "../language/plain.ts";
import { withoutNumbers } from "../quiet/mute/values.ts";
import { hasFact } from "../quiet/noise/facts.ts";
import { isLink, isProse } from "../quiet/noise/layout.ts";
import { isSentence, isStamp, isTally, namesDocument } from "./line_traits.ts";
import type { Standing } from "./standing.ts";

const MAX_READ_CHARS = 1_000, MAX_SLOGAN_WORDS = 16;
/** What these boxes say is about other pages, or the same on every site. */
const ELSEWHERE = new Set<Line["region"]>(["related", "teaser", "consent"]);

/** The reason for an edit of a line that stands there. */
export function reasonAround({ was = "", now = "" }: Edit, line: Line, standing: Standing): ReasonCode {
  const [old, text] = [was, now].map((one) => plain(one.slice(0, MAX_READ_CHARS))) as [string, string];
  const isReworded = withoutNumbers(was) !== withoutNumbers(now);
  // Sites set their key figures in the boxes that they have for advertising.
  if (!isReworded && line.region === "teaser" && !isStamp(text) && !isTally(text)) return "figure";
  if (standing === "menu" && ELSEWHERE.has(line.region)) return "menu";
  if (isLink(line)) {
    return !MENUS.has(line.region) && namesDocument(text) && text.length > old.length ? "link" : "menu";
  }
  if (tellsOfOutage(text) && !tellsOfOutage(old)) {
    return standing === "margin" && isProse(line) ? "outage" : "beside";
  }
  if (String(amountsIn(old)) !== String(amountsIn(text))) return "beside";
  const isBanner = isProse(line) || (standing === "margin" && !line.role);
  return isBanner && isReworded && [old, text].some(mayAnnounce) ? "beside" : "menu";
}

/** A slogan, a greeting or an invitation announces nothing. */
function mayAnnounce(text: string): boolean {
  if (!isSentence(text) || isStamp(text) || text.includes("©")) return false;
  if (hasFact(text) || mentions("duty", text) || namesDocument(text)) return true;
  return wordCount(text) > MAX_SLOGAN_WORDS && !mentions("invitation", text);
}
