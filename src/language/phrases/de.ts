import type { Phrases } from "../topics.ts";

/** German. */
export const de: Phrases = {
  errorPage: "(?:die |diese )?(?:\\w+ )?seite(?: \\S+){0,5}? (?:nicht gefunden|existiert (?:leider )?nicht|" +
    "gibt es (?:leider )?nicht), (?:es ist )?(?:leider )?ein (?:\\w+ )?fehler (?:ist )?aufgetreten, " +
    "(?:da )?(?:ist )?(?:leider )?etwas (?:ist )?schief ?(?:gelaufen|gegangen), " +
    "(?:interner )?serverfehler, fehler (?:404|50\\d), fehlerseite",
  noSite: "(?:diese )?domain(?: \\S+)? (?:steht zum verkauf|kaufen|ist geparkt), " +
    "hier entsteht eine neue (?:internetpräsenz|webseite|website)",
  errorName: "fehler, nicht gefunden",
  maintenance: "wartungs(?:arbeiten|modus), (?:wird|werden) (?:\\w+ )?gewartet, " +
    "(?:wir )?sind (?:bald|gleich|in kürze) (?:wieder|zurück)",
  down: "(?:ist )?(?:derzeit |vorübergehend |zurzeit |momentan )?nicht (?:erreichbar|verfügbar)",
  site: "(?:diese |die |unsere )?(?:webseite|website|seite|server|internetseite)",
  itself: "(?:web|internet)?seite, website, (?:dieser|diese|der) inhalte?, server, internetauftritt",
  fault: "fehler, probleme?, störung*, wartung*, überlastet",
  visitor: "(?:ihre|deine)[mnr]? (?:browser|anfrage|land|region|standort), ip-adresse, dsgvo",
  business: "(?:online-?|web)shop, dieser (?:dienst|shop)",
  tryAgain: "versuche*(?: \\w+){0,4} (?:erneut|noch einmal|nochmal), zur startseite, seite neu",
  blocked: "zugriff (?:\\w+ )?(?:verweigert|gesperrt|blockiert), " +
    "(?:dass )?(?:sie|du) (?:kein roboter|ein mensch) (?:sind|bist), ich bin kein roboter, " +
    "(?:sind sie|bist du) ein (?:mensch|roboter), zu viele anfragen, ungewöhnlichen datenverkehr, " +
    "browser wird (?:über|ge)prüft, in (?:ihrem|deinem) land nicht verfügbar, " +
    "(?:anfrage|ip-adresse) wurde (?:blockiert|gesperrt)",
  blockName: "sicherheits(?:überprüfung|abfrage), nur einen moment, warteraum",
  signIn: "anmeld(?:en|ung), einloggen",
  signUp: "registrieren, anmeldung",
  membersOnly: "(?:bitte )?(?:melden sie sich|melde dich) an,? um, anmeldung erforderlich, " +
    "sitzung ist abgelaufen, nur für abonnenten",
  gate: "bevor (?:sie|du) (?:\\S+ ){0,3}(?:weitergeh*|fortfahr*|fortfährst), " +
    "wir und unsere (?:\\d+ )?partner, (?:weiter )?mit werbung (?:weiter)?lesen, " +
    "(?:sind sie|bist du) (?:schon |bereits |mindestens |über )?1[68], altersprüfung, " +
    "(?:ihre|deine) privatsphäre ist uns wichtig",
  passGate: "akzeptieren, zustimmen, stimme zu, einverstanden, einwilligen, weiter, ja",
  policy: "*richtlinie, *erklärung, *hinweise?",
  needsBrowser: "browser (?:wird nicht (?:mehr )?unterstützt|ist veraltet), " +
    "(?:bitte )?aktivieren? (?:sie )?(?:javascript|cookies), javascript (?:ist deaktiviert|aktivieren)",
  apology: "leider, entschuldigung, hoppla, ups, bitte",
  explains: "beheben, bedeutet, was ist, anleitung",
  weather: "wetter",
  sky: "sonnig, heiter, bewölkt, wolkig, bedeckt, regen, regnerisch, schauer, schnee*, nebel, " +
    "neblig, windig, gewitter",
  saying: "(?:zitat|spruch|tipp|witz|wort) des tages, ^zitat, tageslosung",
  runningTotal: "gesammelt, gespendet, spenden, spendenstand",
  trade: "preis*, lager*, ausverkauft, verfügbar, lieferbar, vorrätig",
  trouble: "störung*, ausf[aä]ll*, wartung*, geschlossen, abgesagt, rückruf*, warnung, vorübergehend, " +
    "derzeit, fehler*, achtung, hinweis(?= ?[:!]), wichtig*",
  launch: "m/w/d",
  schedule: "frist*, gültig, beginn*, abfahrt*, abflug, ankunft, öffnungszeit*, geöffnet, nächste*, " +
    "termin*, liefer*",
  sale: "ausverkauf, schlussverkauf",
  discount: "rabat*",
  status: "zustand",
  identifier: "prüfsumme, schlüssel, passwort, bestell*",
  state: "ja, nein, betriebsbereit, in betrieb",
  answer: "akzeptieren, zustimmen, ablehnen, verstanden, einverstanden",
  consent: "datenschutz, einwilligung",
  invitation: "abonn*, anmelden, umfrage, nein,? danke",
  share: "teilen",
  furniture: "wird geladen, werbung, nach oben, zum inhalt springen, sprache (?:aus)?wählen, " +
    "(?:seite )?drucken, cookie-einstellungen",
  teaserTitle: "(?:ähnliche|verwandte|weitere) (?:artikel|beiträge|produkte), " +
    "das könnte (?:sie|dich) auch interessieren, meistgelesen*, mehr zum thema, lesen sie auch",
  counted: "aufrufe, seitenaufrufe, ansichten, besucher*, zugriffe, kommentare?, abonnenten, gefällt mir, " +
    "(?:mal )?(?:geteilt|gelesen|angesehen|aufgerufen)",
  helpful: "fanden dies(?:en artikel)? hilfreich",
  partners: "drittanbieter",
  people: "gäste, besucher, (?:be)?nutzer, personen, mitglieder",
  present: "sehen, schauen",
  limit: "pro, monat*, bis zu",
  alsoContent: "besucher*, abonn*",
  made: "^beispiel, " +
    "generiert, erzeugt, seite erstellt, abgerufen, (?:server|orts)zeit, aktuelle (?:uhr)?zeit, " +
    "heute ist",
  updated: "stand, aktualisiert, aktualisierung",
  beforeTime: "am, um",
  afterTime: "generiert, erzeugt, aktualisiert",
  timing: "ladezeit",
  future: "wird, werden",
  greeting: "guten (?:morgen|tag|abend), gute nacht",
  clock: "(?:uhr)?zeit",
  withDate: "mes?z, uhr, um",
  some: "eine[mr], wenigen, einigen",
  roughly: "etwa, ca\\., über, mehr als",
  namedDay: "gerade eben, soeben, heute, (?:vor)?gestern, (?:diese|letzte)[ns]? (?:woche|monat|jahr)",
  posted: "veröffentlicht, gepostet",
  bound: "bis(?: zu)?",
  compared: "mehr als",
  requestId: "(?:anfrage|sitzungs?)[-_ ]?(?:id|token|kennung)",
  agoBefore: "vor",
  second: "sekunde, sekunden, sek",
  minute: "minute, minuten, min",
  hour: "stunde, stunden, std",
  day: "tag, tagen, tage",
  week: "woche, wochen",
  month: "monat, monaten, monate",
  year: "jahr, jahren, jahre",
  months: "januar|jan, februar|feb, märz, april|apr, mai, juni, juli, august|aug, september|sept, " +
    "oktober|okt, november|nov, dezember|dez",
  weekdays: "montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag",
  buy: "den warenkorb, warenkorb hinzufügen, den einkaufswagen, die einkaufstasche, kaufen, bestellen, " +
    "vorbestellen",
  notBuying: "wo kaufen",
  soldOut: "ausverkauft, vergriffen, nicht verfügbar, nicht lieferbar, nicht vorrätig, nicht auf lager, " +
    "nicht mehr verfügbar, nicht mehr lieferbar, nicht mehr erhältlich, nicht erhältlich",
  awaited: "bald wieder verfügbar, bald wieder lieferbar, bald wieder auf lager",
  notify: "benachrichtig*",
  inStock: "auf lager, lieferbar, vorrätig, sofort verfügbar",
  notAboutNow: "wenn, sobald, falls, fast, bald, filiale*, markt, abholung, größe",
  gone: "nicht gefunden, nicht mehr verfügbar",
  itemNumber: "artikelnummer, art\\.-nr, artikel-nr",
  otherProducts: "ähnliche, kauften auch, auch gefallen, zuletzt angesehen",
  price: "preis, jetzt, nur",
  reduced: "reduziert, (?:sonder)?angebot, aktion",
  besidePay: "brutto, netto, kalt, warm",
  eachPeriod: "im, am, die",
  between: "zwischen",
  regularPrice: "normalpreis, regulär*",
  formerPrice: "uvp, statt, vorher, bisher, ursprünglich*, alter preis, listenpreis, preisempfehlung",
  notPriceBefore: "sparen, spare, ersparnis, rabatt, gutschein, versand*, lieferung, pfand, grundpreis, " +
    "monatlich*, raten, 30 tage*, bestellwert, gebraucht, " +
    "kaution, nebenkosten, heizkosten",
  notPriceAfter: "rabatt, gespart, günstiger, gutschein, versand*, pfand, mtl, monatlich, im monat, " +
    "kaution, nebenkosten, [a-z]{0,12}prämie",
  pay: "gehalt, lohn, miete, " +
    "preis, kaufpreis, kosten, vergütung, (?:kalt|monats)miete, (?:jahres|monats)gehalt",
  priceFrom: "ab, mindestens",
  priceUpTo: "bis, bis zu",
  orMore: "oder mehr",
  stillPrice: "versandkostenfrei*, kostenloser versand, gratis versand, versand kostenlos",
  per: "pro, je",
  rateUnit: "monat, mon",
  withTax: "inkl*, brutto",
  withoutTax: "netto, ohne mwst, zzgl\\. mwst, exkl*",
  hourly: "stunde, std, stundenlohn, stundensatz",
  daily: "tag, nacht, tagessatz",
  weekly: "woche, wöchentlich",
  monthly: "monat, monatlich*, monats(?:miete|gehalt), mon, mtl",
  yearly: "jahr, jährlich, jahres(?:gehalt|brutto)",
  range: "bis",
  declineConsent: "(?:alle[s]? |optionale )?(?:cookies )?ablehnen(?: und (?:schließen|weiter))?, " +
    "nicht (?:zustimmen|einverstanden), " +
    "(?:weiter )?ohne (?:einwilligung|zustimmung)(?: fortfahren| weiter)?, " +
    "nur (?:technisch )?(?:notwendige|erforderliche|essen[tz]ielle)(?: cookies)?(?: (?:akzeptieren|zulassen|erlauben|verwenden))?",
  listed: "ergebnisse*, treffer*, artikel*, produkte*, stellen*, angebote*, einträge*, anzeigen",
  outOf: "von",
  besideTotal: "gefunden, insgesamt, offene",
  itemAction: "(?:jetzt )?bewerben, merken, zur anzeige",
  jobTerms: "vollzeit, teilzeit, homeoffice, (?:un)?befristet, festanstellung, m w d",
  nextPage: "weiter, vor, vorwärts, nächste, (?:zur )?nächsten? seite, ältere (?:beiträge|artikel)",
  otherPage: "zurück",
  showMore: "mehr (?:laden|anzeigen)",
  showAll: "alle (?:\\w+ )?anzeigen",
  nothing: "(?:keine|(?<![\\d.,])0) (?:[a-zäöü]+ ){0,2}(?:ergebnis*|treffer|stellen*|angebote|produkte|" +
    "artikel|einträge|anzeigen|jobs|suchergebnis*|wohnungen), nichts gefunden",
  aside: "ähnliche*, meistgelesen*, beliebte*, empfehlungen, zuletzt angesehen, auch interessieren, " +
    "auch gefallen, mehr zum thema",
  openings: "offene stellen, stellenangebote, ausschreibungen, pressemitteilungen",
  extras: "kommentare, bewertungen, karte",
  loading: "wird geladen, bitte warten",
  mayBeLoading: "lädt, laden",
  forNow: "bis, (?:nur )?heute, (?:nur )?für kurze zeit",
  widenSearch: "^tipp, (?:anzeigen|einblenden|erhalten|suchen)$",
  free: "gratis, kostenlos, kostenfrei, umsonst, zu verschenken",
  orderRow: "^hinzufügen$",
  beyondSearch:
    "ausserhalb (?:ihres|deines|des|ihrer|deiner|der) (?:such*|umkreis*|gewählten|region|filter*), " +
    "(?:weitere|andere|alternative) [a-zäöü]+ (?:in|aus) (?:der umgebung|der nähe|anderen (?:orten|städten)), " +
    "anzeigen in der umgebung, erweiterte[mnr]? (?:umkreis|suchradius), weniger suchbegriffe",
  denial: "nicht(?: mehr| länger| sofort| online)?, kein(?:e[mnrs]?)?(?: freien?| weiteren)?, " +
    "keine?(?: [a-zäöü]+){1,3}(?= verfügbar| frei| vorrätig| auf lager)",
  mayDeny: "nein, ohne, nichts",
  obtainable: "verfügbar, erhältlich, buchbar, geöffnet, offen, frei",
  off: "spare(?:n(?: sie)?)?, reduziert, günstiger",
  joinedAnswer: "akzeptieren",
  afterShare: "auf \\w+",
  and: "und",
  alsoBefore: "^vor",
  callout: "(?:wichtiger )?hinweis, wichtig, achtung, beispiel",
  negation: "nicht, kein*, nie, niemals, ohne, weder, ausser, ausgenommen, ausgeschlossen, unzulässig",
  duty: "muss, musst, müssen, verpflichte*, pflicht*, erforderlich, verboten, untersagt, " +
    "hafte[nt], verzichte*",
  permission: "kann, kannst, können, darf, dürfen, freiwillig, empfohlen",
  deadline: "[a-zäöü]{0,14}frist*, bis, spätestens, endet, [a-zäöü]{0,14}schluss, fällig",
  inForce: "gültig ab, fassung, geändert, in kraft",
  outage: "störung*, ausfall, ausgefallen, gestört, beeinträchtigt, nicht erreichbar, geschlossen, " +
    "abgesagt, gesperrt, rückruf",
  charge: "[a-zäöü]{0,14}gebühr*, zins*, steuer*, mwst, provision, rabatt",
  document: "verordnung, allgemeinverfügung, erlass, bericht, merkblatt, bekanntmachung, " +
    "pressemitteilung, satzung",
  conjunction: "und, oder, sowie, bzw",
  us: "wir, uns, de[rmn] (?:verkäufer|anbieter|vermieter)",
  you: "ihnen, de[rmn] (?:kunden?|käufer|nutzer|mieter)",
  only: "nur, ausschließlich",
  level: "gering, niedrig, mäßig, moderat, erhöht, hoch",
  age: "jahre alt, lebensjahr*",
  noCost: "ohne (?:kosten|aufpreis), keine kosten",
  breach: "sicherheitslücke*, datenleck*",
  notices: "meldung*, bekanntmachung*, warnung*, mitteilung*",
};
