/** The register of changes, as a page and as CSV. */
import type { Coverage } from "../app/review/coverage.ts";
import type { Register, RegisterItem } from "../app/review/register.ts";
import type { Comment } from "../core/events.ts";
import { count } from "../util/text.ts";
import { asText, type Columns, csvOf } from "./csv.ts";
import { figure, time } from "./format.ts";
import { type Markup, markup } from "./markup.ts";
import { authorOf, card } from "./notification.ts";
import { wholePage } from "./page.ts";

const MAX_BLIND_SPOTS = 5;
const UNCOUNTED = "Whether checks failed in this period is not known, since the archive cannot be read.";

const lines = (texts: string[] = []) => asText(texts.join("\n"));
const noteOf = (comment: Comment) => `${authorOf(comment)}, ${comment.at.slice(0, 10)}: ${comment.text}`;

/** Programs read these by name, so none is ever renamed. */
const COLUMNS: Columns<RegisterItem> = {
  date: ({ created_at }) => created_at,
  seq: ({ seq }) => seq,
  watch: ({ monitor_name }) => asText(monitor_name),
  url: ({ url }) => url,
  tags: ({ tags }) => asText(tags.join(", ")),
  kind: ({ kind }) => kind,
  importance: ({ importance }) => importance,
  importance_reason: ({ importance_reason }) => importance_reason,
  title: ({ title }) => asText(title),
  sections: ({ hunks }) => lines([...new Set(hunks.flatMap(({ section }) => section ?? []))]),
  removed: ({ removed }) => lines(removed),
  added: ({ added }) => lines(added),
  truncated: ({ truncated }) => String(truncated),
  remarks: ({ hunks, excerpt, notes }) => lines([...hunks.length > 0 ? [] : [excerpt], ...notes]),
  status: ({ status }) => status,
  reviewed_by: ({ reviewed_by }) => asText(reviewed_by?.join(", ")),
  assignee: ({ assignee }) => asText(assignee ?? ""),
  notes: ({ comments }) => lines(comments?.map(noteOf)),
};

/** A header, and a row for each notification. */
export function registerCsv({ items }: Register): string {
  return csvOf(COLUMNS, items);
}

/** The whole document. */
export function registerPage(
  { query, since, until, items, left_out, coverage, pictures, made_at, head }: Register,
): string {
  const { tags, importance, sort, status = "all", consumer } = query, total = items.length + left_out;
  const which =
    { all: "notification", new: "unreviewed notification", reviewed: "reviewed notification" }[status];
  return wholePage(
    "Register of changes",
    head,
    markup`<header class="top"><h1>Register of changes</h1><p class="meta">${time(made_at)} UTC</p></header>
    <main><h2>${count(total, which)} ${since && markup`from ${time(since)} `}up to ${time(until)} UTC${
      tags && markup`, of watches tagged <bdi>${tags.join(" or ")}</bdi>`
    }${importance && `, of ${importance.join(" or ")} importance`}${
      consumer && markup`, as <bdi>${consumer}</bdi> has reviewed them`
    }</h2>
    ${
      left_out > 0 &&
      markup`<p class="notice">Showing the ${sort === "importance" ? "most important" : "oldest"} ${
        figure(items.length)
      }, and leaving out ${figure(left_out)}. Choose a shorter period, or CSV, which holds all.</p>`
    }
    ${items.map((item) => card(item, pictures))}
    ${total === 0 && markup`<p class="card empty">Nothing was told in this period.</p>`}
    <h2>Checks in this period</h2>
    ${
      coverage?.map(checksOf) ??
        markup`<p class="notice">${UNCOUNTED}</p>`
    }</main>`,
  );
}

/** What the rows of a CSV cannot say: which watches could not see their page when the period ended. */
export function blindSpots({ coverage }: Register): string[] {
  if (!coverage) return [UNCOUNTED];
  const blind = coverage.filter(({ failure }) => failure), more = blind.length - MAX_BLIND_SPOTS;
  return [
    ...blind.slice(0, MAX_BLIND_SPOTS).map(({ name, last_read_at }) =>
      `The last check of "${name}" in this period failed. ` +
      (last_read_at ? `Its page was last read at ${last_read_at}.` : "Its page had never been read.")
    ),
    ...more > 0 ? [`So did that of ${more} more. The register as a page lists them all.`] : [],
  ];
}

function checksOf({ name, read, failed, last_read_at, failure }: Coverage): Markup {
  return markup`<p class="${failure || read === 0 ? "notice" : "meta"}"><b><bdi>${name}</bdi></b>: read ${
    count(read, "time")
  }, ${count(failed, "check")} failed. ${
    last_read_at ? markup`Last read ${time(last_read_at)}.` : "Not read by then."
  } ${failure && markup`The last check failed: <bdi>${failure}</bdi>`}</p>`;
}
