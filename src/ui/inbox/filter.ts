import type { Filters } from "../state/address.ts";
import type { Input } from "../state/api.ts";
import { consumer } from "../state/me.ts";

/** The items that the inbox's address chooses. A change that is opened from there has the same query. */
export function filterIn({ view, tag, q, watch }: Filters["query"]): Omit<Input<"GET /inbox/{seq}">, "seq"> {
  return {
    status: view === "all" ? "all" : "new",
    notices: view === "problems" || undefined,
    tags: tag ? [tag] : undefined,
    search: q || undefined,
    watch_id: Number(watch) || undefined,
    consumer: consumer.value,
  };
}
