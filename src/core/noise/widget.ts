/**
 * Cookie banners, pop-ups, share bars and breadcrumbs. A name in the markup is not enough, since wrappers and
 * policies carry such names too: the widget has to come or go whole, read like one, and state no fact.
 */
import { type Line, type Region, textOf } from "../snapshot.ts";
import { similarity } from "../word_diff.ts";
import { hasDiscount, hasFact, hasMoney, hasSale, hasTrade, hasTrouble } from "./facts.ts";
import { type Findings, runsOf, type Side, type Sides, unexplained } from "./sides.ts";
import { anyOf, lazy, mentions, plain, wordCount } from "./words.ts";

const ANSWERS =
  "accept*, i accept, agree, i agree, allow*, reject*, decline, deny, got it, ok, okay, i understand, " +
  "akzeptieren, zustimmen, ablehnen, verstanden, einverstanden, j'accepte, refuser, acept*, rechazar, entendido, aceit*, " +
  "rejeitar, entendi, accett*, rifiut*, akkoord, weigeren, z?a?akceptuj*, zgadzam się, odrzuć, принять, принимаю, согласен, " +
  "понятно, kabul*, reddet, 同意*, 承諾, 拒否, 接受, 拒绝, 동의, 수락, 허용";
const hasAnswer = mentions(ANSWERS);
const hasCookies = mentions("cookie*, ciastecz*, куки, çerez*, クッキー, 쿠키");
const hasConsent = mentions(
  "privacy, consent*, tracking, datenschutz, einwilligung, vie privée, privacidad*",
);
const asksSomething = mentions(
  "newsletters?, subscri*, sign[ -]?up, (?:sign|log) in to, join, mailing list, inbox, your e-?mail, survey, feedback",
  "no,? thanks?, not now, maybe later, before you go, free (?:guide|e-?book|trial), our app, the app, chat, need help, can we help, notifications, ad ?block*, donat*",
  "abonn*, anmelden, umfrage, nein,? danke, inscri*, non,? merci, suscr*, boletín, no,? gracias, assin*, inscreva*",
  "iscri*, nieuwsbrief, aanmelden, zapisz*, подпи[сш]*, рассылк*, abone*, bülten*, メルマガ, 登録, 購読, 订阅, 구독, 뉴스레터",
);
const SHARE =
  "share, tweet, teilen, partager, compartir, compartilhar, partilhar, condividi, delen, udostępnij, " +
  "поделиться, paylaş, シェア(?:する)?, 分享, 공유(?:하기)?";
const shareButton = lazy(() =>
  new RegExp(
    `^(?:${
      anyOf(SHARE)
    }(?: this(?: page| article| post)?| (?:on|via|auf|sur|en|no|su|op|na) \\w+)?:? ?){1,8}$|^tweets (?:by|from) \\S+$`,
  )
);

const BEYOND_AN_OFFER = /\d[:/]\d|\d\.\d\d?\.|\b(?:by|until|before|on) (?:\w+ )?\d|hiring/;
const MAX_WIDGET_LINES = 400;
const MAX_WIDGET_CHARS = 20_000;
const MAX_BANNER_LINES = 8;
const MAX_BUTTON_WORDS = 8;
const MAX_NOTICE_CHARS = 400;
const MAX_WIDGETS = 20;
/** Boxes that share this much of their words are one box. */
const SAME_BOX = 0.4;

/** Adds the lines of widgets that came or went to `found`. */
export function findWidgets(sides: Sides, found: Findings): void {
  // With nothing else on the page, the widget is what is being watched.
  if (sides.some(({ lines, changed }) => lines.length === changed.size)) return;
  const [gone, come] = [wholeBlocks(sides[0], sides[1]), wholeBlocks(sides[1], sides[0])];
  for (const [blocks, others] of [[gone, come], [come, gone]] as const) {
    for (const block of blocks) {
      const kind = kindOf(block);
      // A box that took another's place may be the same box with other words.
      const edited = others.some((other) =>
        other[0]!.region === block[0]!.region &&
        (block.length === 1 || similarity(textOf(other), textOf(block)) >= SAME_BOX)
      );
      if (!kind || edited) continue;
      for (const line of block) found.set(line, [kind]);
    }
  }
  for (const side of sides) {
    for (const run of runsOf(unexplained(side, found))) findUnnamed(run.map((at) => side.lines[at]!), found);
  }
}

const WIDGETS = new Set<Region | undefined>(["consent", "popup", "signup", "share", "breadcrumb"]);

