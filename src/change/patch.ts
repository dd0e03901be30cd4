/** A difference as a unified diff, which `patch` and `git apply` read. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff/lib/patch/create.js";
import { parsePatch } from "diff/lib/patch/parse.js";

/** The search costs the square of this. Past it, the patch replaces the whole text. */
const MAX_EDITS = 2_000;
const NO_NEWLINE = "\\ No newline at end of file";

/** The patch from one named text to another. Neither ends with a line feed. */
export function patchOf([oldName, before]: [string, string], [newName, after]: [string, string]): string {
  const options = { maxEditLength: MAX_EDITS, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(oldName, newName, before, after, undefined, undefined, options);
  if (patch !== undefined) return patch;
  const [was, now] = [linesIn(before), linesIn(after)];
  const side = (sign: string, lines: string[]) =>
    lines.length > 0 ? [...lines.map((line) => sign + line), NO_NEWLINE] : [];
  const range = ({ length }: string[]) => `${Math.min(length, 1)},${length}`;
  return [
    `--- ${oldName}`,
    `+++ ${newName}`,
    `@@ -${range(was)} +${range(now)} @@`,
    ...side("-", was),
    ...side("+", now),
    "",
  ].join("\n");
}

/** Whether a patch makes one text of the other. Unlike `patch`, it allows no hunk at another place than it states. */
export function leadsTo(patch: string, before: string, after: string): boolean {
  let hunks;
  try {
    hunks = parsePatch(patch).flatMap((file) => file.hunks);
  } catch {
    return false;
  }
  const was = linesIn(before), now: string[] = [];
  let at = 0;
  for (const { oldStart, lines } of hunks) {
    if (!(oldStart - 1 >= at && oldStart - 1 <= was.length)) return false;
    while (at < oldStart - 1) now.push(was[at++]!);
    for (const line of lines.filter((line) => line !== NO_NEWLINE)) {
      if (line[0] !== "+" && was[at++] !== line.slice(1)) return false;
      if (line[0] !== "-") now.push(line.slice(1));
    }
  }
  return now.concat(was.slice(at)).join("\n") === after;
}

function linesIn(text: string): string[] {
  return text === "" ? [] : text.split("\n");
}
