/** The web app: which screen is at which address. */
import { Compass } from "lucide-preact";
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
import { SignIn } from "./parts/sign_in.tsx";
import { Empty, Notice, Waiting } from "./parts/states.tsx";
import { Records } from "./records/records.tsx";
import { Search } from "./past/search.tsx";
import { Version } from "./past/version.tsx";
import { Settings } from "./settings/settings.tsx";
import { ignoreSecondClick } from "./state/acting.ts";
import { signedOut } from "./state/api.ts";
import { keepUp, outage, pulse } from "./state/live.ts";
import { Located } from "./state/located.tsx";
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
  "/records": Records,
  "/settings": Settings,
};

/** Each starts afresh at a new path, so that one watch's state never shows for another. */
const ROUTES = [...Object.entries(SCREENS), ["*", Nowhere] as const].map(([path, Screen]) => {
  const component = () => <Screen key={useLocation().path} />;
  return path === "*"
    ? <Route key={path} default component={component} />
    : <Route key={path} path={path} component={component} />;
});

function Nowhere(): JSX.Element {
  return (
    <>
      <Header title="Not found" />
      <Empty icon={Compass} title="There is nothing at this address">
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
document.addEventListener("visibilitychange", keepUp);
keepUp();
render(<App />, document.body);
