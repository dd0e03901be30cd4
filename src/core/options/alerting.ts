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
    help: "Notify only if the new text contains one of these, ignoring case",
  }),
  ignore: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "PATTERN",
    help: "Drop lines that match a substring or a /regex/",
  }),
  mask: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "PATTERN",
    help: "Blank out the part of a line that matches",
  }),
  match: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "PATTERN",
    help: "Keep only lines that match",
  }),
  where: option({ stage: "filter", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "CONDITION",
    help: "List: only items that meet all, like 'price < 1200', 'rooms >= 2', 'contains python or rust'",
  }),
  ignore_order: option(
    { stage: "compare", subject: false, setBy: "anyone", default: false },
    {
      schema: (s) => s.switch,
      help: "The same lines in another order are no change",
    },
  ),
  only: option({ stage: "compare", subject: false, setBy: "anyone" }, {
    schema: (s) => s.choice("added", "removed"),
    value: "added|removed",
    help: "Notify only of such lines",
  }),
  when_added: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "TERM",
    help: "Notify when this term appears",
  }),
  when_removed: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "TERM",
    help: "Notify when this term goes",
  }),
  when_number: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.numberRule),
    value: "RULE",
    help:
      "Notify when the first number crosses a line (<100, >5) or moves (10%, +10%, -10%, drop, lowest, any)",
  }),
  when_price: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.numberRule),
    value: "RULE",
    help:
      "Product, list: notify when a price crosses a limit (<100), moves (-10%), falls (drop), is a new low (lowest) or changes (any)",
  }),
  when_stock: option({ stage: "compare", subject: false, setBy: "anyone" }, {
    schema: (s) => s.choice("in", "out", "any"),
    value: "in|out|any",
    help: "Product: notify when it is back in stock, sold out, or either",
  }),
  alert_gone: option({ stage: "compare", subject: false, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    help: "List: also notify when an item goes",
  }),
  threshold: option({ stage: "compare", subject: false, setBy: "anyone" }, {
    schema: (s) => s.percentage,
    value: "PERCENT",
    help: "Pixels: notify once this share differs (default: any)",
    rare: true,
  }),
  ignore_area: option({ stage: "compare", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.area),
    value: "LEFT,TOP,WIDTH,HEIGHT",
    help: "Pixels: leave out LEFT,TOP,WIDTH,HEIGHT",
    rare: true,
  }),
  confirm: option({ stage: "compare", subject: false, setBy: "anyone", default: 1 }, {
    schema: (s) => s.whole(1, 100),
    value: "N",
    help: "Notify only once a change has held for N checks",
  }),
  noise: option({ stage: "compare", subject: false, setBy: "anyone", default: "off" }, {
    schema: (s) => s.choice("off", "auto"),
    value: "off|auto",
    help: "auto silences clocks, counters, tokens, banners and reshuffled lists",
  }),
  mutes: option({ stage: "compare", subject: false, setBy: "operator", default: [] }, {
    schema: (s) => s.mutes,
    flag: "mute",
    value: "JSON",
    help: "A rule of the kind that monitor mute makes",
  }),
  about: option({ stage: "judge", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(500),
    value: "TEXT",
    help: "A wish in plain words, by which the operator's model ranks each change",
  }),
} satisfies Described<Alerting>;
