import type { Period, Point } from "../app/review/timeline.ts";
import { HEIGHT, heightOf, VIEW_BOX, WIDTH } from "../kinds/product/price_plot.ts";
import { figure } from "./format.ts";
import { type Markup, markup } from "./markup.ts";

/** A tracked number over the same time axis as the timeline, in steps: a value holds until the next is seen. */
export function plot(points: readonly Point[], { edges }: Period, lastChecked: number): Markup {
  const numbers = points.map(({ number }) => number);
  const low = Math.min(...numbers), high = Math.max(...numbers);
  const slots = edges.length - 1;
  // Over the middle of its slot, so that a step stands above the bar of the check that saw it.
  const x = (at: number) =>
    Math.round((Math.min(edges.findLastIndex((edge) => edge <= at), slots - 1) + 0.5) / slots * WIDTH);
  const y = (number: number) => heightOf(number, low, high);
  const first = points[0]!, last = points.at(-1)!;
  const right = x(Math.max(lastChecked, last.at));
  const line = `M${x(first.at)} ${y(first.number)}${
    points.slice(1).map(({ at, number }) => `H${x(at)}V${y(number)}`).join("")
  }H${right}`;
  return markup`<figure class="plot">
    <figcaption><b>${figure(last.number)}</b>${
    low < high && ` low ${figure(low)} · high ${figure(high)}`
  }</figcaption>
    <svg viewBox="${VIEW_BOX}" preserveAspectRatio="none" role="img" aria-label="From ${
    figure(first.number)
  } to ${figure(last.number)}">
      <path class="area" d="${line}V${HEIGHT}H${x(first.at)}Z"/><path class="line" d="${line}"/>
      <path class="dot" d="M${right} ${y(last.number)}h0"/>
    </svg>
  </figure>`;
}
