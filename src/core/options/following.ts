/** The options that make a watch the parent of a section, whose links it watches too. */
import { type Described, option } from "./option.ts";

export interface Following {
  follow: string[];
  follow_depth: number;
  follow_max: number;
  follow_hosts: string[];
  robots: boolean;
}

/** The most members that a section can be allowed. */
export const MAX_MEMBERS = 10_000;

export const FOLLOWING = {
  // It is of the request's stage because it says where the watch's secrets go.
  follow: option({ stage: "request", subject: false, setBy: "anyone", default: [] }, {
    schema: (s) => s.list(s.line(1000)),
    value: "PATTERN",
    topic: "section",
    help: "Also watch each link of the page or sitemap whose URL matches",
  }),
  follow_depth: option({ stage: "listing", subject: false, setBy: "operator", default: 3 }, {
    schema: (s) => s.whole(1, 20),
    value: "N",
    topic: "section",
    rare: true,
    help: "Follow up to N links in a row",
  }),
  follow_max: option({ stage: "listing", subject: false, setBy: "operator", default: 1000 }, {
    schema: (s) => s.whole(1, MAX_MEMBERS),
    value: "N",
    topic: "section",
    rare: true,
    help: "Follow up to N links in all",
  }),
  follow_hosts: option({ stage: "listing", subject: false, setBy: "operator", default: [] }, {
    schema: (s) => s.list(s.host),
    flag: "follow-host",
    value: "HOST",
    topic: "section",
    rare: true,
    help: "Also follow links to this other site; * is any",
  }),
  robots: option({ stage: "fetch", subject: false, setBy: "operator", default: false }, {
    schema: (s) => s.switch,
    topic: "section",
    rare: true,
    help: "Obey robots.txt and its crawl delay, as followed links always do",
  }),
} satisfies Described<Following>;
