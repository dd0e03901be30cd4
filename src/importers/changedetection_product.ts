/** changedetection.io's restock and JSON-LD price watches, as product watches. */
import { ambiguousLimit, readNumberRule } from "../core/options/number_rule.ts";
import { compact, flagOf, type Watch } from "../core/watch.ts";
import { obeys } from "../kinds/registry.ts";
import { quoteKey } from "./reading.ts";
import { Settings } from "./settings.ts";
import type { Translation } from "./translation.ts";
import { type Fields, fieldsOf, isSet, textOf } from "./values.ts";

/** Its limits, and the rule that each becomes. A price between the first two is of no interest there. */
const LIMITS = [
  ["price_change_min", "<", ""],
  ["price_change_max", ">", ""],
  ["price_change_threshold_percent", "", "%"],
] as const;

/** Translates the processor. It comes last, since a product watch sheds the options that are for text. */
export function translateProcessor(
  watch: Translation,
  fields: Settings,
  given: Fields,
  tags: Fields[],
): void {
  const processor = textOf(fields.take("processor")) ?? "text_json_diff";
  const tracksPrice = /^accept/i.test(textOf(fields.take("track_ldjson_price_data")) ?? "");
  if (processor === "restock_diff" || tracksPrice) {
    watch.options.type = "product";
    dropTextOptions(watch);
    if (processor === "restock_diff") translateRestock(watch, restockSettings(given, tags));
  } else if (processor !== "text_json_diff") {
    watch.drop(`The processor ${quoteKey(processor)}`, "The text is compared.");
  }
}

function dropTextOptions(watch: Translation): void {
  // This one is ours, and not from the file.
  delete watch.options.alert_edited;
  for (const key of Object.keys(compact(watch.options)) as (keyof Watch)[]) {
    // There, a product is read from the whole page whatever the filters say.
    if (obeys({ type: "product" }, key) && key !== "target" && key !== "exclude") continue;
    delete watch.options[key];
    watch.note(`It follows a product's price and stock, so the option ${flagOf(key)} was left out.`);
  }
}

/** The first tag that overrides its watches has the say. Each release has kept the settings in another place. */
function restockSettings(given: Fields, tags: Fields[]): Settings {
  const owner = tags.find((tag) => tag.overrides_watch === true) ?? given;
  const settings = [owner.processor_config_restock_diff, owner.restock_settings].map(fieldsOf).find(isSet);
  const { in_stock_only, follow_price_changes, price_change_threshold_percent } = given;
  return new Settings(
    settings ?? {
      in_stock_processing: in_stock_only === false ? "all_changes" : "in_stock_only",
      follow_price_changes,
      price_change_threshold_percent,
    },
  );
}

function translateRestock(watch: Translation, settings: Settings): void {
  const stock = textOf(settings.take("in_stock_processing")) ?? "in_stock_only";
  const followsPrice = settings.take("follow_price_changes") !== false;
  const limits = settings.takeAll(...LIMITS.map(([key]) => key));
  watch.dropUnread(settings);

  const rules = followsPrice ? priceRules(watch, limits) : [];
  if (stock === "off" && !followsPrice) {
    return watch.note("It followed neither the price nor the stock, and now notifies of both.");
  }
  if (stock === "all_changes" && rules[0] === "any") return;
  watch.append("when_price", rules);
  if (stock !== "off") watch.options.when_stock = stock === "in_stock_only" ? "in" : "any";
}

function priceRules(watch: Translation, limits: Fields): string[] {
  const rules: string[] = [];
  for (const [key, before, after] of LIMITS) {
    const value = textOf(limits[key])?.trim();
    if (!value || Number(value) === 0) continue;
    const rule = before + value + after;
    if (Number(value) > 0 && readNumberRule(rule)) rules.push(ambiguousLimit(rule) ? `${rule}0` : rule);
    else {
      // To keep only the other limits would hide changes.
      watch.drop(`Its "${key}", as it is written,`, "Every change of price notifies.");
      return ["any"];
    }
  }
  const lines = rules.filter((rule) => !rule.endsWith("%"));
  if (lines.length > 0) {
    watch.note("It now notifies when the price crosses a limit, and not of each change beyond it.");
    if (lines.length < rules.length) watch.note("Its percentage now also notifies within its limits.");
  }
  return rules.length > 0 ? rules : ["any"];
}
