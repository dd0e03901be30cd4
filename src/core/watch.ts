/** A watch in its several forms: whole, as stored, and as an edit. */
import { fingerprint } from "../util/hash.ts";
import type { Stage } from "./options/option.ts";
import { formatStep, parseStep } from "./options/step.ts";
import { flagOf, OPTIONS, type Watch } from "./options/table.ts";

export { flagOf, type Watch };

/** A watch as the log holds it: defaults left out, and secrets replaced by their ids. */
export type WatchSpec = Pick<Watch, "name" | "url"> & Partial<Watch>;

/** An edit: an option that is absent stays, and `null` returns it to its default. */
export type WatchEdit = { [K in keyof Watch]?: Watch[K] | null };

/** The keys of the options of some stages. */
export type OptionAt<S extends Stage> = {
  [K in keyof typeof OPTIONS]: typeof OPTIONS[K]["stage"] extends S ? K : never;
}[keyof typeof OPTIONS];

/** The key of every option. */
export const ALL_OPTIONS = Object.keys(OPTIONS) as (keyof Watch)[];

/** The options of some stages. */
export function optionsAt<S extends Stage>(...stages: S[]): OptionAt<S>[] {
  return ALL_OPTIONS.filter((key) => stages.includes(OPTIONS[key].stage as S)) as OptionAt<S>[];
}

/** Options that shape the text that is read from a response. */
export const EXTRACT_OPTIONS = optionsAt("extract");

/** Options that say which changes of that text are told. */
export const RULE_OPTIONS = optionsAt("filter", "terms", "compare");

/** Options that only the operator can set. */
export const OPERATOR_OPTIONS = ALL_OPTIONS.filter((key) => OPTIONS[key].setBy === "operator");

const SUBJECT_OPTIONS = ALL_OPTIONS.filter((key) => OPTIONS[key].subject);

/** What a watch has where it says nothing. */
export const DEFAULTS = Object.fromEntries(
  Object.entries(OPTIONS).flatMap(([key, option]) => "default" in option ? [[key, option.default]] : []),
) as Readonly<Omit<Watch, "name" | "url">>;

/** Fills in the defaults. */
export function expand(spec: WatchSpec): Watch {
  return { ...DEFAULTS, ...spec };
}

/** Leaves out the defaults. */
export function compact<T extends WatchEdit>(watch: T): Partial<Watch> {
  const defaults: Record<string, unknown> = DEFAULTS;
  return Object.fromEntries(
    Object.entries(watch).filter(([key, value]) =>
      value !== undefined && value !== null && value !== defaults[key] &&
      JSON.stringify(value) !== JSON.stringify(defaults[key])
    ),
  );
}

/** Some of a watch's options. */
export function pick<K extends keyof Watch>(watch: Watch, keys: readonly K[]): Pick<Watch, K> {
  return Object.fromEntries(keys.map((key) => [key, watch[key]])) as Pick<Watch, K>;
}

/** Names what is being watched. Another subject takes another baseline: see `rereading.ts`. */
export function subjectOf(watch: Watch): string {
  const { steps } = mapSecrets(watch, () => "");
  // It changes a feed's text but not a list's, where a new baseline would swallow the items that came meanwhile.
  const alert_edited = watch.alert_edited && watch.type !== "list";
  // A sitemap that is followed has another text. Its patterns change only its links.
  const follows = watch.follow.length > 0 || undefined;
  return fingerprint({ ...compact(pick({ ...watch, steps, alert_edited }, SUBJECT_OPTIONS)), follows });
}

/** Differs whenever one response may give two watches other lines or other links. */
export function readingOf(watch: Watch): string {
  return fingerprint([subjectOf(watch), watch.follow]);
}

/** Whether a watch reads all of its page, but for what it leaves out. */
export function readsWhole({ target, part }: Pick<Watch, "target" | "part">): boolean {
  return target === DEFAULTS.target && part.length === 0;
}

/** Replaces each value that is a secret. `slot` says where it stands, such as `header Cookie`. */
export function mapSecrets<T extends WatchEdit>(
  watch: T,
  replace: (value: string, slot: string) => string,
): T {
  const mapped = { ...watch };
  if (watch.headers) {
    mapped.headers = Object.fromEntries(
      Object.entries(watch.headers).map(([name, value]) => [name, replace(value, `header ${name}`)]),
    );
  }
  if (typeof watch.body === "string") mapped.body = replace(watch.body, "body");
  if (typeof watch.basic_auth === "string") mapped.basic_auth = replace(watch.basic_auth, "basic auth");
  if (watch.steps) {
    mapped.steps = watch.steps.map(parseStep).map((step) =>
      formatStep(
        step.action === "fill" ? { ...step, value: replace(step.value, `fill ${step.selector}`) } : step,
      )
    );
  }
  return mapped;
}

/** The values that `mapSecrets` would replace, by slot. */
export function secretsOf(watch: WatchEdit): [slot: string, value: string][] {
  const found: [string, string][] = [];
  mapSecrets(watch, (value, slot) => (found.push([slot, value]), value));
  return found;
}
