/** Adding a watch: one address, and the ways to watch it that fit, each with a sample. */
import { FileText, ListPlus, type LucideIcon, MousePointerClick, Rss, Tag, TextSelect } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Watch } from "../../core/watch.ts";
import { describeProduct } from "../../kinds/product/wording.ts";
import { clip, count } from "../../util/text.ts";
import { type Edit, type Option, type Values, valuesOf } from "../options/values.ts";
import { Button } from "../parts/controls.tsx";
import { Card, Header } from "../parts/screen.tsx";
import { Notice, Waiting } from "../parts/states.tsx";
import { useFilters } from "../state/address.ts";
import { type ApiError, call, type Result, withQuery } from "../state/api.ts";
import { useLoading } from "../state/loading.ts";
import { LoginButton } from "../watches/login.tsx";
import { fetchingIn, Finish, useEditing, useNewWatch } from "./new_watch.tsx";
import { UrlBox } from "./url_box.tsx";

type Preview = Result<"POST /preview">;

interface Way {
  icon: LucideIcon;
  label: string;
  sample: string;
  values: Partial<Values>;
}

const MAX_NAME_CHARS = 60, MAX_SAMPLE_CHARS = 200;
const ALL_OF_IT = "All of it";

export function Add(): JSX.Element {
  const { query: { url = "", text } } = useFilters(), draft = useNewWatch(), { values } = useEditing({});
  const { typed } = draft.value, [inBox, setInBox] = useState(url), [looks, setLooks] = useState(0);
  const isAsked = url !== "" && url === draft.value.asked, again = () => setLooks(looks + 1);
  const { data, error, pending } = useLoading(
    async (signal) => isAsked ? await call("POST /preview", questionOf(values, typed), { signal }) : null,
    [isAsked && url, typed.adapter, looks],
  );
  // The form stays while the same address is looked at again, and if that fails.
  const last = useRef<{ url: string; seen: Preview }>(null);
  if (isAsked && !pending && (data || last.current?.url !== url)) {
    last.current = { url, seen: data ?? { url, seems: "page", suggestions: [] } };
  }
  const isInForm = error?.field !== undefined && error.field !== "url";
  // Neither another try nor another way of fetching mends what is no address.
  const isNoAddress = error?.field === "url";
  return (
    <>
      <Header title="Add a watch" about="Paste an address. We'll look at the page and offer what fits." />
      <UrlBox initial={url || addressIn(text)} autoFocus={!isAsked} onAgain={again} onTyped={setInBox} />
      {isAsked && pending && <Waiting>Looking at the page…</Waiting>}
      {error && !isInForm && (
        <Notice kind="fault" action={!isNoAddress && <Button onClick={again}>Try again</Button>}>
          {error.message}
        </Notice>
      )}
      {isAsked && !isNoAddress && last.current?.url === url && (
        <Offer
          seen={last.current.seen}
          inBox={inBox.trim()}
          fault={isInForm ? error : undefined}
          again={again}
        />
      )}
    </>
  );
}

