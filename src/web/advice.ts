/** Cures in the words of the web app. */
import { commandLineAdvice, MAIL_LOGIN, partsOf } from "../app/advice.ts";
import { describePlace, pageAdvice } from "../app/page_advice.ts";
import { type Cure, type CureWith, isRepair, type PlainCure } from "../core/cure.ts";
import { spellOption as field } from "./labels.ts";

const operator = (what: string) => `Whoever runs this server ${what}.`;
const RESTORE = operator("should restore it from a backup");

/** Every cure that is no change to a watch's options, and two that the app has a shorter way for. None names a flag or a command. */
const OWN: Record<PlainCure | CureWith | "choose_otherwise" | "sign_in", string> = {
  sign_in: `Sign it in with your cookie. If this is the page that you mean to watch, use ${field("as_is")}.`,
  choose_otherwise: "You can choose another way above.",
  silence_noise: `To hear no more of such changes, turn on ${field("noise")}.`,
  unmute_some: `Remove some under ${field("mutes")}.`,
  see_screenshot: "Check the steps against the page.",
  list_watches: "See the list of watches.",
  list_versions: "The watch's history lists its versions.",
  list_reviewed: "It is still listed under All.",
  list_channels: "See Alerts.",
  set_watch_secret: "Edit the watch, and type it again.",
  set_channel_secret: "Edit it, and type it again.",
  correct_channel: "If its address or its password is wrong, edit it.",
  correct_sender: "Edit it, and give a sender that you may send as.",
  correct_mail_login: `${MAIL_LOGIN} Edit it, and type them again.`,
  give_mail_login: "It wants a login. Edit it, and give a user and a password.",
  use_app_password: "Make an app password in the account's security settings. Then edit it, and type that.",
  use_mail_relay: commandLineAdvice("use_mail_relay"),
  unlock_mail_account: commandLineAdvice("unlock_mail_account"),
  check_network: operator("should check that it is online, and whether it needs a proxy"),
  check_proxy: operator("should check its proxy's address and login"),
  give_contact: "The site asks who is fetching. Whoever runs this server can give it a contact address.",
  restore_secrets: commandLineAdvice("restore_secrets"),
  restore_segment: operator("can put the archive's files back"),
  replace_store: "Only an empty one is restored here. Whoever runs this server can replace it.",
  other_backup: commandLineAdvice("other_backup"),
  import_instead: "A list of watches, or another tool's backup, goes under Import.",
  wait_for_lock: "Another program is using it. Try again.",
  replay: operator("can rebuild it from the log"),
  restore: RESTORE,
  restore_or_replay: operator("should restore it from a backup, or write that text off"),
  restore_or_other_store: RESTORE,
  start_afresh: RESTORE,
  other_store: operator("should check which store it was given"),
  check_folder: operator("should check its folder and its disk"),
  make_writable: operator("should make the file and its folder writable"),
  make_room: `Nothing was lost. ${operator("should check that its disk has room")}`,
  upgrade: operator("should upgrade it"),
  restart: operator("should start it again"),
  whole_log: "Only a whole log can be verified.",
  import_dwm: "Its watches can be brought over under Import.",
  allow_http: `Try the address with https://. ${operator("can allow plain HTTP")}`,
  allow_or_upgrade_http: `Try the address with https://. ${operator("can allow plain HTTP")}`,
  allow_host: operator("can add it to the hosts that are allowed"),
  allow_private: operator("can allow that private address"),
  trust_intermediate: operator("can give it the certificate of the site's issuer"),
  trust_private_ca: "If a private authority made it, whoever runs this server can have it trust that one.",
  name_broker: operator("can connect it to its workers"),
  check_broker: operator("should check that the workers' broker is running, and its address and login"),
  use_tls_broker: operator("should encrypt the connection to the workers' broker"),
  start_worker: operator("can start one"),
  match_versions: operator("should run the same version on every machine"),
  install_chromium: operator("can install Chromium"),
  name_model: operator("can give it a language model"),
  check_model: operator("should check that its language model is running, and its address, name and key"),
  raise_model_budget: operator("can let it ask the model more often"),
  wait_for_model: operator("should check its language model, or allow it more time"),
  set_variable: operator("can set it"),
  schedule_runs: operator("should check that it is running, and not read-only"),
  leave_to_cron: operator("can set it"),
  ask_operator: operator("can do that"),
};

/** A cure for somebody who has only a browser. */
export function webAdvice(cure: Cure): string {
  if (isRepair(cure)) return describePlace(cure, false);
  const [name, value] = partsOf(cure);
  return OWN[name as keyof typeof OWN] ?? pageAdvice(name, value, field) ?? OWN.ask_operator;
}
