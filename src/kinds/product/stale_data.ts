/** One reading cannot tell whether a page or its data is out of date. Two can: it is the one that stood still. */
import { type Stock, type StockSign, weighStock } from "./availability.ts";

/**
 * What the page shows of its stock, if that has changed since the reading with the shape `known` while the data has
 * not. The data stays overruled until one of the two changes again.
 */
export function stockSince(known: string | undefined, signs: StockSign[]): { shape: string; newer?: Stock } {
  const data = weighStock(signs.filter(({ inData }) => inData));
  let shown = weighStock(signs.filter(({ inData }) => !inData));
  // On its own a disabled button says nothing, since many wait for a script or for a size to be chosen.
  if (!shown.availability && signs.some(({ onButton, weight }) => onButton && weight === 0)) {
    shown = { availability: "out_of_stock", source: "the disabled button" };
  }
  if (!data.availability) return { shape: "unstated" };
  const shape = `${data.availability} ${shown.availability}`;
  const [dataBefore, shownBefore, stale] = known?.split(" ") ?? [];
  // A button that comes is news. One that comes disabled is more likely a new design.
  const changed = shownBefore !== shown.availability &&
    (shownBefore !== "null" || shown.availability === "in_stock");
  const disagree = shown.availability !== null && shown.availability !== data.availability;
  if (!disagree || dataBefore !== data.availability || !(changed || stale)) return { shape };
  return {
    shape: `${shape} stale`,
    newer: { ...shown, source: `${shown.source}, which is newer than ${data.source}` },
  };
}
