/** Distill's JSON export: `data` lists the monitors, whose `config` and `schedule` are JSON within strings. */
import { isObject, jsonOf } from "../util/json.ts";
import { acrossLines } from "./foreign_pattern.ts";
import { checkCount, type ImportedFile, type ImportEntry, unreadable } from "./reading.ts";
import { Settings } from "./settings.ts";
import { fromXPath, Translation } from "./translation.ts";
import { type Fields, fieldsOf, isSet, listOf, textOf, textsOf } from "./values.ts";

const BOOKKEEPING = /^(id|user_id|client_id|ts|ts_\w+|text|err|version)$/;
/** Its codes for what a monitor reads, and for a monitor's state. */
const WEB_PAGE = 2, XML = 4, FEED = 5, PDF = 7, JSON_DATA = 9;
const PAUSED = 45, IN_TRASH = 90;
/** The interval that it stores for "never". */
const NEVER_S = 2_592_000;

/** Translates every monitor. */
export async function readDistill(file: unknown): Promise<ImportedFile> {
  const monitors = Array.isArray(file) ? file : fieldsOf(file).data;
  if (!Array.isArray(monitors)) throw unreadable('It is not a Distill export: it has no list called "data".');
  checkCount(monitors.length);
  const entries: ImportEntry[] = [];
  for (const [i, monitor] of monitors.entries()) {
    const watch = new Translation(`monitor ${i + 1}`);
    entries.push(await watch.finish(translateMonitor(watch, new Settings(monitor, BOOKKEEPING))));
  }
  const message = "Distill's extension shares your browser's logins, and monitor does not. " +
    "Give a page that needs one --header or --step.";
  return { entries, notes: entries.length > 0 ? [{ where: "the file", message }] : [] };
}

/** Returns why the monitor cannot be a watch, if it cannot. */
function translateMonitor(watch: Translation, monitor: Settings): string | undefined {
  const { options } = watch;
  watch.setName(monitor.take("name"));
  options.url = textOf(monitor.take("uri"))?.trim();
  const tags = listOf(monitor.take("tags"));
  watch.append("tags", textsOf(tags.map((tag) => isObject(tag) ? tag.name : tag)));
  const state = Number(monitor.take("state"));
  if (state === PAUSED || state >= IN_TRASH) options.paused = true;
  if (state >= IN_TRASH) watch.note("Distill no longer checks it, so it is paused.");

  const config = embedded(monitor.take("config")), schedule = embedded(monitor.take("schedule"));
  if (!config || !schedule) return "Its config or its schedule is not valid JSON. Export it again.";
  translateSchedule(watch, schedule);
  const content = Number(monitor.take("content_type") ?? WEB_PAGE);
  if (content === FEED) options.alert_edited = true;
  else if (![WEB_PAGE, XML, PDF, JSON_DATA].includes(content)) {
    watch.drop("Its kind of monitor", "The text at its URL is compared.");
  }
  translateConfig(watch, new Settings(config), content === WEB_PAGE);

  if (Object.values(monitor.takeAll("rule", "rules", "rule_id", "conditions")).some(isSet)) {
    watch.note("Its conditions were left out, so every change notifies. See --watch-term and --when-number.");
  }
  if (isSet(monitor.take("actions"))) watch.note("Its actions were left out. Add them with monitor channel.");
  watch.dropUnread(monitor);
  return undefined;
}

function embedded(value: unknown): Fields | undefined {
  if (!isSet(value)) return {};
  const parsed = typeof value === "string" ? jsonOf(value) : value;
  return isObject(parsed) ? parsed : undefined;
}

function translateSchedule(watch: Translation, { type, params }: Fields): void {
  const { interval, min } = fieldsOf(params);
  const seconds = Number(textOf(type === "RANDOM" ? min : interval));
  if (seconds >= NEVER_S) {
    watch.options.paused = true;
    watch.note("Distill never checks it by itself, so it is paused.");
  } else if (seconds > 0) watch.setInterval(seconds);
  else if (isSet(type)) watch.drop("Its schedule", "Every run checks it.");
}

function translateConfig(watch: Translation, config: Settings, isWebPage: boolean): void {
  const { options } = watch;
  const [first, ...others] = listOf(config.take("selections"));
  const selection = new Settings(first, /^(title|uri)$/);
  if (selection.take("dynamic") !== false && isWebPage) options.adapter = "browser";
  const delay = Number(textOf(selection.take("delay")));
  if (delay > 0 && options.adapter) options.wait = Math.round(delay * 1000);

  const frames = listOf(selection.take("frames")).map(fieldsOf);
  const inFrame = frames.some(({ index, includes }) => Number(index) > 0 && isSet(includes));
  if (inFrame || others.length > 0) {
    watch.drop("A selection in a frame or on another page", "Watch that address too.");
  }
  const page = frames.find(({ index }) => !(Number(index) > 0)) ?? {};
  const includes = listOf(page.includes).map(fieldsOf);
  watch.setSelectors("Its selection", includes.map(selectorOf), listOf(page.excludes).map(selectorOf));

  const readsAttributes = includes.flatMap(({ fields }) => listOf(fields))
    .some((field) => fieldsOf(field).name !== "text");
  if (config.take("dataAttr") === "data" || readsAttributes) options.type = "source";
  if (readsAttributes) watch.note("It reads attributes, so the markup of its selection is compared.");
  if (config.take("ignoreEmptyText") === false) options.allow_missing = true;

  const regexp = config.take("regexp");
  const { expr, flags = "gim" } = isObject(regexp) ? regexp : { expr: regexp } as Fields;
  if (textOf(expr)) watch.keepLines('Its "regexp"', [acrossLines(String(expr), textOf(flags) ?? "")]);
  watch.dropUnread(config);
  watch.dropUnread(selection);
}

function selectorOf(locator: unknown): string | undefined {
  const { type, expr } = fieldsOf(locator), text = textOf(expr)?.trim() ?? "";
  if (type === "xpath") return fromXPath(text);
  return type === "css" && text ? text : undefined;
}
