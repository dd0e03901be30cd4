/** Reads JSON that a page wrote, of which nothing can be assumed. */
import { decodeHTML } from "entities/decode";
import { isObject, jsonOf } from "../../util/json.ts";

/** An object of unknown members. */
export type Data = Record<string, unknown>;

/** Parsed, this much JSON can take thirty times its size in memory. */
export const MAX_JSON_CHARS = 4_000_000;
const MAX_VALUES = 200_000;
const MAX_STRING_CHARS = 500;

/** The value of some JSON, or `undefined` if it is broken or too large. */
export function parseJson(text: string): unknown {
  return text.length > MAX_JSON_CHARS ? undefined : jsonOf(text);
}

/** The first objects of a member that may be one, a list or a list of lists. */
export function objectsOf(value: unknown, max: number): Data[] {
  const first = (list: unknown) => Array.isArray(list) ? list.slice(0, max) : [list];
  const objects: Data[] = [];
  for (const inner of first(value)) {
    if (objects.length < max) objects.push(...first(inner).filter(isObject));
  }
  return objects.slice(0, max);
}

/** A plain value as text. Of a list, the first; of an object, its value or name. */
export function stringOf(value: unknown): string | undefined {
  const first = Array.isArray(value) ? value[0] : value;
  const inner = isObject(first) ? first["@value"] ?? first.name ?? first["@id"] : first;
  if (typeof inner === "object" || inner === undefined) return undefined;
  return String(inner).slice(0, MAX_STRING_CHARS).trim() || undefined;
}

/** A name, in which many shops leave entities. */
export function nameOf(value: unknown): string | undefined {
  const text = stringOf(value);
  return text && decodeHTML(text);
}

/** Calls `visit` for each object in a value, the outermost first. If it returns false, that object is not entered. */
export function visitObjects(root: unknown, visit: (data: Data) => boolean): void {
  const queue: unknown[] = typeof root === "object" ? [root] : [];
  for (const value of queue) {
    if (isObject(value) && !visit(value)) continue;
    for (const member of Object.values(value ?? {})) {
      if (typeof member === "object" && queue.length < MAX_VALUES) queue.push(member);
    }
  }
}
