/** Joins the lines of a paragraph that was wrapped anew, split or joined, so that it can be compared by its words. */

/** A changed line, and its index in its text. */
interface Piece {
  text: string;
  at: number;
}

/** One side of a change as running text, and where in it each line ends. */
interface Flow {
  text: string;
  ends: number[];
}

/** So many characters on each side of a line break are looked for in the other text. */
const SEAM_CHARS = 10;
const MAX_LINES = 500, MAX_CHARS = 200_000;
const SENTENCE_END = /[.!?:;。！？]["'”’»)]?$/;
const UNSPACED = /[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]/;

/** A text without what wrapping adds or takes: spaces, and hyphens within words. */
export function unbroken(text: string): string {
  return text.replace(/(?<=\p{L})-(?=\s*\p{Ll}|$)|\s+/gu, "");
}

/** Both sides, with those lines made one that the other side runs together. A joined line has its `pieces`. */
export function paragraphsOf<T extends Piece>(gone: T[], come: T[], areWrapped = false): [T[], T[]] {
  const all = [...gone, ...come];
  if (gone.length === 0 || come.length === 0 || all.length === 2 || all.length > MAX_LINES) {
    return [gone, come];
  }
  if (all.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARS) return [gone, come];
  const was = flowOf(gone), now = flowOf(come);
  const seams = [seamsOf(was, now), seamsOf(now, was)] as const;
  // An edit may fill whole lines, and leave every other break where it was.
  const hasGrown = areWrapped && gone.length !== come.length;
  if (!hasGrown && !seams.flat().includes(true)) return [gone, come];
  return [joined(gone, seams[0], come), joined(come, seams[1], gone)];
}

function flowOf(lines: Piece[]): Flow {
  const texts = lines.map(({ text }) => unbroken(text));
  let end = 0;
  return { text: texts.join(""), ends: texts.map(({ length }) => end += length) };
}

/** For each line, whether the other side runs on where it ends. Undefined if the other side lacks those words. */
function seamsOf(mine: Flow, theirs: Flow): (boolean | undefined)[] {
  const readsOn = ({ text }: Flow, end: number) =>
    text.slice(Math.max(0, end - SEAM_CHARS), end + SEAM_CHARS);
  const breaks = new Set(theirs.ends.map((end) => readsOn(theirs, end)));
  return mine.ends.map((end) => {
    const seam = readsOn(mine, end);
    if (breaks.has(seam)) return false;
    return (seam.length === 2 * SEAM_CHARS && theirs.text.includes(seam)) || undefined;
  });
}

function joined<T extends Piece>(lines: T[], seams: (boolean | undefined)[], theirs: Piece[]): T[] {
  const isOneThere = theirs.length === 1, join = joinerBeside(theirs);
  const paragraphs: T[][] = [];
  lines.forEach((line, i) => {
    const last = lines[i - 1];
    // The edit itself may lie on the break. Then the breaks beside it tell, or the sentence that runs on.
    const runsOn = () => {
      const isAmongSeams = seams[i - 2] || seams[i];
      return SENTENCE_END.test(last!.text)
        ? isOneThere && isAmongSeams
        : isAmongSeams || /^\p{Ll}/u.test(line.text);
    };
    if (last?.at === line.at - 1 && (seams[i - 1] ?? runsOn())) paragraphs.at(-1)!.push(line);
    else paragraphs.push([line]);
  });
  return paragraphs.map((pieces) =>
    pieces.length === 1
      ? pieces[0]!
      : { ...pieces[0]!, text: pieces.map(({ text }) => text).reduce(join), pieces }
  );
}

/** A hyphen at a line's end goes only if the other side shows that the word has none there. */
function joinerBeside(theirs: Piece[]): (text: string, next: string) => string {
  const texts = theirs.map(({ text }) => text), written = texts.join(""), bare = unbroken(texts.join(" "));
  return (text, next) => {
    const start = /\p{L}+(?=-$)/u.exec(text.slice(-SEAM_CHARS))?.[0], end = /^\p{Ll}+/u.exec(next)?.[0];
    if (start && end) {
      const isOneWord = bare.includes(start + end) && !written.includes(`${start}-${end}`);
      return (isOneWord ? text.slice(0, -1) : text) + next;
    }
    return UNSPACED.test(text.at(-1)!) && UNSPACED.test(next[0]!) ? text + next : `${text} ${next}`;
  };
}
