import assert from "node:assert/strict";
import { keepSecrets, showAddress } from "../../src/deliver/shown_address.ts";

const SHOWN = {
  "smtp://me%40a.test:hu:sh@mail.test:587?to=a@b.test":
    "smtp://me%40a.test:(secret)@mail.test:587?to=a@b.test",
  "smtps://me:${MONITOR_SECRET_A}@mail.test?to=a@b.test": "smtps://me:(secret)@mail.test?to=a@b.test",
  "smtp://mail.test:25?to=a@b.test": "smtp://mail.test:25?to=a@b.test",
  "https://hush:hush@hook.test:8443/hush/hush?hush#hush": "https://(secret)@hook.test:8443/(secret)?(secret)",
  "https://hook.test?hush=a/hush@b": "https://hook.test?(secret)",
  "slack+https://hooks.slack.test/services/hush": "slack+https://hooks.slack.test/(secret)",
  "ntfy+https://:hush@ntfy.test/hush": "ntfy+https://(secret)@ntfy.test/(secret)",
  "telegram://1:hush/-5?api=https://hush.test&message_thread_id=7":
    "telegram://(secret)/-5?api=(secret)&message_thread_id=7",
  "slack+${MONITOR_SECRET_A}": "(secret)",
  "https://${MONITOR_SECRET_A}/hush": "(secret)",
};

Deno.test("each kind of address is shown without its secrets, and comes back whole", () => {
  for (const [address, shown] of Object.entries(SHOWN)) {
    assert.equal(showAddress(address), shown);
    assert.equal(keepSecrets(shown, address), address);
  }
});

Deno.test("a saved secret goes to another port, recipient or chat of the same host", () => {
  for (
    const [stored, typed, expected] of [
      [
        "smtp://me:$&pw@m.test?to=a",
        "smtps://me:(secret)@M.test:465?to=b",
        "smtps://me:$&pw@M.test:465?to=b",
      ],
      ["http://h.test:1/key", "https://h.test:2/(secret)", "https://h.test:2/key"],
      ["telegram://1:key/5", "telegram://(secret)/6", "telegram://1:key/6"],
    ]
  ) assert.equal(keepSecrets(typed, stored), expected);
});

Deno.test("a saved secret goes to no other host, not in clear, and to no other place in the address", () => {
  for (
    const [stored, typed] of [
      ["smtp://me:pw@m.test?to=a", "smtp://me:(secret)@other.test?to=a"],
      ["smtp://me:pw@m.test?to=a", "smtp://me:(secret)x@m.test?to=a"],
      ["smtp://me:pw@m.test?to=a", "https://(secret)@m.test/"],
      ["smtp://m.test?to=a", "smtp://me:(secret)@m.test?to=a"],
      ["https://h.test/key", "http://h.test/(secret)"],
      ["https://h.test/key", "https://h.test.other.test/(secret)"],
      ["https://h.test/key", "https://h.test@other.test/(secret)"],
      ["https://h.test/key", "https://other.test\\@h.test/(secret)"],
      ["https://h.test/key", "https://h.test/?(secret)"],
      ["telegram://1:key/5", "telegram://(secret)/5?api=https://other.test"],
      ["telegram://1:key/5?api=https://own.test", "telegram://(secret)/5"],
      [undefined, "https://h.test/(secret)"],
    ]
  ) assert.throws(() => keepSecrets(typed, stored), { code: "secret_missing" }, typed);
});
