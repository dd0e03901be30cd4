/** Where the app is, which is the folder above its own script. */

/** Its whole address, which ends in a slash. */
export const ROOT: URL = new URL("..", import.meta.url);

/** The path under which it lives, such as `/monitor`, or an empty one. */
export const BASE: string = ROOT.pathname.slice(0, -1);

// Reached past its proxy, the server gives the app at any path.
if (!location.pathname.startsWith(ROOT.pathname)) {
  const path = location.pathname === BASE ? "/" : location.pathname;
  history.replaceState(null, "", BASE + path + location.search);
}
