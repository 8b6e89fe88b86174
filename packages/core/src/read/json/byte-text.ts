/*
 * The scanner works on "byte text": UTF-8 held one byte to a character. Making it is a plain copy, where
 * decoding UTF-8 would cost more than all the rest, and JSON's syntax reads the same in both.
 */
import { type Field, type Fields, isItemFields } from "../../contract/fields.js";

const NON_ASCII = /[^\0-\x7f]/;

export const decodeByteText = (bytes: string): string =>
  NON_ASCII.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;

/** Deeper than this, a value is taken to hold non-ASCII text, which is only slower. */
const DEEPEST_CHECK = 8;

function takesNonAscii(value: unknown, field: Field, depth: number): boolean {
  if (typeof value === "string") return NON_ASCII.test(value);
  if (typeof value !== "object" || value === null) return false;
  if (field === true) {
    if (depth > DEEPEST_CHECK) return true;
    return Object.entries(value).some(([key, item]) => NON_ASCII.test(key) || takesNonAscii(item, true, depth + 1));
  }
  const fields = isItemFields(field) ? field[0] : field;
  if (Array.isArray(value)) return value.some((item) => !Array.isArray(item) && takesNonAscii(item, fields, 0));
  for (const key in value) {
    const wanted = Object.hasOwn(fields, key) && fields[key];
    if (wanted && takesNonAscii((value as Record<string, unknown>)[key], wanted, 0)) return true;
  }
  return false;
}

/** `JSON.parse` of byte text, decoding its UTF-8 only if one of `fields` needs that. Undefined if it is not JSON. */
export function parseByteText(bytes: string, fields: Fields): unknown {
  // A failed parse costs microseconds, and most damage is a line cut short.
  if (!"}]".includes(bytes.trimEnd().slice(-1))) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(bytes);
  } catch {
    return undefined;
  }
  return takesNonAscii(value, fields, 0) ? JSON.parse(decodeByteText(bytes)) : value;
}

export function countNewlines(text: string): number {
  let newlines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) newlines++;
  return newlines;
}

/** Text that arrives in pieces, and is joined only if it is needed whole. */
export class Pieces {
  readonly list: string[] = [];
  length = 0;

  add(piece: string): void {
    if (piece !== "") this.list.push(piece);
    this.length += piece.length;
  }

  clear(): void {
    this.list.length = 0;
    this.length = 0;
  }

  /** All of it, leaving none. */
  take(): string {
    const text = this.list.join("");
    this.clear();
    return text;
  }
}
