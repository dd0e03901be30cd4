import assert from "node:assert/strict";
import { formatPrice } from "../../src/core/recorded/product.ts";
import { readProduct } from "../../src/kinds/product/read_product.ts";
import { failure } from "../support/failures.js";

const URL = "https://shop.example/products/kettle";
const BUY = "<button>Add to cart</button>";
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const offer = (price, stock = "InStock", more = {}) => ({
  "@type": "Offer",
  price,
  priceCurrency: "EUR",
  availability: `https://schema.org/${stock}`,
  ...more,
});
const data = (offers, name = "Steel Kettle") => jsonLd({ "@type": "Product", name, offers });
const price = (text) => `<p class="price">${text}</p>`;
const card = (n, amount) =>
  `<li><a href="/products/${n}"><img src="${n}.jpg"></a><a href="/products/${n}">Other thing ${n}</a>
   ${price(`€${amount}`)}<span>Sold out</span>${BUY}</li>`;
const cards = (...amounts) => `<ul>${amounts.map((amount, n) => card(n, amount)).join("")}</ul>`;
const page = (main, { head = "", top = "", title = "Steel Kettle", lang = "en" } = {}) =>
  `<html lang="${lang}"><head><title>${title} | Shop</title>${head}</head>
   <body>${top}<main><h1>${title}</h1>${main}</main></body></html>`;
const read = (main, { url = URL, variant, ...parts } = {}) =>
  readProduct(page(main, parts), url, { variant }).product;
const facts = ({ price, regular_price, availability }) => [price, regular_price, availability];
const refuses = (run, message) => assert.throws(run, failure("no_product", message));

Deno.test("a product has its name, price, currency and stock, and says where they came from", () => {
  assert.deepEqual(read(price("€59.90") + BUY, { head: data(offer("59.90")) }), {
    name: "Steel Kettle",
    price: 59.9,
    regular_price: null,
    currency: "EUR",
    availability: "in_stock",
    sources: {
      price: "the price shown on the page, and JSON-LD",
      availability: 'JSON-LD and the button "Add to cart"',
    },
  });
});

Deno.test("a size is not an amount, though it ends like one", () => {
  const controls = [
    (size) => `<select name="size"><option>40R</option><option>${size}</option></select>`,
    (size) => `<div class="sizes"><button>40R</button><button>${size}</button></div>`,
    (size) => `<label><input type="radio" name="size" value="1">${size}</label>`,
  ];
  for (const control of controls) {
    for (const variant of ["42R", "42 R", "6 FT", "10 KM"]) {
      for (const [shown, amount] of [["$117.95", 117.95], ["R 899", 899]]) {
        assert.equal(
          read(price(shown) + control(variant) + BUY, { variant }).price,
          amount,
          control(variant),
        );
      }
    }
  }
  const vouchers = "<select><option>250 TL</option><option>500 TL</option></select>";
  assert.equal(read(price("250 TL") + vouchers + BUY, { variant: "500 TL" }).price, 500);
});

Deno.test("a European size is no amount in euros", () => {
  const priceOf = (shown, variant, labels, name = "id") => {
    const options = labels.map((label) => `<option>${label}</option>`).join("");
    return read(`${price(shown)}<select name="${name}">${options}</select>${BUY}`, { variant }).price;
  };
  for (const shown of ["$89.95", "€89.95", "89,95 EUR", "EUR 89.95"]) {
    assert.equal(priceOf(shown, "UK 8", ["UK 6 / EUR 39", "UK 8 / EUR 42.5"]), 89.95);
    assert.equal(priceOf(shown, "EUR 40", ["EUR 38", "EUR 40"]), 89.95);
    assert.equal(priceOf(shown, "44 EUR", ["43 EUR", "44 EUR"]), 89.95);
    assert.equal(priceOf(shown, "EUR 44", ["EUR 44"], "size"), 89.95);
  }
  assert.equal(priceOf("€25", "50 EUR", ["25 EUR", "50 EUR"]), 50);
  assert.equal(priceOf("€20", "Large", ["Small - 20 EUR", "Large - 22 EUR"], "size"), 22);
  assert.equal(priceOf("€45", "UK 8", ["UK 6 - 45 EUR", "UK 8 - 49 EUR"], "size"), 49);
  assert.equal(priceOf("€45", "EUR 42", ["EUR 41 - €45", "EUR 42 - €49"]), 49);
});

