/** The cures that are a change to a watch's options. Each front end says how it spells an option. */
import type { NewPlace, PageCure, PageCureWith } from "../core/cure.ts";
import type { Watch } from "../core/watch.ts";

/** An option, with a value if one is meant, as a front end's users write it. */
export type Spell = (option: keyof Watch, value?: string) => string;

const useBrowser = (o: Spell): string => `Try ${o("adapter", "browser")}.`;
const waitForPage = (o: Spell): string => `If the page fills in late, use ${o("wait_for")} or ${o("wait")}.`;
const useSource = (o: Spell): string => `To watch its markup, use ${o("type", "source")}.`;
const takeAsIs = (o: Spell): string => `If this is the page that you mean to watch, use ${o("as_is")}.`;

const PLAIN: Record<PageCure, (o: Spell) => string> = {
  compare_other: (o) =>
    `For a page, use ${o("adapter", "browser")}. ${
      o("compare", "text")
    } tells of any change of another file.`,
  ignore_pixels: (o) =>
    `Leave the place out with ${o("ignore_area", "LEFT,TOP,WIDTH,HEIGHT")}, or set ${o("threshold", "1%")}.`,
  ignore_less: (o) => `Make ${o("ignore_area")} smaller.`,
  picture_a_part: (o) => `Watch a part of the page with ${o("target")}.`,
  use_browser: useBrowser,
  use_browser_if_scripted: (o) => `If scripts fill it in, try ${o("adapter", "browser")}.`,
  use_browser_or_source: (o) => `${useBrowser(o)} ${useSource(o)}`,
  wait_for_page: waitForPage,
  wait_or_source: (o) => `${waitForPage(o)} ${useSource(o)}`,
  check_target_or_source: (o) => `Check the target. ${useSource(o)}`,
  correct_or_allow_target: (o) => `Correct the target, or set ${o("allow_missing")}.`,
  watch_that_address: () => "Watch that address instead.",
  watch_that_or_browser: (o) => `Watch that address instead, or try ${o("adapter", "browser")}.`,
  watch_that_or_wait: (o) => `Watch that address instead, or use ${o("wait")}.`,
  sign_in: (o) =>
    `Give it a current session with ${o("headers", "Cookie: ...")}, or sign in with ${
      o("adapter", "browser")
    } and ${o("steps")}. ${takeAsIs(o)}`,
  check_steps: (o) => `Sign in with ${o("steps")}, or check the steps that the watch has. ${takeAsIs(o)}`,
  fill_shell: (o) => `${useBrowser(o)} ${takeAsIs(o)}`,
  pass_gate: (o) =>
    `Try ${o("adapter", "browser")}, or send the cookie that an answer sets with ${
      o("headers", "Cookie: ...")
    }. ${takeAsIs(o)}`,
  pass_gate_by_steps: (o) => `Answer it with ${o("steps")}. ${takeAsIs(o)}`,
  accept_wall: (o) => `If it lasts, check the address. ${takeAsIs(o)}`,
  exclude_less: (o) => `Leave out less with ${o("exclude")}.`,
  exclude_waiting_part: (o) =>
    `If the part that waits for it does not matter, leave it out with ${o("target")} or ${o("exclude")}.`,

  simplify_patterns: (o) => `Narrow the text with ${o("target")}, or simplify them.`,
  narrow_target: (o) => `Narrow it with ${o("target")}.`,
  watch_less: (o) =>
    `If a part of the page is of no interest, leave it out with ${o("exclude")} or ${o("target")}.`,
  ignore_items: (o) => `Leave items out by their words with ${o("ignore")} or ${o("match")}.`,
  choose_prices: (o) => `Say what matters with ${o("when_price")} or ${o("when_stock")}.`,
  allow_missing: (o) => `Correct the target, or use ${o("allow_missing")} to wait for it.`,
  drop_target: (o) => `Leave it out, or set ${o("type")}.`,
  name_items: (o) =>
    `Name its items with ${o("item")}, or try ${o("adapter", "browser")} if scripts fill it in.`,
  read_more_pages: (o) => `To read on, raise ${o("pages")}.`,
  read_on_in_browser: (o) => `To read on, use ${o("adapter", "browser")} and raise ${o("pages")}.`,
  narrow_search: () => "Narrow the site's search, or sort it so that the newest come first.",
  compare_modified: (o) => `${o("compare", "modified")} watches a large file without reading it.`,
  compare_bytes: (o) => `${o("type", "binary")} compares its bytes.`,
  raise_timeout: (o) => `If the site is just slow, raise ${o("timeout")}.`,
  give_login: (o) =>
    `It wants a login, or one that is still valid. Give it with ${o("basic_auth")}, or a token with ${
      o("headers", "Authorization: Bearer ...")
    }.`,
  browser_or_session: (o) =>
    `${useBrowser(o)} If the page needs a login, give it a current session with ${
      o("headers", "Cookie: ...")
    }.`,
  steps_or_other_source: (o) =>
    `If the page needs a login, sign in with ${
      o("steps")
    }. If the site turns programs away, watch its feed or its API.`,
  check_address: () => "Check the address. If the page is yet to appear, a watch tells you when it does.",
  replace_address: (o) => `The page is gone for good. Set ${o("url")} to its successor, or remove the watch.`,
  check_request: (o) =>
    `The site does not take this request. Check the address, ${o("method")}, ${o("body")} and ${
      o("headers")
    }.`,
  accept_other: (o) =>
    `Ask for what the site has, as with ${o("headers", "Accept: application/json")} or ${o("language")}. ${
      useBrowser(o)
    }`,
  slow_down: (o) =>
    `The site wants fewer requests. Wait, and check it less often, as with ${o("every", "1h")}.`,
  find_other_source: () =>
    "The site withholds it for legal reasons, often from some countries only. Look for another source.",
  try_later: () => "The fault is probably the site's. Try again later.",
  check_host_name: () => "Check its spelling, and that the machine which fetches it is online.",
  check_port: () => "Check the address and its port, and that the server is running.",
  check_scheme: () => "Check the port. If the server speaks only plain HTTP, write the address with http://.",
  check_certificate: () =>
    "Only the site can mend its certificate. Try the address with or without www., and check this machine's clock.",
  make_time_to_wait: (o) => `Raise ${o("timeout")}, or lower ${o("wait")}.`,
  check_less_often: (o) => `Check it less often, or watch a feed or an API of the same site. ${takeAsIs(o)}`,
  correct_follow: (o) =>
    `Correct ${o("follow")}, or try ${o("adapter", "browser")} if scripts make the links.`,
  wait_for_mapping: () => "It is tried again at the next run.",
  follow_less: (o) => `To hear of fewer, narrow ${o("follow")}.`,
  watch_singly: () => "A watch of its own would not ask robots.txt.",
  accept_address: () => "If that is what you want to watch, edit the watch's URL.",
};

