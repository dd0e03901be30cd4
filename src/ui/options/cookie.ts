/** Where a browser's tools put the cookie when a request is copied: after cURL's flag, in a quoted header, or on a line. */
const PLACES = [
  /\s-b\s+\$?(['"])(?<cookie>.*?)\1/,
  /(['"])cookie:(?<cookie>.*?)\1/i,
  /^\s*cookie[:\s]\s*(?<cookie>.+)/im,
];

/** The cookie in what was pasted: its value alone, its header, or the whole request. */
export function cookieIn(pasted: string): string | undefined {
  const found = PLACES.map((place) => place.exec(pasted)?.groups?.cookie).find(Boolean) ?? pasted;
  return /^[^\s=;:]+=.*$/.exec(found.trim())?.[0];
}
