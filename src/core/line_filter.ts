import { MonitorError } from "./errors.ts";
import { compilePattern } from "./pattern.ts";
import type { Line } from "./snapshot.ts";
import { normalizeLine } from "./text.ts";
import type { Watch } from "./watch.ts";

/** A watch's `ignore`, `match` and `mask` rules, as one function. */
export type LineFilter = (lines: Line[]) => Line[];

/** Characters times pattern size. Rules run while the store is locked, so their worst case has to stay short. */
const MAX_PATTERN_WORK = 60_000_000;

/** Compiles the rules. Lines are chosen by their whole text, and masked afterwards. */
export async function compileLineFilter(
  watch: Pick<Watch, "ignore" | "match" | "mask">,
): Promise<LineFilter> {
  const compile = (sources: string[]) => Promise.all(sources.map(compilePattern));
  const [ignore, match, mask] = await Promise.all([
    compile(watch.ignore),
    compile(watch.match),
    compile(watch.mask),
  ]);
  const all = [...ignore, ...match, ...mask];
  if (all.length === 0) return (lines) => lines;
  const maxChars = Math.floor(MAX_PATTERN_WORK / all.reduce((sum, pattern) => sum + pattern.cost, 0));

  return (lines) => {
    const chars = lines.reduce((sum, line) => sum + line.text.length, 0);
    if (chars > maxChars) {
      throw new MonitorError(
        "rules_too_costly",
        `The text has ${chars} characters, and the limit for this watch's regular expressions is ${maxChars}. ` +
          "Narrow the text with --target, or use simpler patterns.",
      );
    }
    return lines.flatMap((line) => {
      if (ignore.some((pattern) => pattern.test(line.text))) return [];
      if (match.length > 0 && !match.some((pattern) => pattern.test(line.text))) return [];
      const text = mask.reduce((rest, pattern) => pattern.erase(rest), line.text);
      if (text === line.text) return [line];
      return text.trim() === "" ? [] : [{ ...line, text: normalizeLine(text) }];
    });
  };
}
