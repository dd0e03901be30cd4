import * as z from "zod";
import * as s from "./shapes.ts";
import { backup, isStoreUnused, restore } from "../../app/audit/backup.ts";
import { readMissing } from "../../app/audit/missing.ts";
import type { Context } from "../../app/context.ts";
import { percentDecode } from "../../core/address/url.ts";
import { download, endpoint } from "../endpoint.ts";
import { limited } from "../input.ts";
import { about } from "../refusal.ts";
import { withScratchFile } from "../../app/scratch_file.ts";

const MAX_BACKUP_BYTES = 16 * 2 ** 30;
/** A query would stand in a proxy's log. */
const PASSPHRASE_HEADER = "X-Monitor-Passphrase";

const MISSING = z.array(z.object({
  kind: z.enum(["channel_secret", "watch_secret", "signing_key", "segments"]),
  name: s.text.optional(),
  stops_work: s.flag,
  message: s.text,
}));

function backupFile(context: Context, name: string, type: string, passphrase?: string): Promise<Response> {
  return withScratchFile("backup", async (path) => {
    const { notes } = await backup(context, path, passphrase);
    return download((await Deno.open(path)).readable, type, name, context.now(), notes);
  });
}

export const BACKUPS = {
  "GET /backup": endpoint({
    summary: "A copy of the whole store, without its secrets",
    needs: "manage_store",
    input: {},
    output: "application/vnd.sqlite3",
    atOnce: 1,
    run: (_, { context }) => backupFile(context, "monitor.sqlite3", "application/vnd.sqlite3"),
  }),
  "POST /backup": endpoint({
    summary: "A copy of the whole store with its secrets, encrypted in the age format",
    needs: "manage_store",
    input: { passphrase: s.text.max(1_000) },
    output: "application/octet-stream",
    atOnce: 1,
    run: ({ passphrase }, { context }) =>
      about(
        "passphrase",
        () => backupFile(context, "monitor.sqlite3.age", "application/octet-stream", passphrase),
        "usage",
      ),
  }),
  "POST /restore": endpoint({
    summary:
      "Verify a backup, which is the body, and put it in the place of a store that has at most accounts. " +
      `Its passphrase goes in ${PASSPHRASE_HEADER}, percent-encoded`,
    needs: "manage_store",
    input: { file_name: s.text.max(255).optional(), dry_run: s.flag.optional() },
    output: z.object({
      dry_run: s.flag,
      ...{
        events: s.whole,
        head: s.text,
        backed_up_at: s.text,
        watch_count: s.whole,
        channel_count: s.whole,
      },
      missing: MISSING,
    }),
    uploads: true,
    atOnce: 1,
    run: ({ file_name: name = "The file", dry_run: dryRun }, { context, upload, headers }) =>
      withScratchFile("backup", async (path) => {
        const receive = () => Deno.writeFile(path, limited(upload, MAX_BACKUP_BYTES));
        const file = { path, name, receive, passphrase: percentDecode(headers.get(PASSPHRASE_HEADER) ?? "") };
        const restoring = () => restore(context, file, { dryRun, replace: "accounts" });
        const { ok: _, database: __, replaced: ___, ...result } = await about(
          "passphrase",
          restoring,
          "wrong_passphrase",
        );
        return result;
      }),
  }),
  "GET /missing": endpoint({
    summary: "The secrets and archived segments that the store lacks, and whether it is still empty",
    needs: "read",
    input: {},
    output: z.object({ missing: MISSING, empty: s.flag }),
    run: (_, { context }) => ({ missing: readMissing(context), empty: isStoreUnused(context) }),
  }),
};
