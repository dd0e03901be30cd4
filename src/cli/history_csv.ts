/** A watch's history as CSV, in which a spreadsheet finds numbers and never a formula. */
import type { HistoryEntry } from "../app/history/history.ts";
import { type Columns, csvOf } from "../report/csv.ts";

const PRODUCT: Columns<HistoryEntry> = {
  price: ({ product }) => product?.price,
  regular_price: ({ product }) => product?.regular_price,
  currency: ({ product }) => product?.currency,
  availability: ({ product }) => product?.availability,
  name: ({ product }) => product?.name,
  variant: ({ product }) => product?.variant,
};
const OUTCOME: Columns<HistoryEntry> = {
  version: ({ version }) => version,
  status: ({ status }) => status,
  notification_seq: ({ notification_seq }) => notification_seq,
  title: ({ title }) => title,
  reason: ({ reason }) => reason,
};
const CHANGE: Columns<HistoryEntry> = {
  number: ({ number }) => number,
  added: ({ added }) => added.join("\n"),
  removed: ({ removed }) => removed.join("\n"),
  truncated: ({ truncated }) => String(truncated),
};

/** A header and a row for each entry, oldest first. `history` is newest first. */
export function historyCsv(history: HistoryEntry[]): string {
  const columns: Columns<HistoryEntry> = {
    date: ({ at }) => at,
    ...history.some(({ product }) => product) ? PRODUCT : {},
    ...OUTCOME,
    ...history.length > 0 && history.every(({ product }) => product) ? {} : CHANGE,
  };
  return csvOf(columns, history.toReversed());
}
