/** One changedetection.io watch, with what its tags and the global settings add to it. */
import { formatStep, type Step } from "../core/step.ts";
import { selectorKind } from "../extract/options.ts";
import { type Entry, quoteKey } from "./reading.ts";
import { fromJq, fromXPath, Translation } from "./translation.ts";
import { type Fields, fieldsOf, isFields, isSet, listOf, textOf, textsOf } from "./values.ts";

/** What all the watches of a backup share. */
export interface Backup {
  application: Fields;
  requests: Fields;
  headers: unknown;
  tags: Map<string, unknown>;
}

const UNITS = [["weeks", 604_800], ["days", 86_400], ["hours", 3600], ["minutes", 60], [
  "seconds",
  1,
]] as const;
const JINJA = /\{[{%]/, REGEX = /^\/.+\/[a-z]*$/s;
/** Settings that change what is fetched or told. The many other fields are its own bookkeeping. */
const UNMATCHED = [
  "check_unique_lines",
  "conditions",
  "ignore_status_codes",
  "notification_muted",
  "notification_urls",
  "notification_title",
  "notification_body",
  "proxy",
  "remove_duplicate_lines",
  "webdriver_js_execute_code",
];

/** Translates one watch. */
export async function translateWatch(where: string, fields: Fields, backup: Backup): Promise<Entry> {
  const watch = new Translation(where), { options } = watch;
  const url = textOf(fields.url)?.trim() ?? "";
  options.name = textOf(fields.title)?.replace(/\s+/g, " ").trim() || undefined;
  options.url = url.replace(/^source:/i, "");
  if (options.url !== url) options.type = "source";
  if (fields.paused === true) options.paused = true;
  options.every = intervalOf(fields, backup.requests);

  const tags = textsOf(fields.tags).map((uuid) => backup.tags.get(uuid));
  if (!tags.every(isFields)) watch.note("One of its tags is not in the backup, and was left out.");
  const owners = [fields, ...tags.filter(isFields)];
  watch.append(
    "tags",
    textsOf([...owners.slice(1).map(({ title }) => title), ...textOf(fields.tag)?.split(",") ?? []]),
  );

  const own = textOf(fields.fetch_backend) ?? "system";
  const backend = own === "system" ? textOf(backup.application.fetch_backend) : own;
  if (backend && backend !== "html_requests") {
    options.adapter = "browser";
    if (backend !== "html_webdriver") {
      watch.note("Its own browser connection is replaced by the local Chromium.");
    }
    const delay = Number(textOf(fields.webdriver_delay ?? backup.application.webdriver_delay));
    if (delay > 0) options.wait = Math.round(delay * 1000);
  }
  translateSteps(watch, fields.browser_steps);
  watch.setRequest(textOf(fields.method), textOf(fields.body));
  watch.addHeaders(backup.headers);
  watch.addHeaders(fields.headers);
  if (JINJA.test(JSON.stringify([options.headers, options.body, options.steps]))) {
    watch.note("A Jinja expression in its headers, body or steps will be sent as it is written.");
  }

  const all = (key: string) =>
    textsOf([
      ...owners.flatMap((owner) => listOf(owner[key])),
      ...listOf(backup.application[`global_${key}`]),
    ]);
  translateSelectors(watch, [...all("include_filters"), ...all("css_filter")], all("subtractive_selectors"));
  translateRules(watch, fields, all);
  for (const key of UNMATCHED) {
    if (owners.some((owner) => isSet(owner[key]))) watch.drop(`The setting "${key}"`);
  }
  if (fieldsOf(fields.time_schedule_limit).enabled) watch.drop("Its schedule", "Let cron choose the hours.");
  const processor = textOf(fields.processor) ?? "text_json_diff";
  if (processor !== "text_json_diff") {
    watch.drop(`The processor ${quoteKey(processor)}`, "The text is compared.");
  }
  const entry = await watch.finish(
    JINJA.test(url)
      ? "Its URL holds a Jinja expression, and monitor has no templates. Add it with a fixed URL."
      : undefined,
  );
  return { ...entry, title: textOf(fields.page_title) };
}

function intervalOf(fields: Fields, defaults: Fields): string | undefined {
  const secondsOf = ({ time_between_check, minutes_between_check }: Fields) => {
    const parts = { minutes: minutes_between_check, ...fieldsOf(time_between_check) } as Fields;
    return Math.round(
      UNITS.reduce((sum, [unit, size]) => sum + (Number(textOf(parts[unit])) || 0) * size, 0),
    );
  };
  const seconds = (fields.time_between_check_use_default === true ? 0 : secondsOf(fields)) ||
    secondsOf(defaults);
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[4];
  return seconds > 0 ? `${seconds / size}${unit[0]}` : undefined;
}

function selectorOf(filter: string): string | undefined {
  const [, prefix = "", rest = ""] = /^(?:(xpath1?|json|jq(?:raw)?):)?\s*(.*)$/s.exec(filter)!;
  if (prefix.startsWith("xpath")) return fromXPath(rest);
  if (prefix.startsWith("jq")) return fromJq(rest);
  return prefix === "json" && !rest.startsWith("$") ? `$.${rest}` : rest || undefined;
}

function translateSelectors(watch: Translation, include: string[], exclude: string[]): void {
  const targets = [...new Set(include)].map(selectorOf);
  const [kind, ...others] = new Set(targets.map((target) => target && selectorKind(target)));
  if (kind && others.length === 0 && (kind !== "jsonpath" || targets.length === 1)) {
    watch.options.target = targets.join(kind === "css" ? ", " : " | ");
  } else if (targets.length > 0) {
    watch.drop('Its "include_filters", as it is used,', "The whole page is compared.");
  }
  for (const selector of exclude.map(selectorOf)) {
    if (selector) watch.append("exclude", [selector]);
    else watch.drop('One of its "subtractive_selectors"');
  }
}

function translateRules(watch: Translation, fields: Fields, all: (key: string) => string[]): void {
  const { options } = watch;
  // Python has flags that we would take for part of a plain substring.
  const patterns = (key: string) =>
    all(key).map((item) =>
      REGEX.test(item) ? item.replace(/[a-z]*$/, (flags) => flags.replace(/[^ims]/g, "")) : item
    );
  watch.append("ignore", patterns("ignore_text"));
  watch.append("match", patterns("extract_text"));
  if (options.match) watch.note('Its "extract_text" now keeps the whole of each line that matches.');
  for (
    const [key, option] of [["trigger_text", "watch_terms"], [
      "text_should_not_be_present",
      "when_removed",
    ]] as const
  ) {
    if (all(key).some((item) => REGEX.test(item))) {
      watch.drop(`Its "${key}", which holds a regular expression,`);
    } else watch.append(option, all(key));
  }
  if (options.when_removed) {
    watch.note(
      'Its "text_should_not_be_present" now notifies when the text goes, not of each change while it is away.',
    );
  }
  if (fields.sort_text_alphabetically === true) options.ignore_order = true;
  const added = fields.filter_text_added !== false, removed = fields.filter_text_removed !== false;
  if (added !== removed) options.only = added ? "added" : "removed";
  else if (!added || fields.filter_text_replaced === false) watch.drop("Its choice of replaced lines");
}

function translateSteps(watch: Translation, list: unknown): void {
  const given = listOf(list).map(fieldsOf).filter(({ operation }) =>
    textOf(operation) && operation !== "Choose one"
  );
  if (given[0]?.operation === "Goto site") given.shift();
  if (given.length > 0 && watch.options.adapter !== "browser") {
    return watch.note("Its browser steps were left out, since it does not use the browser.");
  }
  // Not through `append`: the same step may well come twice.
  const steps = given.flatMap((fields) => {
    const step = stepOf(fields);
    if (!step) watch.drop(`The browser step ${quoteKey(String(fields.operation))}, as it is used,`);
    return step ? [formatStep(step)] : [];
  });
  if (steps.length > 0) watch.options.steps = steps;
}

function stepOf({ operation, ...fields }: Fields): Step | undefined {
  const selector = textOf(fields.selector)?.trim(), value = textOf(fields.optional_value) ?? "";
  if (operation === "Press Enter") return { action: "press", key: "Enter" };
  if (operation === "Scroll down") return { action: "scroll" };
  if (!selector || selectorKind(selector) !== "css" || /^\w+=/.test(selector)) return undefined;
  if (operation === "Click element") return { action: "click", selector };
  if (operation === "Enter text in field") return { action: "fill", selector, value };
  const selects = operation === "Select by label" || operation === "<select> by option text";
  return selects ? { action: "select", selector, value } : undefined;
}
