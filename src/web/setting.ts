import type { Runtime } from "../app/runtime.ts";
import type { Admitted } from "./door.ts";
import type { Shared } from "./endpoint.ts";

/** What comes with a request, and what the door has made of it. */
export type Env = { Bindings: { from: string; clientLeft: AbortSignal }; Variables: { admitted: Admitted } };

/** What the routes work with. `signal` abandons every request. */
export interface Setting extends Shared {
  runtime: Runtime;
  /** Browsers share a host's cookies among its ports, so each server needs a name of its own. */
  cookieName: string;
  signal: AbortSignal;
}
