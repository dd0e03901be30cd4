/** What the operator allows on the network. Plain data, so that it can be sent to a worker. */
export interface NetworkPolicy {
  allowHttp: boolean;
  /** Addresses, CIDR ranges and host names that pass the address guard. */
  allowPrivate: string[];
  /** The only hosts to fetch from (`host`, `host:port`, `*.host`); absent for any. */
  allowHosts?: string[];
  /** Further certificate authorities, as PEM text. */
  ca?: string;
  /** Upstream proxies by the scheme of the page, and the hosts that go around them. */
  proxy: { https?: string; http?: string; bypass: string[] };
}