const WITH_VALUE: Record<PageCureWith, (o: Spell, value: string) => string> = {
  correct_rules: (o, keys) => {
    const rules = (keys.split(",") as (keyof Watch)[]).map((key) => o(key)).join(" and ");
    return `Unless you are waiting for such a line, preview the page without ${rules}, and correct that.`;
  },
  correct_field: (o, key) =>
    `Unless you are waiting for an item that has it, correct or remove ${o(key as keyof Watch)}.`,
  use_type: (o, type) => `Try ${o("type", type)}.`,
  use_target: (o, target) => `Try ${o("target", target)}.`,
  use_encoding: (o, label) => `Name the page's encoding, as in ${o("encoding", label)}.`,
  follow_further: (o, key) =>
    `To watch more, set ${o(key as keyof Watch)}. To look for less, narrow ${o("follow")}.`,
  choose_otherwise: (o, type) => {
    if (type === "product" || type === "list") {
      return `To hear of any change of its text, set ${o("type", "html")}.`;
    }
    if (type === "html") {
      return `To choose otherwise, set ${o("type", "product")}, ${o("type", "list")} or ${
        o("noise", "off")
      }.`;
    }
    return `To choose otherwise, set ${o("type")}.`;
  },
  accept_type: (o, type) => `If that is what you want to watch, set ${o("type", type)}.`,
};

/** The words for a cure, if it is one of these. */
export function pageAdvice(name: string, value: string | undefined, spell: Spell): string | undefined {
  return value === undefined
    ? PLAIN[name as PageCure]?.(spell)
    : WITH_VALUE[name as PageCureWith]?.(spell, value);
}

/** Where a broken target's match is now. The page's words are quoted, so that they cannot pass for ours. */
export function describePlace({ options: { target, part }, sample }: NewPlace, showsSelector = true): string {
  const place = part
    ? `to the part ${JSON.stringify(part.at(-1))}`
    : showsSelector
    ? `to ${target}`
    : "to another place";
  return `It seems to have moved ${place}, which now says ${JSON.stringify(sample)}.`;
}
