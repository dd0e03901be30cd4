import { MonitorError } from "../core/errors.ts";
import { compileLineFilter } from "../core/line_filter.ts";
import { resolveReferences } from "../core/secret.ts";
import { type ContentType, textOf, unpack } from "../core/snapshot.ts";
import { mapSecrets } from "../core/watch.ts";
import type { App } from "./app.ts";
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
}

/** Fetches a page without touching the store. */
export async function previewPage(app: App, options: Record<string, unknown>): Promise<Preview> {
  const typed = applyEdit(app, undefined, await readWatchEdit(options));
  const watch = mapSecrets(typed, (value) => resolveReferences(value, app.settings.env));
  const observation = await (await app.observer()).observe({ watch, holds: {} });
  if (observation.kind === "failed") {
    throw new MonitorError(observation.error.code, observation.error.message);
  }
  if (observation.kind === "same") throw new Error("a preview names no known response");
  const { type, hash, json } = observation.snapshot;
  const text = textOf((await compileLineFilter(watch))(unpack(json).lines));
  return { url: watch.url, final_url: observation.response.url, type, hash, text };
}
