/**
 * The kinds of watch, and their pages.
 *
 * - `start(dice)` gives a page's first `content`, the `traits` that it keeps, and the `options` that its watch needs.
 * - `render(content, request)` gives the answer. `request` has the page, its `query`, `language`, `time` and `nth`.
 * - `changes` are what the site can do to a content. The `words`, `later` words and `figure` of a content are planted.
 * - `rereadings` are options that have the watch read the same response in another way.
 * - With `onlyNews`, a word that goes is not told, nor one that comes back. With `wordless`, an alert names no words.
 */
import { encode } from "fast-png";
import { pdf } from "../support/pdf.js";
import { feedOf, listPage, productPage } from "../support/things.js";
import { stock } from "./blindness.js";
import { clockLine, sayingOf, sentenceOf, STANDING, weatherLine } from "./prose.js";

const typed = (type, body) => ({ headers: { "content-type": type }, body });
const some = (dice, count = 2) => Array.from({ length: count }, () => dice.word());
const paragraphs = (lines) => lines.filter(Boolean).map((line) => `<p>${line}</p>`).join("");

function replace({ words }, dice) {
  words[dice.between(0, words.length - 1)] = dice.word();
}

function add({ words }, dice) {
  words.unshift(dice.word());
}

function drop({ words }, dice) {
  if (words.length > 1) words.splice(dice.between(0, words.length - 1), 1);
}

function recount(content, dice) {
  content.figure = dice.figure();
}

const LINE_CHANGES = [replace, replace, add, drop];

/** A page's noise, with the options that may be set against it. Under those that are `sure`, it may never alert. */
const NOISES = [
  { weight: 6, options: {} },
  { weight: 2, options: { noise: "auto" } },
  { weight: 1, noise: "clock", options: {} },
  { weight: 1, noise: "clock", sure: true, options: { noise: "auto" } },
  { weight: 1, noise: "clock", sure: true, options: { ignore: ["generated at"] } },
  { weight: 1, noise: "clock", sure: true, options: { mask: ["/\\d[-\\d :]{18}/"] } },
  { weight: 3, noise: "weather", options: {} },
  { weight: 1, noise: "saying", options: {} },
  { weight: 1, noise: "saying", options: { noise: "auto" } },
  { weight: 2, noise: "saying beside", options: { noise: "auto" } },
];

function startText(dice, options) {
  const { noise, sure, options: against } = dice.weighted(NOISES);
  return {
    content: { words: some(dice), figure: dice.figure() },
    traits: { noise, noisy: !!noise && !sure, translated: dice.chance(0.5) },
    options: { ...options, ...against },
  };
}

/** `more` is markup within the part that is watched, and `outside` markup beyond it. */
function textPage({ words, figure }, { page, language, time, nth }, { more = "", outside = "" } = {}) {
  const { noise, translated } = page.traits;
  const [first, second, last] = STANDING[translated ? language : "en"];
  const sentences = words.map(sentenceOf);
  if (noise === "saying beside") sentences.push(`${sayingOf(nth)} ${sentences.pop()}`);
  const restless =
    { clock: clockLine(time + nth * 1000), saying: sayingOf(nth), weather: weatherLine(nth) }[noise];
  return `<!doctype html><title>Conditions</title><main id="part${page.layout}"><h1>Conditions of use</h1>${
    paragraphs([first, ...sentences, second, `Cases: ${figure}`, last, restless])
  }<p>See <a href="/imprint">our imprint</a> for the address.</p>${more}
  <aside><p>Visitors may park behind the building.</p></aside></main>${outside}`;
}

const TEXT_REREADINGS = [{ exclude: ["aside"] }, { links: true }, { encoding: "utf-8" }];

const text = {
  name: "text",
  weight: 3,
  start: (dice) => startText(dice, {}),
  render: textPage,
  changes: [...LINE_CHANGES, recount],
  rereadings: [...TEXT_REREADINGS, { target: "main" }],
  mutable: true,
};

const part = {
  name: "part",
  weight: 3,
  start: (dice) => startText(dice, { target: "#part0" }),
  render: (content, request) =>
    textPage(content, request, { outside: `<footer>This is visit number ${request.nth}.</footer>` }),
  changes: [...LINE_CHANGES, recount],
  rereadings: TEXT_REREADINGS,
  targetOf: (layout) => `#part${layout}`,
  heading: "Conditions of use",
  mutable: true,
};

function dropPart(content) {
  content.words = [];
}

