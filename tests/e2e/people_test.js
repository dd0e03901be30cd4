import assert from "node:assert/strict";
import { setClock } from "../support/clock.js";
import { e2e } from "../support/monitor.js";
import { addPeople, caller, cookiesOf, passwordOf, post, signIn } from "../support/people.js";
import { startServer } from "../support/served.js";
import { page, until } from "../support/site.js";

const DAY = 86_400_000;

const statusOf = async (call) => (await call("GET /pulse")).http;
const codeOf = ({ link }) => new URL(link).hash.slice(1);

/** A watch with this many notifications. */
async function withChanges(monitor, site, count) {
  for (let n = 0; n <= count; n++) {
    await monitor.json("check", site.set("/p", page(`Edition ${n}`)), "--name", "terms", "--every", "1d");
  }
}

/** Who wrote the last event, but for the server's own record of a run, which comes when it likes. */
const lastAuthor = async (monitor) =>
  (await monitor.log()).findLast(({ type }) => type !== "run_finished").origin;

e2e("a session ends on signing out, a new password or removal, and outlasts a restart", async (monitor) => {
  await addPeople(monitor, { ana: "admin", ben: "member" });
  const first = await startServer(monitor);
  const link = caller(first, { cookie: cookiesOf(await first.raw(`/?token=${first.token}`)) });
  const [phone, desk, laptop] = [
    await signIn(first, "ben"),
    await signIn(first, "BEN", passwordOf("ben")),
    await signIn(first, "ben"),
  ];
  for (const call of [link, phone]) {
    assert.equal(await statusOf(call), 200);
    await first.raw("/api/session", { method: "DELETE", headers: call.headers });
    assert.equal(await statusOf(call), 401);
  }
  const { token } = await desk("POST /me/tokens", { label: "Home automation" });
  await first.stop();

  await using server = await startServer(monitor, "--listen", `127.0.0.1:${first.port}`);
  const program = caller(server, { authorization: `Bearer ${token}` }), next = "a newer password";
  assert.deepEqual((await desk("GET /pulse")).you.name, "ben");
  assert.equal(
    (await desk("POST /me/password", { current: "not this one", password: next })).error.field,
    "current",
  );
  assert.equal(
    (await desk("POST /me/password", { current: passwordOf("ben"), password: "short" })).error.field,
    "password",
  );
  assert.equal((await desk("POST /me/password", { current: passwordOf("ben"), password: next })).http, 200);
  assert.deepEqual([await statusOf(desk), await statusOf(laptop), await statusOf(program)], [401, 401, 200]);
  assert.equal(
    (await post(server, "/api/session", { name: "ben", password: passwordOf("ben") })).status,
    401,
  );
  assert.equal((await server.raw(`/?token=${token}`)).status, 401);

  const ben = await signIn(server, "ben", next), spare = await ben("POST /me/tokens", { label: "spare" });
  assert.deepEqual((await ben("GET /me")).tokens.map(({ label }) => label), ["Home automation", "spare"]);
  assert.deepEqual([await ben("DELETE /me/tokens/spare"), await ben("DELETE /me/tokens/spare")], [{
    revoked: true,
  }, { revoked: false }]);
  assert.equal(await statusOf(caller(server, { authorization: `Bearer ${spare.token}` })), 401);
  await monitor.ok("user", "edit", "ben", "--role", "viewer");
  assert.equal((await program("POST /inbox/ack", { through_seq: 0 })).http, 403);

  const session = /=([^;]+)/.exec(ben.headers.cookie)[1],
    [{ value: hash }] = monitor.sql("SELECT value FROM secrets WHERE owner = 'access password ben'");
  const told = JSON.stringify([
    await monitor.log(),
    await monitor.ok("user", "list"),
    await server.ok("GET /accounts"),
  ]) +
    (await server.ok("GET /backup")).text;
  for (const secret of [next, token, session, JSON.parse(JSON.parse(hash)).key]) {
    assert.ok(!told.includes(secret));
  }
  const stored = JSON.stringify(monitor.sql("SELECT * FROM secrets"));
  for (const secret of [next, token, session]) assert.ok(!stored.includes(secret));

  await monitor.ok("user", "remove", "ben");
  assert.deepEqual([await statusOf(ben), await statusOf(program)], [401, 401]);
  await monitor.ok("user", "add", "ben");
  assert.deepEqual([await statusOf(ben), await statusOf(program)], [401, 401]);
  assert.equal((await post(server, "/api/session", { name: "ben", password: next })).status, 401);
  await monitor.ok("verify");
});

