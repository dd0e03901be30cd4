import { isOwnOrigin } from "../../core/address/origin.ts";
import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { referencesIn } from "../../core/address/url_secret.ts";
import { type Failure, MonitorError, usageError } from "../../core/errors.ts";
import { type Login, loginFor } from "../../core/login.ts";
import type { ContentType } from "../../core/recorded/content_types.ts";
import type { Product } from "../../core/recorded/product.ts";
import type { Link } from "../../core/recorded/section.ts";
import { type Item, type Line, textOf, unpack } from "../../core/recorded/snapshot.ts";
import { unreadHint } from "../../core/recorded/unread.ts";
import { mapSecrets, type Watch } from "../../core/watch.ts";
import { withLanguageOf } from "../../core/watch_state.ts";
import { type ListField, listFields } from "../../kinds/list/fields/names.ts";
import { type Fit, judgeBy, usualCurrency } from "../../kinds/list/where/standing.ts";
import type { FetchJob, Observation } from "../../observe/observation.ts";
import { compileLineFilter } from "../../quiet/line_filter.ts";
import type { Suggestion, Suggestions } from "../../suggest/suggestion.ts";
import { canonicalJson } from "../../util/hash.ts";
import { explainHints } from "../advice.ts";
import type { Context } from "../context.ts";
import { writeOutputFile } from "../output_file.ts";
import { requireWatch } from "../watches/find_watch.ts";
import { applyEdit } from "../watches/merge_edit.ts";
import { secretsBySlot, unseal } from "../watches/save_watch.ts";
import { readWatchEdit } from "../watches/watch_input.ts";
import { choiceRemarks, describeChoice } from "./choice_notes.ts";
import { type Choice, chooseWay } from "./choose_way.ts";
import { observeDraft } from "./observe_draft.ts";
import { lastSeenOf } from "./plan_fetch.ts";
import { readyOptions, variablesFor, withoutSecrets, withReferences } from "./ready_options.ts";

/** What a watch with these options would compare. */
export interface Preview extends Omit<Suggestions, "found"> {
  url: string;
  final_url: string;
  /** The start of a web page's title. */
  title?: string;
  type: ContentType;
  /** Of the text before rules, as in a check's result. */
  hash: string;
  text: string;
  product?: Product;
  /** Those that the rules let through. */
  items?: Item[];
  /** Those that any of the list's items has. */
  fields?: ListField[];
  /** With `follow`: the page's own links that match. */
  links?: Link[];
  /** What a first check would remark. */
  notes?: string[];
  /** What the page asks for before it lets a watch in. */
  needs_login?: Login;
  /** How many of a rendered page's own requests the network policy refused. */
  refused_requests?: number;
  /** The file that the picture was saved in. */
  screenshot?: string;
  /** With `auto`: the options that were chosen, and a sentence on them. */
  chosen?: Partial<Watch>;
  choice?: string;
}

/** The ways to watch a page that are offered with its preview. */
export type Offer = Pick<Preview, "url" | "seems" | "suggestions" | "notes">;

/** A preview that failed, with the ways that might not. */
export class PreviewFailure extends MonitorError {
  constructor({ code, message, cure }: Failure, readonly offer: Offer) {
    super(code, message, cure);
  }
}

/** What a preview can do beside reading. */
export interface PreviewRequest {
  /** A file for a picture, which is saved even if the reading fails. */
  screenshot?: string;
  /** Text on the page to suggest selectors for. */
  find?: string;
  /** The id of a watch, of which the options are an edit. */
  watch?: number;
  /** Whether to choose what the options leave open, as `check --auto` would for a new watch. */
  auto?: boolean;
}

/** The watch that some options would make, or make of a stored one. */
export async function draftWatch(
  context: Context,
  options: Record<string, unknown>,
  id?: number,
): Promise<Watch> {
  const current = id === undefined ? undefined : context.read((tx) => unseal(tx, requireWatch(tx, id).spec));
  const draft = applyEdit(context, current, await readWatchEdit(options)), stored = secretsBySlot(current);
  return mapSecrets(draft, (value, slot) => {
    const kept = stored(slot);
    return value === HIDDEN_SECRET ? kept ?? value : value;
  });
}

