import { extname } from "node:path";
import * as z from "zod";
import { ROLES } from "../../core/recorded/person.ts";
import * as s from "./shapes.ts";
import { readRoom } from "../../app/audit/room.ts";
import { verifyMeanwhile } from "../../app/audit/audit.ts";
import { FORMATS, importWatches } from "../../app/import/import_watches.ts";
import { readPolicy } from "../../app/review/status.ts";
import { readPulse } from "../../app/serving/pulse.ts";
import { exportWatches, writeOwnYaml } from "../../app/watches/export_watches.ts";
import { hasModel } from "../../app/wishes/model.ts";
import { MonitorError } from "../../core/errors.ts";
import { ALL_OPTIONS } from "../../core/watch.ts";
import { VERSION } from "../../util/version.ts";
import { download, endpoint } from "../endpoint.ts";
import { limited } from "../input.ts";
import { withScratchFile } from "../../app/scratch_file.ts";

/** That of the largest format. Each has its own as well. */
const MAX_UPLOAD_BYTES = 256 * 2 ** 20;
const MAX_LISTED = 200;
const WATCH_ROOMS = z.array(
  z.object({ id: s.whole, name: s.text, removed: s.flag, bytes: s.whole, added_bytes: s.whole }),
);

const CHANGES = z.array(
  z.object({ option: z.enum(ALL_OPTIONS), from: s.text.nullable(), to: s.text.nullable() }),
).optional();
const isTouched = ({ changes, kept }: { changes?: unknown; kept?: unknown }) => !!(changes ?? kept);
const REMARKS = z.array(z.object({ where: s.text, name: s.text.optional(), message: s.text }));
const outcome = z.enum(["added", "edited", "unchanged", "removed"]);

export const STORE = {
  "GET /pulse": endpoint({
    summary: "Whether anything has happened, in any process: `event_count` rises with every event",
    needs: "read",
    input: { consumer: s.consumer },
    output: z.object({
      event_count: s.whole,
      unreviewed_count: s.whole,
      trouble_count: s.whole,
      failing_channel_count: s.whole,
      assigned_count: s.whole,
      has_accounts: s.flag,
      you: z.object({ name: s.text.optional(), role: z.enum(ROLES).optional(), may: s.texts }),
      fault: s.FAILURE.optional(),
      model_fault: s.FAILURE.extend({ at: s.time.optional() }).optional().describe(
        "Why wishes are not being judged",
      ),
    }),
    run({ consumer }, { context, roster, fault }) {
      const failure = fault();
      return { ...readPulse(context, roster, consumer), fault: failure && context.explain(failure) };
    },
  }),
  "GET /server": endpoint({
    summary: "How this server was started",
    needs: "read",
    input: {},
    output: z.object({
      version: s.text,
      read_only: s.flag,
      every: s.text,
      model: s.text.optional().describe("The language model that judges wishes"),
      policy: z.object({
        allow_http: s.flag,
        allow_private: s.texts,
        allow_hosts: s.texts.nullable(),
        ca_file: s.flag,
        proxy: s.flag,
      }),
    }),
    run: async (_, { context, readOnly, roster }) => ({
      version: VERSION,
      read_only: readOnly,
      every: roster.every!,
      model: hasModel(context.runtime.settings) ? context.runtime.settings.model : undefined,
      policy: await readPolicy(context),
    }),
  }),
  "POST /import": endpoint({
    summary:
      `Add the watches of a file, which is the body. Each list in the result has its first ${MAX_LISTED}`,
    needs: "edit_watches",
    input: {
      file_name: s.text.max(255).optional().describe("Its extension chooses the format"),
      format: z.enum(FORMATS).optional(),
      file_encoding: s.text.max(40).optional(),
      dry_run: s.flag.optional(),
      upgrade_http: s.flag.optional(),
      overwrite: s.flag.optional().describe("Also undo the edits made since the file was last imported"),
      tags: s.tags.describe("For every imported watch"),
    },
    output: z.object({
      format: z.enum(FORMATS),
      dry_run: s.flag,
      ...{ added: s.whole, edited: s.whole, unchanged: s.whole, removed: s.whole, duplicates: s.whole },
      ...{ notifications: s.whole, versions: s.whole, error_count: s.whole, note_count: s.whole },
      watches: z.array(z.object({ name: s.text, url: s.text, outcome, changes: CHANGES, kept: CHANGES })),
      channels: z.array(z.object({ name: s.text, outcome })).optional(),
      errors: REMARKS,
      notes: REMARKS,
    }),
    uploads: true,
    atOnce: 1,
    // Only the name's extension reaches the disk, where a database has to be before it can be read.
    run: ({ file_name: name = "The file", ...given }, { context, upload }) =>
      withScratchFile(`upload${extname(name).replace(/[^\w.]/g, "").slice(0, 20)}`, async (path) => {
        const receive = () => Deno.writeFile(path, limited(upload, MAX_UPLOAD_BYTES));
        const read = async (maxBytes: number) => {
          if ((await Deno.stat(path)).size <= maxBytes) return await Deno.readFile(path);
          throw new MonitorError(
            "file_too_large",
            `${name} is over ${maxBytes / 2 ** 20} MiB, the limit for its format.`,
          );
        };
        const { watches, errors, notes, ...result } = await importWatches(context, {
          path,
          name,
          receive,
          read,
          encoding: given.file_encoding,
        }, {
          ...{ format: given.format, options: given.tags ? { tags: given.tags } : {} },
          ...{
            dryRun: given.dry_run ?? false,
            upgradeHttp: given.upgrade_http ?? false,
            overwrite: given.overwrite,
            sync: false,
            allowSecretRefs: false,
          },
        });
        return {
          ...result,
          error_count: errors.length,
          note_count: notes.length,
          // What would change in a stored watch must not be what is cut off.
          watches: [...watches.filter(isTouched), ...watches.filter((one) => !isTouched(one))].slice(
            0,
            MAX_LISTED,
          ),
          errors,
          notes,
        };
      }),
  }),
  "GET /room": endpoint({
    summary: "What takes the room in the store, and which watches have added the most",
    needs: "read",
    input: {},
    output: z.object({
      ...{
        bytes: s.whole,
        text_bytes: s.whole,
        file_bytes: s.whole,
        search_bytes: s.whole,
        log_bytes: s.whole,
      },
      ...{ since: s.time, fastest: WATCH_ROOMS, largest: WATCH_ROOMS },
    }),
    run: (_, { context }) => readRoom(context),
  }),
  "GET /export": endpoint({
    summary: "The watches and channels as YAML, without their secrets",
    needs: "read",
    input: {},
    output: "application/yaml",
    run(_, { context }) {
      const { watches, channels } = exportWatches(context);
      return download(writeOwnYaml(watches, channels), "application/yaml", "watches.yaml", context.now());
    },
  }),
  "POST /verify": endpoint({
    summary: "Check the hash chain, the views and the stored texts. A store that fails has `error`",
    needs: "read",
    input: {},
    output: z.object({
      ok: s.flag,
      ...z.object({ events: s.whole, head: s.text, snapshots: s.whole, files: s.whole, error: s.FAILURE })
        .partial().shape,
    }),
    harmless: true,
    atOnce: 1,
    run: (_, { context }) =>
      verifyMeanwhile(context).catch((error) => {
        if (["store_damaged", "segment_missing", "segment_damaged"].includes(error?.code)) {
          return { ok: false as const, error: context.explain(error) };
        }
        throw error;
      }),
  }),
};
