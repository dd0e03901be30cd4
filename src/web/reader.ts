/** Whoever has come through the door, as a caller. */
import type { Caller } from "../app/caller.ts";
import { GRANTS } from "../app/people/roles.ts";
import type { Person } from "../core/recorded/person.ts";
import { webAdvice } from "./advice.ts";

/** Names a holder of the server's token, percent-encoded. Nothing proves it, so it cannot be an account's name. */
export const READER_HEADER = "X-Monitor-Reader";

const WEB = { frontEnd: "web", advise: webAdvice, deliveryMs: 10_000 };

/** Whoever has proved nothing yet. */
export const STRANGER: Caller = { ...WEB, name: () => "anonymous", capabilities: [] };

/** A holder of the server's token, who may do what an admin may but has no account. */
export function reader(name = ""): Caller {
  return {
    ...WEB,
    name: () => name || "anonymous",
    capabilities: GRANTS.admin.filter((one) => one !== "own_account"),
  };
}

/** Somebody who has proved who they are. */
export function proven({ name, role }: Person): Caller {
  return { ...WEB, name: () => name, person: name, capabilities: GRANTS[role] };
}
