/** The names in a bundle, which its maker and its verifier share. `docs/reference/evidence.md` is the specification. */

export const FILES = {
  manifest: "manifest.txt",
  key: "key.txt",
  checkpoint: "checkpoint.txt",
  stamp: "checkpoint.tsr",
  events: "events.jsonl",
  proofs: "proofs.json",
  page: "index.html",
  text: "text.txt",
  warc: "response.warc",
  picture: "screenshot.png",
  patch: "change.diff",
};

/** In the bundle of a change, the folder with the earlier version's events, text, response and picture. */
export const EARLIER = "before/";

/** The start of the name of the response's body, which ends as its type does. */
export const BODY = "body.";

/** A manifest's first line. No checkpoint starts so, and so neither can be passed off as the other. */
export const MANIFEST_TITLE = "monitor evidence 1";
