/** Cures in the words of the command line. Alerts use them too, and other front ends for what only the operator can do. */
import {
  type Cure,
  type CureWith,
  type Hint,
  isRepair,
  type NamedCure,
  type PlainCure,
  type Repair,
} from "../core/cure.ts";
import type { Failure } from "../core/errors.ts";
import type { InboxItem, Notification } from "../core/events.ts";
import { describeFired } from "../core/recorded/fired.ts";
import { flagOf } from "../core/watch.ts";
import { shellWord } from "../util/text.ts";
import { describePlace, pageAdvice, type Spell } from "./page_advice.ts";

/** The verifier reports such a certificate as one from an unknown authority. */
const NO_OLD_CERTIFICATES =
  "A certificate of X.509 version 1 or with a malformed encoding is never trusted: " +
  "make a new one, with openssl req -x509 -addext subjectAltName=DNS:HOST.";

/** The start of the cure for a mail login that was refused. */
export const MAIL_LOGIN =
  "Check the user, which is often the whole address, and the password. Gmail, iCloud, Yahoo and Fastmail " +
  "need an app password, made in the account's security settings.";

/** Puts a cure into words. */
export type Advise = (cure: Cure) => string;

const RESTORE = "Restore the store from a backup, with `monitor restore FILE --replace`";

const PLAIN: Record<PlainCure, string> = {
  replay: "Run `monitor replay` to rebuild the views and the triggers from the log.",
  restore: `${RESTORE}.`,
  restore_or_replay: `${RESTORE}, or run \`monitor replay\` to write the snapshot off.`,
  restore_or_other_store: "Choose another file, or restore this one from a backup.",
  restore_segment:
    "Put a good copy there, or say where the segments are now with `monitor archive --to DIR`.",
  restore_secrets: "A backup that holds the secrets has it.",
  replace_store: "Pass --replace to replace it and keep a copy, or name a new one with --state-path.",
  other_backup: "Try another backup.",
  import_instead: "A list of watches, or another tool's backup, goes to monitor import.",
  other_store: "Name the right one with --state-path.",
  check_folder: "Check its folder and its disk, or choose another with --state-path.",
  make_writable: "Make the file and its folder writable, or choose another with --state-path.",
  make_room: "Nothing was lost. Check that its disk has room, and try again.",
  wait_for_lock: "Another process has kept it locked; try again.",
  upgrade: "Upgrade monitor.",
  restart: "Start monitor again.",
  whole_log: "Only the whole output of `monitor log`, with no filter, can be verified.",

  allow_http: "Pass --allow-http to allow it.",
  allow_host: "Add it to --allow-host to allow it.",
  trust_intermediate:
    "--ca-file must name a file that holds the certificate of its issuer, as the system's bundle may. " +
    NO_OLD_CERTIFICATES,
  trust_private_ca:
    `For a private CA, --ca-file must name a file that holds its certificate. ${NO_OLD_CERTIFICATES}`,
  check_network: "Check that this machine is online. If it needs a proxy, name that with --proxy.",
  check_proxy: "Check the address and the login in --proxy or HTTPS_PROXY, or put the host in NO_PROXY.",
  give_contact:
    "The site asks who is fetching. Give a mail address or a URL with --contact or MONITOR_CONTACT.",

  name_broker: "Pass --nats, or set MONITOR_NATS_URL.",
  check_broker: "Check that it is running, and its address and credentials in --nats.",
  use_tls_broker: "Give the broker a certificate, and use a tls:// address in --nats.",
  start_worker: "Start one with monitor worker.",
  match_versions: "Run the same version of monitor on every machine.",

  name_model:
    "Name an OpenAI-compatible server with --model-url and --model, or with MONITOR_MODEL_URL and " +
    "MONITOR_MODEL, wherever monitor runs.",
  check_model: "Check its server, --model-url, --model and MONITOR_MODEL_KEY. monitor doctor tries them.",
  wait_for_model: "Check its server, or allow more seconds with MONITOR_MODEL_WAIT.",
  raise_model_budget: "MONITOR_MODEL_BUDGET allows more.",

  install_chromium:
    "Install Chromium (apt install chromium, dnf install chromium, brew install --cask chromium), " +
    "or set MONITOR_BROWSER_EXECUTABLE_PATH to its executable.",
  see_screenshot: "monitor preview --screenshot shows what the browser sees.",

  list_watches: "See monitor list.",
  list_versions: "monitor history lists its versions.",
  list_reviewed: "monitor inbox --status all still lists it.",
  list_channels: "See monitor channel list.",
  set_watch_secret: "Set it again with monitor edit.",
  set_channel_secret: "Set it again with monitor channel edit.",
  correct_channel: "If the channel's URL or secret is wrong, correct it with monitor channel edit.",
  correct_sender: "Set from= to an address that you may send as, with monitor channel edit.",
  correct_mail_login: `${MAIL_LOGIN} Correct the URL with monitor channel edit.`,
  give_mail_login: "It wants a login. Put user:password@ before the host in its URL.",
  use_app_password:
    "It does not take the account's own password. Make an app password in the account's security settings, " +
    "and put that in its URL.",
  use_mail_relay:
    "It takes no password for this mailbox, not even an app password, and monitor has no OAuth. " +
    "Ask its administrator to allow SMTP AUTH or to set up a relay, or send through another provider.",
  unlock_mail_account: "Sign in to the account in a browser and answer its prompts, or use an app password.",
  set_variable: "Set it and try again.",
  allow_or_upgrade_http:
    "Give runs --allow-http or MONITOR_ALLOW_HTTP=1, or use https: addresses, as import --upgrade-http does.",
  schedule_runs: "Have cron call `monitor run`, or start `monitor serve`.",
  leave_to_cron: "Ask the operator to set it, or leave the watch to cron.",
  ask_operator: "Ask the operator to do it on the command line, or leave it as it is.",
};

