/**
 * The conditions of `--where`, as they are written.
 *
 *     condition = all {"or" all}        all = one {"and" one}
 *     one       = "not" one | "(" condition ")" | NAME OPERATOR value | [NAME] CONTAINS values
 *     CONTAINS  = "contains" | "not contains" | "does not contain"
 */
import { type MonitorError, usageError } from "../../../core/errors.ts";
import { currenciesOf } from "../../../language/money.ts";
import { hasDoubtfulPoint, readQuantity } from "../../../language/quantity.ts";
import { stemOf } from "../fields/names.ts";

export type Operator = "<" | "<=" | ">" | ">=" | "=";

/** What is asked of one field. */
export type Test =
  | {
    kind: "number";
    field: string;
    operator: Operator;
    limit: number;
    currencies: string[];
    written: string;
  }
  /** Any of the values will do. */
  | { kind: "contains" | "is"; field: string; values: string[] };

export type Condition = Test | { kind: "not"; of: Condition } | { kind: "and" | "or"; of: Condition[] };

/** The field that `contains` searches if none is named: all of an item's words. */
export const ALL_TEXT = "text";

interface Token {
  text: string;
  /** The operator, bracket, comma or keyword that it is. */
  symbol?: string;
}

const QUOTATION = String.raw`"([^"]*)"|'([^']*)'(?!\p{L})|[“„]([^“”]*)[”“]`;
const MARK = String.raw`[<>=!≤≥≠]+|(?:does )?not contain\b|[(),，、]`;
/** A comma between digits is part of a number. */
const WORD = String.raw`(?:[^\s<>=!≤≥≠(),，、"“„]|(?<=\d),(?=\d))+`;
const TOKEN = new RegExp(String.raw`\s*(?:${QUOTATION}|(${MARK})|(${WORD}))`, "iuy");
const KEYWORDS = new Set(["and", "or", "not", "contains"]);
const SPELLINGS = new Map(Object.entries({
  ...{ "==": "=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=", "≠": "!=", "<>": "!=" },
  ...{ "，": ",", "、": ",", "&&": "and", "||": "or" },
  ...{ "does not contain": "lacks", "not contain": "lacks" },
}));
const OPERATORS = new Set(["<", "<=", ">", ">=", "=", "!="]);
const MAX_DEPTH = 20;
const EXAMPLES = "Write it like price < 1200, or title contains remote";

/** Throws a usage error that says what is wrong with it. */
export function parseCondition(text: string): Condition {
  return new Parser(text).whole();
}

/** Every test in a condition. */
export function testsOf(condition: Condition): Test[] {
  return "of" in condition ? [condition.of].flat().flatMap(testsOf) : [condition];
}

