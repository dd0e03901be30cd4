import { MonitorError, usageError } from "../core/errors.ts";
import { compileLineFilter } from "../core/line_filter.ts";
import { resolveReferences } from "../core/secret.ts";
import { type ContentType, textOf, unpack } from "../core/snapshot.ts";
import { mapSecrets } from "../core/watch.ts";
import type { App } from "./app.ts";
import { writeOutputFile } from "./output_file.ts";
import { applyEdit } from "./save_watch.ts";
import { readWatchEdit } from "./watch_input.ts";

/** What a watch with these options would compare. */
export interface Preview {
  url: string;
  final_url: string;
  type: ContentType;
  /** Of the text before rules, as in a check's result. */
  hash: string;
  text: string;
  /** How many of a rendered page's own requests the network policy refused. */
  refused_requests?: number;
  /** The file that the picture was saved in. */
  screenshot?: string;
}

/** Fetches a page without touching the store. `screenshot` is a file for a picture, saved even if the reading fails. */
export async function previewPage(
  app: App,
  options: Record<string, unknown>,
  screenshot?: string,
): Promise<Preview> {
  const typed = applyEdit(app, undefined, await readWatchEdit(options));
  const watch = mapSecrets(typed, (value) => resolveReferences(value, app.settings.env));
  if (screenshot !== undefined && watch.adapter !== "browser") {
    throw usageError("--screenshot needs the browser adapter: add --adapter browser.");
  }
  if (screenshot === "") throw usageError("--screenshot needs a file name.");
  const observation = await (await app.observer()).observe({
    watch,
    holds: new Map(),
    screenshot: !!screenshot,
  });
  if (observation.screenshot) writeOutputFile(app, screenshot!, observation.screenshot);
  if (observation.kind === "failed") {
    throw new MonitorError(observation.error.code, observation.error.message);
  }
  if (observation.kind === "same") throw new Error("a preview names no known response");
  const { type, hash, json } = observation.snapshot;
  const text = textOf((await compileLineFilter(watch, app.now))(unpack(json).lines));
  return {
    url: watch.url,
    final_url: observation.response.url,
    type,
    hash,
    text,
    refused_requests: observation.refused_requests,
    screenshot: observation.screenshot && screenshot,
  };
}
