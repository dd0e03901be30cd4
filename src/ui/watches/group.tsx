/** A watch's group: a product's shops in one chart and one table, or a search's other lists. */
import type { ComponentChildren, JSX } from "preact";
import type { ShopOffer } from "../../core/recorded/group.ts";
import { formatPrice } from "../../core/recorded/product.ts";
import { shownName } from "../../core/titles.ts";
import { plotPrices, type PriceSeries, VIEW_BOX } from "../../kinds/product/price_plot.ts";
import { count } from "../../util/text.ts";
import { Card, PageLink } from "../parts/screen.tsx";
import type { WatchInFull } from "../state/api.ts";
import { mayChange } from "../state/live.ts";
import { AddShop } from "./add_shop.tsx";
import { DateAxis, dateWords, Prices } from "./prices.tsx";

type Member = NonNullable<WatchInFull["in_group"]>["members"][number];

/** As many as `prices.css` has. */
const COLOURS = 8;
const LEFT_OUT: Record<NonNullable<ShopOffer["left_out"]>, string> = {
  unread: "Not read yet",
  paused: "Paused, so left out",
  failing: "Failing, so left out",
  overdue: "Overdue, so left out",
};

/** A product's prices: at all of its group's shops, or else at its own. */
export function Offers({ watch }: { watch: WatchInFull }): ComponentChildren {
  const shops = watch.in_group?.members.filter(({ offer }) => offer) ?? [];
  const add = mayChange.value && !watch.removed && <AddShop watch={watch} />;
  if (shops.length < 2) return watch.prices && <Prices history={watch.prices} action={add} />;

  // A shop keeps its colour when its place in the table changes.
  const ids = shops.filter(({ prices }) => prices).map(({ id }) => id).sort((a, b) => a - b);
  const colourOf = ({ id }: Member) => ids.includes(id) ? `shop-${ids.indexOf(id) % COLOURS}` : "";
  const best = shops.filter(({ best }) => best).map(({ offer }) => offer!);
  return (
    <Card title={`${watch.group} at ${count(shops.length, "shop")}`} aside={add}>
      <div class="prices">
        {best.map(({ price, currency, shop }) => (
          <p key={currency} class="now">
            <b>{formatPrice(price!, currency)}</b>{" "}
            <span>
              at <bdi>{shop}</bdi>
            </span>
          </p>
        ))}
        {best.length === 0 && <p class="now">No shop is known to have it in stock.</p>}
        {[...new Set(shops.map(({ offer }) => offer!.currency))].map((currency) => (
          <Chart key={currency} currency={currency} shops={shops} colourOf={colourOf} />
        ))}
      </div>
      <table class="shops">
        <thead>
          <tr>
            <th>Shop</th>
            <th>Price</th>
            <th>Stock</th>
          </tr>
        </thead>
        <tbody>
          {shops.map((shop) => (
            <ShopRow key={shop.id} shop={shop} colour={colourOf(shop)} isOpen={shop.id === watch.id} />
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function ShopRow(
  { shop: { id, offer, best }, colour, isOpen }: { shop: Member; colour: string; isOpen: boolean },
): JSX.Element {
  const { shop, url, price, currency, availability, left_out } = offer!;
  return (
    <tr>
      <td>
        <span class={`key ${colour}`} />
        <a href={`/watches/${id}`} aria-current={isOpen ? "true" : undefined}>
          <bdi>{shop}</bdi>
        </a>
        <p class="meta">
          <PageLink url={url} />
        </p>
      </td>
      <td>
        {price !== null && <b>{formatPrice(price, currency)}</b>}{" "}
        {best && <span class="badge good">Cheapest</span>}
      </td>
      <td>
        {left_out
          ? <span class="badge">{LEFT_OUT[left_out]}</span>
          : availability === null
          ? "Not stated"
          : availability === "in_stock"
          ? "In stock"
          : "Sold out"}
      </td>
    </tr>
  );
}

/** A line for each shop, on one scale. Prices in another currency get a chart of their own. */
function Chart(
  { currency, shops, colourOf }: { currency: string | null; shops: Member[]; colourOf(shop: Member): string },
): ComponentChildren {
  const lines = shops.flatMap((shop) => {
    const series = shop.prices?.series.find((one) => one.currency === currency);
    return series ? [{ shop, series }] : [];
  });
  const all: PriceSeries = { currency, stretches: lines.flatMap(({ series }) => series.stretches) };
  const since = Math.min(...all.stretches.map(({ at }) => at));
  const until = Math.max(...all.stretches.map(({ until }) => until));
  const times = { since, until }, { scale, low, high, dot } = plotPrices(all, times);
  if (scale.length === 0) return null;
  const date = dateWords(times), money = (price: number) => formatPrice(price, currency);
  const [lowest] = all.stretches.filter(({ price, sold_out }) => price !== null && !sold_out)
    .sort((a, b) => a.price! - b.price! || a.at - b.at);
  const caption = lowest
    ? `Lowest in stock: ${money(lowest.price!)} on ${date(lowest.at)}.`
    : "Never in stock.";
  return (
    <figure>
      <figcaption class="meta">
        {caption} {all.stretches.some(({ sold_out }) => sold_out) && "Dotted while sold out."}
      </figcaption>
      <div class="scale meta">{scale.map(({ price }) => <span key={price}>{money(price)}</span>)}</div>
      <svg viewBox={VIEW_BOX} preserveAspectRatio="none" role="img" aria-label={caption}>
        {scale.map(({ path }) => <path key={path} class="grid" d={path} />)}
        {lines.toReversed().map(({ shop, series }) => {
          const { steps } = plotPrices(series, times, { low, high }), last = steps.at(-1);
          return (
            <g key={shop.id} class={colourOf(shop)}>
              <title>{shop.offer!.shop}</title>
              {steps.map(({ path, sold_out, at }) => (
                <path key={at} class={sold_out ? "line unsold" : "line"} d={path} />
              ))}
              {last && !last.sold_out && <path class="dot" d={dot(last.until, last.price)} />}
            </g>
          );
        })}
      </svg>
      <DateAxis {...times} />
    </figure>
  );
}

/** The other lists of a list's group. */
export function Boards({ watch }: { watch: WatchInFull }): ComponentChildren {
  const others = watch.in_group?.members.filter(({ id, offer }) => !offer && id !== watch.id) ?? [];
  return others.length > 0 && (
    <Card title="Also in its group">
      <ul class="members">
        {others.map(({ id, name, url }) => (
          <li key={id}>
            <a href={`/watches/${id}`}>
              <bdi>{shownName(name, url)}</bdi>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
