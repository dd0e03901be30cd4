/** One change, in full. */
import { ChevronDown, ChevronUp, Compass } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLocation, useRoute } from "preact-iso";
import { drawPair } from "../../change/draw.ts";
import { itemsLeftOut, linkReader, toldItems } from "../../change/told_items.ts";
import { shownName } from "../../core/titles.ts";
import { filterIn } from "../inbox/filter.ts";
import { Gist } from "../inbox/gist.tsx";
import { Why } from "../inbox/importance.tsx";
import type { Item } from "../inbox/item.ts";
import { ItemButtons, Notes, useReviewing } from "../inbox/reviewing.tsx";
import { Button } from "../parts/controls.tsx";
import { Card, Header, PageLink } from "../parts/screen.tsx";
import { Empty, Loaded, Notice, Waiting } from "../parts/states.tsx";
import { Time } from "../parts/time.tsx";
import { Byline } from "../people/assigning.tsx";
import { afterUndo } from "../state/acting.ts";
import { useFilters } from "../state/address.ts";
import { call, type Result, withQuery } from "../state/api.ts";
import { useKeys } from "../state/keys.ts";
import { mayChange } from "../state/live.ts";
import { useLive, usePages } from "../state/loading.ts";
import { EvidenceOfChange } from "../watches/evidence.tsx";
import { Offers } from "../watches/group.tsx";
import { StillSignedOut } from "../watches/login.tsx";
import { StillOffered } from "../watches/repair.tsx";
import { Diff, type DiffPage, LayoutSwitcher, Row } from "./diff.tsx";
import { Judgement } from "./judgement.tsx";
import { Pictures } from "./pictures.tsx";

const BACK: [string, string] = ["Inbox", "/"];
const GONE_OR_EDITED = { new: undefined, edited: "Edited", gone: "Gone" };

export function Change(): JSX.Element {
  const loading = useLive("GET /inbox/{seq}", {
    seq: Number(useRoute().params.seq),
    ...filterIn(useFilters().query),
  });
  return (
    <>
      {!loading.data && <Header title="A change" back={BACK} />}
      {loading.error?.code === "unknown_notification" || loading.error?.field === "seq"
        ? <Empty icon={Compass} title="There is no change at this address" />
        : <Loaded from={loading}>{(item) => <Opened item={item} />}</Loaded>}
    </>
  );
}

function Opened({ item }: { item: Result<"GET /inbox/{seq}"> }): JSX.Element {
  const { route, query, url } = useLocation(), { watch_id, older_seq, newer_seq, kind } = item;
  const open = (seq?: number) => route(withQuery(seq ? `/changes/${seq}` : "/", query));
  const actions = useReviewing(() => {
    const next = older_seq ?? newer_seq;
    // A reader who has since left the changes by choice is not fetched back.
    afterUndo(() => (!next || location.pathname.includes("/changes/")) && route(url));
    open(next);
  });
  useKeys({
    j: !!older_seq && (() => open(older_seq)),
    k: !!newer_seq && (() => open(newer_seq)),
    e: () => actions.toggle(item),
    n: () => actions.note(item),
    m: () => actions.mute(item),
  });
  const name = shownName(item.monitor_name, item.url);
  return (
    <>
      <Header
        title={name}
        back={["Inbox", withQuery("/", query)]}
        about={
          <>
            <Time at={item.created_at} exact /> <PageLink url={item.url} />{" "}
            {watch_id && <a href={`/watches/${watch_id}`}>About this watch</a>}
          </>
        }
        actions={
          <>
            {newer_seq && <Button look="icon" icon={ChevronUp} onClick={() => open(newer_seq)}>Newer</Button>}
            {older_seq && (
              <Button look="icon" icon={ChevronDown} onClick={() => open(older_seq)}>Older</Button>
            )}
            <ItemButtons item={item} actions={actions} />
          </>
        }
      />
      {kind === "changed"
        ? (
          <p class="headline" dir="auto">
            <Gist text={item.gist} />
            <Why item={item} always />
          </p>
        )
        : (
          <Notice
            kind={kind === "failing" ? "fault" : kind === "moved" ? "warning" : "good"}
            action={mayChange.value && watch_id !== null && item.error && (
              item.error.repair
                ? <StillOffered id={watch_id} repair={item.error.repair} />
                : <StillSignedOut id={watch_id} />
            )}
          >
            {item.excerpt}
          </Notice>
        )}
      <Judgement of={item} />
      <Byline item={item} />
      {item.notes.map((note) => <Notice key={note}>{note}</Notice>)}
      {item.matching_terms.length > 0 && <Notice>The page contains: {item.matching_terms.join(", ")}</Notice>}
      {item.final_url && (
        <Notice>
          The address now leads to <PageLink url={item.final_url} />
        </Notice>
      )}
      {kind === "changed" && (item.product
        ? <Product id={watch_id!} />
        : item.new_items
        ? <Listings item={item} />
        : (item.hunks.length > 0 || !item.pictures) && <Words item={item} />)}
      {item.pictures && <Pictures pictures={item.pictures} />}
      {item.comments && (
        <Card title="Notes">
          <Notes item={item} />
        </Card>
      )}
      {kind === "changed" && item.new_hash && mayChange.value && <EvidenceOfChange seq={item.seq} />}
      {actions.dialog}
    </>
  );
}

