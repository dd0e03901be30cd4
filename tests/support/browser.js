import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { join } from "node:path";
import { findChromium } from "../../src/observe/browser/find_chromium.ts";
import { e2e } from "./monitor.js";

/** The Chromium that the tests use, if there is one. */
export const CHROMIUM = (() => {
  try {
    return findChromium(Deno.env.toObject());
  } catch {
    return undefined;
  }
})();

/** Generous, since a busy machine starts browsers slowly. */
export const BROWSER = ["--adapter", "browser", "--timeout", "90s"];
/** For a page that is whole once it is parsed. */
export const AT_ONCE = [...BROWSER, "--wait", "0"];

/** As `e2e`, but ignored without Chromium. It gets a TMPDIR of its own, and must leave nothing there. */
export function browserTest(name, body) {
  e2e(name, async (monitor, site) => {
    monitor.env.TMPDIR = join(monitor.dir, "tmp");
    monitor.env.MONITOR_BROWSER_EXECUTABLE_PATH = CHROMIUM;
    Deno.mkdirSync(monitor.env.TMPDIR);
    await body(monitor, site);
    assert.deepEqual(leftovers(monitor), []);
    assert.deepEqual(browserProcesses(monitor), []);
  }, { ignore: !CHROMIUM });
}

/** What is in the monitor's TMPDIR. */
export function leftovers(monitor) {
  return [...Deno.readDirSync(monitor.env.TMPDIR)].map(({ name }) => name);
}

/** Every process, defunct ones too. */
export function processes() {
  const { stdout } = new Deno.Command("ps", { args: ["-Aww", "-o", "pid=,pgid=,args="] }).outputSync();
  return new TextDecoder().decode(stdout).trim().split("\n").map((line) => {
    const [, pid, group, args] = /(\d+) +(\d+) +(.*)/.exec(line);
    return { pid: Number(pid), group: Number(group), args };
  });
}

/** The live processes of this monitor's browsers. */
export function browserProcesses(monitor) {
  return processes().filter(({ args }) => args.includes(monitor.env.TMPDIR));
}

/** A page that shows its script's outcome, and adds `#done` when it has. */
export const scripted = (script) =>
  `<!doctype html><body><p>Page</p><script type="module">
    const say = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }));
    ${script}
    document.body.append(Object.assign(document.createElement("i"), { id: "done" }));
  </script>`;

/** An upstream proxy that records every request, and connects only to the given ports of 127.0.0.1. */
export async function startUpstream(...ports) {
  const asked = [], sockets = new Set();
  const admit = (request, { host, hostname, port }) => {
    asked.push({ host, authorization: request.headers["proxy-authorization"] });
    return hostname === "127.0.0.1" && ports.includes(Number(port));
  };
  const server = http.createServer((request, response) => {
    if (!admit(request, new URL(request.url))) return response.writeHead(407).end();
    const { port, pathname: path } = new URL(request.url);
    request.pipe(http.request({ host: "127.0.0.1", port, path, agent: false }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    }));
  });
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  server.on("connect", (request, client) => {
    const url = new URL(`http://${request.url}`);
    if (!admit(request, url)) return client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const onward = net.connect(Number(url.port), "127.0.0.1").on("error", () => {});
    sockets.add(onward);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(onward).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    asked,
    host: `127.0.0.1:${server.address().port}`,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
