/** The app may live under a path. Screens write their addresses from the app's own root, and that path is added here. */
import { type ComponentChildren, type JSX, options } from "preact";
import { LocationProvider, useLocation } from "preact-iso";
import { useMemo } from "preact/hooks";
import { BASE } from "./root.ts";

const drawn = options.vnode;
options.vnode = (node) => {
  const props = node.props as Record<string, unknown>;
  for (const name of typeof node.type === "string" ? ["href", "src"] : []) {
    const address = props[name];
    if (typeof address === "string" && /^\/(?!\/)/.test(address)) props[name] = BASE + address;
  }
  drawn?.(node);
};

/** Gives `useLocation` and the router the path within the app. */
export function Located({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <LocationProvider scope={`${BASE}/`}>
      <Within>{children}</Within>
    </LocationProvider>
  );
}

function Within({ children }: { children: ComponentChildren }): JSX.Element {
  const whole = useLocation();
  const within = useMemo(() => ({
    ...whole,
    url: whole.url.slice(BASE.length),
    path: whole.path.slice(BASE.length) || "/",
    route: (url: string, replace?: boolean) => whole.route(BASE + url, replace),
  }), [whole]);
  return <LocationProvider.ctx.Provider value={within}>{children}</LocationProvider.ctx.Provider>;
}
