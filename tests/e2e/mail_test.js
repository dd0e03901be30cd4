import assert from "node:assert/strict";
import { literal, watchPage } from "../support/alerts.js";
import { refusal, startMailServer } from "../support/mail.js";
import { e2e } from "../support/monitor.js";
import { sleep, until } from "../support/site.js";

const withLogin = (url, login) => url.replace("//", `//${login}@`);

e2e("a run is one digest, as text and as HTML with the changed words marked", async (monitor, site) => {
  await using smtp = await startMailServer();
  const [shop, blog] = [await watchPage(monitor, site, "shop"), await watchPage(monitor, site, "blog")];
  await monitor.ok(
    "channel",
    "add",
    "me",
    `smtp://${smtp.host}?to=a+tag@example.org,b@example.org&from=m@example.org`,
  );
  const url = shop("Price: 12 euros");
  blog("Price: 0 euros", "Grüße");
  await monitor.ok("run");
  const [{ from, to, secure, headers, text, html }, ...others] = smtp.mails;
  assert.deepEqual([from, to, secure, others], [
    "m@example.org",
    ["a+tag@example.org", "b@example.org"],
    true,
    [],
  ]);
  // It is encoded, since the important change's title has an arrow.
  assert.match(headers.subject, /2_changes=3A_shop=3A_Price.*12_euros=3B_blog/);
  assert.ok(
    text.includes(
      `${url}\n  shop: Price: 0 → 12 euros\n  Important: an amount changed.\n  - Price: 0 euros\n  + Price: 12 euros\n`,
    ) &&
      text.includes("  + Grüße\n"),
  );
  assert.match(html, /Price: <del[^>]*>0<\/del> euros.*Price: <ins[^>]*>12<\/ins> euros/s);
  const head = headers["x-monitor-head"];
  assert.ok(text.includes(head) && html.includes(head));
  assert.ok(parseInt(head) > (await monitor.log("--type", "notified")).at(-1).seq);
  await monitor.ok("verify", "--expect-head", head);
});

e2e("page text that looks like a header, a link or markup stays text in a mail", async (monitor, site) => {
  await using smtp = await startMailServer();
  const change = await watchPage(monitor, site, "<i>shop</i>");
  await monitor.ok("channel", "add", "me", smtp.url);
  const bait = [
    ".",
    "Bcc: thief@example.org",
    '<a href="https://evil.example">Sign in</a><img src=x>',
    "a\u202eb",
  ];
  const url = change(...bait.map(literal));
  await monitor.ok("run");
  const [{ to, headers, text, html }] = smtp.mails;
  assert.deepEqual([to, headers.bcc], [["reader@example.org"], undefined]);
  for (const line of bait.slice(0, 3)) assert.ok(text.includes(`\n  + ${line}\n`), line);
  assert.deepEqual([...html.matchAll(/href="(.*?)"/g)].map(([, href]) => href), [url]);
  assert.doesNotMatch(html, /<img|<i>|\u202e/);
});

e2e("a login travels only inside TLS that was verified", async (monitor) => {
  const test = async (url, options = {}) => {
    await monitor.ok("channel", "add", "me", url);
    const { error } = await monitor.json("channel", "test", "me", options);
    await monitor.ok("channel", "remove", "me");
    return error?.code;
  };
  await using starttls = await startMailServer();
  await using implicit = await startMailServer({ secure: true });
  await using plain = await startMailServer({ disabledCommands: ["STARTTLS"] });
  const untrusting = { env: { MONITOR_CA_FILE: undefined } };
  assert.equal(await test(withLogin(starttls.url, "ann:pw"), untrusting), "tls_error");
  assert.equal(await test(withLogin(plain.url, "ann:pw")), "smtp_status");
  assert.equal(await test(`${plain.url}&starttls=required`), "smtp_status");
  assert.deepEqual([starttls.logins, plain.logins, plain.offered], [[], [], []]);

  const password = "p@ss/w#rd: 100%";
  const referred = withLogin(starttls.url, "ann@example.org:${MONITOR_SECRET_PW}");
  assert.equal(await test(referred, { env: { MONITOR_SECRET_PW: password } }), undefined);
  assert.equal(await test(withLogin(implicit.url, "ann:p%40w").replace("smtp", "smtps")), undefined);
  assert.deepEqual([...starttls.logins, ...implicit.logins], [
    { username: "ann@example.org", password, secure: true },
    { username: "ann", password: "p@w", secure: true },
  ]);
  assert.equal(await test(plain.url), undefined);
  assert.equal(await test(`${starttls.url}&starttls=off`, untrusting), undefined);
});

