/** YAML as plain values, within limits. The parser's own messages quote the file, so none is passed on. */
import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseAllDocuments,
  type YAMLError,
} from "yaml";
import { checkCount, quoteKey, unreadable } from "./reading.ts";

/** One document, in which every scalar but null is text: `name: 1.10` and `tags: [no]` mean what they say. */
export interface YamlDocument {
  line: number;
  value?: unknown;
  /** Why there is no value. */
  error?: string;
  /** Present if it has a top-level `watches`: the line of each item. */
  watchLines?: number[];
}

const MAX_CHARS = 4 * 1024 * 1024;
/** The size of the file with its aliases written out, a node counting as `NODE_CHARS`. */
const MAX_EXPANDED_CHARS = 8 * MAX_CHARS, NODE_CHARS = 10;
/** About 200,000 lines. */
const MAX_TOKENS = 1_500_000;
const MAX_ALIASES = 20_000, MAX_DEPTH = 100;

const CAUSES: Record<string, string> = {
  TAB_AS_INDENT: "it is indented with a tab; use spaces",
  BAD_DQ_ESCAPE: "a backslash stands in double quotes; use single ones",
  MISSING_CHAR: "a quote, a bracket or a colon is missing",
};

/** The documents that are not empty. A fault in one does not spoil the others. */
export function readYaml(text: string): YamlDocument[] {
  if (text.length > MAX_CHARS) throw unreadable("It is over 4 MiB, the limit for YAML. Split it into parts.");
  const source = text.replace(/\r\n?/g, "\n");
  checkTokens(source);
  const survey = new Survey();
  let linesBefore = 0;
  // Parsed together, one quote that is never closed would swallow every document after it.
  return source.split(/(?<=\n)(?=---\s)/).flatMap((part) => {
    const documents = readPart(part, linesBefore, survey);
    linesBefore += part.split("\n").length - 1;
    return documents;
  });
}

function readPart(source: string, linesBefore: number, survey: Survey): YamlDocument[] {
  const lineCounter = new LineCounter();
  const lineOf = (node: unknown) =>
    linesBefore + lineCounter.linePos(isNode(node) && node.range?.[0] || 0).line;
  const documents = parseAllDocuments(source, {
    schema: "failsafe",
    customTags: ["null"],
    resolveKnownTags: false,
    merge: true,
    // The library's check takes quadratic time; `Survey` has its own.
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  });
  const describe = ({ code, pos: [at] }: YAMLError) => {
    const { line } = lineCounter.linePos(Math.min(at, source.length - 1)),
      [from, to] = lineCounter.lineStarts.slice(line - 1, line + 1);
    const cause = /(^ *|[:-])\u00a0/.test(source.slice(from, to))
      ? "it has a no-break space; type an ordinary one"
      : CAUSES[code] ?? "check its indentation, and quote a value that holds a colon or starts with a sign";
    return `Line ${linesBefore + line} is not valid YAML: ${cause}.`;
  };
  return documents.flatMap((document): YamlDocument[] => {
    const { contents, errors: [fault] } = document;
    const watches = isMap(contents) && contents.items.find(({ key }) => /^watches$/i.test(String(key)));
    const watchLines = watches ? isSeq(watches.value) ? watches.value.items.map(lineOf) : [] : undefined;
    const about = { line: lineOf(contents), watchLines };
    const error = fault ? describe(fault) : survey.faultIn(contents, lineOf);
    if (error) return [{ ...about, error }];
    try {
      const value = document.toJS({ maxAliasCount: -1 });
      return value === null || value === "" ? [] : [{ ...about, value }];
    } catch {
      return [{ ...about, error: "A merge key (<<) names something that is not a mapping." }];
    }
  });
}

/** A node costs the parser hundreds of bytes, so a file is measured before any is built. */
function checkTokens(source: string): void {
  let tokens = 0, documents = 0, brackets = 0, dashes = 0;
  for (const token of new Lexer().lex(source)) {
    if (token === "---" || token === "...") [documents, brackets] = [documents + 1, 0];
    else if (token === "[" || token === "{") brackets++;
    else if (token === "]" || token === "}") brackets--;
    else if (token === "-" || token === "?") dashes++;
    else if (token === "\n") dashes = 0;
    checkCount(documents);
    if (brackets + dashes > MAX_DEPTH) throw tooDeep();
    if (++tokens > MAX_TOKENS) {
      throw unreadable("It is over the limit of about 200,000 lines of YAML. Split it into parts.");
    }
  }
}

function tooDeep(): Error {
  return unreadable(`It is nested deeper than the limit of ${MAX_DEPTH} levels.`);
}

/** Measures documents before their aliases are followed. */
class Survey {
  #size = 0;
  #aliases = 0;
  #anchors = new Map<string, number>();
  #fault: string | undefined;
  #lineOf = (_node: unknown) => 0;

  /** Throws if the file is past a limit. */
  faultIn(root: unknown, lineOf: (node: unknown) => number): string | undefined {
    this.#lineOf = lineOf;
    this.#anchors.clear();
    this.#fault = undefined;
    this.#visit(root, 0);
    return this.#fault;
  }

  #visit(node: unknown, depth: number): void {
    if (isPair(node)) return [node.key, node.value].forEach((part) => this.#visit(part, depth));
    if (!isNode(node)) return;
    if (depth > MAX_DEPTH) throw tooDeep();
    const start = this.#size;
    // Until its node has ended an anchor is unknown, which rules out cycles.
    if (node.anchor) this.#anchors.delete(node.anchor);
    this.#size += NODE_CHARS + (isScalar(node) ? String(node.value).length : 0);
    if (isAlias(node)) {
      const size = this.#anchors.get(node.source);
      if (size !== undefined) this.#size += size;
      else {this.#fault ??= `Line ${
          this.#lineOf(node)
        } has an alias with no anchor. Quote a value that starts with *.`;}
    }
    if (isMap(node)) this.#checkKeys(node.items.map(({ key }) => key));
    if (isCollection(node)) { for (const item of node.items) this.#visit(item, depth + 1); }
    if (node.anchor) this.#anchors.set(node.anchor, this.#size - start);
    if (node.anchor || isAlias(node)) this.#aliases++;
    if (this.#size > MAX_EXPANDED_CHARS || this.#aliases > MAX_ALIASES) {
      throw unreadable(
        "It is past the limit of 20,000 anchors and aliases, or of 32 MiB with them written out.",
      );
    }
  }

  #checkKeys(keys: unknown[]): void {
    const seen = new Set<unknown>();
    for (const key of keys.filter(isScalar)) {
      if (seen.has(key.value)) {
        this.#fault ??= `Line ${this.#lineOf(key)} repeats the key ${quoteKey(String(key.value))}. ` +
          "Is a - or a --- missing before it?";
      }
      seen.add(key.value);
    }
  }
}
