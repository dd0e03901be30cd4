/** Codes with which a browser that is signed in lets another device in. Each works once, and for a few minutes. */
import { MonitorError } from "../../core/errors.ts";
import type { Context } from "../context.ts";
import { newPassValue } from "./passes.ts";
import type { Sessions } from "./sessions.ts";

export const DEVICE_CODE_MINUTES = 5;

/** One server's codes. A code is worth only as much as the session that made it, and ends with that. */
export class DeviceCodes {
  /** By the session, which has one at a time. */
  readonly #offers = new Map<string, { code: string; expires_at: number }>();

  constructor(private readonly sessions: Sessions) {}

  /** Gives nothing to a caller who has no session, such as one that a sign-in proxy named. */
  offer(context: Context, session: string | undefined): string | undefined {
    const now = context.now(), code = newPassValue();
    for (const [key, { expires_at }] of this.#offers) if (expires_at <= now) this.#offers.delete(key);
    if (session === undefined || !this.sessions.use(context, session)) return undefined;
    this.#offers.set(session, { code, expires_at: now + DEVICE_CODE_MINUTES * 60_000 });
    return code;
  }

  /** Uses a code up, and gives the cookie's value for a session of the same person. */
  async redeem(context: Context, code: string): Promise<string> {
    const [session = "", offer] = [...this.#offers].find(([, one]) => one.code === code) ?? [];
    this.#offers.delete(session);
    const pass = offer && offer.expires_at > context.now() && this.sessions.use(context, session);
    if (!pass) {
      throw new MonitorError("unauthorized", "This code has been used or has expired. Show a new one.");
    }
    if (pass.person === undefined) return await this.sessions.openForToken(context);
    return await context.write((tx) => this.sessions.open(tx, context.now(), pass.person));
  }
}
