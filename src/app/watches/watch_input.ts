/** Checking what somebody typed, sent or imported as watch options, before any of it is stored. */
import { refuseOtherVariables } from "../../core/address/secret.ts";
import { parsePageUrl } from "../../core/address/url.ts";
import type { Cure } from "../../core/cure.ts";
import { checkDates } from "../../core/dated_request.ts";
import { usageError } from "../../core/errors.ts";
import { formatStep, parseStep } from "../../core/options/step.ts";
import { ANY_DAY, fillDates } from "../../core/times/dates.ts";
import { compact, optionsAt, pick, secretsOf, type Watch, type WatchEdit } from "../../core/watch.ts";
import { flagOf, parseWatchEdit } from "../../core/watch_schema.ts";
import { checkSelector } from "../../formats/check_selector.ts";
import type { KindChoice } from "../../kinds/kind.ts";
import { parseCondition } from "../../kinds/list/where/condition.ts";
import { choicesFor, ignoredOptions, kindOf, KINDS } from "../../kinds/registry.ts";
import { selects } from "../../page/options.ts";
import { compilePattern } from "../../quiet/pattern.ts";
import { readEvery, readZone } from "../calendar.ts";
import { storedName } from "./find_watch.ts";
import { takesZone } from "./zone.ts";

/** The client writes these itself. */
const FRAMING_HEADERS = /^(content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/i;

/** The options that only the browser adapter obeys. */
export const BROWSER_OPTIONS = ["steps", "wait", "wait_for", "decline_consent", "pictures"] as const;

/** Checks each option on its own, and puts it in the form in which it is stored. */
export async function readWatchEdit(input: Record<string, unknown>): Promise<WatchEdit> {
  const edit = parseWatchEdit(input);
  if (edit.name === null || edit.url === null) throw usageError("A watch's name and URL cannot be unset.");
  if (edit.name !== undefined) edit.name = storedName(edit.name);
  if (edit.name === "") throw usageError("A watch's name must have a visible character.");
  if (edit.url !== undefined) {
    const { url, credentials } = parsePageUrl(edit.url);
    edit.url = url;
    if (credentials) edit.basic_auth ??= credentials;
  }
  for (const key of ["tags", "watch_terms", "part", "exclude_part"] as const) {
    edit[key] &&= [...new Set(edit[key].map((word) => word.trim()).filter(Boolean))];
  }
  if (typeof edit.every === "string") edit.every = readEvery(edit.every);
  edit.time_zone &&= readZone(edit.time_zone);
  edit.group &&= storedName(edit.group);
  if (edit.group === "") throw usageError("A group's name must have a visible character.");
  if (typeof edit.about === "string") edit.about = edit.about.trim() || null;
  edit.target &&= edit.target.trim();
  const steps = edit.steps?.map(parseStep);
  edit.steps &&= steps!.map(formatStep);

  const framing = Object.keys(edit.headers ?? {}).find((name) => FRAMING_HEADERS.test(name));
  if (framing) throw usageError(`The header ${framing} cannot be set.`);
  for (const [slot, value] of secretsOf(edit)) if (slot !== "body") refuseOtherVariables(value, slot);
  if (edit.encoding && !(await import("../../formats/decode.ts")).isEncoding(edit.encoding)) {
    throw usageError(
      `"${edit.encoding}" is not a known encoding. Use a label such as utf-8, windows-1251 or shift_jis.`,
    );
  }
  if (edit.target && selects(edit.target)) await checkSelector(edit.target);
  for (const selector of edit.exclude ?? []) await checkSelector(selector, ["css", "xpath"]);
  for (
    const selector of [
      edit.wait_for,
      edit.item,
      ...steps?.map((step) => "selector" in step ? fillDates(step.selector, ANY_DAY) : null) ?? [],
    ]
  ) {
    if (selector) await checkSelector(selector, ["css"]);
  }
  for (const pattern of [edit.ignore, edit.mask, edit.match, edit.follow].flatMap((list) => list ?? [])) {
    await compilePattern(pattern);
  }
  edit.where?.forEach(parseCondition);
  if (edit.mutes) (await import("../../quiet/mute/pattern.ts")).checkPatterns(edit.mutes);
  return Object.fromEntries(Object.entries(edit).filter(([, value]) => value !== undefined));
}

/** Refuses options that contradict each other in the watch that `edit` has made. */
export function checkCombination(watch: Watch, edit: WatchEdit, stored?: Watch): void {
  checkKind(watch, edit, stored);
  checkDates(watch, stored);
  const refuse = (applies: boolean, options: Partial<Watch>, why: string, cure?: Cure) => {
    const [key] = Object.keys(compact(options));
    if (applies && key) throw usageError(`The option ${flagOf(key as keyof Watch)} ${why}.`, cure);
  };
  const { follow_depth, follow_max, follow_hosts } = edit;
  refuse(
    !takesZone(watch),
    pick(watch, ["time_zone"]),
    "needs a cron expression as the option every, or {today} in the request",
  );
  const { needsNoText = [] } = KINDS[kindOf(watch)];
  refuse(
    watch.keep === 0,
    pick(
      watch,
      optionsAt("filter", "compare").filter((key) => needsNoText !== true && !needsNoText.includes(key)),
    ),
    "needs the earlier text, so it cannot go with keep 0",
  );
  refuse(
    watch.keep === 0,
    pick(watch, ["evidence", "follow", "pictures"]),
    "needs stored versions, so it cannot go with keep 0",
  );
  refuse(
    watch.follow.length === 0,
    compact({ follow_depth, follow_max, follow_hosts }),
    "needs the option follow",
  );
  // A watch may keep these while it is switched to the direct adapter for a time.
  refuse(
    watch.adapter === "direct",
    pick(edit as Watch, BROWSER_OPTIONS),
    "needs the browser adapter",
    "use_browser",
  );
  refuse(
    watch.adapter === "browser",
    pick(watch, watch.compare === "pixels" ? ["body", "method"] : ["body", "method", "compare"]),
    "cannot go with the browser adapter",
  );
  refuse(watch.compare === "modified", pick(watch, ["body", "method"]), "cannot go with compare modified");
  const byPixels = watch.compare === "pixels";
  refuse(
    byPixels && watch.adapter === "direct",
    pick(watch, ["target", "exclude"]),
    "needs the browser adapter",
    "use_browser",
  );
  refuse(
    byPixels && watch.keep === 0,
    { compare: "pixels" },
    "needs the earlier picture, so it cannot go with keep 0",
  );
  refuse(byPixels, pick(watch, ["about"]), "needs text, so it cannot go with compare pixels");
  refuse(watch.method === "GET", pick(watch, ["body"]), "cannot go with the method GET");
}

/** Refuses an option that the watch's kind would pass over in silence. One that a `stored` watch has had all along stays. */
export function checkKind(watch: Watch, edit: WatchEdit, stored?: Watch): void {
  const tolerated = stored ? ignoredOptions(stored, stored).filter((key) => edit[key] === undefined) : [];
  const key = ignoredOptions(watch, watch).find((key) => !tolerated.includes(key));
  if (!key) return;
  const choices = choicesFor(key).map(nameOf).join(" or "), needs = choices && ` It needs ${choices}.`;
  const own = nameOf({ type: watch.type, ...KINDS[kindOf(watch)].chosenBy });
  throw usageError(`The option ${flagOf(key)} cannot go with ${own}.${needs} Leave it out, or unset it.`);
}

function nameOf({ type, compare }: KindChoice): string {
  return compare ? `compare ${compare}` : `the type ${type}`;
}