function Product({ id }: { id: number }): JSX.Element {
  return (
    <Loaded from={useLive("GET /watches/{id}", { id })}>
      {(watch) => <Offers watch={watch} />}
    </Loaded>
  );
}

function Listings({ item }: { item: Item }): JSX.Element {
  const told = toldItems(item), left = itemsLeftOut(item, told.length);
  return (
    <Card title="On the list">
      <ul class="listings">
        {told.map(({ change, title, detail, link, edit }, i) => (
          <li key={i}>
            <p dir="auto">
              <b>{title}</b> {GONE_OR_EDITED[change] && <span class="badge">{GONE_OR_EDITED[change]}</span>}
            </p>
            {edit
              ? (
                <div class="diff">
                  <Row row={drawPair(...edit)} />
                </div>
              )
              : detail && <p dir="auto">{detail}</p>}
            {link && <PageLink url={link} />}
          </li>
        ))}
        {left && (
          <li class="meta">
            Leaving out {left}. <a href={`/watches/${item.watch_id}`}>The watch's history</a>{" "}
            has the whole list.
          </li>
        )}
      </ul>
    </Card>
  );
}

/** From the stored texts, or else as the alert recorded it. */
function Words({ item }: { item: Item }): ComponentChildren {
  const { seq, watch_id: id } = item;
  const pages = usePages<DiffPage>(
    (last, signal) => call("GET /inbox/{seq}/diff", { seq, offset: last?.next_offset }, { signal }),
    seq,
  );
  if (!pages.data && !pages.error) return <Waiting />;
  const [first] = pages.data ?? [], blocks = pages.data?.flatMap(({ blocks }) => blocks);
  // A rule that was added since can hide the very change that this told of.
  const stored = first && blocks!.some((block) => "changed" in block) ? first : undefined;
  return (
    <Card title="What changed" aside={<LayoutSwitcher />}>
      {stored
        ? (
          <Diff
            blocks={blocks!}
            version={{ id: id!, version: String(stored.to.version) }}
            read={linkReader(item)}
          />
        )
        : item.hunks.length > 0
        ? <Diff blocks={item.hunks.map((changed) => ({ changed }))} read={linkReader(item)} />
        : <p class="same" dir="auto">{item.excerpt}</p>}
      {pages.more && <Button look="more" onClick={pages.more}>Show more</Button>}
      <footer>
        {first
          ? (
            <>
              <a href={`/watches/${id}/versions/${first.from.version}`}>The page before</a>
              <a href={`/watches/${id}/versions/${first.to.version}`}>The page after</a>
              <a href={`/watches/${id}/compare?from=${first.from.version}&to=${first.to.version}`}>
                Compare other versions
              </a>
            </>
          )
          : (
            <span>
              This is what the alert recorded{item.truncated && ", which is not all of the change"}.{" "}
              {pages.error!.message}
            </span>
          )}
      </footer>
    </Card>
  );
}