/** A section that is watched by name. Its heading has the first word, so it is often renamed; without words it is gone. */
const named = {
  name: "named",
  weight: 3,
  start: (dice) => ({ content: { words: some(dice) }, options: { part: ["rules on"], allow_missing: true } }),
  render({ words: [first, ...rest] }, { nth }) {
    const others = ["Opening hours", "Fire drill", "Lost property"].slice(nth % 3)
      .map((title) => [title, paragraphs([STANDING.de[0], `This is visit number ${nth}.`])]);
    const own = `${
      paragraphs([...STANDING.en, ...rest.map(sentenceOf)])
    }<h3>Parking</h3><p>Behind the building.</p>`;
    const sections = [...others, ...first ? [[`Rules on ${first}`, own]] : [], [
      "Imprint",
      "<p>We are in Leeds.</p>",
    ]];
    return `<!doctype html><title>House rules</title><h1>The house</h1>${
      sections.map(([title, body], at) => `<div class="s${nth}"><h2>${at + 1}. ${title}</h2>${body}</div>`)
        .join("")
    }`;
  },
  changes: [add, add, drop, dropPart, (content, dice) => content.words.push(dice.word())],
  rereadings: [{ exclude_part: ["parking"] }, { encoding: "utf-8" }],
};

/** A block with no heading, watched by its first and last words. Its class, its place and its neighbours' figures vary. */
const passage = {
  name: "passage",
  weight: 2,
  start: (dice) => ({ content: { words: some(dice) }, options: { part: ["Guests must … at the desk"] } }),
  render({ words }, { nth }) {
    const own = paragraphs(["Guests must sign the book.", ...words.map(sentenceOf), "Keys are at the desk."]);
    return `<!doctype html><title>House rules</title><h1>The house</h1>${
      paragraphs(STANDING.de.slice(nth % 3))
    }
      <p>This is visit number ${nth}.</p><div class="s${nth}">${own}</div>${paragraphs(STANDING.en)}`;
  },
  changes: [add, add, drop],
  rereadings: [{ encoding: "utf-8" }],
};

const json = {
  name: "json",
  weight: 2,
  start: (dice) => ({ content: { words: some(dice) }, options: { target: "$.part0" } }),
  render: ({ words }, { page, nth }) =>
    typed(
      "application/json",
      JSON.stringify({
        served: nth,
        [`part${page.layout}`]: { office: "north", rules: words.map(sentenceOf) },
      }),
    ),
  changes: LINE_CHANGES,
  rereadings: [{ type: "json" }],
  targetOf: (layout) => `$.part${layout}`,
  /** Each line starts with its path, so another target gives other lines. */
  showsTarget: true,
};

const FORMATS = {
  csv: (lines) => typed("text/csv", ["Office,Rule", ...lines.map((line) => `north,"${line}"`)].join("\n")),
  text: (lines) => typed("text/plain; charset=utf-8", lines.join("\n")),
  xml: (lines) =>
    typed("application/xml", `<rules>${lines.map((line) => `<rule>${line}</rule>`).join("")}</rules>`),
  pdf: (lines) => typed("application/pdf", pdf(...lines)),
};

const document = {
  name: "document",
  weight: 2,
  start: (dice) => ({ content: { words: some(dice) }, traits: { format: dice.pick(Object.keys(FORMATS)) } }),
  render: ({ words }, { page }) => FORMATS[page.traits.format]([...STANDING.en, ...words.map(sentenceOf)]),
  changes: LINE_CHANGES,
  rereadings: [{ encoding: "utf-8" }],
};

const entryOf = (word) => [`Opening for a ${word} engineer`, `/openings/${word}`];

const feed = {
  name: "feed",
  weight: 2,
  start: (dice) => ({ content: { words: some(dice) } }),
  render: ({ words }) => feedOf(words.map((word) => [...entryOf(word), "Fri, 03 Jan 2031 10:00:00 GMT"])),
  changes: [add, add, replace, drop],
  rereadings: [{ alert_edited: true }, { type: "feed" }],
  onlyNews: true,
};

/** The items that every list keeps on its first page and on its second. */
const LASTING = [["night", "harbour", "senior"], ["junior", "travelling", "chief"]];

function addLater({ later }, dice) {
  later?.unshift(dice.word());
}

function pushBack({ words, later }) {
  if (later && words.length > 1) later.unshift(words.pop());
}