Deno.test("prices are read in the formats of many countries, however markup splits them", () => {
  for (
    const [text, amount, currency, host = "shop.example"] of [
      ["$1,299.00", 1299, "USD"],
      ["1.299,00&nbsp;€", 1299, "EUR"],
      ["1&#8239;299,50 zł", 1299.5, "PLN"],
      ["CHF 1’299.–", 1299, "CHF"],
      ["$24.990", 24990, "CLP", "shop.cl"],
      ["$19.99 CAD", 19.99, "CAD"],
      ["R$ 89,90", 89.9, "BRL"],
      ["₹1,23,456", 123456, "INR"],
      ["Rp 150.000", 150000, "IDR"],
      ["12.500 KD", 12.5, "KWD"],
      ["٩٩ ر.س", 99, "SAR"],
      ["3,980円", 3980, "JPY"],
      ["499,- kr", 499, "NOK", "shop.no"],
      ["499:-", 499, "SEK"],
      ["1 490 руб.", 1490, "RUB"],
      ["19€99", 19.99, "EUR"],
      ["19<sup>€99</sup>", 19.99, "EUR"],
      ["<i>$</i><b>499</b><i>99</i>", 499.99, "USD"],
      ["1.173<sup>34</sup> <i>Lei</i>", 1173.34, "RON"],
      ["£<b>154</b><sup>.99</sup>", 154.99, "GBP"],
      ["<b>49</b><i>,</i><b>95</b><i>€</i>", 49.95, "EUR"],
      ["<i>R$</i><b>1</b><i>.</i><b>299</b><i>,</i><b>90</b>", 1299.9, "BRL"],
      ["<b>$35</b> <i>12 reviews</i>", 35, "USD"],
      ["<i>Model 41</i><b>$99</b>", 99, "USD"],
      ["€12.00 – €30.00", 12, "EUR"],
      ["12,00 – 30,00 €", 12, "EUR"],
      ["49.95", 49.95, "EUR", "shop.nl"],
      ["49.95", 49.95, null],
    ]
  ) {
    const found = read(price(text) + BUY, { url: `https://${host}/kettle` });
    assert.deepEqual([found.price, found.currency, found.regular_price], [amount, currency, null], text);
  }
});

Deno.test("savings, fees, rates, thresholds and prices without tax are not the price, before it or after", () => {
  for (
    const other of [
      "Free shipping on orders over €50.00",
      "or 4 payments of €14.98",
      "€5.00/month",
      "<br><b>€5.00</b><br><br><i>/month</i><br>",
      "12x de €4,99 sem juros",
      "You save €10.00",
      "€10.00 off with a newsletter",
      "€4.95 delivery",
      "(€29.95 / kg)",
      "Ex Tax: €49.92",
      "49,92 € HT",
      "Members: €49.00",
      "Lowest price in the last 30 days: €55.00",
    ]
  ) {
    for (const main of [price(other) + price("€59.90"), price("€59.90") + price(other)]) {
      assert.deepEqual(facts(read(main + BUY)), [59.9, null, "in_stock"], main);
    }
  }
});

Deno.test("a sale is followed however the old price is marked, with fresh, stale or no data", () => {
  for (
    const sale of [
      "<del>€59.90</del> <ins>€44.90</ins>",
      "€44.90 <s>€59.90</s>",
      '<span style="text-decoration:line-through">€59.90</span> €44.90',
      '<span class="oldPrice">€59.90</span><span>€44.90</span>',
      "Was €59.90, now €44.90",
      "<span>UVP 59,90 €</span><br><b>44,90 €</b> inkl. MwSt.",
      '<span class="a1">€44.90</span><span class="b2">€59.90</span><span>-25%</span>',
      "<del>€59.90</del> - <b>€44.90</b>",
    ]
  ) {
    for (const head of ["", data(offer(59.9)), data(offer(44.9))]) {
      assert.deepEqual(facts(read(price(sale) + BUY, { head })), [44.9, 59.9, "in_stock"], sale + head);
    }
  }
});

