/** Telling something outside that a run went well, so that it notices when they stop. */
import { type Failure, toFailure } from "../../core/errors.ts";
import type { ChannelState } from "../../core/recorded/channel.ts";
import type { Context } from "../context.ts";
import { unwatched } from "../review/unwatched.ts";
import { failingModel } from "../wishes/health.ts";
import { membersChannels } from "./list_channels.ts";
import type { Delivery } from "./route.ts";

/** What became of one heartbeat. */
export interface Ping {
  channel: string;
  sent: boolean;
  /** Why the run was not sound, so that no ping was tried. */
  withheld?: string;
  error?: Failure;
}

/** As much of a run's report as tells whether it was sound. */
interface Run {
  began: number;
  interrupted: boolean;
  checked: number;
  /** The watches that were left to another run. */
  busy: number;
  outages?: Failure[];
  deliveries?: Delivery[];
}

/** Pings the heartbeats, if there are any and the run was sound. */
export async function pingHeartbeats(context: Context, run: Run): Promise<Ping[] | undefined> {
  // An agent's run says nothing about cron, and would hide that it has stopped.
  if (!context.may("ping_heartbeats")) return undefined;
  const channels = context.read((tx) => tx.outbox.channels());
  const heartbeats = channels.filter(({ spec }) => spec.heartbeat);
  if (heartbeats.length === 0) return undefined;
  const fault = faultOf(context, run), unseen = unwatchedOf(context, run), members = membersChannels(context);
  return await Promise.all(heartbeats.map((heartbeat) => {
    const { name, owner } = heartbeat.spec;
    const concerned = channels.filter(({ spec }) => !members.has(spec.name) || spec.owner === owner);
    const withheld = fault ?? failedDelivery(run, concerned) ?? unseen;
    return withheld ? { channel: name, sent: false, withheld } : ping(context, heartbeat);
  }));
}

/** Whatever could keep an alert from its reader. A page that fails is not among that, since the channels tell of it. */
function faultOf(context: Context, run: Run): string | undefined {
  if (run.interrupted || context.signal.aborted) return "the run was interrupted";
  if (run.outages) return "there was no worker for some watches";
  // That run pings when it ends. If it hangs, nobody must ping in its place.
  if (run.busy > 0 && run.checked === 0) return "another run is checking the watches";
  // A channel with a least importance may count on it to raise an alert.
  if (context.read((tx) => failingModel(context, tx))) return "the model is judging no wishes";
  return undefined;
}

function failedDelivery({ deliveries = [] }: Run, channels: ChannelState[]): string | undefined {
  const failing = channels.find(({ spec, failures }) =>
    (!spec.heartbeat && failures > 0) ||
    deliveries.some(({ channel, error }) => error && channel === spec.name)
  );
  return failing && `delivery to ${failing.spec.name} failed`;
}

/** A watch that is overdue or blind makes no alerts. One that fell overdue during a long run does not count. */
function unwatchedOf(context: Context, { began }: Run): string | undefined {
  const { overdue: [overdue], blind: [blind] } = context.read((tx) =>
    unwatched(tx.watches.all(), tx.schedule.serverEvery(), context.now(), began)
  );
  return overdue ? `${overdue.spec.name} is overdue` : blind && `${blind.spec.name} cannot see`;
}

/** Never throws, since the run's results still have to be told. */
async function ping(context: Context, { id, spec }: ChannelState): Promise<Ping> {
  let error: Failure | undefined;
  try {
    const { sendTest } = await import("./send_test.ts");
    error = await sendTest(context, id, spec).catch(toFailure);
    await context.write((tx) =>
      tx.append({ type: "heartbeat_pinged", watch: null, data: { channel: id, error } })
    );
  } catch (fault) {
    error ??= toFailure(fault);
  }
  return { channel: spec.name, sent: !error, error: error && context.explain(error) };
}
