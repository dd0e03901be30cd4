/** Asks of every reading: can this watch see? */
import type { Cure, Hint } from "../core/cure.ts";
import type { ContentType } from "../core/recorded/content_types.ts";
import type { Product } from "../core/recorded/product.ts";
import { type Elsewhere, isTrouble, type Signs } from "../core/recorded/signs.ts";
import { type Line, textOf } from "../core/recorded/snapshot.ts";
import type { Blindness } from "../core/recorded/verdict.ts";
import { readsWhole, type Watch } from "../core/watch.ts";
import { clip, count } from "../util/text.ts";
import { wallBlindness } from "./describe_wall.ts";
import { onlyIntroduces, sectionWaiting } from "./introduction.ts";
import { isPlaceholder, isSlight, ownText, waitsForPart, withoutSurroundings } from "./own_text.ts";

/** One reading of a page. */
export interface Sighted {
  watch: Watch;
  type: ContentType;
  /** Before the watch's line rules. */
  lines: readonly Line[];
  /** After them. */
  compared: readonly Line[];
  signs: Signs;
  product?: Product;
}

/** Past this share of undecoded characters, the text is lost rather than marred. */
const UNREADABLE_SHARE = 0.2;
/** Below this share they are stray bytes, which many sound pages have. */
const STRAY_SHARE = 0.005;
/** A whole word, or much of one. */
const LOST_WORD = /\ufffd{4}|(?<!\S)\ufffd{2,3}(?![\p{L}\p{N}])/u;
/** No shell has more lines, menus included. */
const MAX_SHELL_LINES = 400;

/** Why a watch of text cannot see, if it cannot. */
export function blindness(reading: Sighted): Blindness | undefined {
  if (reading.signs.target_missing) return undefined;
  return contentElsewhere(reading) ?? placeholder(reading) ?? undecoded(reading) ?? emptyTarget(reading) ??
    nothingLeft(reading) ?? lostSelector(reading) ?? unfilledPart(reading);
}

/** Why a watch of any kind cannot see: for a wall, or for the reason that its kind has found. */
export function blindnessAt({ watch, signs: { wall } }: Sighted, own?: Blindness): Blindness | undefined {
  // The site's trouble is a failure, or else a state that the watch is there to tell of.
  if (!wall || watch.as_is || (wall.sure && isTrouble(wall))) return own;
  const atWall = wallBlindness(wall, watch.adapter);
  return wall.sure && wall.kind !== "shell" ? atWall : own ?? atWall;
}

/** Where the content seems to be, and how a watch with this adapter gets at it. */
export function describeElsewhere(elsewhere: Elsewhere, adapter: Watch["adapter"]): Hint {
  switch (elsewhere.kind) {
    case "script":
      return {
        message: "The page looks like an application that fills itself in with scripts.",
        cure: scriptCure(adapter),
      };
    case "frame":
      return {
        message: `The content seems to be in a frame, which shows ${elsewhere.url}.`,
        cure: "watch_that_address",
      };
    case "forward":
      return {
        message: `The page only forwards to ${elsewhere.url}.`,
        cure: adapter === "browser" ? "watch_that_or_wait" : "watch_that_or_browser",
      };
  }
}

/** How a watch with this adapter gets at what scripts fill in. */
export function scriptCure(adapter: Watch["adapter"]): Cure {
  return adapter === "browser" ? "wait_for_page" : "use_browser";
}

function contentElsewhere({ watch, lines, signs: { elsewhere } }: Sighted): Blindness | undefined {
  if (!elsewhere) return undefined;
  // Text that goes from a target is a change, and so is a sentence that takes the page's place.
  const fails = elsewhere.kind === "forward" || (readsWhole(watch) && ownText(lines) === "");
  return { ...describeElsewhere(elsewhere, watch.adapter), fails };
}

