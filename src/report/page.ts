/** The report as one HTML page, with no script and nothing to load. */
import type { Report } from "../app/review/report.ts";
import { count, shellWord } from "../util/text.ts";
import { VERSION } from "../util/version.ts";
import { day, figure, time } from "./format.ts";
import { Markup, markup } from "./markup.ts";
import { cards } from "./notification.ts";
import { overview } from "./overview.ts";
import { STYLE } from "./style.ts";
import { MAX_LISTED_WATCHES, watchList } from "./watches.ts";

/** Everything is escaped; this is the second lock. The icon is inline, or the browser would ask a server for one. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** The whole document. */
export function renderPage(report: Report): string {
  const unreviewed = report.items.length + report.left_out;
  const { made_at, last_run_at, total, trouble_count } = report;
  const since = `since ${day(report.period.since)}`;
  const title = `${unreviewed > 0 ? `(${figure(unreviewed)}) ` : ""}Monitor report`;
  const body = markup`
    <header class="top">
      <h1>Monitor report</h1>
      <p class="meta">${time(made_at)} UTC${last_run_at && markup` · last run ${time(last_run_at)}`}</p>
    </header>
    <nav class="tiles">
      ${
    tile("inbox", unreviewed, "unreviewed", `of ${count(report.high_water_seq, "notification")}`, "changed")
  }
      ${
    tile(
      "watches",
      trouble_count,
      "in trouble",
      `of ${count(report.watch_count, "watch", "watches")}`,
      "failing",
    )
  }
      ${
    tile(
      "watches",
      total.changed,
      total.changed === 1 ? "change" : "changes",
      `in ${count(total.checks, "check")}`,
    )
  }
      ${tile("watches", total.silenced, "silenced", since)}
    </nav>
    <main>
      ${
    report.watch_count + unreviewed > 0 &&
    markup`<section id="overview" aria-label="Overview">${overview(report)}</section>`
  }
      <section id="inbox"><h2>Unreviewed</h2>${inbox(report)}</section>
      <section id="watches"><h2>Watches</h2>${watches(report)}</section>
    </main>`;
  return wholePage(title, report.head, body);
}

/** A document around a report's body. `head` is the log's. */
export function wholePage(title: string, head: string, body: Markup): string {
  return markup`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta http-equiv="x-dns-prefetch-control" content="off">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title}</title>
    <style>${new Markup(STYLE)}</style>
  </head><body>${body}
    <footer class="meta">monitor ${VERSION} · Times are UTC · Log head <code>${head}</code></footer>
  </body></html>`.source;
}

function tile(section: string, number: number, label: string, detail: string, tone = ""): Markup {
  return markup`<a class="card ${number > 0 && tone}" href="#${section}">
    <span><b>${figure(number)}</b> ${label}</span><span class="meta">${detail}</span>
  </a>`;
}

function inbox({ items, left_out, consumer, pictures, safe_ack_through_seq }: Report): Markup {
  if (items.length === 0) return markup`<p class="card empty">Nothing to review.</p>`;
  const whose = consumer !== "default" && ` --consumer ${shellWord(consumer)}`;
  const seqs = items.map(({ seq }) => seq).sort((a, b) => a - b), last = seqs.at(-1)!;
  // Where the cursor would pass one that is left out, they are named one by one.
  const areOldest = last <= safe_ack_through_seq;
  return markup`${
    left_out > 0 &&
    markup`<p class="notice">Showing the ${areOldest ? "oldest" : "most important"} ${
      figure(items.length)
    }, and leaving out ${
      count(left_out, areOldest ? "newer notification" : "other notification")
    }. Acknowledge these to see the next, or raise <code>--limit</code>.</p>`
  }
    ${cards(items, pictures)}
    <p class="ack">To mark these as reviewed: <code>monitor ack ${
    areOldest ? `--through-seq ${last}` : seqs.join(" ")
  }${whose}</code></p>`;
}

function watches(report: Report): Markup {
  if (report.watch_count === 0) {
    return markup`<p class="card empty">No watches yet. <code>monitor add URL</code> adds one.</p>`;
  }
  const more = report.watch_count - MAX_LISTED_WATCHES;
  return markup`${
    more > 0 &&
    markup`<p class="notice">Leaving out ${
      count(more, "watch", "watches")
    }; those in trouble come first. <code>monitor list</code> shows all.</p>`
  }
    ${watchList(report)}`;
}
