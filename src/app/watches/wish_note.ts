import type { Watch } from "../../core/watch.ts";
import { hasConditions } from "../../kinds/text/conditions.ts";

/** Says so if a watch has rules that keep changes from its wish. */
export function wishNotes(watch: Watch): string[] {
  if (!watch.about || (!hasConditions(watch) && watch.watch_terms.length === 0)) return [];
  return ["The wish is asked only about what this watch's rules let through. Any other change stays silent."];
}
