/** Downloading on the main thread, which spares a process that reads one page the start of another. */
import type { NetworkPolicy } from "../core/address/policy.ts";
import { HttpClient } from "../net/client.ts";
import { type Download, download } from "./download.ts";
import type { FetchJob } from "./observation.ts";
import { crashOf, onUncaught } from "./worker_rpc.ts";

/** Throws `worker_crashed`, as the fetching thread would, if a connection throws where nothing can catch it. */
export async function downloadHere(
  policy: NetworkPolicy,
  job: FetchJob,
  signal: AbortSignal,
): Promise<Download> {
  const client = new HttpClient(policy), crash = Promise.withResolvers<never>();
  const ended = new AbortController(), stop = AbortSignal.any([signal, ended.signal]);
  const stopListening = onUncaught((cause) => crash.reject(crashOf(cause)));
  try {
    return await Promise.race([download(client, job, stop), crash.promise]);
  } finally {
    ended.abort();
    await client.close();
    stopListening();
  }
}
