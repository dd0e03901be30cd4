import { HIDDEN_SECRET } from "../../core/address/secret.ts";
import { DEFAULT_ZONE } from "../../core/times/timetable.ts";
import type { WrittenChannel } from "../../importers/reading.ts";
import type { Reader } from "../../store/store.ts";

/** Nothing else of an address is shown, since even its host is a secret. */
const BARE_REFERENCE = /^([a-z]+\+)?\$\{MONITOR_SECRET_\w+\}$/;

/** An address or a key as an export shows it. */
export function exportedSecret(value: string | undefined): string {
  return value !== undefined && BARE_REFERENCE.test(value) ? value : HIDDEN_SECRET;
}

/** The shared channels, with what is at its default left out. A zone is named, or an import would take its machine's. */
export function exportChannels(tx: Reader): WrittenChannel[] {
  const shown = (id: string) => exportedSecret(tx.secrets.get(id));
  return tx.outbox.channelsOf(undefined).map((
    { spec: { name, address, secret, tags, digest, time_zone, min_importance, heartbeat } },
  ) => ({
    name,
    url: shown(address),
    secret: secret && shown(secret),
    tags: tags.length > 0 ? tags : undefined,
    digest,
    time_zone: digest && (time_zone ?? DEFAULT_ZONE),
    min_importance,
    heartbeat,
  }));
}
