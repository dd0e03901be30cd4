/** "3 hours ago". Only the past: "in 3 days" is a deadline or a delivery estimate. */
import { hasEvent, hasSchedule, hasTrade } from "./facts.ts";
import { BLANK, type Mask } from "./mask.ts";
import { hasUpdateWord } from "./time_stamp.ts";
import { anyOf, clauseAround, lazy, LETTER, mentions, wordCount, wordOf } from "./words.ts";

const DAY = 86_400;
/** Seconds in each unit, and its names. */
const UNITS: [number, string][] = [
  [1, "s, secs?, sec[ou]nd*, se[gk], segundo*, sekun*, saniye, sn, сек*, detik, giây, 秒钟?, 초"],
  [60, "m, mins?, minut*, minuut*, dakika, dk, мин*, хвилин*, menit, phút, 分[钟鐘]?, 분"],
  [
    3_600,
    "h, hrs?, hours?, std, stunden?, heures?, horas?, or[ae], oră, uur, uren, godz*, hodin*, tim(?:me|mar|e|er), tunti*, " +
    "saat, sa, ч, час*, годин*, jam, giờ, 時間, 小时, 小時, 시간",
  ],
  [
    DAY,
    "d, days?, tag(?:e|en)?, j, jours?, d[ií]as?, giorn[oi], gg, dag*, døgn, dzień, dni, dn(?:em|y), zile, zi, päivä*, " +
    "gün, д, день, дн*, hari, ngày, 日, 天, 일",
  ],
  [
    7 * DAY,
    "w, wks?, weeks?, wochen?, sem, semaines?, semanas?, settiman*, weken, tydzień, tyg*, týdn*, veck*, uger?, uker?, " +
    "săptămân*, viikko*, hafta, нед*, тиж*, minggu, tuần, 週間?, 周, 주일?",
  ],
  [
    30 * DAY,
    "mos?, months?, monat*, mois, m[eê]s, mes(?:es|e|i), maand*, mies*, měsíc*, m[åa]n[ae]d*, lun[ăi], kuukau*, ay, " +
    "мес*, місяц*, bulan, tháng, [かヶカ个個]月, 개월, 달",
  ],
  [
    365 * DAY,
    "y, yrs?, years?, jahr*, ans?, ani, a[ñn]os?, ann[oi], jaar, jaren, rok*, lata?, lety, år, vuo*, yıl, г, года?, " +
    "лет, рік, рок*, tahun, năm, 年, 년",
  ],
];
const ONE =
  "an?, one, a few, few, several, eine[mr], wenigen, einigen, une?, quelques, un[ao]s?, uma?, alguns, " +
  "pochi, qualche, een, enkele, kilka, несколько, bir, birkaç, 数, 几, 半, 몇";
const ROUGHLY =
  "about, over, almost, around, more than, less than, etwa, ca\\., über, mehr als, environ, plus de, " +
  "plus d', moins d', más de, cerca de, mais de, circa, più di, ongeveer, meer dan, około, ponad, около, более, yaklaşık, 約, 约, 약";
const BEFORE = "vor, il y a, hace, há, faz, před, acum";
const AFTER =
  "ago, fa, atrás, geleden, temu, назад, тому, önce, sedan, siden, sitten, yang lalu, trước, 以?前, 전";
/** Each may also be an answer, as in "Delivery: today". */
const NAMED =
  "just now, moments ago, now, today, yesterday, (?:this|last) (?:week|month|year), gerade eben, soeben, " +
  "heute, (?:vor)?gestern, (?:diese|letzte)[ns]? (?:woche|monat|jahr), à l'instant, aujourd'hui, (?:avant-)?hier, " +
  "cette semaine, la semaine dernière, ahora, hoy, (?:ante)?ayer, esta semana, la semana pasada, agora(?: mesmo)?, hoje, " +
  "(?:ante)?ontem, semana passada, oggi, ieri, poco fa, questa settimana, zojuist, vandaag, (?:eer)?gisteren, " +
  "(?:deze|vorige) week, przed chwilą, dzisiaj, dziś, wczoraj, только что, сегодня, (?:поза)?вчера, az önce, bugün, dün, " +
  "たった今, 今日, 昨日, 今週, 先週, 刚刚, 今天, 昨天, 前天, 本周, 上周, 방금(?: 전)?, 오늘, 어제";

