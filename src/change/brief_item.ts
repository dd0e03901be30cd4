import type { Item } from "../core/recorded/snapshot.ts";
import { clip } from "../util/text.ts";

const MAX_TEXT_CHARS = 300, MAX_FIELDS = 30, MAX_VALUE_CHARS = 100;

/** An item as an alert holds it: without its id, and with its long texts cut. */
export function briefItem({ id: _, whole_text: __, ...item }: Item): Item {
  const fields = Object.entries(item.fields ?? {}).slice(0, MAX_FIELDS)
    .map(([name, value]) => [name, typeof value === "string" ? clip(value, MAX_VALUE_CHARS) : value]);
  return {
    ...item,
    text: clip(item.text, MAX_TEXT_CHARS),
    ...item.fields && { fields: Object.fromEntries(fields) },
  };
}