Deno.test("price boxes that repeat each amount, or hold every state at once, give the price and the former one", () => {
  const twice = (whole) =>
    `<span class="price"><span class="offscreen">€${whole}.90</span><span aria-hidden="true">
    <span>€</span><span>${whole}<span>.</span></span><span>90</span></span></span>`;
  const states = (old) =>
    `<div class="price"><div class="price__regular"><span>Regular price</span><span>€44.90</span></div>
    <div class="price__sale"><span>Regular price</span><s>${old}</s><span>Sale price</span><span>€44.90</span></div>
    <span class="badge">Sale</span><span class="badge">Sold out</span></div>`;
  const labelled = (name, label, amount) =>
    `<span class="${name}"><span class="price-label">${label}</span><span class="price">€${amount}</span></span>`;
  for (
    const [main, regular] of [
      [`<div><span>-25%</span>${twice(44)}</div><div>List Price: ${twice(59)}</div>`, 59.9],
      [states("€59.90"), 59.9],
      [states(""), null],
      [states("€0.00"), null],
      [
        labelled("old-price", "Regular Price", "59.90") + labelled("special-price", "Special Price", "44.90"),
        59.9,
      ],
      [
        "<div>MSRP: <b>€59.90</b></div><div>Now: <b>€44.90</b></div><div>(You save <b>€15.00</b>)</div>",
        59.9,
      ],
      [
        `<p class="price"><del>€59.90</del><span>Original price was: €59.90.</span><ins>€44.90</ins>
        <span>Current price is: €44.90.</span></p>`,
        59.9,
      ],
      [
        '<div class="price"><span>Discount price:</span> <b>€44.90</b> <span>Free delivery</span></div>',
        null,
      ],
      ['<div class="price"><span>Free shipping</span> <b>€44.90</b></div>', null],
      [
        '<div class="price"><s>€59.90</s> <span>Save 25%</span> <b>€44.90</b> <span>Save €15.00</span></div>',
        59.9,
      ],
      ["<div><s>€59.90</s> <b>€44.90</b> <span>Save</span> <span>€15.00</span></div>", 59.9],
      ["<div><b>€44.90</b> <span>Shipping calculated at checkout</span></div>", null],
      ["<div><b>44,90 €</b> <span>Versandkostenfrei</span></div>", null],
      ["<div><s>€59.90</s> <b>€44.90</b></div><div>€3.74 x 12</div><div>€37.42 ex VAT</div>", 59.9],
      ['<div><b class="price">€44.90</b> <s>€59.90</s> <span class="tag">-€15.00</span></div>', 59.9],
      ['<div><b class="price">€44.90</b> <s>€59.90</s></div><div>Ušetříš <b>€15.00</b></div>', 59.9],
      ["<div>Niðurfelling <b>€15.00</b></div><div><s>€59.90</s> <b>€44.90</b></div>", 59.9],
    ]
  ) {
    for (const head of ["", data(offer(44.9)), data(offer(59.9))]) {
      assert.deepEqual(facts(read(main + BUY, { head })), [44.9, regular, "in_stock"], main + head);
    }
  }
});

Deno.test("the shown price wins over data that is stale or without tax, and the source tells of both", () => {
  for (const stale of [44.9, 49.92, 79]) {
    const found = read(price("€59.90") + BUY, { head: data(offer(stale)) });
    assert.deepEqual(facts(found), [59.9, null, "in_stock"]);
    assert.equal(found.sources.price, `the price shown on the page (JSON-LD says €${stale.toFixed(2)})`);
  }
  const both = price("€49.92 excl. VAT") + price("€59.90 incl. VAT") + BUY;
  assert.equal(read(both, { head: data(offer(49.92)) }).price, 59.9);
});

