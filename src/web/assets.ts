/** The app's files. The build bundles `src/ui` into one module beside the program, which is loaded on first use. */
import { COLOURS } from "../report/colours.ts";
import { entryUrl } from "../util/entry_url.ts";
import { sha256 } from "../util/hash.ts";
import { escapeMarkup } from "../util/text.ts";
import { ICON_COLOUR, ICON_SVG, iconPng } from "./icon.ts";

/** The one page, for an app under `base`. Its address says which screen the app shows. */
export function shell(base: string): string {
  const folder = escapeMarkup(`${base}/assets`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>monitor</title>
<link rel="icon" href="${folder}/icon.svg">
<link rel="apple-touch-icon" href="${folder}/icon-192.png">
<link rel="manifest" href="${folder}/manifest.json" crossorigin="use-credentials">
<link rel="stylesheet" href="${folder}/app.css">
<script type="module" src="${folder}/app.js"></script>
<body><noscript>This app needs JavaScript.</noscript></body>
</html>`;
}

/** Lets a phone install the app, and share an address to it. Its addresses are relative, so they hold under any path. */
const MANIFEST = {
  name: "monitor",
  start_url: "../",
  scope: "../",
  display: "standalone",
  theme_color: ICON_COLOUR,
  icons: [192, 512].map((side) => ({ src: `icon-${side}.png`, sizes: `${side}x${side}`, type: "image/png" })),
  share_target: {
    action: "../add",
    method: "GET",
    enctype: "application/x-www-form-urlencoded",
    params: { url: "url", text: "text" },
  },
};

type Body = string | Uint8Array<ArrayBuffer>;

/** A file of the app. */
export interface Asset {
  type: string;
  body: Body;
  etag: string;
}

const bundled = () => import(entryUrl("ui/bundled", Deno.mainModule).href);

const MAKERS = new Map<string, [type: string, make: () => Body | Promise<Body>]>([
  ["app.js", ["text/javascript; charset=utf-8", async () => (await bundled()).script]],
  ["app.css", ["text/css; charset=utf-8", async () => COLOURS + (await bundled()).style]],
  ["manifest.json", ["application/manifest+json", () => JSON.stringify(MANIFEST)]],
  ["icon.svg", ["image/svg+xml; charset=utf-8", () => ICON_SVG]],
  ["icon-192.png", ["image/png", () => iconPng(192)]],
  ["icon-512.png", ["image/png", () => iconPng(512)]],
]);
const made = new Map<string, Asset>();

/** A file by its name, made on first use. */
export async function asset(name: string): Promise<Asset | undefined> {
  const [type, make] = MAKERS.get(name) ?? [];
  if (type && !made.has(name)) {
    const body = await make!();
    made.set(name, { type, body, etag: `"${sha256(body).slice(0, 16)}"` });
  }
  return made.get(name);
}
