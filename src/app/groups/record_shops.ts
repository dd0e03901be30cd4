/**
 * Records checks of a group's shops, and judges the group once for them all. That happens inside the transaction, on what
 * the store holds then, so two processes can neither lose a drop nor both tell it.
 */
import { showDiff } from "../../change/shown_diff.ts";
import type { Draft } from "../../core/events.ts";
import { notified } from "../../core/notices.ts";
import { showRank } from "../../core/recorded/importance.ts";
import type { ShopOffer } from "../../core/recorded/group.ts";
import type { Ruling, Silence, Verdict } from "../../core/recorded/verdict.ts";
import { type GroupOutcome, judgeShops, mayTouchBest } from "../../kinds/group/judge_shops.ts";
import { type GroupRules, inOrder, rulesIn, type Shop } from "../../kinds/group/shop.ts";
import { askingPrice } from "../../kinds/group/standings.ts";
import { notesOn, priceAt, titleOf } from "../../kinds/group/wording.ts";
import { limitsPassed, NO_RULE_FIRED } from "../../kinds/number_rules.ts";
import { MAX_CURRENCIES } from "../../kinds/product/prices.ts";
import { describeProduct } from "../../kinds/product/wording.ts";
import type { Writer } from "../../store/store.ts";
import { canonicalJson } from "../../util/hash.ts";
import { count } from "../../util/text.ts";
import type { Advise } from "../advice.ts";
import { type Look, weighedIn } from "../checking/look.ts";
import { decideOn, record, type Recorded } from "../checking/record.ts";
import { offerOf, shopsOf } from "./offers.ts";
import { type Member, memberOf } from "./shops.ts";

/** An alert lists so many shops, the cheapest first. */
const MAX_OFFERS = 20;
const SEEN_EARLIER =
  "This change was seen earlier, while a cheaper shop that could not be checked still counted.";

/** One currency's shops, and what they come to. */
interface Judged extends GroupOutcome {
  shops: Shop[];
  rules: GroupRules;
  /** What its alert says. */
  told?: Required<Pick<Ruling, "news" | "notes" | "rules" | "rank">>;
}

/** `looks` are of shops of `group`, one each. Gives their results in the same order. */
export function recordShops(
  tx: Writer,
  group: string,
  looks: Look[],
  began: number,
  advise: Advise,
): Recorded[] {
  const members = shopsOf(tx, group).map((state) => {
    const look = looks.find((look) => look.state.id === state.id);
    const events = look && decideOn(tx, look, began).decision.events;
    const isChange = events?.some(({ type }) => type === "changed");
    const otherProduct = !!isChange && !!verdictIn(look!)?.otherProduct;
    return memberOf(tx, state, began, events && { events, otherProduct });
  });
  const currencies = judgeCurrencies(tx, members, began);
  const standings = members.flatMap((member) => standingEvent(member, currencies) ?? []);
  if (standings.length > 0) tx.append(...standings);

  const recorded = looks.map((look) => {
    const member = members.find(({ shop }) => shop?.id === look.state.id);
    if (!member) return record(tx, look, began, advise);
    const shop = member.shop!, judged = currencies.find(({ shops }) => shops.includes(shop))!;
    const verdict = verdictIn(look),
      ruling = verdict && !member.isNew ? rulingOn(shop, verdict, judged) : undefined;
    const { result, overtaken } = record(tx, look, began, advise, ruling);
    if (result.status === "baseline_created") {
      result.notes = [...firstNotes(shop, judged), ...result.notes ?? []];
    }
    return { result, overtaken };
  });
  for (const judged of currencies) tellLate(tx, judged, looks, recorded);
  return recorded;
}

function verdictIn(look: Look): Verdict | undefined {
  const assessment = weighedIn(look)?.assessment;
  return assessment && "verdict" in assessment ? assessment.verdict : undefined;
}

function judgeCurrencies(tx: Writer, members: Member[], now: number): Judged[] {
  const setRules = members.map(({ after, shop }) => ({
    ...after.spec,
    currency: shop?.offer.currency ?? null,
  }));
  const offers = members.map(({ after, shop }) => shop?.offer ?? offerOf(tx, after, now));
  const tags = [...new Set(members.flatMap(({ after }) => after.spec.tags ?? []))];
  const byCurrency = Map.groupBy(members.flatMap(({ shop }) => shop ?? []), ({ offer }) => offer.currency);
  return [...byCurrency].map(([currency, shops]) => {
    const rules = rulesIn(currency, setRules), outcome = judgeShops(shops, rules), { alert } = outcome;
    if (!alert) return { ...outcome, shops, rules };
    const { spec, baseline } = members.find(({ before }) => before.id === alert.cause.id)!.after;
    const isOwn = (offer: ShopOffer) => Number(offer.currency === currency);
    const shown = inOrder(offers).sort((a, b) => isOwn(b) - isOwn(a)).slice(0, MAX_OFFERS);
    const news = {
      title: titleOf(spec.group!, alert),
      product: baseline!.product,
      best: alert.best?.offer ?? null,
      offers: shown,
      group_tags: tags.length > 0 ? tags : undefined,
    };
    return {
      ...outcome,
      shops,
      rules,
      told: { news, notes: notesOn(alert, shops, shown), rules: alert.fired, rank: alert.rank },
    };
  });
}

