/**
 * One language's phrases, by what they speak of. Entries are in lower case and parted by a comma and a space. Each is
 * a pattern, in which `*` stands for the rest of a word. Names of months, weekdays and units follow Unicode's CLDR.
 */
export type Phrases = Partial<Record<Topic, string>>;

/** What a list of phrases speaks of. */
export type Topic =
  | News
  | Widget
  | Counter
  | Stamp
  | Restless
  | Age
  | Id
  | Stock
  | Amount
  | Listing
  | Obstacle
  | Denial
  | Matter;

/** These only ever veto, so a word too many costs a false alert at worst. */
type News =
  | "trade" // price, sold out
  | "trouble" // outage, closed
  | "launch" // release, vacancy
  | "schedule" // deadline, departure
  | "sale"
  | "discount"
  | "status" // the label of a state
  | "state" // up, pending
  | "identifier"; // commit, checksum

type Widget =
  | "cookies"
  | "consent"
  | "answer" // accept, reject
  | "declineConsent" // all of the label of a button that consents to nothing optional
  | "joinedAnswer" // those that are answers even inside a longer word
  | "invitation" // subscribe, take our survey
  | "beyondOffer" // news, even in an invitation
  | "share"
  | "afterShare" // this page, on a network
  | "furniture" // a whole line, such as "back to top"
  | "teaserTitle";

type Counter =
  | "counted" // views, likes
  | "countLabel" // these count only before the number
  | "ofThePage" // what a counter's caption may say besides
  | "alsoContent" // those of them that can be a page's subject
  | "helpful" // how many found a page so
  | "partners" // those that a cookie banner counts
  | "people"
  | "present" // online, viewing
  | "limit"; // per month, up to

/** Lines that never rest, so that a mute of one is meant for any value. A word too many can lose an alert. */
type Restless =
  | "weather" // its label
  | "sky" // sunny, rain
  | "saying" // quote, tip of the day
  | "runningTotal"; // raised so far, jackpot

type Stamp =
  | "made" // after these, even a date alone is the time of the request
  | "updated" // after these, a date alone may be a policy's
  | "beforeTime" // at, on
  | "afterTime" // a verb that comes last
  | "timing" // load time
  | "future" // will be
  | "greeting" // one that follows the time of day
  | "clock" // a clock's caption
  | "withDate" // what goes with a date without being one
  | "months" // twelve entries, in order, each with its spellings parted by `|`
  | "weekdays";

type Age =
  | Unit
  | "loneUnit" // a unit that needs no "one" before it
  | "some" // a, a few
  | "and" // between two spans
  | "roughly"
  | "agoBefore"
  | "agoAfter"
  | "alsoBefore" // those of them that also mean "before"
  | "namedDay" // yesterday, last week
  | "posted"
  | "bound" // within, until
  | "compared"; // more than

/** A unit of time, as it is written in an age. */
export type Unit = "second" | "minute" | "hour" | "day" | "week" | "month" | "year";

type Id =
  | "requestId"
  | "token"; // also stands before words and amounts

type Stock =
  | "buy" // on the button that buys
  | "orderRow" // all of a button's label, which buys only in a table of variants
  | "notBuying" // on one that only speaks of buying
  | "notify" // on one that takes its place
  | "inStock"
  | "soldOut" // tried before `inStock`, of which many are the denial
  | "awaited" // back soon
  | "notAboutNow" // these make a sentence about stock a condition, a forecast or a remark on something else
  | "gone" // the title of a page that stands where a product's was
  | "itemNumber"
  | "otherProducts"; // a heading over them

