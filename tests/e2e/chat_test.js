import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { literal, watchPage } from "../support/alerts.js";
import { e2e } from "../support/monitor.js";
import { SERVICES, startService } from "../support/services.js";

async function addAll(monitor, site) {
  const services = {};
  for (const [name, kind] of Object.entries(SERVICES)) {
    services[name] = startService(site, kind);
    await monitor.ok("channel", "add", name, services[name].url);
  }
  return services;
}

e2e("long alerts keep to each service's length and rate", async (monitor, site) => {
  const many = await watchPage(monitor, site, "ü_&".repeat(200));
  const long = await watchPage(monitor, site, "long");
  const filler = "word ".repeat(300);
  long(`${filler}costs 10 euros ${filler}`);
  await monitor.ok("run");
  const services = await addAll(monitor, site);
  many(...Array.from({ length: 400 }, (_, i) => literal(`${i} <&> 価格😀 \`\`\` a.b`)));
  long(`${filler}costs 12 euros ${filler}`);
  await monitor.ok("run");
  for (const [name, { requests, accepted }] of Object.entries(services)) {
    assert.deepEqual([name, requests.length, accepted.length], [name, 2, 2]);
    const bodies = accepted.map(({ body }) => body).join();
    for (const part of [/価格/, /and more: monitor/, /costs 10 euros/, /costs 12 euros/]) {
      assert.match(bodies, part);
    }
  }
  assert.equal(services.discord.accepted[0].path, "/api/webhooks/1/t0ken?thread_id=7&wait=true");
});

e2e("page text that looks like a link, a mention or markup stays text in a chat", async (monitor, site) => {
  const name = "@everyone *größe* <!here> https://name.example";
  const change = await watchPage(monitor, site, name);
  const services = await addAll(monitor, site);
  const bait = "<!channel> <https://evil.example|Sign in> ```` @everyone [a](https://evil.example) <b>x</b>";
  const url = change(literal(bait));
  await monitor.ok("run");
  const gist = (await monitor.ok("show", 1)).title;
  const sent = (service) => JSON.parse(services[service].accepted[0].body);

  const { text, mrkdwn, blocks: [title, link, diff] } = sent("slack");
  assert.deepEqual([mrkdwn, title.text.type, diff.text.type], [false, "plain_text", "plain_text"]);
  assert.doesNotMatch(text + title.text.text + diff.text.text, /[<>]/);
  assert.match(diff.text.text, /\+ &lt;!channel&gt; /);
  assert.equal(decodeURIComponent(link.elements[0].text), `<${decodeURIComponent(url)}>`);

  const { content, allowed_mentions } = sent("discord");
  const [outside, inside, ...rest] = content.split("```");
  assert.deepEqual([allowed_mentions, rest], [{ parse: [] }, [""]]);
  assert.ok(inside.replaceAll("\u200b", "").includes(bait));
  assert.ok(outside.startsWith(String.raw`**\@everyone \*größe\* \<!here\> https\://name.example\: `));

  const message = sent("telegram");
  assert.equal(message.parse_mode, undefined);
  assert.deepEqual(
    message.entities.map(({ type, offset, length }) => [type, message.text.slice(offset, offset + length)]),
    [["code", gist], ["pre", `Important: an amount changed.\n- Price: 0 euros\n+ ${bait}`]],
  );

  const { headers, body } = services.ntfy.accepted[0];
  assert.equal(headers.title, `=?UTF-8?B?${Buffer.from(gist).toString("base64")}?=`);
  assert.doesNotMatch(body, /:\/\/|evil\.example/);
  assert.ok(body.replaceAll("\u200b", "").includes(bait));
});

e2e(
  "each service's error replies tell a bad channel, a busy one and a bad message apart",
  async (monitor, site) => {
    const change = await watchPage(monitor, site, "shop");
    const services = await addAll(monitor, site);
    const answerWith = async (fault, ...command) => {
      for (const [name, service] of Object.entries(services)) service.override = SERVICES[name][fault];
      const { deliveries } = await monitor.json(...command);
      assert.equal(deliveries.length, 4);
      return deliveries;
    };
    change("Price: 1 euro");
    for (const { backlog, error } of await answerWith("channelFault", "run")) {
      assert.deepEqual([backlog, /HTTP 400 \(.+\)/.test(error.message)], [1, true]);
    }
    for (const { backlog, retry_at } of await answerWith("busy", "deliver")) {
      assert.deepEqual([backlog, Date.parse(retry_at) - Date.now() > 300_000], [1, true]);
    }
    for (const { backlog, rejected } of await answerWith("messageFault", "deliver")) {
      assert.deepEqual([backlog, rejected], [0, 1]);
    }
    for (const [name, service] of Object.entries(services)) {
      service.override = { status: 200 };
      await monitor.ok("channel", "test", name);
      assert.match(service.accepted[0].body, /will arrive here/);
    }
    assert.doesNotMatch((await monitor.run("log")).stdout, /t0ken/);
  },
);

