import assert from "node:assert/strict";
import { earlierPrice } from "../../src/kinds/list/earlier_price.ts";
import { parseCondition } from "../../src/kinds/list/where/condition.ts";
import { judgeBy } from "../../src/kinds/list/where/standing.ts";
import { rowsOf, whereOf, WORDS } from "../../src/ui/conditions/rows.ts";

const FLAT = {
  url: "https://flats.test/7",
  title: "Retail flat with a café",
  text: "Retail flat with a café | full-stack C++ | 東京都のソフトウェアエンジニア | 北京市软件工程师",
  price: 1150,
  currency: "EUR",
  fields: {
    "Zimmer": 2.5,
    "m²": 74,
    "Wohnfläche (qm)": 74,
    "Living rooms": 1,
    "Salary": "€45k–€60k",
    "Town": "Bad Tölz",
    "Fuel": "1.799",
    "home.floor": 3,
  },
};

function assertStandings(expected, conditions, item = FLAT) {
  for (const one of conditions) assert.equal(judgeBy([one], "EUR")(item).standing, expected, one);
}

Deno.test("numbers are compared as people type them", () => {
  assertStandings("meets", [
    "price < 1200",
    "price<1,200",
    "Price ≤ 1.200 €",
    "price < €1.2k",
    "price < 1 200",
    "price = 1150",
    "price != 5",
    "Zimmer >= 2,5",
    "m² > 70 m²",
  ]);
  assertStandings("fails", ["price < 1150", "price > 50k", "Zimmer = 2, 3", "price < -5"]);
});

Deno.test("a field is found whatever its case, accents, number or unit", () => {
  assertStandings("meets", [
    "ZIMMER > 2",
    "m2 = 74",
    "wohnflache = 74",
    "Wohnfläche (qm) = 74",
    "qm = 74",
    "living room = 1",
    '"Living rooms" = 1',
    "floor = 3",
    "town = bad tolz",
  ]);
});

Deno.test("a range meets a limit if some value in it does", () => {
  assertStandings("meets", ["salary >= 55k", "salary < 50k", "salary = 50000"]);
  assertStandings("fails", ["salary > 60k", "salary < 45k"]);
  assertStandings("meets", ["price > 1500"], { ...FLAT, price_max: 2000 });
});

Deno.test("contains finds whole words, any of them, also in Chinese and Japanese", () => {
  assertStandings("meets", [
    "contains cafe",
    "contains python, retail",
    "title contains rust or flat",
    'contains "full stack"',
    "contains c++",
    "contains 東京",
    "contains エンジニア",
    "contains 北京",
    "contains 工程师",
    "title does not contain AI",
    "town not contains bad homburg",
  ]);
  assertStandings("fails", [
    "contains AI",
    "contains python, rust",
    "contains 京都",
    "title contains c++",
    "not contains rust or flat",
  ]);
});

Deno.test("not binds before and, and that before or", () => {
  assertStandings("meets", [
    "price < 5 and Zimmer > 9 or m2 > 70",
    "not price < 5 and m2 > 70",
    "contains rust or price < 1200",
    "not (price < 5 or m2 < 5)",
  ]);
  assertStandings("fails", ["price < 5 and (Zimmer > 9 or m2 > 70)"]);
});

Deno.test("what cannot be read or compared leaves an item open, unless another test decides", () => {
  assertStandings("open", [
    "baths > 1",
    "not baths > 1",
    "town > 5",
    "price < $2000",
    "salary > £70k",
    "fuel < 2",
    "baths > 1 or price < 5",
  ]);
  assertStandings("open", ["price < 1200", "price > 1200"], { ...FLAT, currency: "CHF" });
  assertStandings("open", ["rooms >= 2"], { ...FLAT, fields: { rooms: "#DIV/0!" } });
  assertStandings("fails", ["baths > 1 and price < 5", "fuel > 2000"]);
  assertStandings("meets", ["baths > 1 or price < 1200"]);
});

