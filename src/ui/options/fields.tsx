/** The fields for a watch's options. Each shows only where it has a meaning. */
import type { ComponentChildren, JSX } from "preact";
import { COMPARE_LABELS, LABELS, TYPE_LABELS } from "../../web/labels.ts";
import { Conditions } from "../conditions/conditions.tsx";
import { CheckField, Field, Fold, SelectField, TextField, type TextValued } from "../parts/form.tsx";
import { server } from "../state/live.ts";
import { applies, type Editing, fieldOf, type Option, type Values } from "./values.ts";
import { INTERVALS, pastAlready, timesOf } from "./words.ts";

const PATTERNS = "One on each line. /Slashes/ make it a regular expression.";
const SAVED = "What is saved shows as (secret). Leave that as it is to keep it.";

const HINTS: Partial<Record<Option, string>> = {
  tags: "Separate them with commas.",
  group:
    "Optional. Shops with the same group are compared, and lists with the same group tell each item once.",
  ignore: PATTERNS,
  match: PATTERNS,
  mask: PATTERNS,
  watch_terms: "One on each line.",
  when_added: "One on each line. With any “when”, nothing else brings an alert.",
  when_number: "One on each line, like <100, >5 or -10%.",
  about:
    "In your own words, like: changes to refunds or fees. A language model reads each change, and ranks it " +
    "higher or lower. You still get every one.",
  confirm: "Above 1, a change that is taken back soon brings no alert.",
  adapter: "Slower, but needed for pages that scripts fill in.",
  part: "One on each line, by its heading or label, like Data retention. Empty for the whole page.",
  exclude_part: "One on each line, by its heading or label.",
  target: "A CSS selector, an XPath or a JSONPath. Empty for the whole page.",
  exclude: "A CSS selector on each line.",
  item: "A CSS selector. Empty to find them by itself.",
  follow: `A part of their addresses, like .pdf. ${PATTERNS}`,
  follow_hosts: "One on each line, like files.example.com.",
  threshold: "Like 0.5%. Empty for any change.",
  ignore_area: "One on each line, in pixels: left,top,width,height.",
  keep: "Empty to keep all. With a number, older versions are dropped for good, but for those of alerts.",
  evidence: "What the site sent is kept for good, so that it can be shown to others.",
  wait_for: "A CSS selector.",
  timeout: "Like 20s or 2m.",
  language: "Like de-DE.",
  pool: "Only for a server that has workers on other machines.",
  time_zone: "Like Europe/Berlin. Empty for your own.",
  basic_auth: `As user:password. ${SAVED}`,
  headers: `One on each line, like Cookie: name=value. ${SAVED}`,
  body: SAVED,
  steps: `One on each line: click SELECTOR, fill SELECTOR TEXT, press KEY, wait SELECTOR or scroll. ${SAVED}`,
};

const LIST_LABELS: Partial<Record<Option, string>> = {
  match: "Only items with this text, even inside a word",
};

const CHOICES: Partial<Record<Option, (readonly [string, string])[]>> = {
  type: Object.entries(TYPE_LABELS),
  compare: Object.entries(COMPARE_LABELS),
  only: [["", "Any"], ["added", "Only added text"], ["removed", "Only removed text"]],
  when_stock: [["any", "Any change"], ["in", "Back in stock"], ["out", "Sold out"], ["", "Don't tell me"]],
  method: [
    ["", "GET"],
    ...["POST", "PUT", "PATCH", "DELETE", "OPTIONS"].map((method) => [method, method] as const),
  ],
};

/** What most people would not look for, under a few headings. */
const FOLDS: [string, Option[]][] = [
  ["What counts as a change", [
    ...[
      "compare",
      "threshold",
      "ignore_area",
      "match",
      "ignore",
      "mask",
      "when_added",
      "when_removed",
      "when_number",
      "watch_terms",
      "only",
      "confirm",
    ] as const,
    ...["ignore_order", "links", "alert_edited", "alert_gone"] as const,
  ]],
  ["How the page is read", [
    "type",
    "part",
    "exclude_part",
    "target",
    "exclude",
    "item",
    "pages",
    "variant",
    "encoding",
    "allow_missing",
    "as_is",
  ]],
  ["How the page is fetched", [
    ...[
      "adapter",
      "decline_consent",
      "wait_for",
      "wait",
      "steps",
      "timeout",
      "fail_after",
      "basic_auth",
      "headers",
      "language",
      "pool",
    ] as const,
    ...["user_agent", "method", "body", "cookies", "conditional", "robots"] as const,
  ]],
  ["Linked pages and documents", ["follow", "follow_depth", "follow_max", "follow_hosts"]],
  ["What is kept", ["pictures", "evidence", "keep"]],
];

/** The few choices that matter most for this type of watch. */
export function mainOptions({ type }: Values): Option[] {
  return type === "product"
    ? ["when_price", "when_stock", "group"]
    : type === "list"
    ? ["where", "when_price", "group"]
    : ["noise"];
}

