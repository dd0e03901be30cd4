/** Between a watch's options and what its form holds. A form holds text, so that nothing is changed while it is typed. */
import { isOwnOrigin } from "../../core/address/origin.ts";
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import type { Meaning } from "../../core/options/option.ts";
import { OPTIONS } from "../../core/options/table.ts";
import type { Product } from "../../core/recorded/product.ts";
import { hasDates } from "../../core/times/dates.ts";
import { DEFAULT_ZONE } from "../../core/times/timetable.ts";
import type { Watch } from "../../core/watch.ts";
import type { KindChoice } from "../../kinds/kind.ts";
import { kindOf, obeys } from "../../kinds/registry.ts";
import { LABELS } from "../../web/labels.ts";
import { ApiError } from "../state/api.ts";

export type Option = keyof Watch;
/** A switch is "on" or "". */
export type Values = Record<Option, string>;
export type Edit = { [K in Option]?: Watch[K] | null };

/** A form's values, and the way to change some. */
export interface Editing {
  values: Values;
  set(some: Partial<Values>): void;
  /** The watch that is being edited, as it is saved. */
  stored?: { id: number; values: Values };
  /** What its page shows now. */
  product?: Product;
}

/** These are never written to the browser's storage. */
export const SECRET_OPTIONS: readonly Option[] = ["headers", "body", "basic_auth", "steps"];

/** The options with two values that a switch stands for: when it is on, and when off. */
const SWITCHED: Partial<Record<Option, [unknown, unknown]>> = {
  adapter: ["browser", "direct"],
  noise: ["auto", "off"],
};
const NUMBERS: readonly Option[] = [
  "fail_after",
  "keep",
  "wait",
  "pages",
  "confirm",
  "follow_depth",
  "follow_max",
];
const FOR_BROWSER: readonly Option[] = ["wait", "wait_for", "steps", "decline_consent", "pictures"];
const FOR_DIRECT: readonly Option[] = ["method", "body"];
const FOR_SECTIONS: readonly Option[] = ["follow_depth", "follow_max", "follow_hosts"];
const ALL = Object.keys(OPTIONS) as Option[];

const meaningOf = (option: Option): Meaning => OPTIONS[option];

/** The kind of field that an option has. */
export function fieldOf(option: Option): "switch" | "number" | "lines" | "text" {
  const usual = meaningOf(option).default;
  if (SWITCHED[option] || typeof usual === "boolean") return "switch";
  return NUMBERS.includes(option) ? "number" : typeof usual === "object" ? "lines" : "text";
}

/** Whether an option means anything beside the form's other values. */
export function applies(option: Option, values: Values): boolean {
  const { type, adapter, compare, follow } = values;
  const choice = { type, compare } as KindChoice;
  if (!obeys(choice, option)) return false;
  if (option === "about") return compare !== "pixels";
  if (option === "compare") return kindOf({ type: choice.type }) === "text";
  if (FOR_SECTIONS.includes(option)) return follow.trim() !== "" && obeys(choice, "follow");
  if (option === "time_zone") return needsZone(values) || hasKeptZone(values);
  return !(adapter ? FOR_DIRECT : FOR_BROWSER).includes(option);
}

function needsZone({ every, url, body, steps }: Values): boolean {
  const isCron = every.trim().split(/\s+/).length === 5 || every.startsWith("@");
  return isCron || [url, body, steps].some(hasDates);
}

/** The dates that a zone is for may be in a secret, which the form does not have. */
function hasKeptZone({ time_zone, body, steps }: Values): boolean {
  return time_zone !== "" && (body + steps).includes(HIDDEN_SECRET);
}

