import type { Phrases } from "../topics.ts";

/** English. */
export const en: Phrases = {
  errorPage: "(?:page|file|site|website|content|resource|document|article|url|404) not found, " +
    "not found on this server, no such (?:page|app|site|host), (?:the |this |" +
    "that )?(?:requested )?(?:web ?)?(?:page|url|resource|content|link|article|document|file|" +
    "site)(?: \\S+){0,7}? (?:(?:cannot|can ?not|can't|could not|couldn't) be (?:found|displayed|reached|" +
    "loaded|located|retrieved|completed)|(?:was|is)(?: not|n't) found|(?:does not|doesn't)" +
    " (?:seem to )?exist|no longer exists|(?:might|may) have been (?:re)?moved), (?:we )?(?:cannot|can't|" +
    "could not|couldn't|(?:were |are )?unable to)(?: seem to)? (?:find|locate) (?:the|that|this|what)(?:" +
    " (?:requested )?page| you)(?: ?(?:you)?(?:'re| are| were)? (?:looking for|requested))?, " +
    "this page is(?: not|n't) (?:available|working), nothing was found at this location, " +
    "(?:http |server )?error (?:code:? )?(?:40[04]|410|5[0-3]\\d), (?:40[04]|410|5[0-3]\\d) error, " +
    "http status [45]\\d\\d, 50\\d service (?:temporarily )?unavailable, (?:internal )?server error, " +
    "bad gateway, bad request, (?:gateway|connection|request) time(?:d)?[ -]?out, (?:application|runtime|" +
    "database|fatal|parse|system|proxy|unexpected|unknown|internal|technical|origin dns) error, " +
    "error page, something(?:'s| has| is)? (?:went|gone|not) (?:\\w+ )?(?:wrong|" +
    "right)(?! while submitting)(?: on our (?:end|side))?, an? (?:[\\w-]+ ){0,2}(?:error|exception|" +
    "problem) (?:has |have )?occurr?ed(?: while processing (?:your|this|the) request)?, there (?:was|" +
    "has been|is|seems to be) an? (?:\\w+ )?(?:error|problem) (?:on this (?:web)?site|(?:loading|" +
    "processing|displaying|with) (?:the|this|your) (?:page|request|content)), (?:website|site|server|" +
    "we)(?: has| have|'ve)? (?:encountered|ran into|run into|hit) an? (?:\\w+ )?(?:error|problem|snag), " +
    "(?:your |the )?request could not be (?:satisfied|processed|completed), (?:unable to|cannot|can't|" +
    "could not|couldn't) (?:process|complete|handle|service) (?:your|this|the) request, " +
    "error establishing a database connection, (?:could not|cannot|can't|unable to|failed to) connect to" +
    " (?:the )?(?:database|server|origin|mysql), upstream connect error, no healthy upstream, " +
    "(?:origin|host) is unreachable, backend fetch failed, " +
    "(?:failed to|could not|couldn't|unable to) load (?:the |this )?(?:page|content|data|app*), " +
    "unhandled exception, uncaught (?:\\w*error|exception), " +
    "^[a-z.]{3,40}(?:error|exception)(?: at /\\S*|:.*|$), invalid (?:url|hostname)",
  noSite: "(?:this |the )?domain(?: name)?(?: \\S+)? (?:is|may be|might be) (?:for sale|parked|" +
    "available for (?:sale|purchase)), \\S+\\.[a-z]{2,6} (?:is|may be) for sale, buy this domain, " +
    "(?:this )?domain(?: name)?(?: registration)? (?:has )?expired, parked (?:domain|free), " +
    "domain (?:parking|for sale), (?:this )?(?:account|website|site) (?:has been |is )?suspended, " +
    "welcome to (?:nginx|openresty|centos|caddy), " +
    "(?:apache2? )?(?:\\w+ )?default (?:web ?site |welcome )?page, " +
    "test page for the (?:\\w+ )?(?:http|web) server, (?:http|web) server test page, " +
    "web server is successfully installed, iis windows(?: server)?, future home of something, " +
    "(?:site|website|domain) (?:is )?not (?:yet )?configured",
  errorName: "error, not found, oops!?, whoops!?, 40[04], 410, 50[0-4], it works!?",
  maintenance: "(?:(?:currently |temporarily )?(?:down|offline|closed|unavailable) for|under|undergoing|" +
    "performing)(?: some)?(?: (?:scheduled|planned|routine|essential))? maintenance, " +
    "(?:scheduled|planned|site|website|system|server) maintenance, maintenance (?:mode|in progress|page), " +
    "^maintenance$, (?:we'll |we will |will )?be (?:right back|back (?:soon|shortly|online)), " +
    "service (?:is )?(?:temporarily |currently )?unavailable, under construction, " +
    "(?:experiencing|having) (?:some )?technical (?:difficulties|issues|problems)",
  down: "(?:is |are )?(?:currently |temporarily )?(?:unavailable|not available|offline|down|not responding|" +
    "too busy|overloaded|being (?:updated|upgraded))",
  site: "(?:this |the |our )?(?:web ?site|site|web ?page|page|web server|server|portal|application)",
  itself: "(?:web ?)?(?:sites?|pages?), (?:this|the) content, servers?, our systems?",
  fault: "errors?, problems?, trouble, glitch, difficulties, (?:technical|an) issues?, maintenance, " +
    "failed, failure, overloaded, unreachable, inaccessible, missing",
  visitor: "your (?:browser|ip|network|connection|device|request|country|region|location), vpn, " +
    "proxy, javascript, gdpr, eea, (?:ro)?bots?, requests",
  business: "this (?:store|shop|app), (?:this|the) service, online (?:store|shop)",
  tryAgain: "try (?:again|reloading|refreshing), (?:reload|refresh) (?:the|this|your) (?:page|browser), " +
    "check back (?:soon|later|shortly|in), come back later, " +
    "contact (?:the |your |our )?(?:\\w+ ){0,2}(?:administrator|webmaster|owner|support), " +
    "(?:go |return |back )+to (?:the |our )?(?:home ?page|home|front page|site), " +
    "check the (?:url|address|spelling), if (?:the|this) (?:problem|issue|error) persists",
  blocked: "access (?:to (?:this|the) \\w+ )?(?:is |has been |was )?(?:temporarily )?(?:denied|blocked|" +
    "restricted|forbidden|limited), (?:you|your (?:\\w+ ){1,2}?|this (?:request|ip|page)|" +
    "the request(?:ed url)?|request) ?(?:have|has|was|is|are|'ve)?(?: been)? (?:temporarily )?(?:blocked|" +
    "banned|rate[ -]limited), (?:the )?requested url was rejected, request (?:rejected|unsuccessful), " +
    "(?:you )?(?:do not|don't) have (?:permission|authori[sz]ation) to (?:access|view), " +
    "you are (?:unable|not (?:allowed|authori[sz]ed)) to (?:access|view), " +
    "40[13] (?:error|forbidden|unauthori[sz]ed), " +
    "(?:http )?error (?:code:? )?(?:40[136]|429|451|10[012]\\d), (?:verify|verifying|confirm|prove|" +
    "checking|check|make sure|making sure|show us|know)(?: that| if)? you(?:'re| are)" +
    " (?:not )?(?:a )?(?:real )?(?:human|person|robot|bot), are you (?:a )?(?:human|robot|bot), " +
    "(?:i'm|i am) not a robot, (?:think|thinks) you(?:'re| are| were| might be) a (?:ro)?bot, " +
    "(?:human|bot|robot|browser) (?:verification|check|detection|validation), robot or human, (?:checking|" +
    "verifying|validating) (?:your (?:browser|connection|device|request)|(?:if|" +
    "that) the site connection is secure)(?: before (?:accessing|you))?, " +
    "(?:request|browser|connection) is being (?:verified|checked), " +
    "review the security of your connection, performing security verification, (?:complete|solve|pass) the" +
    " (?:\\w+ )?(?:security check|captcha)(?: below)?(?: to (?:access|continue))?, " +
    "(?:enter|type) the (?:characters|code|text) (?:you see|shown|in the image), press (?:&|and) hold, " +
    "enable (?:javascript and cookies|cookies and javascript) to continue, (?:detected )?(?:unusual|" +
    "suspicious|automated|abnormal) (?:traffic|activity|requests|queries|access|behaviou?r) (?:from|on|" +
    "coming from) (?:your|this), undeclared automated tool, too many requests, " +
    "rate limit (?:exceeded|reached), (?:large|high) (?:volume|number) of requests, (?:experiencing|" +
    "receiving) (?:\\w+ ){0,2}(?:high|heavy) (?:traffic|volumes? of (?:traffic|visitors)), " +
    "traffic (?:\\S+ ){0,3}is (?:\\w+ )?high(?:er)?, (?:ddos|bot) protection, " +
    "security service to protect, your support id is, pardon (?:our|the) interruption, (?:site|website|" +
    "page|content|service)s? (?:is|are) (?:\\w+ )?(?:not available|unavailable|not accessible|blocked|" +
    "restricted) (?:in|from|to visitors (?:in|from)) (?:your|most european|the e[eu]a?)(?: (?:country|" +
    "region|location|area))?, ^(?:not available|unavailable) in your (?:country|region|location), " +
    "unavailable for legal reasons, you(?:'re| are) (?:now )?in (?:line|the queue|a virtual queue|(?:a|" +
    "the|our) (?:virtual )?waiting room)",
  blockName: "just a moment, one moment,? please, attention required!?, one more step, " +
    "security (?:check(?:point)?|verification), verification(?: required)?, captcha, " +
    "(?:client )?challenge validation, client challenge, (?:virtual )?waiting room, forbidden, " +
    "unauthori[sz]ed, not acceptable!?, blocked, 40[13], 429",
  reference: "(?:support|ray|incident|event|error|request|correlation|trace|transaction|block|queue|" +
    "reference) (?:id|number|code), reference(?= ?[#:]), your ip(?: address)?, client ip",
  signIn: "(?:log|sign)[ _-]?(?:in|on), sso, single sign[ -]?on",
  membersOnly: "(?:please |you (?:must|need to|have to) )?(?:(?:log|sign)[ -]?in|subscribe|register)(?: or" +
    " (?:\\w+ ){1,3}?)? ?(?:now )?to (?:continue|view|see|access|read|keep reading|proceed)(?: (?:this|" +
    "the|your) \\w+| reading)?, you (?:must|need to) be (?:logged|signed)[ -]in(?: to (?:view|see|access|" +
    "do)(?: this| the| that)?(?: page| content)?)?, " +
    "(?:login|sign[ -]in|authentication|subscription) (?:is )?required, " +
    "(?:your )?session (?:has )?(?:expired|timed out), you(?:'ve| have) been (?:logged|signed) out, " +
    "(?:this )?(?:content|page|article|story|post) is (?:only )?(?:available |reserved )?(?:only )?(?:for|" +
    "to) (?:\\w+ )?(?:subscribers|members), " +
    "(?:this )?(?:content|page|site|post) is (?:password[ -]protected|private), " +
    "you(?:'ve| have) reached your (?:\\w+ ){0,2}(?:article )?limit, " +
    "(?:sent|send|e-?mail) (?:you |me )?a (?:magic|sign[ -]?in|log[ -]?in) link, " +
    "(?:choose|pick) an account, (?:select|choose) your (?:identity provider|institution|organi[sz]ation)",
  gate: "before you continue(?: to \\S+)?, we (?:value|respect|care about) your privacy, " +
    "your privacy (?:choices|matters|is important)(?: to us)?, (?:cookie|privacy) (?:consent|wall|gate), " +
    "consent (?:required|to continue), (?:accept|agree to) (?:\\w+ ){0,2}(?:cookies|terms) to continue, " +
    "we and our (?:\\d+ )?partners, age (?:verification|gate|check), (?:verify|confirm) your age, are you" +
    " (?:over |at least |of )?(?:18|19|21|legal (?:drinking )?age)(?: years (?:old|of age))?(?: or" +
    " (?:older|over))?, you must be (?:over |at least |of )?(?:18|19|21|legal" +
    " (?:drinking )?age)(?: \\w+){0,6}? to (?:enter|view|access|visit|continue)",
  passGate: "accept, agree, allow, consent, continue, enter, yes, ok, got it, i am",
  working: "operational, running, working, alive, normal",
  policy: "policy, notice, statement, declaration, terms, about",
  needsBrowser: "(?:your |this )?(?:web )?browser (?:version )?is (?:not supported|no longer supported|" +
    "unsupported|out of date|outdated|too old), (?:unsupported|outdated|incompatible) (?:web )?browser, " +
    "browser not supported, (?:please )?(?:update|upgrade) your (?:web )?browser, " +
    "(?:please )?(?:enable|turn on|allow) (?:cookies|js)(?: (?:to continue|in your browser))?, " +
    "cookies (?:are|must be) (?:disabled|required|enabled), " +
    "javascript is (?:not available|not enabled|turned off), " +
    "(?:please )?(?:disable|turn off) (?:your |any )?ad ?blocker",
  apology: "sorry, we're sorry, oops, whoops, uh[ -]oh, oh no, please, unfortunately, " +
    "it (?:looks|seems) like, looks like",
  explains: "how (?:to|do|does|we), what (?:is|are|does), why (?:do|does|is|am|we), ^fix(?:es|ed|ing)?, " +
    "explained, guide, tutorial, means, meaning, indicates, status code, resolved, post-?mortem",
  weather: "weather, ^sky",
  sky: "sunny, sunshine, clouds?, cloudy, overcast, clear, fair, rain, rainy, raining, " +
    "drizzle, showers?, snow*, sleet, hail, fog, foggy, mist, misty, haze, hazy, wind, " +
    "windy, breezy, storms?, stormy, thunder*, frost*",
  saying: "^\\W{0,3}quot(?:e|ation)(?=\\W{0,9}$), " +
    "(?:quot(?:e|ation)|thought|tip|joke|fact|word|verse|saying|proverb) (?:of|for) (?:the day|the week|today), " +
    "(?:daily|random|today's) (?:quot(?:e|ation)|thought|tip|joke|fact|verse|wisdom), " +
    "fun fact, did you know",
  runningTotal: "raised, donated, donations, pledged, collected, so far, to date, and counting, jackpot, " +
    "running total, paid out, total (?:sales|saved|savings|volume|funding|given)",
  trade: "prices?, costs?, fees?, stock, sold, left, remaining, (?:un)?available, pre-?order*, " +
    "back-?order*, restock*",
  trouble: "outages?, incidents?, down, downtime, offline, degraded, operational, maintenance, disrupt*, " +
    "fail*, broken, investigating, resolved, delay*, cancell?ed, postponed, closed, closing, " +
    "closure, suspended, recall*, breach*, emergency, warning, urgent, discontinued, deprecated, " +
    "cannot, unable, unavailable, experiencing, not working, problems?, trouble, errors?, sorry, " +
    "apolog*, temporar*, (?:alert|notice)(?= ?[:!]), important, attention",
  launch: "versions?, released?, deploy*, hiring, vacanc*, jobs?",
  schedule: "deadlines?, due, until, effective, expir*, valid, starts?, starting, begins?, ends?, opens?, " +
    "opening, closes, depart*, arriv*, boarding, kick-?off, doors, schedul*, next, events?, " +
    "ships?, shipping, deliver*, eta, launch*, appointments?, meeting, exam, webinar",
  sale: "sales?, clearance, black friday, coupon*",
  discount: "discount*",
  status: "status, availability",
  identifier:
    "build, commit, revision, sha, md5, hash, digest, checksum, fingerprint, key, code, password, " +
    "order, serial, address, latest",
  state: "up, ok, online, yes, no, true, false, on, off, open, done, to ?do, in progress, pending, " +
    "(?:in)?active, (?:un)?healthy, pass*, approved, rejected",
  answer: "accept*, i accept, agree, i agree, allow*, reject*, decline, deny, got it, ok, okay, " +
    "i understand",
  cookies: "cookie*",
  consent: "privacy, consent*, tracking",
  invitation: "newsletters?, subscri*, sign[ -]?up, (?:sign|log) in to, join, mailing list, inbox, " +
    "your e-?mail, survey, feedback, no,? thanks?, not now, maybe later, before you go, " +
    "free (?:guide|e-?book|trial), our app, the app, chat, need help, can we help, notifications, " +
    "ad ?block*, donat*",
  share: "share, tweet",
  furniture: "loading, advertisements?, skip to (?:main )?(?:content|navigation|footer), " +
    "(?:back|scroll|go|return) to (?:the )?top, (?:select|choose|change) (?:a |your )?language, " +
    "(?:powered by )?(?:google )?translate, powered by, " +
    "(?:open|close|toggle) (?:menu|navigation|search|chat), print(?: this)?(?: page)?, copy link, " +
    "(?:give |send |leave )?feedback, tweets (?:by|from) \\S+, (?:live )?chat(?: with us)?, " +
    "accessibility (?:menu|tools|options), (?:cookies?|privacy) (?:settings|preferences), " +
    "manage (?:cookies|consent), " +
    "(?:was|is) this (?:page |article |information )?(?:helpful|useful)",
  teaserTitle: "recently viewed(?: articles| products| items)?, editor's picks, suggested for you, " +
    "(?:related|similar|recommended|popular|suggested|more) (?:articles|posts|stories|content|reading|news|videos|products), " +
    "related, recommended for you, trending(?: now)?, most (?:read|viewed|popular), " +
    "read (?:next|also), more like this, " +
    "you (?:may|might) (?:also )?(?:like|enjoy|be interested in), " +
    "(?:customers|people) also (?:bought|viewed|read), sponsored (?:content|links)",
  counted: "(?:👍|👁|♥|❤|💬)️?, (?:page ?)?views?, viewed, likes?, shares?, shared, reads, hits, visits, " +
    "visitors?, followers?, subscribers, comments?, reactions, retweets, reposts, upvotes, claps, " +
    "downloads, watching",
  helpful: "found (?:this|it)(?: article| page| answer)? (?:helpful|useful)",
  partners: "partners?, vendors, third part",
  people: "guests?, users?, members?, people, persons?, others, customers, shoppers, visitors?, " +
    "readers?",
  present: "online, viewing, watching, looking, browsing, reading, viewed, liked?, found this",
  limit: "per, month*, up to, max*, limit*, includ*, plan, allowed, capacity, quota",
  alsoContent: "share[sd]?, visit*, hits, reads, subscribers",
  // A date field shows today's date as its example.
  made: "^e\\.g\\.,?, ^example, " +
    "generated, rendered, fetched, refreshed, cached, last (?:checked|accessed), checked at, " +
    "page (?:last )?(?:loaded|created|(?:re)?built|served), " +
    "(?:current|server|local|system) (?:date and time|time|date), time now, time is(?: now)?, " +
    "it is now, today is, today's date, timestamp",
  updated: "updated?, modified, as of, retrieved, synced, last (?:sync|refresh|check|run|update time)",
  beforeTime: "at, on, is",
  timing: "(?:load|render|execution|processing|generation|query) time, (?:page|query|search) took, " +
    "processed in, served by, \\d results?",
  future: "will, be",
  greeting: "good (?:morning|afternoon|evening|night|day)",
  clock: "time, now, clock, utc, date",
  withDate: "t, z, at, on, of, [ap]\\.?m, utc, gmt, [a-z]{1,2}[sd]t, [ce]et",
  some: "an?, one, a few, few, several",
  roughly: "about, over, almost, around, more than, less than",
  namedDay: "just now, moments ago, now, today, yesterday, (?:this|last) (?:week|month|year)",
  posted: "posted, published, edited, written, created, added, asked, answered, commented, seen, active, " +
    "checked",
  bound: "up to, at (?:least|most), within, since, until, than",
  compared: "(?:more|less) than",
  requestId: "(?:request|req|trace|span|correlation|session|ray|visitor|debug)[-_ ]?(?:id|token), " +
    "[cx]srf(?:[-_ ]?token|middlewaretoken)?, authenticity_token, nonce",
  token: "token, session, trace, request, req",
  agoAfter: "ago",
  second: "second, seconds, sec, s, secs",
  minute: "minute, minutes, min, m, mins",
  hour: "hour, hours, hr, h, hrs",
  day: "day, days, d",
  week: "week, weeks, wk, w, wks",
  month: "month, months, mo, mos",
  year: "year, years, yr, y, yrs",
  months: "january|jan, february|feb, march|mar, april|apr, may, june|jun, july|jul, august|aug, " +
    "september|sep|sept, october|oct, november|nov, december|dec",
  weekdays: "monday, mon, tuesday, tue, wednesday, wed, thursday, thu, friday, fri, saturday, sat, sunday, " +
    "sun, tues, thurs?",
  buy: "add to cart, add to bag, add to basket, add to trolley, add to shopping*, add to my cart, " +
    "add to my bag, add to my basket, add to order, add item, buy, purchase, order now, pre-order, preorder",
  notBuying: "where to, how to, buy more, gift card, in store",
  soldOut: "sold out, soldout, sold-out, out of stock, out-of-stock, not in stock, no stock, unavailable, " +
    "not available, no longer available, not currently available, no longer in stock, none left, " +
    "none in stock, discontinued, has ended, was ended",
  awaited: "in stock soon, in stock again soon, back in stock soon, back soon, available soon, " +
    "available again soon, expected in stock, expected back in stock, due in stock, due back in stock, " +
    "awaiting stock",
  notify: "notify me, notify when, email me when, email when, alert me when, waitlist, waiting list, " +
    "coming soon",
  inStock: "in stock, in-stock, available now, ready to ship",
  notAboutNow: "if, when, once, until, almost, nearly, soon, may, might, some, often, before, back in, " +
    "store, stores, pickup, pick-up, collection, collect, delivery, shipping, combination, size, sizes, " +
    "image, video, chat, reviews",
  gone: "not found, error 404, 404 error, no longer exists, does not exist, doesn't exist, can't find, " +
    "cannot be found, couldn't find, could not be found, no longer available, has been removed",
  itemNumber: "sku, ean, gtin, upc, isbn, mpn, item no, item number, item code, product code, part number, " +
    "model number",
  otherProducts: "related, similar, also like, also bought, also viewed, also need, recently viewed, " +
    "recommended, bought together, complete the look, goes well with, pairs well with",
  price: "price, now, only, sale, our price",
  reduced: "on sale, reduced, (?:special )?offer, deal, new price, price drop",
  besidePay: "gross, net, base",
  eachPeriod: "a, an, each, every",
  between: "between",
  regularPrice: "regular*, reg, normal, list price, retail*, mrp, m\\.r\\.p",
  formerPrice: "was, were, original*, list, rrp, msrp, srp, compare at, compare, previous*, old price, " +
    "before, normally, usually, elsewhere, " +
    "(?:reduced|down|dropped|lowered) from, formerly",
  notPriceBefore: "save, saving*, saved, discount, rebate, cashback, coupon, voucher, gift card, earn, " +
    "shipping, delivery, postage, over, above, under, up to, spend, orders of, minimum, min\\. order, " +
    "deposit, fee, fees, payments of, installments of, instalments of, as low as, monthly, per month, " +
    "subtotal, worth, value, valued at, approx*, trade-in, member*, club, subscri*, with code, unit price, " +
    "lowest price, 30 days, used, refurbished, (?:bonus|bills)(?= ?:| of| up to|$), service charge, council tax",
  notPriceAfter: "off, discount, savings, saved, rebate, cashback, back, credit, coupon, voucher, " +
    "gift card, shipping, delivery, postage, deposit, fee, or more, and up, value, monthly, a month, " +
    "with code, with coupon, for members, (?:(?!plus|and|with|inc)[a-z-]+ ){0,2}(?:bonus|allowance|budget)",
  pay: "salary, pay, wage, rent, compensation, wages, cost, rate",
  priceFrom: "from, starting at, starting from, at least, starts at, min\\.?, minimum, " +
    "offers (?:over|in excess of)",
  priceUpTo: "up to, max\\.?, at most",
  orMore: "or more, and up",
  stillPrice: "discount price, price after discount, free shipping, free delivery, free postage, " +
    "shipping calculated, shipping included, delivery included",
  per: "per",
  rateUnit: "month, months, mo, mth, week, wk, day, year, yr, kg, kilo*, g, gr, gram*, l, lt, ltr, lit*, " +
    "ml, cl, oz, ounce, fl, lb, count, serving, wash",
  withTax: "incl*, inc, vat incl*, tax incl*",
  withoutTax: "ex vat, ex\\. vat, exc vat, exc\\. vat, excl*, ex tax, ex\\. tax, ex gst, ex\\. gst, " +
    "without vat, without tax, before tax, \\+ vat, \\+vat, plus vat, net",
  hourly: "hour, hourly, hr, h, ph, p/h",
  daily: "day, daily, night, nightly, pd, p/d",
  weekly: "week, weekly, wk, pw, p/w, pppw",
  monthly: "month, monthly, calendar month, mo, mth, pcm, p/m",
  yearly: "year, yearly, yr, annum, annual, annually, pa, p\\.a, p/a",
  range: "to",
  declineConsent:
    "(?:reject|decline|deny|refuse|disagree)(?: all)?(?: (?:optional|non-?essential|additional|unnecessary))?(?: cookies)?(?: (?:and|&) (?:close|continue))?, " +
    "i (?:decline|refuse|disagree), (?:i )?(?:do not|don't) (?:accept|agree|consent), " +
    "continue without (?:accepting|agreeing|consent), " +
    "(?:(?:use|allow|accept) )?only (?:strictly )?(?:necessary|essential|required)(?: cookies)?, " +
    "(?:(?:use|allow|accept) )?(?:strictly )?(?:necessary|essential|required)(?: cookies)? only",
  listed: "results, items, products, jobs, vacancies, positions, listings, offers, entries, " +
    "properties, matches, hits",
  outOf: "(?:out )?of",
  besideTotal: "showing, found, total, in total, we found, about, open, matching, available, search",
  itemAction:
    "(?:easy |quick )?apply(?: now| here)?, save(?: job)?, view (?:job|details|offer|listing), (?:more )?details",
  jobTerms:
    "(?:full|part) ?time, (?:fully )?remote, hybrid, on ?site, permanent, temporary, contract, freelance, internship",
  nextPage: "next, next page, next results, next \\d+(?: results)?, older, " +
    "older (?:posts|entries|articles|news|stories)",
  otherPage: "prev, previous, previous page, first, last, newer, newer posts",
  showMore: "(?:load|show|view|see) more(?: \\w+)?, more, more results",
  showAll: "(?:view|see|show|browse) all(?: \\w+){0,2}",
  nothing: "(?:no|(?<![\\d.,])0|zero) (?:[a-z]+ ){0,2}(?:results?|match*|items?|jobs?|positions?|openings?|" +
    "vacanc*|roles?|products?|listings?|posts?|articles?|entries|records?|events?|offers?|ads?|propert*|" +
    "homes?|flats?|apartments?|tenders?|bids?|opportunit*|news|notices?|data), " +
    "no (?:[a-z]+ ){1,3}(?:found|available|listed|yet|right now|at the moment), " +
    "there are (?:currently )?no, nothing (?:was )?(?:found|here|to show|match*), " +
    "(?:not|n't) (?:find|match|return) any, (?:not|n't) (?:currently )?have any, " +
    "not (?:currently )?hiring, (?:positions|roles|vacancies) (?:are|have been) filled, " +
    "(?:list|category|collection) is empty",
  aside: "related, similar, recommended, recommendations, suggest*, " +
    "(?:may|might) (?:also )?(?:like|be interested), also (?:like|bought|viewed|read), recently viewed, " +
    "most (?:read|viewed|popular|shared), popular, trending, see also, read (?:next|also), " +
    "more (?:from|like), references",
  openings: "open (?:positions|roles|jobs|tenders|bids|calls), (?:current|job) (?:openings|opportunities), " +
    "vacanc*, positions, jobs, tenders, solicitations, press releases, search results, upcoming events",
  extras: "comments?, reviews?, maps?, ads?, videos?, player, chat, recommendations, tweets",
  loading: "loading, please wait",
  mayBeLoading: "one moment, just a moment, redirecting, fetching",
  loadFailed: "^[^a-z]{0,9}(?:error|something went wrong), " +
    "(?:failed to|could not|couldn.t|unable to) (?:load|fetch)",
  needsScripts: "(?:enable|requires?|needs?|turn on|without) javascript, " +
    "javascript (?:is (?:required|disabled)|must be)",
  signUp: "sign[ -]?up, register, registration, create (?:an |your )?account",
  forNow: "until, till, through, today, now, this week*, for a limited time",
  widenSearch: "^(?:show|see|view|get|include|try|widen|expand|search (?:for|outside|beyond)|tip|want)",
  free: "free, for free, free of charge, no charge",
  orderRow: "^add$, ^order$",
  beyondSearch:
    "(?:outside|beyond) (?:of )?(?:your|the|this) (?:search|area|radius|region|filters?|criteria|price range|selected|chosen), " +
    "(?:more|other|further|additional|similar) (?:[a-z]+ ){1,2}(?:nearby|further afield|from (?:other|nearby|surrounding)|in (?:nearby|neighbou?ring|surrounding|other) (?:areas|towns|cities|regions|locations)), " +
    "(?:results|offers|jobs|listings|ads) (?:from|in) (?:nearby|neighbou?ring|surrounding), " +
    "matching fewer words, (?:partial|close|near) matches, " +
    "(?:expanded|widened|broadened) (?:your|the) search, (?:not|n't) (?:exactly|quite) match",
  denial:
    "(?:not|never|no longer|cannot|[a-z]{2,6}n't)(?: currently| presently| yet| be| been| back| any){0,3}, " +
    "(?:not|n't)(?: currently)? have (?:it|th[a-z]{1,3}|any|your)(?: [a-z]+){0,2}(?= available| in stock), " +
    "none(?: left)?, no more, (?:^|: |is |are |has |have |currently |still )no, " +
    "no(?: [a-z]+){1,3}(?= available| in stock| left), ^0, un(?=[a-z]), non, out of(?= stock)",
  mayDeny: "no, without, nothing, neither, nor, out of, false, (?<![\\d.,])0(?![\\d.,])",
  obtainable: "stock, available, availability, open, bookable, on sale",
  off: "off, save(?: up to)?, sale",
  countLabel: "share, visitor (?:number|no\\.|count), view count, online(?: now)?",
  ofThePage: "this, has, and, articles?, posts?, total, today, pages?, (?:web)?site, unique, so far, times",
  beyondOffer: "(?:by|until|before|on) (?:\\w+ )?\\d, hiring",
  joinedAnswer: "accept, reject",
  afterShare: "this(?: page| article| post)?, (?:on|via) \\w+",
  and: "and",
  callout: "important(?: note| notice)?, (?:please )?note, warning, caution, attention, tip, example",
  negation: "not, no, never, none, neither, without, cannot, [a-z]{2,6}n't, non(?=-), " +
    "un(?:able|available|limited), ineligible, except, unless",
  duty: "must, shall, required?s?, obliged, obligated, mandatory, compulsory, prohibited, " +
    "forbidden, banned, liable, waives?, binding, irrevocabl*",
  permission: "may, might, can, optional*, voluntar*, recommend*, should, encouraged",
  deadline:
    "deadlines?, due, until, till, by(?= (?:\\S+ )?$), before, no later than, expir*, ends?, closes?, " +
    "starts?, starting, begins?, takes? place, scheduled, closing, extended, postponed, end of (?:life|support)",
  inForce: "effective, in effect, revised, revision, reviewed, amended, applies from, last changed, " +
    "dated?, version",
  outage: "outages?, degraded, disrupt*, offline, (?:is|are) down, ^down, down$, unavailable, " +
    "investigating, not working, suspended, cancell?ed, recall(?:ed)?, evacuat*, " +
    // Before a noun it names a kind of thing: "closed captions".
    "closed(?![ -](?!(?:on|for|until|till|to|from|due|at|in|by|as|and|because|between|during|over|while|all|this|next|now|tomorrow|tonight|[a-z]+days?|[a-z]+ly)\\b)[a-z]), " +
    "unhealthy, critical$, fail(?:ed|ing)$",
  charge: "fees?, interest, apr, apy, tax*, vat, commission, discount*, surcharge, deposit, refund*, " +
    "off",
  document: "pdf, docx?, xlsx?, csv, orders?(?! now| online), directive, decree, proclamation, " +
    "guidance, advisory, report, memo*, regulations?, addendum, amendment, bulletin, " +
    "press release, minutes, tender",
  conjunction: "and, or, and/or",
  need: "needs? to, ha(?:ve|s) to",
  us: "we, us, the (?:company|seller|landlord|employer)",
  you: "you, the (?:customer|buyer|user|tenant)",
  only: "only, solely, exclusively",
  level: "low, minimal, moderate, medium, elevated, substantial, high, severe, critical, extreme",
  age: "years? (?:old|of age), or older, aged?",
  noCost: "no (?:extra |additional )?(?:cost|charge), without charge",
  breach: "(?:data|security) (?:breach|incident|advisory), vulnerabilit*, cve-\\d+",
  notices: "notices?, alerts?, announcements?, warnings?, advisor(?:y|ies), bulletins?",
};
