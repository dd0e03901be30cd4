/** Reading values of unknown shape, as hand-written files and other tools' JSON hold them. */
import { isObject } from "../util/json.ts";

/** A mapping. */
export type Fields = Record<string, unknown>;

/** A mapping, or else an empty one. */
export function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {};
}

/** A scalar as text; `undefined` for an empty one and for anything else. */
export function textOf(value: unknown): string | undefined {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) || undefined : undefined;
}

/** The items of a list, or a value alone as a list of one. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null || value === "" ? [] : [value];
}

/** The scalars of `listOf` that are not blank, trimmed. */
export function textsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => textOf(item)?.trim() || []);
}

/** Yes or no, in the words that people, YAML 1.1 and spreadsheets use. */
export function switchOf(value: unknown): boolean | undefined {
  const word = textOf(value)?.trim() ?? "";
  if (/^(true|t|yes|y|on|1|x|wahr|ja|vrai|oui|verdadero|s[ií])$/i.test(word)) return true;
  return /^(false|f|no|n|off|0|falsch|nein|faux|non|falso)$/i.test(word) ? false : undefined;
}

/** Whether a setting of another tool is in use. */
export function isSet(value: unknown): boolean {
  if (typeof value === "object") return value !== null && Object.keys(value).length > 0;
  return textOf(value) !== undefined && switchOf(value) !== false;
}
