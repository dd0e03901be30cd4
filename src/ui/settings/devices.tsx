/** Getting the app onto a phone, and a way to add pages from any tab. */
import { Bookmark, QrCode } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Card } from "../parts/screen.tsx";
import { Failed, Notice } from "../parts/states.tsx";
import { tell, useAction } from "../state/acting.ts";
import { post } from "../state/api.ts";
import { mayChange } from "../state/live.ts";
import { ROOT } from "../state/root.ts";

/** With `minutes`, the link signs the other device in. With no link, no other device can reach the server. */
interface Offer {
  link?: string;
  minutes?: number;
}

const BOOKMARKLET =
  `javascript:void open("${ROOT}add?url="+encodeURIComponent(location.href),"_blank","noopener")`;

export function Devices(): JSX.Element {
  const [offer, setOffer] = useState<Offer>();
  const show = useAction(async () => setOffer(await post<Offer>("/api/device", {})));
  const explain = (
    event: Event,
  ) => (event.preventDefault(), tell({ text: "Drag it to your bookmarks bar." }));
  return (
    <Card title="Elsewhere">
      <div class="task">
        <div>
          <h3>On your phone</h3>
          <p class="meta">Scan a code to open the app there. Then add it to the home screen.</p>
        </div>
        <Button icon={QrCode} busy={show.busy} onClick={show.run}>Show a code</Button>
        <Failed of={show.error} />
      </div>
      {mayChange.value && (
        <div class="task on-desktop">
          <div>
            <h3>From any page</h3>
            <p class="meta">
              Drag this to your bookmarks bar. Pressing it on a page fills that page in under Add.
            </p>
          </div>
          <a class="button" href={BOOKMARKLET} onClick={explain}>
            <Bookmark /> Watch this page
          </a>
        </div>
      )}
      {offer && (
        <Dialog title="Open it on another device" onClose={() => setOffer(undefined)}>
          {offer.link ? <Code {...offer} link={offer.link} /> : (
            <Notice kind="warning">
              Only this computer can reach the server. Whoever starts it can have it listen on your network.
            </Notice>
          )}
        </Dialog>
      )}
    </Card>
  );
}

function Code({ link, minutes }: Offer & { link: string }): JSX.Element {
  const { size, data } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => isDark ? `M${x} ${y}h1v1h-1z` : ""));
  return (
    <div class="scan">
      <svg role="img" aria-label="A code to scan" viewBox={`0 0 ${size} ${size}`}>
        <path d={squares.join("")} />
      </svg>
      {minutes && <p>Whoever scans it is signed in as you. It works once, within {minutes} minutes.</p>}
      <p class="meta">{link}</p>
    </div>
  );
}
