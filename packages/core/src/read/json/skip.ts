import type { SkipRule } from "../../contract/parser.js";

const CLOSE_BRACE = 0x7d;
/** Up to this length, V8 looks for a needle by racing to its first character, which is ten times its other way. */
const LONGEST_NEEDLE = 6;
/** Longer than any marker or ending, so that none is missed where two chunks meet. */
const SEAM_LENGTH = 64;

interface Marker {
  text: string;
  /** The part that is searched for: from the first capital on, since capitals are rare. */
  needle: string;
  needleAt: number;
}

function markerOf(text: string): Marker {
  const needleAt = Math.max(0, text.search(/[A-Z]/));
  return { text, needle: text.slice(needleAt, needleAt + LONGEST_NEEDLE), needleAt };
}

/** Decides by a `SkipRule` whether a line can go undecoded. */
export class Skipper {
  readonly #lead: RegExp | undefined;
  readonly #head: RegExp;
  readonly #latestOnly: RegExp | undefined;
  readonly #markers: Marker[];
  readonly #endings: readonly string[];

  constructor(rule: SkipRule) {
    this.#lead = rule.lead && new RegExp(rule.lead, "y");
    this.#head = new RegExp(rule.head, "y");
    this.#latestOnly = rule.latestOnly && new RegExp(rule.latestOnly, "y");
    this.#markers = rule.unlessHolding.map(markerOf);
    this.#endings = rule.unlessEnding ?? [];
  }

  skips(text: string, start: number, end: number): boolean {
    return this.#isOneLine(text, this.#headEnd(text, start), end);
  }

  /** Whether a line can wait, in case a later one takes its place. */
  defers(text: string, start: number, end: number): boolean {
    const latestOnly = this.#latestOnly;
    if (!latestOnly) return false;
    latestOnly.lastIndex = start;
    return latestOnly.test(text) && this.#isOneLine(text, latestOnly.lastIndex, end);
  }

  /** `skips` for a line that lies in several chunks, without the cost of joining them. */
  skipsPieces(pieces: readonly string[]): boolean {
    const [first = ""] = pieces;
    const headEnd = this.#headEnd(first, 0);
    if (headEnd < 0) return false;
    let tail = "";
    for (const [index, whole] of pieces.entries()) {
      const piece = index === 0 ? whole.slice(headEnd) : whole;
      if (this.#holdsMarker(tail + piece.slice(0, SEAM_LENGTH)) || this.#holdsMarker(piece)) return false;
      tail = (tail + piece.slice(-SEAM_LENGTH)).slice(-SEAM_LENGTH);
    }
    return this.#endsPlainly(tail, tail.length - Number(tail.endsWith("\r")));
  }

  /** -1 if the line's start does not show it to be skippable. */
  #headEnd(text: string, start: number): number {
    const head = this.#head;
    const lead = this.#lead;
    if (lead) lead.lastIndex = start;
    if (lead && !lead.test(text)) return -1;
    head.lastIndex = lead ? lead.lastIndex : start;
    return head.test(text) ? head.lastIndex : -1;
  }

  #isOneLine(text: string, headEnd: number, end: number): boolean {
    return (
      headEnd >= 0 && headEnd <= end && this.#endsPlainly(text, end) && !this.#holdsMarker(text.slice(headEnd, end))
    );
  }

  #endsPlainly(text: string, end: number): boolean {
    if (text.charCodeAt(end - 1) !== CLOSE_BRACE) return false;
    const before = text.charCodeAt(end - 2);
    for (const ending of this.#endings) {
      if (ending.charCodeAt(ending.length - 2) === before && text.endsWith(ending, end)) return false;
    }
    return true;
  }

  #holdsMarker(text: string): boolean {
    for (const { text: marker, needle, needleAt } of this.#markers) {
      for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
        if (at >= needleAt && text.startsWith(marker, at - needleAt)) return true;
      }
    }
    return false;
  }
}
