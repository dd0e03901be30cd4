/** Another monitor's watch on its way to being ours. Where we must differ, we alert more rather than less. */
import { MonitorError } from "../core/errors.ts";
import type { Watch } from "../core/watch.ts";
import { checkSelector } from "../formats/check_selector.ts";
import { selectorKind, selects } from "../page/options.ts";
import { compilePattern } from "../quiet/pattern.ts";
import { isObject } from "../util/json.ts";
import type { ImportEntry } from "./reading.ts";
import type { Settings } from "./settings.ts";
import { fieldsOf, isSet, textOf } from "./values.ts";

type ListOption = { [K in keyof Watch]-?: Watch[K] extends string[] ? K : never }[keyof Watch];

/** The client writes these itself, and can decode only what it has asked for. */
const CLIENT_HEADERS =
  /^(content-length|transfer-encoding|connection|keep-alive|upgrade|expect|accept-encoding)$/i;
const MAX_ITEMS = 200, MAX_RULE_CHARS = 1000, MAX_TIMEOUT_S = 600;
const JQ_PATH = /^(?:\.[A-Za-z_]\w*|\.?\[(?:-?\d+|"[^"\\|]*")?\]|\."[^"\\|]*")+$/;

/** Units of time with their seconds, the longest first. */
export const TIME_UNITS = [
  ["weeks", 604_800],
  ["days", 86_400],
  ["hours", 3600],
  ["minutes", 60],
  ["seconds", 1],
] as const;

/** Gathers options, and a note for everything that could not become one. */
export class Translation {
  readonly options: Partial<Watch> = {};
  readonly #notes = new Set<string>();

  constructor(private readonly where: string) {}

  note(message: string): void {
    this.#notes.add(message);
  }

  /** `what` starts a sentence, and holds no value from the file. */
  drop(what: string, advice = ""): void {
    this.note(`${what} has no equal here, and was left out. ${advice}`.trim());
  }

  dropUnread(settings: Settings): void {
    for (const what of settings.unread()) this.drop(what);
  }

  setName(name: unknown): void {
    this.options.name = textOf(name)?.replace(/\s+/g, " ").trim() || undefined;
  }

  setInterval(seconds: number): void {
    const whole = Math.round(seconds), unit = TIME_UNITS.find(([, size]) => whole % size === 0);
    if (unit && whole > 0) this.options.every = `${whole / unit[1]}${unit[0][0]}`;
  }

  setTimeout(seconds: number): void {
    if (seconds > MAX_TIMEOUT_S) this.note("Its timeout is now 10m, the longest there is.");
    this.options.timeout = `${Math.min(seconds, MAX_TIMEOUT_S)}s`;
  }

  /** `undefined` stands for a selector that has no equal here. A target is written in one language. */
  setSelectors(what: string, include: (string | undefined)[], exclude: (string | undefined)[]): void {
    const targets = [...new Set(include)];
    const [kind, ...others] = new Set(targets.map((target) => target && selectorKind(target)));
    if (kind && others.length === 0 && (kind !== "jsonpath" || targets.length === 1)) {
      this.options.target = targets.join(kind === "css" ? ", " : " | ");
    } else if (targets.length > 0) this.drop(`${what}, as it is used,`, "The whole page is compared.");
    for (const selector of exclude) {
      if (selector) this.append("exclude", [selector]);
      else this.drop("One of the selectors to leave out");
    }
  }

  /** Takes the rules for each of a filter's patterns. If one has none, to keep the others would hide changes. */
  keepLines(what: string, rulesOfEach: (string[] | undefined)[]): void {
    const rules = rulesOfEach.flatMap((rules) => rules ?? []);
    if (rulesOfEach.includes(undefined) || rules.some((rule) => rule.length > MAX_RULE_CHARS)) {
      return this.drop(`${what}, as it is used,`, "Every line is compared.");
    }
    this.append("match", rules);
    this.note(
      `${what} now keeps whole lines, and lines may break elsewhere here: a value in a block of its own, ` +
        "as after a <dt> or a heading, is not kept with its label, so its changes would not alert. " +
        "If monitor preview does not show the value, use --target in place of --match.",
    );
  }

  append(key: ListOption, values: string[]): void {
    const all = [...new Set([...this.options[key] ?? [], ...values])];
    if (all.length <= MAX_ITEMS) this.options[key] = all.length > 0 ? all : undefined;
    else {
      // Fewer lines to ignore mean more alerts, but fewer to look for would mean fewer.
      const partial = key === "ignore" || key === "mask" || key === "exclude" || key === "tags";
      this.options[key] = partial ? all.slice(0, MAX_ITEMS) : undefined;
      this.note(
        `The option ${key} takes ${MAX_ITEMS} values at most, so ${
          partial ? "the rest" : "all"
        } were left out.`,
      );
    }
  }

  /** A later header takes the place of an earlier one, in any letter case. */
  addHeaders(headers: unknown): void {
    if (isSet(headers) && !isObject(headers)) this.drop("A headers value that is not a mapping");
    const all = [...Object.entries(this.options.headers ?? {}), ...Object.entries(fieldsOf(headers))];
    const kept = new Map<string, [string, string]>();
    for (const [name, value] of all) {
      if (CLIENT_HEADERS.test(name)) this.drop(`The header ${name}`);
      else if (value !== null) kept.set(name.toLowerCase(), [name, textOf(value)?.trim() ?? ""]);
    }
    if (kept.size > 0) this.options.headers = Object.fromEntries(kept.values());
  }

  /** A browser only ever navigates with GET. */
  setRequest(method: string | undefined, body: string | undefined): void {
    const verb = method?.trim().toUpperCase() ?? (body ? "POST" : "GET");
    if (verb === "GET" && !body) return;
    if (this.options.adapter === "browser") return this.drop("A method or a body in the browser");
    if (verb === "GET") return this.drop("A body with the method GET");
    this.options.method = verb as Watch["method"];
    if (body) this.options.body = body;
  }

  /** The entry, without the selectors and patterns that our engines do not understand. */
  async finish(error?: string): Promise<ImportEntry> {
    const { options } = this;
    const usable = async (what: string, check: Promise<unknown>) => {
      try {
        await check;
        return true;
      } catch (error) {
        if (!(error instanceof MonitorError)) throw error;
        this.note(`${what} was left out. ${error.message}`);
        return false;
      }
    };
    const { target, wait_for } = options;
    if (target && selects(target) && !await usable("The target", checkSelector(target))) {
      delete options.target;
    }
    if (wait_for && !await usable("The wait", checkSelector(wait_for, ["css"]))) delete options.wait_for;
    for (const key of ["exclude", "ignore", "mask", "match"] as const) {
      const all = options[key] ?? [], kept: string[] = [];
      for (const item of all) {
        const check = key === "exclude" ? checkSelector(item, ["css", "xpath"]) : compilePattern(item);
        if (await usable(key === "match" ? "Every match rule" : `One ${key} rule`, check)) kept.push(item);
      }
      // To keep only some of the lines that were asked for would hide changes.
      if (kept.length === 0 || (key === "match" && kept.length < all.length)) delete options[key];
      else options[key] = kept;
    }
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    return { where: this.where, options: Object.fromEntries(given), notes: [...this.#notes], error };
  }
}

/** An XPath as a target, which has to start with a slash. */
export function fromXPath(path: string): string | undefined {
  const rooted = path.trim().replace(/^\.(?=\/\/)/, "");
  return selectorKind(rooted) === "xpath" ? rooted : undefined;
}

/** The JSONPath for a jq query that is only a path, such as `.items[] | .price`. */
export function fromJq(query: string): string | undefined {
  const stages = query.split("|").map((stage) => stage.trim()).filter((stage) => stage !== ".");
  if (query.length > 1000 || !stages.every((stage) => stage[0] === "." && JQ_PATH.test(stage))) {
    return undefined;
  }
  return "$" + stages.join("").replace(
    /\.?\[("[^"]*"|-?\d*)\]|\.("[^"]*")/g,
    (_, index, key) => `[${key ?? (index || "*")}]`,
  );
}