const WITH_VALUE: Record<CureWith, (value: string) => string> = {
  start_afresh: (path) =>
    `Restore it from a backup. To start afresh instead: rm -rf ${
      ["", "-wal", "-shm", "-locks"].map((suffix) => shellWord(path + suffix)).join(" ")
    }`,
  allow_private: (host) => `Pass --allow-private ${host} to allow it.`,

  silence_noise: (name) => `To silence such changes: monitor edit ${shellWord(name)} --noise auto`,
  unmute_some: (name) => `See monitor list, and remove some with: monitor unmute ${shellWord(name)} ID`,
  import_dwm: (path) =>
    `To bring its watches and inbox over: monitor --state-path NEW_FILE import --format dwm ${
      shellWord(path)
    }`,
};

/** A cure for somebody who has a shell. */
export function commandLineAdvice(cure: Cure): string {
  if (isRepair(cure)) return `${describePlace(cure)} To watch that: ${repairCommand(cure)}`;
  const [name, value] = partsOf(cure);
  return pageAdvice(name, value, asFlag) ??
    (value === undefined ? PLAIN[name as PlainCure] : WITH_VALUE[name as CureWith](value));
}

/** `check` makes the edit, and tells at once what the watch says now. After `=`, no value can pass for a flag. */
function repairCommand({ name, options: { target, part } }: Repair): string {
  const flags = part
    ? ["--unset=target", ...part.map((one) => `--part=${shellWord(one)}`)]
    : [`--target=${shellWord(target)}`];
  return `monitor check --name=${shellWord(name)} ${flags.join(" ")}`;
}

/** A cure's name, and its value if it has one. */
export function partsOf(cure: NamedCure): [name: string, value?: string] {
  return typeof cure === "string" ? [cure] : cure;
}

const asFlag: Spell = (option, value) =>
  `--${flagOf(option)}${value === undefined ? "" : ` ${shellWord(value)}`}`;

/** A failure with its cure at the end of its message. */
export function explain({ code, message, cure }: Failure, advise: Advise): Failure {
  if (!cure) return { code, message };
  return { code, message: `${message} ${advise(cure)}`, ...isRepair(cure) && { repair: cure } };
}

/** A notification with the cures of its failure and its hints in words. */
export function explainItem({ hints, rules, sight: _, ...item }: InboxItem, advise: Advise): InboxItem {
  const notes = [...explainRules({ ...item, rules }), ...item.notes, ...explainHints(hints ?? [], advise)];
  item.unjudged &&= explain(item.unjudged, advise);
  if (!item.error?.cure) return { ...item, notes };
  return {
    ...item,
    notes,
    excerpt: `${item.excerpt} ${advise(item.error.cure)}`,
    error: explain(item.error, advise),
  };
}

/** A note for each rule that fired. */
export function explainRules({ rules = [], product }: Pick<Notification, "rules" | "product">): string[] {
  return rules.map((rule) => `Rule fired: ${describeFired(rule, product)}.`);
}

/** A note for each hint. */
export function explainHints(hints: (Hint | undefined)[], advise: Advise): string[] {
  return hints.flatMap((hint) => hint ? [`${hint.message} ${advise(hint.cure)}`] : []);
}
