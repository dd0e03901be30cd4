import assert from "node:assert/strict";
import { readPublicUrls } from "../../src/app/settings.ts";
import { networkHosts, Place } from "../../src/web/place.ts";

const placeOf = (host, urls) => new Place({ host, publicUrls: readPublicUrls(urls), frameOrigins: [] }, 8470);

Deno.test("other devices are given the machine's own networks first, and no address that only it can reach", () => {
  const interfaces = [
    ["lo", "127.0.0.1"],
    ["docker0", "172.17.0.1"],
    ["eth1", "169.254.3.4"],
    ["wlan0", "fe80::1", "IPv6"],
    ["wlan0", "192.168.1.20"],
  ].map(([name, address, family = "IPv4"]) => ({ name, address, family }));
  assert.deepEqual(networkHosts(interfaces), ["192.168.1.20", "172.17.0.1"]);
  assert.deepEqual(placeOf("127.0.0.1").sharedUrls, []);
  assert.equal(placeOf("192.168.1.20").linkUrl, "http://192.168.1.20:8470/");
  assert.equal(placeOf("0.0.0.0", "https://nas.example/monitor").linkUrl, "https://nas.example/monitor/");
});

Deno.test("a request has the same path whether or not its proxy took the base off, by the host that it names", () => {
  const place = placeOf("127.0.0.1", "https://nas.example/monitor/, https://monitor.example");
  const pathOf = (host, path) => place.pathOf(new Request(`http://${host}${path}`, { headers: { host } }));
  assert.deepEqual(
    ["/monitor", "/monitor/", "/monitor/watches", "/watches", "/monitors"].map((path) =>
      pathOf("nas.example", path)
    ),
    ["/", "/", "/watches", "/watches", "/monitors"],
  );
  assert.equal(pathOf("monitor.example", "/monitor/watches"), "/monitor/watches");
});
