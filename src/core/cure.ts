/** The next steps that a failure can call for. The layer that fails names one, and a front end words it. */

/** A step for whoever runs the program. */
export type PlainCure =
  // The store
  | "replay"
  | "restore"
  | "restore_or_replay"
  | "restore_or_other_store"
  | "restore_segment"
  | "restore_secrets"
  | "replace_store"
  | "other_backup"
  | "import_instead"
  | "other_store"
  | "check_folder"
  | "make_writable"
  | "make_room"
  | "wait_for_lock"
  | "upgrade"
  | "restart"
  | "whole_log"
  // The network policy
  | "allow_http"
  | "allow_host"
  | "trust_intermediate"
  | "trust_private_ca"
  | "check_network"
  | "check_proxy"
  | "give_contact"
  // Workers
  | "name_broker"
  | "check_broker"
  | "use_tls_broker"
  | "start_worker"
  | "match_versions"
  // The model
  | "name_model"
  | "check_model"
  | "wait_for_model"
  | "raise_model_budget"
  // The browser
  | "install_chromium"
  | "see_screenshot"
  // Watches and channels
  | "list_watches"
  | "list_versions"
  | "list_reviewed"
  | "list_channels"
  | "set_watch_secret"
  | "set_channel_secret"
  | "correct_channel"
  | "correct_sender"
  | "correct_mail_login"
  | "give_mail_login"
  | "use_app_password"
  | "use_mail_relay"
  | "unlock_mail_account"
  | "set_variable"
  | "allow_or_upgrade_http"
  | "schedule_runs"
  | "leave_to_cron"
  | "ask_operator";

/** Such a step that is worded around a value, such as a path or a host. */
export type CureWith = "start_afresh" | "import_dwm" | "allow_private" | "silence_noise" | "unmute_some";

/** A change to a watch's options. */
export const PAGE_CURES = [
  "compare_other",
  "ignore_pixels",
  "ignore_less",
  "picture_a_part",
  "use_browser",
  "use_browser_if_scripted",
  "use_browser_or_source",
  "wait_for_page",
  "wait_or_source",
  "check_target_or_source",
  "correct_or_allow_target",
  "watch_that_address",
  "watch_that_or_browser",
  "watch_that_or_wait",
  "sign_in",
  "check_steps",
  "exclude_less",
  "exclude_waiting_part",
  "simplify_patterns",
  "narrow_target",
  "watch_less",
  "ignore_items",
  "choose_prices",
  "allow_missing",
  "drop_target",
  "name_items",
  "read_more_pages",
  "read_on_in_browser",
  "narrow_search",
  "compare_modified",
  "compare_bytes",
  "raise_timeout",
  "give_login",
  "browser_or_session",
  "steps_or_other_source",
  "check_address",
  "replace_address",
  "check_request",
  "accept_other",
  "slow_down",
  "find_other_source",
  "try_later",
  "check_host_name",
  "check_port",
  "check_scheme",
  "check_certificate",
  "make_time_to_wait",
  "check_less_often",
  "correct_follow",
  "follow_less",
  "watch_singly",
  "wait_for_mapping",
  "accept_address",
  "accept_wall",
  "fill_shell",
  "pass_gate",
  "pass_gate_by_steps",
] as const;
export type PageCure = typeof PAGE_CURES[number];

/** Such a change to a given value. */
export const PAGE_CURES_WITH = [
  "correct_rules",
  "correct_field",
  "use_type",
  "use_target",
  "use_encoding",
  "accept_type",
  "choose_otherwise",
  "follow_further",
] as const;
export type PageCureWith = typeof PAGE_CURES_WITH[number];

/** Where a broken target's match seems to be now. */
export interface NewPlace {
  /** The edit that makes the watch read it. The target is `body` if the place is a named part. */
  options: { target: string; part?: string[] };
  /** The start of what the watch would say. */
  sample: string;
}

/** A new place that is offered to the watch with this name. */
export interface Repair extends NewPlace {
  name: string;
}

/** A cure that is known by its name. The log holds these, so a name never changes its meaning. */
export type NamedCure = PlainCure | PageCure | [name: CureWith | PageCureWith, value: string];

export type Cure = NamedCure | Repair;

export function isRepair(cure: Cure | undefined): cure is Repair {
  return typeof cure === "object" && "options" in cure;
}

/** A fact that is no failure, and what can be done about it. */
export interface Hint {
  message: string;
  cure: Cure;
}
