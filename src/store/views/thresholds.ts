/** Takes off a channel's backlog the changes that are below its least importance. */
import type { ChannelState } from "../../core/recorded/channel.ts";
import { IMPORTANCES, isAtLeast } from "../../core/recorded/importance.ts";
import type { Db } from "../db.ts";
import { Outbox } from "./outbox.ts";
import type { View } from "./view.ts";

/** It follows the views of the outbox, the inbox and the judgements, so it sees the level that is in force. */
export const thresholdsView: View = {
  tables: {},
  project(db, event) {
    if (event.type === "notified" || event.type === "judged") {
      for (const channel of new Outbox(db).channels()) {
        dropLesser(db, channel, event.data.seq, event.data.seq);
      }
    } else if (event.type === "channel_edited") {
      const channel = new Outbox(db).channel(event.data.channel);
      if (channel) dropLesser(db, channel, 0, Number.MAX_SAFE_INTEGER);
    }
  },
};

/** Notices stay, and what the model has not judged, what is assigned, and what may have arrived already. */
function dropLesser(db: Db, { id, spec, pending }: ChannelState, from: number, through: number): void {
  const least = spec.min_importance;
  if (!least) return;
  db.run(
    `DELETE FROM outbox WHERE channel = ?1 AND seq BETWEEN ?2 AND ?3 AND NOT notice AND NOT rejected
       AND (SELECT importance FROM inbox WHERE inbox.seq = outbox.seq AND NOT always_sent)
         IN (SELECT value FROM json_each(?4))
       AND seq NOT IN (SELECT value FROM json_each(?5))
       AND NOT EXISTS (SELECT 1 FROM judgements WHERE judgements.seq = outbox.seq AND outcome IS NULL)
       AND NOT EXISTS (SELECT 1 FROM owed_assignments AS a WHERE a.channel = ?1 AND a.seq = outbox.seq)
       AND NOT EXISTS (SELECT 1 FROM reached WHERE reached.channel = ?1 AND reached.seq = outbox.seq)`,
    id,
    from,
    through,
    JSON.stringify(IMPORTANCES.filter((level) => !isAtLeast(level, least))),
    JSON.stringify(pending?.notifications ?? []),
  );
}
