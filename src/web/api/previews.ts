import * as z from "zod";
import { loginFor } from "../../core/login.ts";
import * as s from "./shapes.ts";
import { type Offer, type Preview, PreviewFailure, previewPage } from "../../app/checking/preview.ts";
import type { Failure } from "../../core/errors.ts";
import { clip } from "../../util/text.ts";
import { endpoint } from "../endpoint.ts";
import { readOptions } from "./watches.ts";

const MAX_TEXT_CHARS = 20_000, MAX_ITEMS = 100, MOST_ITEMS = 2_000, MAX_PICKS = 50;
const AT_ONCE = 4;
/** The copy runs nothing and loads nothing. It shares our origin only so that the app can measure its parts. */
const COPY_POLICY =
  "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

const watch_id = s.id.optional().describe("A watch, of which the options are an edit");
const picks = z.array(
  z.union([z.int().min(0), s.text.min(1).max(4096), z.object({ name: s.text.min(1).max(4096) })]),
).max(MAX_PICKS)
  .describe("Elements by their numbers in the copy, selectors, or parts by name");
const PARTS = z.array(z.object({
  name: s.text.optional(),
  selector: s.text.optional(),
  parts: z.array(s.whole),
  sample: s.text,
  widened: s.flag.optional(),
}));

export const PREVIEWS = {
  "POST /preview": endpoint({
    summary:
      "Fetch a page, show what would be compared, and suggest ways to watch it. A page that fails has `error`",
    needs: "edit_watches",
    input: {
      ...s.EDITS,
      watch_id,
      find: s.text.max(500).optional().describe("Text to suggest selectors for"),
      auto: s.flag.optional().describe("Choose the kind of watch, and the browser if the page needs one"),
      limit: s.limit(MOST_ITEMS).describe(`How many items of a list; by default ${MAX_ITEMS}`),
    },
    output: z.object({
      url: s.text,
      seems: s.text,
      suggestions: z.array(z.object({ label: s.text, options: s.OPTIONS, sample: s.text })),
      needs_login: s.LOGIN,
      ...z.object({
        error: s.FAILURE,
        final_url: s.text,
        title: s.text,
        type: s.text,
        hash: s.text,
        text: s.text,
        truncated: s.flag,
        product: s.PRODUCT,
        items: s.LISTED,
        parts: z.array(z.object({ name: s.text, sample: s.text })),
        part_count: s.whole,
        item_count: s.whole,
        fields: z.array(z.object({ name: s.text, numeric: s.flag, count: s.whole })),
        links: z.array(z.object({ url: s.text, title: s.text.optional(), sitemap: s.flag.optional() })),
        link_count: s.whole,
        notes: s.texts,
        chosen: s.OPTIONS,
        choice: s.text,
        refused_requests: s.whole,
      }).partial().shape,
    }),
    atOnce: AT_ONCE,
    async run(
      { watch_id, find, auto, limit = MAX_ITEMS, ...options },
      { context },
    ): Promise<
      Offer & Partial<Preview> & {
        error?: Failure;
        truncated?: boolean;
        link_count?: number;
        item_count?: number;
      }
    > {
      await readOptions(options);
      try {
        const { text, items, links, ...preview } = await previewPage(context, options, {
          find,
          auto,
          watch: watch_id,
        });
        const truncated = text.length > MAX_TEXT_CHARS || (items?.length ?? 0) > limit;
        return {
          ...preview,
          text: clip(text, MAX_TEXT_CHARS),
          items: items?.slice(0, limit),
          item_count: items?.length,
          links: links?.slice(0, MAX_ITEMS),
          link_count: links?.length,
          truncated,
        };
      } catch (error) {
        if (!(error instanceof PreviewFailure)) throw error;
        return { ...error.offer, error: context.explain(error), needs_login: loginFor(error) };
      }
    },
  }),
  "POST /copies": endpoint({
    summary: "Fetch a page, and keep an inert copy of it for a quarter of an hour",
    needs: "edit_watches",
    input: { ...s.EDITS, watch_id },
    output: z.object({ id: s.text, url: s.text, adapter: s.text }),
    creates: true,
    atOnce: AT_ONCE,
    run: async ({ watch_id, ...options }, { context, copies }) =>
      copies.make(context, await readOptions(options), watch_id),
  }),
  "GET /copies/{id}": endpoint({
    summary: "The copy. Each of its elements has its number in data-monitor-part",
    needs: "edit_watches",
    input: { id: s.text },
    output: "text/html",
    run: ({ id }, { context, copies, place }) =>
      new Response(copies.inert(context, id), {
        headers: {
          "content-type": "text/html; charset=utf-8",
          "content-security-policy": `${COPY_POLICY} ${place.frameAncestors}`,
        },
      }),
  }),
  "POST /copies/{id}/picks": endpoint({
    summary: "The names or selectors for some elements of a copy, and the text that they would compare",
    needs: "edit_watches",
    input: { id: s.text, watch: picks, leave_out: picks },
    output: z.object({
      watch: PARTS,
      leave_out: PARTS,
      options: z.object({ target: s.text, exclude: s.texts, part: s.texts, exclude_part: s.texts }),
      lines: s.texts,
      line_count: s.whole,
    }),
    atOnce: AT_ONCE,
    run: ({ id, ...picks }, { context, copies }) => copies.pick(context, id, picks),
  }),
};
