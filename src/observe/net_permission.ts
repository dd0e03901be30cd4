import type { NetworkPolicy } from "../core/policy.ts";

/** Deno's net permission for a worker that fetches: exactly the host list, and the operator's proxies. */
export function netPermission({ allowHosts, proxy }: NetworkPolicy): string[] | "inherit" {
  if (!allowHosts) return "inherit";
  const proxies = [proxy.https, proxy.http].filter((url) => url !== undefined).map((url) =>
    new URL(url).host
  );
  return [...allowHosts, ...proxies];
}
