import type { SkipRule } from "../../contract/parser.js";

const CLOSE_BRACE = 0x7d;
/** Up to this length, V8 looks for a needle by racing to its first character, which is ten times its other way. */
const LONGEST_NEEDLE = 6;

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
  readonly #head: RegExp;
  readonly #markers: Marker[];
  readonly #endings: readonly string[];

  constructor(rule: SkipRule) {
    this.#head = rule.head.sticky ? rule.head : new RegExp(rule.head, "y");
    this.#markers = rule.unlessHolding.map(markerOf);
    this.#endings = rule.unlessEnding ?? [];
  }

  skips(text: string, start: number, end: number): boolean {
    const head = this.#head;
    head.lastIndex = start;
    if (!head.test(text) || head.lastIndex > end || text.charCodeAt(end - 1) !== CLOSE_BRACE) return false;
    const rest = text.slice(head.lastIndex, end);
    for (const ending of this.#endings) if (rest.endsWith(ending)) return false;
    for (const { text: marker, needle, needleAt } of this.#markers) {
      for (let at = rest.indexOf(needle); at >= 0; at = rest.indexOf(needle, at + 1)) {
        if (at >= needleAt && rest.startsWith(marker, at - needleAt)) return false;
      }
    }
    return true;
  }
}
