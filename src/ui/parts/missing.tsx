import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { pulse, revision } from "../state/live.ts";
import { useCall } from "../state/loading.ts";
import { Notice } from "./states.tsx";

const MAX_SHOWN = 3;

/** What the store lacks, as after restoring a backup that had no secrets. */
export function Missing(): JSX.Element | null {
  // Asking reads many watches, so it follows every event only while something is missing or nothing is here yet.
  const { trouble_count, failing_channel_count } = pulse.value ?? {}, isSettled = useRef(false);
  const freshness = isSettled.current ? `${trouble_count} ${failing_channel_count}` : revision.value;
  const { data } = useCall("GET /missing", {}, freshness);
  isSettled.current = data?.missing.length === 0 && !data.empty;
  if (!data?.missing.length) return null;
  const { missing } = data;
  return (
    <Notice kind={missing.some(({ stops_work }) => stops_work) ? "fault" : "warning"}>
      {missing.slice(0, MAX_SHOWN).map(({ message }) => <p key={message}>{message}</p>)}
      {missing.length > MAX_SHOWN && <p>And {missing.length - MAX_SHOWN} more.</p>}
    </Notice>
  );
}
