/** Every code that an error can have, with its meaning. Programs rely on the codes, so none is ever renamed. */

const REQUEST = {
  usage: "A command, flag, argument or value is wrong",
  not_allowed: "This caller, or this role, may not do that",
  bad_sequence: "A review cannot go to that number: it is past the last notification, or behind the cursor",
  stale_edit: "Somebody else has edited the watch meanwhile, so nothing was saved",
  watch_exists: "Another watch has that name",
  channel_exists: "Another channel has that name",
  person_exists: "That person has an account already",
  unknown_watch: "No watch has that name, or it has been removed",
  unknown_tag: "No watch has that tag",
  unknown_version: "The watch has no such version, or had none at that time",
  unknown_notification: "No notification has that number",
  unknown_channel: "No channel has that name",
  unknown_mute: "The watch or the notification has no such mute",
  unknown_person: "Nobody has an account with that name",
  last_admin: "That would leave no admin",
  cannot_mute: "No mute can be made from that notification",
  snapshot_pruned: "That version's text was pruned, or never kept",
  secret_missing: "A secret that a watch or a channel needs is not in the store, or its variable is not set",
};

const NETWORK = {
  policy_refused: "The network policy does not allow that address",
  proxy_error: "The proxy would not connect to the site",
  dns_error: "The host's name could not be looked up",
  tls_error: "No secure connection could be made, or the site's certificate is not trusted",
  connection_failed: "The connection was refused or broke off, or the answer was not HTTP",
  timeout: "There was no whole answer in time",
  http_status: "The server answered with an error status, such as 404",
  retry_later: "The host asked to be left alone for a while",
  bad_redirect: "A redirect leads to no URL, or would take the request's body to another site",
  too_many_redirects: "The redirects do not end",
  bad_encoding: "The answer is not compressed as its header says",
};

const BROWSER = {
  browser_missing: "No Chromium was found",
  browser_failed: "Chromium did not start, or could not read the page",
  browser_crashed: "Chromium, or the page in it, crashed",
  step_failed: "A step, or a press on a list's button, could not be done",
  page_incomplete: "Something that the page needs did not load",
};

const PAGE = {
  blocked: "A block or a challenge came in the page's place",
  signed_out: "A sign-in page came in the page's place",
  not_the_page: "Something else came in the page's place, such as an error page or another site",
  cannot_see: "The text cannot hold what the watch is after, as when a script fills the page",
  no_text: "The page has no text",
  bad_content: "The content is damaged, or is not of the type that the watch needs",
  selector_no_match: "The target matches nothing",
  no_part: "No part of the page has that name",
  ambiguous_part: "The name fits several parts",
  part_gone: "The watched part has left the page",
  no_product: "No product with a price was found, or not that variant",
  no_list: "No list was found",
  no_field: "No item of the list has a field that a condition names",
  too_large: "The answer, or its text, is over a limit of size",
  too_deep: "The document is nested too deeply",
  too_complex: "Reading the page took too much time or memory",
  rules_too_costly: "The watch's patterns take too much work on this page",
};

const OWN_WORK = {
  worker_crashed: "The thread or the worker that had the page was lost",
  bad_reply: "The reply of a worker or of the language model could not be used",
  internal: "A fault in monitor itself",
};

const NOT_DONE = {
  skipped: "The work was left out; the message says why",
  interrupted: "The work was stopped by a signal, or cancelled",
  robots_refused: "The site's robots.txt forbids fetching the page",
};

const SERVICES = {
  smtp_status: "The mail server refused the connection, the sign-in or the mail",
  rejected: "The receiver refused this one alert for good",
  no_worker: "No worker took the page, or the broker cannot be used",
  no_broker: "The watch has a pool, and no broker was named",
  stamp_failed: "The time-stamping authority gave no valid stamp",
};

const SERVER = {
  unauthorized: "The token, session, name or password is missing or wrong",
  not_found: "The server has no such endpoint or file",
  too_many_requests: "There were too many wrong guesses, requests at once, or questions to the model today",
  listen_failed: "The server cannot listen on that address",
  stalled: "The server is not checking or sending",
};

const FILES = {
  file_exists: "The file is there already, and is not overwritten",
  file_too_large: "The file or the request is over its limit of size",
  file_unreadable: "The file cannot be read",
  file_unwritable: "The file cannot be written",
  import_empty: "The file lists no watches",
  import_unreadable: "The file cannot be read in its format",
  log_invalid: "The log, the checkpoint or the bundle does not verify",
  backup_invalid: "The file is no backup, or was altered or cut short",
  wrong_passphrase: "The backup's passphrase is missing or wrong",
};

const STORE = {
  store_exists: "The store is not empty, so it is not replaced unasked",
  store_missing: "There is no store at that path",
  store_unavailable: "The store is locked, or cannot be opened or written",
  store_replaced: "The store's file was replaced while it was open",
  store_damaged: "The store is damaged",
  store_foreign: "The file is not a monitor store",
  store_too_new: "The store or the log is from a newer release",
  segment_missing: "An archived segment is not where it was",
  segment_damaged: "An archived segment is damaged",
};

/** The codes under the headings of docs/reference/errors.md. */
export const ERROR_CODES = {
  "What was asked for": REQUEST,
  "The network": NETWORK,
  "The browser": BROWSER,
  "The page": PAGE,
  "Work that was not done": NOT_DONE,
  "Channels and other services": SERVICES,
  "The server": SERVER,
  "Files": FILES,
  "The store": STORE,
  "monitor's own work": OWN_WORK,
};

type Groups = typeof ERROR_CODES;

/** Every code that an error can have. */
export type ErrorCode = { [Heading in keyof Groups]: keyof Groups[Heading] }[keyof Groups];

const OF_OBSERVING = { ...NETWORK, ...BROWSER, ...PAGE, ...OWN_WORK, usage: REQUEST.usage };

/** Those that fetching and reading a page can end in. */
export const OBSERVATION_CODES = Object.keys(OF_OBSERVING) as (keyof typeof OF_OBSERVING)[];
