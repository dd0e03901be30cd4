import { BACKUPS } from "./backups.ts";
import { BULK } from "./bulk.ts";
import { CHANNELS } from "./channels.ts";
import { EVIDENCE } from "./evidence.ts";
import { HISTORY } from "./history.ts";
import { INBOX } from "./inbox.ts";
import { MUTES } from "./mutes.ts";
import { PEOPLE } from "./people.ts";
import { PREVIEWS } from "./previews.ts";
import { REPORTS } from "./reports.ts";
import { SEARCH } from "./search.ts";
import { STORE } from "./store.ts";
import { WATCHES } from "./watches.ts";

/** The whole API. Where two paths could match a request, the earlier wins. */
export const ENDPOINTS = {
  ...INBOX,
  ...MUTES,
  ...BULK,
  ...WATCHES,
  ...HISTORY,
  ...SEARCH,
  ...PREVIEWS,
  ...CHANNELS,
  ...STORE,
  ...BACKUPS,
  ...EVIDENCE,
  ...REPORTS,
  ...PEOPLE,
};
