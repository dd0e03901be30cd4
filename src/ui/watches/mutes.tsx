/** A watch's mutes, each with whom it affects and who made it. */
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { whoIs } from "../../core/recorded/person.ts";
import { shownName } from "../../core/titles.ts";
import { Button } from "../parts/controls.tsx";
import { Card } from "../parts/screen.tsx";
import { Time } from "../parts/time.tsx";
import { act } from "../state/acting.ts";
import { call, type WatchInFull } from "../state/api.ts";
import { quote, toastOf } from "../state/effects.ts";

export function Mutes(
  { watch: { id, name, url, muted, inherited_mutes = 0 }, mayEdit }: {
    watch: WatchInFull;
    mayEdit: boolean;
  },
): ComponentChildren {
  const remove = (mute: string) =>
    act(async () => {
      const { effect } = await call("PATCH /watches/{id}/mutes", { id, remove: [mute] });
      return toastOf(effect, {
        done: "Everybody will hear of that again.",
        what: `removing a mute of ${quote(shownName(name, url))}`,
        already: "That mute had gone already.",
        changed: "That mute is part of a wider one by now, which stays.",
      });
    });
  return muted.length > 0 && (
    <Card title="Things not to tell">
      <ul class="mutes">
        {muted.map(({ id, number, description, by, at }) => (
          <li key={id}>
            <span>
              <span dir="auto">{description}</span>
              <span class="meta maker">
                For everybody{number <= inherited_mutes && ", in the whole section"}
                {by && (
                  <>
                    . Asked for by {whoIs(by)} · <Time at={at!} />
                  </>
                )}
              </span>
            </span>
            {number > inherited_mutes && mayEdit && (
              <Button
                look="quiet icon"
                icon={X}
                label={description}
                onClick={() => remove(id)}
              >
                Tell me again
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
