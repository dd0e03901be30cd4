/** Which of a list's items are new, gone or edited. */
import { entryParts } from "../../change/entry_parts.ts";
import { itemAddress } from "../../core/address/item_address.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { fingerprint } from "../../util/hash.ts";
import type { Change } from "../comparison.ts";
import { pushedOut } from "./edges.ts";
import { hasOwnId, hasReusableLink, itemLines, steadyWords } from "./item_keys.ts";
import { pastKeys } from "./item_pasts.ts";
import { Replacements, wasDisplaced } from "./replaced.ts";

/** The lines of the items that a watch's rules want told. */
export interface Differences {
  added: Line[];
  gone: Line[];
  edited: [was: Line, now: Line][];
  /** The items that have taken their link back from another. They are not new. */
  returned: Line[];
  /** For the key of each item that was on the last list too, its line there. */
  earlier: Map<string | undefined, Line>;
}

/** What is remembered of an item: its key and, if its link may serve another item later, its title too. */
function memoryOf({ entry, item }: Line): string[] {
  return hasReusableLink(item!) ? [entry!, fingerprint([entry, steadyWords(item!.title)])] : [entry!];
}

/** All the keys that are remembered of a list's items. */
export function keysOn(lines: readonly Line[]): Set<string> {
  const priced = [...pastKeys(lines)].filter(([{ item }]) => item!.price !== undefined);
  return new Set([...lines.flatMap(memoryOf), ...priced.map(([, key]) => key)]);
}

/** Compares a list with all that the watch has seen, and with its last text. */
export function differencesOf(change: Change): Differences {
  const { watch, filter, before, after, items } = change;
  const known = new Set([...items.present, ...items.gone]);
  const was = filter(before?.lines ?? []), now = filter(after.lines);
  const replacements = new Replacements(after.lines);
  const earlier = pairs(withMasks(before?.lines ?? [], was), withMasks(after.lines, now), replacements);
  const stayed = new Set(earlier.values().map(({ entry }) => entry));
  const beyondEdge = pushedOut(change, earlier);
  const listed = new Set(before?.lines.map(({ entry }) => entry));
  // A link that is remembered without its title has passed to another item if the last list had it, and no partner.
  const isUnseen = (line: Line) =>
    !memoryOf(line).every((key) => known.has(key)) ||
    (listed.has(line.entry) && !hasReusableLink(line.item!)) ||
    replacements.hasSucceeded(line.item!, items.pasts?.[line.entry!]?.name);
  const arrived = now.filter((line) => !earlier.has(line.entry) && isUnseen(line));
  const isBack = ({ entry, item }: Line) => wasDisplaced(item!, items.pasts?.[entry!]);
  return {
    earlier,
    added: arrived.filter((line) => !isBack(line)),
    returned: arrived.filter(isBack),
    gone: watch.alert_gone ? was.filter(({ entry }) => !stayed.has(entry) && !beyondEdge.has(entry)) : [],
    edited: !watch.alert_edited ? [] : now.flatMap((line) => {
      const old = earlier.get(line.entry);
      return old && isEdited(old, line, change) ? [[old, line]] : [];
    }),
  };
}

function isEdited(old: Line, line: Line, { filter }: Change): boolean {
  const { whole_text, ...cut } = line.item!;
  // An earlier release kept only the start of a long item.
  if (whole_text !== undefined && old.item!.whole_text === undefined) {
    const lines = itemLines([cut]);
    line = filter(lines)[0] ?? lines[0]!;
  }
  return old.text !== line.text && wordsOf(old) !== wordsOf(line);
}

/** All the lines, each as the rules leave it if they let it through. An item that comes to match has not just come. */
function withMasks(all: Line[], filtered: Line[]): Line[] {
  const masked = new Map(filtered.map((line) => [line.entry, line]));
  return all.map((line) => masked.get(line.entry) ?? line);
}

function pairs(before: Line[], after: Line[], replacements: Replacements): Map<string | undefined, Line> {
  const left = new Map(before.map((line) => [line.entry, line]));
  const paired = new Map<string | undefined, Line>();
  for (const { entry, item } of after) {
    const old = left.get(entry);
    if (!old || replacements.hasReplaced(item!, old.item!)) continue;
    paired.set(entry, old);
    left.delete(entry);
  }
  // A key changes when another item starts or stops sharing the link, and with a masked part of the text.
  const byWords = Map.groupBy(left.values().filter(({ item }) => !hasOwnId(item!)), linkAndWords);
  if (byWords.size === 0) return paired;
  for (const line of after.filter(({ entry, item }) => !paired.has(entry) && !hasOwnId(item!))) {
    const old = byWords.get(linkAndWords(line))?.pop();
    if (old) paired.set(line.entry, old);
  }
  return paired;
}

function linkAndWords(line: Line): string {
  return `${itemAddress(line.item!.url ?? "")} ${wordsOf(line)}`;
}

/** An item grows older and its link gains parameters, and neither is an edit. */
function wordsOf(line: Line): string {
  return steadyWords(entryParts(line).words);
}
