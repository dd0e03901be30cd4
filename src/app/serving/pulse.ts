import type { Failure } from "../../core/errors.ts";
import type { Person } from "../../core/recorded/person.ts";
import type { Capability } from "../caller.ts";
import type { Context } from "../context.ts";
import { channelsSeenBy, lackOf } from "../delivery/list_channels.ts";
import { reviewState } from "../review/position.ts";
import { TROUBLE } from "../watches/list_watches.ts";
import { failingModel } from "../wishes/health.ts";
import { healthAt, type Roster } from "./roster.ts";

/** The least that tells whether anything has happened, or needs somebody. */
export interface Pulse {
  event_count: number;
  unreviewed_count: number;
  trouble_count: number;
  failing_channel_count: number;
  /** Why wishes are not being judged. */
  model_fault?: Failure;
  /** What is assigned to the caller, and waits for them. */
  assigned_count: number;
  has_accounts: boolean;
  /** It is here so that a new role shows at once. With no account, the caller has neither name nor role. */
  you: Partial<Person> & { may: Capability[] };
}

/** It is cheap enough to ask for every second. */
export function readPulse(context: Context, roster: Roster, consumer?: string): Pulse {
  const now = context.now(), { person, capabilities } = context.caller;
  let trouble_count = 0;
  for (const watch of roster.refresh(context).values()) {
    if (!watch.removed && TROUBLE.includes(healthAt(watch, now))) trouble_count++;
  }
  return context.read((tx) => ({
    event_count: tx.log.head().seq,
    unreviewed_count: reviewState(tx, context.inboxOf(consumer)).unreviewed_count,
    trouble_count,
    model_fault: failingModel(context, tx)?.last_error ?? undefined,
    assigned_count: person ? tx.people.openTo(person).length : 0,
    has_accounts: tx.people.exist(),
    you: { ...person && tx.people.byName(person), may: [...capabilities] },
    failing_channel_count:
      channelsSeenBy(context, tx).filter(({ spec, failures, rejected }) =>
        failures + rejected > 0 || lackOf(tx, spec)
      ).length,
  }));
}
