/** Limits on what one page may cost. Each refusal names its limit. */

export const MAX_REDIRECTS = 10;
/** After decompression. */
export const MAX_BODY_BYTES = 15 * 1024 * 1024;
/** What a ZIP or a gzipped file holds. */
export const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
/** Content security policies alone pass the usual 16 KiB. */
export const MAX_HEADER_BYTES = 256 * 1024;
export const MAX_DEPTH = 10_000;
/** Text can outgrow its body: each JSON value repeats its path, and a PDF is compressed inside. */
export const MAX_TEXT_CHARS = 32_000_000;
export const MAX_LINES = 500_000;
/** Of processor time. */
export const MAX_PARSE_MS = 7_000;
export const MAX_PARSE_BYTES = 600 * 1024 * 1024;
export const MAX_EXCERPT_CHARS = 2_000;
export const MAX_RECORDED_DIFF_BYTES = 8_000;
export const MAX_RETRY_AFTER_MS = 24 * 60 * 60 * 1000;
/** Of the items that have left a list, so many are remembered: those that left last. */
export const MAX_REMEMBERED_ITEMS = 20_000;
/** For so long a group holds back an item that it has told. After that, the same words are likely a new offer. */
export const TOLD_ITEM_MEMORY_MS = 90 * 24 * 60 * 60 * 1000;

/** How many of a watch's earlier texts noise removal learns from. No check reads more of its versions. */
export const LEARNING_DEPTH = 16;

/** After so many checks that found no change, a page has rested, and no place on it counts as restless. */
export const MAX_RESTS = 4;

/** The most pages of one list that a check reads. */
export const MAX_PAGES = 50;
