import { Fault } from "./fault.js";

const WORDS_TRIED = 4;

/** A search finds a word in just those of a watch's stored versions that have it. */
export async function judgeSearch(product, name) {
  const versions = product.history(name).filter(({ stored }) => stored)
    .map(({ version }) => ({
      version,
      words: new Set(product.text(name, version).toLowerCase().match(/\p{L}{5,}/gu)),
    }));
  const changing = [...new Set(versions.flatMap(({ words }) => [...words]))]
    .filter((word) => versions.some(({ words }) => !words.has(word)));
  for (const word of changing.slice(-WORDS_TRIED)) {
    const matches = (await product.search(word, name)).filter((match) => match.name === name);
    for (const { version, words } of versions) {
      const isThere = [...words].some((one) => one.startsWith(word));
      const isFound = matches.some((match) =>
        match.first_version <= version && version < (match.gone_version ?? Infinity)
      );
      if (isThere === isFound) continue;
      throw new Fault(name, `a search ${isThere ? "misses" : "wrongly finds"} ${word} in version ${version}`);
    }
  }
}
