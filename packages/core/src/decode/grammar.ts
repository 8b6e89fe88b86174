/*
 * Finds where a piece of JSON in the recent lines ends, checking it on the way and building nothing. Each function gives
 * the place after the piece, or -1 if `JSON.parse` would refuse it. The bytes must be followed by a
 * NUL, which stops every loop, and by seven more of any value.
 */
import * as Byte from "./characters.js";
import { recent } from "./recent-lines.js";

const { view } = recent;

/** Anything nested more deeply is left to `JSON.parse`. */
const DEEPEST = 100;

const tableOf = (characters: string): Uint8Array => {
  const table = new Uint8Array(256);
  for (const code of Buffer.from(characters)) table[code] = 1;
  return table;
};
const ESCAPES = tableOf('"\\/bfnrt');
const HEX_DIGITS = tableOf("0123456789abcdefABCDEF");

export function spaceEnd(start: number): number {
  for (let at = start; ; at++) {
    const byte = view.getUint8(at);
    if (byte !== Byte.SPACE && byte !== Byte.NEWLINE && byte !== Byte.CARRIAGE_RETURN && byte !== Byte.TAB) return at;
  }
}

function unicodeEscapeEnd(backslashAt: number): number {
  if (view.getUint8(backslashAt + 1) !== Byte.LETTER_U) return -1;
  for (let at = backslashAt + 2; at < backslashAt + 6; at++) if (HEX_DIGITS[view.getUint8(at)] === 0) return -1;
  return backslashAt + 6;
}

/** Sets the top bit of the first byte in a word that is a quote, a backslash or a control character, and of none before it. */
function stopsIn(word: number): number {
  // The first exclusive or puts the quote below the space, with the control characters; the second makes a backslash 0.
  // Such a byte borrows in the subtraction, which sets its top bit.
  return (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word;
}

const TOP_BITS = 0x80808080 | 0;

const placeOfFirst = (stops: number): number => (31 - Math.clz32(stops & -stops)) >> 3;

/** Most bytes of a log are in strings, so this takes eight at a step. */
export function stringEnd(quoteAt: number): number {
  for (let at = (quoteAt + 1) | 0; ; ) {
    let stops = stopsIn(view.getInt32(at, true)) & TOP_BITS;
    if (stops === 0) {
      at = (at + 4) | 0;
      stops = stopsIn(view.getInt32(at, true)) & TOP_BITS;
    }
    if (stops === 0) {
      at = (at + 4) | 0;
      continue;
    }
    at = (at + placeOfFirst(stops)) | 0;
    const byte = view.getUint8(at);
    if (byte === Byte.QUOTE) return (at + 1) | 0;
    if (byte !== Byte.BACKSLASH) return -1;
    if (ESCAPES[view.getUint8((at + 1) | 0)] === 1) at = (at + 2) | 0;
    else {
      at = unicodeEscapeEnd(at) | 0;
      if (at < 0) return -1;
    }
  }
}

/** The same, but -1 too unless the string is ASCII with no backslash. */
export function plainStringEnd(quoteAt: number): number {
  for (let at = (quoteAt + 1) | 0; ; at = (at + 4) | 0) {
    const word = view.getInt32(at, true);
    const stops = (stopsIn(word) | word) & TOP_BITS;
    if (stops === 0) continue;
    at = (at + placeOfFirst(stops)) | 0;
    return view.getUint8(at) === Byte.QUOTE ? (at + 1) | 0 : -1;
  }
}

function digitsEnd(start: number): number {
  let at = start;
  for (let byte = view.getUint8(at); byte >= Byte.ZERO && byte <= Byte.NINE; ) byte = view.getUint8(++at);
  return at === start ? -1 : at;
}

function numberEnd(start: number): number {
  let at = view.getUint8(start) === Byte.MINUS ? start + 1 : start;
  at = view.getUint8(at) === Byte.ZERO ? at + 1 : digitsEnd(at);
  if (at > 0 && view.getUint8(at) === Byte.DOT) at = digitsEnd(at + 1);
  if (at < 0 || (view.getUint8(at) | Byte.LOWER_CASE) !== Byte.LETTER_E) return at;
  const sign = view.getUint8(at + 1);
  return digitsEnd(at + (sign === Byte.PLUS || sign === Byte.MINUS ? 2 : 1));
}

/** From before a key to after its colon. */
export function keyEnd(start: number): number {
  let at = spaceEnd(start);
  at = view.getUint8(at) === Byte.QUOTE ? stringEnd(at) : -1;
  if (at < 0) return -1;
  at = spaceEnd(at);
  return view.getUint8(at) === Byte.COLON ? at + 1 : -1;
}

function containerEnd(start: number, closer: number, depth: number): number {
  let at = spaceEnd(start + 1);
  if (view.getUint8(at) === closer) return at + 1;
  while (depth < DEEPEST) {
    if (closer === Byte.CLOSE_BRACE) at = keyEnd(at);
    if (at > 0) at = valueEnd(spaceEnd(at), depth + 1);
    if (at < 0) break;
    at = spaceEnd(at);
    const byte = view.getUint8(at++);
    if (byte !== Byte.COMMA) return byte === closer ? at : -1;
  }
  return -1;
}

export function valueEnd(start: number, depth: number): number {
  const byte = view.getUint8(start);
  if (byte === Byte.QUOTE) return stringEnd(start);
  if (byte <= Byte.NINE) return numberEnd(start);
  if (byte === Byte.OPEN_BRACE || byte === Byte.OPEN_BRACKET)
    return containerEnd(start, byte === Byte.OPEN_BRACE ? Byte.CLOSE_BRACE : Byte.CLOSE_BRACKET, depth);
  const word = view.getInt32(start, true);
  if (word === Byte.WORD_NULL || word === Byte.WORD_TRUE) return start + 4;
  return word === Byte.WORD_FALS && view.getUint8(start + 4) === Byte.LETTER_E ? start + 5 : -1;
}
