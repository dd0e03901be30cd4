import * as z from "zod";
import * as s from "./shapes.ts";
import { search } from "../../app/history/search.ts";
import { endpoint } from "../endpoint.ts";

export const SEARCH = {
  "GET /search": endpoint({
    summary: "The lines that hold some words in any stored version, with when they came and went",
    needs: "read",
    input: {
      words: s.text.max(500).describe(
        "Words that a line must all hold. Those in double quotes stand side by side",
      ),
      watch: s.id.optional(),
      tags: s.tags,
      limit: s.limit(200),
      offset: s.offset,
    },
    output: z.object({
      matches: z.array(z.object({
        name: s.text,
        watch_id: s.whole,
        url: s.text,
        former_url: s.flag.optional(),
        line: s.text,
        marks: z.array(z.array(s.whole)).describe("Where the words start and end in the line"),
        section: s.text.nullable(),
        first_seen_at: s.time,
        first_version: s.whole,
        gone_at: s.time.nullable(),
        gone_version: s.whole.nullable(),
        maybe_earlier: s.flag.optional(),
        end_uncertain: s.flag.optional(),
        last_seen_at: s.time.optional().describe("When it was last seen, if the checks after that failed"),
        moved: s.flag.optional(),
        imported_from: s.text.optional(),
        removed: s.flag.optional(),
      })),
      has_more: s.flag,
      next_offset: s.whole.optional(),
      unstored_versions: s.whole,
    }),
    run: (query, { context }) => search(context, query),
  }),
};
