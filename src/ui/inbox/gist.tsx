/** An item at a glance. */
import { CircleAlert, CircleCheck, FileDiff, ListPlus, Signpost, Tag } from "lucide-preact";
import type { JSX } from "preact";
import type { Item } from "./item.ts";

const NOTICES = { failing: CircleAlert, recovered: CircleCheck, moved: Signpost };

export function KindIcon(
  { item: { kind, product, new_items } }: { item: Pick<Item, "kind" | "product" | "new_items"> },
): JSX.Element {
  const Icon = kind !== "changed" ? NOTICES[kind] : product ? Tag : new_items ? ListPlus : FileDiff;
  return (
    <span class={`kind ${kind}`}>
      <Icon />
    </span>
  );
}

/** A gist as a sentence of its own. Ours are worded to follow a name: "is failing", "back in stock". */
export function Gist({ text }: { text: string }): JSX.Element {
  const told = /^(is failing|has (recovered|moved)|now exists|changed$)/.test(text) ? `It ${text}` : text;
  return <>{told.replace(/^(?=back in stock|sold out|in stock)./, (first) => first.toUpperCase())}</>;
}