export function Fields({ options, editing }: { options: Option[]; editing: Editing }): JSX.Element {
  return (
    <>
      {options.map((option) =>
        applies(option, editing.values) && <OptionField key={option} option={option} editing={editing} />
      )}
    </>
  );
}

/** All the other options. A fold starts open if one of the options in `open` is in it. */
export function MoreFields({ editing, open = [] }: { editing: Editing; open?: Option[] }): JSX.Element {
  const main = mainOptions(editing.values);
  return (
    <div class="folds">
      {FOLDS.map(([title, all]) => {
        const options = all.filter((option) => !main.includes(option));
        return options.some((one) => applies(one, editing.values)) && (
          <Fold
            key={title}
            title={title}
            open={options.some((one) => open.includes(one))}
          >
            <Fields options={options} editing={editing} />
          </Fold>
        );
      })}
    </div>
  );
}

function OptionField(
  { option, editing }: { option: Option; editing: Editing },
): ComponentChildren {
  if (option === "about" && !server.value?.model && !editing.stored?.values.about) return null;
  if (option === "where") return <Conditions editing={editing} />;
  const { values, set } = editing, isList = values.type === "list";
  const label = isList ? LIST_LABELS[option] ?? LABELS[option].replace("lines", "items") : LABELS[option];
  const field = { name: option, label, hint: HINTS[option] }, kind = fieldOf(option);
  const typed = { ...field, value: values[option], onValue: (value: string) => set({ [option]: value }) };
  if (kind === "switch") {
    return (
      <CheckField
        {...field}
        checked={!!values[option]}
        onCheck={(on) => typed.onValue(on ? "on" : "")}
      />
    );
  }
  if (option === "when_price" && isList) return <ItemPricesField editing={editing} />;
  if (option === "when_price") {
    const [past] = pastAlready(typed.value.split(/,\s+/), values.group ? undefined : editing.product);
    return <PriceField {...typed} hint={past} />;
  }
  if (option === "every") {
    const usual = values.every ? [] : [["", `${timesOf(server.value!.every)}, as this server does`] as const];
    return <SelectField {...typed} choices={[...usual, ...INTERVALS]} other="30m, or 0 9-17 * * 1-5" />;
  }
  if (CHOICES[option]) return <SelectField {...typed} choices={CHOICES[option]} />;
  const look = option === "basic_auth"
    ? "secret"
    : option === "body"
    ? "lines"
    : option === "tags" || kind === "text"
    ? undefined
    : kind;
  return <TextField {...typed} kind={look} />;
}

/** Each choice is a rule, or the two ends of one with an amount between them. */
const PRICE_RULES: [rule: string, label: string, end?: string][] = [
  ["any", "Any change"],
  ["drop", "Any drop"],
  ["lowest", "The lowest yet"],
  ["<", "Below an amount", ""],
  ["-", "Down by a percentage", "%"],
  ["", "Don't tell me"],
];

/** A form has "any" for both price and stock while it has no rule, which for a list means that no price is followed. */
function ItemPricesField({ editing: { values, set } }: { editing: Editing }): JSX.Element {
  return (
    <PriceField
      name="when_price"
      label="Prices of its items"
      hint="With a choice here, you hear of prices and not of every new item."
      value={values.when_stock === "any" && values.when_price === "any" ? "" : values.when_price}
      onValue={(rule) =>
        set(rule ? { when_price: rule, when_stock: "" } : { when_price: "any", when_stock: "any" })}
    />
  );
}

function PriceField(
  { value, onValue, ...field }: TextValued,
): JSX.Element {
  const [start, , end] =
    PRICE_RULES.find(([rule, , end]) =>
      end === undefined
        ? value === rule
        : value.startsWith(rule) && value.endsWith(end) && !/=|, /.test(value)
    ) ?? [];
  if (start === undefined) {
    return (
      <TextField
        {...field}
        value={value}
        onValue={onValue}
        hint={field.hint ?? "Rules like <100, -10%, drop or lowest."}
      />
    );
  }
  return (
    <Field {...field}>
      {(wiring) => (
        <div class="pair">
          <select
            {...end === undefined ? wiring : { id: wiring.id }}
            value={start + (end ?? "")}
            onChange={(event) => onValue(event.currentTarget.value)}
          >
            {PRICE_RULES.map(([rule, label, end = ""]) => (
              <option key={rule} value={rule + end}>{label}</option>
            ))}
          </select>
          {end !== undefined && (
            <input
              {...wiring}
              id={undefined}
              type="text"
              inputMode="decimal"
              aria-label={end ? "Percentage" : "Amount"}
              placeholder={end ? "10" : "100"}
              value={value.slice(1, value.length - end.length)}
              onInput={(event) => onValue(start + event.currentTarget.value.replace("%", "") + end)}
            />
          )}
        </div>
      )}
    </Field>
  );
}
