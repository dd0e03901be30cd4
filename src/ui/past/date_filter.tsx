/** A date that lives in a screen's address, where a version's number may stand instead. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { inMyZone, MomentField } from "../parts/moment.tsx";
import { useSettled } from "../state/loading.ts";

const DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d)?$/;

/** A version as the server is asked for it: a number or a hash as it is, and a time in the reader's zone. */
export function whichVersion(given: string | undefined): string | undefined {
  return /^\d+$|^[\da-f]{12,64}$|\[/.test(given ?? "") ? given : inMyZone(given);
}

/** Passes a date on once it has been typed: a browser reports the year 2026 as 0002, 0020 and 0202 first. */
export function DateFilter(
  { name, label, value = "", onDate }: {
    name: string;
    label: string;
    value?: string;
    onDate(date: string): void;
  },
): JSX.Element {
  const date = DATE.test(value) ? value : "",
    [typed, setTyped] = useState(date),
    settled = useSettled(typed, 300);
  useEffect(() => void (settled !== date && settled >= "1" && onDate(settled)), [settled]);
  useEffect(() => setTyped(date), [date]);
  return <MomentField name={name} label={label} value={typed} onValue={setTyped} />;
}
