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
    help: "The watch's name; by default its URL",
  }),
  url: option({ stage: "request", subject: true, setBy: "anyone" }, {
    schema: (s) => s.url,
    value: "URL",
    help: "The page's address; {today} or {today+30d} gives a date",
  }),
  tags: option({ stage: "listing", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(100)),
    flag: "tag",
    value: "TAG",
    help: "Labels for choosing watches and channels",
  }),
  group: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(100),
    value: "NAME",
    help: "Products: judge the group's cheapest. Lists: tell each item once",
  }),
  every: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.text(200),
    value: "WHEN",
    help: "How often a run checks it: 15m, daily, or cron's '0 9-17 * * 1-5'; by default always",
  }),
  time_zone: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(100),
    value: "ZONE",
    help: "For cron times and {today}, like Europe/Berlin (default: the machine's)",
  }),
  paused: option({ stage: "listing", subject: false, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    help: "Runs leave it out",
  }),
  fail_after: option({ stage: "listing", subject: false, setBy: "anyone", default: 3 }, {
    schema: (s) => s.whole(1, 1000),
    value: "N",
    help: "Notify after N failures in a row (default 3)",
  }),
  keep: option({ stage: "listing", subject: false, setBy: "anyone" }, {
    schema: (s) => s.whole(0, 100_000),
    value: "N",
    help: "Versions kept beside those of alerts (default: all)",
  }),
} satisfies Described<Listing>;
