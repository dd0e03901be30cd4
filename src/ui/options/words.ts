/** A watch's rules in plain words. */
import { readNumberRule } from "../../core/options/number_rule.ts";
import { withoutHandle } from "../../core/options/part_handle.ts";
import { formatPrice, type Product } from "../../core/recorded/product.ts";
import type { Silence } from "../../core/recorded/verdict.ts";
import type { Watch } from "../../core/watch.ts";
import { limitsPassed } from "../../kinds/number_rules.ts";
import { obeys } from "../../kinds/registry.ts";
import { count } from "../../util/text.ts";
import { TYPE_LABELS } from "../../web/labels.ts";
import { describeCondition } from "../conditions/rows.ts";

/** How often a watch can be checked, without typing. */
export const INTERVALS = [
  ["5m", "Every 5 minutes"],
  ["15m", "Every 15 minutes"],
  ["1h", "Every hour"],
  ["6h", "Every 6 hours"],
  ["1d", "Every day"],
  ["1w", "Every week"],
] as const;

const LIMITS = { "<": "falls below", "<=": "falls to", ">": "rises above", ">=": "rises to" };
const STOCK = { in: "it is back in stock", out: "it sells out", any: "it sells out or comes back" };

/** "Every hour" */
export function timesOf(every: string, zone = "UTC"): string {
  return INTERVALS.find(([one]) => one === every)?.[1] ??
    (/^@| /.test(every) ? `At the times ${every} (${zone})` : `Every ${every}`);
}

/** "falls below €100" */
function ruleOf(text: string, amount: (limit: number) => string = String): string {
  const rule = readNumberRule(text)!;
  if (rule.kind === "move") {
    return `${["falls", "moves", "rises"][rule.direction + 1]} by ${rule.percent}% or more`;
  }
  if ("limit" in rule) return `${LIMITS[rule.kind]} ${amount(rule.limit)}`;
  return { drop: "drops", lowest: "is the lowest yet", any: "changes" }[rule.kind];
}

/** Says which of some limits a product's price is past already, since they then bring no alert. */
export function pastAlready(rules: string[] = [], product?: Pick<Product, "price" | "currency">): string[] {
  if (!product || product.price === null) return [];
  const { price, currency } = product;
  return limitsPassed(rules.filter(readNumberRule), price).map((rule) => {
    const [side, other] = rule.startsWith("<") ? ["below", "above"] : ["above", "below"];
    return `The price is ${side} that already, at ${formatPrice(price, currency)}. ` +
      `You'll hear only once it has been ${other} it again.`;
  });
}

const quoted = (terms: string[], word = "or") => terms.map((term) => `“${term}”`).join(` ${word} `);

/** What a watch does, a sentence at a time. */
export function rulesOf(watch: Partial<Watch>, currency: string | null = null): string[] {
  const {
    type = "auto",
    target = "body",
    exclude,
    when_price = [],
    when_stock,
    when_added,
    when_removed,
    when_number = [],
  } = watch;
  const price = type === "list" ? "an item's price" : "the price";
  const hasLimit = when_price.some((rule) => "limit" in readNumberRule(rule)!);
  const triggers = [
    watch.where && when_price.length > 0 && !hasLimit && "an item comes to match",
    ...when_price.map((rule) => `${price} ${ruleOf(rule, (limit) => formatPrice(limit, currency))}`),
    when_stock && STOCK[when_stock],
    when_added && `${quoted(when_added)} appears`,
    when_removed && `${quoted(when_removed)} goes`,
    ...when_number.map((rule) => `the first number ${ruleOf(rule)}`),
  ].filter(Boolean);
  const onList = [
    "is new",
    watch.where && "comes to match",
    watch.alert_edited && "is edited",
    watch.alert_gone && "goes",
  ].filter(Boolean)
    .join(" or ");
  const usual = type === "product"
    ? "the price or the stock changes"
    : type === "list"
    ? `an item ${onList}`
    : watch.compare === "pixels"
    ? watch.threshold ? `${parseFloat(watch.threshold)}% of its picture changes` : "its picture changes"
    : watch.compare === "modified"
    ? "the file's date changes"
    : {
      added: "text is added",
      removed: "text is removed",
      any: "its text changes",
    }[watch.only ?? "any" as const];
  const unit = type === "list" ? "items" : "lines";
  return [
    `Tells you when ${triggers.join(", or ") || usual}.`,
    watch.watch_terms && `But only while the page contains ${quoted(watch.watch_terms)}.`,
    watch.about && `A model ranks each change by whether it is about “${watch.about}”.`,
    watch.variant && `Follows the variant “${watch.variant}”.`,
    watch.part && `Watches only ${quoted(watch.part.map(withoutHandle), "and")}.`,
    watch.exclude_part && `Leaves out ${quoted(watch.exclude_part.map(withoutHandle), "and")}.`,
    target !== "body" &&
    (watch.part ? `Also goes by the selector ${target}.` : `Watches only one part of the page (${target}).`),
    exclude && `Leaves out ${count(exclude.length, "part")} (${exclude.map(describeSelector).join(", ")}).`,
    watch.where && `Looks only at items where ${watch.where.map(describeCondition).join(", and ")}.`,
    watch.match && `Looks only at ${unit} with ${quoted(watch.match)}.`,
    watch.ignore && `Ignores ${unit} with ${quoted(watch.ignore)}.`,
    watch.mask && `Ignores ${quoted(watch.mask)} within a line.`,
    watch.ignore_order && "Ignores the order of lines.",
    watch.ignore_area && `Leaves out ${count(watch.ignore_area.length, "area")} of the picture.`,
    watch.follow && `Also watches the links with ${quoted(watch.follow)} in their address.`,
    watch.pictures && "Keeps a picture of each version.",
    watch.evidence && "Keeps each version as evidence.",
    watch.noise === "auto" && obeys(watch, "noise") &&
    "Keeps quiet about clocks, counters, banners and shuffled lists.",
    watch.confirm && `Waits until a change has lasted for ${watch.confirm} checks.`,
    watch.links && "Also watches where links lead.",
    watch.pages && `Reads up to ${watch.pages} pages of the list.`,
    !["auto", "product", "list"].includes(type) && `Reads it as: ${TYPE_LABELS[type]}.`,
    watch.adapter === "browser" && "Opens the page in a browser, so that its scripts run.",
  ].filter((sentence) => typeof sentence === "string");
}

const OWN_REASONS: Partial<Record<Silence["code"], string>> = {
  muted: "It was muted for everybody.",
  no_rule_fired: "It is not what you asked to hear of.",
};

/** Why a change brought no alert, or was none, as a sentence. */
export function plainReason(clause: string, code: Silence["code"] | undefined): string {
  return (code && OWN_REASONS[code]) ?? clause[0]!.toUpperCase() + clause.slice(1).replace(/[^.]$/, "$&.");
}

/** The picker's path to a value with no name says nothing to a reader. */
function describeSelector(selector: string): string {
  return selector.endsWith("[last()=1]") ? "one that was picked" : selector;
}
