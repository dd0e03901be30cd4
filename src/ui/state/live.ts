/** Keeping up with the store. Asking each second needs no open connection, which proxies cut and browsers ration. */
import { computed, signal } from "@preact/signals";
import { type ApiError, asApiError, call, type Result, signedOut } from "./api.ts";
import { consumer, handTabTo, hasAccount } from "./me.ts";

const EVERY_MS = 1_000, PATIENCE_MS = 10_000;

export const pulse = signal<Result<"GET /pulse"> | undefined>(undefined);
export const server = signal<Result<"GET /server"> | undefined>(undefined);
/** Why the last pulse failed. */
export const outage = signal<ApiError | undefined>(undefined);
/** The name of the account that is signed in. */
export const you = computed(() => pulse.value?.you.name);
export const mayChange = computed(() => server.value?.read_only === false && may("edit_watches"));
const granted = computed(() => pulse.value?.you.may.join(" ") ?? "");

/** Whether the reader's role allows something. The server may be read-only all the same. */
export function may(capability: NonNullable<typeof pulse.value>["you"]["may"][number]): boolean {
  return granted.value.split(" ").includes(capability);
}

/** Counts this page's own changes, and its returns from an outage. */
export const turns = signal(0);
/** Differs whenever anything that is shown may be out of date. A watch falls overdue without any event. */
export const revision = computed(() =>
  [turns.value, pulse.value?.event_count, pulse.value?.trouble_count].join()
);

let timer: ReturnType<typeof setTimeout> | undefined;

/** Asks now, and then again and again. */
export async function keepUp(): Promise<void> {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    if (!server.value || outage.value) server.value = await call("GET /server", {}, { signal });
    const latest = await call("GET /pulse", { consumer: consumer.value }, { signal });
    // Somebody else has signed in at another tab. The forms and undos in memory are not theirs.
    if (pulse.value && latest.you.name !== you.value) return location.reload();
    handTabTo(latest.you.name);
    hasAccount.value = latest.you.name !== undefined;
    if (JSON.stringify(latest) !== JSON.stringify(pulse.value)) pulse.value = latest;
    if (outage.value) turns.value++;
    outage.value = undefined;
  } catch (error) {
    outage.value = asApiError(error);
  }
  clearTimeout(timer);
  if (!signedOut.value) timer = setTimeout(keepUp, EVERY_MS);
}

/** Says that this page has changed something. */
export function changed(): void {
  turns.value++;
  // A page for signing in has no pulse, and must start none: it would ask with a session that is about to end.
  if (pulse.value) keepUp();
}
