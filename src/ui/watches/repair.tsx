/** Accepting the new place that a broken watch was offered. */
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import type { NewPlace } from "../../core/cure.ts";
import { Button } from "../parts/controls.tsx";
import { tell, useAction } from "../state/acting.ts";
import { asApiError, call } from "../state/api.ts";
import { useLive } from "../state/loading.ts";
import { savedToast } from "./actions.ts";

/** It leads to what the watch says now against what it last said, if those differ. */
export function AcceptRepair(
  { watch, place }: { watch: { id: number; revision: number }; place: NewPlace },
): JSX.Element {
  const { id, revision } = watch, { route } = useLocation();
  const accept = useAction(async () => {
    try {
      const { undo } = savedToast(
        await call("PATCH /watches/{id}", { id, ...place.options, based_on: revision }),
      );
      const { status, notification_seq } = await call("POST /watches/{id}/check", { id });
      route(status === "changed" ? `/changes/${notification_seq}` : `/watches/${id}`);
      if (status === "failed") tell({ text: "Saved, but the check failed.", failed: true, undo });
      else tell({ text: "Fixed. The watch goes on from the new place.", undo });
    } catch (error) {
      tell({ text: asApiError(error).message, failed: true });
    }
  });
  return <Button look="primary" busy={accept.busy} onClick={accept.run}>Watch that</Button>;
}

/** The button for an alert's offer, unless the watch has since been mended or offered another place. */
export function StillOffered({ id, repair }: { id: number; repair: NewPlace }): ComponentChildren {
  const watch = useLive("GET /watches/{id}", { id }).data, now = watch?.error?.repair;
  const isSame = now && JSON.stringify(now.options) === JSON.stringify(repair.options);
  return isSame && !watch.removed && <AcceptRepair watch={watch} place={now} />;
}
