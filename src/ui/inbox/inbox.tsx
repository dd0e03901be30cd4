/** The home: what changed, by watch, with the most important first. */
import { CheckCheck, Inbox as InboxIcon, Radar, SearchX } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { type Importance, topImportance } from "../../core/recorded/importance.ts";
import { count } from "../../util/text.ts";
import { UrlBox } from "../adding/url_box.tsx";
import { Button, FilterBar, Pager } from "../parts/controls.tsx";
import { Header } from "../parts/screen.tsx";
import { Empty, Loaded, Notice } from "../parts/states.tsx";
import { useFilters } from "../state/address.ts";
import { call, type Input, type Result } from "../state/api.ts";
import { mayChange, pulse, revision, turns } from "../state/live.ts";
import { useLoading, usePages, withoutStale } from "../state/loading.ts";
import { filterIn } from "./filter.ts";
import { Groups } from "./groups.tsx";
import { Levels, MinorFold } from "./importance.tsx";
import { finishAll } from "./item.ts";

type Filter = Omit<Input<"POST /inbox/review-all">, "through_seq">;

const GROUPS_A_PAGE = 25;

export function Inbox(): JSX.Element {
  const { query, page } = useFilters(), { q, watch } = query;
  const { status = "new", sort, importance, search: _search, watch_id: _watch, ...rest } = filterIn(query);
  // While there is anything else, what is minor is folded, and "All done" leaves it alone.
  const mayFold = sort === "importance" && !importance;
  const grouped = useLoading(
    async (signal) => {
      const input = { ...rest, status, sort, limit: GROUPS_A_PAGE, offset: (page - 1) * GROUPS_A_PAGE };
      const load = async (importance?: Importance[]) => ({
        ...await call("GET /inbox/groups", { ...input, importance }, { signal }),
        filter: { ...rest, importance },
      });
      const first = await load(mayFold ? ["high", "normal"] : importance);
      return mayFold && first.item_count === 0 && first.importance_counts.low > 0
        ? await load(["low"])
        : first;
    },
    [rest, status, sort, importance, page],
    revision.value,
  );
  const { counts, tags, watch_count, item_count, high_water_seq } = grouped.data ?? {};
  if (watch_count === 0 && counts?.all === 0) return <Welcome />;
  const isList = !!q || !!watch;
  const mayFinish = mayChange.value && !isList && !grouped.pending && status === "new" && !!item_count;
  return (
    <>
      <Header
        title="Inbox"
        actions={mayFinish && (
          <Button
            icon={CheckCheck}
            onClick={() => finishAll({ ...grouped.data!.filter, through_seq: high_water_seq! })}
          >
            All done
          </Button>
        )}
      />
      <FilterBar
        views={[["new", "New", counts?.new], ["problems", "Problems", counts?.notices], [
          "all",
          "All",
          counts?.all,
        ]]}
        tags={tags}
        searchLabel="Search changes"
      >
        <Levels counts={grouped.data?.importance_counts} sort={isList ? undefined : sort} />
      </FilterBar>
      {isList
        ? (
          <Matches
            status={status}
            filter={{ ...rest, importance, search: q, watch_id: Number(watch) || undefined }}
          />
        )
        : (
          <Loaded from={grouped}>
            {(data) => (
              <>
                {data.group_count === 0
                  ? <Nothing page={data} />
                  : <Groups groups={data.groups} filter={data.filter} isRanked={sort === "importance"} />}
                {data.importance_counts.low > 0 && data.filter.importance?.includes("normal") &&
                  !importance && <MinorFold items={data.importance_counts.low} />}
                <Pager
                  total={data.group_count}
                  size={GROUPS_A_PAGE}
                  what={sort === "importance" ? "groups" : "watches"}
                />
              </>
            )}
          </Loaded>
        )}
    </>
  );
}

/** A search, or all of one watch's items. */
function Matches({ status, filter }: { status: "new" | "all"; filter: Filter }): JSX.Element {
  const { href } = useFilters();
  // A search can take many requests, so the checks of a busy server do not start it again.
  const freshness = filter.search ? `${turns.value} ${pulse.value?.unreviewed_count}` : revision.value;
  const pages = usePages<Result<"GET /inbox/latest">>(
    (last, signal) =>
      call("GET /inbox/latest", { ...filter, status, before_seq: last?.next_before_seq }, { signal }),
    [filter, status],
    { freshness, isEmpty: ({ items }) => items.length === 0 },
  );
  return (
    <Loaded
      from={withoutStale(pages)}
      waiting={filter.search && "Searching…"}
    >
      {(all) => {
        const groups = [...Map.groupBy(all.flatMap(({ items }) => items), ({ watch_id }) => watch_id)]
          .map(([watch_id, items]) => ({
            watch_id,
            items,
            importance: topImportance(items),
            item_count: items.length,
          }));
        return (
          <>
            {filter.watch_id && (
              <p class="meta">
                Only one watch is shown.{" "}
                <a href={href({ watch: undefined, importance: undefined })}>Show them all</a>
              </p>
            )}
            {groups.length > 0
              ? <Groups groups={groups} filter={filter} />
              : (
                <Empty icon={SearchX} title={status === "new" ? "Nothing new matches" : "Nothing matches"}>
                  {status === "new" && (
                    <a href={href({ view: "all" })}>
                      Look among those that are done, too
                    </a>
                  )}
                </Empty>
              )}
            {pages.more && <Button look="more" onClick={pages.more}>Show earlier ones</Button>}
          </>
        );
      }}
    </Loaded>
  );
}

/** An empty inbox must not pass for good news while a watch cannot see. */
function Nothing(
  { page: { watch_count, counts } }: { page: Result<"GET /inbox/groups"> },
): ComponentChildren {
  const { query: { view, tag, importance } } = useFilters(), trouble = pulse.value?.trouble_count;
  const title = importance
    ? "Nothing here of this importance"
    : tag
    ? "Nothing here with this tag"
    : view === "problems"
    ? "No new problems"
    : counts.all
    ? "You're all caught up"
    : "Nothing has changed yet";
  return (
    <>
      {!!trouble && (
        <Notice kind="warning" action={<a class="button" href="/watches?view=trouble">See which</a>}>
          {count(trouble, "watch needs", "watches need")} your attention, and may be missing changes.
        </Notice>
      )}
      <Empty icon={InboxIcon} title={title}>
        <p>
          You have{" "}
          <a href="/watches">{count(watch_count, "watch", "watches")}</a>. What changes shows here by itself.
        </p>
      </Empty>
    </>
  );
}

function Welcome(): JSX.Element {
  return (
    <>
      <Header title="Inbox" />
      <Empty icon={Radar} title="Watch your first page">
        <p>Paste its address. You'll hear when its price drops, a new listing appears or its words change.</p>
        {mayChange.value && (
          <>
            <UrlBox autoFocus />
            <p class="meta">
              Coming from another tool?{" "}
              <a href="/settings?view=data">Import your list</a>. Moving from another machine?{" "}
              <a href="/settings?view=data">Restore a backup</a>.
            </p>
          </>
        )}
      </Empty>
    </>
  );
}
