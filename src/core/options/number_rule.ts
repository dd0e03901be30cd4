/** The rules of `--when-number` and `--when-price`, as they are written. */
import { firstNumber } from "../../language/numbers.ts";

/** A line to cross, a move in percent, any fall, a new low, or any change. */
export type NumberRule =
  | { kind: "<" | "<=" | ">" | ">="; limit: number }
  | { kind: "move"; percent: number; direction: -1 | 0 | 1 }
  | { kind: "drop" | "lowest" | "any" };

/** Reads `<100`, `>=1,299.50`, `10%`, `+10%`, `-10%`, `drop`, `lowest` or `any`; `undefined` for anything else. */
export function readNumberRule(text: string): NumberRule | undefined {
  const word = text.trim().toLowerCase();
  if (word === "drop" || word === "lowest" || word === "any") return { kind: word };
  const move = /^([+\-±]?)\s*(\d{1,9}(?:[.,]\d{1,9})?)\s*%$/.exec(word);
  if (move) {
    const percent = Number(move[2]!.replace(",", "."));
    const direction = move[1] === "+" ? 1 : move[1] === "-" ? -1 : 0;
    return percent > 0 ? { kind: "move", percent, direction } : undefined;
  }
  const [, kind, amount = ""] = /^([<>]=?)\s*\p{Sc}?(-?[\d.][\d ,.']{0,40})[%\p{Sc}]?$/u.exec(word) ?? [];
  // In a rule, a lone point is always a decimal point.
  const limit = /^-?\d*\.?\d+ *$/.test(amount) ? Number(amount) : firstNumber(amount);
  return limit === undefined ? undefined : { kind: kind as "<", limit };
}

/** A rule's limit, if it is written like `1.000`, which is a thousand in half of the world. */
export function ambiguousLimit(text: string): string | undefined {
  return /[<>][^\d.,]*([1-9]\d{0,2}\.\d{3})[^\d.,]*$/.exec(text)?.[1];
}