Deno.test("data is followed where the page shows no price, a placeholder, or only other amounts", () => {
  const others = [
    price("RRP €79.00"),
    "<p>Delivery: €4.95</p>",
    cards(5, 6, 7),
    "<p>Gift wrapping is €3.00</p>",
  ];
  for (const main of ["", price("€0.00"), ...others]) {
    for (const amount of [59.9, 44.9]) {
      assert.equal(read(main + BUY, { head: data(offer(amount)) }).price, amount, main);
    }
  }
});

Deno.test("each kind of structured data is read", () => {
  const state = {
    props: { related: [{ name: "Steel Kettle Lid", price: 9.5 }], item: { name: "Steel Kettle" } },
  };
  state.props.item.price = { value: 59.9, currency: "EUR" };
  const graph = [{ "@type": "Product", name: "Steel Kettle", offers: { "@id": "#o" } }];
  for (
    const [source, markup] of [
      ["JSON-LD", jsonLd({ "@graph": [...graph, offer("59,90", "InStock", { "@id": "#o" })] })],
      ["JSON-LD", data({ "@type": "AggregateOffer", lowPrice: 59.9, highPrice: 80, priceCurrency: "EUR" })],
      ["JSON-LD", data({ "@type": "Offer", priceSpecification: [{ price: 59.9, priceCurrency: "EUR" }] })],
      ["JSON-LD", data([offer(59.9)]).replace("}]", "},\n]")],
      [
        "microdata",
        `<div itemscope itemtype="http://schema.org/Product"><div itemprop="offers" itemscope
         itemtype="http://schema.org/Offer"><meta itemprop="price" content="59.90">
         <meta itemprop="priceCurrency" content="EUR"></div></div>`,
      ],
      [
        "RDFa",
        `<div typeof="schema:Product"><div property="schema:offers" typeof="schema:Offer">
         <meta property="schema:price" content="59.90"><meta property="schema:priceCurrency" content="EUR"></div></div>`,
      ],
      [
        "OpenGraph",
        '<meta property="og:price:amount" content="59,90"><meta property="og:price:currency" content="EUR">',
      ],
      ["the page's embedded data", `<script type="application/json">${JSON.stringify(state)}</script>`],
      ["the page's embedded data", `<script>if (a) { b("}") } window.s = ${JSON.stringify(state)};</script>`],
    ]
  ) {
    const found = read(markup);
    assert.deepEqual([found.price, found.currency, found.sources.price], [59.9, "EUR", source], markup);
  }
});

Deno.test("data about another product is passed over", () => {
  const other = data(offer(9, "OutOfStock"), "Paper Filters");
  assert.deepEqual(facts(read(price("€59.90") + BUY, { head: other })), [59.9, null, "in_stock"]);
  const similar = data(offer(9), "Steel Kettle Lid") + data(offer(59.9));
  assert.equal(read(BUY, { head: similar }).price, 59.9);
});

Deno.test("recommendations, banners and the cart's total change nothing, wherever they stand", () => {
  const own = price("€59.90") + BUY;
  for (const head of ["", data(offer(59.9)), data(offer(30))]) {
    const expected = read(own, { head });
    for (const amounts of [[30], [30, 5], [59.9, 30, 120, 8]]) {
      const top = `<p>Spend €${amounts[0]} for a gift</p><header><a href="/cart">${
        price("€30.00")
      }</a></header>`;
      assert.deepEqual(read(cards(...amounts) + own, { head, top }), expected);
      assert.deepEqual(read(own + cards(...amounts), { head, top }), expected);
    }
  }
});

