/** The secrets of a server's door. They are kept in the store, so a link and a signed-in browser outlast a restart. */
import { OWNERS } from "../../store/store.ts";
import { SERVER_TOKEN } from "../caller.ts";
import type { Context } from "../context.ts";
import { endInvitations } from "../people/invitations.ts";
import { newPassValue } from "../people/passes.ts";

/** What a door checks. */
export interface Keys {
  token: string;
  /** Mixed into what is kept of a session, so that no other server takes it. */
  salt: string;
}

/**
 * The kept keys, which are made if there are none or if `renew` is set. A server that is read-only has keys of its
 * own, so that its link opens no other.
 */
export async function keysOf(context: Context, { readOnly = false, renew = false }): Promise<Keys> {
  const store = readOnly ? context.existingStore : context.store;
  try {
    return await store.write(context, (tx) => {
      const { secrets } = tx;
      if (renew && !readOnly) endInvitations(tx, ({ through }) => through === SERVER_TOKEN);
      const kept = (name: string) => {
        const owner = OWNERS.server(name, readOnly);
        if (renew) secrets.drop(owner);
        return secrets.ownedBy(owner) ?? secrets.get(secrets.put(owner, newPassValue()))!;
      };
      return { token: kept("token"), salt: kept("salt") };
    });
  } catch (error) {
    // A store that cannot be written can still be looked at, with keys that last as long as the process.
    if (readOnly) return { token: newPassValue(), salt: newPassValue() };
    throw error;
  }
}
