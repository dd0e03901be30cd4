/** What is around every screen: the way to the others, what is wrong with the server, and toasts. */
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef, useState } from "preact/hooks";
import { toast, undo } from "../state/acting.ts";
import { useKeys } from "../state/keys.ts";
import { mayChange, outage, pulse, server } from "../state/live.ts";
import { usePlaces } from "../state/place.ts";
import { Button } from "./controls.tsx";
import { Dialog } from "./dialog.tsx";
import { Missing } from "./missing.tsx";
import { Navigation } from "./navigation.tsx";
import { Asking } from "./question.tsx";
import { Notice } from "./states.tsx";

const SHORTCUTS = [
  ["j  k", "Next, previous"],
  ["Enter", "Open"],
  ["e", "Done, or new again"],
  ["n", "Note"],
  ["m", "Don't tell me about this again"],
  ["z", "Undo"],
  ["/", "Search"],
  ["a", "Add a watch"],
  ["?", "These keys"],
] as const;

export function Frame({ children }: { children: ComponentChildren }): JSX.Element {
  const { path, route, wasPush } = useLocation() as ReturnType<typeof useLocation> & { wasPush: boolean };
  const main = useRef<HTMLElement>(null), [helping, setHelping] = useState(false);
  const { fault, model_fault } = pulse.value ?? {};
  useKeys({ z: () => undo(), a: mayChange.value && (() => route("/add")), "?": () => setHelping(true) });
  useEffect(() => {
    // A screen reader would otherwise stay on a link that has gone.
    if (wasPush && !main.current!.contains(document.activeElement)) {
      main.current!.focus({ preventScroll: true });
    }
  }, [path]);
  usePlaces(main);
  return (
    <>
      <a class="skip" href="#main">Skip to the content</a>
      <Navigation />
      <main id="main" ref={main} tabIndex={-1}>
        {outage.value && <Notice kind="fault">{outage.value.message} What you see may be out of date.
        </Notice>}
        {fault && (
          <Notice kind="fault">
            <b>Pages are not being checked.</b> {fault.message}
          </Notice>
        )}
        <Missing />
        {model_fault && (
          <Notice kind="warning">
            <b>The model is not judging changes.</b> You still get every one, ranked without it.{" "}
            {model_fault.message}
          </Notice>
        )}
        {server.value?.read_only && (
          <Notice>This server is read-only. It checks nothing, and you can change nothing here.</Notice>
        )}
        {children}
        <Toasts />
      </main>
      <Asking />
      {helping && (
        <Dialog title="Keys" onClose={() => setHelping(false)}>
          <dl class="keys">
            {SHORTCUTS.map(([keys, does]) => (
              <div key={keys}>
                <dt>{keys.split("  ").map((key) => <kbd key={key}>{key}</kbd>)}</dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}

function Toasts(): JSX.Element {
  const news = toast.value;
  return (
    // A click on a button that is about to go must not take the focus from the reader's row.
    <div
      class="toasts"
      role="status"
      onMouseDown={(event) => (event.target as Element).closest("button") && event.preventDefault()}
    >
      {news && (
        <div class={news.failed ? "toast failed" : "toast"}>
          <p>{news.text}</p>
          {news.undo && <Button onClick={() => undo(news.undo)}>Undo</Button>}
          {news.retry && <Button onClick={() => undo(news.retry)}>Undo</Button>}
          <Button look="icon" icon={X} onClick={() => toast.value = undefined}>Dismiss</Button>
        </div>
      )}
    </div>
  );
}
