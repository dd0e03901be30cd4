import type { Cure } from "../core/cure.ts";

/** What a caller may do only if it has been granted, each as a refusal words it. */
export const CAPABILITIES = {
  read: "see the watches and what they have told",
  /** Mark, remark on and assign notifications, and make evidence. */
  review: "review changes",
  /** Add, edit, check, mute and remove them, and preview pages. */
  edit_watches: "change or check watches",
  /** Set the options that are the operator's, lower `keep`, and change the request of a watch that has such options. */
  configure: "set these options",
  /** See which variables a watch refers to, and refer to one. */
  use_secrets: "refer to a secret",
  /** Have channels of their own, at public addresses. */
  own_channels: "manage channels",
  /** Everybody's channels, at any address. */
  manage_channels: "manage shared channels",
  /** Back it up, restore it, and archive, prune or replay its log. */
  manage_store: "back up, restore or prune the store",
  manage_people: "manage people",
  own_account: "have a password or tokens without an account",
  /** Review, remark and make tokens in the name of any account. The event's origin still says who did. */
  stand_in: "act in somebody else's name",
  /** Its set-up is the one that watches are meant to run under, so a fault in it counts as a watch's failure. */
  own_setup: "run watches",
  /** Its runs are the ones that should never stop, so they ping the heartbeats. */
  ping_heartbeats: "ping a heartbeat",
};

export type Capability = keyof typeof CAPABILITIES;

/** The operator may do everything. Any other caller lists what it is granted. */
export const OPERATOR = Object.keys(CAPABILITIES) as readonly Capability[];

/** No personal token can have this label. */
export const SERVER_TOKEN = "(server)";

/** Who is asking, as their front end describes them. */
export interface Caller {
  /** The start of an event's origin, such as `cli`. Nothing is decided by it. */
  frontEnd: string;
  /** The OS user, or the MCP client. */
  name(): string;
  /** The account that they have proved to be theirs. They then review and write in that name alone. */
  person?: string;
  /** The token that let them in: the label of one of their own, or `SERVER_TOKEN`. What they hand out ends with it. */
  through?: string;
  capabilities: readonly Capability[];
  /** A cure, as a sentence for this caller. */
  advise(cure: Cure): string;
  /** How long they can wait for alerts to be sent after a check. */
  deliveryMs: number;
  /** No client gives up on them, so they can wait for the model as long as that is allowed to take. */
  canWait?: true;
}
