/** What an operator allows to be fetched. */
export interface Reach {
  allowHttp: boolean;
  /** Addresses, CIDR ranges and host names that pass the address guard. */
  allowPrivate: string[];
  /** The only hosts to fetch from (`host`, `host:port`, `*.host`); absent for any. */
  allowHosts?: string[];
}

/** What the operator allows on the network, and the way there. Plain data, so that it can be sent to a worker. */
export interface NetworkPolicy extends Reach {
  /** For a job from another machine: what its operator allows, which a fetch must pass as well. */
  sender?: Reach;
  /** How a site can reach the operator. It goes in the User-Agent. */
  contact?: string;
  /** Further certificate authorities, as PEM text. */
  ca?: string;
  /** Upstream proxies by the scheme of the page, and the hosts that go around them. */
  proxy: { https?: string; http?: string; bypass: string[] };
  /** Names are resolved and judged here even behind a proxy, which is then given only the address. */
  resolvesNames?: boolean;
}
