/** urlwatch's filters are a pipeline, and our options are not: a filter carries over only where that cannot matter. */
import { selectorKind } from "../page/options.ts";
import { isObject } from "../util/json.ts";
import { acrossLines, escapeRegex, withinLine } from "./foreign_pattern.ts";
import { quoteKey } from "./reading.ts";
import { fromJq, fromXPath, type Translation } from "./translation.ts";
import { type Fields, isSet, listOf, textOf, textsOf } from "./values.ts";

/** What reaches a filter: the response as it came, its text, or the output of something that we do not do. */
type Stage = "raw" | "text" | "other";

/** The option that a filter's scalar stands for. */
const DEFAULT_OPTION = new Map(Object.entries({
  "css": "selector",
  "xpath": "path",
  "element-by-id": "id",
  "element-by-class": "class",
  "element-by-tag": "tag",
  "jq": "query",
  "grep": "re",
  "grepi": "re",
  "keep_lines_containing": "text",
  "delete_lines_containing": "text",
  "re.sub": "pattern",
  "re.findall": "pattern",
}));
const TO_TEXT = ["html2text", "pdf2text", "pypdf"];
const LAYOUT = ["strip", "striplines", "format-json", "format-xml", "pretty-xml", "beautify"];

/** Turns a job's `filter` into options and notes. */
export function translateFilters(watch: Translation, spec: unknown): void {
  let stage: Stage = "raw";
  let markup = true;
  for (const [name, settings] of filtersOf(spec)) {
    const filter = `The filter ${quoteKey(name)}`;
    if (TO_TEXT.includes(name) || name === "jq" || name === "format-json") markup = false;
    if (TO_TEXT.includes(name)) {
      if (stage === "raw") stage = "text";
      if (isSet(settings.password)) watch.drop(`${filter}'s password`);
    } else if (name === "sort") watch.options.ignore_order = true;
    else if (/^(css|xpath|jq|element-by-(id|class|tag))$/.test(name)) {
      if (stage === "other" || !select(watch, name, settings)) watch.drop(`${filter}, as it is used,`);
    } else if (DEFAULT_OPTION.has(name)) {
      if (!addRule(watch, name, settings, stage)) watch.drop(`${filter}, as it is used,`);
      if (name.startsWith("re.")) stage = "other";
    } else if (!LAYOUT.includes(name)) {
      watch.drop(filter, /^(shellpipe|execute)$/.test(name) ? "Its command was not run." : "");
      stage = "other";
    }
  }
  if (markup) watch.note("HTML is now compared by its visible text. For its markup, set --type source.");
}

function filtersOf(spec: unknown): [name: string, settings: Fields][] {
  // The old form: `css:h1,html2text,strip`.
  const items = typeof spec === "string"
    ? textsOf(spec.split(",")).map((item) => ({ [item.split(":")[0]!]: item.replace(/^[^:]*:?/, "") }))
    : listOf(spec);
  return items.flatMap((item): [string, Fields][] => {
    const [first, ...rest] = isObject(item) ? Object.entries(item) : [[textOf(item) ?? "", null] as const];
    if (!first) return [];
    const name = first[0].trim().toLowerCase(), value = first[1];
    // Settings that were indented too little stand beside their filter's name.
    const settings = isObject(value) ? value : { [DEFAULT_OPTION.get(name) ?? "value"]: value };
    return [[name, { ...Object.fromEntries(rest), ...settings }]];
  });
}

function select(watch: Translation, name: string, settings: Fields): boolean {
  const { [DEFAULT_OPTION.get(name)!]: value, exclude, method: _, ...others } = settings;
  const target = targetOf(name, textOf(value)?.trim() ?? ""), outer = watch.options.target;
  if (!target) return false;
  if (outer && ![outer, target].every((one) => selectorKind(one) === "css" && !one.includes(","))) {
    return false;
  }
  watch.options.target = outer ? `${outer} ${target}` : target;
  for (const selector of textsOf(exclude)) {
    // An XPath to exclude is relative to the selection.
    watch.append("exclude", [name === "xpath" ? fromXPath(selector) ?? `//${selector}` : selector]);
  }
  for (const [key, setting] of Object.entries(others)) {
    if (isSet(setting)) watch.drop(`The setting ${quoteKey(key)} of the filter "${name}"`);
  }
  return true;
}

function targetOf(name: string, value: string): string | undefined {
  if (value === "") return undefined;
  if (name === "xpath") return fromXPath(value);
  if (name === "jq") return fromJq(value);
  if (name === "css" || name === "element-by-tag") return value;
  const plain = /^[a-z_][\w-]*$/i.test(value);
  if (name === "element-by-id") return plain ? `#${value}` : `[id=${JSON.stringify(value)}]`;
  return plain ? `.${value}` : `[class=${JSON.stringify(value)}]`;
}

function addRule(watch: Translation, name: string, settings: Fields, stage: Stage): boolean {
  const regex = textOf(settings.re ?? settings.pattern) ?? escapeRegex(textOf(settings.text) ?? "");
  // Our rules see one line at a time, and never see tags, attributes or JSON's quoted keys.
  if (!regex || /\n|(?<!\^)\\n|\(\?[a-z]*[sx]/.test(regex)) return false;
  if (stage === "raw" && /[<>"]/.test(regex.replace(/\(\?P?<\w+>/g, ""))) return false;
  const rule = [`/${regex}/`];
  if (name === "re.sub") {
    // Replacing with a constant hides the same changes as blanking out. Keeping a group does not.
    if (/\\[\dg]/.test(textOf(settings.repl) ?? "")) return false;
    watch.append("mask", rule);
  } else if (name === "grepi" || name === "delete_lines_containing") {
    watch.append("ignore", rule);
    watch.note(
      `The filter "${name}" now drops whole lines of the visible text, such as a table's row with all its cells. ` +
        "If monitor preview lacks a value, use --mask in place of --ignore.",
    );
  } else {
    // A second one would have to hold as well as the first, and ours are alternatives.
    if (watch.options.match || stage === "other") return false;
    watch.keepLines(`The filter "${name}"`, [
      name === "re.findall" ? acrossLines(regex, "") : withinLine(regex),
    ]);
    if (stage === "raw") {
      watch.note(`The filter "${name}" now reads the text, not the source. Try it with monitor preview.`);
    }
  }
  return true;
}
