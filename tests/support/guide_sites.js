/** The sites that the guide watches, and the scenes in which they change. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { pdf } from "./pdf.js";
import { succeed } from "./programs.js";
import { startSite, TLS } from "./site.js";
import { feedOf, listPage, productPage } from "./things.js";

const STYLE = "body{margin:0;font:16px/1.5 Georgia,serif;color:#223}main{padding:0 32px}" +
  "header{padding:14px 32px;background:#143d33;color:#fff}";
const page = (site, heading, body) =>
  `<!doctype html><html lang="en"><title>${heading} | ${site}</title><style>${STYLE}</style>
  <header>${site}</header><main><h1>${heading}</h1>${body}</main>`;
const listing = (heading, items) =>
  listPage(items.map(([title, ...rest]) => [title, `/${title.toLowerCase().replace(/\W+/g, "-")}`, ...rest]))
    .replaceAll(">Jobs<", `>${heading}<`);
const file = (type, body) => ({ headers: { "content-type": type }, body });

const kettle = (price) => productPage({ name: "Gooseneck kettle", price });
const flats = (...newer) =>
  listing("Flats to let", [
    ...newer,
    ["Studio over a bakery", "1 room · 31 m² · €690"],
    ["Attic with skylights", "2 rooms · 48 m² · €910"],
    ["Family flat", "4 rooms · 96 m² · €1,740"],
  ]);
const jobs = (...newer) =>
  listing("Jobs", [...newer, ["Night baker", "Leeds"], ["Shop manager", "York"], [
    "Type designer",
    "Remote",
  ]]);
const terms = ({ delivery = "five", refund = 30 } = {}) =>
  page(
    "Northwind",
    "Terms of sale",
    `<h2>1. Orders</h2><p>An order is binding once we have confirmed it by email.</p>
    <h2>2. Delivery</h2><p>We deliver within ${delivery} working days.</p>
    <h2>3. Refunds</h2><p>You may return any unused item within ${refund} days.</p>
    <h2>4. Warranty</h2><p>Our goods are warranted for two years.</p>`,
  );
const hours = ({ closing = "18:00", desks = 12 } = {}) =>
  page(
    "City library",
    "Opening hours",
    `<p>Monday to Friday: 9:00 to ${closing}</p><p>Saturday: 10:00 to 14:00</p>
    <p>The archive is open by appointment, and the reading room to everybody with a card.</p>
    <p>Free desks: ${desks}</p>`,
  );
const SIGN_IN = page(
  "Rowing club",
  "Sign in",
  `<form method="post"><label>Email <input name="email"></label>
  <label>Password <input type="password" name="password"></label><button>Sign in</button></form>`,
);
const notices = (session, day) => ({ headers }) =>
  headers.cookie !== `session=${session}` ? SIGN_IN : page(
    "Rowing club",
    "Notices for members",
    `<p>The spring regatta is on ${day}.</p><p>Boats must be back in the shed by dusk, washed and dried.</p>`,
  );
const fees = (fee) => file("application/pdf", pdf("School fees", `Lunch costs ${fee} euros a day.`));
const news = (...newer) => feedOf([...newer, ["The pool reopens", "https://town.example/pool"]]);
const status = (state) => file("application/json", JSON.stringify({ payments: state, search: "up" }));

/** What each address shows at first. */
const PAGES = {
  "shop.example/kettle": kettle(59.9),
  "market.example/kettle": kettle(52),
  "flats.example/search": flats(),
  "jobs.example/search": jobs(),
  "northwind.example/terms": terms(),
  "library.example/hours": hours(),
  "club.example/notices": notices("a1b2c3", "3 May"),
  "school.example/fees.pdf": fees(4),
  "town.example/feed.xml": news(),
  "pay.example/status.json": status("up"),
  "ntfy.example/kettle-7fq2x9": "ok",
};

/** The addresses that show something else from each scene on. */
export const CHANGES = {
  "the kettle gets cheaper": { "shop.example/kettle": kettle(44.9) },
  "the other shop undercuts it": { "market.example/kettle": kettle(39.9) },
  "two flats are added": {
    "flats.example/search": flats(
      ["Balcony by the canal", "2 rooms · 58 m² · €1,080"],
      ["Bright corner flat", "3 rooms · 71 m² · €1,290"],
    ),
  },
  "two jobs are added": {
    "jobs.example/search": jobs(["Product designer", "Leeds"], ["Delivery driver", "Hull"]),
  },
  "delivery and refunds change": { "northwind.example/terms": terms({ delivery: "seven", refund: 14 }) },
  "refunds change": { "northwind.example/terms": terms({ refund: 14 }) },
  "the library stays open longer": { "library.example/hours": hours({ closing: "20:00" }) },
  "a desk is taken": { "library.example/hours": hours({ closing: "20:00", desks: 11 }) },
  "the regatta moves": { "club.example/notices": notices("a1b2c3", "10 May") },
  "the club ends the session": { "club.example/notices": notices("d4e5f6", "10 May") },
  "lunch gets dearer": { "school.example/fees.pdf": fees(5) },
  "the town posts news": {
    "town.example/feed.xml": news(["Bridge closed in June", "https://town.example/bridge"]),
  },
  "payments go down": { "pay.example/status.json": status("down") },
};

/**
 * Serves the guide's sites over HTTPS on loopback, behind a proxy that the monitor is given and that dials nothing.
 * Commands can then run with the addresses that the guide shows.
 */
export async function startGuideSites(monitor) {
  const hosts = new Set(Object.keys(PAGES).map((address) => `DNS:${address.split("/")[0]}`));
  Deno.writeTextFileSync(join(monitor.dir, "sites.key"), TLS.key);
  await succeed("openssl", [
    ..."req -x509 -key sites.key -subj /CN=Guide -days 2 -out sites.pem".split(" "),
    ...["-addext", `subjectAltName=${[...hosts]}`],
  ], { cwd: monitor.dir });
  const certificate = join(monitor.dir, "sites.pem");
  const site = await startSite({ tls: { key: TLS.key, cert: Deno.readTextFileSync(certificate) } });
  const proxy = await startSite({ tls: false });
  proxy.server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    site.server.emit("connection", socket);
  });
  Object.assign(monitor.env, { HTTPS_PROXY: proxy.origin, MONITOR_CA_FILE: certificate });

  const shown = { ...PAGES };
  const answer = (request) => {
    const found = shown[request.headers.host + request.path.split("?")[0]] ?? { status: 404 };
    return typeof found === "function" ? found(request) : found;
  };
  for (const address of Object.keys(PAGES)) site.set(new URL(`https://${address}`).pathname, answer);
  return {
    requests: site.requests,
    change(scene) {
      assert.ok(CHANGES[scene], `There is no scene "${scene}".`);
      Object.assign(shown, CHANGES[scene]);
    },
    async [Symbol.asyncDispose]() {
      await proxy[Symbol.asyncDispose]();
      await site[Symbol.asyncDispose]();
    },
  };
}
