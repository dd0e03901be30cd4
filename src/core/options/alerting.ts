/** The options that say which changes are worth a notification. */
import type { Mute } from "./mute.ts";
import { type Described, option } from "./option.ts";

export interface Alerting {
  watch_terms: string[];
  ignore: string[];
  mask: string[];
  match: string[];
  where: string[];
  ignore_order: boolean;
  only?: "added" | "removed";
  when_added: string[];
  when_removed: string[];
  when_number: string[];
  when_price: string[];
  when_stock?: "in" | "out" | "any";
  alert_gone: boolean;
  threshold?: string;
  ignore_area: string[];
  confirm: number;
  noise: "off" | "auto";
  mutes: Mute[];
  about?: string;
}

export const ALERTING = {
  watch_terms: option({ stage: "terms", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.text(1000)),
    flag: "watch-term",
    value: "TERM",
    topic: "text",
    help: "Alert only if the new text contains one of these terms, in any letter case",
  }),
  ignore: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "PATTERN",
    topic: "text",
    help: "Drop the lines that contain this text, or match this /regex/",
  }),
  mask: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "PATTERN",
    topic: "text",
    help: "Blank out the part of a line that matches",
  }),
  match: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "PATTERN",
    topic: "text",
    help: "Keep only the lines that match",
  }),
  where: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "CONDITION",
    topic: "list",
    help:
      "Only a list's items that meet all of these: 'price < 1200', 'rooms >= 2', 'contains python or rust'",
  }),
  ignore_order: option(
    { stage: "compare", subject: false, setBy: "anyone", default: false },
    {
      schema: (s) => s.switch,
      topic: "text",
      rare: true,
      help: "The same lines in another order are no change",
    },
  ),
  only: option({ stage: "compare", subject: false, setBy: "anyone" }, {
    schema: (s) => s.choice("added", "removed"),
    value: "added|removed",
    topic: "text",
    rare: true,
    help: "Alert only on lines that were added, or only on those removed",
  }),
  when_added: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "TERM",
    topic: "text",
    help: "Alert when this term appears",
  }),
  when_removed: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "TERM",
    topic: "text",
    help: "Alert when this term goes",
  }),
  when_number: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.numberRule),
    value: "RULE",
    topic: "text",
    help:
      "Alert when the first number crosses a limit (<100, >5) or moves (10%, +10%, -10%, drop, lowest, any)",
  }),
  when_price: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.numberRule),
    value: "RULE",
    topic: "price",
    help:
      "Alert when a price crosses a limit (<100), moves (-10%), falls (drop), is a new low (lowest) or changes (any)",
  }),
  when_stock: option({ stage: "compare", subject: false, setBy: "anyone" }, {
    schema: (s) => s.choice("in", "out", "any"),
    value: "in|out|any",
    topic: "price",
    help: "Alert when the product is back in stock, is sold out, or either",
  }),
  alert_gone: option({ stage: "compare", subject: false, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    topic: "list",
    rare: true,
    help: "Also alert when an item leaves a list",
  }),
  threshold: option({ stage: "compare", subject: false, setBy: "anyone" }, {
    schema: (s) => s.percentage,
    value: "PERCENT",
    topic: "picture",
    rare: true,
    help: "Alert once this share of the pixels differs, such as 0.5%",
    byDefault: "any",
  }),
  ignore_area: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.area),
    value: "LEFT,TOP,WIDTH,HEIGHT",
    topic: "picture",
    rare: true,
    help: "Leave out these pixels: LEFT,TOP,WIDTH,HEIGHT",
  }),
  confirm: option({ stage: "compare", subject: false, setBy: "anyone", default: 1 }, {
    schema: (s) => s.whole(1, 100),
    value: "N",
    topic: "any",
    rare: true,
    help: "Alert only once a change has held for N checks in a row",
  }),
  noise: option({ stage: "compare", subject: false, setBy: "anyone", default: "off" }, {
    schema: (s) => s.choice("off", "auto"),
    value: "off|auto",
    topic: "text",
    help: "auto silences clocks, counters, tokens, banners and reshuffled lists",
  }),
  mutes: option({ stage: "compare", subject: false, setBy: "operator", default: [] }, {
    schema: (s) => s.mutes,
    flag: "mute",
    value: "JSON",
    topic: "other",
    rare: true,
    help: "A rule of the kind that monitor mute makes",
  }),
  about: option({ stage: "judge", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(500),
    value: "TEXT",
    topic: "any",
    rare: true,
    help: "What you care about, in plain words. The language model that is set up ranks each change by it",
  }),
} satisfies Described<Alerting>;
