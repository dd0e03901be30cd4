/** The top of the page: every watch, with its trouble and its news. */
import type { Unreviewed } from "../app/review/overview.ts";
import type { Report, WatchReport } from "../app/review/report.ts";
import { newsOf } from "../change/title.ts";
import type { InboxItem } from "../core/events.ts";
import { isAddressOf } from "../core/times/dates.ts";
import { shortName } from "../core/titles.ts";
import { count } from "../util/text.ts";
import { time } from "./format.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { importantBadge } from "./notification.ts";
import { MAX_LISTED_WATCHES } from "./watches.ts";

/** Of a watch's earlier notifications, so many get a link. */
const MAX_LINKS = 12;

/** A row for each watch in trouble or with news, and then the names of all others. */
export function overview(report: Report): Markup {
  const { watches, unreviewed, trouble_count } = report;
  const shown = new Set(report.items.map(({ seq }) => seq));
  const byId = new Map(watches.map((watch) => [watch.id, watch]));
  const news = new Map(unreviewed.map((one) => [one.watch, one]));
  const troubled = watches.slice(0, trouble_count).map(({ id }) => id);
  const ids = new Set([...troubled, ...news.keys()]);
  const listed = new Set(watches.slice(0, MAX_LISTED_WATCHES).map(({ id }) => id));
  const nameOf = ({ id, name, url }: WatchReport) => {
    const words = isAddressOf(name, url) ? shortName({ monitor_name: name, url }) : name;
    return listed.has(id) ? markup`<a href="#w${id}"><bdi>${words}</bdi></a>` : markup`<bdi>${words}</bdi>`;
  };
  const rows = [...ids].map((id) => {
    const watch = id === null ? undefined : byId.get(id), own = news.get(id);
    const gone = id === null ? "Imported" : shortName(own?.latest[0] ?? { monitor_name: "", url: "" });
    return markup`<div class="brief">
      <div class="who"><b>${watch ? nameOf(watch) : gone}</b>${
      watch && watch.health !== "ok" && markup` <span class="badge ${watch.health}">${watch.health}</span>`
    }${own && markup` <span class="meta">${own.seqs.length} unreviewed</span>`}</div>
      <div>${watch && trouble(watch)}${own && notifications(own, shown)}</div>
    </div>`;
  });
  const quiet = watches.filter(({ id }) => !ids.has(id));
  const names = quiet.map((
    watch,
    i,
  ) => [i > 0 && ", ", nameOf(watch), watch.health !== "ok" && ` (${watch.health})`]);
  return markup`<div class="card">${rows}${
    quiet.length > 0 &&
    markup`<div class="brief"><div class="meta">Nothing to review</div><p>${names}</p></div>`
  }</div>`;
}

function trouble({ health, failing_since, failures, error, notes, last_checked_at }: WatchReport): Content {
  if (failing_since) {
    return markup`<p class="error">Failing since ${time(failing_since)} (${count(failures, "check")})${
      error && `: ${error.message}`
    }</p>`;
  }
  if (health === "overdue") {
    return markup`<p class="error">${
      last_checked_at ? markup`Not checked since ${time(last_checked_at)}` : "Never checked"
    }</p>`;
  }
  return notes?.map((note) => markup`<p class="error">${note}</p>`);
}

/** Only those that are on the page are links. */
function notifications({ watch, seqs, latest }: Unreviewed, shown: Set<number>): Markup {
  const line = (item: InboxItem) => {
    const words = watch === null ? item.title : newsOf(item), badge = importantBadge(item);
    return shown.has(item.seq)
      ? markup`<li><a class="news" href="#n${item.seq}"><span>#${item.seq}</span> ${badge}<bdi>${words}</bdi></a></li>`
      : markup`<li class="news"><span>#${item.seq}</span> <p>${badge}<bdi>${words}</bdi> <code>monitor show ${item.seq}</code></p></li>`;
  };
  const earlier = seqs.filter((seq) => !latest.some((item) => item.seq === seq)),
    linked = earlier.filter((seq) => shown.has(seq)).slice(0, MAX_LINKS);
  const links = linked.map((seq) => markup` <a href="#n${seq}">#${seq}</a>`);
  return markup`<ul>${latest.map(line)}${
    earlier.length > 0 &&
    markup`<li class="meta">${earlier.length} ${
      latest.every(({ seq }) => seq > earlier.at(-1)!) ? "earlier" : "more"
    }${linked.length > 0 && ":"}${links}${linked.length > 0 && linked.length < earlier.length && " …"}</li>`
  }</ul>`;
}
