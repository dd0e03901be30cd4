import type { Line } from "../snapshot.ts";

/** One of the two texts of a change. */
export interface Side {
  lines: Line[];
  /** The indexes of the lines that the diff lists, in order. */
  changed: Set<number>;
}

/** The text before and the text after. */
export type Sides = [Side, Side];

/** The lines that were found to be noise, each with its kinds. */
export type Findings = Map<Line, string[]>;

/** The indexes of a side's changed lines that no rule has explained. */
export function unexplained({ lines, changed }: Side, found: Findings): number[] {
  return [...changed].filter((at) => !found.has(lines[at]!));
}

/** Splits ascending indexes into runs of neighbours. */
export function runsOf(indexes: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const at of indexes) {
    if (runs.at(-1)?.at(-1) === at - 1) runs.at(-1)!.push(at);
    else runs.push([at]);
  }
  return runs;
}
