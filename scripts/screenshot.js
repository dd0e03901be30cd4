/** `deno run -A scripts/screenshot.js [FOLDER]`: retakes docs/report.png, or puts every view in FOLDER. Build first. */
import { join } from "node:path";
import { newMonitor } from "../tests/support/monitor.js";
import { liveAMonth } from "../tests/support/month.js";
import { startViewer } from "../tests/support/viewer.js";
import { ROOT } from "./runtime.ts";

const [folder] = Deno.args;
const views = folder
  ? { light: {}, dark: { scheme: "dark" }, phone: { width: 375 } }
  : { report: { width: 1000 } };

using monitor = newMonitor();
await using viewer = await startViewer();
await liveAMonth(monitor);
const { file } = await monitor.ok("report", "--out", "report.html");
for (const [name, view] of Object.entries(views)) {
  // What is off the screen is not drawn, so the screen has to hold it all.
  await viewer.open(file, { ...view, height: 4000 });
  const clip = await (await viewer.tab.$("html")).boundingBox();
  await viewer.tab.screenshot({
    path: join(folder ?? join(ROOT, "docs"), `${name}.png`),
    clip,
    captureBeyondViewport: false,
  });
}
