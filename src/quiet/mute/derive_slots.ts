/** Mutes for lines whose values changed. */
import { MAX_SEEN, type SlotMute } from "../../core/options/mute.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { shapeOf } from "./boxes.ts";
import { derivePattern, type Freed } from "./derive_pattern.ts";
import { deriveText } from "./derive_text.ts";
import type { Draft } from "./draft.ts";
import { newsIn } from "./news.ts";
import type { Pages } from "./page.ts";
import type { Pair } from "./pairs.ts";
import { fit, formatPattern, holesOf, isFree, isOpenEnded, parsePattern, type Part } from "./pattern.ts";
import { coveredBySlot, lineAt, onlyFitting } from "./slots.ts";

/** So many slots that read alike are a column, such as the ages in a list. */
const MIN_COLUMN = 3;

/** The earlier slot that a line stands in, whether or not its value fits. */
export function slotOf(line: Line, draft: Draft): SlotMute | undefined {
  const { before, after } = draft.pages;
  const page = before.changed.has(line) ? before : after;
  return draft.earlier("slot").find((slot) =>
    slot.place ? lineAt(slot, page) === line : fit(partsOf(slot), line.text)
  );
}

/** Mutes each pair that is still open, as far as a pattern can say how it changed. */
export function deriveSlots(pairs: Pair[], draft: Draft): void {
  const slots = pairs.filter(({ now }) => draft.isOpen(now)).flatMap((pair) => slotFor(pair, draft) ?? []);
  for (const [pattern, alike] of Map.groupBy(slots, ({ slot }) => columnOf(slot))) {
    const earlier = draft.earlier("slot").filter((slot) => columnOf(slot) === pattern);
    const replaced = alike.flatMap((one) => one.replaced);
    const column = alike.length + earlier.filter((slot) => !replaced.includes(slot)).length >= MIN_COLUMN ||
      replaced.some(({ every }) => every);
    if (column && canBeColumn(parsePattern(pattern))) {
      const all = [...earlier, ...alike.map(({ slot }) => slot)];
      const seen = [...new Set(all.flatMap(({ seen = [] }) => seen))].slice(-MAX_SEEN);
      draft.put({ kind: "slot", pattern, every: true, ...seen.length > 0 && { seen } }, [
        ...earlier,
        ...replaced,
      ]);
    } else for (const { slot, replaced } of alike) draft.put(slot, replaced.filter(({ every }) => !every));
  }
}

/** Where the mute could cover these values or any, the draft is asked which. */
function slotFor(pair: Pair, draft: Draft): { slot: SlotMute; replaced: SlotMute[] } | undefined {
  const { was, now } = pair;
  const earlier = slotOf(was, draft) ?? slotOf(now, draft);
  const known = earlier && [was, now].some(({ text }) => fit(partsOf(earlier), text)) ? earlier : undefined;
  const slotOfThese = (parts?: Part[]) => slotOfParts(parts, pair, known?.seen ?? [], draft);
  const { lines } = draft.pages.after, above = lines[lines.indexOf(now) - 1]?.text;
  const freeing = (freed: Freed) =>
    slotOfThese(derivePattern(was, now, known ? partsOf(known) : [], freed, above));

  const narrow = freeing("none");
  // Of a line that was replaced whole, "these values" is a mute of lines.
  const these = pair.replaced ? undefined : narrow;
  const isWider = (slot?: SlotMute) => slot && slot.pattern !== these?.pattern ? slot : undefined;
  const again = known && isWider(freeing("muted before"));
  const any = slotOfThese(deriveText(was, now)) ?? again ?? isWider(freeing("all"));
  const isChoice = any && (again || (now.region !== "notice" && draft.pages.after.lines.length > 1));
  const slot = isChoice && draft.frees({ was, now, again: !!again, parts: partsOf(any) }) ? any : these;
  return slot && { slot, replaced: known ? [known] : [] };
}

function slotOfParts(
  derived: Part[] | undefined,
  { was, now }: Pair,
  seenBefore: string[],
  { pages }: Draft,
): SlotMute | undefined {
  const pattern = derived && formatPattern(derived);
  const parts = pattern && parsePattern(pattern);
  if (!pattern || !parts) return undefined;
  const slot: SlotMute = { kind: "slot", pattern, ...placeFor(parts, now, pages) };
  if (holesOf(parts).some(isOpenEnded)) slot.shape = shapeOf(now);
  const seen = [...new Set([...seenBefore, ...newsIn(parts, was, now)])].slice(-MAX_SEEN);
  if (seen.length > 0) slot.seen = seen;
  return coveredBySlot(slot, pages).includes(now) ? slot : undefined;
}

/** A line that has words of its own is known by them, whatever becomes of its neighbours. */
function placeFor(parts: Part[], now: Line, { before, after }: Pages): Pick<SlotMute, "place"> {
  if (hasWords(parts) && onlyFitting(parts, before) && onlyFitting(parts, after)) return {};
  const at = after.lines.indexOf(now);
  return { place: after.placeOf([at, at + 1]) };
}

/** The elements of a JSON array read alike but for their indexes. */
function columnOf({ pattern }: SlotMute): string {
  return pattern.replace(/\[\d+\]/g, "[{same number}]");
}

/** Bare numbers could be anything, and rows of states or prices are each their own news. */
function canBeColumn(parts: Part[] | undefined): boolean {
  return !!parts && hasWords(parts) &&
    holesOf(parts).filter(isFree).every((hole) =>
      hole.is !== "amount" && hole.is !== "choice" && !isOpenEnded(hole)
    );
}

function hasWords(parts: Part[]): boolean {
  return parts.some((part) => typeof part === "string" && /\p{L}/u.test(part));
}

function partsOf({ pattern }: SlotMute): Part[] {
  return parsePattern(pattern) ?? [];
}
