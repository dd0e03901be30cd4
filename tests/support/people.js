import assert from "node:assert/strict";

export const passwordOf = (name) => `the words of ${name}`;

/** Makes accounts, from each name's role. */
export async function addPeople(monitor, roles) {
  for (const [name, role] of Object.entries(roles)) {
    await monitor.ok("user", "add", name, "--role", role, "--password-stdin", {
      stdin: `${passwordOf(name)}\n`,
    });
  }
}

/** A request with a JSON body, and nothing else but `headers`. */
export function post(server, path, body, headers = {}) {
  return server.raw(path, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
}

/** The cookies that an answer sets, as a browser would send them. */
export const cookiesOf = (answer) => answer.headers["set-cookie"].map((one) => one.split(";")[0]).join("; ");

/** Calls the API as `server.call` does, with `headers` in the place of the server's token. */
export function caller(server, headers) {
  const call = (line, body, more) => server.call(line, body, { authorization: "", ...headers, ...more });
  return Object.assign(call, { headers });
}

/** A `caller` with a new session. */
export async function signIn(server, name, password = passwordOf(name)) {
  const answer = await post(server, "/api/session", { name, password });
  assert.equal(answer.status, 200, answer.text);
  return caller(server, { cookie: cookiesOf(answer) });
}
