/** Which of a PDF's lines are set otherwise than its text, as headings are. */
import type { Line } from "../../core/recorded/snapshot.ts";

/** A piece of text, as pdf.js gives it. */
interface Piece {
  str: string;
  hasEOL: boolean;
  height: number;
  fontName: string;
}

/** Is shown each page, and then gives a `look` to the lines that have one of their own. */
export class Looks {
  readonly #ofLine = new Map<Line, string>();
  /** How many characters have each look. */
  readonly #chars = new Map<string, number>();
  /** pdf.js names a font anew each time that it opens a file, so they are numbered as they come. */
  readonly #fonts = new Map<string, number>();

  /** `lines` are those made of `pieces`. A line in several looks gets none. */
  addPage(pieces: Piece[], lines: Line[]): void {
    const rows = [new Set<string>()];
    for (const { str, hasEOL, height, fontName } of pieces) {
      if (str.trim()) {
        const look = `${Math.round(height)} ${this.#fonts.getOrInsert(fontName, this.#fonts.size)}`;
        rows.at(-1)!.add(look);
        this.#chars.set(look, (this.#chars.get(look) ?? 0) + str.length);
      }
      if (hasEOL) rows.push(new Set());
    }
    const filled = rows.filter(({ size }) => size > 0);
    if (filled.length !== lines.length) return;
    filled.forEach(([look, other], at) => other ?? this.#ofLine.set(lines[at]!, look!));
  }

  mark(): void {
    const [usual] = [...this.#chars].sort(([, a], [, b]) => b - a)[0] ?? [];
    for (const [line, look] of this.#ofLine) if (look !== usual) line.look = look;
  }
}
