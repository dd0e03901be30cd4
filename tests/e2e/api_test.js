import assert from "node:assert/strict";
import { Validator } from "@seriousme/openapi-schema-validator";
import { ENDPOINTS } from "../../src/web/api/endpoints.ts";
import { DOOR_ENDPOINTS } from "../../src/web/session_routes.ts";
import { e2e } from "../support/monitor.js";
import { addPeople, passwordOf, signIn } from "../support/people.js";
import { png } from "../support/pictures.js";
import { startServer } from "../support/served.js";
import { page, until } from "../support/site.js";
import { listPage, OLD_JOBS, productPage } from "../support/things.js";

const seqsOf = ({ items }) => items.map(({ seq }) => seq);

/** Adds a watch, and gives a function that changes its page and checks it. */
async function watch(server, site, name, first, options = {}) {
  const { watch: { id } } = await server.ok("POST /watches", {
    name,
    url: site.set(`/${name}`, first),
    ...options,
  });
  await until(async () => (await server.ok(`GET /watches/${id}`)).last_checked_at);
  return Object.assign((next) => (site.set(`/${name}`, next), server.ok(`POST /watches/${id}/check`)), {
    id,
  });
}

e2e("the OpenAPI document is valid, and has every endpoint with its members", async (monitor) => {
  await using server = await startServer(monitor);
  const document =
    (await server.raw("/api/v1/openapi.json", { headers: { authorization: `Bearer ${server.token}` } }))
      .json();
  assert.deepEqual(await new Validator().validate(document), { valid: true });
  const listed = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/^\/api(\/v1)?/, "")}`)
  );
  assert.deepEqual(listed.sort(), Object.keys({ ...ENDPOINTS, ...DOOR_ENDPOINTS }).sort());
  const signingIn = document.paths["/api/session"].post;
  assert.deepEqual(
    [signingIn.security, Object.keys(signingIn.requestBody.content["application/json"].schema.properties)],
    [[], ["name", "password"]],
  );
  const { required, properties } =
    document.paths["/api/v1/watches"].post.requestBody.content["application/json"].schema;
  assert.deepEqual(required, ["url"]);
  const needsBody = (path) => document.paths[`/api/v1${path}`].post.requestBody.required;
  assert.deepEqual(["/watches", "/import", "/deliver"].map(needsBody), [true, true, false]);
  const consumer = document.paths["/api/v1/pulse"].get.parameters.find(({ name }) => name === "consumer");
  assert.partialDeepStrictEqual(consumer.schema, { minLength: 1, maxLength: 100 });
  assert.match(properties.when_price.description, /price/);
  assert.ok(document.components.schemas.Notification.properties.hunks.items.$ref.endsWith("/Hunk"));
});

e2e("a known path with another method answers 405, and names its methods", async (monitor) => {
  await using server = await startServer(monitor);
  const answerTo = async (method, path) => {
    const { status, headers } = await server.raw(`/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${server.token}` },
    });
    return [status, headers.allow?.split(", ").sort()];
  };
  assert.deepEqual(await answerTo("PUT", "/watches/1"), [405, ["DELETE", "GET", "PATCH"]]);
  assert.deepEqual(await answerTo("PATCH", "/watches/bulk"), [405, ["POST"]]);
  assert.deepEqual(await answerTo("GET", "/verify"), [405, ["POST"]]);
  assert.deepEqual(await answerTo("PUT", "/nowhere"), [404, undefined]);
});

e2e("every endpoint does its work, and answers as its schema says", async (monitor, site) => {
  await using server = await startServer(monitor);
  const { ok } = server,
    lines = (guests, term = 30) =>
      page(...[..."abcdef"].map((c) => `Line ${c}`), `Refunds in ${term} days`, `Hall: ${guests} guests`);
  await ok("POST /channels", { name: "hook", url: site.set("/hook", "ok"), tags: ["t"], digest: "daily" });
  const text = await watch(server, site, "text", lines(1), { tags: ["t"] });
  const kettle = await watch(server, site, "kettle", productPage({ price: 50 }), { when_price: ["drop"] });
  const jobs = await watch(server, site, "jobs", listPage(OLD_JOBS), { type: "list", fail_after: 1 });
  await text(lines(2));
  await text(lines(2, 14));
  await kettle(productPage({ price: 40 }));
  await jobs(listPage([["Baker", "/baker"], ...OLD_JOBS]));
  assert.equal((await jobs({ status: 500 })).health, "failing");

  assert.deepEqual(await ok("GET /inbox"), await monitor.ok("inbox"));
  assert.deepEqual(seqsOf(await ok("GET /inbox/latest?limit=2&before_seq=5")), [4, 3]);
  const { groups, counts, tags } = await ok("GET /inbox/groups");
  assert.deepEqual(groups.map(seqsOf), [[5, 4], [3], [2, 1]]);
  assert.deepEqual([counts, tags], [{ new: 5, notices: 1, all: 5 }, [{ tag: "t", count: 2 }]]);
  assert.deepEqual((await ok("GET /inbox/groups?tags=t")).groups.map(seqsOf), [[2, 1]]);
  assert.equal((await server.call("GET /inbox/groups?tags=typo")).error.code, "unknown_tag");
  assert.deepEqual((await ok("GET /inbox/groups?notices=true")).groups.map(seqsOf), [[5]]);
  assert.equal((await ok("GET /inbox/3")).gist, "€50.00 → €40.00 (-20%), lowest yet");
  assert.deepEqual(
    (await ok("GET /inbox/2/diff")).blocks.map((block) => block.changed?.added ?? block.stayed.folded),
    [5, ["Refunds in 14 days"], 0],
  );
  assert.equal((await ok(`GET /watches/${text.id}/diff?from=2999-01-01`)).added_count, 0);
  assert.deepEqual((await ok(`GET /watches/${text.id}/versions/2999-01-01?offset=1&limit=1`)).lines, [{
    text: "Line b",
  }]);
  const [{ since }] = (await ok(`GET /watches/${text.id}/versions/today?since=true`)).lines;
  assert.equal(
    (await ok(`GET /watches/${text.id}/timeline`)).happenings.at(-1).version.version,
    since.version,
  );
  assert.match((await ok(`GET /search?words=refunds+30&watch=${text.id}`)).matches[0].gone_at, /^20/);
  assert.deepEqual((await ok(`GET /watches/${text.id}/history`)).history.map(({ gist }) => gist), [
    "Refunds in 30 → 14 days",
    "Hall: 1 → 2 guests",
    "",
  ]);
  assert.deepEqual(
    (await ok(`POST /watches/${text.id}/backtest`, { ignore: ["guests"] })).steps.map(({ gist }) => gist),
    ["Hall: 1 → 2 guests"],
  );

  assert.equal((await ok("POST /inbox/1/mute")).outcome, "muted");
  assert.equal((await text(lines(3, 14))).status, "changed_filtered");
  assert.equal((await ok("DELETE /inbox/1/mute")).left, 0);
  const remove = (await ok("POST /inbox/1/mute")).effect.done;
  assert.equal((await ok(`PATCH /watches/${text.id}/mutes`, { remove })).left, 0);
  assert.equal((await ok(`PATCH /watches/${text.id}/mutes`, { restore: remove })).left, 1);
  assert.equal((await ok(`DELETE /watches/${text.id}/mutes/1`)).left, 0);
  await ok("POST /inbox/2/notes", { text: "Seen" });
  assert.deepEqual((await ok("POST /inbox/review", { seqs: [3] })).seqs, [3]);
  assert.deepEqual((await ok("POST /inbox/review-all", { through_seq: 4 })).seqs, [1, 2, 4]);
  assert.equal((await ok("POST /inbox/reopen", { seqs: [1, 2] })).unreviewed_count, 3);
  assert.equal((await ok("POST /inbox/ack", { through_seq: 1 })).unreviewed_count, 2);
  assert.deepEqual(seqsOf(await ok("GET /inbox/latest?search=seen")), [2]);

  assert.deepEqual((await ok("GET /watches?sort=health")).watches.map(({ name, trend }) => trend ?? name), [
    "jobs",
    "text",
    [50, 40],
  ]);
  assert.equal((await ok("GET /pulse")).trouble_count, 1);
  assert.equal((await ok(`PATCH /watches/${kettle.id}`, { when_price: null })).watch.when_price, undefined);
  assert.deepEqual(
    (await ok("POST /watches/bulk", { action: "tag", tag: "u", matching: { view: "trouble" } })).ids,
    [jobs.id],
  );
  assert.deepEqual((await ok(`DELETE /watches/${jobs.id}`)).removed, ["jobs"]);
  assert.equal((await ok("POST /preview", { url: `${site.origin}/kettle` })).seems, "product");
  const copy = await ok("POST /copies", { watch_id: text.id });
  const [, part] = /data-monitor-part="(\d+)">Refunds/.exec((await ok(`GET /copies/${copy.id}`)).text);
  assert.deepEqual(
    (await ok(`POST /copies/${copy.id}/picks`, { watch: [Number(part)], leave_out: [] })).lines,
    ["Refunds in 14 days"],
  );

  assert.equal((await ok("GET /channels")).channels[0].waiting, 2);
  assert.equal((await ok("POST /deliver", { digests: true })).deliveries[0].sent, 2);
  assert.equal((await ok("PATCH /channels/hook", { digest: "" })).channel.digest, undefined);
  assert.equal((await ok("GET /channels/hook")).url, `${site.origin}/(secret)`);
  assert.equal((await ok("POST /channels/hook/test")).ok, true);
  await ok("DELETE /channels/hook");
  assert.equal((await ok("POST /import?file_name=w.yaml", (await ok("GET /export")).text)).unchanged, 2);
  Deno.writeFileSync(`${monitor.dir}/copy.db`, (await ok("GET /backup")).bytes);
  assert.equal((await monitor.ok("status", "--state-path", "copy.db")).high_water_seq, 5);
  await monitor.ok("verify", "--state-path", "copy.db");
  await ok("POST /backup", { passphrase: "a few good words" });
  assert.equal(
    (await ok("POST /restore?dry_run=true", Deno.readFileSync(`${monitor.dir}/copy.db`))).dry_run,
    true,
  );
  assert.deepEqual((await ok("GET /missing")).missing, []);
  const { watch: { id: map } } = await ok("POST /watches", {
    url: site.set("/map", png([])),
    compare: "pixels",
  });
  await until(async () => (await ok(`GET /watches/${map}`)).hash);
  const [{ picture }] = (await ok(`GET /watches/${map}/history`)).history;
  assert.deepEqual(new Uint8Array((await ok(`GET /pictures/${picture}`)).bytes), png([]).body);
  Deno.writeFileSync(`${monitor.dir}/map.zip`, (await ok(`POST /watches/${map}/evidence`, {})).bytes);
  await monitor.ok("verify", "--file", "map.zip");
  const [{ seq: change }] = (await ok("GET /inbox?status=all")).items.filter(({ kind }) =>
    kind === "changed"
  );
  const bundle = (await ok(`POST /inbox/${change}/evidence`, {})).bytes;
  assert.equal((await ok("POST /evidence/verify", bundle)).own_key, true);
  assert.match((await ok("GET /report?status=all")).text, /^\ufeffdate,seq,watch/);
  assert.equal((await ok("POST /verify")).ok, true);
  assert.ok((await ok("GET /room")).file_bytes > 0);
  assert.equal((await ok("GET /server")).every, "1h");

  await addPeople(monitor, { ana: "admin" });
  await ok("POST /accounts", { name: "ben", role: "viewer" });
  await ok("PATCH /accounts/ben", { role: "member" });
  await ok("POST /inbox/1/assign", { assignee: "ana" });
  const ana = await signIn(server, "ana");
  await ana("POST /me/tokens", { label: "one" });
  for (
    const line of [
      "GET /people",
      "GET /accounts",
      "POST /accounts/ben/invitation",
      "DELETE /accounts/ben",
      "GET /me",
      "GET /me/assigned",
      "DELETE /me/tokens/one",
    ]
  ) await ana(line);
  await ana("POST /me/password", { current: passwordOf("ana"), password: "a newer password" });
  assert.deepEqual(Object.keys(ENDPOINTS).filter((key) => !server.used.has(key)), []);
});

e2e("events carry the reader's name, and readers can review apart", async (monitor, site) => {
  await using server = await startServer(monitor);
  await (await watch(server, site, "p", page("One")))(page("Two"));
  await server.ok("POST /inbox/1/notes", { text: "Mine" }, {
    "x-monitor-reader": encodeURIComponent("Léa\n"),
  });
  await server.ok("POST /inbox/review", { seqs: [1], consumer: "legal" });
  assert.deepEqual(
    (await monitor.log("--type", "noted", "--type", "items_reviewed")).map(({ origin }) => origin),
    ["web:Léa", "web:anonymous"],
  );
  assert.deepEqual([
    seqsOf(await server.ok("GET /inbox")),
    seqsOf(await server.ok("GET /inbox?consumer=legal")),
  ], [[1], []]);
});

e2e("bad input is a 4xx with our error and its field, and changes nothing", async (monitor, site) => {
  const url = site.set("/p", page("Text"));
  await monitor.ok("check", url, "--name", "taken", "--every", "1d");
  await using server = await startServer(monitor);
  const json = { "content-type": "application/json" };
  for (
    const [line, body, status, field, headers] of [
      ["POST /watches", {}, 400, "url"],
      ["POST /watches", { url: "not an address" }, 400, "url"],
      ["POST /watches", { url: "ftp://example.com/" }, 422, "url"],
      ["POST /watches", { url, name: "taken" }, 409, "name"],
      ["POST /watches", { url, every: "often" }, 400, "every"],
      ["POST /watches", { url, target: "p[" }, 400, "target"],
      ["POST /watches", { url, ignore: ["/(/"] }, 400, "ignore"],
      ["POST /watches", { url, confirm: "2" }, 400, "confirm"],
      ["POST /watches", { url, colour: "red" }, 400, "colour"],
      ["POST /watches", { url, type: "list", when_stock: "in" }, 400],
      ["POST /watches", "{", 400, undefined, json],
      ["POST /watches", "[]", 400, undefined, json],
      ["POST /watches", "url=x", 415],
      ["PATCH /watches/1", { url: null }, 400, "url"],
      ["PATCH /watches/9", {}, 404],
      ["GET /watches/one", undefined, 400, "id"],
      ["GET /watches?limit=100000", undefined, 400, "limit"],
      ["GET /watches/1/diff?from=whenever", undefined, 400],
      ["POST /watches/bulk", { action: "pause", ids: [1, 9] }, 404],
      ["POST /watches/bulk", { action: "remove" }, 400],
      ["POST /watches/bulk", { action: "tag", ids: [1], tag: " " }, 400, "tag"],
      ["GET /inbox/7", undefined, 404],
      ["GET /inbox?tags=none", undefined, 404],
      ["POST /inbox/review", { seqs: [1] }, 404],
      ["POST /inbox/ack", { through_seq: 5 }, 409],
      ["POST /inbox/1/notes", { text: " " }, 400, "text"],
      ["POST /channels", { name: "a/b", url }, 400, "name"],
      ["POST /channels", { name: "a", url: "pigeon://home" }, 400, "url"],
      ["POST /channels", { name: "a", url, digest: "sometimes" }, 400, "digest"],
      ["POST /import?file_name=old.zip", "not a ZIP", 422],
      ["POST /import?file_name=../../state.sqlite3", "not a database", 422],
      ["POST /copies", { url: site.set("/data", { headers: json, body: "{}" }) }, 400],
      ["GET /copies/none", undefined, 404],
      ["GET /nothing", undefined, 404],
    ]
  ) {
    const { http, error } = await server.call(line, body, headers);
    assert.deepEqual(
      [http, error.field],
      [status, field],
      `${line} ${JSON.stringify(body)}: ${error.message}`,
    );
    assert.doesNotMatch(error.message, /monitor-scratch-|undefined/);
  }
  const types = new Set((await monitor.log()).map(({ type }) => type));
  assert.deepEqual([...types].filter((type) => type !== "run_finished"), [
    "store_created",
    "watch_added",
    "baseline_created",
  ]);
});

e2e(
  "a removed watch comes back whole: its secrets, what its list has shown, and what changed meanwhile",
  async (monitor, site) => {
    await using server = await startServer(monitor);
    const jobs = await watch(server, site, "jobs", listPage(OLD_JOBS), {
      type: "list",
      headers: { "X-Key": "hush" },
    });
    await server.ok(`DELETE /watches/${jobs.id}`);
    assert.deepEqual(monitor.sql("SELECT 1 FROM secrets WHERE value LIKE '%hush%'"), []);
    assert.deepEqual(
      (await server.ok("POST /watches/bulk", { action: "restore", ids: [jobs.id] })).notes,
      [],
    );
    assert.deepEqual(
      (await jobs(listPage([["Baker", "/baker"], ...OLD_JOBS]))).new_items.map(({ title }) => title),
      ["Baker"],
    );
    assert.equal(site.requests.at(-1).headers["x-key"], "hush");

    await monitor.ok("remove", "jobs");
    assert.match((await monitor.ok("remove", "jobs", "--undo")).notes[0], /header X-Key .* was erased/);
    assert.equal((await monitor.json("check", "jobs")).error.code, "secret_missing");
    await monitor.ok("remove", "jobs");
    await monitor.ok("add", site.origin, "--name", "jobs", "--paused");
    assert.equal(
      (await server.call("POST /watches/bulk", { action: "restore", ids: [jobs.id] })).error.code,
      "watch_exists",
    );
    await monitor.ok("verify");
  },
);

e2e("a large difference comes in bounded pages that add up to all of it", async (monitor, site) => {
  await using server = await startServer(monitor);
  const lines = (mark) =>
    Array.from(
      { length: 3_000 },
      (_, i) => `Clause ${i} says ${i % 6 === 0 || i > 2_500 ? mark : "the same"}`,
    );
  await (await watch(server, site, "long", page(...lines("yes"))))(page(...lines("no")));
  const shown = [];
  let pages = 0;
  for (let offset = 0; offset !== undefined; pages++) {
    const { blocks, next_offset } = await server.ok(`GET /inbox/1/diff?offset=${offset}`);
    for (const { changed, stayed } of blocks) {
      const texts = (some) => some.map(({ text }) => text);
      shown.push(
        ...changed?.added ??
          [
            ...texts(stayed.start),
            ...lines("no").slice(stayed.line - 1 + stayed.start.length).slice(0, stayed.folded),
            ...texts(stayed.end),
          ],
      );
    }
    offset = next_offset;
  }
  assert.deepEqual(shown, lines("no"));
  assert.ok(pages >= 4);
});

e2e("verifying through the API finds an altered text", async (monitor, site) => {
  await monitor.ok("check", site.set("/p", page("Text")), "--every", "1d");
  await using server = await startServer(monitor);
  monitor.sql("DELETE FROM snapshots");
  const { ok, error } = await server.ok("POST /verify");
  assert.deepEqual([ok, error.code], [false, "store_damaged"]);
});
