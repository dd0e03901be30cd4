import * as z from "zod";
import * as s from "./shapes.ts";
import type { Context } from "../../app/context.ts";
import type { Subject } from "../../app/evidence/bundle.ts";
import { hasSignedWith } from "../../app/evidence/checkpoint.ts";
import { download, endpoint } from "../endpoint.ts";
import { limited } from "../input.ts";
import { about } from "../refusal.ts";

/** Packed or unpacked. A bundle is checked in memory. */
const MAX_BUNDLE_BYTES = 128 * 2 ** 20;

async function bundleFile(context: Context, subject: Subject, day?: string): Promise<Response> {
  const { makeBundle } = await import("../../app/evidence/bundle.ts");
  const { evidencePage } = await import("../../report/evidence_page.ts");
  const { bundled, zip, doubts } = await makeBundle(context, subject, evidencePage);
  const name = "seq" in subject ? `change-${subject.seq}.zip` : "evidence.zip";
  return download(zip as BodyInit, "application/zip", name, Date.parse(day ?? bundled.at), doubts);
}

export const EVIDENCE = {
  "POST /watches/{id}/evidence": endpoint({
    summary: "A bundle that shows an outsider what the page said at a time. It may sign a checkpoint",
    needs: "review",
    input: { id: s.id, at: s.text.max(100).optional().describe("By default, now") },
    output: "application/zip",
    atOnce: 2,
    // The file is named after the reader's day, which may end on the next in UTC.
    run: ({ id, at }, { context }) =>
      about(
        "at",
        () => bundleFile(context, { name: id, at }, at?.match(/^\d{4}-\d\d-\d\d/)?.[0]),
        "usage",
        "unknown_version",
      ),
  }),
  "POST /inbox/{seq}/evidence": endpoint({
    summary: "A bundle of one change: the text before, the text after, and the difference",
    needs: "review",
    input: { seq: s.id },
    output: "application/zip",
    atOnce: 2,
    run: ({ seq }, { context }) => bundleFile(context, { seq }),
  }),
  "POST /evidence/verify": endpoint({
    summary: "Check a bundle, which is the body. `own_key` tells whether this store signed it",
    needs: "read",
    input: { expect_key: s.text.max(500).optional() },
    output: z.object({
      ...{ url: s.text, at: s.text, seen_at: s.text, next_seen_at: s.text.nullable(), failed_at: s.texts },
      ...{
        has_text: s.flag,
        earlier_seen_at: s.text.optional(),
        key: s.text,
        pinned: s.flag,
        own_key: s.flag,
      },
      stamp: z.object({ at: s.text, authority: s.text, verified: s.flag }).optional(),
    }),
    uploads: true,
    harmless: true,
    atOnce: 1,
    async run({ expect_key: expectKey }, { context, upload }) {
      const { verifyBundle } = await import("../../app/evidence/verify_bundle.ts");
      const bytes = await new Response(limited(upload, MAX_BUNDLE_BYTES)).bytes();
      const terms = { expectKey, ca: (await context.runtime.policy()).ca, maxBytes: MAX_BUNDLE_BYTES };
      const { url, at, seen_at, next_seen_at, failed_at, has_text, earlier_seen_at, key, pinned, stamp } =
        await about("expect_key", () => verifyBundle(bytes, terms), "usage");
      return {
        ...{ url, at, seen_at, next_seen_at, failed_at, has_text, earlier_seen_at, key, pinned },
        own_key: hasSignedWith(context, key),
        stamp: stamp && { at: stamp.at, authority: stamp.authority, verified: stamp.verified },
      };
    },
  }),
};
