import type { SkipRule } from "../../contract/parser.js";

const CLOSE_BRACE = 0x7d;

interface Marker {
  text: string;
  /** The marker from its first capital on: `indexOf` races to a first character, and capitals are rare. */
  needle: string;
}

/** Decides by a `SkipRule` whether a line can go undecoded. */
export class Skipper {
  readonly #head: RegExp;
  readonly #markers: Marker[];

  constructor(rule: SkipRule) {
    this.#head = rule.head.sticky ? rule.head : new RegExp(rule.head, "y");
    this.#markers = rule.unlessHolding.map((text) => ({ text, needle: text.slice(Math.max(0, text.search(/[A-Z]/))) }));
  }

  skips(text: string, start: number, end: number): boolean {
    const head = this.#head;
    head.lastIndex = start;
    if (!head.test(text) || head.lastIndex > end || text.charCodeAt(end - 1) !== CLOSE_BRACE) return false;
    const rest = text.slice(head.lastIndex, end);
    for (const { text: marker, needle } of this.#markers) {
      for (let at = rest.indexOf(needle); at >= 0; at = rest.indexOf(needle, at + 1)) {
        if (rest.endsWith(marker, at + needle.length)) return false;
      }
    }
    return true;
  }
}