const list = {
  name: "list",
  weight: 3,
  start(dice) {
    const paged = dice.chance(0.6);
    return {
      content: { words: some(dice), later: paged ? some(dice, 1) : undefined },
      traits: { linksInHeader: dice.chance(0.4) },
      options: { type: "list", ...paged && { pages: 2 } },
    };
  },
  render({ words, later = [] }, { query, page }) {
    if (query.has("page")) return listPage([...later, ...LASTING[1]].map(entryOf));
    const body = listPage([...words, ...LASTING[0]].map(entryOf));
    return page.traits.linksInHeader
      ? { headers: { link: '<?page=2>; rel="next"' }, body }
      : `${body}<a rel="next" href="?page=2">Next</a>`;
  },
  changes: [add, add, replace, drop, addLater, pushBack],
  rereadings: [{ item: "li" }, { target: "main" }, { exclude: ["aside"] }, { pages: 3 }],
  onlyNews: true,
};

function addDear({ dear }, dice) {
  dear.unshift(dice.word());
}

function cheapen({ words, dear }) {
  if (dear.length > 0) words.unshift(dear.pop());
}

/** A list with a limit. Its `words` are the items under the limit, and none of the `dear` ones may be told. */
const offers = {
  name: "offers",
  weight: 3,
  start: (dice) => ({
    content: { words: some(dice), dear: some(dice, 3) },
    traits: { shownCheap: new Set() },
    options: { type: "list", ...dice.pick([{ where: ["price < 50"] }, { when_price: ["<50"] }]) },
  }),
  render({ words, dear }, { page: { traits: { shownCheap } } }) {
    // Where answers alternate, an item leaves and does not grow dear again: a second fall would rightly be told.
    words.forEach((word) => shownCheap.add(word));
    const at = (price) => (word) => [...entryOf(word), `€${price}`];
    return listPage([
      ...words.map(at(40)),
      ...[...dear.filter((word) => !shownCheap.has(word)), ...LASTING[0]].map(at(60)),
    ]);
  },
  changes: [add, addDear, cheapen, cheapen, drop],
  rereadings: [{ item: "li" }, { target: "main" }, { exclude: ["aside"] }],
  onlyNews: true,
};

function reprice(content, dice) {
  content.words = [dice.price()];
}

const product = {
  name: "product",
  weight: 2,
  start: (dice) => ({
    content: { words: [dice.price()] },
    options: dice.pick([{ type: "product" }, { when_price: ["any"] }]),
  }),
  render: ({ words: [price] }) => productPage({ price: Number(price) }),
  changes: [reprice],
  rereadings: [{ encoding: "utf-8" }],
};

const picture = {
  name: "picture",
  weight: 1,
  start: (dice) => ({ content: { words: some(dice, 1) }, options: { compare: "pixels" } }),
  /** Each bit of the word is a black or a white square. */
  render({ words: [word] }) {
    const side = 4, width = 8 * side, height = word.length * side;
    const data = Uint8Array.from({ length: width * height }, (_, at) => {
      const row = Math.floor(at / width / side), column = Math.floor(at % width / side);
      return (word.charCodeAt(row) >> column) & 1 ? 0 : 255;
    });
    return typed("image/png", encode({ width, height, data, channels: 1 }));
  },
  changes: [replace],
  rereadings: [],
  wordless: true,
};

/** A page that a section follows. The section makes its watch. */
export const member = {
  name: "member",
  start: (dice) => ({ content: { words: some(dice), figure: dice.figure() } }),
  render: textPage,
  changes: [...LINE_CHANGES, recount, recount],
  mutable: true,
};

const section = {
  name: "section",
  weight: 3,
  start: (dice) => ({
    content: { words: some(dice), figure: dice.figure(), links: [] },
    traits: { linksDifferIn: dice.pick(["path", "word", "word", "page", "ref"]) },
    options: { follow: ["annex"] },
  }),
  render(content, request) {
    // A link with its word in its address has no text, so only the section can tell of it.
    const links = content.links.map(({ word, address }) =>
      `<li><a href="${address}">${address.includes(word) ? "" : `Annex on ${word}`}</a></li>`
    );
    return textPage(content, request, { more: `<ul>${links.join("")}</ul>` });
  },
  changes: LINE_CHANGES,
  rereadings: [
    { exclude: ["aside"] },
    { encoding: "utf-8" },
    { follow: ["annex", "appendix"] },
    { follow_depth: 2 },
    { follow_max: 20 },
    { follow_hosts: ["example.com"] },
  ],
};

export const KINDS = [
  text,
  part,
  named,
  passage,
  json,
  document,
  feed,
  list,
  offers,
  product,
  picture,
  section,
  stock,
];
