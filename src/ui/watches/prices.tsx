/** A product's price: in a row of the list, and as a chart. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPrice, type Product } from "../../core/recorded/product.ts";
import {
  MAX_CURRENCIES,
  needsTimes,
  plotPrices,
  type PriceHistory,
  type PriceSeries,
  type Stretch,
  VIEW_BOX,
} from "../../kinds/product/price_plot.ts";
import { Card } from "../parts/screen.tsx";
import { day, minute } from "../parts/time.tsx";

/** The price now, and how it last moved. */
export function Price(
  { product: { price, currency, availability }, trend = [] }: { product: Product; trend?: number[] },
): JSX.Element {
  const before = trend.at(-2), percent = price !== null && before ? (price - before) / before * 100 : 0;
  const low = Math.min(...trend), span = Math.max(...trend) - low;
  return (
    <span class="price">
      {price !== null && <b>{formatPrice(price, currency)}</b>}
      {percent !== 0 && (
        <small class={percent < 0 ? "down" : "up"}>
          <span aria-hidden="true">{percent < 0 ? "▼" : "▲"}</span>
          <span class="unseen">{percent < 0 ? "down" : "up"}</span> {Math.round(Math.abs(percent)) || "<1"}%
        </small>
      )}
      {availability === "out_of_stock" && <span class="badge">Sold out</span>}
      {trend.length > 2 && availability !== "out_of_stock" && (
        <svg class="spark" viewBox="0 0 48 16" aria-hidden="true">
          <polyline
            points={trend.map((one, i) =>
              `${i / (trend.length - 1) * 48},${15 - (one - low) / span * 14}`
            )
              .join(" ")}
          />
        </svg>
      )}
    </span>
  );
}

/** A chart for each currency, since prices in two cannot share a scale. */
export function Prices(
  { history, action }: { history: PriceHistory; action?: ComponentChildren },
): JSX.Element {
  const { product, series } = history,
    { price, regular_price, currency, availability, name, variant } = product;
  return (
    <Card title="Price" aside={action}>
      <div class="prices">
        <p class="now">
          <b>{price === null ? "No price" : formatPrice(price, currency)}</b>
          {regular_price !== null && <span class="meta">usually {formatPrice(regular_price, currency)}</span>}
          {availability && (
            <span class={availability === "in_stock" ? "badge good" : "badge"}>
              {availability === "in_stock" ? "In stock" : "Sold out"}
            </span>
          )}
          <span class="meta" dir="auto">{name}{variant && ` (${variant})`}</span>
        </p>
        {history.until > history.since
          ? series.slice(0, MAX_CURRENCIES).map((one) => (
            <Chart key={one.currency} series={one} history={history} />
          ))
          : <p class="meta">A chart grows here from the next check on.</p>}
      </div>
    </Card>
  );
}

/** How a chart that spans this time writes its dates. */
export function dateWords(times: Pick<PriceHistory, "since" | "until">): (at: number) => string {
  return needsTimes(times) ? minute : day;
}

/** The first, middle and last date under a chart. */
export function DateAxis({ since, until }: Pick<PriceHistory, "since" | "until">): JSX.Element {
  const dates = new Set([since, (since + until) / 2, until].map(dateWords({ since, until })));
  return <div class="dates meta">{[...dates].map((text) => <span key={text}>{text}</span>)}</div>;
}

function Chart({ series, history }: { series: PriceSeries; history: PriceHistory }): JSX.Element {
  const { low, high, lowest, current, steps, bands, scale, dot } = plotPrices(series, history),
    { since, until } = history;
  const [pointed, setPointed] = useState<Stretch>();
  const date = dateWords(history),
    money = (price: number) => formatPrice(price, series.currency);
  const caption = lowest
    ? `Lowest ${money(low)} on ${date(lowest.at)}, highest ${money(high)}`
    : "No price was shown";
  const point = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect(),
      at = since + (clientX - left) / width * (until - since);
    setPointed(series.stretches.find((one) => one.at <= at && at <= one.until));
  };
  return (
    <figure>
      <figcaption class="meta">
        {pointed
          ? (
            <>
              <b>{pointed.price === null ? "No price" : money(pointed.price)}</b> from {date(pointed.at)}
              {pointed.sold_out && ", sold out"}
            </>
          )
          : `${caption}.${bands.length > 0 ? " Shaded while sold out." : ""}`}
      </figcaption>
      <div class="scale meta">{scale.map(({ price }) => <span key={price}>{money(price)}</span>)}</div>
      <svg
        viewBox={VIEW_BOX}
        preserveAspectRatio="none"
        role="img"
        aria-label={caption}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        {bands.map(({ path }) => <path key={path} class="band" d={path} />)}
        {scale.map(({ path }) => <path key={path} class="grid" d={path} />)}
        {steps.map(({ path, sold_out, at }) => (
          <path
            key={at}
            class={`line ${sold_out ? "unsold" : ""} ${at === pointed?.at ? "pointed" : ""}`}
            d={path}
          />
        ))}
        {current && <path class="dot" d={dot(until, current.price)} />}
        {lowest && low < high && <path class="dot low" d={dot(lowest.at, low)} />}
      </svg>
      <DateAxis {...history} />
    </figure>
  );
}
