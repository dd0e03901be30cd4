/** The options that name a watch and give it its place in the list. */
import { type Described, option } from "./option.ts";

export interface Listing {
  name: string;
  url: string;
  tags: string[];
  group?: string;
  every?: string;
  time_zone?: string;
  paused: boolean;
  fail_after: number;
  /** Absent for all. */
  keep?: number;
}

export const LISTING = {
  name: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(8192),
    value: "NAME",
    topic: "any",
    help: "The watch's name",
    byDefault: "its URL",
  }),
  url: option({ stage: "request", subject: true, setBy: "anyone" }, {
    schema: (s) => s.url,
    value: "URL",
    topic: "any",
    help: "The page's address. {today} or {today+30d} in it stands for a date",
  }),
  tags: option({ stage: "listing", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(100)),
    flag: "tag",
    value: "TAG",
    topic: "any",
    help: "A label, by which to choose watches and channels",
  }),
  group: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(100),
    value: "NAME",
    topic: "price",
    rare: true,
    help: "Products of one group alert on the cheapest of them. Lists of one group tell each item once",
  }),
  every: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.text(200),
    value: "WHEN",
    topic: "any",
    help: "How often to check: 15m, daily, or cron's '0 9-17 * * 1-5'",
    byDefault: "at every run, and hourly under serve",
  }),
  time_zone: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(100),
    value: "ZONE",
    topic: "other",
    rare: true,
    help: "The zone of cron times and of {today}, such as Europe/Berlin",
    byDefault: "the machine's",
  }),
  paused: option({ stage: "listing", subject: false, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    topic: "any",
    rare: true,
    help: "Leave the watch out of runs",
  }),
  fail_after: option({ stage: "listing", subject: false, setBy: "anyone", default: 3 }, {
    schema: (s) => s.whole(1, 1000),
    value: "N",
    topic: "other",
    rare: true,
    help: "Alert after N failures in a row",
  }),
  keep: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.whole(0, 100_000),
    value: "N",
    topic: "other",
    rare: true,
    help: "How many versions to keep, beside those of alerts. 0 keeps no text",
    byDefault: "all",
  }),
} satisfies Described<Listing>;
