/** What a watch's own history says of an edit. It is carried as digests from version to version in the log. */
import type { Edit } from "../change/edits.ts";
import type { Part } from "../change/word_diff.ts";
import { MAX_RESTS } from "../core/limits.ts";
import type { Line } from "../core/recorded/snapshot.ts";
import type { RecentChanges } from "../core/recorded/tracked.ts";
import { withoutNumbers } from "../quiet/mute/values.ts";
import { fingerprint } from "../util/hash.ts";

/** A watch's latest changes, and how many checks have found none since. */
export interface History {
  recent?: RecentChanges;
  rests?: number;
}

/** A place is restless once it has changed at so many checks before this one. */
const RESTLESS = 2;
/** So a place that misses one check in four stays restless, and one that misses every other does not. */
const MAX_HEAT = 6, COOLING = 1.5;
const MAX_SLOTS = 24, MAX_LINES = 36, DIGEST_CHARS = 6;
/** A larger change is remembered as a whole. */
const MAX_LINES_A_CHANGE = 12;
const ANCHOR_CHARS = 30, MAX_ANCHOR_LINES = 30;

/** Reads the history, and gathers what this change adds to it. */
export class Recent {
  readonly #heat: Map<string, number>;
  readonly #stirred = new Set<string>();
  readonly #lines: string[];
  readonly #toggled: string[];
  readonly #isWhole: boolean;
  /** Whether the page changed only a few checks ago. */
  readonly isBrisk: boolean;

  /** `edits` are those whose lines are worth remembering. */
  constructor({ recent, rests = 0 }: History, edits: Edit[] = []) {
    this.isBrisk = rests < MAX_RESTS;
    const slots = this.isBrisk ? Object.entries(recent?.slots ?? {}) : [];
    this.#heat = new Map(slots.map(([slot, heat]) => [slot, heat - COOLING * rests]));
    this.#lines = recent?.lines ?? [];
    const texts = edits.flatMap(textsOf);
    this.#isWhole = texts.length > MAX_LINES_A_CHANGE;
    this.#toggled = (this.#isWhole ? [texts.sort().join("\n")] : [...new Set(texts)]).map(digestOf);
  }

  /** Notes that a place has changed, and says whether it does so at nearly every check. */
  stir(place: unknown): boolean {
    const slot = digestOf(place);
    this.#stirred.add(slot);
    return (this.#heat.get(slot) ?? 0) >= RESTLESS;
  }

  /** How many times all the lines of an edit have lately come or gone. */
  turnsOf(edit: Edit): number {
    if (this.#lines.length === 0) return 0;
    const digests = this.#isWhole ? this.#toggled : textsOf(edit).map(digestOf);
    return Math.min(...digests.map((digest) => this.#lines.filter((one) => one === digest).length));
  }

  /** The history with this change in it. */
  next(): RecentChanges | undefined {
    const slots = [...this.#stirred.union(this.#heat)].map((slot): [string, number] => {
      const heat = Math.max(0, this.#heat.get(slot) ?? 0);
      return [slot, this.#stirred.has(slot) ? Math.min(MAX_HEAT, heat + 1) : heat - COOLING];
    }).filter(([, heat]) => heat > 0).sort((a, b) => b[1] - a[1]).slice(0, MAX_SLOTS);
    const lines = [...this.#toggled, ...this.#lines].slice(0, MAX_LINES);
    if (slots.length + lines.length === 0) return undefined;
    return { ...slots.length > 0 && { slots: Object.fromEntries(slots) }, ...lines.length > 0 && { lines } };
  }
}

/** The words on each side of what differs in a line, which are the same whenever that slot is filled anew. */
export function wordsAround(parts: Part[]): string {
  const [first, last] = [parts[0], parts.at(-1)].map((part) =>
    typeof part === "string" ? withoutNumbers(part) : ""
  );
  return first!.slice(-ANCHOR_CHARS) + last!.slice(0, ANCHOR_CHARS);
}

/** The nearest line above that stays. A link may have stayed only by chance. */
export function anchorOf(lines: Line[], at: number, hasChanged: (at: number) => boolean): string {
  for (let above = at - 1; above >= Math.max(0, at - MAX_ANCHOR_LINES); above--) {
    const { text, role } = lines[above]!;
    if (!hasChanged(above) && role !== "control") return withoutNumbers(text);
  }
  return "";
}

function textsOf({ was, now }: Edit): string[] {
  return [was, now].filter((text) => text !== undefined);
}

function digestOf(value: unknown): string {
  return fingerprint(value).slice(0, DIGEST_CHARS);
}
