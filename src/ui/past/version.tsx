/** One version whole, with since when each of its lines had stood. */
import type { JSX } from "preact";
import { useRoute } from "preact-iso";
import { cameWords } from "../../core/search_words.ts";
import { shortUrl } from "../../core/titles.ts";
import { Lines } from "../changes/diff.tsx";
import { Picture } from "../changes/pictures.tsx";
import { Button } from "../parts/controls.tsx";
import { Card, Header } from "../parts/screen.tsx";
import { Doubts, Loaded, Notice } from "../parts/states.tsx";
import { day, minute, Time } from "../parts/time.tsx";
import { useFilters } from "../state/address.ts";
import { call, type Result } from "../state/api.ts";
import { useCall, usePages } from "../state/loading.ts";
import { DateFilter, whichVersion } from "./date_filter.tsx";
import { turnHref } from "./search.tsx";

type Page = Result<"GET /watches/{id}/versions/{version}"> & { end: number };

export function Version(): JSX.Element {
  const { params } = useRoute(), id = Number(params.id), { query, set } = useFilters();
  const asked = query.at ?? params.version!;
  const pages = usePages<Page>(
    async (last, signal) => {
      const version = last ? String(last.version) : whichVersion(asked)!;
      const page = await call("GET /watches/{id}/versions/{version}", {
        id,
        version,
        offset: last?.end,
        since: true,
      }, {
        signal,
      });
      return { ...page, end: (last?.end ?? 0) + page.lines.length };
    },
    asked,
  );
  const [first] = pages.data ?? [];
  const named = useCall("GET /watches/{id}/history", { id, limit: 1 }).data;
  return (
    <>
      <Header
        title="The page as it read"
        back={[shortUrl(named?.name ?? "The watch"), `/watches/${id}`]}
        about={first && (
          <span>
            First seen like this on <Time at={first.at} exact />
            {first.last_seen_at && first.last_seen_at !== first.at && (
              <>
                , and still on <Time at={first.last_seen_at} exact />
              </>
            )}
            {first.imported_from && `, by ${first.imported_from}, from which it was imported`}.{" "}
            <a href={`/watches/${id}/compare?from=${first.version}`}>Compare with the latest</a>
          </span>
        )}
      />
      <div class="fields dated">
        <DateFilter name="at" label="As it stood on" value={asked} onDate={(at) => set({ at })} />
      </div>
      <Doubts notes={first?.notes} />
      {first?.picture && (
        <Card title="As it looked">
          <div class="pictures">
            <Picture hash={first.picture} alt="The page as it looked" />
          </div>
        </Card>
      )}
      {first?.lines[0] && !first.lines[0].since && (
        <Notice action={<Button onClick={() => location.reload()}>Look again</Button>}>
          Since when each line has stood is still being worked out.
        </Notice>
      )}
      <Loaded from={pages}>
        {(all) => (
          <div class="card reading">
            {first!.line_count === 0
              ? <p class="same">It had no text.</p>
              : <DatedLines id={id} lines={all.flatMap(({ lines }) => lines)} />}
            {pages.more && <Button look="more" onClick={pages.more}>Show more</Button>}
          </div>
        )}
      </Loaded>
    </>
  );
}

/** Neighbours that came together share one date. */
function DatedLines({ id, lines }: { id: number; lines: Page["lines"] }): JSX.Element {
  const runs: Page["lines"][] = [];
  lines.forEach((line, i) =>
    i > 0 && line.since?.version === lines[i - 1]!.since?.version
      ? runs.at(-1)!.push(line)
      : runs.push([line])
  );
  return (
    <>
      {runs.map((run, i) => {
        const { since } = run[0]!;
        return (
          <div key={i} class={since && !since.maybe_earlier ? "aged came" : "aged"}>
            <div>
              <Lines lines={run} />
            </div>
            {since && (
              <a
                class="meta"
                href={turnHref(id, since.version, since.maybe_earlier)}
                title={cameWords(since, minute)}
              >
                Since {cameWords(since, day)}
              </a>
            )}
          </div>
        );
      })}
    </>
  );
}
