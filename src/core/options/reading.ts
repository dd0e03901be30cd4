/** The options that say what is read from a page. */
import { MAX_PAGES } from "../limits.ts";
import { NAMED_TYPES } from "../recorded/content_types.ts";
import { type Described, option } from "./option.ts";

export interface ReadingOptions {
  part: string[];
  exclude_part: string[];
  target: string;
  type: "auto" | typeof NAMED_TYPES[number];
  encoding?: string;
  exclude: string[];
  links: boolean;
  allow_missing: boolean;
  as_is: boolean;
  alert_edited: boolean;
  variant?: string;
  item?: string;
  pages: number;
  pictures: boolean;
  evidence: boolean;
}

export const READING = {
  part: option({ stage: "extract", subject: true, setBy: "anyone", default: [] }, {
    schema: (s) => s.partNames,
    value: "WORDS",
    topic: "part",
    help: "Read only this part, by its heading or label: 'data retention', 'Pro > Price'",
  }),
  exclude_part: option({ stage: "extract", subject: true, setBy: "anyone", default: [] }, {
    schema: (s) => s.partNames,
    value: "WORDS",
    topic: "part",
    help: "Leave out this part, by its heading or label",
  }),
  target: option({ stage: "extract", subject: true, setBy: "anyone", default: "body" }, {
    schema: (s) => s.selector,
    value: "SELECTOR",
    topic: "part",
    help: "Read only what this selects: CSS, /XPath or $.JSONPath",
  }),
  type: option({ stage: "extract", subject: true, setBy: "anyone", default: "auto" }, {
    schema: (s) => s.choice("auto", ...NAMED_TYPES),
    value: "TYPE",
    topic: "any",
    help: `Watch a price (product) or a list's items (list), or say what the page is. One of: ${
      NAMED_TYPES.join(", ")
    }`,
  }),
  encoding: option({ stage: "extract", subject: true, setBy: "anyone" }, {
    schema: (s) => s.line(40),
    value: "LABEL",
    topic: "other",
    rare: true,
    help: "The text encoding, where the page declares none or a wrong one",
  }),
  exclude: option({ stage: "extract", subject: true, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.selector),
    value: "CSS",
    topic: "part",
    help: "Leave out what this selector matches",
  }),
  links: option({ stage: "extract", subject: true, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    topic: "text",
    rare: true,
    help: "Also compare where the links lead",
  }),
  allow_missing: option(
    { stage: "extract", subject: false, setBy: "anyone", default: false },
    {
      schema: (s) => s.switch,
      topic: "part",
      rare: true,
      help: "A part or target that is not there counts as empty text, not as a failure",
    },
  ),
  as_is: option({ stage: "extract", subject: false, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    topic: "other",
    rare: true,
    help: "Watch an error, block or sign-in page as if it were the page",
  }),
  alert_edited: option({
    stage: "extract",
    subject: true,
    setBy: "anyone",
    default: false,
  }, {
    schema: (s) => s.switch,
    topic: "list",
    rare: true,
    help: "Also alert when the text of a list's or a feed's item is edited",
  }),
  variant: option({ stage: "extract", subject: true, setBy: "anyone" }, {
    schema: (s) => s.line(200),
    value: "TEXT",
    topic: "price",
    rare: true,
    help: "The size or colour of the product to follow",
  }),
  item: option({ stage: "extract", subject: true, setBy: "anyone" }, {
    schema: (s) => s.selector,
    value: "CSS",
    topic: "list",
    rare: true,
    help: "A selector for a list's items, where they are not found by themselves",
  }),
  pages: option({ stage: "fetch", subject: true, setBy: "anyone", default: 1 }, {
    schema: (s) => s.whole(1, MAX_PAGES),
    value: "N",
    topic: "list",
    help: "Read up to N pages of a list, by link, button or scrolling",
  }),
  pictures: option({ stage: "extract", subject: false, setBy: "operator", default: false }, {
    schema: (s) => s.switch,
    topic: "picture",
    rare: true,
    help: "Keep a browser's screenshot with each version, and show it in alerts",
  }),
  evidence: option({ stage: "extract", subject: false, setBy: "operator", default: false }, {
    schema: (s) => s.switch,
    topic: "other",
    rare: true,
    help: "Keep each new version's response as it was received, until it is pruned",
  }),
} satisfies Described<ReadingOptions>;
