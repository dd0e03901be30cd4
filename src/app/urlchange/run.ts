/** One run of `urlchange`: check a list of URLs, and sum up what changed and what failed. */
import { hostname } from "node:os";
import { type Failure, usageError } from "../../core/errors.ts";
import type { UrlSummary } from "../../core/events.ts";
import { checkMailbox, type Envelope } from "../../deliver/mail_server.ts";
import type { Reader } from "../../store/store.ts";
import type { Context } from "../context.ts";
import type { CheckResult } from "../checking/check_result.ts";
import { deliverAfterChecks, type Delivered } from "../delivery/deliver.ts";
import { checkWatches } from "../checking/run.ts";
import { enlist } from "./list.ts";
import { mailToOwe, sendOwedMail } from "./mail.ts";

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
}

/** What a run did. */
export interface UrlchangeReport extends UrlSummary, Delivered {
  interrupted: boolean;
  results: CheckResult[];
  /** Present if there was mail to send, from this run or an earlier one. */
  mail?: { sent: number; error?: Failure };
}

/** Checks the URLs, records the summary, and sends the mail that is owed. */
export async function runUrlchange(context: Context, request: UrlchangeRequest): Promise<UrlchangeReport> {
  context.require("edit_watches");
  await context.runtime.policy();
  const { host = hostname(), language = null } = request;
  if (!/^[\w.-]{1,255}$/.test(host)) throw usageError("-n needs a host name, such as example.org.");
  const user = context.runtime.settings.env.LOGNAME || context.caller.name();
  const from = `${user}@${host}`;
  const envelope = (): Envelope => ({
    from: checkMailbox(from),
    to: (request.recipients ?? `${user}@${hostname()}`).split(",").map(checkMailbox),
  });
  // A wrong address is refused before any change is used up.
  const mailTo = request.mail && envelope();
  const { watches, failed } = await enlist(context, request.list, {
    language,
    headers: { From: encodeURI(from) },
  });

  const select = (tx: Reader) => [...watches.values()].map((id) => tx.watches.byId(id)!);
  const { checked, interrupted, results, skipped } = await checkWatches(context, select);
  const urls = new Map(context.read(select).map(({ spec }) => [spec.name, spec.url]));
  for (const { url, error } of results) if (error) failed.push({ url, error });
  for (const { name, reason } of skipped) {
    failed.push({
      url: urls.get(name) ?? name,
      error: { code: "skipped", message: `Not checked: ${reason}.` },
    });
  }

  const summary = await context.write((tx) => {
    const changed = tx.urlchange.urls().flatMap(({ url, untold }) =>
      untold !== null && watches.has(url) ? [{ url, notification: untold }] : []
    );
    const wanted = request.mail === "always" || changed.length + failed.length > 0;
    const mail = mailTo && wanted ? mailToOwe(tx, mailTo) : undefined;
    tx.append({ type: "urlchange_finished", watch: null, data: { checked, changed, failed, mail } });
    return { checked, changed, failed };
  });
  const [mail, delivered] = await Promise.all([
    sendOwedMail(context, envelope),
    deliverAfterChecks(context),
  ]);
  return { ...summary, interrupted, mail, ...delivered, results };
}
