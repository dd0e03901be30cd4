/** Cures in the words of the web app. */
import { commandLineAdvice, MAIL_LOGIN, partsOf } from "../app/advice.ts";
import { describePlace, pageAdvice, type Spell } from "../app/page_advice.ts";
import { type Cure, type CureWith, isRepair, type PageCureWith, type PlainCure } from "../core/cure.ts";
import type { Watch } from "../core/watch.ts";
import { LABELS, VALUE_LABELS } from "./labels.ts";

const field = (key: keyof Watch) => `“${LABELS[key]}”`;

/** “Read it as: A list”. The browser is a switch, which its label names alone. */
const asField: Spell = (option, value) => {
  if (value === undefined || option === "adapter") return field(option);
  return `“${LABELS[option]}: ${VALUE_LABELS[option]?.[value] ?? value}”`;
};

/** Those of the operator's cures that a reader can apply here, or that call for nothing. */
const OWN: Partial<Record<PlainCure | CureWith | PageCureWith, string>> = {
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
  check_network: "Whoever runs this server should check that it is online, and whether it needs a proxy.",
  check_proxy: "Whoever runs this server should check its proxy's address and login.",
  give_contact: "The site asks who is fetching. Whoever runs this server can give it a contact address.",
  restore_secrets: commandLineAdvice("restore_secrets"),
  restore_segment: "Whoever runs this server can put the archive's files back.",
  replace_store: "Only an empty one is restored here. Whoever runs this server can replace it.",
  other_backup: commandLineAdvice("other_backup"),
  import_instead: "A list of watches, or another tool's backup, goes under Import.",
  wait_for_lock: "Another program is using it. Try again.",
  ask_operator: "Whoever runs this server can do it on the command line.",
};

/** A cure for somebody who has only a browser. */
export function webAdvice(cure: Cure): string {
  if (isRepair(cure)) return describePlace(cure, false);
  const [name, value] = partsOf(cure);
  return OWN[name as keyof typeof OWN] ?? pageAdvice(name, value, asField) ??
    `For whoever runs this server: ${commandLineAdvice(cure)}`;
}