e2e("an invitation works once and for a week, and a session that is not used expires", async (monitor) => {
  const start = Date.now(),
    first = await startServer(monitor, "--public-url", "https://nas.example/monitor/");
  const accept = (server, invitation, password = passwordOf("ana")) =>
    post(server, "/api/invitation", { invitation: codeOf(invitation), password });
  const replaced = (await first.ok("POST /accounts", { name: "ana", role: "admin" })).invitation;
  const { invitation } = await first.ok("POST /accounts/ana/invitation");
  const late = (await monitor.ok("user", "add", "ben")).invitation;
  for (const { link } of [invitation, late]) {
    assert.match(link, /^https:\/\/nas\.example\/monitor\/join#[\w-]{32}$/);
  }
  assert.equal((await accept(first, replaced)).status, 401);
  assert.equal((await accept(first, invitation, "short")).json().error.field, "password");
  const both = await Promise.all([accept(first, invitation), accept(first, invitation)]);
  assert.deepEqual(both.map(({ status }) => status).sort(), [200, 401]);
  const used = caller(first, { cookie: cookiesOf(both.find(({ status }) => status === 200)) }),
    idle = await signIn(first, "ana");
  assert.equal(await lastAuthor(monitor), "web:ana");
  await first.stop();

  for (const [days, calls, statuses] of [[20, [used], [200]], [40, [used, idle], [200, 401]]]) {
    setClock(monitor, start + days * DAY);
    await using server = await startServer(monitor, "--listen", `127.0.0.1:${first.port}`);
    assert.deepEqual(await Promise.all(calls.map(statusOf)), statuses);
    assert.equal((await accept(server, late)).status, 401);
  }
});

e2e("guessing is limited, and shuts out neither a known browser nor a recovered admin", async (monitor) => {
  await addPeople(monitor, { ana: "admin" });
  await using server = await startServer(monitor);
  const ana = await signIn(server, "ana"), right = { name: "ana", password: passwordOf("ana") };
  const guesses = await Promise.all(
    Array.from(
      { length: 14 },
      (_, i) => post(server, "/api/session", { name: "ana", password: `guess ${i}` }),
    ),
  );
  assert.deepEqual(guesses.map(({ status }) => status).sort(), [
    ...Array(10).fill(401),
    ...Array(4).fill(429),
  ]);
  assert.equal((await post(server, "/api/session", right)).status, 429);
  assert.equal((await post(server, "/api/session", right, ana.headers)).status, 200);
  assert.equal(
    (await post(server, "/api/session", { name: "nobody", password: "x" })).text,
    guesses.find(({ status }) => status === 401).text,
  );
  const { invitation } = await monitor.ok("user", "recover", "ana");
  assert.equal(
    (await post(server, "/api/invitation", { invitation: codeOf(invitation), password: "found again" }))
      .status,
    200,
  );
});

e2e("the last admin stays one", async (monitor) => {
  await addPeople(monitor, { ana: "admin", ben: "member" });
  await using server = await startServer(monitor);
  const ana = await signIn(server, "ana");
  for (
    const refused of [
      await ana("DELETE /accounts/ana"),
      await ana("PATCH /accounts/ana", { role: "member" }),
      await monitor.json("user", "remove", "Ana"),
    ]
  ) {
    assert.equal(refused.error.code, "last_admin");
  }
  assert.equal((await ana("POST /accounts", { name: "BEN", role: "viewer" })).error.field, "name");
  await ana("PATCH /accounts/ben", { role: "admin" });
  assert.equal((await ana("DELETE /accounts/ana")).removed, "ana");
  assert.deepEqual((await server.ok("GET /people")).people, [{ name: "ben", role: "admin" }]);
});

e2e("a proxy's header counts only from the proxy's address, and only for an account", async (monitor) => {
  await monitor.ok("user", "add", "zoë@example.org");
  const from = (server, name) =>
    caller(server, { "remote-user": String.fromCharCode(...new TextEncoder().encode(name)) });
  for (const flags of [[], ["--trust-proxy", "0.0.0.0/0"], ["--trust-proxy", "proxy.example"]]) {
    assert.equal(
      (await monitor.json("serve", "--listen", "127.0.0.1:0", "--trust-header", "Remote-User", ...flags))
        .error.code,
      "usage",
    );
  }
  for (const flags of [[], ["--trust-header", "Remote-User", "--trust-proxy", "127.0.0.2"]]) {
    await using server = await startServer(monitor, ...flags);
    assert.equal(
      (await from(server, "zoë@example.org")("GET /pulse", undefined, { "x-forwarded-for": "127.0.0.2" }))
        .http,
      401,
    );
  }
  await using server = await startServer(
    monitor,
    "--trust-header",
    "Remote-User",
    "--trust-proxy",
    "127.0.0.1",
  );
  const { name, by_proxy } = await from(server, "Zoë@example.org")("GET /me");
  assert.deepEqual([name, by_proxy], ["zoë@example.org", true]);
  assert.equal(await statusOf(from(server, "mallory")), 401);
  await monitor.ok("user", "remove", "zoë@example.org");
  assert.equal(await statusOf(from(server, "zoë@example.org")), 401);
});

e2e("each person reviews in their own name alone, and a reader keeps their place", async (monitor, site) => {
  await withChanges(monitor, site, 4);
  await monitor.ok("ack", "--through-seq", 1);
  await monitor.ok("ack", 4);
  await monitor.ok("ack", 2, "--consumer", "ana");
  await monitor.ok("ack", 3, "--consumer", "Cy");
  assert.deepEqual(
    Object.keys(await monitor.ok("show", 1)).filter((key) => /assignee|reviewed_by/.test(key)),
    [],
  );
  await addPeople(monitor, { ana: "member", ben: "member", cy: "member" });
  await using server = await startServer(monitor);
  const [ana, ben, cy] = [
    await signIn(server, "ana"),
    await signIn(server, "ben"),
    await signIn(server, "cy"),
  ];
  const unread = async (call) => (await call("GET /inbox")).items.map(({ seq }) => seq);
  assert.deepEqual([await unread(ana), await unread(ben), await unread(cy)], [[1, 3, 4], [2, 3], [1, 2, 4]]);

  await ben("POST /inbox/review", { seqs: [2] }, { "x-monitor-reader": "ana" });
  assert.equal(await lastAuthor(monitor), "web:ben");
  assert.deepEqual((await ana("GET /inbox?status=all")).items.map(({ reviewed_by }) => reviewed_by), [
    [],
    ["Cy"],
    ["ana", "ben"],
    [],
  ]);
  for (const call of [ben, server.call]) {
    assert.equal((await call("POST /inbox/review", { seqs: [3], consumer: "ana" })).http, 403);
    assert.equal((await call("POST /inbox/ack", { through_seq: 3, consumer: "ana" })).http, 403);
    assert.equal((await call("POST /inbox/1/notes", { text: "Fine by me", consumer: "Ana" })).http, 403);
  }
  const noted = await server.ok("POST /inbox/1/notes", { text: "Fine by me" }, {
    "x-monitor-reader": "A%E2%80%8Bna",
  });
  assert.equal(noted.comment.by, "web:anonymous");
  assert.deepEqual(await unread(ana), [1, 3, 4]);
  await monitor.ok("verify");
});

e2e(
  "a member has channels of their own, at public addresses, and hears of an assignment there",
  async (monitor, site) => {
    await addPeople(monitor, { ana: "admin", ben: "member", cy: "member", vi: "viewer" });
    const hook = (name) => site.set(`/${name}`, { status: 204 });
    const got = (name) => site.requests.filter(({ path }) => path === `/${name}`);
    await monitor.ok("channel", "add", "team", hook("team"));
    await monitor.ok("channel", "add", "bens", hook("bens"), "--owner", "ben");
    await withChanges(monitor, site, 1);
    await using server = await startServer(monitor);
    const [ana, ben, cy] = [
      await signIn(server, "ana"),
      await signIn(server, "ben"),
      await signIn(server, "cy"),
    ];
    const names = async (call) => (await call("GET /channels")).channels.map(({ name }) => name);
    assert.deepEqual([await names(ana), await names(ben), await names(cy)], [["team", "bens"], [
      "team",
      "bens",
    ], ["team"]]);
    assert.deepEqual([(await cy("DELETE /channels/bens")).http, (await cy("DELETE /channels/team")).http], [
      404,
      403,
    ]);
    for (
      const url of [
        hook("cys"),
        `smtp://localhost:${site.port}?to=cy@example.org`,
        `telegram://1:a/2?api=${site.origin}`,
      ]
    ) {
      assert.match(
        (await cy("POST /channels", { name: "cys", url })).error.message,
        /private network.*ask an admin/,
      );
    }
    assert.equal((await ben("PATCH /channels/bens", { url: hook("other") })).http, 403);
    assert.equal((await ben("PATCH /channels/bens", { owner: "" })).http, 403);
    assert.equal((await ben("PATCH /channels/bens", { tags: ["other"], digest: "0 8 1 1 *" })).http, 200);
    assert.doesNotMatch((await monitor.run("export")).stdout, /bens/);

    assert.equal((await ana("POST /inbox/1/assign", { assignee: "vi" })).error.field, "assignee");
    const { effect } = await ana("POST /inbox/1/assign", { assignee: "ben" });
    assert.deepEqual((await ana("POST /inbox/1/assign", { assignee: "ben" })).effect.skipped, [{
      reason: "already",
      ids: [1],
    }]);
    await until(() => got("bens").length === 2, 30_000);
    const [alert, word] = got("bens"), { title, assignee, notes } = JSON.parse(word.body).items[0];
    assert.notEqual(word.headers["webhook-id"], alert.headers["webhook-id"]);
    assert.deepEqual([title.split(":")[0], assignee, notes[0]], [
      "Assigned to you",
      "ben",
      "ana assigned this to you.",
    ]);
    assert.equal(got("team").length, 1);
    assert.deepEqual([(await ben("GET /pulse")).assigned_count, (await ben("GET /me/assigned")).item_count], [
      1,
      1,
    ]);
    assert.equal((await monitor.ok("inbox", "--assignee", "cy")).items.length, 0);

    await monitor.ok("assign", 1, "cy");
    const { seq: _, ...undo } = effect.undo[0].input;
    assert.equal((await ana("POST /inbox/1/assign", undo)).effect.skipped[0].reason, "changed");
    await server.stop();
    assert.equal((await monitor.ok("assign", 1, "ben")).deliveries[0].sent, 1);
    const { channels, unassigned } = await monitor.ok("user", "remove", "ben");
    const left = (await monitor.ok("channel", "list")).channels.map(({ name }) => name);
    assert.deepEqual([channels, unassigned, left, (await monitor.ok("show", 1)).assignee], [
      ["bens"],
      [1],
      ["team"],
      null,
    ]);
    await monitor.ok("verify");
  },
);

e2e("a restore brings back no session, password or token that was ended", async (monitor) => {
  await addPeople(monitor, { ana: "admin" });
  const { token } = await monitor.ok("user", "token", "ana", "old");
  await using server = await startServer(monitor);
  const old = await signIn(server, "ana");
  await monitor.ok("backup", "copy.sqlite3");
  await monitor.ok("user", "revoke", "ana", "old");
  await monitor.ok("user", "edit", "ana", "--password-stdin", { stdin: "a newer password" });
  await server.stop();
  await monitor.ok("restore", "copy.sqlite3", "--replace");
  await using again = await startServer(monitor, "--listen", `127.0.0.1:${server.port}`);
  assert.deepEqual(
    [await statusOf(old), await statusOf(caller(again, { authorization: `Bearer ${token}` }))],
    [401, 401],
  );
  await signIn(again, "ana", "a newer password");
});

e2e(
  "a restore revives no token where none is left, and brings back those that were lost",
  async (monitor) => {
    for (const name of ["ben", "cy"]) await monitor.ok("user", "add", name);
    for (const name of ["ben", "cy"]) await monitor.ok("user", "token", name, "k");
    const tokens = async () => (await monitor.ok("user", "list")).accounts.map(({ tokens }) => tokens);
    await monitor.ok("backup", "copy.sqlite3");
    await monitor.ok("user", "revoke", "ben", "k");
    await monitor.ok("user", "remove", "ben");
    monitor.sql("DELETE FROM secrets WHERE owner = 'access token cy'");
    // The second replaces a log that no longer has the revocation.
    for (const _ of [1, 2]) {
      await monitor.ok("restore", "copy.sqlite3", "--replace");
      assert.deepEqual(await tokens(), [[], ["k"]]);
    }
  },
);

e2e("an invitation or a token ends with the admin or the token that made it", async (monitor) => {
  await addPeople(monitor, { ana: "admin", eve: "admin" });
  const first = await startServer(monitor), eve = await signIn(first, "eve");
  const asked = async (server, { invitation }) =>
    (await post(server, "/api/invitation", { invitation: codeOf(invitation) })).status;
  const madeBy = async (call, label) =>
    caller(first, { authorization: `Bearer ${(await call("POST /me/tokens", { label })).token}` });
  const other = await madeBy(eve, "other"), leaked = await madeBy(eve, "leaked");
  const grandchild = await madeBy(await madeBy(leaked, "child"), "grandchild");
  let made = await grandchild("POST /accounts/ana/invitation");
  assert.equal(await asked(first, made), 200);
  await eve("DELETE /me/tokens/leaked");
  assert.deepEqual([await asked(first, made), await statusOf(grandchild), await statusOf(other)], [
    401,
    401,
    200,
  ]);

  const byLink = await first.ok("POST /accounts", { name: "ben", role: "member" });
  for (const ending of [["edit", "eve", "--role", "member"], ["remove", "eve"]]) {
    await monitor.ok("user", "edit", "eve", "--role", "admin");
    made = await eve("POST /accounts/ana/invitation");
    assert.deepEqual((await monitor.ok("user", ...ending)).uninvited, ["ana"]);
    assert.deepEqual([await asked(first, made), await asked(first, byLink)], [401, 200]);
  }
  await first.stop();
  await using renewed = await startServer(monitor, "--new-token");
  assert.equal(await asked(renewed, byLink), 401);
});

e2e(
  "a member's failing channel is their own trouble and the admins', and an admin's is everybody's",
  async (monitor, site) => {
    await addPeople(monitor, { ana: "admin", ben: "member", vi: "viewer" });
    await monitor.ok("channel", "add", "bens", site.set("/hook", { status: 503 }), "--owner", "ben");
    await monitor.ok("channel", "add", "pulse", site.set("/ping", "ok"), "--heartbeat");
    await monitor.ok("channel", "add", "his pulse", site.set("/his", "ok"), "--heartbeat", "--owner", "ben");
    await withChanges(monitor, site, 1);
    const run = async () => {
      const { code, stdout } = await monitor.run("run", "--json");
      return [
        code,
        (await monitor.run("status", "--check")).code,
        JSON.parse(stdout).heartbeats.map(({ sent }) => sent),
      ];
    };
    assert.deepEqual(await run(), [0, 0, [true, false]]);
    {
      await using server = await startServer(monitor, "--read-only");
      for (const [name, isTold] of [["ana", true], ["ben", true], ["vi", false]]) {
        const call = await signIn(server, name),
          { text } = await server.raw("/metrics", { headers: call.headers });
        assert.deepEqual(
          [
            (await call("GET /pulse")).failing_channel_count,
            text.includes('"bens"'),
            /^monitor_healthy 1/m.test(text),
          ],
          [Number(isTold), isTold, true],
        );
      }
    }
    await monitor.ok("user", "edit", "ben", "--role", "admin");
    assert.deepEqual((await run()).slice(1), [1, [false, false]]);
  },
);

e2e(
  "whoever becomes a viewer hands back their assignments, and can remove their channel",
  async (monitor, site) => {
    await addPeople(monitor, { ben: "member" });
    await withChanges(monitor, site, 1);
    await monitor.ok("assign", 1, "ben");
    await monitor.ok("channel", "add", "bens", site.set("/hook", "ok"), "--owner", "ben");
    await monitor.ok("channel", "add", "team", site.set("/hook", "ok"));
    const { stdout } = await monitor.run("user", "edit", "ben", "--role", "viewer");
    assert.match(stdout, /assigned to nobody: 1\.\nTheir channels go on.*: bens\./);
    await using server = await startServer(monitor);
    const ben = await signIn(server, "ben"), statuses = [];
    assert.equal((await ben("GET /pulse")).assigned_count, 0);
    for (const line of ["POST /channels/bens/test", "DELETE /channels/team", "DELETE /channels/bens"]) {
      statuses.push((await ben(line)).http);
    }
    assert.deepEqual(statuses, [403, 403, 200]);
  },
);
