import assert from "node:assert/strict";
import { cookieIn } from "../../src/ui/options/cookie.ts";

Deno.test("a cookie is found in whatever a browser's tools copy", () => {
  const pasted = [
    " a=1; b=2\n",
    "Cookie: a=1; b=2",
    "cookie\na=1; b=2",
    "GET / HTTP/2\r\nHost: x.test\r\nCookie: a=1; b=2\r\nAccept: */*",
    "curl 'https://x.test/?q=1' \\\n  -H 'accept: */*' \\\n  -b 'a=1; b=2' \\\n  -H 'x: y'",
    `curl "https://x.test/" -H "Cookie: a=1; b=2" -H "x: y"`,
  ];
  for (const text of pasted) assert.equal(cookieIn(text), "a=1; b=2", text);
  for (const text of ["", "a1b2", "https://x.test/?q=1", "curl 'https://x.test/?q=1'", "a=1\nb=2"]) {
    assert.equal(cookieIn(text), undefined, text);
  }
});
