import { selectOne } from "css-select";
import { type AnyNode, type Document, type Element, isTag, isText } from "domhandler";
import { parse, serializeOuter } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import type { Line } from "../core/snapshot.ts";
import { ancestorsOf, selectParts, walk } from "./dom.ts";
import { type ExtractOptions, selects } from "./options.ts";
import { sourceLines } from "./plain.ts";
import { checkDepth } from "./refusals.ts";
import { VisibleText } from "./visible_text.ts";

/** The tree that a browser would build, so that a selector copied from an inspector matches. */
function parseHtml(html: string): Document {
  let depth = 0;
  const treeAdapter = { ...adapter, onItemPush: () => checkDepth(++depth), onItemPop: () => void depth-- };
  return parse(html, { treeAdapter });
}

/** The visible text of the parts of a page that the options choose. */
export async function treeLines(html: string, url: string, options: ExtractOptions): Promise<Line[]> {
  const document = parseHtml(html);
  const { parts, excluded } = await selectParts(document, options, !selects(options.target), false);
  const base = options.links ? selectOne<AnyNode, Element>("base[href]", document)?.attribs.href : undefined;
  const text = new VisibleText(options.links ? URL.parse(base ?? url, url)?.href ?? url : undefined);
  for (const part of parts) {
    if (typeof part === "string") text.text(part);
    else {
      // The elements around a part may hide it, and give it its region.
      const around = ancestorsOf(part);
      for (const { name, attribs } of around) text.open(name, attribs, true);
      walk(part, (node) => {
        if (excluded.has(node)) return false;
        if (isText(node)) text.text(node.data);
        else if (isTag(node)) text.open(node.name, node.attribs, node === part);
        return true;
      }, (node) => isTag(node) && text.close());
      for (const _ of around) text.close();
    }
    text.break();
  }
  return text.finish();
}

/** The markup of the parts of a page that the options choose. */
export async function treeSourceLines(html: string, options: ExtractOptions): Promise<Line[]> {
  const { parts, excluded } = await selectParts(parseHtml(html), options, !selects(options.target), false);
  for (const node of excluded) if (typeof node !== "string") adapter.detachNode(node);
  const markup = parts.filter((part) => !excluded.has(part))
    .flatMap((part) =>
      typeof part !== "string" && part.type === "root" ? part.children : [part] as (AnyNode | string)[]
    )
    .map((part) => typeof part === "string" ? part : serializeOuter(part, { treeAdapter: adapter }));
  return sourceLines(markup.join("\n"));
}