const UNIT = `${anyOf(...UNITS.map(([, names]) => names))}(?!${LETTER})`;
const SPAN = `(?:\\d{1,4}\\+?(?: de)?|${anyOf(ONE)}'?(?!${LETTER})|un') ?${UNIT}`;
/** Slavic languages leave out the "one". */
const LONE_UNIT = "минуту, час, день, неделю, месяц, год, minutę, godzinę, tydzień, miesiąc, rok";
// The marker is optional here and checked afterwards, which halves the pattern.
const age = lazy(() =>
  new RegExp(
    `(?<!${LETTER}|\\d[.,]?)(${anyOf(BEFORE)} )?(?:${
      anyOf(ROUGHLY)
    } ?)?((?:${SPAN}\\.?(?:(?:,| and| und| et)? ?(?=\\d))?){1,3}|${anyOf(LONE_UNIT)}(?!${LETTER}))( ?${
      anyOf(AFTER)
    }(?!${LETTER}))?`,
    "g",
  )
);
const spans = lazy(() => new RegExp(`(?:(\\d+)\\+? ?|(?<= ))(${UNIT})`, "g"));
const units = lazy(() =>
  UNITS.map(([seconds, names]) => [seconds, new RegExp(`^${anyOf(names)}$`)] as const)
);
const named = lazy(() =>
  new RegExp(
    `${wordOf(NAMED)}(?:,? (?:at |um |à |a las |às |alle |om |o |в )?\\d\\d?:\\d\\d(?: ?[ap]m)?)?`,
    "g",
  )
);
const mayBeAge = mentions(BEFORE, AFTER);
const hasPostWord = mentions(
  "posted, published, edited, written, created, added, asked, answered, commented, seen, active, checked, veröffentlicht, gepostet",
  "publié*, publicad*, pubblicat*, geplaatst, gepubliceerd, opublikowan*, dodan*, опубликован*, yayınlandı, 投稿, 公開, 发布, 发表, 回复, 작성",
);
/** A feed of posts may give an age with no "ago". Two units tell it from a round estimate, a dash from a label's value. */
const BARE_AGE =
  / [-–·] \d{1,2} (?:min|hour|day|week|month|year)s? \d{1,2} (?:sec|min|hour|day|week|month)s?$/;
/** An age that is a limit belongs to a rule, even at the end of its sentence. */
const BOUND = /\b(?:up to|at (?:least|most)|within|since|until|than|bis(?: zu)?|hasta|até|fino a|jusqu'à) ?$/;
const COMPARED = /(?:more|less) than|mehr als|(?:plus|moins) d|m[áa]i?s de|più di|meer dan/;
const MAX_CAPTION_WORDS = 4;

/** Blanks ages. */
export const relativeTime: Mask = {
  kind: "relative time",
  blank(text, { label, region }) {
    if (region === "footer" || region === "share") text = text.replace(BARE_AGE, ` ${BLANK}`);
    if (mayBeAge(text)) {
      text = text.replace(age(), (match, lead, _span, trail, at) => {
        if (!lead && !trail) return match;
        const [before, after] = clauseAround(text, at, match.length);
        // "Orders placed over 30 days ago are final" is a rule, and the word for "ago" may mean "before" or "there are".
        const inSentence = after.trim() !== "" && wordCount(before + after) > MAX_CAPTION_WORDS;
        const bounded = BOUND.test(before) ||
          (COMPARED.test(match) && wordCount(before) >= MAX_CAPTION_WORDS);
        const rule = bounded || /^ d[e'] ?\D/.test(after) ||
          (/[前전]$|önce$|^vor /.test(match) && hasSchedule(before + after)) ||
          (/[前전]$/.test(match) && /^\S|^ ?(?:까지|부터)/.test(after) && !isStamp(after));
        return rule || (inSentence && before !== "" && !isStamp(before.slice(-20))) ? match : BLANK;
      });
    }
    if (text.length > 200) return text;
    return text.replace(named(), (match, at) => {
      const rest = clauseAround(text, at, match.length).join(" ");
      const alone = match === text && !/\d/.test(match) && !label.endsWith(":");
      const dated = wordCount(rest) <= MAX_CAPTION_WORDS && isStamp(rest || label);
      return (alone || dated) && !hasSchedule(`${label} ${text}`) ? BLANK : match;
    });
  },
  // "Last outage: 40 days ago" became "Last outage: 2 minutes ago".
  isNews(before, after, { label }) {
    return (hasEvent(`${label} ${after}`) || hasTrade(after)) && !hasUpdateWord(after) &&
      secondsAgo(after) < secondsAgo(before);
  },
};

function isStamp(text: string): boolean {
  return hasUpdateWord(text) || hasPostWord(text);
}

function secondsAgo(text: string): number {
  const found = [...text.matchAll(age())].find(([, lead, , trail]) => lead || trail);
  if (!found) return 0;
  return [...found[2]!.matchAll(spans())].reduce(
    (sum, [, n = 1, unit]) => sum + Number(n) * (units().find(([, name]) => name.test(unit!))?.[0] ?? 0),
    0,
  );
}