/** A phone often shares an address inside a sentence. */
function addressIn(shared = ""): string {
  return /https?:\/\/\S*[^\s.,;:!?"”]/.exec(shared)?.[0] ?? shared;
}

/** The server chooses all that the reader has not. */
function questionOf(values: Values, typed: Partial<Values>): Edit & { url: string; auto: true } {
  const options = fetchingIn({ ...values, adapter: "", decline_consent: "", ...typed });
  return {
    ...options,
    ...typed.adapter === "" && { adapter: "direct" },
    ...typed.adapter && typed.decline_consent === "" && { decline_consent: false },
    auto: true,
  };
}

/** `inBox` is the address that the box shows, which is the one to be saved. */
function Offer(
  { seen, inBox, fault, again }: { seen: Preview; inBox: string; fault?: ApiError; again(): void },
): JSX.Element {
  const draft = useNewWatch(), { asked, typed } = draft.value, { error, notes = [], needs_login } = seen;
  // A feed that was found on one page says nothing of another address.
  const isCorrected = inBox !== asked,
    ways = waysOf(seen).filter(({ values }) => !isCorrected || !values.url);
  const chosen = ways.find((way) => keyOf(way) === draft.value.way) ?? ways[0];
  const fetching = valuesFor(seen.chosen ?? {}, ["adapter", "decline_consent"]);
  const editing = { ...useEditing({ ...fetching, url: inBox, ...chosen?.values }), product: seen.product };
  useEffect(() => {
    const title = clip(seen.title ?? "", MAX_NAME_CHARS);
    draft.set({ title, fetching });
  }, [seen]);
  const choose = (way: Way) => {
    const { type: _type, target: _target, ...rest } = typed;
    draft.set({ way: keyOf(way), typed: rest });
  };
  const onLogin = (some: Partial<Values>) => (editing.set(some), again());
  const letIn = needs_login && (
    <LoginButton login={needs_login} values={editing.values} url={seen.url} onLogin={onLogin} />
  );
  return (
    <>
      {error && (
        <Notice
          kind="fault"
          action={
            <>
              {letIn}
              <Button onClick={again}>Try again</Button>
            </>
          }
        >
          {error.message}
        </Notice>
      )}
      {notes.map((note, i) => (
        <Notice key={note} kind="warning" action={!error && i === 0 && letIn}>{note}</Notice>
      ))}
      {isCorrected && (
        <Notice>The new address is the one to be watched. What is shown here is of the earlier one.</Notice>
      )}
      {ways.length > 0 && (
        <fieldset class="ways">
          <legend>What do you want to hear about?</legend>
          {ways.map((way) => (
            <label key={keyOf(way)} class="way">
              <input
                type="radio"
                name="way"
                checked={way === chosen}
                onChange={() => choose(way)}
              />
              <way.icon />
              <b>{way.label}</b>
              <span dir="auto">{way.sample}</span>
            </label>
          ))}
          {!isCorrected && (seen.type === "html" || seen.seems === "product" || seen.seems === "list") && (
            <a class="way" href={withQuery("/add/pick", { url: draft.value.asked })}>
              <MousePointerClick />
              <b>A part of it</b>
              <span>See the page, and point at what matters.</span>
            </a>
          )}
        </fieldset>
      )}
      {seen.choice && chosen === ways[0] && <Notice>{seen.choice}</Notice>}
      <Card title={ways.length > 0 ? "Details" : "Watch it anyway, or change how it is fetched"}>
        <Finish
          editing={editing}
          fault={fault}
          also={(error || fault) && <Button onClick={again}>Look again</Button>}
        />
      </Card>
    </>
  );
}

function keyOf({ values: { url, type, target } }: Way): string {
  return JSON.stringify({ url, type, target });
}

/** The way that the server chose, and then the others. A feed is about a whole site, so it comes last. */
function waysOf(seen: Preview): Way[] {
  const offered = seen.suggestions.filter(({ options }) => options.type || options.target || options.url)
    .map(({ label, options, sample }) => wayOf(options as Partial<Watch>, sample, label));
  if (seen.text === undefined) return offered;
  const chosen = wayOf(
    seen.chosen ?? {},
    sampleOf(seen),
    seen.type === "feed" ? "Its new entries" : ALL_OF_IT,
  );
  chosen.values.noise = seen.chosen?.noise ? "on" : "";
  const isThing = seen.type === "product" || seen.type === "list";
  const all = isThing ? [wayOf({}, "Any change of its text.", ALL_OF_IT)] : [];
  const { feeds = [], others = [] } = Object.groupBy(
    offered.filter((way) => keyOf(way) !== keyOf(chosen)),
    ({ label }) => label === "Its feed" ? "feeds" : "others",
  );
  return [chosen, ...others, ...all, ...feeds];
}

function wayOf(options: Partial<Watch>, sample: string, label: string): Way {
  const values = valuesFor(options, ["url", "type", "target", "alert_edited"]);
  if (options.type === "product") return { icon: Tag, label: "Its price and stock", sample, values };
  if (options.type === "list") return { icon: ListPlus, label: "Its new listings", sample, values };
  return { icon: options.url ? Rss : options.target ? TextSelect : FileText, label, sample, values };
}

/** The form's values for those of some options that are set. */
function valuesFor(options: Partial<Watch>, keys: Option[]): Partial<Values> {
  const values = valuesOf(options);
  return Object.fromEntries(keys.filter((key) => options[key]).map((key) => [key, values[key]]));
}

function sampleOf({ text = "", product, items, truncated }: Preview): string {
  if (product) return `${clip(product.name, MAX_NAME_CHARS)}: ${describeProduct(product)}`;
  const parts = items?.map(({ title }) => title) ?? text.split("\n");
  const size = `${truncated ? "At least " : ""}${count(parts.length, items ? "item" : "line")}`;
  return `${size}: ${clip(parts.join(" · "), MAX_SAMPLE_CHARS)}`;
}