/** It goes before the observations, since a new baseline that follows must have the last word. */
function standingEvent({ before, shop, others }: Member, currencies: Judged[]): Draft | undefined {
  const standing = currencies.map(({ standings }) => standings.get(before.id)).find(Boolean);
  if (!shop || !standing || !before.baseline) return undefined;
  const standings = [standing, ...others].slice(0, MAX_CURRENCIES);
  if (canonicalJson(standings) === canonicalJson(before.standings)) return undefined;
  return { type: "offer_judged", watch: before.id, data: { standings } };
}

/** What the group makes of one shop's change. */
function rulingOn(shop: Shop, own: Verdict, judged: Judged): Ruling | undefined {
  const { alert, told } = judged;
  if (told && alert?.cause.id === shop.id) {
    return { ...told, silenced: undefined, notes: [...told.notes, ...own.notes] };
  }
  const isInDoubt = own.doubts?.some((doubt) => mayTouchBest(doubt, shop, judged.best, judged.rules));
  return own.silenced || own.tellsOfParts || isInDoubt ? undefined : { silenced: whySilent(shop, judged) };
}

function whySilent(shop: Shop, { alert, best }: Judged): Silence {
  if (alert && [alert.best?.id, alert.was?.id].includes(shop.id)) {
    return { code: "already_told", reason: `the group's alert from ${alert.cause.offer.shop} tells of it` };
  }
  if (!best || best.id === shop.id) return NO_RULE_FIRED;
  return { code: "not_cheapest", reason: `the group's best offer is ${priceAt(best.offer)}` };
}

/** Where a shop stands at its first check, which brings no alert. */
function firstNotes(shop: Shop, { best, shops, rules }: Judged): string[] {
  const isBest = best?.id === shop.id, among = `the group's ${count(shops.length, "shop")} in this currency`;
  const place = !best
    ? `None of ${among} has it in stock.`
    : isBest
    ? `This is the cheapest of ${among}.`
    : `The cheapest of ${among} is ${priceAt(best.offer)}.`;
  return [
    ...shops.length > 1 ? [place] : [],
    ...(isBest ? limitsPassed(rules.price, askingPrice(shop.offer)!) : [])
      .map((rule) => `To begin with, the price is already ${rule}.`),
    ...isBest && rules.stock.includes("in") && shop.offer.availability === "in_stock"
      ? ["To begin with, it is already in stock."]
      : [],
  ];
}

/** An alert for a change that was recorded earlier, while a cheaper shop's checks had begun to fail. */
function tellLate(tx: Writer, { alert, told }: Judged, looks: Look[], recorded: Recorded[]): void {
  if (!alert || !told) return;
  const own = recorded[looks.findIndex(({ state }) => state.id === alert.cause.id)];
  if (own?.result.status === "changed") return;
  const state = tx.watches.byId(alert.cause.id)!, seq = tx.inbox.highWater() + 1;
  const { news, notes, rules } = told, { judged, offer } = alert.cause;
  const diff = { removed: [describeProduct(judged)], added: [describeProduct(offer)], truncated: false };
  const remarks = [...notes, SEEN_EARLIER];
  tx.append(notified(state, seq, {
    ...news,
    ...diff,
    kind: "changed",
    excerpt: news.title,
    new_hash: state.baseline!.hash,
    notes: remarks,
    rank: alert.rank,
    rules: rules.length > 0 ? rules : undefined,
  }));
  // Its own shop may not have been checked. Then the check that brought it out carries it.
  const carrier = own ?? recorded.find(({ result }) => !result.title) ?? recorded[0]!, { result } = carrier;
  const isQuiet = result.status === "unchanged" || result.status === "changed_filtered";
  carrier.result = {
    ...result,
    ...!result.title &&
      { ...showDiff(diff), ...showRank(alert.rank), title: news.title, best: news.best, offers: news.offers },
    ...isQuiet && { status: "changed", reason: undefined, reason_code: undefined, matching_terms: [] },
    notification_seq: isQuiet ? seq : result.notification_seq ?? seq,
    notes: [...result.notes ?? [], ...isQuiet ? remarks : [`Notification ${seq} tells: ${news.title}`]],
  };
}
