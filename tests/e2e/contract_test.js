/**
 * Holds the two promises: programs keep working, and stores keep opening. After adding to the interface or the store's
 * format, run this file with UPDATE_FIXTURES=1, which adds to the fixtures and never takes from them.
 */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../src/cli/commands.ts";
import { GLOBAL_FLAGS } from "../../src/cli/global_flags.ts";
import { EVENT_TYPES } from "../../src/core/events.ts";
import { OPTIONS } from "../../src/core/options/table.ts";
import { CONTENT_TYPES } from "../../src/core/recorded/content_types.ts";
import { defaultKeepOf, versionOf } from "../../src/core/upcast.ts";
import { Toolbox } from "../../src/mcp/toolbox.ts";
import { MIGRATIONS } from "../../src/store/migrations.ts";
import { FORMAT } from "../../src/store/schema.ts";
import { ENDPOINTS } from "../../src/web/api/endpoints.ts";
import { openApi } from "../../src/web/openapi.ts";
import { connect } from "../support/mcp.js";
import { e2e } from "../support/monitor.js";
import { page } from "../support/site.js";
import { LAST_PAGE, READINGS, startWorld, tour } from "../support/tour.js";

const UPDATE = Deno.env.get("UPDATE_FIXTURES") === "1";
/** Formats up to this one are frozen. A later one may be amended, and UPDATE_FIXTURES=1 then records it again. */
const RELEASED_FORMAT = 2;
const fixture = (name) => join(import.meta.dirname, "../fixtures", name);

/** Each leaf of a JSON value as `path: description`. */
function leaves(value, path, describe) {
  if (Array.isArray(value)) return value.flatMap((item) => leaves(item, `${path}[]`, describe));
  if (typeof value !== "object" || value === null) return [`${path}: ${describe(value)}`];
  return Object.entries(value).flatMap(([key, member]) =>
    key === "description" ? [] : leaves(member, `${path}.${key}`, describe)
  );
}

function holdTo(name, facts) {
  const path = fixture(`contract/${name}.txt`), now = new Set(facts);
  const recorded = new Set(existsSync(path) ? Deno.readTextFileSync(path).trimEnd().split(/\r?\n/) : []);
  assert.deepEqual([...recorded.difference(now)], [], "these were released, and must stay");
  if (UPDATE) Deno.writeTextFileSync(path, `${[...now].sort().join("\n")}\n`);
  else {assert.deepEqual(
      [...now.difference(recorded)],
      [],
      "these are new: record them with UPDATE_FIXTURES=1",
    );}
}

Deno.test("every command and flag stays", async () => {
  const describe = (name, flags) => [
    name,
    ...Object.entries(flags).flatMap((
      [flag, { value, short }],
    ) => [`${name} --${flag}${value ? " VALUE" : ""}`, ...short ? [`${name} -${short}`] : []]),
  ];
  const commands = await Promise.all(
    [...COMMANDS].map(async ([name, [, load]]) => describe(name, (await load()).command.flags)),
  );
  holdTo("flags", [describe("monitor", GLOBAL_FLAGS), ...commands].flat());
});

// What `tools/list` shows is an abridgement of these, which tests/unit/tool_list_test.js holds to them.
e2e("every MCP tool keeps its schemas", async (monitor) => {
  await using agent = await connect(monitor);
  assert.deepEqual(agent.tools, JSON.parse(JSON.stringify(new Toolbox(false).list())));
  holdTo("mcp", agent.wholeTools.flatMap(({ name, ...tool }) => leaves(tool, name, JSON.stringify)));
});

e2e("an MCP tool takes the options that it does not list, and refuses a wrong one", async (monitor, site) => {
  await using agent = await connect(monitor);
  const url = site.set("/", page("Price: 5", "Updated today"));
  assert.equal((await agent.call("preview_url", { url, ignore: ["updated"] })).text, "Price: 5");
  await agent.call("check_url", { name: "w", url, fail_after: 7 });
  assert.equal((await agent.call("list_watches")).watches[0].fail_after, 7);
  assert.equal((await agent.call("backtest_watch", { name: "w", ignore_order: true })).isError, false);
  for (
    const [tool, args, message] of [
      ["check_url", { name: "w", interval: "1h" }, /Did you mean every/],
      ["check_url", { name: "w", fail_after: 0 }, /from 1 to 1000. Its meaning: Alert after N failures/],
      ["check_url", { name: "w", noise: "atuo" }, /Did you mean auto/],
      ["backtest_watch", { name: "w", banana: 1 }, /It takes: name, .*when_removed/],
      ["list_watch", {}, /Did you mean list_watches/],
    ]
  ) assert.match((await agent.call(tool, args)).error.message, message);
});

