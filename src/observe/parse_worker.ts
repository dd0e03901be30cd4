/** The worker that reads and compares. It has no permissions at all, and one page in hand at a time. */
import "./no_env.ts";
// Nearly every page needs it, so it loads while the first one downloads.
import "../kinds/text/read.ts";
import { concealBytes, concealer, concealIn } from "../core/address/conceal.ts";
import { fillUrl, type UrlSecret } from "../core/address/url_secret.ts";
import type { LastMatch, Trace } from "../core/recorded/trace.ts";
import type { Reading } from "../core/recorded/verdict.ts";
import { assessDifference, assessText, type Difference } from "../kinds/assess.ts";
import type { PicturePair } from "../kinds/picture/difference.ts";
import type { ReadText, Shot } from "../kinds/reader.ts";
import { extract } from "../kinds/extract.ts";
import { type Body, type ExtractOptions, selects } from "../page/options.ts";
import { compileLineFilter } from "../quiet/line_filter.ts";
import type { Picking } from "../suggest/picking/picking.ts";
import type { ChoosableType, Wanted } from "../suggest/suggestion.ts";
import type { FetchJob } from "./observation.ts";
import type { KeptBody } from "./packed_secret.ts";
import { workClock } from "./work_clock.ts";
import { serveCalls } from "./worker_rpc.ts";

/** A response, and how to get its text. */
export interface ParseCall {
  body: Body;
  options: ExtractOptions;
  /** What is compared in the page's place, with `compare pixels`. */
  shot?: Shot;
}

/** What to conceal in whatever is read. */
interface Keys {
  keys: UrlSecret[];
}

/** One page to read for a watch. */
export type ReadCall =
  & ParseCall
  & Pick<FetchJob, "watch" | "shape" | "side" | "lastSeen" | "soFar" | "member">
  & Keys;

/** One page to find other ways of watching. */
export type SuggestCall = Pick<FetchJob, "watch"> & { body: Body; wanted: Wanted } & Keys;

/** One page on which a target matches nothing. */
export type RelocateCall = Pick<FetchJob, "watch"> & { body: Body; last: LastMatch } & Keys;

/** One page to choose a kind of watch for. */
export type ChooseCall = Pick<FetchJob, "watch"> & { body: Body; among: ChoosableType[] } & Keys;

/** What the worker can be asked. */
export type ParserCall = { read: ReadCall } | { relocate: RelocateCall } | { choose: ChooseCall } | {
  suggest: SuggestCall;
} | {
  assess: Difference;
} | {
  kept: KeptBody;
} | {
  pictures: PicturePair;
} | {
  picking: keyof Picking;
  args: unknown[];
};

serveCalls<ParserCall, unknown>(async (call) => {
  if ("read" in call) return await read(call.read);
  if ("suggest" in call) {
    const { body, watch, wanted, keys } = call.suggest;
    const found = await (await import("../suggest/suggest.ts")).suggest(atTrueUrl(body, keys), watch, wanted);
    return concealIn(found, concealer(keys));
  }
  if ("choose" in call) {
    const { body, watch, among, keys } = call.choose;
    return await (await import("../suggest/choose_kind.ts")).chooseKind(atTrueUrl(body, keys), watch, among);
  }
  if ("relocate" in call) {
    const { body, watch, last, keys } = call.relocate;
    const { newPlace } = await import("../suggest/repair/new_place.ts");
    return concealIn(await newPlace(atTrueUrl(body, keys), watch, last), concealer(keys));
  }
  if ("kept" in call) return (await import("./packed_secret.ts")).keepsKey(call.kept);
  if ("pictures" in call) {
    return (await import("../kinds/picture/difference.ts")).comparePictures(call.pictures);
  }
  if ("picking" in call) {
    return Reflect.apply(
      (await import("../suggest/picking/picking.ts")).PICKING[call.picking],
      undefined,
      call.args,
    );
  }
  return assessDifference(call.assess, await compileLineFilter(call.assess.watch, workClock()));
});

async function read({ body, watch, options, keys, ...fetched }: ReadCall): Promise<Reading> {
  const conceal = keys.length > 0 ? concealer(keys) : undefined;
  // A digest of the true bytes would change with the key.
  const bytes = options.type === "binary" ? concealBytes(body.bytes, keys) : body.bytes;
  const request = { ...watch, ...options, ...fetched, conceal },
    response = { ...atTrueUrl(body, keys), bytes };
  const { text, trace }: { text: ReadText; trace?: Trace } = selects(watch.target)
    ? await (await import("../suggest/repair/traced_text.ts")).tracedText(response, request, watch.target)
    : { text: await extract(response, request) };
  const filter = await compileLineFilter(watch, workClock());
  return { ...assessText(watch, filter, conceal ? concealIn(text, conceal) : text), trace };
}

/** A page's links are compared with its address, and they have the keys in them. */
function atTrueUrl(body: Body, keys: UrlSecret[]): Body {
  return { ...body, url: fillUrl(body.url, keys) };
}
