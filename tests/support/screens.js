/** The way to each screen of the app, on the store of `liveSixWeeks`. */
export async function screensOf(server) {
  const { watches } = await server.ok("GET /watches");
  const watch = (name) => watches.find((one) => one.name === name);
  const change = (name) => `/changes/${watch(name).latest_change.seq}`;
  const at = (path, then) => async (app) => {
    await app.tab.evaluate("sessionStorage.clear()");
    await app.go(path);
    await app.settled();
    await then?.(app);
  };
  const adding = (url, then) =>
    at(
      "/add",
      async (app) => (await app.fill("Address of a page", url), await app.sees("All of it"), then?.(app)),
    );
  return {
    inbox: at("/"),
    "inbox-all": at("/?view=all"),
    note: at(change("Kettle"), (app) => app.press("Note")),
    mute: at(
      change("Ledgerly pricing"),
      async (app) => (await app.press("Don't tell"), app.sees("keeps quiet")),
    ),
    "change-words": at(change("Northwind terms")),
    "change-price": at(change("Kettle")),
    "change-list": at(change("Flats by the canal")),
    compare: at(
      `/watches/${watch("Northwind terms").id}/compare?from=30d`,
      (app) => app.tab.viewport().width > 720 && app.press("Side by side"),
    ),
    version: at(`/watches/${watch("Northwind terms").id}/versions/30d`),
    search: at("/search?q=days"),
    add: adding("http://kitchenshop.example/kettle"),
    picker: adding("http://ledgerly.example/pricing", async (app) => {
      await app.press("A part of it");
      await app.point("$29 a month");
      await app.press("Wider");
      await app.sees("4 lines");
      await app.point("14 seats left");
      await app.sees("3 lines");
    }),
    watches: at("/watches"),
    selection: at("/watches", (app) => app.field("Select all").then((box) => box.click())),
    "watch-price": at(`/watches/${watch("Kettle").id}`),
    "watch-words": at(`/watches/${watch("Opening hours").id}`),
    "watch-failing": at(`/watches/${watch("Payments status").id}`),
    edit: at(`/watches/${watch("Northwind terms").id}/edit`, async (app) => {
      await app.press("What counts as a change");
      await app.fill("Ignore lines", "We deliver");
      await app.sees("silenced 1");
    }),
    alerts: at("/alerts"),
    channel: at("/alerts/new/smtp"),
    records: at("/records"),
    settings: at("/settings"),
    "settings-data": at("/settings?view=data"),
    "settings-server": at("/settings?view=server"),
  };
}