Deno.test("every endpoint of the API stays, with the members that it takes and gives", () => {
  const { paths, components } = openApi({ "/api/v1": ENDPOINTS }, "monitor");
  const members = ({ properties = {}, items, anyOf = [] }, at) =>
    [
      ...Object.entries(properties).flatMap((
        [name, schema],
      ) => [`${at}.${name}`, ...members(schema, `${at}.${name}`)]),
      ...items ? members(items, `${at}[]`) : [],
      ...anyOf.flatMap((one) => members(one, at)),
    ].filter((member) => !member.includes("mutes[]."));
  const json = (part) => part?.content["application/json"]?.schema ?? {};
  const operations = Object.values(paths).flatMap(Object.values).flatMap((
    { operationId: id, parameters, requestBody, responses },
  ) => [
    id,
    ...parameters.flatMap(({ name }) => name ? `${id}?${name}` : []),
    ...members(json(requestBody), `${id} takes `),
    ...members(json(responses[200] ?? responses[201]), `${id} gives `),
  ]);
  holdTo("api", [
    ...operations,
    ...Object.entries(components.schemas).flatMap(([name, schema]) => members(schema, name)),
  ]);
});

e2e("every member of a JSON result stays, with its type", async (monitor) => {
  // The tour has every command, so it also shows that each can do with the permissions that it keeps.
  monitor.cold = true;
  await using world = await startWorld(monitor);
  const results = await tour(monitor, world);
  holdTo(
    "json",
    results.flatMap(([command, result]) =>
      leaves(result, command, (value) => value === null ? "null" : typeof value)
    ),
  );

  const store = fixture(`stores/format-${FORMAT}`);
  if (!UPDATE || FORMAT <= RELEASED_FORMAT) return;
  rmSync(`${store}.sqlite3`, { force: true });
  await monitor.ok("backup", `${store}.sqlite3`);
  Deno.writeTextFileSync(
    `${store}.json`,
    `${JSON.stringify(results.slice(-READINGS.length).map(([, result]) => result), null, 1)}\n`,
  );
});

/** What a store's content means to the release that reads it. */
function formatFacts() {
  const statementsOf = (migrate) => {
    const statements = [];
    migrate({ exec: (sql) => statements.push(sql), all: (sql) => (statements.push(sql), []) });
    return createHash("sha256").update(statements.join()).digest("hex");
  };
  return [
    ...EVENT_TYPES.flatMap((type) =>
      Array.from({ length: versionOf(type) }, (_, v) => `event ${type} ${v + 1}`)
    ),
    ...Object.entries(OPTIONS).map(([key, option]) =>
      `option ${key}: default ${JSON.stringify(option.default)}${option.subject ? ", subject" : ""}`
    ),
    // The events of formats 1 and 2 are still folded with the default of their time.
    `option keep: default ${defaultKeepOf("changed", 2)}`,
    ...CONTENT_TYPES.map((type) => `type ${type}`),
    ...MIGRATIONS.map((migrate, i) => `migration ${i + 1} ${statementsOf(migrate)}`),
  ];
}

Deno.test("no event, option, default or migration of a format changes, and a new one takes a new format", () => {
  const now = new Set(formatFacts());
  const path = (format) => fixture(`contract/format-${format}.txt`);
  if (UPDATE && FORMAT > RELEASED_FORMAT) {
    Deno.writeTextFileSync(path(FORMAT), `${[...now].sort().join("\n")}\n`);
  }
  for (let format = 1; format <= FORMAT; format++) {
    const recorded = new Set(Deno.readTextFileSync(path(format)).trimEnd().split(/\r?\n/));
    assert.deepEqual([...recorded.difference(now)], [], `stores of format ${format} rely on these`);
    if (format === FORMAT) {
      assert.deepEqual([...now.difference(recorded)], [], `format ${format} does not have these`);
    }
  }
});

for (let format = 1; format <= FORMAT; format++) {
  e2e(`a store of format ${format} opens whole, and carries on`, async (monitor) => {
    await using world = await startWorld(monitor);
    Deno.copyFileSync(fixture(`stores/format-${format}.sqlite3`), monitor.store);
    const [{ head }, ...answers] = JSON.parse(Deno.readTextFileSync(fixture(`stores/format-${format}.json`)));
    for (const repair of ["status", "replay"]) {
      await monitor.ok(repair);
      await monitor.ok("verify", "--expect-head", head);
      for (const [i, args] of READINGS.slice(1).entries()) {
        assert.partialDeepStrictEqual(await monitor.ok(...args), answers[i]);
      }
      const { matches } = await monitor.ok("search", "price", "--watch", "shop");
      assert.ok(matches.some(({ gone_at }) => gone_at) && matches.some(({ gone_at }) => !gone_at));
    }
    world.show("/", LAST_PAGE);
    assert.equal((await monitor.ok("check", "shop")).status, "unchanged");
    assert.equal(world.requests[0].headers["x-key"], "fixture-value");
    world.show("/hook", { status: 204 });
    world.show("/", page("Price: 70", "Für Sie"));
    const { high_water_seq } = await monitor.ok("status");
    const { removed, notification_seq, deliveries } = await monitor.ok("check", "shop", "--confirm", 1);
    assert.deepEqual([removed, notification_seq, deliveries[0].sent], [["Price: 80"], high_water_seq + 1, 1]);
  });
}
