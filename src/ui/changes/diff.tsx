/** Changed words under their heading, with a little of what is around them. */
import { ChevronsUpDown } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import {
  drawChange,
  type DrawnRow,
  isWholeRow,
  placeName,
  plainText,
  type Room,
  type Span,
} from "../../change/draw.ts";
import type { PlacedHunk } from "../../core/recorded/diff.ts";
import { count } from "../../util/text.ts";
import { Button, Switcher } from "../parts/controls.tsx";
import { PageLink } from "../parts/screen.tsx";
import { Failed } from "../parts/states.tsx";
import { useAction } from "../state/acting.ts";
import { call, type Result } from "../state/api.ts";
import { choose, me } from "../state/me.ts";

export type DiffPage = Result<"GET /inbox/{seq}/diff">;
type Block = DiffPage["blocks"][number];
type Stayed = Extract<Block, { stayed: unknown }>["stayed"];

const LINES_A_STEP = 200;

export function LayoutSwitcher(): JSX.Element {
  const choices: [boolean, string][] = [[false, "Inline"], [true, "Side by side"]];
  return (
    <Switcher
      label="Layout"
      choices={choices}
      value={me.value.sideBySide}
      onChoose={(sideBySide) => choose({ sideBySide })}
    />
  );
}

/** `version` is the later of the two, from which folded lines are fetched. */
export function Diff(
  { blocks, version, read }: {
    blocks: Block[];
    version?: { id: number; version: string };
    read?: Room["read"];
  },
): JSX.Element {
  let place = "";
  return (
    <div class={me.value.sideBySide ? "diff sides" : "diff"}>
      <div class="row legend" aria-hidden="true">
        <span>Before</span>
        <span>After</span>
      </div>
      {blocks.map((block, i) => {
        if ("stayed" in block) return <Unchanged key={i} stayed={block.stayed} version={version!} />;
        const above = blocks[i - 1],
          lastLine = above && "stayed" in above && !above.stayed.folded && above.stayed.start.at(-1);
        const name = placeName(block.changed),
          heading = name !== place && name !== (lastLine && lastLine.text) && name;
        place = name;
        return <Hunk key={i} hunk={block.changed} heading={heading} read={read} />;
      })}
    </div>
  );
}

function Hunk(
  { hunk, heading, read }: { hunk: PlacedHunk; heading: string | false; read?: Room["read"] },
): JSX.Element {
  const [whole, setWhole] = useState(false);
  const { rows } = drawChange([hunk], { fold: !whole, read });
  const isFolded = rows.some(({ added, removed }, i) =>
    added && removed && plainText(added).includes("…") && plainText(added) !== hunk.added[i]
  );
  return (
    <>
      {heading && <h3 class="place" dir="auto">{heading}</h3>}
      {rows.map((row, i) => <Row key={i} row={row} />)}
      {isFolded && !whole && (
        <Button look="unfold" icon={ChevronsUpDown} onClick={() => setWhole(true)}>
          Show the whole paragraph
        </Button>
      )}
    </>
  );
}

/** A line that went, one that came, one of each, or one that moved. */
export function Row({ row: { removed, added, moved, link } }: { row: DrawnRow }): JSX.Element {
  if (moved) {
    return (
      <p class="same" dir="auto">
        <span class="badge">Moved here</span> {plainText(moved)}
      </p>
    );
  }
  const isWhole = isWholeRow({ removed, added });
  const side = (spans: Span[] | undefined, Tag: "del" | "ins", extra?: ComponentChildren) =>
    !spans ? <div class="gap" /> : (
      <div class={`${Tag} ${isWhole ? "whole" : "part"}`}>
        <span class="unseen">{Tag === "del" ? "Before: " : "After: "}</span>
        <p dir="auto">
          {spans.map(({ text, changed }, i) => changed || isWhole ? <Tag key={i}>{text}</Tag> : text)} {extra}
        </p>
      </div>
    );
  return <div class="row">{side(removed, "del")}{side(added, "ins", link && <PageLink url={link} />)}</div>;
}

function Unchanged(
  { stayed: { line, start, folded, end }, version }: {
    stayed: Stayed;
    version: { id: number; version: string };
  },
): JSX.Element {
  const [opened, setOpened] = useState<Stayed["start"]>([]), left = folded - opened.length;
  const unfold = useAction(async () => {
    const range = {
      offset: line - 1 + start.length + opened.length,
      limit: Math.min(left, LINES_A_STEP),
      rules: true,
    };
    setOpened([
      ...opened,
      ...(await call("GET /watches/{id}/versions/{version}", { ...version, ...range })).lines,
    ]);
  });
  return (
    <>
      <Lines lines={[...start, ...opened]} />
      {left > 0 && (
        <Button look="unfold" icon={ChevronsUpDown} busy={unfold.busy} onClick={unfold.run}>
          {count(left, "unchanged line")}
        </Button>
      )}
      <Failed of={unfold.error} />
      <Lines lines={end} />
    </>
  );
}

/** Lines as a page had them. */
export function Lines({ lines }: { lines: Stayed["start"] }): JSX.Element {
  return (
    <>
      {lines.map(({ text, heading }, i) => (
        <p key={i} class={heading ? "same heading" : "same"} dir="auto">{text}</p>
      ))}
    </>
  );
}
