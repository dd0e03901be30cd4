import type { Hunk } from "../diff.ts";
import type { Line } from "../snapshot.ts";
import { REORDERED } from "./reorder.ts";
import type { Findings } from "./sides.ts";

const MAX_MENU_CHARS = 2_000;

/** Adds to `found` each menu that stands on one line and whose links only changed places. */
export function findMenuOrder(hunks: readonly Hunk[], found: Findings): void {
  const isMenu = ({ text, role, region }: Line) =>
    role === "control" && (region === "nav" || region === "footer") && text.length <= MAX_MENU_CHARS &&
    !/\d/.test(text);
  const words = ({ text }: Line) => text.split(" ").sort().join(" ");
  for (const { removed, added } of hunks) {
    if (removed.length !== 1 || added.length !== 1) continue;
    const [was, is] = [removed[0]!, added[0]!];
    if (isMenu(was) && isMenu(is) && words(was) === words(is)) {
      found.set(was, [REORDERED]).set(is, [REORDERED]);
    }
  }
}
