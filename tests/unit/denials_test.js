import assert from "node:assert/strict";
import { History } from "../support/history.js";

const fires = async (rule, term, before, after) =>
  (await new History({ [rule]: [term] }).statuses(`Kettle\n${before}`, `Kettle\n${after}`))[0] === "changed";

Deno.test("a state that is denied is not there, in any language", async () => {
  for (
    const [term, said, ...denials] of [
      [
        "in stock",
        "In stock",
        "Not in stock",
        "No longer in stock",
        "It isn’t currently in stock",
        "0 in stock",
      ],
      ["in stock", "In stock: 4", "In stock: 0", "In stock: no", "No sizes in stock"],
      ["available", "Tickets available", "Tickets unavailable", "No tickets available", "Not yet available"],
      ["in stock", "In stock", "Sorry, we do not have this item in stock", "Email me when back in stock"],
      ["tickets available", "Tickets available", "No tickets available"],
      ["open", "Registration is open", "Registration is not yet open"],
      ["stock", "Stock", "Out of stock", "No stock"],
      ["sold out", "Sold out", "Not sold out"],
      ["auf Lager", "Auf Lager", "Nicht auf Lager", "Leider nicht mehr auf Lager", "Auf Lager: nein"],
      ["verfügbar", "Termine verfügbar", "Keine Termine verfügbar"],
      ["en stock", "En stock", "Pas en stock", "Cet article n'est plus en stock", "Plus en stock"],
      [
        "disponible",
        "Disponible",
        "Indisponible",
        "Non disponible",
        "Producto no disponible",
        "No está disponible",
      ],
      ["disponibile", "Disponibile", "Non è più disponibile"],
      ["disponível", "Disponível", "Indisponível", "Não está disponível"],
      ["op voorraad", "Op voorraad", "Niet op voorraad"],
      ["i lager", "I lager", "Ej i lager", "Slut i lager"],
      ["dostępny", "Dostępny", "Niedostępny"],
      ["skladem", "Skladem", "Není skladem"],
      ["în stoc", "În stoc", "Nu este în stoc"],
      ["stokta", "Stokta", "Stokta yok"],
      ["в наличии", "В наличии", "Нет в наличии"],
      ["в наявності", "В наявності", "Немає в наявності"],
      ["διαθέσιμο", "Διαθέσιμο", "Μη διαθέσιμο"],
      ["متوفر", "متوفر", "غير متوفر"],
      ["有货", "有货", "没有货"],
      ["在庫", "在庫あり", "在庫なし", "在庫がありません"],
      ["재고", "재고 있음", "재고 없음"],
    ]
  ) {
    for (const denied of denials) {
      const steps = [[said, denied], [denied, said], ["Soon", denied], [denied, "Soon"]];
      const all = (rule) => Promise.all(steps.map((step) => fires(rule, term, ...step)));
      assert.deepEqual(await all("when_added"), [false, true, false, false], denied);
      assert.deepEqual(await all("when_removed"), [true, false, false, false], denied);
    }
  }
});

Deno.test("a denial of something else hides no term", async () => {
  for (
    const [term, text] of [
      ["in stock", "Do not wait: in stock"],
      ["in stock", "Not only in stock but cheap"],
      ["in stock", "Gift wrap? No\nIn stock"],
      ["in stock", "Size 0 in stock"],
      ["in stock", "In stock, not on sale"],
      ["in stock", "S: not in stock, M: in stock"],
      ["in stock", "Waitlist members: back in stock"],
      ["stock", "In stock"],
      ["not in stock", "Not in stock"],
      ["apartments", "No fee apartments"],
      ["Tokyo", "Tokyo Yokohama"],
      ["Berg", "Inga Berg"],
      ["Porto", "Vaga no Porto"],
      ["Porto", "No Porto: uma vaga"],
      ["Porto", "Inscrições\nNo Porto"],
      ["op voorraad", "Nu op voorraad"],
      ["en stock", "Phone 15 Plus en stock"],
      ["disponible", "Un disponible"],
    ]
  ) assert.ok(await fires("when_added", term, "Soon", text), text);
});

Deno.test("where a denial is unclear, its coming and its going both fire", async () => {
  const said = "The blue kettle that we all love is in stock at our shop in the old town";
  const unclear = said.replace("is in", "is not at all in");
  assert.ok(await fires("when_removed", "in stock", said, unclear));
  assert.ok(await fires("when_added", "in stock", unclear, said));
  assert.ok(await fires("when_added", "in stock", "In stock: 0 pieces", "In stock: 3 pieces"));
});

Deno.test("the denial of a topic is news about it", async () => {
  for (
    const [term, text, earlier] of [
      ["bonus", "No bonus will be paid this year.", "Bonus: 4% of salary"],
      ["power", "No power in Elm Road on Friday", "Power"],
      ["open day", "There is no open day in May", "Our open day draws crowds"],
      ["Unterricht", "Kein Unterricht am Montag", "Unterricht nach Plan"],
    ]
  ) {
    assert.ok(await fires("when_added", term, "Soon", text), text);
    assert.ok(await fires("when_added", term, earlier, text), earlier);
    assert.ok(await fires("when_removed", term, text, "Soon"), text);
  }
});

Deno.test("a line that comes to deny the topic that it had has lost it", async () => {
  for (const denied of ["No tickets", "There are no tickets", "Tickets: 0"]) {
    const steps = [["Tickets", denied], [denied, "Tickets"]];
    const all = (rule) => Promise.all(steps.map((step) => fires(rule, "tickets", ...step)));
    assert.deepEqual(await all("when_added"), [false, true], denied);
    assert.deepEqual(await all("when_removed"), [true, false], denied);
  }
});

Deno.test("a page that has the term too often to be read is judged by its changed lines", async () => {
  const crowd = "In stock. ".repeat(100_001);
  const firesBeside = (was, now) => fires("when_added", "in stock", `${crowd}\n${was}`, `${crowd}\n${now}`);
  assert.ok(await firesBeside("Not in stock", "In stock"));
  assert.ok(!await firesBeside("Soon", "Not in stock"));
  assert.ok(!await firesBeside("Monday", "Tuesday"));
});

Deno.test("changed lines that have the term too often to be read fire the rule", async () => {
  const crowd = "In stock. ".repeat(100_001);
  assert.ok(await fires("when_added", "in stock", `${crowd}Not in stock`, `${crowd}In stock`));
  assert.ok(await fires("when_removed", "in stock", crowd, "Closed"));
  assert.ok(!await fires("when_added", "in stock", crowd, "Closed"));
});