function placeholder({ watch, type, lines, compared, signs }: Sighted): Blindness | undefined {
  if (type !== "html" || watch.as_is || compared.length > MAX_SHELL_LINES) return undefined;
  const main = compared.filter((line) => line.region === "main");
  const content = main.length > 0 ? main : compared;
  const waiting = (readsWhole(watch) ? withoutSurroundings(content) : content).find(isPlaceholder);
  if (!waiting) return undefined;
  // With no script to replace it, a bare "Loading" may be a word like any other, such as the state of a shipment.
  const isPlainWord = !signs.scripts && !/(\.{3}|…)$/.test(waiting.text);
  if (isPlainWord && !readsWhole(watch)) return undefined;
  const mayBeState = !readsWhole(watch) && watch.adapter !== "browser" && /^\p{L}+$/u.test(waiting.text);
  const rest = ownText(content);
  const isAlone = waitsForPart(waiting) || isPlainWord ? rest === "" : isSlight(rest);
  const mayBeFilled = signs.scripts && readsWhole(watch) && watch.adapter !== "browser";
  if (!isAlone && !(mayBeFilled && onlyIntroduces(content, waiting))) return undefined;
  return {
    message: `The watch sees "${clip(waiting.text, 80)}" where the content should be.`,
    cure: scriptCure(watch.adapter),
    fails: !isPlainWord &&
      ownText(main.length > 0 ? lines.filter((line) => line.region === "main") : lines) === "",
    ...mayBeState && { may_be_state: true },
  };
}

/** A remark on a section that scripts have yet to fill. Many sound pages have one, so it is no blindness. */
export function unfilledNotes(reading: Sighted): string[] {
  const message = unfilledSection(reading);
  return message ? [`${message} A browser may see more there.`] : [];
}

function unfilledPart(reading: Sighted): Blindness | undefined {
  const watched = reading.signs.last_seen?.parts?.filter(({ left_out }) => !left_out) ?? [];
  const message = unfilledSection(reading, (heading) => watched.some(({ name }) => heading.includes(name)));
  return message ? { message, cure: "use_browser", fails: false } : undefined;
}

function unfilledSection(
  { watch, type, compared, signs }: Sighted,
  isWanted: (heading: string) => boolean = () => true,
): string | undefined {
  if (type !== "html" || watch.as_is || !signs.scripts || watch.adapter === "browser") return undefined;
  const [heading, waiting] = sectionWaiting(compared, isWanted)?.map(({ text }) => clip(text, 80)) ?? [];
  return heading && `The watch sees only "${waiting}" under "${heading}".`;
}

function undecoded({ watch, compared, signs }: Sighted): Blindness | undefined {
  // A browser does its own decoding, and hands over only the result.
  if (!signs.undecoded && watch.adapter !== "browser") return undefined;
  const text = textOf(compared);
  const lost = text.length - text.replaceAll("\ufffd", "").length;
  const losesWords = LOST_WORD.test(text);
  if (lost === 0 || (lost < text.length * STRAY_SHARE && !losesWords)) return undefined;
  const likely = signs.undecoded === "UTF-8" ? "windows-1252" : "utf-8";
  const encoding = signs.undecoded ? ` as ${signs.undecoded}` : "";
  return {
    message: `${
      count(lost, "character")
    } of the text did not decode${encoding}, so a change there may not show.`,
    cure: ["use_encoding", likely],
    fails: lost >= text.length * UNREADABLE_SHARE,
  };
}

function emptyTarget({ watch, lines, signs }: Sighted): Blindness | undefined {
  if (lines.length > 0) return undefined;
  if (watch.target === "body") {
    if (watch.exclude.length + watch.exclude_part.length === 0) return undefined;
    return {
      message: "The excluded parts hold all the text of the page.",
      cure: "exclude_less",
      fails: false,
    };
  }
  const scripted = watch.adapter === "browser" ? "wait_or_source" : "use_browser_or_source";
  return {
    message: `The target ${watch.target} matches, but has no text.`,
    cure: signs.scripts ? scripted : "check_target_or_source",
    fails: false,
  };
}

/** A selector that did not match at first is no loss, and nor is one that another stands in for, as in `.price, .sold-out`. */
function lostSelector({ watch, signs: { unmatched = [], last_seen } }: Sighted): Blindness | undefined {
  if (watch.allow_missing || unmatched.length <= (last_seen?.first_unmatched ?? Infinity)) return undefined;
  return {
    message: `Less of the target matches than at first: nothing matches ${clip(unmatched.join(", "), 200)}.`,
    cure: "correct_or_allow_target",
    fails: false,
  };
}

function nothingLeft({ watch, lines, compared }: Sighted): Blindness | undefined {
  if (compared.length > 0 || lines.length === 0) return undefined;
  const rules = (["match", "ignore", "mask"] as const).filter((rule) => watch[rule].length > 0);

  return {
    message: `No line is left to compare after the rules, of ${count(lines.length, "line")}.`,
    cure: ["correct_rules", rules.join()],
    fails: false,
  };
}
