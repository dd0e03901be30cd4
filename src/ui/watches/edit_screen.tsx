import type { ComponentChildren, JSX } from "preact";
import { useRoute } from "preact-iso";
import { shownName } from "../../core/titles.ts";
import { Header } from "../parts/screen.tsx";
import { Loaded } from "../parts/states.tsx";
import type { WatchInFull } from "../state/api.ts";
import { useCall } from "../state/loading.ts";

/** A screen that changes the watch in its address. That is read once, so that nothing moves under the reader's hands. */
export function EditScreen(
  { title, children }: { title: string; children(watch: WatchInFull, reread: () => void): ComponentChildren },
): JSX.Element {
  const id = Number(useRoute().params.id),
    loading = useCall("GET /watches/{id}", { id }),
    watch = loading.data;
  return (
    <>
      <Header
        title={title}
        back={[watch ? shownName(watch.name, watch.url) : "The watch", `/watches/${id}`]}
      />
      <Loaded from={loading}>{(watch) => children(watch, loading.retry)}</Loaded>
    </>
  );
}