/** A name or a value as a condition must have it. */
export function asOperand(words: string): string {
  const isPlain = tokensOf(words)?.every(({ symbol }) => !symbol) && !/["'“„]/.test(words);
  if (isPlain) return words;
  return words.includes('"') ? `“${words.replace(/[“”]/g, '"')}”` : `"${words}"`;
}

/** Nothing, if a quotation is left open. */
function tokensOf(text: string): Token[] | undefined {
  const source = text.trim(), tokens: Token[] = [];
  for (let at = 0; at < source.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(source);
    if (!match) return undefined;
    const [, double, single, curly, mark, word] = match;
    const bare = (mark ?? word)?.toLowerCase() ?? "", symbol = SPELLINGS.get(bare) ?? bare;
    const isSymbol = mark !== undefined || KEYWORDS.has(symbol);
    tokens.push({ text: double ?? single ?? curly ?? mark ?? word!, ...isSymbol && { symbol } });
  }
  return tokens;
}

class Parser {
  readonly #tokens: Token[];
  #at = 0;

  constructor(private readonly text: string) {
    const tokens = tokensOf(text);
    if (!tokens) throw this.#fault("has a quotation mark that is not closed");
    this.#tokens = tokens;
  }

  whole(): Condition {
    const condition = this.#any(0), rest = this.#tokens[this.#at];
    if (!rest) return condition;
    throw this.#fault(
      `cannot go on with "${rest.text}". Join tests with "and" or "or", and put other text in quotes`,
    );
  }

  #any(depth: number): Condition {
    if (depth > MAX_DEPTH) throw this.#fault(`is nested more than ${MAX_DEPTH} deep`);
    return this.#joined("or", () => this.#joined("and", () => this.#one(depth)));
  }

  #joined(kind: "and" | "or", part: () => Condition): Condition {
    const of = [part()];
    while (this.#takes(kind)) of.push(part());
    return of.length === 1 ? of[0]! : { kind, of };
  }

  #one(depth: number): Condition {
    if (this.#takes("not")) return { kind: "not", of: this.#one(depth) };
    if (!this.#takes("(")) return this.#test();
    const inner = this.#any(depth + 1);
    if (!this.#takes(")")) throw this.#fault("has a bracket that is not closed");
    return inner;
  }

  #test(): Condition {
    const field = this.#name(), lacks = this.#takes("lacks"), denied = lacks || this.#takes("not");
    if (lacks || this.#takes("contains")) {
      return deniedIf(denied, {
        kind: "contains",
        field: field || ALL_TEXT,
        values: this.#values("contains"),
      });
    }
    const operator = this.#tokens[this.#at]?.symbol ?? "";
    if (denied || !OPERATORS.has(operator)) {
      // Several words, as in "price under 1200", may hold the value too.
      const place = field.includes(" ") ? "between the field's name and the value" : `after "${field}"`;
      throw this.#fault(
        `needs ${field ? `<, <=, >, >=, =, != or contains ${place}` : "a test"}. ${EXAMPLES}`,
      );
    }
    if (!field) throw this.#fault(`needs a field's name before ${operator}. ${EXAMPLES}`);
    this.#at++;
    if (operator !== "=" && operator !== "!=") {
      return this.#number(field, operator as Operator, this.#value(operator));
    }
    const values = this.#values(operator);
    const tests = values.map((value): Test =>
      isAmount(value) ? this.#number(field, "=", value) : { kind: "is", field, values: [value] }
    );
    return deniedIf(operator === "!=", tests.length === 1 ? tests[0]! : { kind: "or", of: tests });
  }

  #number(field: string, operator: Operator, written: string): Test {
    const amount = readQuantity(written.replace(/^\./, "0."));
    if (!amount || amount.lead !== "" || amount.low !== amount.high) {
      throw this.#fault(`needs one number after ${operator}, and "${written}" is not one`);
    }
    const { low: limit, sign, unit } = amount;
    if (unit !== "" && unit !== "%" && !stemOf(field).includes(stemOf(unit))) {
      throw this.#fault(`has "${unit}" after its number. Units are not converted, so write the number alone`);
    }
    if (hasDoubtfulPoint(written.replace(/\s*[\p{L}%].*/u, "")) && !sign) {
      throw this.#fault(
        `has a point that may mark thousands or decimals. Write ${limit} or ${(limit / 1000).toFixed(4)}`,
      );
    }
    return { kind: "number", field, operator, limit, currencies: sign ? currenciesOf(sign) : [], written };
  }

  /** A column may be named "Area (m²)". */
  #name(): string {
    const name = this.#words(), [open, unit, close] = this.#tokens.slice(this.#at);
    if (!name || open?.symbol !== "(" || unit?.symbol || close?.symbol !== ")") return name;
    this.#at += 3;
    return `${name} (${unit!.text})`;
  }

  /** "python, rust" and "python or rust". After `or`, words that go on with an operator begin another test. */
  #values(after: string): string[] {
    const values = [this.#value(after)];
    while (true) {
      const start = this.#at;
      if (this.#takes(",")) {
        this.#takes("or");
        values.push(this.#value("a comma"));
        continue;
      }
      const value = this.#takes("or") ? this.#words() : "";
      const ends = [undefined, ",", "or", "and", ")"].includes(this.#tokens[this.#at]?.symbol);
      if (value && ends) values.push(value);
      else {
        this.#at = start;
        return values;
      }
    }
  }

  #value(after: string): string {
    const value = this.#words();
    if (!value) throw this.#fault(`needs a value after ${after}`);
    return value;
  }

  #words(): string {
    const words: string[] = [];
    while (this.#tokens[this.#at] && !this.#tokens[this.#at]!.symbol) {
      words.push(this.#tokens[this.#at++]!.text);
    }
    return words.join(" ").trim();
  }

  #takes(symbol: string): boolean {
    const isNext = this.#tokens[this.#at]?.symbol === symbol;
    if (isNext) this.#at++;
    return isNext;
  }

  #fault(what: string): MonitorError {
    return usageError(`The condition "${this.text}" ${what}.`);
  }
}

function deniedIf(denied: boolean, condition: Condition): Condition {
  return denied ? { kind: "not", of: condition } : condition;
}

function isAmount(value: string): boolean {
  const amount = readQuantity(value);
  return amount !== undefined && amount.low === amount.high && amount.lead + amount.unit === "";
}
