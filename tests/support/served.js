import assert from "node:assert/strict";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { ENDPOINTS } from "../../src/web/api/endpoints.ts";
import { ERROR } from "../../src/web/api/shapes.ts";

/** `monitor serve` on a free port. A last argument that is an object holds `env`. */
export async function startServer(monitor, ...args) {
  const options = typeof args.at(-1) === "object" ? args.pop() : {};
  const process = monitor.start(["serve", "--json", "--listen", "127.0.0.1:0", ...args], options);
  const told = JSON.parse(await process.firstOutput || assert.fail((await process.done).stderr));
  assert.ok(told.link, JSON.stringify(told));
  const token = new URL(told.link).searchParams.get("token") ?? options.env?.MONITOR_TOKEN;
  const origin = `http://127.0.0.1:${told.port}`;
  const server = {
    ...process,
    ...told,
    origin,
    token,
    /** A request with exactly these headers, which `fetch` would not allow. */
    raw: (path, { method = "GET", headers = {}, body } = {}) =>
      new Promise((resolve, reject) => {
        http.request(origin + path, { method, headers, agent: false }, async (response) => {
          const bytes = await buffer(response), text = bytes.toString();
          resolve({
            status: response.statusCode,
            headers: response.headers,
            bytes,
            text,
            json: () => JSON.parse(text),
          });
        }).on("error", reject).end(body);
      }),
    /** Calls the API as "GET /watches/1?x=y". Every answer is held to its schema, which must name all its members. */
    async call(line, body, headers = {}) {
      const [method, path] = line.split(" "), isJson = body?.constructor === Object;
      const answer = await server.raw(`/api/v1${path}`, {
        method,
        headers: {
          authorization: `Bearer ${token}`,
          ...isJson && { "content-type": "application/json" },
          ...headers,
        },
        body: isJson ? JSON.stringify(body) : body,
      });
      const key = Object.keys(ENDPOINTS).find((key) =>
        new RegExp(`^${key.replace(/\{\w+\}/g, "[^/]+")}$`).test(line.split("?")[0])
      );
      const schema = answer.status < 300 ? ENDPOINTS[key].output : ERROR;
      server.used.add(answer.status < 300 && key);
      if (typeof schema === "string") return answer;
      assert.deepEqual(schema.parse(answer.json()), answer.json(), line);
      return Object.defineProperty(answer.json(), "http", { value: answer.status });
    },
    /** As `call`, and it must succeed. */
    async ok(...args) {
      const result = await server.call(...args);
      assert.ok((result.http ?? result.status) < 300, `${args[0]}: ${JSON.stringify(result)}`);
      return result;
    },
    /** The endpoints that have answered with success. */
    used: new Set(),
    stop: () => (process.kill("SIGTERM"), process.done),
    [Symbol.asyncDispose]: () => server.stop(),
  };
  return server;
}
