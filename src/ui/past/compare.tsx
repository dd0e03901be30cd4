/** Any two versions of a page compared. */
import { Equal } from "lucide-preact";
import type { JSX } from "preact";
import { useRoute } from "preact-iso";
import { shortUrl } from "../../core/titles.ts";
import { clip, count } from "../../util/text.ts";
import { Diff, type DiffPage, LayoutSwitcher } from "../changes/diff.tsx";
import { Button } from "../parts/controls.tsx";
import { SelectField } from "../parts/form.tsx";
import { Card, Header } from "../parts/screen.tsx";
import { Doubts, Empty, Loaded } from "../parts/states.tsx";
import { minute } from "../parts/time.tsx";
import { useFilters } from "../state/address.ts";
import { call } from "../state/api.ts";
import { usePages } from "../state/loading.ts";
import { useHistory } from "../watches/history.tsx";
import { DateFilter, whichVersion } from "./date_filter.tsx";

type Side = keyof typeof SIDES;

const SIDES = { from: "From", to: "To" };
const AGES = ["a day ago", "a week ago", "a month ago", "a year ago"];

export function Compare(): JSX.Element {
  const id = Number(useRoute().params.id),
    { query, href, set } = useFilters(),
    { from, to } = query,
    history = useHistory(id);
  const pages = usePages<DiffPage>(
    (last, signal) =>
      call("GET /watches/{id}/diff", {
        id,
        from: whichVersion(from),
        to: whichVersion(to),
        offset: last?.next_offset,
      }, { signal }),
    [from, to],
  );
  const [first] = pages.data ?? [];
  const shown = (side: Side) =>
    pages.pending && Number(query[side]) ? query[side]! : String(first?.[side].version ?? "");
  // The other side stays what it is, also where it was only the default.
  const choose = (side: Side, value: string) =>
    set({ from: from ?? shown("from"), to: to ?? shown("to"), [side]: value });
  const listed = history.data?.flatMap(({ history }) => history).filter(({ stored }) => stored) ?? [];
  const sides = first ? [first.from, first.to] : [];
  const choices = [...new Map([...sides, ...listed].map((one) => [one.version, one])).values()]
    .sort((a, b) => b.at.localeCompare(a.at) || b.version - a.version)
    .map((one) => {
      const about = [one.imported_from && "imported", "gist" in one && clip(String(one.gist), 40)];
      return [String(one.version), [minute(one.at), ...about].filter(Boolean).join(" · ")] as const;
    });
  const importedFrom = sides.find(({ imported_from }) => imported_from)?.imported_from;
  return (
    <>
      <Header
        title="Compare versions"
        back={[shortUrl(history.data?.[0]?.name ?? "The watch"), `/watches/${id}`]}
      />
      <nav class="chips" aria-label="Compare the latest with">
        {AGES.map((age) => (
          <a key={age} href={href({ from: age, to: undefined })} aria-current={from === age && !to}>
            Since {age}
          </a>
        ))}
      </nav>
      <div class="fields columns">
        {(["from", "to"] as const).map((side) => (
          <div key={side} class="fields">
            <SelectField
              name={side}
              label={SIDES[side]}
              choices={choices}
              value={shown(side)}
              onValue={(version) => choose(side, version)}
            />
            <DateFilter
              name={`${side}_date`}
              label={`Or the ${side === "from" ? "earlier" : "later"} date`}
              value={query[side]}
              onDate={(date) => choose(side, date)}
            />
          </div>
        ))}
      </div>
      {history.more && <Button look="more" onClick={history.more}>Offer earlier versions</Button>}
      {importedFrom && (
        <p class="meta">
          {sides.every(({ imported_from }) => imported_from)
            ? `Both were imported from ${importedFrom}.`
            : `One was imported from ${importedFrom}, which may write the same page in another way.`}
        </p>
      )}
      {first?.from.url && (
        <p class="meta">
          These are of two addresses: first <bdi>{first.from.url}</bdi>, then <bdi>{first.to.url}</bdi>
        </p>
      )}
      <Doubts notes={first?.notes} />
      <Loaded from={pages}>
        {(all) => {
          const { added_count, removed_count, to } = all[0]!, version = { id, version: String(to.version) };
          return added_count + removed_count === 0
            ? <Empty icon={Equal} title="These two read the same" />
            : (
              <Card
                title={`${count(added_count, "line")} came, ${removed_count.toLocaleString()} went`}
                aside={<LayoutSwitcher />}
              >
                <Diff
                  key={`${all[0]!.from.version} ${to.version}`}
                  blocks={all.flatMap(({ blocks }) => blocks)}
                  version={version}
                />
                {pages.more && <Button look="more" onClick={pages.more}>Show more</Button>}
              </Card>
            );
        }}
      </Loaded>
    </>
  );
}
