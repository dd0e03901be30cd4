/** Ranks a change whose earlier text was not kept, by two sums over each text's lines. */
import { crc32 } from "node:zlib";
import { tellsOfOutage } from "../change/sense.ts";
import type { ReasonCode } from "../core/recorded/importance.ts";
import type { Line } from "../core/recorded/snapshot.ts";
import type { RecentChanges } from "../core/recorded/tracked.ts";
import { amountsIn } from "../language/facts.ts";
import { plain } from "../language/plain.ts";
import { steadyReader } from "../quiet/noise/steady_text.ts";
import { type History, Recent } from "./recent.ts";

type Sums = NonNullable<RecentChanges["sums"]>;

/** A prime, small enough that its products with a line's number are exact. */
const MODULUS = 2 ** 31 - 1;
const MAX_SLOT_CHARS = 200;

/** It is `low` only if nothing differs but clocks and counters, and perhaps one line that nearly always does. */
export function rankUnkept(lines: Line[], history: History): { reason: ReasonCode; recent: RecentChanges } {
  const recent = new Recent(history), before = history.recent?.sums, sums = sumsOf(lines);
  const reason = ((): ReasonCode => {
    if (!before || lines.length === 1) return "changed";
    const [plain, weighted] = sums.map((sum, i) => (sum - before[i]! + MODULUS) % MODULUS) as Sums;
    if (plain === 0 && weighted === 0) return "noise";
    // If one line was replaced, the weighted sum has moved by its number times as much as the plain one.
    const at = lines.findIndex((_, i) => (plain * (i + 1)) % MODULUS === weighted);
    return at >= 0 && recent.stir(at) && mayBeSlot(lines[at]!) ? "restless" : "changed";
  })();
  return { reason, recent: { ...recent.next(), sums } };
}

function sumsOf(lines: Line[]): Sums {
  const steady = steadyReader(), sums: Sums = [0, 0];
  lines.forEach((line, at) => {
    const digest = crc32(line.singled ? line.text : steady(lines, at).key) % MODULUS;
    sums[0] = (sums[0] + digest) % MODULUS;
    sums[1] = (sums[1] + digest * (at + 1)) % MODULUS;
  });
  return sums;
}

function mayBeSlot({ text, singled }: Line): boolean {
  return !singled && text.length <= MAX_SLOT_CHARS && !tellsOfOutage(plain(text)) &&
    amountsIn(plain(text)).length === 0;
}
