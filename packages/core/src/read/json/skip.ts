import type { SkipRule } from "../../contract/parser.js";
import type { Bytes } from "../bytes.js";
import * as Byte from "./characters.js";

/** How much of a line the rule's expressions are shown. */
const HEAD_BYTES = 512;
/** Up to this length, a needle is found by racing to its first character, which is ten times the other way. */
const LONGEST_NEEDLE = 6;

export type Handling = "decode" | "skip" | "defer";

interface Marker {
  text: string;
  /** The part that is searched for: from the first capital on, since capitals are rare. */
  needle: string;
  needleBytes: Buffer;
  needleAt: number;
}

function markerOf(text: string): Marker {
  const needleAt = Math.max(0, text.search(/[A-Z]/));
  const needle = text.slice(needleAt, needleAt + LONGEST_NEEDLE);
  return { text, needle, needleBytes: Buffer.from(needle, "latin1"), needleAt };
}

/** Where a sticky expression's match ends, or -1. */
function matchEnd(expression: RegExp, text: string, start: number): number {
  expression.lastIndex = start;
  return expression.test(text) ? expression.lastIndex : -1;
}

/** Decides by a `SkipRule` whether a line can go undecoded. */
export class Skipper {
  readonly #lead: RegExp | null;
  readonly #head: RegExp;
  readonly #latestOnly: RegExp | null;
  readonly #markers: Marker[];
  readonly #endings: readonly string[];

  constructor(rule: SkipRule) {
    this.#lead = rule.lead ? new RegExp(rule.lead, "y") : null;
    this.#head = new RegExp(rule.head, "y");
    this.#latestOnly = rule.latestOnly ? new RegExp(rule.latestOnly, "y") : null;
    this.#markers = rule.unlessHolding.map(markerOf);
    this.#endings = rule.unlessEnding ?? [];
  }

  /** A deferred line waits, in case a later one takes its place. */
  handlingOf(bytes: Bytes, start: number, end: number): Handling {
    const head = bytes.latin1Slice(start, Math.min(end, start + HEAD_BYTES));
    const leadEnd = this.#lead === null ? 0 : matchEnd(this.#lead, head, 0);
    let headEnd = leadEnd < 0 ? -1 : matchEnd(this.#head, head, leadEnd);
    const handling = headEnd < 0 ? "defer" : "skip";
    if (headEnd < 0 && this.#latestOnly !== null) headEnd = matchEnd(this.#latestOnly, head, 0);
    if (headEnd < 0 || bytes[end - 1] !== Byte.CLOSE_BRACE) return "decode";

    for (const ending of this.#endings) {
      const mayEnd = ending.charCodeAt(ending.length - 2) === bytes[end - 2];
      if (mayEnd && bytes.latin1Slice(Math.max(start, end - ending.length), end) === ending) return "decode";
    }
    // The search cannot be told where to stop, and would run on through every line after this one.
    const line = end - start > HEAD_BYTES ? bytes.subarray(start, end) : null;
    for (const { text, needle, needleBytes, needleAt } of this.#markers) {
      for (let at = headEnd + needleAt; ; at++) {
        at = line === null ? head.indexOf(needle, at) : line.indexOf(needleBytes, at);
        if (at < 0) break;
        const markerAt = start + at - needleAt;
        if (bytes.latin1Slice(markerAt, Math.min(end, markerAt + text.length)) === text) return "decode";
      }
    }
    return handling;
  }
}
