import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const fixture = (name) => fileURLToPath(new URL(`../fixtures/tls/${name}`, import.meta.url));

export const CA_FILE = fixture("ca.pem");
export const TLS = {
  key: Deno.readTextFileSync(fixture("server.key")),
  cert: Deno.readTextFileSync(fixture("server.pem")),
};

/** The key and the chain of one of the servers that `tests/fixtures/tls/chains.sh` describes. */
export const chain = (name) => ({
  key: Deno.readTextFileSync(fixture("chains/server.key")),
  cert: Deno.readTextFileSync(chainFile(name)),
});
export const chainFile = (name) => fixture(`chains/${name}.pem`);

/** A page with one paragraph for each line. */
export const page = (...lines) =>
  `<!doctype html><title>Test</title><body>${lines.map((line) => `<p>${line}</p>`).join("")}`;

/**
 * A loopback web server. `set(path, answer)` takes HTML, `{ status, headers, body }`, or a function of
 * `(request, response)` that returns either or writes the response itself. It returns the page's URL.
 * `tls` is a key and a certificate, or false for plain HTTP.
 */
export async function startSite({ host = "127.0.0.1", tls = TLS } = {}) {
  const answers = new Map();
  const sockets = new Set();
  const handle = async (request, response) => {
    const body = await text(request).catch(() => "");
    const seen = {
      method: request.method,
      path: request.url,
      headers: request.headers,
      body,
      at: Date.now(),
    };
    site.requests.push(seen);
    let answer = answers.get(request.url.split("?")[0]) ?? { status: 404, body: "Not found" };
    if (typeof answer === "function") answer = await answer(seen, response);
    if (answer === undefined) return;
    if (typeof answer === "string") answer = { body: answer };
    response.writeHead(answer.status ?? 200, {
      "content-type": "text/html; charset=utf-8",
      ...answer.headers,
    });
    response.end(answer.body);
  };
  const server = tls ? https.createServer(tls, handle) : http.createServer(handle);
  server.on("connection", (socket) => {
    site.connections++;
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => {});
  });
  await new Promise((resolve) => server.listen(0, host, resolve));
  const { port } = server.address();
  const site = {
    server,
    port,
    origin: `${tls ? "https" : "http"}://${host}:${port}`,
    requests: [],
    connections: 0,
    set(path, answer) {
      answers.set(path, answer);
      return site.origin + path;
    },
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return site;
}

/** A site whose port lacks some digits, for a test that searches for them. A search looks in addresses too. */
export async function startSiteWithout(digits) {
  while (true) {
    const site = await startSite();
    if (!String(site.port).includes(digits)) return site;
    await site[Symbol.asyncDispose]();
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits until `condition` holds. The limit only turns a hang into a failure. */
export async function until(condition, limitMs = 60_000) {
  for (const start = Date.now(); !await condition();) {
    const waited = Date.now() - start;
    if (waited > limitMs) throw new Error(`never true: ${condition}`);
    // Asking may cost a command, so a long wait asks less often.
    await sleep(Math.min(10 + waited / 20, 250));
  }
}