Deno.test("stock is what the page shows, unless that is an unused label or is about something else", () => {
  const inStock = data(offer(59.9)), soldOut = data(offer(59.9, "OutOfStock"));
  for (
    const [main, head, expected] of [
      ["<button disabled>Sold out</button>", inStock, "out_of_stock"],
      ['<p class="stock">Nicht auf Lager</p>', inStock, "out_of_stock"],
      ['<p class="availability">Rupture de stock</p>' + BUY, "", "out_of_stock"],
      ["<p>売り切れ</p>", "", "out_of_stock"],
      ["<button>Notify me when available</button>", "", "out_of_stock"],
      [BUY, soldOut, "out_of_stock"],
      ["<p>In stock</p>" + BUY, soldOut, "in_stock"],
      ['<span class="badge">Sold out</span>' + BUY, "", "in_stock"],
      ["<p hidden>Sold out</p>" + BUY, "", "in_stock"],
      ["<button><b>Add to cart</b><b hidden>Sold out</b></button>", "", "in_stock"],
      ["<button><b>Add to cart</b><b>Sold out</b></button>", inStock, "in_stock"],
      ["<select><option>S - sold out<option>M</select>" + BUY, "", "in_stock"],
      ["<p>Not available for pickup</p>", inStock, "in_stock"],
      ["<p>Almost sold out</p>", inStock, "in_stock"],
      [BUY, data([offer(59.9, "OutOfStock"), offer(59.9)]), "in_stock"],
      ["", "", "in_stock"],
      ['<div class="buy"><button disabled>Add to cart</button></div>', "", null],
      ['<p class="stock font-size-large">Sold out</p>', inStock, "out_of_stock"],
    ]
  ) assert.equal(read(price("€59.90") + main, { head }).availability, expected, main + head);
});

Deno.test("a sold-out product may have no price, and takes none from its neighbours", () => {
  const found = read('<p class="availability">Currently unavailable.</p>' + cards(5, 6, 7));
  assert.deepEqual(facts(found), [null, null, "out_of_stock"]);
  assert.equal(found.sources.price, null);
});

Deno.test("a product inside a wrapper that a script reveals is read, but a hidden price beside a shown one is not", () => {
  const wrapped = `<div style="display:none"><h1>Steel Kettle</h1>${price("€59.90")}${BUY}</div>`;
  assert.equal(readProduct(wrapped, URL).product.price, 59.9);
  const rendered = `<p class="price" hidden>€44.90</p><br><span>€59.90</span><br>${BUY}`;
  assert.equal(read(rendered, { head: data(offer(44.9)) }).price, 59.9);
});

Deno.test("a page made by hand, with a table and no heading, is read", () => {
  const html = `<title>Oak stool - Joinery</title><table><tr><td><b>Oak stool</b><tr><td>Postage:<td>£6.00
    <tr><td>Price:<td>£85.00</table><input type="submit" value="Buy now">`;
  const found = readProduct(html, URL).product;
  assert.deepEqual([found.name, found.price, found.currency], ["Oak stool", 85, "GBP"]);
});

Deno.test("a category, an article, a withdrawn product and an empty shell are refused, each with its cause", () => {
  const title = "Kettles", range = { "@type": "AggregateOffer", lowPrice: 5, priceCurrency: "EUR" };
  const unlinked = [5, 6, 7].map((n) =>
    `<div><img src="a"><h3>Kettle ${n}</h3>${price(`€${n}`)}${BUY}</div>`
  );
  refuses(() => read(cards(5, 6, 7), { title }), /lists several products/);
  refuses(() => read(unlinked.join(""), { title }), /lists several products/);
  refuses(() => read(cards(5, 6, 7), { title, head: data(range, title) }), /lists several products/);
  refuses(() => read(`<p>Price: €5 - €7</p>${cards(5, 6, 7)}`, { title }), /lists several products/);
  const review = `${
    price("€59.90")
  }<p>It boils fast.</p><a class="button" href="https://x.example/">Buy now</a>`;
  refuses(() => read(review, { head: jsonLd({ "@type": "NewsArticle" }) }), /article/);
  refuses(
    () => read("<p>The firm paid $59.90 for each share, which was more than it had meant to.</p>"),
    /No product/,
  );
  refuses(() => read(cards(5, 6, 7), { title: "This product is no longer available" }), /gone/);
  refuses(() => read("<p>Loading</p>", { head: data(undefined) }), /gives no price.*--adapter browser/);
  refuses(() => readProduct("", URL, {}), /No product/);
});

