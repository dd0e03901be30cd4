/** A sign-in proxy, whose word on who somebody is counts only from the addresses that the operator names. */
import { isIP } from "node:net";
import { usageError } from "../../core/errors.ts";
import { addressMatches } from "../../net/address.ts";

export class TrustedProxy {
  /** Throws unless `header` is a header's name, and `addresses` are one or more addresses or ranges. */
  constructor(readonly header: string, private readonly addresses: readonly string[]) {
    if (!/^[\w-]+$/.test(header)) {
      throw usageError("--trust-header takes a header's name, such as Remote-User.");
    }
    if (addresses.length === 0) {
      throw usageError(
        "--trust-header needs --trust-proxy with the proxy's address, such as 127.0.0.1. Otherwise anybody could send it.",
      );
    }
    for (const entry of addresses) {
      const [address = ""] = entry.split("/");
      if (isIP(address) && addressMatches(address, entry) && !/\/0+$/.test(entry)) continue;
      throw usageError(
        `--trust-proxy takes the proxy's address or its CIDR range, and "${entry}" is not that.`,
      );
    }
  }

  /** The name that the proxy gives, if the request is the proxy's. */
  nameIn(headers: Headers, from: string): string | undefined {
    const given = headers.get(this.header);
    if (!given || !this.addresses.some((entry) => addressMatches(from, entry))) return undefined;
    // A header's bytes arrive as Latin-1, and proxies send UTF-8.
    return new TextDecoder().decode(Uint8Array.from(given, (character) => character.charCodeAt(0)));
  }
}
