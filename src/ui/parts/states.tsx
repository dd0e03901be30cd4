/** A screen's empty, loading and failed states. */
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Loading } from "../state/loading.ts";
import { inMyTimes, withoutCommands } from "../state/plain.ts";

const ICONS = { fault: CircleAlert, warning: TriangleAlert, good: CircleCheck, plain: Info };
/** Asking again gives these again. */
const FINAL = /^(usage$|unknown_|not_found|not_allowed|snapshot_pruned)/;

/** A remark in a box. A fault is announced at once. */
export function Notice(
  { kind = "plain", children, action }: {
    kind?: keyof typeof ICONS;
    children: ComponentChildren;
    action?: ComponentChildren;
  },
): JSX.Element {
  const Icon = ICONS[kind];
  return (
    <div class={`notice ${kind}`} role={kind === "fault" ? "alert" : "status"}>
      <Icon />
      <div>{typeof children === "string" ? withoutCommands(children) : children}</div>
      {action}
    </div>
  );
}

/** Why something failed, if it has. */
export function Failed({ of: error }: { of?: { message: string } }): ComponentChildren {
  return error && <Notice kind="fault">{error.message}</Notice>;
}

/** That a file was saved, once it has been, with the `notes` on what it lacks. */
export function Downloaded({ what, notes }: { what: string; notes?: string[] }): JSX.Element | null {
  if (!notes) return null;
  return (
    <Notice kind={notes.length > 0 ? "warning" : "good"}>
      <p>{what} is downloaded.</p>
      {notes.map((note) => <p key={note}>{inMyTimes(note)}</p>)}
    </Notice>
  );
}

/** The server's reasons to doubt what is shown, if it has any. */
export function Doubts({ notes }: { notes?: string[] }): JSX.Element | null {
  if (!notes?.length) return null;
  return <Notice kind="warning">{notes.map((note) => <p key={note}>{inMyTimes(note)}</p>)}</Notice>;
}

export function Waiting({ children = "Loading…" }: { children?: ComponentChildren }): JSX.Element {
  return (
    <p class="waiting" role="status">
      <LoaderCircle class="spin" /> {children}
    </p>
  );
}

export function Empty(
  { icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ComponentChildren },
): JSX.Element {
  return (
    <div class="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Shows what was loaded, or that it is on its way, or why it is not. The frame tells of an outage over what is shown. */
export function Loaded<T>(
  { from: { data, error, retry }, waiting, children }: {
    from: Loading<T>;
    waiting?: string;
    children(data: T): ComponentChildren;
  },
): JSX.Element {
  const again = <button type="button" onClick={retry}>Try again</button>;
  return (
    <>
      {error && !(data && error.code === "unreachable") && (
        <Notice kind="fault" action={!FINAL.test(error.code) && again}>{error.message}</Notice>
      )}
      {data !== undefined ? children(data) : !error && <Waiting>{waiting}</Waiting>}
    </>
  );
}