const SIZES = [["Blue / S", 11, 50, true], ["Blue / XL", 12, 60, false], ["Navy Blue / S", 13, 70, true]];
const VARIANT_DATA = {
  "JSON-LD offers": data(
    SIZES.map(([name, id, amount, has]) =>
      offer(amount, has ? "InStock" : "OutOfStock", { name, url: `${URL}?variant=${id}` })
    ),
  ),
  "a product group": jsonLd({
    "@type": "ProductGroup",
    name: "Steel Kettle",
    hasVariant: SIZES.map(([name, sku, amount, has]) => ({
      "@type": "Product",
      name: `Steel Kettle - ${name}`,
      sku,
      offers: offer(amount, has ? "InStock" : "OutOfStock"),
    })),
  }),
  "state in cents": `<script type="application/json">${
    JSON.stringify({
      title: "Steel Kettle",
      variants: SIZES.map(([title, id, amount, available]) => ({
        id,
        title,
        option1: "",
        price: amount * 100,
        available,
      })),
    })
  }</script>`,
  "a form's data": `<form data-product_variations='${
    JSON.stringify(SIZES.map(([name, id, amount, has]) => (
      { variation_id: id, attributes: { attribute_kind: name }, display_price: amount, is_in_stock: has }
    )))
  }'></form>`,
  "a list": `<select>${
    SIZES.map(([name, id, amount, has]) =>
      `<option value="${id}">${name} - €${amount}.00${has ? "" : " (sold out)"}`
    )
      .join("")
  }</select>`,
};

for (const [kind, markup] of Object.entries(VARIANT_DATA)) {
  Deno.test(`a variant in ${kind} is chosen by name or by the URL, and an unknown one is refused`, () => {
    const main = price("€50.00") + markup + BUY;
    const chosen = (options) => {
      const found = read(main, options);
      return [found.variant, found.price, found.currency, found.availability];
    };
    assert.deepEqual(chosen({ url: `${URL}?utm_content=12` }), [undefined, 50, "EUR", "in_stock"]);
    assert.deepEqual(chosen({ variant: "xl" }), ["Blue / XL", 60, "EUR", "out_of_stock"]);
    assert.deepEqual(chosen({ variant: "blue" }), ["blue", 50, "EUR", "in_stock"]);
    assert.deepEqual(chosen({ url: `${URL}?variant=12` }), ["Blue / XL", 60, "EUR", "out_of_stock"]);
    assert.deepEqual(chosen({ url: `${URL}?variant=12`, variant: "navy" }), [
      "Navy Blue / S",
      70,
      "EUR",
      "in_stock",
    ]);
    refuses(
      () => read(main, { variant: "L" }),
      /no variant "L". It has "Blue \/ S", "Blue \/ XL", "Navy Blue \/ S"/,
    );
    refuses(() => read(main, { url: `${URL}?variant=99` }), /no variant "99"/);
  });
}

Deno.test("a variant that the URL selects follows the shown price when its data is stale", () => {
  const main = price("<del>€70.00</del> €49.00") + VARIANT_DATA["JSON-LD offers"] + BUY;
  assert.deepEqual(facts(read(main, { url: `${URL}?variant=13` })), [49, 70, "in_stock"]);
});

Deno.test("a size without a price of its own costs the product's price and its surcharge", () => {
  const main = `${price("€50.00")}<select><option>10<option disabled>10.5<option>11 (+€5.00)</select>${BUY}`;
  assert.deepEqual(facts(read(main, { variant: "10" })), [50, null, "in_stock"]);
  assert.deepEqual(facts(read(main, { variant: "10.5" })), [50, null, "out_of_stock"]);
  assert.deepEqual(facts(read(main, { variant: "11" })), [55, null, "in_stock"]);
});

