/** Copies of pages, for picking parts by pointing at them. They are kept in memory for a while, and never stored. */
import { isOwnOrigin } from "../../core/address/origin.ts";
import { MonitorError, usageError } from "../../core/errors.ts";
import { DEFAULTS, expand, pick, type Watch } from "../../core/watch.ts";
import { checkSelector } from "../../formats/check_selector.ts";
import type { CopiedPage, FetchedFile, Picked, Picks } from "../../suggest/picking/page_copy.ts";
import { asFetched, observeDraft } from "../checking/observe_draft.ts";
import { draftWatch } from "../checking/preview.ts";
import type { Context } from "../context.ts";

const MAX_COPIES = 6, KEPT_MS = 15 * 60_000;
/** A copy is worth having without its looks, so these are waited for only briefly. */
const FILES_MS = 5_000, FILES_AT_ONCE = 4;
const MAX_STYLES = 30, MAX_IMAGES = 40, MAX_FILE_BYTES = 2 ** 21, MAX_FILES_BYTES = 2 ** 23;

/** One process's copies. */
export class Copies {
  readonly #kept = new Map<string, { page: CopiedPage; inert: string }>();

  /** Fetches a page as a watch with these options would; with `watch`, as that one would after such an edit. */
  async make(
    context: Context,
    options: Record<string, unknown>,
    watch?: number,
  ): Promise<{ id: string; url: string; adapter: Watch["adapter"] }> {
    context.require("edit_watches");
    const { runtime, signal } = context;
    const typed = await draftWatch(context, options, watch);
    const whole = {
      ...typed,
      ...pick(DEFAULTS as Watch, [
        "part",
        "exclude_part",
        "target",
        "exclude",
        "type",
        "pages",
        "compare",
        "follow",
        "evidence",
        "pictures",
      ]),
    };
    const seen = await observeDraft(context, whole, { copy: true }), observer = await runtime.observer();
    if (seen.kind === "failed") throw MonitorError.from(seen.error);
    if (!seen.copied) {
      throw usageError("This is not a web page, so it has no parts to point at. Watch all of it.");
    }
    const page = seen.copied, { styles, images } = await observer.pick("files", [page], signal);
    const files = await fetchFiles(context, asFetched(context, whole), [
      ...styles.slice(0, MAX_STYLES),
      ...images.slice(0, MAX_IMAGES),
    ]);
    const id = crypto.randomUUID();
    this.#kept.set(id, { page, inert: await observer.pick("copy", [page, files], signal) });
    Deno.unrefTimer(setTimeout(() => this.#kept.delete(id), KEPT_MS));
    if (this.#kept.size > MAX_COPIES) this.#kept.delete(this.#kept.keys().next().value!);
    return { id, url: typed.url, adapter: typed.adapter };
  }

  /** A copy's markup. */
  inert(context: Context, id: string): string {
    return this.#require(context, id).inert;
  }

  /** What watching some parts of a copy, and leaving out others, would compare. */
  async pick(context: Context, id: string, picks: Picks): Promise<Picked> {
    const { page } = this.#require(context, id), { runtime, signal } = context;
    for (const one of [...picks.watch, ...picks.leave_out]) {
      if (typeof one === "string") await checkSelector(one, ["css", "xpath"]);
    }
    return await (await runtime.observer()).pick("pick", [page, picks], signal);
  }

  #require(context: Context, id: string): { page: CopiedPage; inert: string } {
    context.require("edit_watches");
    const copy = this.#kept.get(id);
    if (copy) return copy;
    throw new MonitorError("not_found", "This copy of the page is no longer kept. Fetch the page again.");
  }
}

/** Through the same guard as any page. Whatever is refused, slow or large is left out. */
async function fetchFiles(context: Context, watch: Watch, urls: string[]): Promise<Map<string, FetchedFile>> {
  const observer = await context.runtime.observer();
  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(FILES_MS)]);
  const files = new Map<string, FetchedFile>(), waiting = urls.values();
  let room = MAX_FILES_BYTES;
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, async () => {
    for (const url of waiting) {
      if (signal.aborted) return;
      const signedIn = isOwnOrigin(watch.url, url) ? pick(watch, ["headers", "basic_auth"]) : {};
      const file = await observer.file({
        ...expand({ name: url, url }),
        ...pick(watch, ["user_agent", "pool"]),
        ...signedIn,
      }, signal);
      if ("error" in file || file.bytes.length > Math.min(MAX_FILE_BYTES, room)) continue;
      room -= file.bytes.length;
      files.set(url, file);
    }
  }));
  return files;
}
