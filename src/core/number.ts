/** Numbers as pages write them, and the `--when-number` rules on them. */

/** A line to cross, or a move in percent. */
export type NumberRule =
  | { kind: "<" | "<=" | ">" | ">="; limit: number }
  | { kind: "move"; percent: number; direction: -1 | 0 | 1 };

const SIGN = String.raw`(?<![\p{L}\p{N}])[-−](?=\p{Sc}?\d)\p{Sc}?`;
const GROUPED = String.raw`[1-9]\d{0,2}(?<group>[ ,.'’])\d{3}(?:\k<group>\d{3})*(?!\d)`;
/** 12,34,567 */
const INDIAN = String.raw`[1-9]\d?(?:,\d\d)+,\d{3}(?!\d)`;
const NUMBER = new RegExp(
  `(?<sign>${SIGN})?(?:(?<whole>${INDIAN}|${GROUPED}|\\d+)(?:[.,](?<part>\\d+))?|(?<![\\p{L}\\p{N}.])\\.(?<bare>\\d+))`,
  "u",
);

/**
 * The first number in a text. A point or comma before exactly three digits groups thousands, so `1,299.00`,
 * `1.299,00 €`, `1.299` and `1 299` are all 1299, while `0.299` and `12,99` have decimals.
 */
export function firstNumber(text: string): number | undefined {
  const found = NUMBER.exec(text.normalize("NFKC"))?.groups;
  if (!found) return undefined;
  const size = Number(`${found.whole?.replace(/\D/g, "") ?? 0}.${found.part ?? found.bare ?? 0}`);
  if (!Number.isFinite(size)) return undefined;
  return found.sign && size !== 0 ? -size : size;
}

/** Reads `<100`, `>=1,299.50`, `10%`, `+10%` or `-10%`; `undefined` for anything else. */
export function readNumberRule(text: string): NumberRule | undefined {
  const move = /^\s*([+\-±]?)\s*(\d{1,9}(?:[.,]\d{1,9})?)\s*%\s*$/.exec(text);
  if (move) {
    const percent = Number(move[2]!.replace(",", "."));
    const direction = move[1] === "+" ? 1 : move[1] === "-" ? -1 : 0;
    return percent > 0 ? { kind: "move", percent, direction } : undefined;
  }
  const [, kind, amount = ""] = /^\s*([<>]=?)\s*\p{Sc}?(-?[\d.][\d ,.']{0,40})[%\p{Sc}]?$/u.exec(text) ?? [];
  // In a rule, a lone point is always a decimal point: its author knows what they mean by 1.085.
  const limit = /^-?\d*\.?\d+ *$/.test(amount) ? Number(amount) : firstNumber(amount);
  return limit === undefined ? undefined : { kind: kind as "<", limit };
}

/** Whether `value` is past the rule's line, or far enough from `anchor`. */
export function satisfies(rule: NumberRule, value: number, anchor: number): boolean {
  switch (rule.kind) {
    case "<":
      return value < rule.limit;
    case "<=":
      return value <= rule.limit;
    case ">":
      return value > rule.limit;
    case ">=":
      return value >= rule.limit;
    case "move": {
      const move = value - anchor;
      if (move === 0 || move * rule.direction < 0) return false;
      // The margin keeps a move of exactly 10% from falling short by a rounding error.
      return Math.abs(move) * 100 >= Math.abs(anchor) * rule.percent * (1 - 1e-9);
    }
  }
}
