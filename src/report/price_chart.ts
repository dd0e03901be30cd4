/** A product's prices over its whole history, in steps: a price holds until the next is seen. */
import { formatPrice } from "../core/recorded/product.ts";
import {
  MAX_CURRENCIES,
  needsTimes,
  plotPrices,
  type PriceHistory,
  type PriceSeries,
  VIEW_BOX,
} from "../kinds/product/price_plot.ts";
import { describeProduct } from "../kinds/product/wording.ts";
import { count } from "../util/text.ts";
import { day, minute } from "./format.ts";
import { type Markup, markup } from "./markup.ts";

/** The scales of all the charts are as wide as the longest label, so that their dates line up. */
const CHARACTER_PX = 8;

/** A chart for each currency, since prices in two cannot share a scale. All have the same time axis. */
export function priceChart(history: PriceHistory): Markup {
  const { product, series, since, until } = history;
  const { name, variant, regular_price, currency } = product;
  const date = needsTimes(history) ? minute : day;
  const dates = new Set([since, (since + until) / 2, until].map(date));
  const others = series.length - MAX_CURRENCIES;
  const soldOut = series.some(({ stretches }) => stretches.some(({ sold_out }) => sold_out));
  const labels = series.map(({ currency, stretches }) => {
    const highest = Math.max(...stretches.map(({ price }) => price ?? 0));
    return formatPrice(highest, currency).length;
  });
  return markup`<div class="prices" style="--scale: ${Math.max(...labels) * CHARACTER_PX + 12}px">
    <p><b>${describeProduct(product)}</b> <span class="meta">
      ${regular_price !== null && `regular price ${formatPrice(regular_price, currency)} · `}
      <bdi>${name}${variant && ` (${variant})`}</bdi>
    </span></p>
    ${series.slice(0, MAX_CURRENCIES).map((one) => chart(one, history, date))}
    <div class="dates meta">${[...dates].map((text) => markup`<span>${text}</span>`)}</div>
    ${soldOut && markup`<p class="key meta"><span></span>sold out</p>`}
    ${
    others > 0 &&
    markup`<p class="meta">Leaving out ${count(others, "other currency", "other currencies")}.</p>`
  }
  </div>`;
}

function chart(one: PriceSeries, history: PriceHistory, date: typeof day): Markup {
  const { low, high, lowest, current, steps, bands, scale, dot } = plotPrices(one, history);
  const money = (price: number) => formatPrice(price, one.currency);
  const lead = history.series.length > 1 ? `In ${one.currency}: lowest` : "Lowest";
  const when = lowest && `${date(lowest.at)}${lowest.sold_out ? ", while sold out" : ""}`;
  const caption = when ? `${lead} ${money(low)} on ${when} · highest ${money(high)}` : "No price was shown";
  const line = (kind: string, path: string, title?: string) =>
    title
      ? markup`<path class="${kind}" d="${path}"><title>${title}</title></path>`
      : markup`<path class="${kind}" d="${path}"/>`;
  const lines = [
    ...bands.map(({ path, at }) => line("band", path, `Sold out from ${date(at)}`)),
    ...scale.map(({ path }) => line("grid", path)),
    ...steps.map(({ path, at, price, sold_out }) =>
      line(sold_out ? "line unsold" : "line", path, `${date(at)}: ${money(price)}`)
    ),
    current && line("dot now", dot(current.until, current.price)),
    lowest && low < high && line("dot low", dot(lowest.at, low)),
  ];
  return markup`<figure>
    <figcaption class="meta">${caption}</figcaption>
    <div class="scale meta">${scale.map(({ price }) => markup`<span>${money(price)}</span>`)}</div>
    <svg viewBox="${VIEW_BOX}" preserveAspectRatio="none" role="img" aria-label="${caption}">${lines}</svg>
  </figure>`;
}
