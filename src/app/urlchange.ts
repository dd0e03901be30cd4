/** One run of `urlchange`: check a list of URLs, and sum up what changed and what failed. */
import { hostname } from "node:os";
import { type Failure, usageError } from "../core/errors.ts";
import type { UrlSummary } from "../core/events.ts";
import { checkMailbox, type Envelope } from "../deliver/mail_server.ts";
import { listedUrls } from "../store/views/urlchange.ts";
import { watchById } from "../store/views/watches.ts";
import type { App } from "./app.ts";
import type { CheckResult } from "./check_result.ts";
import { deliverAfterChecks, type Delivered } from "./deliver.ts";
import { checkWatches } from "./run.ts";
import { enlist } from "./urlchange_list.ts";
import { mailToOwe, sendOwedMail } from "./urlchange_mail.ts";

/** What the flags ask for. */
export interface UrlchangeRequest {
  /** The text of the URL file. */
  list: string;
  /** When to mail the summary: if something changed or failed, or in any case. */
  mail?: "news" | "always";
  recipients?: string;
  language?: string;
  /** The originating host's name. */
  host?: string;
  signal?: AbortSignal;
}

/** What a run did. */
export interface UrlchangeReport extends UrlSummary, Delivered {
  interrupted: boolean;
  results: CheckResult[];
  /** Present if there was mail to send, from this run or an earlier one. */
  mail?: { sent: number; error?: Failure };
}

/** Checks the URLs, records the summary, and sends the mail that is owed. */
export async function runUrlchange(app: App, request: UrlchangeRequest): Promise<UrlchangeReport> {
  await app.policy();
  const { host = hostname(), language = null, signal } = request;
  if (!/^[\w.-]{1,255}$/.test(host)) throw usageError("-n needs a host name, such as example.org.");
  const user = app.settings.env.LOGNAME || app.caller.name();
  const from = `${user}@${host}`;
  const envelope = (): Envelope => ({
    from: checkMailbox(from),
    to: (request.recipients ?? `${user}@${hostname()}`).split(",").map(checkMailbox),
  });
  // A wrong address is refused before any change is used up.
  const mailTo = request.mail && envelope();
  const { watches, failed } = await enlist(app, request.list, {
    language,
    headers: { From: encodeURI(from) },
  });

  const { store, store: { db } } = app;
  const select = () => [...watches.values()].map((id) => watchById(db, id)!);
  const { checked, interrupted, results, skipped } = await checkWatches(app, select, { signal });
  const urls = new Map(select().map(({ spec }) => [spec.name, spec.url]));
  for (const { url, error } of results) if (error) failed.push({ url, error });
  for (const { name, reason } of skipped) {
    failed.push({
      url: urls.get(name) ?? name,
      error: { code: "skipped", message: `Not checked: ${reason}.` },
    });
  }

  const summary = store.write(() => {
    const changed = listedUrls(db).flatMap(({ url, untold }) =>
      untold !== null && watches.has(url) ? [{ url, notification: untold }] : []
    );
    const wanted = request.mail === "always" || changed.length + failed.length > 0;
    const mail = mailTo && wanted ? mailToOwe(app, mailTo) : undefined;
    store.append([{ type: "urlchange_finished", watch: null, data: { checked, changed, failed, mail } }]);
    return { checked, changed, failed };
  });
  const [mail, delivered] = await Promise.all([
    sendOwedMail(app, envelope, signal),
    deliverAfterChecks(app, signal),
  ]);
  return { ...summary, interrupted, mail, ...delivered, results };
}
