import * as z from "zod";
import {
  type LastSeen,
  PART_EVENTS,
  type SeenEnd,
  type SeenPart,
  type SeenPassage,
} from "../../core/recorded/last_seen.ts";
import { shape, text } from "./documents.ts";

const yes = z.literal(true).optional(), whole = z.int().min(0), name = text(20_000);
const marks = z.array(whole).max(1_000);

/** It goes to a worker with each order, and comes back to stay in the log. */
export const LAST_SEEN: z.ZodType<LastSeen> = shape<LastSeen>({
  parts: z.array(shape<SeenPart>({
    words: name,
    left_out: yes,
    name,
    label: whole.optional(),
    under: marks.optional(),
    parent: whole.optional(),
    text: marks.optional(),
    chars: whole.optional(),
    minor: yes,
    copies: whole.optional(),
    twins: marks.optional(),
    rivals: marks.optional(),
    beside: marks.optional(),
    end: shape<SeenEnd>({ next: whole.optional(), passed: whole, headings: whole }).optional(),
    blocks: marks.optional(),
    outgrown: whole.optional(),
    passage: shape<SeenPassage>({
      tag: whole,
      clues: marks,
      owner: whole.optional(),
      slot: whole.optional(),
      held: yes,
    }).optional(),
    gone: yes,
    events: whole.optional(),
    event: z.enum(PART_EVENTS).optional(),
    other: name.optional(),
  })).max(100).optional(),
  beside: yes,
  first_unmatched: whole.optional(),
  page: z.object({ texts: marks, chars: whole }).optional(),
});