/** The runs of lines in one widget's region that have no line in common with that region on the other side. */
function wholeBlocks({ lines, changed }: Side, other: Side): Line[][] {
  const name = ({ region, text }: Line) => `${region} ${text}`;
  const stayed = lazy(() =>
    new Set(other.lines.filter((line, at) => WIDGETS.has(line.region) && !other.changed.has(at)).map(name))
  );
  const blocks: Line[][] = [];
  let to = 0;
  for (const at of changed) {
    const { region } = lines[at]!;
    if (at < to || !WIDGETS.has(region)) continue;
    let from = at;
    while (lines[from - 1]?.region === region) from--;
    for (to = at; lines[to]?.region === region;) to++;
    const block = lines.slice(from, to);
    const whole = block.every((line, i) => changed.has(from + i) || !stayed().has(name(line)));
    if (whole && isSmall(block) && blocks.push(block) === MAX_WIDGETS) break;
  }
  return blocks;
}

function isSmall(block: Line[]): boolean {
  return block.length <= MAX_WIDGET_LINES &&
    block.reduce((sum, { text }) => sum + text.length, 0) <= MAX_WIDGET_CHARS;
}

function kindOf(block: Line[]): string | undefined {
  const { region } = block[0]!;
  const texts = block.map(({ text }) => plain(text)), all = texts.join("\n");
  if (region === "breadcrumb") {
    return block.length <= MAX_BANNER_LINES && !/\d[.,]\d/.test(all) && !statesNews(texts)
      ? "breadcrumb"
      : undefined;
  }
  if (region === "share") {
    const short = texts.every((text) => wordCount(text) <= MAX_BUTTON_WORDS && !/[.。]$/.test(text));
    return short && !hasFact(all.replace(/\d[.,]\d ?[km]\b/g, "")) && !hasDiscount(all)
      ? "share widget"
      : undefined;
  }
  if (hasCookies(all) || (region === "consent" && hasConsent(all))) {
    // A policy's new section on cookies asks for no answer.
    const notice = all.length <= MAX_NOTICE_CHARS &&
      (block.some(({ role }) => role === "control") ||
        (region === "consent" && block.every(({ role }) => role !== "heading")));
    const asks = notice || block.some((line, i) => isAnswer(line, texts[i]!));
    return asks && !statesNews(texts) ? "cookie banner" : undefined;
  }
  const solicits = region === "signup" || (region === "popup" && asksSomething(all));
  // The offer itself promises discounts, releases and events. Anywhere else in the box, they are news.
  const isNews = (text: string, i: number) => {
    const plainly = hasTrouble(text) || hasSale(text) || hasMoney(text);
    if (block[i]!.role === "control") return plainly;
    return asksSomething(text) ? plainly || hasTrade(text) || BEYOND_AN_OFFER.test(text) : hasFact(text);
  };
  return solicits && !texts.some(isNews) ? "pop-up" : undefined;
}

/** A banner's own wording is full of "available", "sale of data" and "until", so those lines need more. */
function statesNews(texts: string[]): boolean {
  return texts.some((text) =>
    hasMoney(text) || /\d ?%/.test(text) ||
    (!hasCookies(text) && !hasConsent(text) && !/personal|data/.test(text) && wordCount(text) > 1 &&
      (hasTrouble(text) || hasTrade(text) || hasSale(text)))
  );
}

function isAnswer({ role }: Line, text: string): boolean {
  if (role === "heading") return false;
  // Buttons that follow the text, or each other, with no space run together with it.
  const end = text.slice(-40).split(/[.!。]/).at(-1)!;
  const short = role === "control" || (end !== "" && wordCount(end) <= (end === text ? 3 : 4));
  return short && (hasAnswer(end) || /accept|reject|akzeptieren|accepter|aceptar/.test(end));
}

/** Widgets that only their words give away: from a line on cookies to the buttons that answer it. */
function findUnnamed(run: Line[], found: Findings): void {
  if (!isSmall(run)) return;
  const texts = run.map(({ text }) => plain(text));
  texts.forEach((text, i) => {
    if (shareButton().test(text)) found.set(run[i]!, ["share widget"]);
  });
  const from = texts.findIndex((text, i) => run[i]!.region !== "main" && hasCookies(text));
  if (from === -1) return;
  let to = from + 1;
  while (
    to < run.length &&
    (hasCookies(texts[to]!) || run[to]!.role === "control" || isAnswer(run[to]!, texts[to]!))
  ) to++;
  const last = run.slice(from, to).findLastIndex((line, i) =>
    isAnswer(line, texts[from + i]!) || (line.role === "control" && hasCookies(texts[from + i]!))
  );
  const banner = run.slice(from, from + last + 1);
  const asks = banner.some((line, i) => isAnswer(line, texts[from + i]!));
  if (run[from - 1]?.role === "heading" && hasConsent(texts[from - 1]!)) banner.push(run[from - 1]!);
  if (!asks || banner.length > MAX_BANNER_LINES || statesNews(texts.slice(from, from + last + 1))) return;
  for (const line of banner) found.set(line, ["cookie banner"]);
}
