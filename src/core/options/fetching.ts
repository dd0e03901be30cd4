/** The options that say how a page is fetched. */
import { type Described, option } from "./option.ts";

export interface Fetching {
  adapter: "direct" | "browser";
  compare: "text" | "modified" | "pixels";
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";
  headers: Record<string, string>;
  body?: string;
  basic_auth?: string;
  user_agent?: string;
  language?: string;
  cookies: boolean;
  conditional: boolean;
  timeout: string;
  wait_for?: string;
  wait?: number;
  steps: string[];
  decline_consent: boolean;
  pool?: string;
}

export const FETCHING = {
  adapter: option({ stage: "request", subject: true, setBy: "anyone", default: "direct" }, {
    schema: (s) => s.choice("direct", "browser"),
    value: "direct|browser",
    topic: "browser",
    help: "browser opens the page in Chromium, and runs its scripts",
  }),
  compare: option({ stage: "request", subject: true, setBy: "anyone", default: "text" }, {
    schema: (s) => s.choice("text", "modified", "pixels"),
    value: "text|modified|pixels",
    topic: "picture",
    help:
      "pixels compares an image, or a browser's picture of the page. modified compares only Last-Modified, or else the length",
  }),
  method: option({ stage: "request", subject: true, setBy: "operator", default: "GET" }, {
    schema: (s) => s.choice("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"),
    value: "METHOD",
    topic: "request",
    rare: true,
    help: "The HTTP method",
    byDefault: "GET, or POST with a body",
  }),
  headers: option({ stage: "request", subject: false, setBy: "anyone", default: {} }, {
    schema: (s) => s.headers,
    flag: "header",
    value: "'NAME: VALUE'",
    topic: "request",
    help: "A request header. Its value is kept as a secret",
  }),
  body: option({ stage: "request", subject: true, setBy: "operator" }, {
    schema: (s) => s.text(1_000_000),
    value: "TEXT",
    topic: "request",
    rare: true,
    help: "The request's body, kept as a secret",
  }),
  basic_auth: option({ stage: "request", subject: false, setBy: "anyone" }, {
    schema: (s) => s.line(4096),
    value: "USER:PASSWORD",
    topic: "request",
    help: "A name and password for HTTP basic authentication, kept as a secret",
  }),
  user_agent: option({ stage: "request", subject: false, setBy: "anyone" }, {
    schema: (s) => s.headerValue,
    value: "TEXT",
    topic: "request",
    rare: true,
    help: "The User-Agent header",
    byDefault: "monitor's own",
  }),
  language: option({ stage: "request", subject: true, setBy: "anyone" }, {
    schema: (s) => s.headerValue,
    value: "LANG",
    topic: "request",
    rare: true,
    help: "The language to ask for, as in the Accept-Language header",
    byDefault: "English",
  }),
  cookies: option({ stage: "request", subject: false, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    topic: "request",
    help: "Keep the site's cookies from one check to the next",
  }),
  conditional: option({ stage: "fetch", subject: false, setBy: "anyone", default: true }, {
    schema: (s) => s.switch,
    topic: "request",
    rare: true,
    help: "Ask the site whether the page has changed (ETag, Last-Modified), and believe a 304",
  }),
  timeout: option({ stage: "fetch", subject: false, setBy: "anyone", default: "20s" }, {
    schema: (s) => s.timeout,
    value: "DURATION",
    topic: "request",
    rare: true,
    help: "The time limit of a fetch, such as 45s",
  }),
  wait_for: option({ stage: "fetch", subject: false, setBy: "anyone" }, {
    schema: (s) => s.selector,
    value: "CSS",
    topic: "browser",
    help: "The browser reads the page once this selector matches",
  }),
  wait: option({ stage: "fetch", subject: false, setBy: "anyone" }, {
    schema: (s) => s.milliseconds,
    value: "MS",
    topic: "browser",
    rare: true,
    help: "The browser reads the page after this many milliseconds",
  }),
  steps: option({ stage: "request", subject: true, setBy: "operator", default: [] }, {
    schema: (s) => s.list(s.text(8192)),
    flag: "step",
    value: "STEP",
    topic: "browser",
    rare: true,
    help:
      "What the browser does first: click CSS, fill CSS VALUE, select CSS VALUE, press KEY, wait CSS, scroll, or if CSS … end",
  }),
  decline_consent: option({ stage: "request", subject: true, setBy: "anyone", default: false }, {
    schema: (s) => s.switch,
    topic: "browser",
    rare: true,
    help: "The browser declines a cookie dialog",
  }),
  pool: option({ stage: "request", subject: true, setBy: "operator" }, {
    schema: (s) => s.pool,
    value: "NAME",
    topic: "other",
    rare: true,
    help: "Have the workers of this pool fetch the page, through --nats",
  }),
} satisfies Described<Fetching>;
