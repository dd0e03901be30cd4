import { HIDDEN_SECRET } from "../core/secret.ts";
import { secretsOf, type WatchSpec } from "../core/watch.ts";
import { WATCH_OPTIONS } from "../core/watch_schema.ts";
import type { App } from "./app.ts";
import { displaySpec, watchesTagged } from "./list_watches.ts";

export { writeOwnYaml } from "../importers/own_yaml.ts";

/** Every watch's options, in an order that stays put in a diff, and how many secrets stayed behind. */
export function exportWatches(app: App): { watches: WatchSpec[]; hidden: number } {
  // The export of a store that was mistyped would be an empty list, which --sync would then obey.
  const { db } = app.existingStore;
  const order = Object.keys(WATCH_OPTIONS);
  const watches = db.read(() => watchesTagged(db).map(({ spec }) => displaySpec(app, spec))).map((spec) =>
    Object.fromEntries(
      Object.entries(spec).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)),
    ) as WatchSpec
  );
  return {
    watches,
    hidden: watches.flatMap(secretsOf).filter(([, value]) => value === HIDDEN_SECRET).length,
  };
}
