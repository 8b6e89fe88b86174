/* Whole numbers to and from text. V8's own ways leave optimised code for each new number, and cache it past a collection. */

/** So many digits are always exact. */
const MOST_DIGITS = 15;
const ZERO = 48;

const PLAIN = Array.from({ length: 1000 }, (_, whole) => String(whole));
const PADDED = PLAIN.map((digits) => digits.padStart(3, "0"));

/** `String(whole)`, for a safe integer. */
export function digitsOf(whole: number): string {
  if (whole < 1000) return PLAIN[whole] ?? String(whole);
  const thousands = Math.floor(whole / 1000);
  return digitsOf(thousands) + PADDED[whole - thousands * 1000];
}

/** `Number(text)` if the text is a few digits and nothing else. */
export function wholeOf(text: string): number | undefined {
  if (text.length > MOST_DIGITS) return undefined;
  let whole = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    whole = whole * 10 + digit;
  }
  return whole;
}