/** A form's values for some options. */
export function valuesOf(options: Partial<Watch>): Values {
  const textOf = (option: Option, value: unknown): string => {
    if (fieldOf(option) === "switch") return value === (SWITCHED[option]?.[0] ?? true) ? "on" : "";
    if (option === "headers") {
      return Object.entries(value as object).map((pair) => pair.join(": ")).join("\n");
    }
    if (
      option === "mutes" || (option === "target" && value === "body") ||
      (option === "method" && value === "GET")
    ) return "";
    return Array.isArray(value)
      ? value.join(option === "tags" || option === "when_price" ? ", " : "\n")
      : String(value ?? "");
  };
  const values = Object.fromEntries(
    ALL.map((one) => [one, textOf(one, options[one] ?? meaningOf(one).default)]),
  ) as Values;
  // A product with no rule tells of any change of either.
  return values.when_price || values.when_stock
    ? values
    : { ...values, when_price: "any", when_stock: "any" };
}

/** As `valuesOf`, for a stored watch. With no zone its times are in UTC, while an empty field means the reader's. */
export function storedValuesOf(watch: Partial<Watch>): Values {
  const values = valuesOf(watch);
  return needsZone(values) ? { ...values, time_zone: values.time_zone || DEFAULT_ZONE } : values;
}

/** The edit that turns one form's watch into another's. What was not touched is not sent, so a colleague's edit of it stays. */
export function editOf(before: Values, after: Values): Edit {
  if (after.type === "product" && !after.when_price && !after.when_stock) {
    throw new ApiError("usage", "Choose to hear of the price, the stock or both.", "when_price");
  }
  const [was, now] = [optionsOf(before), optionsOf(after)];
  // Steps hold passwords, and may wait while the browser is switched off.
  if (!after.adapter) now.steps = was.steps;
  const edit = ALL.filter((option) => JSON.stringify(was[option]) !== JSON.stringify(now[option]));
  return Object.fromEntries(edit.map((option) => [option, now[option]]));
}

/** The saved secrets that an edit would erase, though the reader has left them as they were. */
export function erasedBy(before: Values, after: Values): Option[] {
  const [from, to] = [before.url, after.url.trim()].map((url) => URL.parse(url)?.href);
  const isMoved = from !== undefined && to !== undefined && !isOwnOrigin(from, to);
  return SECRET_OPTIONS.filter((option) =>
    after[option].includes(HIDDEN_SECRET) && (isMoved || (option === "body" && !applies(option, after)))
  );
}

function optionsOf(values: Values): Record<Option, unknown> {
  const options = Object.fromEntries(
    ALL.map((one) => [one, applies(one, values) ? valueOf(one, values[one]) : null]),
  );
  if (values.when_price === "any" && values.when_stock === "any") {
    options.when_price = options.when_stock = null;
  }
  if (needsZone(values)) options.time_zone ??= new Intl.DateTimeFormat().resolvedOptions().timeZone;
  // Mutes have no field. They stay, unless the type no longer takes them.
  if (applies("mutes", values)) delete options.mutes;
  options.name ??= values.url.trim() || undefined;
  options.url ??= "";
  return options as Record<Option, unknown>;
}

function valueOf(option: Option, text: string): unknown {
  const kind = fieldOf(option);
  if (kind === "switch") return (SWITCHED[option] ?? [true, false])[text ? 0 : 1];
  if (text.trim() === "") return null;
  if (kind === "text") return SECRET_OPTIONS.includes(option) ? text : text.trim();
  // The server says what a number must be.
  if (kind === "number") return /^\s*\d+\s*$/.test(text) ? Number(text) : text;
  const lines = text.split(option === "tags" ? "," : option === "when_price" ? /,\s+/ : "\n").filter((line) =>
    line.trim()
  );
  return option === "headers" ? Object.fromEntries(lines.map(readHeader)) : lines.map((line) => line.trim());
}

function readHeader(line: string): [string, string] {
  const [, name, value] = /^([^:]+):(.*)$/.exec(line) ?? [];
  if (name) return [name.trim(), value!.trim()];
  throw new ApiError("usage", `Write each line of “${LABELS.headers}” like Cookie: name=value.`, "headers");
}
