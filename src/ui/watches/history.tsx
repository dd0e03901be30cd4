/** A watch's versions: its alerts, and what was silenced and why. */
import { BellOff, BellRing, Flag, Import, RefreshCw } from "lucide-preact";
import type { JSX } from "preact";
import { Gist } from "../inbox/gist.tsx";
import { plainReason } from "../options/words.ts";
import { PageLink } from "../parts/screen.tsx";
import { Time } from "../parts/time.tsx";
import { call, type Result } from "../state/api.ts";
import { usePages } from "../state/loading.ts";

type Page = Result<"GET /watches/{id}/history">;

const MAX_REPEATS = 20;
const ICONS = {
  changed: BellRing,
  changed_filtered: BellOff,
  baseline_created: Flag,
  baseline_refreshed: RefreshCw,
  version_imported: Import,
};

export function useHistory(
  id: number,
  freshness?: unknown,
  before?: number,
): ReturnType<typeof usePages<Page>> {
  return usePages<Page>(
    (last, signal) =>
      call(
        "GET /watches/{id}/history",
        { id, before: last?.history.at(-1)?.version ?? before, limit: last ? 100 : 25 },
        { signal },
      ),
    [id, before],
    { freshness },
  );
}

export function Entry(
  {
    id,
    entry: {
      status,
      version,
      at,
      gist,
      reason,
      reason_code,
      notification_seq,
      stored,
      repeats,
      repeat_count = 0,
    },
  }: {
    id: number;
    entry: Page["history"][number];
  },
): JSX.Element {
  const Icon = ICONS[status], isSilenced = status === "changed_filtered";
  const words = status === "baseline_created"
    ? ["First look", gist].filter(Boolean).join(": ")
    : status === "baseline_refreshed"
    ? "Read afresh"
    : gist || "A change";
  const href = notification_seq
    ? `/changes/${notification_seq}`
    : stored && (isSilenced ? `/watches/${id}/compare?to=${version}` : `/watches/${id}/versions/${version}`);
  return (
    <li class={status === "changed" ? "alerted" : undefined}>
      <span class={status === "changed" ? "kind changed" : "kind"}>
        <Icon />
      </span>
      {href
        ? (
          <a href={href} dir="auto">
            <Gist text={words} />
          </a>
        )
        : <span dir="auto">{words}</span>}
      <span class="meta when">
        <Time at={at} exact />
      </span>
      {reason && !repeats && (
        <p class="meta">{isSilenced && "Silenced. "}{plainReason(reason, reason_code)}</p>
      )}
      {repeats?.slice(0, MAX_REPEATS).map(({ title, url, told_by, told_in }, i) => (
        <p key={i} class="meta">
          Held back: <bdi>{title}</bdi>, which{" "}
          <a href={`/changes/${told_in}`}>
            <bdi>{told_by}</bdi> had told
          </a>. {url && <PageLink url={url} />}
        </p>
      ))}
      {repeat_count > MAX_REPEATS && <p class="meta">And {repeat_count - MAX_REPEATS} more.</p>}
    </li>
  );
}
