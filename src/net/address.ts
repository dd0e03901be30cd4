/** Which addresses are globally routable. Pure. */
import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** The first range that matches names the reason. */
const REFUSED = ([
  ["0.0.0.0/8", "unspecified"], // RFC 1122
  ["10.0.0.0/8", "private"], // RFC 1918
  ["100.64.0.0/10", "carrier-grade NAT"], // RFC 6598
  ["127.0.0.0/8", "loopback"], // RFC 1122
  ["169.254.0.0/16", "link-local"], // RFC 3927
  ["172.16.0.0/12", "private"], // RFC 1918
  ["192.0.0.0/24", "reserved"], // RFC 6890
  ["192.0.2.0/24", "documentation"], // RFC 5737
  ["192.88.99.0/24", "6to4"], // RFC 7526
  ["192.168.0.0/16", "private"], // RFC 1918
  ["198.18.0.0/15", "reserved"], // RFC 2544
  ["198.51.100.0/24", "documentation"], // RFC 5737
  ["203.0.113.0/24", "documentation"], // RFC 5737
  ["224.0.0.0/4", "multicast"], // RFC 5771
  ["240.0.0.0/4", "reserved"], // RFC 1112, with the broadcast address
  ["::/128", "unspecified"], // RFC 4291
  ["::1/128", "loopback"], // RFC 4291
  ["64:ff9b::/96", "NAT64"], // RFC 6052
  ["64:ff9b:1::/48", "NAT64"], // RFC 8215
  ["2001::/32", "Teredo"], // RFC 4380
  ["2001::/23", "reserved"], // RFC 2928
  ["2001:db8::/32", "documentation"], // RFC 3849
  ["2002::/16", "6to4"], // RFC 3056
  ["3fff::/20", "documentation"], // RFC 9637
  ["fc00::/7", "private"], // RFC 4193
  ["fe80::/10", "link-local"], // RFC 4291
  ["ff00::/8", "multicast"], // RFC 4291
  // Everything else outside global unicast, 2000::/3 (RFC 4291).
  ["::/3", "reserved"],
  ["4000::/2", "reserved"],
  ["8000::/1", "reserved"],
] as const).map(([range, reason]) => ({ range: ipaddr.parseCIDR(range), reason }));

/** Why an address is not globally routable, or `undefined` if it is. An IPv4-mapped one counts as its inner address. */
export function classifyAddress(text: string): string | undefined {
  if (!ipaddr.isValid(text)) return "unreadable";
  const address = ipaddr.process(text);
  return REFUSED.find(({ range }) => within(address, range))?.reason;
}

/** Whether `text` is an address inside `entry`, which is an address or a CIDR range. */
export function addressMatches(text: string, entry: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (ipaddr.isValidCIDR(entry)) return within(address, ipaddr.parseCIDR(entry));
  return ipaddr.isValid(entry) && ipaddr.process(entry).toNormalizedString() === address.toNormalizedString();
}

function within(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}
