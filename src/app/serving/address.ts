/** The app's address, so that an alert can link to its change, whichever process sends it. */
import { OWNERS } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { readPublicUrls } from "../settings.ts";

/** Kept beside the server's token, since it too is the machine's and not the log's. */
const OWNER = OWNERS.server("address");

/** The address of the app, which ends in a slash: the operator's word for it, or else a server's. */
export function appUrlOf(context: Context): string | undefined {
  const given = context.runtime.settings.env.MONITOR_PUBLIC_URL;
  try {
    return readPublicUrls(given)[0]?.href ?? context.read((tx) => tx.secrets.ownedBy(OWNER));
  } catch {
    // A slip in the variable stops a server from starting, but must not hold back cron's alerts.
    return undefined;
  }
}

/** Notes where a server is. Without `url`, alerts link nowhere again. */
export function noteAppUrl(context: Context, url?: string): Promise<void> {
  return context.write(({ secrets }) => secrets.drop(OWNER, url ? [secrets.put(OWNER, url)] : []));
}
