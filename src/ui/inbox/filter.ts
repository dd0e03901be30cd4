import { IMPORTANCES } from "../../core/recorded/importance.ts";
import type { Filters } from "../state/address.ts";
import type { Input } from "../state/api.ts";
import { consumer } from "../state/me.ts";

/** The items that the inbox's address chooses. A change that is opened from there has the same query. */
export function filterIn(
  { view, tag, q, watch, importance, sort }: Filters["query"],
): Omit<Input<"GET /inbox/{seq}">, "seq"> {
  const level = IMPORTANCES.find((one) => one === importance);
  // What is new is read by importance. The past, a search and one watch are read by time.
  const isRanked = !q && !watch && (sort ? sort === "importance" : !view);
  return {
    importance: level && [level],
    sort: isRanked ? "importance" : "time",
    status: view === "all" ? "all" : "new",
    notices: view === "problems" || undefined,
    tags: tag ? [tag] : undefined,
    search: q || undefined,
    watch_id: Number(watch) || undefined,
    consumer: consumer.value,
  };
}
