/** One changedetection.io watch, with what its tags and the global settings add to it. */
import { formatStep, type Step } from "../core/options/step.ts";
import { selectorKind } from "../page/options.ts";
import { isObject } from "../util/json.ts";
import { translateProcessor } from "./changedetection_product.ts";
import { translateRules } from "./changedetection_rules.ts";
import { type Shared, tagsOf } from "./changedetection_settings.ts";
import { translateDates } from "./jinja_dates.ts";
import { type ImportEntry, quoteKey } from "./reading.ts";
import { Settings } from "./settings.ts";
import { TIME_UNITS, Translation } from "./translation.ts";
import { type Fields, fieldsOf, isSet, listOf, textOf, textsOf } from "./values.ts";

const JINJA = /\{[{%]/;

/** What it records of past checks, and how it shows them. */
const BOOKKEEPING =
  "_.*|uuid|date_created|last_.*|previous_md5.*|check_count|fetch_time|content[-_]type|viewed|" +
  "history.*|newest_history_key|remote_server_reply|consecutive_filter_failures|notification_alert_count|" +
  "browser_steps_last_error_step|has_ldjson_price_data|restock|processor_state_.*|in_stock|llm_(evaluation_cache|prefilter|.*tokens.*)|" +
  "page_title|use_page_title_in_list|extract_title_as_title|tag_colour|save_button";
/** What we do anyway, and what only qualifies another setting, which gets the note. */
const IMPLIED = "trim_text_whitespace|strip_ignored_lines|conditions_match_logic|notification_format|" +
  "llm_backend_profile|llm_change_summary_mode";
/** Every watch has these, and only the restock processor reads them. */
const RESTOCK = "follow_price_changes|in_stock_only|restock_settings|price_change_threshold_percent|" +
  "processor_config_restock_diff";
/** A tag is stored with all the members of a watch, and these mean nothing on it. */
const IDLE_ON_TAGS = "url_match_pattern|overrides_watch|method|fetch_backend|processor|filter_.*|time_.*";
const HARMLESS = new RegExp(`^(${BOOKKEEPING}|${IMPLIED}|${RESTOCK})$`);
const HARMLESS_ON_TAGS = new RegExp(`^(${BOOKKEEPING}|${IMPLIED}|${RESTOCK}|${IDLE_ON_TAGS})$`);

/** Translates one watch. */
export async function translateWatch(where: string, given: Fields, shared: Shared): Promise<ImportEntry> {
  const watch = new Translation(where), { options } = watch;
  const fields = new Settings(given, HARMLESS);
  const url = textOf(fields.take("url"))?.trim() ?? "";
  watch.setName(fields.take("title"));
  options.url = url.replace(/^source:/i, "");
  if (options.url !== url) options.type = "source";
  options.alert_edited = true;
  if (shared.application.render_anchor_tag_content === true) options.links = true;

  fields.take("tags");
  const found = tagsOf(given, shared).map((uuid) => shared.tags.get(uuid));
  if (!found.every(isObject)) watch.note("One of its tags is not in the file, and was left out.");
  const tags = found.filter(isObject).map((tag) => new Settings(tag, HARMLESS_ON_TAGS));
  const oldTags = textOf(fields.take("tag"))?.split(",") ?? [];
  watch.append("tags", textsOf([...tags.map((tag) => tag.take("title")), ...oldTags]));

  translateTiming(watch, fields, shared);
  translateRequest(watch, fields, shared);
  const owners = [fields, ...tags];
  translateRules(watch, fields, (key) =>
    textsOf([
      ...owners.flatMap((owner) => listOf(owner.take(key))),
      ...listOf(shared.application[`global_${key}`]),
    ]));
  translateProcessor(watch, fields, given, found.filter(isObject));
  noteLostAlerts(watch, owners);
  for (const owner of owners) watch.dropUnread(owner);
  const entry = await watch.finish(translateJinja(watch));
  return { ...entry, title: textOf(given.page_title) };
}

/** The settings without which a watch would tell nobody, or would only fail. */
function noteLostAlerts(watch: Translation, owners: Settings[]): void {
  const uses = (key: string) => owners.map((owner) => owner.take(key)).some(isSet);
  if (uses("notification_urls")) {
    watch.note(
      "Its notification URLs were left out. Add them with monitor channel, which can choose watches by tag.",
    );
  }
  if (uses("ignore_status_codes")) {
    watch.drop('The setting "ignore_status_codes"', "An answer such as 404 now fails its check.");
  }
}

function translateTiming(watch: Translation, fields: Settings, { application, requests }: Shared): void {
  if (fields.take("paused") === true || application.all_paused === true) watch.options.paused = true;
  const own = fields.takeAll("time_between_check", "minutes_between_check", "time_schedule_limit");
  const timing = fields.take("time_between_check_use_default") === true ? requests : own;
  watch.setInterval(secondsOf(timing) || secondsOf(requests));
  if ([own, timing].some(({ time_schedule_limit }) => fieldsOf(time_schedule_limit).enabled)) {
    watch.drop("Its schedule", "Let cron choose the hours.");
  }
  const attempts = Number(textOf(application.filter_failure_notification_threshold_attempts));
  if (Number.isInteger(attempts) && attempts > 0) watch.options.fail_after = Math.min(attempts, 1000);
  if (fields.take("filter_failure_notification_send") === false || attempts === 0) {
    watch.note("It did not notify of a filter that finds nothing, and now does.");
  }
}

function secondsOf({ time_between_check, minutes_between_check }: Fields): number {
  const parts: Fields = { minutes: minutes_between_check, ...fieldsOf(time_between_check) };
  return TIME_UNITS.reduce((sum, [unit, size]) => sum + (Number(textOf(parts[unit])) || 0) * size, 0);
}

function translateRequest(watch: Translation, fields: Settings, shared: Shared): void {
  const { options } = watch, { application, requests } = shared;
  const own = textOf(fields.take("fetch_backend")) ?? "system";
  const backend = (own === "system" ? textOf(application.fetch_backend) : own) ?? "html_requests";
  const delay = Number(textOf(fields.take("webdriver_delay") ?? application.webdriver_delay));
  if (backend !== "html_requests") {
    options.adapter = "browser";
    if (backend !== "html_webdriver") {
      watch.note("Its own browser connection is replaced by the local Chromium.");
    }
    if (delay > 0) options.wait = Math.round(delay * 1000);
  }
  const timeout = Number(textOf(requests.timeout));
  if (timeout > 0) watch.setTimeout(timeout);
  translateSteps(watch, fields.take("browser_steps"));
  watch.setRequest(textOf(fields.take("method")), textOf(fields.take("body")));
  watch.addHeaders(shared.headers);
  watch.addHeaders(fields.take("headers"));
  // A site that let its User-Agent in may turn ours away.
  if (!Object.keys(options.headers ?? {}).some((name) => name.toLowerCase() === "user-agent")) {
    options.user_agent = textOf(fieldsOf(requests.default_ua)[backend]);
  }
}

/** Gives an error if the watch cannot do without an expression that has no equal. */
function translateJinja(watch: Translation): string | undefined {
  const { options } = watch, error = translateDates(options);
  if (error) return error;
  if (JINJA.test(options.url!)) {
    return "Its URL holds a Jinja expression, and monitor has no templates but {today}. Add it with a fixed URL.";
  }
  if (JINJA.test(JSON.stringify([options.headers, options.body, options.steps]))) {
    watch.note("A Jinja expression in its headers, body or steps will be sent as it is written.");
  }
  return undefined;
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
    const found = stepsOf(fields);
    if (!found) watch.drop(`The browser step ${quoteKey(String(fields.operation))}, as it is used,`);
    return found?.map(formatStep) ?? [];
  });
  if (steps.length > 0) watch.options.steps = steps;
}

function stepsOf(fields: Fields): Step[] | undefined {
  const isOptional = fields.operation === "Click element if exists";
  const step = stepOf(isOptional ? { ...fields, operation: "Click element" } : fields);
  if (isOptional && step?.action === "click") {
    return [{ action: "if", selector: step.selector }, step, { action: "end" }];
  }
  return step && [step];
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
