/** Clocks, and stamps that say when or how fast the page was made. Any other date or time is real. */
import { momentsIn, TIME } from "./date_pattern.ts";
import { hasEvent, hasSchedule, hasTrade } from "./facts.ts";
import { BLANK, type Mask, type Setting } from "./mask.ts";
import { anyOf, clauseAround, lazy, mentions, wordCount, wordOf } from "./words.ts";

/** After these, even a date alone is the time of the request. */
const MADE = "generated, rendered, fetched, refreshed, cached, last (?:checked|accessed), " +
  "checked at, page (?:last )?(?:loaded|created|(?:re)?built|served), (?:current|server|local|system) (?:date and time|time|date), time now, " +
  "time is(?: now)?, it is now, today is, today's date, timestamp, generiert, erzeugt, seite erstellt, abgerufen, " +
  "(?:server|orts)zeit, aktuelle (?:uhr)?zeit, heute ist, générée?, heure (?:actuelle|locale|du serveur), nous sommes le, " +
  "generad[ao], hora (?:actual|atual|local|del servidor|do servidor), hoy es, gerad[ao], hoje é, generat[ao], " +
  "ora (?:attuale|corrente|locale|del server), gegenereerd, huidige tijd, servertijd, wygenerowan*, aktualny czas, " +
  "aktualna godzina, czas serwera, сгенерирован*, сформирован*, текущее время, время сервера, oluşturul*, sunucu saati, " +
  "生成(?:日時|時刻|时间|于)?, 現在時刻, 現在の時刻, 現在日時, 当前时间, 服务器时间, 北京时间, 생성(?: 시[간각]|됨)?, 현재 시[간각]";
/** After these, a date alone may be a policy's, so it takes a time of day too. */
const UPDATED =
  "updated?, modified, as of, retrieved, synced, last (?:sync|refresh|check|run|update time), stand, aktualisiert, aktualisierung, " +
  "mise? à jour, actualisée?, actualizad[ao], actualización, atualizad[ao], atualização, aggiornat[ao], aggiornamento, " +
  "bijgewerkt, z?aktualiz*, обновлен*, güncellen*, güncelleme, 更新(?:日時|時刻|时间|于|日)?, 업데이트(?:됨)?, 갱신";
const LINK = "at, on, is, am, um, le, à, el, em, il, alle, op, om, o, dnia, в, a las, às, :, \\|";

/** Whether plain text says "updated". */
export const hasUpdateWord: (text: string) => boolean = mentions(UPDATED);
const hasMadeWord = mentions(MADE);
const leads = (words: string, place = "") =>
  lazy(() => new RegExp(`${wordOf(words)}${place}(?:[ (]?${anyOf(LINK)}){0,3}[ (]{0,2}$`));
const madeLeads = leads(MADE, "(?: (?:in|by|à|en|em) [^\\d:]{1,24}| \\([a-z]{2,5}\\))?");
const updatedLeads = leads(UPDATED);
/** German, Turkish, Japanese and Korean put the verb last. */
const verbFollows = lazy(() =>
  new RegExp(
    `^[ )]{0,2}(?:に|tarihinde |itibarıyla )?${
      anyOf(
        "generiert, erzeugt, aktualisiert, oluşturul*, güncellen*, 生成, 更新, 現在, 時点, 기준, 생성, 업데이트",
      )
    }`,
  )
);
const HAS_TIME = new RegExp(TIME);
/** Nobody schedules anything to the second, but for a deadline's 23:59:59. */
const TICKING = /(?:\d\d:\d\d:(?!00)|\d:\d\d:(?!00)(?=\d\d ?[ap]m))\d\d(?<!59:59)|[分분] ?\d{1,2}[秒초]/;
const RANGE = /\d[:h]\d\d ?(?:[ap]m )?[-–] ?\d\d?[:h]\d\d(?!:)/;
const ELAPSED =
  /\d{1,6}(?:[.,]\d{1,9})? ?(?:ms|µs|μs|s|secs?|(?:milli)?se[ckg][ou]nd[a-z]{0,2}|сек[а-я]{0,4}|saniye[a-z]{0,2}|秒|초|queries)(?![a-z])/g;
const hasTimingWord = mentions(
  "(?:load|render|execution|processing|generation|query) time, (?:page|query|search) took, processed in, served by, \\d results?, ladezeit",
);
const isPromised = mentions(
  "will, be, wird, werden, sera, seront, será, serán, sarà, verrà, wordt, zostanie, будет",
);
const CLOCK_CAPTION =
  /^(?:time|now|clock|utc|date|(?:uhr)?zeit|heure|h?ora|tijd|czas|время|saat|時刻|时间|시간) ?[:|]? ?$/;
const TO_THE_SECOND = /^\d\d:\d\d:\d\d(?<!59:59)(?: [a-z]{2,4})?$/;

/** Blanks the time of the request. */
export const timeStamp: Mask = {
  kind: "clock or time stamp",
  blank(text, setting) {
    if (!/\d[:h.,/-] ?\d|\d{4}|\d ?(?:ms|queries|[時时시月월])/.test(text)) return text;
    const all = `${setting.label} ${text}`;
    const made = hasMadeWord(all);
    if (hasMadeWord(text) || hasTimingWord(text)) {
      // "Results in 30 seconds" is a promise; a measurement has a fraction or a small unit.
      text = text.replace(ELAPSED, (match) => /[.,]|ms|queries/.test(match) ? BLANK : match);
    }
    const clock = setting.region === "clock";
    const possible = made || clock || TICKING.test(text) || TO_THE_SECOND.test(text) ||
      (HAS_TIME.test(text) && (hasUpdateWord(all) || /現在|時点|기준/.test(text)));
    if (!possible) return text;
    return text.replace(momentsIn(text), (match, at: number) => {
      const before = text.slice(Math.max(0, at - 80), at), after = text.slice(at + match.length).slice(0, 40);
      return isStamp(match, before, after, setting) ? BLANK : match;
    });
  },
  // A clock lands on a whole minute now and then, but only a timetable does so twice in a row.
  isNews: (before, after, { label, region }) =>
    [before, after].every((text) => TO_THE_SECOND.test(text) && !TICKING.test(text)) && region !== "clock" &&
    !hasMadeWord(label) && !hasUpdateWord(label),
};

function isStamp(moment: string, before: string, after: string, { label, region }: Setting): boolean {
  const timed = HAS_TIME.test(moment);
  const lead = before.trim() === "" ? label : before.split(/[·•;]|\. | [-–—] /).at(-1)!;
  const labelled = madeLeads().test(lead) ||
    (timed && (updatedLeads().test(lead) || verbFollows().test(after)));
  if (
    hasSchedule(`${lead} ${clauseAround(after, 0, 0)[1].split(":")[0]}`) || isPromised(lead) ||
    (RANGE.test(moment) && !TICKING.test(moment))
  ) return false;
  if (labelled) return !(lead.includes("timestamp") && hasEvent(lead));
  const around = `${label} ${before} ${after}`;
  if (hasSchedule(around) || hasEvent(around) || hasTrade(around)) return false;
  if (region === "clock") return TICKING.test(moment) || wordCount(before + after) === 0;
  if (/\d/.test(before + after) || wordCount(after) > 0) return false;
  const bare = wordCount(before) === 0 && !label.endsWith(":");
  return (TICKING.test(moment) || TO_THE_SECOND.test(moment)) && (bare || CLOCK_CAPTION.test(lead));
}