/** Fetches a page without changing the store. */
export async function previewPage(
  context: Context,
  options: Record<string, unknown>,
  { screenshot, find, watch: id, auto }: PreviewRequest = {},
): Promise<Preview> {
  context.require("edit_watches");
  const { runtime, caller } = context;
  if (screenshot === "") throw usageError("--screenshot needs a file name.");
  if (find?.trim() === "") throw usageError("Give some of the page's text to find.");
  if (auto && id !== undefined) throw usageError("A way is chosen only for a new watch.");
  const stored = id === undefined ? undefined : context.read((tx) => requireWatch(tx, id));
  const observe = (watch: Watch, choose?: FetchJob["choose"]): Promise<Observation> => {
    if (screenshot !== undefined && watch.adapter !== "browser") {
      throw usageError("--screenshot needs the browser adapter: add --adapter browser.");
    }
    const lastSeen = id === undefined
      ? undefined
      : context.read((tx) => lastSeenOf(requireWatch(tx, id), watch));
    return observeDraft(context, withLanguageOf(stored, watch), {
      screenshot: !!screenshot,
      suggest: { find },
      choose,
      lastSeen,
    });
  };
  const choice = auto ? await chooseWay(context, { edit: await readWatchEdit(options), observe }) : undefined;
  const watch = await draftWatch(context, { ...options, ...choice?.chosen }, id);
  const observation = choice?.observation ?? await observe(watch);
  if (observation.screenshot) writeOutputFile(runtime.settings, screenshot!, observation.screenshot);
  const { found, seems = "page", suggestions: all = [] } = observation.suggestions ?? {};
  const useful = all.filter(({ options }) => !isSubsetOf(options, watch) && !asksForSecret(options, watch));
  const offer = offerOf(context, watch, { seems, suggestions: useful }, choice);
  if (observation.kind === "failed") {
    throw new PreviewFailure(withCure(observation.error, useful, found), offer);
  }
  if (observation.kind === "same") throw new Error("a preview names no known response");
  const { snapshot: { type, hash, json, product }, blind, start, signs } = observation.reading;
  if (start.standIn) throw new PreviewFailure(start.standIn, offer);
  const filter = await compileLineFilter(watch, runtime.now);
  if (start.refusal) throw MonitorError.from(start.refusal);
  const { lines: read, links } = unpack(json), everyItem = read.flatMap(({ item }) => item ?? []);
  const lines = type === "list"
    ? qualifying(filter(read), judgeBy(watch.where, usualCurrency(everyItem), everyItem))
    : filter(read);
  const notes = [
    ...explainHints([blind, unreadHint(signs.unread, watch)], caller.advise),
    ...start.notes,
    ...find !== undefined && !found ? [`No selector was found for the text "${find}".`] : [],
    ...observation.suggestions || watch.compare === "pixels"
      ? []
      : ["The page was too much work to look for other ways of watching it."],
    ...offer.notes ?? [],
  ];
  return {
    url: watch.url,
    final_url: observation.response.url,
    title: signs.title ?? observation.suggestions?.title,
    type,
    hash,
    text: textOf(lines),
    product,
    items: type === "list" ? lines.map(({ item }) => item!) : undefined,
    fields: type === "list" ? listFields(everyItem) : undefined,
    links,
    parts: observation.suggestions?.parts,
    part_count: observation.suggestions?.part_count,
    seems,
    suggestions: offer.suggestions,
    notes: notes.length > 0 ? notes : undefined,
    needs_login: loginFor(blind),
    refused_requests: observation.refused_requests,
    screenshot: observation.screenshot && screenshot,
    chosen: choice?.chosen,
    choice: choice && describeChoice(choice, caller.advise),
  };
}

/** The lines of the items that do not fail the conditions. */
function qualifying(lines: Line[], judge: (item: Item) => Fit): Line[] {
  return lines.flatMap((line) => {
    const { id: _, whole_text: __, ...item } = line.item!, { standing, unread } = judge(line.item!);
    return standing === "fails" ? [] : [{ ...line, item: { ...item, ...unread && { unread } } }];
  });
}

function offerOf(
  context: Context,
  typed: Watch,
  { seems, suggestions }: Suggestions,
  choice?: Choice,
): Offer {
  const ready = suggestions.map((one) => ({ ...one, options: readyOptions(one.options, typed) }));
  const mayRefer = context.may("use_secrets"), hide = mayRefer ? withReferences : withoutSecrets;
  const variables = [...new Set(ready.flatMap(({ options }) => variablesFor(options)))];
  const note = mayRefer
    ? `The suggestions show no secret. Set ${
      variables.join(" and ")
    } where the watch is checked, or put the values back.`
    : "The suggestions leave out the preview's secrets. Pass them again.";
  const notes = [
    ...choice ? choiceRemarks(choice, context.caller.advise) : [],
    ...variables.length > 0 ? [note] : [],
  ];
  return {
    url: typed.url,
    seems,
    suggestions: ready.map((one) => ({ ...one, options: hide(one.options) })),
    notes: notes.length > 0 ? notes : undefined,
  };
}

/** A way that is known to work is better advice than a general one. */
function withCure(failure: Failure, ways: Suggestion[], found = false): Failure {
  if (failure.code === "selector_no_match") {
    const selector = found && ways.find(({ options }) => !options.part)?.options.target;
    return selector ? { ...failure, cure: ["use_target", selector] } : failure;
  }
  if (failure.code === "no_part") return failure;
  const { type, target } = ways[0]?.options ?? {};
  return type && !target ? { ...failure, cure: ["use_type", type] } : failure;
}

/** A page's own link may name a variable. Only the previewed URL's may go into a suggestion, and only for its origin. */
function asksForSecret({ url }: Partial<Watch>, watch: Watch): boolean {
  if (!url) return false;
  const own = isOwnOrigin(watch.url, url) ? referencesIn(watch.url) : [];
  return referencesIn(url).some((name) => !own.includes(name));
}

/** What was asked for already is not suggested. */
function isSubsetOf(options: Partial<Watch>, watch: Watch): boolean {
  return Object.entries(options).every(([key, value]) =>
    canonicalJson(watch[key as keyof Watch]) === canonicalJson(value)
  );
}
