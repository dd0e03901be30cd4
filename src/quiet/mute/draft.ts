import { MAX_SOURCES, type Mute, type MutedValues } from "../../core/options/mute.ts";
import type { Line } from "../../core/recorded/snapshot.ts";
import { changedLines, coveredLines } from "./apply.ts";
import type { Pages } from "./page.ts";
import type { Part } from "./pattern.ts";

/** A changed line that can be muted with the values that were seen, or with any. */
export interface Question {
  was: Line;
  now: Line;
  /** Its place in the new text, from 1. */
  line: number;
  /** It has been muted before, with other values. */
  again: boolean;
  /** The pattern that "any" would give it, if it is a slot. */
  parts: Part[];
}

/** Answers one. */
export type Chooser = (question: Question, pages: Pages) => MutedValues;

/** A question and its answer, as results show them. */
export interface Choice {
  line: number;
  was: string;
  now: string;
  values: MutedValues;
}

/** A watch's mutes while one alert adds to them. */
export class Draft {
  mutes: Mute[];
  /** Those that this alert made, and whether each widens an earlier one. */
  readonly made = new Map<Mute, "added" | "widened">();
  readonly choices = new Map<Line, Choice>();
  readonly #earlier: ReadonlySet<Mute>;
  #open = new Set<Line>();

  constructor(
    mutes: readonly Mute[],
    readonly pages: Pages,
    private readonly seq: number,
    private readonly choose: Chooser,
  ) {
    this.mutes = [...mutes];
    this.#earlier = new Set(mutes);
    this.recount();
  }

  /** Finds the open lines afresh. A new mute can uncover some, by replacing another or by muting its neighbour. */
  recount(): void {
    const covered = coveredLines(this.mutes, this.pages);
    this.#open = new Set(this.pages.hunks.flatMap(changedLines).filter((line) => !covered.has(line)));
  }

  /** Whether a line has changed, and no mute covers it yet. */
  isOpen(line: Line): boolean {
    return this.#open.has(line);
  }

  /** Whether a line is to be muted with any value. */
  frees(question: Omit<Question, "line">): boolean {
    const { was, now } = question, line = this.pages.after.lines.indexOf(now) + 1;
    const values = this.choose({ ...question, line }, this.pages);
    this.choices.set(now, { line, was: was.text, now: now.text, values });
    return values === "any";
  }

  /** The mutes of a kind that the watch had before this alert, and still has. */
  earlier<K extends Mute["kind"]>(...kinds: K[]): Extract<Mute, { kind: K }>[] {
    return this.mutes.filter((mute): mute is Extract<Mute, { kind: K }> =>
      this.#earlier.has(mute) && kinds.includes(mute.kind as K)
    );
  }

  /** Adds a mute. It takes the number of the first of those that it replaces. */
  put(
    rule: Mute,
    replaced: Mute[] = [],
    widens = replaced.some((old) => this.made.get(old) !== "added"),
  ): void {
    const sources = new Set([...replaced.flatMap(({ from = [] }) => from), this.seq]);
    const mute = { ...rule, from: [...sources].slice(-MAX_SOURCES) };
    const at = this.mutes.findIndex((old) => replaced.includes(old));
    this.mutes = this.mutes.filter((old) => !replaced.includes(old));
    this.mutes.splice(at < 0 ? this.mutes.length : at, 0, mute);
    for (const old of replaced) this.made.delete(old);
    this.made.set(mute, widens ? "widened" : "added");
    for (const line of coveredLines([mute], this.pages).keys()) this.#open.delete(line);
  }
}