Deno.test("pages past the limits are refused, and deep or broken data is passed over", () => {
  assert.throws(() => read("<div>".repeat(20_000)), { code: "too_deep" });
  assert.throws(() => read("<br>".repeat(600_000)), { code: "too_large" });
  for (
    const json of [
      "[".repeat(50_000) + "]".repeat(50_000),
      '{"price":',
      "null",
      '{"@type":[[{}]],"offers":7}',
    ]
  ) {
    const head = `<script type="application/ld+json">${json}</script><script>a = {"price":${json}}</script>`;
    assert.equal(read(price("€59.90") + BUY, { head }).price, 59.9);
  }
});

Deno.test("a price is written with its currency's sign and usual decimals, and is never rounded", () => {
  assert.equal(formatPrice(59.9, "EUR"), "€59.90");
  assert.equal(formatPrice(1200, "JPY"), "¥1,200");
  assert.equal(formatPrice(19.5, "CHF"), "CHF 19.50");
  assert.equal(formatPrice(0.125, "USD"), "$0.125");
  assert.equal(formatPrice(59.9, null), "59.90");
});

Deno.test("a count of none, and stock that is only expected, are not stock", () => {
  const stock = (words, button = "") =>
    read(`${price("€59.90")}<p class="stock">${words}</p>${button}`).availability;
  const none = ["0 in stock", "0 Stück auf Lager", "In stock: 0", "In stock (0)", "Availability: None left"];
  for (const words of [...none, "Expected in stock 12 January", "Back in stock soon", "Bientôt disponible"]) {
    for (const button of ["", "<button disabled>Add to cart</button>"]) {
      assert.equal(stock(words, button), "out_of_stock", words);
    }
  }
  for (const words of ["10 in stock", "1.000 auf Lager", "In stock: 20", "In stock, 0% finance"]) {
    assert.equal(stock(words), "in_stock", words);
  }
  assert.equal(stock("Size M back in stock soon", BUY), "in_stock");
  assert.deepEqual([stock("All gone, sorry"), stock("Plenty", BUY)], [null, "in_stock"]);
});

Deno.test("a former price that only a style sheet strikes out is not the price", () => {
  for (
    const markup of [
      "<span>€60.00</span> <span>€44.00</span> <span>Sale</span>",
      "<span>€60.00</span> <span>€44.00</span> <span>Save €16.00</span>",
      "<span>€60.00 each</span> <span>€44.00 each</span>",
      "<span>Reduced from €60.00</span> <span>€44.00</span>",
    ]
  ) assert.deepEqual(facts(read(price(markup) + BUY)).slice(0, 2), [44, 60], markup);
});

/** The product on each of some pages, as one watch reads them in turn. */
function inTurn(...pages) {
  let known;
  return pages.map(([main, head]) => {
    const { product, shape } = readProduct(page(main, { head }), URL, { known });
    known = shape;
    return product;
  });
}

Deno.test("one size's badge does not sell a product out, so its real sell-out is a change", () => {
  const badge = "<p>Size 47</p><div class=badge>Sold out</div>", gone = "<button disabled>Sold out</button>";
  for (const stated of [(stock) => data(offer("59.90", stock)), () => ""]) {
    const at = (more, stock) => [price("€59.90") + more, stated(stock)];
    const products = inTurn(at(BUY), at(badge + BUY), at(badge + gone, "OutOfStock"));
    assert.deepEqual(products.map(({ availability }) => availability), [
      "in_stock",
      "in_stock",
      "out_of_stock",
    ]);
  }
});

Deno.test("data that leaves the shown price is noted, and the shown price stands", () => {
  const at = (stated) => [price("€100.00") + BUY, data(offer(stated))];
  const [, product] = inTurn(at("100.00"), at("84.03"));
  assert.equal(product.price, 100);
  assert.equal(product.sources.price, "the price shown on the page (JSON-LD says €84.03)");
});
