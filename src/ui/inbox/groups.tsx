/** Items under their watches, and the keys that move among them. */
import { CheckCheck } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isAddressOf } from "../../core/times/dates.ts";
import { shortUrl, shownName } from "../../core/titles.ts";
import { Button } from "../parts/controls.tsx";
import { Time } from "../parts/time.tsx";
import { Byline } from "../people/assigning.tsx";
import { useFilters } from "../state/address.ts";
import { type Input, type Result, withQuery } from "../state/api.ts";
import { useKeys } from "../state/keys.ts";
import { mayChange } from "../state/live.ts";
import { Gist, KindIcon } from "./gist.tsx";
import { Why } from "./importance.tsx";
import { finishAll, type Item } from "./item.ts";
import { ItemButtons, Notes, useReviewing } from "./reviewing.tsx";

type Group = Result<"GET /inbox/groups">["groups"][number];

/** `filter` is what chose them, so that finishing a group finishes nothing else. If `isRanked`, each has one level. */
export function Groups(
  { groups, filter, isRanked }: {
    groups: Group[];
    isRanked?: boolean;
    filter: Omit<Input<"POST /inbox/review-all">, "through_seq">;
  },
): JSX.Element {
  const { href, query } = useFilters(),
    actions = useReviewing(),
    items = groups.flatMap(({ items }) => items);
  const list = useRef<HTMLDivElement>(null), lastFocused = useRef(-1);
  const rows = () => [...list.current!.querySelectorAll(".item")];
  const focused = () => rows().findIndex((row) => row.contains(document.activeElement));
  const focus = (i: number) =>
    rows()[Math.min(Math.max(i, 0), items.length - 1)]?.querySelector("a")?.focus();
  const onFocused = (action: (item: Item) => void) => () => items[focused()] && action(items[focused()]!);
  useKeys({
    j: () => focus(focused() + 1),
    k: () => focus(focused() - 1),
    e: onFocused(actions.toggle),
    n: onFocused(actions.note),
    m: onFocused(actions.mute),
  });
  // When the row that had the focus goes, the next one takes it.
  if (list.current) lastFocused.current = focused();
  useLayoutEffect(() =>
    void (lastFocused.current >= 0 && document.activeElement === document.body && focus(lastFocused.current))
  );

  return (
    <div ref={list} class="groups">
      {groups.map(({ watch_id, importance, item_count, items }) => {
        const { monitor_name, url, seq } = items[0]!, name = shownName(monitor_name, url);
        const mayFinish = mayChange.value && watch_id !== null && item_count > 1 &&
          items.some(({ reviewed }) => !reviewed);
        return (
          <section key={`${watch_id} ${isRanked && importance}`} class="group">
            <header>
              <h2 dir="auto">{watch_id === null ? name : <a href={`/watches/${watch_id}`}>{name}</a>}</h2>
              {!isAddressOf(monitor_name, url) && (
                <span class="meta site">{shortUrl(URL.parse(url)?.origin ?? url)}</span>
              )}
              {mayFinish && (
                <Button
                  look="quiet"
                  icon={CheckCheck}
                  label={name}
                  onClick={() =>
                    finishAll({
                      ...filter,
                      ...isRanked && { importance: [importance] },
                      watch_id,
                      through_seq: seq,
                    })}
                >
                  All done
                </Button>
              )}
            </header>
            <ul>
              {items.map((item) => (
                <li key={item.seq} class={`item ${item.importance}${item.reviewed ? " reviewed" : ""}`}>
                  <KindIcon item={item} />
                  <a href={withQuery(`/changes/${item.seq}`, query)} dir="auto">
                    <Gist text={item.gist} />
                    {item.new_items?.[1] && (
                      <span class="sampled">
                        : {item.new_items.slice(0, 3).map(({ title }) => title).join(" · ")}
                      </span>
                    )}
                  </a>
                  <Why item={item} />
                  <span class="meta when">
                    <Time at={item.created_at} />
                  </span>
                  <div class="tools">
                    <ItemButtons item={item} actions={actions} brief />
                  </div>
                  <Byline item={item} />
                  <Notes item={item} most={1} />
                </li>
              ))}
            </ul>
            {item_count > items.length && watch_id !== null && (
              <a class="earlier" href={href({ watch: watch_id, ...isRanked && { importance } })}>
                {(item_count - items.length).toLocaleString()} earlier
              </a>
            )}
          </section>
        );
      })}
      {actions.dialog}
    </div>
  );
}
