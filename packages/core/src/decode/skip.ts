import type { SkipRule } from "../contract/format.js";
import { asBytes, type Bytes, partOf } from "./bytes.js";
import * as Byte from "./characters.js";

/** How much of a line the rule's expressions are shown. */
const HEAD_BYTES = 512;
/** Making text has a cost of its own, so a line up to this length is made text whole, and only once. */
const SHORT_LINE_BYTES = 1024;
/** Up to this length, a needle is found by racing to its first character, which is ten times the other way. */
const LONGEST_NEEDLE = 6;

/** Enough to tell `"type":"user"` from `"type":"assistant"`. */
const COMPARED_BYTES = 12;

/** It takes any array of bytes, which is cheaper to make than a `Buffer`. */
const indexOf: (this: Uint8Array, needle: Uint8Array, from: number) => number = Buffer.prototype.indexOf;

export type Handling = "decode" | "skip" | "defer" | "abridge";

/** A text to look for in lines. */
class Marker {
  readonly #text: string;
  /** The part that is searched for: from the first capital on, since capitals are rare. */
  readonly #needle: string;
  readonly #needleBytes: Buffer;
  readonly #needleAt: number;

  constructor(text: string) {
    this.#text = text;
    this.#needleAt = Math.max(0, text.search(/[A-Z]/));
    this.#needle = text.slice(this.#needleAt, this.#needleAt + LONGEST_NEEDLE);
    this.#needleBytes = Buffer.from(this.#needle, "latin1");
  }

  standsIn(line: string | Uint8Array, from: number): boolean {
    const isText = typeof line === "string";
    for (let at = from + this.#needleAt; ; at++) {
      at = isText ? line.indexOf(this.#needle, at) : indexOf.call(line, this.#needleBytes, at);
      if (at < 0) return false;
      const start = at - this.#needleAt;
      const end = start + this.#text.length;
      if ((isText ? line.slice(start, end) : asBytes(line).toString("latin1", start, end)) === this.#text) return true;
    }
  }
}

/** Where a sticky expression's match ends, or -1. */
function matchEnd(expression: RegExp, text: string, start: number): number {
  expression.lastIndex = start;
  return expression.test(text) ? expression.lastIndex : -1;
}

/**
 * What followed the lead in the last line that mattered, and where. A line with the same there is decoded
 * unexamined. Each file has its own, so that what is decoded never depends on the files read before.
 */
export class LastDecodedHead {
  readonly #codes = new Uint8Array(COMPARED_BYTES);
  #at = 0;

  keep(head: string, at: number): void {
    this.#at = at;
    for (let offset = 0; offset < COMPARED_BYTES; offset++) this.#codes[offset] = head.charCodeAt(at + offset);
  }

  standsIn(bytes: Bytes, start: number, end: number): boolean {
    const at = start + this.#at;
    const codes = this.#codes;
    if (at + COMPARED_BYTES > end) return false;
    for (let offset = 0; offset < COMPARED_BYTES; offset++) if (bytes[at + offset] !== codes[offset]) return false;
    return true;
  }
}

const sticky = (expression: RegExp | undefined): RegExp | null => (expression ? new RegExp(expression, "y") : null);

/** Decides by a `SkipRule` whether a line can go undecoded. */
export class Skipper {
  /** That of the line which was last to be deferred. */
  series: string | null = "";
  /** That of the line which was last to be abridged. */
  shortValue: object | null = null;
  readonly #rule: SkipRule;
  readonly #lead: RegExp | null;
  readonly #head: RegExp;
  readonly #latestOnly: RegExp | null;
  readonly #abridged: RegExp | null;
  readonly #markers: Marker[];
  readonly #endings: readonly string[];

  constructor(rule: SkipRule) {
    this.#rule = rule;
    this.#lead = sticky(rule.lead);
    this.#head = new RegExp(rule.head, "y");
    this.#latestOnly = sticky(rule.latestOnly?.head);
    this.#abridged = sticky(rule.abridged?.head);
    this.#markers = rule.unlessHolding.map((text) => new Marker(text));
    this.#endings = rule.unlessEnding ?? [];
  }

  /** A deferred line waits, in case a later one takes its place. */
  handlingOf(bytes: Bytes, start: number, end: number, lastDecoded: LastDecodedHead): Handling {
    const onlySkips = this.#latestOnly === null && this.#abridged === null;
    if ((onlySkips && lastDecoded.standsIn(bytes, start, end)) || bytes[end - 1] !== Byte.CLOSE_BRACE) return "decode";
    const head = bytes.latin1Slice(start, end - start <= SHORT_LINE_BYTES ? end : start + HEAD_BYTES);
    const leadEnd = this.#lead === null ? 0 : matchEnd(this.#lead, head, 0);
    if (leadEnd < 0) return "decode";
    const headEnd = matchEnd(this.#head, head, leadEnd);
    if (headEnd >= 0) {
      const line = head.length === end - start ? head : partOf(bytes, start, end);
      return this.#mayHideLine(line, headEnd) || this.#endsAsLine(bytes, start, end) ? "decode" : "skip";
    }
    if (!onlySkips) return this.#handlingInPart(head, leadEnd, bytes, start, end);
    if (leadEnd > 0) lastDecoded.keep(head, leadEnd);
    return "decode";
  }

  #handlingInPart(head: string, leadEnd: number, bytes: Bytes, start: number, end: number): Handling {
    let headEnd = this.#latestOnly === null ? -1 : matchEnd(this.#latestOnly, head, leadEnd);
    let match: RegExpExecArray | null = null;
    if (headEnd < 0 && this.#abridged !== null) {
      this.#abridged.lastIndex = leadEnd;
      match = this.#abridged.exec(head);
      if (match !== null) headEnd = this.#abridged.lastIndex;
    }
    if (headEnd < 0) return "decode";
    const line = head.length === end - start ? head : bytes.latin1Slice(start, end);
    if (this.#mayHideLine(line, headEnd) || this.#endsAsLine(bytes, start, end)) return "decode";
    const { latestOnly, abridged } = this.#rule;
    if (match !== null) {
      this.shortValue = abridged?.shortValue(match, line) ?? null;
      return this.shortValue === null ? "decode" : "abridge";
    }
    if (latestOnly?.seriesOf) this.series = latestOnly.seriesOf(line);
    return this.series === null ? "decode" : "defer";
  }

  #mayHideLine(line: string | Uint8Array, headEnd: number): boolean {
    for (const marker of this.#markers) if (marker.standsIn(line, headEnd)) return true;
    return false;
  }

  #endsAsLine(bytes: Bytes, start: number, end: number): boolean {
    for (const ending of this.#endings) {
      const mayEnd = ending.charCodeAt(ending.length - 2) === bytes[end - 2];
      if (mayEnd && bytes.latin1Slice(Math.max(start, end - ending.length), end) === ending) return true;
    }
    return false;
  }
}
