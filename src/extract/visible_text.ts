import type { Line, Region } from "../core/snapshot.ts";
import { normalizeLine } from "../core/text.ts";
import { Lines } from "./refusals.ts";
import { regionOf } from "./regions.ts";

type Attributes = Record<string, string>;

const names = (list: string) => new Set(list.split(" "));
const NOT_RENDERED = names(
  "script style template title noscript noembed noframes iframe datalist rp audio video canvas desc metadata",
);
const BLOCKS = names(
  "address article aside blockquote br caption center dd details dialog dir div dl dt fieldset figcaption figure " +
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol optgroup option p " +
    "plaintext pre search section select summary table tbody text textarea tfoot thead tr ul xmp",
);
const PREFORMATTED = names("pre listing plaintext textarea xmp");
const HEADINGS = names("h1 h2 h3 h4 h5 h6 dt th caption legend summary");
const CONTROLS = names("a button input option");
/** All of the above for one element in one look-up, since this runs for every element of every page. */
const TRAITS = new Map(
  [...NOT_RENDERED, ...BLOCKS, ...HEADINGS, ...CONTROLS].map((name) => [name, traitsOf(name)]),
);
const NO_TRAITS = traitsOf("span");

function traitsOf(name: string) {
  const role: Line["role"] = HEADINGS.has(name) ? "heading" : CONTROLS.has(name) ? "control" : undefined;
  return {
    rendered: !NOT_RENDERED.has(name),
    block: BLOCKS.has(name),
    preformatted: PREFORMATTED.has(name),
    role,
  };
}

const HIDING_STYLE =
  /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))\s*(?:!\s*important\s*)?(?:;|$)/i;

/** Whether an element's own attributes hide it. */
function isHidden(name: string, attributes: Attributes): boolean {
  // Pages hide their whole body until a script has run, against flicker and framing.
  if (name === "body" || name === "html") return false;
  return attributes.hidden !== undefined || (name === "dialog" && attributes.open === undefined) ||
    (attributes.style !== undefined && HIDING_STYLE.test(attributes.style));
}

interface Open {
  name: string;
  block: boolean;
  region?: Region;
  role?: Line["role"];
  preformatted: boolean;
  link?: string;
}

/** Turns a stream of tags and text into the lines that a reader sees. Either HTML parser can feed it. */
export class VisibleText {
  readonly #lines = new Lines();
  readonly #open: Open[] = [];
  /** Elements open inside the outermost hidden one, itself included. */
  #hidden = 0;
  #line = "";
  /** Where the current line stands. */
  #place: Line = { text: "" };
  /** The fewest elements that were open at any time since the last text. */
  #shallowest = 0;
  /** Cell borders passed since the last text. */
  #borders = 0;
  /** A superscript has begun since the last text. */
  #raised = false;

  /** With `linkBase`, each link's absolute target follows its text. */
  constructor(private readonly linkBase?: string) {}

  get hiddenDepth(): number {
    return this.#hidden;
  }

  /** `chosen` is for an element that a selector named: somebody who asks for a title or a script gets it. */
  open(name: string, attributes: Attributes, chosen = false): void {
    const { rendered, block, preformatted, role } = TRAITS.get(name) ?? NO_TRAITS;
    if (this.#hidden > 0 || (!chosen && !rendered) || isHidden(name, attributes)) {
      this.#hidden++;
      return;
    }
    const outer = this.#open.at(-1);
    if (block) this.break();
    else if (name === "td" || name === "th") this.#borders++;
    else if (name === "sup") this.#raised = true;
    this.#open.push({
      name,
      block,
      region: regionOf(name, attributes, outer?.region),
      role: role === "heading" ? role : outer?.role ?? role,
      preformatted: preformatted || !!outer?.preformatted,
      link: name === "a" ? this.#linkTarget(attributes.href) : undefined,
    });
    if (name === "input" && /^(submit|button|reset)$/i.test(attributes.type ?? "")) {
      this.text(` ${attributes.value ?? ""} `);
    } else if (chosen && (name === "meta" || name === "input")) {
      this.text(attributes.content ?? attributes.value ?? "");
    }
  }

  close(): void {
    if (this.#hidden > 0) {
      this.#hidden--;
      return;
    }
    const element = this.#open.at(-1);
    if (element?.link) this.#append(` <${element.link}> `);
    if (element?.block) this.break();
    this.#open.pop();
    this.#shallowest = Math.min(this.#shallowest, this.#open.length);
  }

  text(text: string): void {
    if (this.#hidden > 0) return;
    if (!this.#open.at(-1)?.preformatted) return this.#append(text);
    text.split(/\r\n?|\n/).forEach((part, i) => {
      if (i > 0) this.break();
      this.#append(part);
    });
  }

  /** Ends the current line. */
  break(): void {
    this.#borders = 0;
    if (this.#line === "") return;
    this.#place.text = normalizeLine(this.#line);
    this.#lines.add(this.#place);
    this.#line = "";
  }

  finish(): Line[] {
    this.break();
    return this.#lines.all;
  }

  #append(text: string): void {
    if (this.#line === "" || this.#borders > 0) {
      if (!/\S/.test(text)) return;
      if (this.#line === "") this.#startLine();
      else this.#line += " | ".repeat(this.#borders);
      this.#borders = 0;
    }
    // $89<sup>99</sup> is not $8999.
    if (this.#raised && /^\d/.test(text) && /\d/.test(this.#line.at(-1) ?? "")) this.#line += " ";
    this.#raised = false;
    this.#line += text;
    const element = this.#open.at(-1), place = this.#place;
    if ((element?.region !== place.region || element?.role !== place.role) && /\S/.test(text)) {
      // A share button at the start of a line must not lend its region to the price that follows it.
      if (element?.region !== place.region) place.region = undefined;
      if (element?.role !== place.role) place.role = undefined;
    }
    this.#shallowest = this.#open.length;
  }

  #startLine(): void {
    const element = this.#open.at(-1), depth = this.#shallowest;
    const tag = this.#open[depth - 1]?.name === "ol" ? "ol" : this.#open[depth]?.name;
    this.#place = { text: "", region: element?.region, depth, tag, role: element?.role };
  }

  #linkTarget(href: string | undefined): string | undefined {
    if (this.linkBase === undefined || href === undefined || href.startsWith("#")) return undefined;
    const url = URL.parse(href, this.linkBase);
    if (!url || url.protocol === "javascript:" || url.protocol === "data:") return undefined;
    // An e-mail address that a CDN masks gets a new key on each load.
    if (url.pathname.endsWith("/email-protection")) url.hash = "";
    return url.href;
  }
}