/** What an amount beside them is. */
type Amount =
  | "price"
  | "free" // in the place of a price
  | "off" // beside a percentage, these mean what `discount` does anywhere
  | "forNow" // after `free`: until, today
  | "reduced" // a badge beside a price that has fallen
  | "regularPrice" // the one that a lower one is set against, or the only one
  | "formerPrice" // not paid here and now
  | "notPriceBefore" // a saving, a fee, a threshold, an instalment or a price for some buyers
  | "notPriceAfter"
  | "pay" // a name for the price of a thing, a job or a flat
  | "priceFrom" // all that stands before the least that is asked
  | "priceUpTo" // and before the most
  | "orMore" // after the least
  | "stillPrice" // these hold one of those words, and yet say nothing against the amount
  | "per"
  | "rateUnit" // after "/" or `per`
  | Recurrence
  | "eachPeriod" // as `per`, but only before a period: a month, im Jahr
  | "besidePay" // between an amount and its period: gross
  | "between" // before a range whose ends `and` joins
  | "withTax"
  | "withoutTax"
  | "range"; // between its two ends

/** How often an amount is paid: month, monthly, pcm. */
export type Recurrence = "hourly" | "daily" | "weekly" | "monthly" | "yearly";

type Listing =
  | "nextPage"
  | "otherPage" // previous, last
  | "showMore"
  | "showAll"
  | "listed" // what a list counts: results, jobs
  | "outOf" // between a part and its total
  | "besideTotal" // found, showing
  | "nothing" // no results
  | "beyondSearch" // over offers that do not meet the search
  | "widenSearch" // these make such words a tip or a button
  | "aside" // a heading over links that are beside the page's subject
  | "callout" // all of the heading of a note within a section: important, warning
  | "itemAction" // all of a button on an item: apply now, save
  | "jobTerms" // true of offers everywhere: full time, remote
  | "openings"; // a heading over what people watch a page for

/** What stands in the content's place. */
type Obstacle =
  | "loading"
  | "mayBeLoading" // only at the start of a line
  | "extras" // comments, a map: what loads beside a page's content
  | "loadFailed"
  | "needsScripts"
  | "needsBrowser" // update your browser, enable cookies
  | "errorPage" // page not found, something went wrong
  | "errorName" // these also occur in the names of sound pages, so they count only as a whole name
  | "noSite" // a parked domain, a server's default page
  | "maintenance" // also said of roads and pools
  | "down" // these count only beside `site`
  | "site"
  | "itself" // the site, the page or its content, in any grammatical form
  | "business" // this shop, the service: what a site may call itself, but also a real one
  | "visitor" // your browser, your country
  | "fault" // error, problem: single words, which count only beside one of those three
  | "working" // what a page of state says while nothing is down
  | "blocked" // access denied, not a robot, too many requests
  | "blockName" // only as a whole name
  | "tryAgain" // what a wall advises
  | "reference" // the label of a number to quote to support
  | "apology" // these add nothing to a sentence
  | "explains" // a text about a wall has them, and the wall does not
  | "gate" // before you continue, are you over 18
  | "passGate" // on its button
  | "policy" // in the name of a page about cookies
  | "membersOnly" // sign in to continue, for subscribers
  | "signIn"
  | "signUp";

/** A denial silences a rule, so its first two lists hold only what means nothing else in any language. */
type Denial =
  | "denial" // right before what it denies, with any words that may come between
  | "denialAfter"
  | "obtainable" // available, open: states like `inStock` that are not only a product's
  | "mayDeny"; // anywhere in the clause, or as the answer after a colon

/** What makes a change matter. These only rank, so a word too many or too few loses no alert. */
type Matter =
  | "negation" // counted on both sides of an edit, so each must match once
  | "duty" // must, prohibited, waive
  | "permission" // may, can
  | "need" // softer words for `duty`, which may take its place
  | "us" // whoever wrote the page
  | "you" // whoever reads it or buys
  | "only"
  | "level" // low, moderate, high
  | "age" // beside a number of years
  | "noCost" // `free`, said with a `negation`
  | "notices" // over a place for them
  | "breach" // of security
  | "deadline" // before a date
  | "inForce" // beside the date of a text's own edition
  | "outage" // narrower than `trouble`: never said of a sound service
  | "charge" // what a percentage may be of
  | "document" // in the name of a link to one
  | "conjunction"; // before the last of an enumeration
