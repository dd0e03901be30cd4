/** Whether an item meets some conditions. The web app counts today's matches with this too. */
import type { FieldValue, Item } from "../../../core/recorded/snapshot.ts";
import type { Standing } from "../../../core/recorded/verdict.ts";
import { currenciesOf } from "../../../language/money.ts";
import { numbersIn } from "../../../language/numbers.ts";
import { hasDoubtfulPoint, readQuantity } from "../../../language/quantity.ts";
import { holdsWords, searchable } from "../../../language/whole_words.ts";
import { commonest } from "../commonest.ts";
import { type Bound, boundOf, spanOf } from "../fields/bounds.ts";
import { nameAkin, nameMeant, namesPrice, plainName } from "../fields/names.ts";
import { writtenOut } from "../fields/shorthand.ts";
import { ALL_TEXT, type Condition, type Operator, parseCondition, type Test } from "./condition.ts";
import { reachesInPeriod, type UsualRate, usualRate } from "./rates.ts";

/** An item's standing, and the fields that leave it open. */
export interface Fit {
  standing: Standing;
  unread?: string[];
}

type NumberTest = Extract<Test, { kind: "number" }>;

/** What a limit is taken to be in, unless it says otherwise. */
interface Norms {
  currency: string | undefined;
  rate: UsualRate | undefined;
}

const MEETS: Fit = { standing: "meets" }, FAILS: Fit = { standing: "fails" };

/** A range meets a limit if some value in it does. */
const REACHES: Record<Operator, (low: number, high: number, limit: number) => boolean> = {
  "<": (low, _, limit) => low < limit,
  "<=": (low, _, limit) => low <= limit,
  ">": (_, high, limit) => high > limit,
  ">=": (_, high, limit) => high >= limit,
  "=": (low, high, limit) => low <= limit && limit <= high,
};

/** The currency of most of a list's prices, which is that of a limit that names none. */
export function usualCurrency(items: readonly Item[]): string | undefined {
  return commonest(items.flatMap(({ currency }) => currency ?? []), 1);
}

/** Judges items by conditions that must all hold. `list` shows what period a limit on the price is for. */
export function judgeBy(
  where: readonly string[],
  currency: string | undefined,
  list: readonly Item[] = [],
): (item: Item) => Fit {
  const all: Condition = { kind: "and", of: where.map(parseCondition) };
  const norms = { currency, rate: usualRate(list) };
  return (item) => {
    const fit = judge(all, item, norms);
    const mayFit = (price: number) => judge(all, { ...item, price, price_max: undefined }, norms) !== FAILS;
    return fit === FAILS && item.price_alternatives?.some(mayFit)
      ? { standing: "open", unread: ["price"] }
      : fit;
  };
}

/** What an item has under a name: one of its fields, or else its price, title, link or currency. */
export function valueIn(item: Item, name: string): FieldValue | undefined {
  const { fields = {}, price, title, url, currency } = item, plain = plainName(name);
  if (plain === "price" && price !== undefined) return price;
  if (plain === ALL_TEXT) return allWords(item);
  const names = Object.keys(fields), meant = nameMeant(name, names);
  if (meant !== undefined) return fields[meant];
  if (namesPrice(name)) return price;
  const own = new Map(Object.entries({ title, link: url, url, currency }));
  if (own.has(plain)) return own.get(plain) ?? undefined;
  const akin = nameAkin(name, names);
  return akin === undefined ? undefined : fields[akin];
}

/** As `valueIn`. The words of a field such as "Salary: £50k pa – £70k pa" are better understood as the item's price. */
export function numberIn(item: Item, name: string): FieldValue | undefined {
  const value = valueIn(item, name), { price } = item;
  if (price === undefined || typeof value !== "string" || !namesPrice(name)) return value;
  return numbersIn(writtenOut(value)).some((number) => number.value === price) ? price : value;
}

function judge(condition: Condition, item: Item, norms: Norms): Fit {
  if (condition.kind === "not") {
    const inner = judge(condition.of, item, norms);
    return inner.unread ? inner : inner === MEETS ? FAILS : MEETS;
  }
  if (!("of" in condition)) {
    const holds = test(condition, item, norms);
    return holds === undefined
      ? { standing: "open", unread: [unreadName(condition, item)] }
      : holds
      ? MEETS
      : FAILS;
  }
  const [deciding, other] = condition.kind === "and" ? [FAILS, MEETS] : [MEETS, FAILS];
  const parts = condition.of.map((part) => judge(part, item, norms));
  if (parts.includes(deciding)) return deciding;
  const unread = [...new Set(parts.flatMap(({ unread = [] }) => unread))];
  return unread.length > 0 ? { standing: "open", unread } : other;
}

/** A price is called so, whatever the condition calls it. */
function unreadName({ field }: Test, item: Item): string {
  return item.price !== undefined && namesPrice(field) && numberIn(item, field) === item.price
    ? "price"
    : field;
}

/** Nothing, if the field cannot be read. */
function test(asked: Test, item: Item, norms: Norms): boolean | undefined {
  const value = (asked.kind === "number" ? numberIn : valueIn)(item, asked.field);
  if (value === undefined) return undefined;
  if (asked.kind === "number") return compare(asked, value, item, norms);
  const wanted = asked.values.map(searchable), own = searchable(String(value));
  if (asked.kind === "is" && typeof value === "string") return wanted.includes(own);
  // A field that is a number has lost its words, as "12 Broadway" does.
  const hasWords = typeof value === "number" && wanted.some((words) => /\p{L}/u.test(words));
  const holdsAny = (text: string) => wanted.some((words) => holdsWords(text, words));
  if (holdsAny(hasWords ? searchable(allWords(item)) : own)) return true;
  // A field that was cut goes on somewhere in the item's text.
  const isCut = item.whole_text !== undefined && String(value).endsWith("…");
  return isCut && holdsAny(searchable(allWords(item))) ? undefined : false;
}

function compare(
  asked: NumberTest,
  value: FieldValue,
  item: Item,
  { currency: usual, rate }: Norms,
): boolean | undefined {
  const reaches = (low: number, high = low, bound?: Bound) =>
    REACHES[asked.operator](...spanOf(low, high, bound), asked.limit);
  const isPrice = value === item.price;
  const amount = typeof value === "string" ? readQuantity(value) : undefined;
  const isMoney = isPrice || amount?.sign !== undefined || asked.currencies.length > 0;
  const own = amount?.sign ? currenciesOf(amount.sign) : item.currency ? [item.currency] : [];
  const wanted = asked.currencies.length > 0 ? asked.currencies : usual ? [usual] : [];
  if (isMoney && own.length > 0 && wanted.length > 0 && !own.some((code) => wanted.includes(code))) {
    return undefined;
  }

  if (typeof value === "number") {
    if (!isPrice) return reaches(value);
    return reachesInPeriod(item, asked.limit, rate, (low, high) => reaches(low, high, item.price_bound));
  }
  if (!amount) return asked.operator === "=" ? value === asked.written : undefined;
  const holds = reaches(
    amount.low,
    amount.high,
    amount.low === amount.high ? boundOf(amount.lead, amount.unit) : undefined,
  );
  return hasDoubtfulPoint(value) && holds !== reaches(Number(value)) ? undefined : holds;
}

/** Where only a cut text is at hand, as in the app, its fields may go on beyond that. */
function allWords({ title, text, whole_text, fields = {} }: Item): string {
  return [title, whole_text ?? text, ...text.endsWith("…") ? Object.values(fields) : []].join(" | ");
}