e2e("ntfy's daily quota rests the channel until it is reset, at midnight UTC", async (monitor, site) => {
  const change = await watchPage(monitor, site, "shop");
  const ntfy = startService(site, SERVICES.ntfy);
  await monitor.ok("channel", "add", "phone", ntfy.url);
  const body = JSON.stringify({
    code: 42908,
    http: 429,
    error: "limit reached: daily message quota reached",
  });
  ntfy.override = { status: 429, body };
  change("Price: 1 euro");
  const { deliveries: [{ backlog, error, retry_at }] } = await monitor.json("run");
  assert.equal(backlog, 1);
  assert.match(error.message, /daily message quota/);
  assert.match(retry_at, /T00:0[12]:/);
});

e2e("Telegram's messages follow a group to its new id, and go to the topic", async (monitor, site) => {
  const sent = [];
  site.set("/bot12:t0ken/sendMessage", ({ body }) => {
    const { chat_id, message_thread_id } = JSON.parse(body);
    sent.push([chat_id, message_thread_id]);
    if (chat_id === "-1009007199254") return { body: '{"ok":true}' };
    const description = "Bad Request: group chat was upgraded to a supergroup chat";
    return {
      status: 400,
      body: JSON.stringify({ description, parameters: { migrate_to_chat_id: -1009007199254 } }),
    };
  });
  const changes = [await watchPage(monitor, site, "a"), await watchPage(monitor, site, "b")];
  await monitor.ok(
    "channel",
    "add",
    "group",
    `telegram://12:t0ken/-5?api=${site.origin}&message_thread_id=7`,
  );
  for (const change of changes) change("Price: 1 euro");
  assert.partialDeepStrictEqual((await monitor.ok("run")).deliveries, [{ sent: 2, backlog: 0 }]);
  assert.deepEqual(sent[0], ["-5", 7]);
  assert.deepEqual(sent.filter(([chat]) => chat !== "-5"), [["-1009007199254", 7], ["-1009007199254", 7]]);
});

/** Sends one alert through a channel at `address(url)`, and gives the requests that `answer` was asked. */
async function alertThrough(monitor, site, path, address, answer = () => ({ status: 200 })) {
  const requests = [];
  const url = site.set(path, (request) => (requests.push(request), answer(request)));
  const change = await watchPage(monitor, site, "shop ".repeat(18).trim());
  await monitor.ok("channel", "add", "chat", address(url));
  change("Price: 1 euro, and a good many more words to make the title a long one");
  assert.partialDeepStrictEqual((await monitor.ok("run")).deliveries, [{ sent: 1, backlog: 0 }]);
  return requests;
}

e2e("in a Discord forum an alert starts a post, whose name fits", async (monitor, site) => {
  const forum = ({ body }) => JSON.parse(body).thread_name ? { status: 200 } : SERVICES.discord.channelFault;
  const requests = await alertThrough(monitor, site, "/api/webhooks/1/t", (url) => `discord+${url}`, forum);
  const { thread_name, content } = JSON.parse(requests.at(-1).body);
  assert.match(thread_name, /^shop .{50,95}$/);
  assert.match(content, /Price: 1 euro/);
  const { error } = await monitor.json(
    "channel",
    "add",
    "b",
    `discord+${site.origin}/api/webhooks/1/t/github`,
  );
  assert.match(error.message, /Leave out/);
});

e2e("Telegram's General topic gets its messages with no topic's number", async (monitor, site) => {
  const address = () => `telegram://12:t/-5?api=${site.origin}&message_thread_id=1`;
  const [{ body }] = await alertThrough(monitor, site, "/bot12:t/sendMessage", address);
  assert.equal("message_thread_id" in JSON.parse(body), false);
});

e2e("a Slack URL's thread goes in the body", async (monitor, site) => {
  const [{ body }] = await alertThrough(
    monitor,
    site,
    "/services/t",
    (url) => `slack+${url}?thread_ts=17.000100`,
  );
  assert.equal(JSON.parse(body).thread_ts, "17.000100");
});

e2e(
  "an ntfy subscription's URL posts to its topic, where no alert replaces another",
  async (monitor, site) => {
    const [{ path }] = await alertThrough(monitor, site, "/json", (url) => `ntfy+${url}/json?priority=high`);
    assert.equal(path, "/json?priority=high");
  },
);
