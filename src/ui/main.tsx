/** The web app: which screen is at which address. */
import { Compass, Lock, type LucideIcon } from "lucide-preact";
import { type ComponentType, type JSX, render } from "preact";
import { Route, Router, useLocation } from "preact-iso";
import { Add } from "./adding/add.tsx";
import { PickForNew, PickForWatch } from "./adding/picker.tsx";
import { Alerts } from "./alerts/alerts.tsx";
import { EditChannel, NewChannel } from "./alerts/channel_form.tsx";
import { Change } from "./changes/change.tsx";
import { Compare } from "./past/compare.tsx";
import { Inbox } from "./inbox/inbox.tsx";
import { Frame } from "./parts/frame.tsx";
import { Header } from "./parts/screen.tsx";
import { Join, Pair, SignIn } from "./parts/sign_in.tsx";
import { Empty, Notice, Waiting } from "./parts/states.tsx";
import { Assigned } from "./people/assigning.tsx";
import { People } from "./people/people.tsx";
import { Records } from "./records/records.tsx";
import { Search } from "./past/search.tsx";
import { Version } from "./past/version.tsx";
import { Settings } from "./settings/settings.tsx";
import { ignoreSecondClick } from "./state/acting.ts";
import { signedOut } from "./state/api.ts";
import { keepUp, may, mayChange, outage, pulse, server } from "./state/live.ts";
import { Located } from "./state/located.tsx";
import { BASE } from "./state/root.ts";
import { EditWatch } from "./watches/edit.tsx";
import { Watch } from "./watches/watch.tsx";
import { Watches } from "./watches/watches.tsx";

const SCREENS: Record<string, ComponentType> = {
  "/": Inbox,
  "/changes/:seq": Change,
  "/add": Add,
  "/add/pick": PickForNew,
  "/watches": Watches,
  "/watches/:id": Watch,
  "/watches/:id/edit": EditWatch,
  "/watches/:id/pick": PickForWatch,
  "/watches/:id/compare": Compare,
  "/watches/:id/versions/:version": Version,
  "/search": Search,
  "/alerts": Alerts,
  "/alerts/new/:kind": NewChannel,
  "/alerts/edit/:name": EditChannel,
  "/assigned": Assigned,
  "/people": People,
  "/records": Records,
  "/settings": Settings,
};

const EDITORS: ComponentType[] = [Add, PickForNew, EditWatch, PickForWatch, NewChannel, EditChannel];

/** No link leads to a screen that would be refused, but a colleague's or a bookmark can. */
function whyClosed(screen: ComponentType): string | false {
  if (screen === People) return !may("manage_people") && "Only an admin can manage people";
  if (screen === Assigned) {
    return !may("own_account") && "Only somebody with an account can be assigned a change";
  }
  if (mayChange.value || !EDITORS.includes(screen)) return false;
  return server.value!.read_only
    ? "This server is read-only"
    : "You are a viewer, and can add or edit only once an admin makes you a member";
}

/** Each starts afresh at a new path, so that one watch's state never shows for another. */
const ROUTES = [...Object.entries(SCREENS), ["*", Nowhere] as const].map(([path, Screen]) => {
  const component = () => {
    const { path } = useLocation(), why = whyClosed(Screen);
    return why ? <DeadEnd title="Not allowed" icon={Lock} why={why} /> : <Screen key={path} />;
  };
  return path === "*"
    ? <Route key={path} default component={component} />
    : <Route key={path} path={path} component={component} />;
});

function Nowhere(): JSX.Element {
  return <DeadEnd title="Not found" icon={Compass} why="There is nothing at this address" />;
}

function DeadEnd({ title, icon, why }: { title: string; icon: LucideIcon; why: string }): JSX.Element {
  return (
    <>
      <Header title={title} />
      <Empty icon={icon} title={why}>
        <a href="/">Go to the inbox</a>
      </Empty>
    </>
  );
}

function App(): JSX.Element {
  if (signedOut.value) return <SignIn />;
  if (!pulse.value) {
    return (
      <main class="door">
        {outage.value ? <Notice kind="fault">{outage.value.message}</Notice> : <Waiting />}
      </main>
    );
  }
  return (
    <Located>
      <Frame>
        <Router>{ROUTES}</Router>
      </Frame>
    </Located>
  );
}

// The server leaves a wrong token in the address, where it would hide a sign-in that works.
if (new URLSearchParams(location.search).has("token")) history.replaceState(null, "", location.pathname);
document.addEventListener("click", ignoreSecondClick, true);
const Entrance = { [`${BASE}/join`]: Join, [`${BASE}/pair`]: Pair }[location.pathname];
if (Entrance) {
  // Another invitation or code differs only after the #, which loads no new page.
  addEventListener("hashchange", () => location.reload());
  render(<Entrance />, document.body);
} else {
  document.addEventListener("visibilitychange", keepUp);
  keepUp();
  render(<App />, document.body);
}
