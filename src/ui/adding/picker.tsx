/** Picking parts of a page by pointing at them, with what would be compared beside it. */
import { Expand, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import { useMemo, useRef, useState } from "preact/hooks";
import { withoutHandle } from "../../core/options/part_handle.ts";
import { shortUrl } from "../../core/titles.ts";
import {
  type KeptPick,
  keptPick,
  type Picked,
  type PickedPart,
  type Picks,
} from "../../suggest/picking/page_copy.ts";
import { count } from "../../util/text.ts";
import type { Edit, Values } from "../options/values.ts";
import { Button, Switcher } from "../parts/controls.tsx";
import { Form } from "../parts/form.tsx";
import { Card, Header, Sample } from "../parts/screen.tsx";
import { Loaded, Notice } from "../parts/states.tsx";
import { tell, useAction } from "../state/acting.ts";
import { useFilters } from "../state/address.ts";
import { type ApiError, asApiError, call, type WatchInFull, withQuery } from "../state/api.ts";
import { useDraft } from "../state/drafts.ts";
import { useLoading } from "../state/loading.ts";
import { checkSoon, saveDraft, savedToast } from "../watches/actions.ts";
import { EditScreen } from "../watches/edit_screen.tsx";
import { Add } from "./add.tsx";
import { fetchingIn, Finish, type NewWatch, useEditing, useNewWatch } from "./new_watch.tsx";
import { partIn, partOf, Surface } from "./surface.tsx";

type Mode = keyof Picks;

interface Picking {
  /** How to fetch the page. */
  source: Edit & { watch_id?: number };
  /** The picks to start from, and where to keep them. */
  picks: NewWatch["picks"];
  onPicks(picks: NewWatch["picks"]): void;
  /** What finishes the job, given the options that the picks come to. */
  children(options: Picked["options"]): ComponentChildren;
}

const MODES: [Mode, string][] = [["watch", "Watch"], ["leave_out", "Leave out"]];

export function PickForNew(): JSX.Element {
  const { query: { url } } = useFilters(), draft = useNewWatch(), { values } = useEditing({});
  // Typing beside the copy must not fetch it again.
  const source = useMemo(() => sourceOf(values), [draft.value.asked]);
  if (!url || url !== draft.value.asked || !source) return <Add />;
  return (
    <>
      <Header title="Pick a part" back={[shortUrl(url), withQuery("/add", { url })]} />
      <Picker source={source} picks={draft.value.picks} onPicks={(picks) => draft.set({ picks })}>
        {(options) => <FinishNew {...options} />}
      </Picker>
    </>
  );
}

/** Nothing if a field has a slip, which the Add screen then shows. */
function sourceOf(values: Values): Edit | undefined {
  try {
    return fetchingIn(values);
  } catch {
    return undefined;
  }
}

function FinishNew({ target, exclude, part, exclude_part }: Picked["options"]): JSX.Element {
  const { values, set } = useEditing({}, target !== "body" || part.length > 0);
  const picked = {
    type: "auto",
    target: target === "body" ? "" : target,
    exclude: exclude.join("\n"),
    part: part.join("\n"),
    exclude_part: exclude_part.join("\n"),
  };
  return (
    <Card title="Details">
      <Finish editing={{ values: { ...values, ...picked }, set }} fixed={Object.keys(picked)} />
    </Card>
  );
}

export function PickForWatch(): JSX.Element {
  return (
    <EditScreen title="Pick a part">
      {(watch, reread) => <Repick watch={watch} onDiscard={reread} />}
    </EditScreen>
  );
}

function Repick(
  { watch, onDiscard }: { watch: WatchInFull; onDiscard(): void },
): JSX.Element {
  const { id, target = "body", exclude = [], part = [], exclude_part = [] } = watch,
    { route } = useLocation();
  const named = (names: string[]) => names.map((name) => ({ name }));
  const saved = {
    watch: [...named(part), ...target === "body" ? [] : [target]],
    leave_out: [...named(exclude_part), ...exclude],
  };
  const draft = useDraft<Picks<KeptPick>>(`picks ${id}`, saved, [], watch.revision);
  const save = useAction(async (options: Picked["options"]) => {
    const answer = await saveDraft(id, options, draft);
    await checkSoon(id);
    draft.clear();
    route(`/watches/${id}`);
    tell(savedToast(answer));
  });
  return (
    <Picker source={{ watch_id: id }} picks={draft.value} onPicks={draft.set}>
      {(options) => (
        <div class="card">
          <Form
            action={{ ...save, run: () => save.run(options) }}
            draft={{ ...draft, clear: () => (draft.clear(), onDiscard()) }}
            buttons={<Button look="primary" busy={save.busy}>Save</Button>}
          >
            <p class="hint">
              The watch goes on with these parts. You'll still hear of any change since its last check.
            </p>
          </Form>
        </div>
      )}
    </Picker>
  );
}

function Picker({ source, picks, onPicks, children }: Picking): JSX.Element {
  const [mode, setMode] = useState<Mode>("watch"), [fault, setFault] = useState<ApiError>();
  const [latest, setLatest] = useState<Picked>(), frame = useRef<HTMLIFrameElement>(null);
  // Each change waits for the one before it, so that two quick clicks both count.
  const queue = useRef<Promise<Picked>>(null);
  const copy = useLoading(async (signal) => {
    const { id } = await call("POST /copies", source, { signal });
    const first = await call("POST /copies/{id}/picks", { id, ...picks }, { signal });
    queue.current = Promise.resolve(first);
    setLatest(first);
    setFault(undefined);
    return id;
  }, source);
  const change = (next: (last: Picked) => Picks) => {
    queue.current = queue.current!.then(async (last) => {
      try {
        const picked = await call("POST /copies/{id}/picks", {
          id: copy.data!,
          ...next(last),
        });
        onPicks(keptPicks(picked));
        setLatest(picked);
        setFault(undefined);
        return picked;
      } catch (error) {
        setFault(asApiError(error));
        return last;
      }
    });
  };
  const replace = (list: Mode, pick: PickedPart, ...others: number[]) =>
    change((last) => ({
      ...keptPicks(last),
      [list]: last[list].flatMap((one): Picks["watch"] =>
        keyOf(one) === keyOf(pick) ? others : [keptPick(one)]
      ),
    }));
  const widen = (list: Mode, pick: PickedPart) => {
    const outer = around(pick.parts.flatMap((part) => partIn(frame.current, part) ?? []));
    replace(list, pick, ...outer ? [partOf(outer)] : []);
  };

  return (
    <Loaded from={copy} waiting="Fetching the page…">
      {(id) => (
        <div class="picker">
          <div class="stage">
            <div class="bar">
              <Switcher label="What a click does" choices={MODES} value={mode} onChoose={setMode} />
              <p id="picker-help" class="meta">
                {mode === "watch"
                  ? "Click what matters. Click inside it again to leave a piece out."
                  : "Click what should not count."}
                <span class="unseen">
                  Down and up move through the text, left widens, right narrows, and Enter picks.
                </span>
              </p>
            </div>
            <Surface
              key={id}
              frame={frame}
              src={`/api/v1/copies/${id}`}
              picked={latest!}
              mode={mode}
              onPick={(element) => change((last) => afterClick(element, mode, last, frame.current!))}
            />
          </div>
          <div class="beside-stage">
            {fault && (
              <Notice
                kind="fault"
                action={fault.code === "not_found" && <Button onClick={copy.retry}>Fetch it again</Button>}
              >
                {fault.message}
              </Notice>
            )}
            {MODES.flatMap(([list]) =>
              latest![list].filter(({ widened }) => widened).map((part) => (
                <Notice key={list + keyOf(part)} kind={list === "leave_out" ? "warning" : undefined}>
                  That piece is a part of something larger, so all of “<bdi>{wordsFor(part)}</bdi>” is{" "}
                  {list === "watch" ? "watched" : "left out"}.
                </Notice>
              ))
            )}
            <Card
              title="What will be compared"
              aside={<span class="meta" role="status">{count(latest!.line_count, "line")}</span>}
            >
              <ul class="picks">
                {latest!.watch.length === 0 && <li class="meta">The whole page, until you pick a part.</li>}
                {MODES.flatMap(([list, label]) =>
                  latest![list].map((part) => {
                    const words = part.parts.length === 0
                      ? `Not on the page now: ${withoutHandle(keyOf(part))}`
                      : wordsFor(part);
                    return (
                      <li key={list + keyOf(part)} class={list}>
                        <span class="badge">{label}</span>
                        <span dir="auto" title={part.selector ?? part.sample}>{words}</span>
                        {part.parts.length > 0 && (
                          <Button
                            look="quiet icon"
                            icon={Expand}
                            label={words}
                            onClick={() => widen(list, part)}
                          >
                            Wider
                          </Button>
                        )}
                        <Button
                          look="quiet icon"
                          icon={X}
                          label={words}
                          onClick={() => replace(list, part)}
                        >
                          Take back
                        </Button>
                      </li>
                    );
                  })
                )}
              </ul>
              {latest!.line_count === 0
                ? <Notice kind="warning">There is no text in this, so a change would not be seen.</Notice>
                : <Sample lines={latest!.lines} />}
            </Card>
            {children(latest!.options)}
          </div>
        </div>
      )}
    </Loaded>
  );
}

function wordsFor({ name, sample }: PickedPart): string {
  return name === undefined ? sample || "A part with no text" : withoutHandle(name);
}

function keyOf({ name, selector }: PickedPart): string {
  return name ?? selector!;
}

function keptPicks({ watch, leave_out }: Picked): Picks<KeptPick> {
  return { watch: watch.map(keptPick), leave_out: leave_out.map(keptPick) };
}

/** The nearest element that holds some others and more text, short of the whole page. */
function around(elements: Element[]): Element | undefined {
  const lengthOf = ({ textContent }: Element) => textContent!.replace(/\s/g, "").length;
  const length = elements.reduce((sum, one) => sum + lengthOf(one), 0);
  let outer = elements[0]?.parentElement;
  while (outer && (lengthOf(outer) <= length || !outer.contains(elements.at(-1)!))) {
    outer = outer.parentElement;
  }
  return outer && !outer.matches("html, body") ? outer : undefined;
}

/** A click on a pick takes it back, and one inside what is watched leaves that piece out. A pick takes in those within it. */
function afterClick(element: Element, mode: Mode, last: Picked, frame: HTMLIFrameElement): Picks {
  const elementsOf = ({ parts }: PickedPart) => parts.flatMap((number) => partIn(frame, number) ?? []);
  const holdsIt = (pick: PickedPart) => elementsOf(pick).some((part) => part.contains(element));
  // A section is taken back by its heading, since a click on one of its paragraphs leaves that out.
  const isIt = (pick: PickedPart) =>
    elementsOf(pick).slice(0, pick.name === undefined ? undefined : 1).some((part) =>
      part.contains(element) && part.textContent!.trim() === element.textContent!.trim()
    );
  const isWithin = (pick: PickedPart) =>
    pick.parts.length > 0 && elementsOf(pick).every((part) => element.contains(part));
  const without = (list: Mode, test: (pick: PickedPart) => boolean) =>
    last[list].filter((pick) => !test(pick)).map(keptPick);
  const now = keptPicks(last);
  if (last.leave_out.some(holdsIt)) return { ...now, leave_out: without("leave_out", holdsIt) };
  if (last.watch.some(isIt)) return { ...now, watch: without("watch", isIt) };
  const list = last.watch.some(holdsIt) ? "leave_out" : mode;
  return { ...now, [list]: [...without(list, isWithin), partOf(element)] };
}
