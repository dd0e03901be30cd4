/** A CSS target such as `#hours, #fees` matches while one of its selectors does. The others must not go unnoticed. */
import type { AnyNode, Document, Element } from "domhandler";
import { selectorKind } from "./options.ts";

export const MAX_ALTERNATIVES = 50;
/** An escape, a string, or one character. */
const TOKEN = /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|./gs;

/** Whether a target is several selectors. */
export function hasAlternatives(target: string): boolean {
  return selectorKind(target) === "css" && alternativesOf(target).length > 1;
}

/** Those of a target's selectors that match nothing, if it has several and some. */
export async function unmatchedAlternatives(
  document: Document,
  target: string,
): Promise<string[] | undefined> {
  if (!hasAlternatives(target)) return undefined;
  const all = alternativesOf(target);
  const { selectOne } = await import("css-select");
  const unmatched = all.slice(0, MAX_ALTERNATIVES).filter((one) =>
    !selectOne<AnyNode, Element>(one, document)
  );
  return unmatched.length > 0 && unmatched.length < all.length ? unmatched : undefined;
}

function alternativesOf(selector: string): string[] {
  const all = [""];
  let depth = 0;
  for (const [token] of selector.matchAll(TOKEN)) {
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    if (token === "," && depth === 0) all.push("");
    else all[all.length - 1] += token;
  }
  return all.map((one) => one.trim());
}
