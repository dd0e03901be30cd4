/** When any page started or stopped saying something. */
import { SearchX, TextSearch } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  cameWords,
  HOW_WORDS_MATCH,
  markedParts,
  unsearchedNote,
  wentWords,
} from "../../core/search_words.ts";
import { shownName } from "../../core/titles.ts";
import { Button, SearchBox } from "../parts/controls.tsx";
import { Header } from "../parts/screen.tsx";
import { Empty, Loaded, Notice, Waiting } from "../parts/states.tsx";
import { minute } from "../parts/time.tsx";
import { useFilters } from "../state/address.ts";
import { call, type Result } from "../state/api.ts";
import { useLoading, usePages } from "../state/loading.ts";

type Page = Result<"GET /search">;

const SLOW_MS = 2_000;

export function Search(): JSX.Element {
  const { query: { q = "", watch }, href } = useFilters(), id = Number(watch) || undefined;
  const named =
    useLoading(async (signal) => id && await call("GET /watches/{id}", { id }, { signal }), id).data;
  return (
    <>
      <Header
        title="Search the past"
        about={named
          ? (
            <span>
              In <bdi>{shownName(named.name, named.url)}</bdi>.{" "}
              <a href={href({ watch: undefined })}>Search every page</a>
            </span>
          )
          : "In every stored version of every page."}
      />
      <div class="filters asking">
        <SearchBox label="Words on a page" autoFocus />
      </div>
      {/[^\s"“”„]/.test(q)
        ? <Matches words={q} watch={id} />
        : (
          <Empty icon={TextSearch} title="When did it start, or stop, saying this?">
            Type a few words. Put them in "quotes" if they must stand side by side.
          </Empty>
        )}
    </>
  );
}

function Matches({ words, watch }: { words: string; watch?: number }): JSX.Element {
  const pages = usePages<Page>(
    (last, signal) => call("GET /search", { words, watch, offset: last?.next_offset }, { signal }),
    [words, watch],
  );
  const isSlow = useLasting(pages.pending, SLOW_MS);
  if (isSlow) return <Waiting>Reading the stored versions. Later searches will be quick.</Waiting>;
  return (
    <Loaded from={pages}>
      {(all) => {
        const matches = all.flatMap(({ matches }) => matches), note = unsearchedNote(all[0]!);
        return (
          <>
            {matches.length === 0
              ? <Empty icon={SearchX} title="No line was found">{HOW_WORDS_MATCH}</Empty>
              : (
                <ol class="card found">
                  {matches.map((match, i) => <Match key={i} match={match} />)}
                </ol>
              )}
            {pages.more && <Button look="more" onClick={pages.more}>Show earlier ones</Button>}
            {note && <Notice>{note}</Notice>}
          </>
        );
      }}
    </Loaded>
  );
}

/** Whether something has been so for a while. */
function useLasting(isSo: boolean, ms: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasted(isSo), isSo ? ms : 0);
    return () => clearTimeout(timer);
  }, [isSo]);
  return isSo && lasted;
}

function Match({ match }: { match: Page["matches"][number] }): JSX.Element {
  const { watch_id, name, url, section, first_version, gone_version, imported_from } = match;
  const went = wentWords(match, minute);
  return (
    <li>
      <p class="meta">
        <a href={`/watches/${watch_id}`}>
          <bdi>{shownName(name, url)}</bdi>
        </a>
        {match.former_url && (
          <>
            {", then at "}
            <bdi>{url}</bdi>
          </>
        )}
        {section && (
          <>
            {" › "}
            <bdi>{section}</bdi>
          </>
        )}
      </p>
      <p dir="auto">{markedParts(match).map((part, i) => i % 2 ? <mark key={i}>{part}</mark> : part)}</p>
      <p class="meta">
        <a href={turnHref(watch_id, first_version, match.maybe_earlier)}>Since {cameWords(match, minute)}</a>
        {" · "}
        {gone_version ? <a href={turnHref(watch_id, gone_version, match.end_uncertain)}>{went}</a> : went}
        {" "}
        {imported_from && <span class="badge">Imported from {imported_from}</span>}
      </p>
    </li>
  );
}

/** The change with which a line came or went; or the version, where there is none before it to compare with. */
export function turnHref(watch: number, version: number, alone: boolean | undefined): string {
  return `/watches/${watch}/${alone ? "versions/" : "compare?to="}${version}`;
}
