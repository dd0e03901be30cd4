import type { Failure } from "../../core/errors.ts";
import type { ChannelSpec } from "../../core/events.ts";
import { messageId } from "../../deliver/sender.ts";
import { Transport } from "../../deliver/transport.ts";
import { formatHead } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { appUrlOf } from "../serving/address.ts";
import { senderOf } from "./channel_route.ts";

/** Sends one message that carries no notification, and gives its failure if it had one. Throws as `senderOf` does. */
export async function sendTest(
  context: Context,
  id: number,
  spec: ChannelSpec,
): Promise<Failure | undefined> {
  const sender = senderOf(context, spec);
  const { head, storeId } = context.read(({ log }) => ({
    head: formatHead(log.head()),
    storeId: log.storeId(),
  }));
  await using transport = new Transport(await context.runtime.policy(), context.signal, spec.public_only);
  const message = { id: messageId(storeId, id, head), head, at: context.now(), items: [] };
  const { error } = await sender.send({ ...message, form: "test", appUrl: appUrlOf(context) }, transport);
  return error;
}
