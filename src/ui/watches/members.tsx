/** The links that a watch follows. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shortUrl } from "../../core/titles.ts";
import { count } from "../../util/text.ts";
import { Button } from "../parts/controls.tsx";
import { Card } from "../parts/screen.tsx";
import { Loaded } from "../parts/states.tsx";
import { Time } from "../parts/time.tsx";
import type { WatchInFull } from "../state/api.ts";
import { useLive } from "../state/loading.ts";
import { Health } from "./health.tsx";

type Section = NonNullable<WatchInFull["section"]>;

const PAGE = 10;

export function Members({ id, section }: { id: number; section: Section }): JSX.Element {
  const [offset, setOffset] = useState(0);
  const loading = useLive("GET /watches", { parent_id: id, sort: "health", limit: PAGE, offset });
  return (
    <Card title={`Follows ${count(section.members, "link")}`}>
      <Loaded from={loading}>
        {({ watches, has_more }) => (
          <>
            <ul class="members">
              {section.notes.map((note) => <li key={note} class="meta">{note}</li>)}
              {watches.map((watch) => (
                <li key={watch.id}>
                  <a href={`/watches/${watch.id}`}>
                    <bdi>{shortUrl(watch.url)}</bdi>
                  </a>
                  {watch.last_changed_at && (
                    <span class="meta">
                      Changed <Time at={watch.last_changed_at} />
                    </span>
                  )}
                  <Health watch={watch} />
                </li>
              ))}
            </ul>
            {(offset > 0 || has_more) && (
              <footer>
                {offset > 0 && (
                  <Button look="quiet" onClick={() => setOffset(offset - PAGE)}>Previous links</Button>
                )}
                {has_more && (
                  <Button look="quiet" onClick={() => setOffset(offset + PAGE)}>Next links</Button>
                )}
              </footer>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
