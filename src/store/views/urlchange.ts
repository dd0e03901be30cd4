/** `urlchange`'s own list, and the mail that it has yet to send. */
import type { Db } from "../db.ts";
import type { View } from "./view.ts";

/** One URL of the list. */
export interface ListedUrl {
  watch: number;
  url: string;
  /** The notification of a change that no summary has told yet, as after a run that was killed. */
  untold: number | null;
}

/** A mail's content stays in its event; the view only points there. */
export const urlchangeView: View = {
  tables: {
    urlchange_urls:
      "CREATE TABLE urlchange_urls (watch INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, untold INTEGER) STRICT",
    urlchange_mail: "CREATE TABLE urlchange_mail (event INTEGER PRIMARY KEY, message TEXT NOT NULL) STRICT",
  },
  project(db, event) {
    switch (event.type) {
      case "urlchange_listed":
        db.run("INSERT INTO urlchange_urls VALUES (?, ?, NULL)", event.watch, event.data.url);
        break;
      case "watch_removed":
        db.run("DELETE FROM urlchange_urls WHERE watch = ?", event.watch);
        break;
      case "changed":
        db.run("UPDATE urlchange_urls SET untold = ? WHERE watch = ?", event.data.notification, event.watch);
        break;
      case "urlchange_finished": {
        const { changed, mail } = event.data;
        for (const { url } of changed) db.run("UPDATE urlchange_urls SET untold = NULL WHERE url = ?", url);
        if (mail) db.run("INSERT INTO urlchange_mail VALUES (?, ?)", event.seq, mail.message);
        break;
      }
      case "delivered":
      case "delivery_failed":
        if (event.data.channel === null && (event.type === "delivered" || event.data.final)) {
          db.run("DELETE FROM urlchange_mail WHERE message = ?", event.data.message ?? null);
        }
    }
  },
};

/** The list, in the order in which its URLs were first seen. */
export function listedUrls(db: Db): ListedUrl[] {
  return db.all("SELECT watch, url, untold FROM urlchange_urls ORDER BY watch");
}

/** The `urlchange_finished` event of the oldest mail that is owed. */
export function oldestOwedMail(db: Db): number | undefined {
  return db.value("SELECT min(event) FROM urlchange_mail");
}
