/** The list of watches. */
import { ArrowDown, ArrowUp, Eye, SearchX } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { shortUrl, shownName } from "../../core/titles.ts";
import { count } from "../../util/text.ts";
import { UrlBox } from "../adding/url_box.tsx";
import { FilterBar, Pager } from "../parts/controls.tsx";
import { Header } from "../parts/screen.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { Due, Time } from "../parts/time.tsx";
import { useFilters } from "../state/address.ts";
import type { Input } from "../state/api.ts";
import { mayChange } from "../state/live.ts";
import { useLive } from "../state/loading.ts";
import { BulkBar } from "./bulk.tsx";
import { Health, type Row } from "./health.tsx";
import { Price } from "./prices.tsx";
import { useSelection } from "./selection.ts";

type Query = Input<"GET /watches">;

const WATCHES_A_PAGE = 50;
const COLUMNS: [Query["sort"], string][] = [["name", "Watch"], ["changed", "Last change"], [
  "health",
  "Health",
], ["due", "Next check"]];
const NONE = {
  trouble: "No watch is in trouble",
  paused: "No watch is paused",
  removed: "No watch has been removed",
  all: "No watches yet",
};

export function Watches(): JSX.Element {
  const { query, page, href } = useFilters(), { sort = "name", reverse } = query;
  const matching = {
    view: query.view as Query["view"],
    search: query.q,
    tags: query.tag ? [query.tag] : undefined,
  };
  const order = { sort: sort as Query["sort"], reverse: !!reverse };
  const selection = useSelection(matching), chosen = selection.ids, lastTicked = useRef<HTMLElement>(null);
  const loading = useLive("GET /watches", {
    ...matching,
    ...order,
    limit: WATCHES_A_PAGE,
    offset: (page - 1) * WATCHES_A_PAGE,
    with_ids: chosen.size > 0 || undefined,
  });
  const { counts, tags, total = 0, watches = [], ids: listed } = loading.data ?? {};
  if (!loading.pending) selection.keepTo(listed);
  const ids = watches.map(({ id }) => id);
  const select = (some: number[], on: boolean) => {
    lastTicked.current = document.activeElement as HTMLElement;
    selection.choose(some, on);
  };
  // The bar has the focus, and goes with the selection. A dialog of its own must have closed first.
  const end = () => (selection.clear(), setTimeout(() => lastTicked.current?.focus({ preventScroll: true })));
  const isPageChosen = ids.length > 0 && ids.every((id) => chosen.has(id));
  return (
    <>
      <Header title="Watches" />
      {mayChange.value && <UrlBox />}
      <FilterBar
        views={[["all", "All", counts?.all], ["trouble", "In trouble", counts?.trouble], [
          "paused",
          "Paused",
          counts?.paused,
        ], ["removed", "Removed"]]}
        tags={tags}
        searchLabel="Search watches"
      />
      <Loaded from={loading}>
        {() =>
          total === 0
            ? query.q || query.tag
              ? <Empty icon={SearchX} title="No watch matches" />
              : <Empty icon={Eye} title={NONE[matching.view ?? "all"]} />
            : (
              <>
                <div class="card">
                  <table class={mayChange.value ? "watches" : "watches fixed"}>
                    <thead>
                      <tr>
                        {mayChange.value && (
                          <th class="tick">
                            <input
                              type="checkbox"
                              aria-label="Select all on this page"
                              checked={isPageChosen}
                              onChange={() => select(ids, !isPageChosen)}
                            />
                          </th>
                        )}
                        {COLUMNS.map(([by, label]) => (
                          <th
                            key={by}
                            class={by}
                            aria-sort={by !== sort ? undefined : reverse ? "descending" : "ascending"}
                          >
                            <a href={href({ sort: by, reverse: by === sort && !reverse ? 1 : undefined })}>
                              {label} {by === sort && (reverse ? <ArrowUp /> : <ArrowDown />)}
                            </a>
                          </th>
                        ))}
                      </tr>
                    </thead>
                    <tbody>
                      {watches.map((watch) => (
                        <WatchRow
                          key={watch.id}
                          watch={watch}
                          chosen={chosen.has(watch.id)}
                          onChoose={(on) => select([watch.id], on)}
                        />
                      ))}
                    </tbody>
                  </table>
                </div>
                <Pager total={total} size={WATCHES_A_PAGE} what="watches" />
                {chosen.size > 0 && (
                  <BulkBar
                    ids={[...chosen]}
                    elsewhere={chosen.difference(new Set(ids)).size}
                    removed={matching.view === "removed"}
                    widen={isPageChosen && listed && listed.length > chosen.size
                      ? [listed.length, () => selection.choose(listed, true)]
                      : undefined}
                    onEnd={end}
                  />
                )}
              </>
            )}
      </Loaded>
    </>
  );
}

function WatchRow(
  { watch, chosen, onChoose }: { watch: Row; chosen: boolean; onChoose(on: boolean): void },
): JSX.Element {
  const { id, url, tags, latest_change, last_changed_at, product, due_at } = watch,
    name = shownName(watch.name, url);
  const trouble = watch.paused || watch.removed ? undefined : watch.error?.message ?? watch.notes?.[0];
  return (
    <tr class={chosen ? "chosen" : undefined}>
      {mayChange.value && (
        <td class="tick">
          <input
            type="checkbox"
            aria-label={`Select ${name}`}
            checked={chosen}
            onChange={() => onChoose(!chosen)}
          />
        </td>
      )}
      <td class="name">
        <a href={`/watches/${id}`} dir="auto">{name}</a>
        <p class="meta">
          {watch.name !== url && shortUrl(URL.parse(url)!.origin)}{" "}
          {watch.section && `and ${count(watch.section.members, "link")} `}
          {watch.group && (
            <>
              in the group <bdi>{watch.group}</bdi>
              {" "}
            </>
          )}
          {tags.map((tag) => <bdi key={tag} class="badge">{tag}</bdi>)}
        </p>
      </td>
      <td class="changed">
        {product && <Price product={product} trend={watch.trend} />}
        {trouble
          ? <p class="trouble">{trouble}</p>
          : latest_change && !product && (
            <a href={`/changes/${latest_change.seq}`} dir="auto">{latest_change.gist}</a>
          )}
        {!trouble && (
          <p class="meta">
            {last_changed_at ? <Time at={last_changed_at} /> : "No change yet"}
            {product && latest_change && <span class="told">· {latest_change.gist}</span>}
          </p>
        )}
      </td>
      <td class="health">
        <Health watch={watch} />
      </td>
      <td class="due meta">{due_at && <Due at={due_at} />}</td>
    </tr>
  );
}
