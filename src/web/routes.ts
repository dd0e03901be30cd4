/** Every route of the server, behind its door. */
import { type Context as Exchange, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { Context } from "../app/context.ts";
import { gauge, readMetrics } from "../app/review/metrics.ts";
import { MonitorError } from "../core/errors.ts";
import { prometheusText } from "../report/prometheus.ts";
import { ENDPOINTS } from "./api/endpoints.ts";
import { asset, shell } from "./assets.ts";
import { type Endpoint, type Endpoints, routeOf } from "./endpoint.ts";
import { checked, fromTexts, readJson } from "./input.ts";
import { API_PATH, openApi } from "./openapi.ts";
import { Refusal, refusalOf } from "./refusal.ts";
import { credentialsOf, DOOR_ENDPOINTS, DOOR_PATH, doorContext, signInWithToken } from "./session_routes.ts";
import type { Env, Setting } from "./setting.ts";

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "frame-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";
const HEADERS = {
  "cache-control": "no-store",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-dns-prefetch-control": "off",
};

/** The server's application. */
export function routes(setting: Setting): Hono<Env> {
  const { door, place } = setting;
  const app = new Hono<Env>({ getPath: (request) => place.pathOf(request) });
  const headers = {
    ...HEADERS,
    "content-security-policy": `${POLICY}; frame-ancestors ${place.frameAncestors || "'none'"}`,
  };
  const admit = (c: Exchange<Env>) =>
    c.set("admitted", door.admit(doorContext(setting), credentialsOf(c, setting)));

  app.onError((error, c) => {
    const { status, body } = refusalOf(error);
    if (status === 401) c.header("www-authenticate", "Bearer");
    if (status === 429) c.header("retry-after", "60");
    return c.json(body, status as ContentfulStatusCode);
  });
  app.use(async (c, next) => {
    await next();
    for (const [name, value] of Object.entries(headers)) {
      if (!c.res.headers.has(name)) c.res.headers.set(name, value);
    }
  });
  app.use((c, next) => (door.checkHost(c.req.header("host")), next()));
  // Anybody may ask, so it gives a fault's code and not its message, which can hold a path.
  app.get("/healthz", (c) => {
    const { code } = setting.fault() ?? {};
    return code
      ? c.json({ ok: false, error: { code, message: "The server is not checking." } }, 503)
      : c.json({ ok: true });
  });
  app.get("/metrics", (c) => {
    admit(c);
    const stalled = gauge(
      "stalled",
      "1 if this server is not checking or sending.",
      Number(!!setting.fault()),
    );
    const text = prometheusText([...readMetrics(contextOf(c, setting), setting.roster), stalled]);
    return c.body(`${text}\n`, 200, { "content-type": "text/plain; version=0.0.4; charset=utf-8" });
  });

  app.use("/api/*", (c, next) => (door.checkOrigin(c.req.raw.headers), next()));
  for (const [key, endpoint] of Object.entries(DOOR_ENDPOINTS)) {
    const { method, path, hasJson } = routeOf(key, endpoint);
    app.on(method, DOOR_PATH + path, async (c) => {
      const given = checked(endpoint.input, { ...hasJson && await readJson(c.req.raw) });
      return c.json(await endpoint.run(given, c, setting));
    });
  }
  app.use("/api/*", (c, next) => (admit(c), next()));
  app.get(
    `${API_PATH}/openapi.json`,
    (c) =>
      c.json({
        ...openApi({ [DOOR_PATH]: DOOR_ENDPOINTS, [API_PATH]: ENDPOINTS }, setting.cookieName),
        servers: [{ url: place.baseOf(c.req.raw) || "/" }],
      }),
  );
  mountAll(app, ENDPOINTS as Endpoints, setting);
  app.all("/api/*", (c) => {
    if (setting.readOnly && c.req.method !== "GET") throw readOnly();
    throw new MonitorError("not_found", `The API has no such endpoint. ${API_PATH}/openapi.json lists them.`);
  });

  app.get("/assets/:name", async (c) => {
    const { type, body, etag } = await asset(c.req.param("name")) ?? {};
    if (!body) throw new MonitorError("not_found", "There is no such file.");
    const headers = { "content-type": type!, "cache-control": "no-cache", etag: etag! };
    return c.req.header("if-none-match") === etag ? c.body(null, 304, headers) : c.body(body, 200, headers);
  });
  // The shell holds nothing of the store. A link from another site comes without the cookie, which the app then sends.
  app.on("GET", ["/join", "/pair"], (c) => c.html(shell(place.baseOf(c.req.raw))));
  app.get("*", async (c) => {
    const url = new URL(c.req.url), token = url.searchParams.get("token") ?? undefined;
    const base = place.baseOf(c.req.raw);
    try {
      if (token === undefined) admit(c);
      else await signInWithToken(c, setting, token);
    } catch (error) {
      return c.html(shell(base), refusalOf(error).status as ContentfulStatusCode);
    }
    if (token === undefined) return c.html(shell(base));
    url.searchParams.delete("token");
    return c.redirect(base + c.req.path.replace(/^\/+/, "/") + url.search, 303);
  });
  app.notFound(() => {
    throw new Refusal({ code: "not_found", message: "Only the API takes this method." }, { status: 405 });
  });
  return app;
}

/** A path with no parameter goes first, so that /watches/bulk is never taken for a watch's id. */
function mountAll(app: Hono<Env>, endpoints: Endpoints, setting: Setting): void {
  const all = Object.entries(endpoints).map(([key, endpoint]) => ({
    key,
    endpoint,
    ...routeOf(key, endpoint),
  }));
  all.sort((a, b) => a.inPath.length - b.inPath.length);
  for (const [path, atPath] of Map.groupBy(all, ({ path }) => path)) {
    for (const { key, endpoint } of atPath) mount(app, key, endpoint, setting);
    const allowed = atPath.map(({ method }) => method).join(", ");
    app.all(patternOf(path), (c) => {
      if (setting.readOnly && c.req.method !== "GET") throw readOnly();
      c.header("allow", allowed);
      throw new Refusal({ code: "not_found", message: `This endpoint takes only ${allowed}.` }, {
        status: 405,
      });
    });
  }
}

function patternOf(path: string): string {
  return API_PATH + path.replace(/\{(\w+)\}/g, ":$1");
}

function mount(app: Hono<Env>, key: string, endpoint: Endpoint, setting: Setting): void {
  const { method, path, hasJson } = routeOf(key, endpoint);
  const { input, atOnce = Infinity, harmless, creates } = endpoint;
  let underWay = 0;
  app.on(method, patternOf(path), async (c) => {
    if (setting.readOnly && method !== "GET" && !harmless) throw readOnly();
    const context = contextOf(c, setting);
    const inPath = Object.entries(c.req.param()).map(([name, text]) => [name, [text]]);
    const given = checked(input, {
      ...fromTexts(input, c.req.queries()),
      ...hasJson ? await readJson(c.req.raw) : {},
      ...fromTexts(input, Object.fromEntries(inPath)),
    });
    if (underWay >= atOnce) {
      throw new MonitorError("too_many_requests", "Too many of these are under way. Try again in a moment.");
    }
    underWay++;
    try {
      const upload = endpoint.uploads ? c.req.raw.body : null;
      const { headers } = c.req.raw, { byProxy = false } = c.var.admitted;
      const result = await endpoint.run(given, { ...setting, context, upload, headers, byProxy });
      return result instanceof Response ? result : c.json(result as object, creates ? 201 : 200);
    } finally {
      underWay--;
    }
  });
}

function contextOf(c: Exchange<Env>, { runtime, signal }: Setting): Context {
  return new Context(
    runtime,
    c.var.admitted.caller,
    AbortSignal.any([signal, c.env.clientLeft]),
  );
}

function readOnly(): MonitorError {
  return new MonitorError("not_allowed", "This server is read-only, so nothing can be changed through it.");
}
