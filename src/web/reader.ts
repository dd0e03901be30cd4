/** Whoever has come through the door, as a caller. */
import { type Caller, SERVER_TOKEN } from "../app/caller.ts";
import { GRANTS } from "../app/people/roles.ts";
import type { Person } from "../core/recorded/person.ts";
import { webAdvice } from "./advice.ts";

/** Names a holder of the server's token, percent-encoded. Nothing proves it, so it cannot be an account's name. */
export const READER_HEADER = "X-Monitor-Reader";

const WEB = { frontEnd: "web", advise: webAdvice, deliveryMs: 10_000 };

/** The door itself, which reads the store to learn who has come. No endpoint runs as it. */
export const DOOR: Caller = { ...WEB, name: () => "anonymous", capabilities: ["read"] };

/** The server's own checking and sending. */
export const SCHEDULER: Caller = {
  ...WEB,
  name: () => "scheduler",
  capabilities: [...reader().capabilities, "ping_heartbeats"],
  canWait: true,
};

/** A holder of the server's token, who may do what an admin may but has no account. */
export function reader(name = ""): Caller {
  return {
    ...WEB,
    name: () => name || "anonymous",
    through: SERVER_TOKEN,
    capabilities: GRANTS.admin.filter((one) => one !== "own_account"),
  };
}

/** Somebody who has proved who they are, perhaps `through` the token with that label. */
export function proven({ name, role }: Person, through?: string): Caller {
  return { ...WEB, name: () => name, person: name, through, capabilities: GRANTS[role] };
}
