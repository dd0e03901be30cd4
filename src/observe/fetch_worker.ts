/** The worker that fetches. It parses nothing, so that no page can delay another's download. */
import "./no_env.ts";
import type { NetworkPolicy } from "../core/address/policy.ts";
import { HttpClient } from "../net/client.ts";
import { type Download, download } from "./download.ts";
import type { FetchJob } from "./observation.ts";
import { serveCalls } from "./worker_rpc.ts";

/** The policy comes with an observer's first job, and starts a new client. */
export interface FetchCall {
  job: FetchJob;
  policy?: NetworkPolicy;
}

let client: HttpClient;

serveCalls<FetchCall, Download>(
  ({ job, policy }, stop) => {
    if (policy) {
      client?.close();
      client = new HttpClient(policy);
    }
    return download(client, job, stop);
  },
  (result) => result.kind === "body" ? [result.bytes.buffer] : [],
);