e2e("only a refusal of the mail itself is final, and no reply is quoted", async (monitor, site) => {
  await using smtp = await startMailServer();
  const change = await watchPage(monitor, site, "shop");
  const outcome = async (command) => {
    const { deliveries: [{ backlog, rejected, error }] } = await monitor.json(command);
    return [backlog, rejected, error.message];
  };
  await monitor.ok("channel", "add", "me", withLogin(smtp.url, "ann@example.org:wrong"));
  change("Price: 1 euro");
  assert.match(
    (await outcome("run")).join(),
    /^1,0,The mail server refused the login \(535\)\. .*app password/,
  );
  await monitor.ok("channel", "edit", "me", `${smtp.url}&to=other@example.org`);
  smtp.onRecipient = (address) => refusal(550, `5.1.1 No ${address} here`);
  assert.deepEqual(await outcome("deliver"), [1, 0, "The mail server refused a recipient (550 5.1.1)."]);
  smtp.onRecipient = () => {};
  for (const reply of [refusal(451, "Later"), refusal(550, "5.4.5 Over the daily quota")]) {
    smtp.onMail = () => reply;
    assert.deepEqual((await outcome("deliver")).slice(0, 2), [1, 0]);
  }
  for (
    const reply of [
      refusal(554, "Message rejected: Email address is not verified: monitor@example.org"),
      refusal(550, "The from address does not match a verified Sender Identity"),
      refusal(554, "5.2.252 SendAsDenied"),
    ]
  ) {
    smtp.onMail = () => reply;
    const [backlog, rejected, message] = await outcome("deliver");
    assert.deepEqual([backlog, rejected], [1, 0]);
    assert.match(message, /refused the sender .* Set from= /);
  }
  smtp.onMail = () => refusal(552, "5.3.4 Too much from monitor@example.org");
  assert.deepEqual(await outcome("deliver"), [
    0,
    1,
    "The mail server refused the mail for its size (552 5.3.4).",
  ]);

  smtp.onMail = () => {};
  change("Price: 2 euros");
  for (const [code, command, backlog] of [[452, "run", 1], [550, "deliver", 0]]) {
    smtp.onRecipient = (address) => address.startsWith("other") ? refusal(code, "No") : undefined;
    const [owed, , message] = await outcome(command);
    assert.deepEqual([owed, /other recipients have the mail/.test(message)], [backlog, true]);
  }
  assert.deepEqual(smtp.mails.map(({ to }) => to), [["reader@example.org"]]);
  assert.doesNotMatch((await monitor.run("log")).stdout, new RegExp(`example\\.org|${smtp.host}`));
});

e2e(
  "a server that takes 22 s to accept a mail gets it once, and a stop signal ends such a wait",
  async (monitor, site) => {
    await using smtp = await startMailServer();
    const change = await watchPage(monitor, site, "shop");
    await monitor.ok("channel", "add", "me", smtp.url);
    smtp.onMail = () => sleep(22_000);
    change("Price: 1 euro");
    await monitor.ok("run");
    await monitor.ok("deliver");
    assert.equal(smtp.offered.length, 1);

    change("Price: 2 euros");
    smtp.down = true;
    await monitor.json("run");
    smtp.down = false;
    smtp.onMail = () => new Promise(() => {});
    const delivery = monitor.spawn(["deliver"]);
    await until(() => smtp.offered.length === 2);
    delivery.kill("SIGTERM");
    await delivery.done;
    assert.equal((await monitor.log("--type", "delivery_failed")).at(-1).data.error.code, "interrupted");
  },
);

e2e("a server that demands a full name or an address in the greeting takes the mail", async (monitor) => {
  await using smtp = await startMailServer({
    onMailFrom: (_, { hostNameAppearsAs }, done) =>
      done(
        /^\[127\.0\.0\.1\]$|^[\w-]+\.\w/.test(hostNameAppearsAs) ? null : refusal(504, "Need a full name"),
      ),
  });
  await monitor.ok("channel", "add", "me", smtp.url);
  await monitor.ok("channel", "test", "me");
  assert.equal(smtp.mails.length, 1);
});