Deno.test("a condition that cannot be understood says why", () => {
  for (
    const [condition, message] of [
      ["price < 1.200", /thousands or decimals. Write 1200 or 1.2000/],
      ["price < cheap", /"cheap" is not one/],
      ["price < 1.5 million", /"million" after its number/],
      ["due < 2027-01-31", /is not one/],
      ["price <", /needs a value after </],
      ["< 5", /needs a field's name/],
      ["remote", /contains after "remote"/],
      ["price under 1200", /contains between the field's name and the value/],
      ["price << 5", /contains after "price"/],
      ["900 < price < 1200", /is not one/],
      ["price < 5 rooms > 2", /"rooms" after its number/],
      ["(price < 5", /bracket that is not closed/],
      ["price < 5)", /cannot go on with "\)"/],
      ['contains "a', /quotation mark/],
      [`${"(".repeat(50)}a < 1`, /nested/],
    ]
  ) assert.throws(() => parseCondition(condition), { code: "usage", message }, condition);
});

Deno.test("the app's rows give back what was typed in them, whatever it holds", () => {
  const rows = [
    { ...WORDS, value: `research and development, 27" screen, o'clock` },
    { field: "Area (m²)", test: "<", value: "1,200" },
    { field: "Terms or notes", test: "not contains", value: "a < b" },
    { field: "", value: "price < 5 or rooms > 2" },
  ];
  assert.deepEqual(rowsOf(whereOf(rows)), rows);
});

Deno.test("a bound meets a limit if some value within it does", () => {
  const standings = (item) =>
    ["pay < 50", "pay > 70"].map((rule) =>
      judgeBy([item.fields ? rule : rule.replace("pay", "price")])({ title: "", text: "", ...item }).standing
    );
  for (const item of [{ price: 60, price_bound: "up_to" }, { fields: { pay: "up to £60" } }]) {
    assert.deepEqual(standings(item), ["meets", "fails"]);
  }
  for (const item of [{ price: 60, price_bound: "from" }, { fields: { pay: "£60 or more" } }]) {
    assert.deepEqual(standings(item), ["fails", "meets"]);
  }
});

Deno.test("the price in an earlier release's text is found from today's", () => {
  for (
    const [old, text, expected] of [
      ["Flat 20 | €40", "Flat 20 | €20", 40],
      ["€100 €80 | Save €20", "€100 €20 | Save €80", 80],
      ["€40 | Shipping €4.90", "€40 €20 | Shipping €4.90", 40],
      ["€20 | Shipping €5", "€20 | Shipping €4", 20],
      ["17 | Kettle | 39.5", "17 | Kettle | 20", 39.5],
      ["Flat 3 | On request", "Flat 3 | €20", undefined],
    ]
  ) assert.equal(earlierPrice(old, { text, price: 20 }), expected, old);
});

Deno.test("a word for a price, pay or rent names the price, unless the item has such a field", () => {
  assertStandings("meets", ["Preis < 1200", "Miete < 1200", "rent = 1150", "家賃 < 1200"]);
  const job = { ...FLAT, price: 50_000, price_max: 70_000, fields: { Salary: "€50k pa - €70k pa" } };
  assertStandings("meets", ["salary >= 55k", "salary contains pa"], job);
  assertStandings("meets", ["rent = 900", "cost = 1150"], { ...FLAT, fields: { Rent: 900 } });
});

Deno.test("a longer or shorter word names a field if it fits only that one", () => {
  const flat = (fields) => ({ ...FLAT, fields });
  for (const name of ["bed", "Beds", "bds"]) {
    assertStandings("meets", ["bedrooms = 2"], flat({ [name]: 2, bath: 1 }));
  }
  assertStandings("meets", ["beds = 2", "Zimmer = 3"], flat({ "bedrooms": 2, "Zi.": 3 }));
  assertStandings("open", ["bath = 1", "floor area = 3"], flat({ bathrooms: 1, bathtubs: 1, floor: 3 }));
});

Deno.test("an item is open if another of its amounts would meet the conditions", () => {
  const item = { ...FLAT, price_alternatives: [900] };
  assertStandings("meets", ["price < 1200", "price > 1000"], item);
  assertStandings("open", ["price < 1000", "not price > 1000"], item);
  assertStandings("fails", ["price < 800", "price < 1000 and Zimmer > 3"], item);
});

Deno.test("a number's comma parts no words in the app", () => {
  assert.equal(
    whereOf([{ field: "title", test: "contains", value: "1,200, two" }]),
    "title contains 1,200, two",
  );
});
