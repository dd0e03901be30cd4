/** Importance in the inbox: an item's mark, the filter and the order, and the fold of what is minor. */
import { ArrowDownUp, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { type Importance, IMPORTANCES } from "../../core/recorded/importance.ts";
import { count } from "../../util/text.ts";
import { useFilters } from "../state/address.ts";
import type { Item } from "./item.ts";

const LEVELS: Record<Importance, string> = { high: "Important", normal: "Ordinary", low: "Minor" };

/** A change's level and its reason. An ordinary one has them only if `always`. */
export function Why({ item, always }: { item: Item; always?: boolean }): ComponentChildren {
  const { kind, importance, importance_reason } = item;
  if (kind !== "changed") {
    return importance === "high" && !always && (
      <span class="why high">
        <b>{LEVELS.high}</b>
      </span>
    );
  }
  return (always || importance !== "normal") && (
    <span class={`why ${importance}`}>
      <b>{LEVELS[importance]}</b> {importance_reason}
    </span>
  );
}

/** With `sort` absent, the list can have only one order. */
export function Levels(
  { counts, sort }: { counts?: Record<Importance, number>; sort?: "time" | "importance" },
): ComponentChildren {
  const { query: { importance }, href } = useFilters();
  const levels = IMPORTANCES.filter((level) => level === importance || counts?.[level]);
  return (levels.length > 1 || importance) && (
    <nav class="chips levels" aria-label="Importance">
      {levels.map((level) => (
        <a
          key={level}
          href={href({ importance: level === importance ? undefined : level })}
          aria-current={level === importance}
        >
          {LEVELS[level]} {sort && <small>{counts?.[level].toLocaleString()}</small>}
        </a>
      ))}
      {sort && !importance && (
        <a class="order" href={href({ sort: sort === "time" ? "importance" : "time" })}>
          <ArrowDownUp /> <span>{sort === "time" ? "Sort by importance" : "Sort by time"}</span>
        </a>
      )}
    </nav>
  );
}

/** Stands for the minor changes that the list leaves out. */
export function MinorFold({ items }: { items: number }): JSX.Element {
  return (
    <a class="minor-fold" href={useFilters().href({ importance: "low" })} onClick={() => scrollTo(0, 0)}>
      <ChevronRight /> {count(items, "minor change")}, such as counters and menus
    </a>
  );
}
