import assert from "node:assert/strict";
import * as z from "zod";
import { GRANTS } from "../../src/app/people/roles.ts";
import { ENDPOINTS } from "../../src/web/api/endpoints.ts";
import { routeOf } from "../../src/web/endpoint.ts";
import { routes } from "../../src/web/routes.ts";
import { DOOR_ENDPOINTS } from "../../src/web/session_routes.ts";
import { e2e } from "../support/monitor.js";
import { addPeople, signIn } from "../support/people.js";
import { startServer } from "../support/served.js";
import { page } from "../support/site.js";

const RANKS = ["nobody", "viewer", "member", "admin"];

const under = (start, table) =>
  Object.entries(table).map(([key, endpoint]) => [key.replace(" ", ` ${start}`), endpoint]);
/** Every route of the server. Those that are in no table have no more than a least role. */
const ROUTES = new Map([
  ...under("/api/v1", ENDPOINTS),
  ...under("/api", DOOR_ENDPOINTS),
  ...["/healthz", "/metrics", "/api/v1/openapi.json", "/assets/{name}", "/join", "/pair", "/*"]
    .map((path) => [`GET ${path}`, undefined]),
]);

/** Reading takes a viewer, and anything else a member. A route that differs has to be named here. */
const LEAST_ROLES = {
  nobody: [
    ...["GET /healthz", "GET /assets/{name}", "GET /join", "GET /pair"],
    ...["GET /session", "POST /session", "DELETE /session", "POST /device/session", "POST /invitation"],
  ],
  viewer: [
    ...["POST /verify", "POST /evidence/verify", "POST /watches/{id}/backtest", "POST /device"],
    ...["POST /me/password", "POST /me/tokens", "DELETE /me/tokens/{label}", "DELETE /channels/{name}"],
  ],
  member: ["GET /copies/{id}", "GET /channels/{name}"],
  admin: Object.keys(ENDPOINTS).filter((key) => / \/(accounts|backup|restore)\b/.test(key)),
};

function mayUse(role, route) {
  const key = route.replace(/ \/api(\/v1)?/, " ");
  const least = RANKS.find((one) => LEAST_ROLES[one].includes(key)) ??
    (key.startsWith("GET") ? "viewer" : "member");
  return RANKS.indexOf(role) >= RANKS.indexOf(least);
}

/** The least input that reaches the use case. No store has its ids, so each role meets the same one. */
function requestFor(route, url) {
  const endpoint = ROUTES.get(route), [method, pattern] = route.split(" ");
  const path = pattern.replace(/\{\w+\}|\*/g, "999");
  if (!endpoint) return { method, path };
  const { inPath, hasJson } = routeOf(route, endpoint);
  const input = Object.fromEntries(
    Object.entries(endpoint.input.shape).filter(([name, schema]) =>
      !inPath.includes(name) && !(schema instanceof z.ZodOptional)
    ).map(([name, schema]) => [
      name,
      name === "url"
        ? url
        : [999, "999", [], ...schema.options ?? []].find((one) => schema.safeParse(one).success),
    ]),
  );
  if (route.endsWith("/bulk")) input.ids = [999];
  return hasJson
    ? { method, path, body: JSON.stringify(input) }
    : { method, path: `${path}?${new URLSearchParams(input)}` };
}

Deno.test("the server has no route that the test of the roles does not try", () => {
  const mounted = routes({ place: {} }).routes
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
  // What takes every method is the door, or says that a known path has other methods.
  const known = ["/*", "/api/*", ...under("/api/v1", ENDPOINTS).map(([route]) => route.split(" ")[1])];
  const own = mounted.filter((route) => !known.some((path) => route === `ALL ${path}`));
  assert.deepEqual(own.sort(), [...ROUTES.keys()].sort());
});

Deno.test("what an endpoint says that it needs is granted to exactly the roles that may use it", () => {
  for (const [route, { needs }] of [...ROUTES].filter(([, endpoint]) => endpoint)) {
    const granted = RANKS.filter((role) => !needs || GRANTS[role]?.includes(needs));
    assert.deepEqual(granted, RANKS.filter((role) => mayUse(role, route)), route);
  }
});

e2e(
  "every route lets in exactly the roles that it should, and a viewer changes nothing",
  async (monitor, site) => {
    await monitor.ok("check", site.set("/p", page("Text")), "--every", "1d");
    await addPeople(monitor, { viewer: "viewer", member: "member", admin: "admin" });
    await using server = await startServer(monitor);
    const wrong = [];
    for (const role of RANKS) {
      const own = role === "nobody" ? {} : (await signIn(server, role)).headers;
      // Last, since it signs out.
      const order = [...ROUTES.keys()].sort((a, b) =>
        (a === "DELETE /api/session") - (b === "DELETE /api/session")
      );
      const before = (await monitor.log()).length;
      for (const route of order) {
        // A member would be refused a local channel, and is told instead that this is no address.
        const { path, ...request } = requestFor(
          route,
          route.includes("/channels") ? "none" : `${site.origin}/${role}`,
        );
        const answer = await server.raw(path, {
          ...request,
          headers: { ...own, "content-type": "application/json" },
        });
        // A way in is open to all, and refuses the made-up code or password that it is shown.
        const isWayIn = ROUTES.get(route) && !ROUTES.get(route).needs;
        const isRefused = [403, ...isWayIn ? [] : [401]].includes(answer.status) || answer.status >= 500;
        const expected = mayUse(role, route) ? "let in" : role === "nobody" ? 401 : 403;
        if ((isRefused ? answer.status : "let in") !== expected) {
          wrong.push(
            `${route} as ${role}: ${answer.text}`,
          );
        }
      }
      const written = (await monitor.log()).slice(before).filter(({ origin }) => origin === "web:viewer");
      assert.deepEqual(written.filter(({ type }) => type !== "access_changed"), []);
    }
    assert.deepEqual(wrong, []);
  },
);
