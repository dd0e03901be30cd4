import assert from "node:assert/strict";
import { join } from "node:path";
import { appTest } from "../support/app.js";
import { put, zipOf } from "../support/import.js";

appTest(
  "the app imports a history, shows every note, and says what takes the room",
  async ({ monitor, app }) => {
    const files = { "changedetection.json": {} };
    for (let i = 0; i < 210; i++) {
      files[`u${i}/watch.json`] = { url: `https://127.0.0.1/${i}`, title: `Page ${i}`, paused: true };
      files[`u${i}/history.txt`] = i ? "1600000000,gone.txt" : "1600000000,a.txt\n1610000000,b.txt";
    }
    Object.assign(files, { "u0/a.txt": "Terms\nThe fee is 5", "u0/b.txt": "Terms\nThe fee is 6" });
    await app.go("/settings?view=data");
    const input = await app.tab.waitForSelector("input[type=file]");
    await input.uploadFile(join(monitor.dir, put(monitor, "backup.zip", zipOf(files))));
    await app.sees("2 earlier versions would come along");
    assert.equal((await app.text()).match(/Its history lacks 1 version/g).length, 209);
    await app.press("Import");
    await app.sees("2 earlier versions came along");
    await app.go("/settings?view=server");
    await app.sees(/Most texts, evidence and pictures\s+Page 0: /);
    await app.go("/watches/1/compare");
    await app.sees("Both were imported from changedetection.io.");
  },
);
