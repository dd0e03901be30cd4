import type { Judged } from "../../core/recorded/judgement.ts";
import type { Question } from "../../model/ask.ts";
import type { Context } from "../context.ts";
import type { Model } from "./model.ts";

/** Asks one question. The code that does is loaded only now. Throws only if the network policy is unreadable. */
export async function askModel(
  { runtime, signal }: Context,
  model: Model,
  question: Omit<Question, "signal">,
): Promise<Judged> {
  const [{ ask }, { Transport }] = await Promise.all([
    import("../../model/ask.ts"),
    import("../../deliver/transport.ts"),
  ]);
  await using transport = new Transport(await runtime.policy());
  return await ask(transport, model, { ...question, signal });
}
