import { interruption, MonitorError } from "../core/errors.ts";
import { entryUrl } from "../util/entry_url.ts";
import type { Jobs } from "./job_worker.ts";

/** Has another thread do a job, so that a server goes on answering. */
export async function runApart<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const worker = new Worker(entryUrl("store/job_worker", Deno.mainModule), { type: "module" });
  const { promise, resolve, reject } = Promise.withResolvers<ReturnType<Jobs[Name]>>();
  const abandon = () => reject(interruption());
  worker.onmessage = ({ data }) => data.error ? reject(MonitorError.from(data.error)) : resolve(data.value);
  worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
  worker.postMessage({ name, input });
  signal?.addEventListener("abort", abandon);
  try {
    return await promise;
  } finally {
    signal?.removeEventListener("abort", abandon);
    worker.terminate();
  }
}
