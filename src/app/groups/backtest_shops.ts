/** What a group of shops would have told under other rules. It goes by their recorded offers, as if none had failed. */
import { type Version, VERSION_TYPES } from "../../core/events.ts";
import { NO_DIFF } from "../../core/recorded/diff.ts";
import { rankFor, type ShownRank, showRank } from "../../core/recorded/importance.ts";
import type { ShopStanding } from "../../core/recorded/group.ts";
import type { Doubt } from "../../core/recorded/product.ts";
import { isoTime } from "../../core/times/time.ts";
import type { WatchState } from "../../core/watch_state.ts";
import { judgeShops, mayTouchBest } from "../../kinds/group/judge_shops.ts";
import { rulesIn, type Shop } from "../../kinds/group/shop.ts";
import { firstStanding, offerIn } from "../../kinds/group/standings.ts";
import { shopName, titleOf } from "../../kinds/group/wording.ts";
import { describeDoubt, doubtsBetween, type ReadProduct } from "../../kinds/product/doubts.ts";
import { describeProduct } from "../../kinds/product/wording.ts";
import type { Reader } from "../../store/store.ts";
import type { BacktestStep } from "../history/backtest_step.ts";
import type { VersionEvent } from "../history/versions.ts";
import { shopsOf } from "./offers.ts";

/** A step for each change at any shop, oldest first. `edited` is one of the shops, with the rules to try. */
export function backtestShops(tx: Reader, edited: WatchState): BacktestStep[] {
  const group = edited.spec.group!;
  const states = new Map([...shopsOf(tx, group), edited].map((state) => [state.id, state]));
  const events = [...states.keys()].flatMap((id) => tx.log.ofWatch(id, VERSION_TYPES))
    .filter(({ data }) => data.version.product).sort((a, b) => a.seq - b.seq);
  const shops = new Map<number, Shop>(), doubts = doubtsIn(events);

  return [...Map.groupBy(events, ({ data }) => data.began).values()].flatMap((round) => {
    for (const event of round) shops.set(event.watch!, shopAfter(event, states.get(event.watch!)!, shops));
    const rules = [...states.values()].map(({ id, spec }) => (
      { ...spec, currency: shops.get(id)?.offer.currency ?? null }
    ));
    const alerts = new Map<number | null, ShownRank & { title: string }>();
    for (const [currency, some] of Map.groupBy(shops.values(), ({ offer }) => offer.currency)) {
      const own = rulesIn(currency, rules), { alert, best, standings } = judgeShops(some, own);
      for (const event of round) {
        const shop = some.find(({ id }) => id === event.watch), product = event.data.version.product!;
        const doubt = shop && doubts.get(event)?.find((doubt) => mayTouchBest(doubt, shop, best, own));
        if (!doubt) continue;
        const title = `${shop.offer.shop}: ${describeDoubt(doubt, product)}`;
        alerts.set(shop.id, { title, ...showRank(rankFor("offer_in_doubt")) });
      }
      if (alert) alerts.set(alert.cause.id, { title: titleOf(group, alert), ...showRank(alert.rank) });
      for (const shop of some) shop.judged = standings.get(shop.id)!;
    }
    return round.filter(isChange).map((event): BacktestStep => {
      const notification_seq = event.type === "changed" ? event.data.notification : null;
      const alert = alerts.get(event.watch), { offer } = shops.get(event.watch!)!;
      const [told, untold] = alert ? ["stays", "new"] as const : ["goes", "quiet"] as const;
      const gist = alert?.title ?? `${offer.shop}: ${describeProduct(offer)}`;
      return {
        ...{ version: event.seq, at: isoTime(event.at), notification_seq, ...NO_DIFF, gist, ...alert },
        outcome: notification_seq ? told : untold,
      };
    });
  });
}

/** The doubts that each change raised, against its shop's version before it. */
function doubtsIn(events: VersionEvent[]): Map<VersionEvent, Doubt[]> {
  const latest = new Map<number | null, Version>(), doubts = new Map<VersionEvent, Doubt[]>();
  const read = ({ product, signs }: Version): ReadProduct => ({ product: product!, side: signs?.side });
  for (const event of events) {
    const before = latest.get(event.watch), after = event.data.version;
    latest.set(event.watch, after);
    if (!before || !isChange(event)) continue;
    const isUpgraded = before.extractor !== after.extractor;
    doubts.set(event, doubtsBetween(read(before), read(after), before.prices ?? [], isUpgraded));
  }
  return doubts;
}

function isChange({ type }: VersionEvent): boolean {
  return type === "changed" || type === "changed_filtered";
}

function shopAfter(event: VersionEvent, { id, spec }: WatchState, shops: Map<number, Shop>): Shop {
  const { version } = event.data,
    offer = offerIn(version),
    earlier: ShopStanding | undefined = shops.get(id)?.judged;
  const goesOn = isChange(event) && earlier && (earlier.currency ?? offer.currency) === offer.currency;
  return {
    id,
    offer: {
      name: spec.name,
      shop: shopName(spec, spec.group!, version.product!.name),
      url: spec.url,
      ...offer,
    },
    judged: goesOn ? { ...earlier, currency: offer.currency } : firstStanding(version),
    newcomer: !goesOn,
    erring: false,
    converted: false,
  };
}
