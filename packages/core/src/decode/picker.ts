/*
 * Decodes the declared fields of a JSON object, straight from its bytes. A log's lines are much alike,
 * so each key is expected to be the one that stood there last time, and a value with the same bytes as
 * last time is not decoded again. The result is what `JSON.parse` would give for those fields.
 */
import type { Fields, Picked } from "../contract/picked.js";
import { isObject } from "../contract/values.js";
import { parseByteText } from "./byte-text.js";
import { asBytes } from "./bytes.js";
import * as Byte from "./characters.js";
import { isPlain, keyEnd, spaceEnd, stringEnd, valueEnd } from "./grammar.js";
import { RecentLines } from "./recent-lines.js";
import { CLOSER, Member, Shape, UNWANTED } from "./shape.js";

const LONGEST_KEY = 1024;
/** More digits than this may not add up exactly. */
const MOST_DIGITS = 15;

const recent = new RecentLines();

/** Whether a member's key stands at `at`. If so, the last comparison shows whether its last value does too. */
function standsAt(at: number, member: Member): boolean {
  if (member.lap !== recent.lap) return false;
  if (at >= recent.matchEnd || at - member.at !== recent.distance) recent.compare(at, member.at);
  return at + member.keyLength <= recent.matchEnd;
}

/** The member at `at`, where the one that last followed `previous` is not. Null if the JSON is not valid, or is too odd. */
function unexpectedMember(view: DataView, at: number, shape: Shape, previous: Member): Member | null {
  let member: Member | null = previous.other;
  if (!standsAt(at, member)) {
    const opens = previous === shape.opening;
    const markAt = spaceEnd(view, opens ? at + 1 : at);
    const mark = view.getUint8(markAt);
    let end = markAt + 1;
    if (mark !== Byte.CLOSE_BRACE) end = opens ? keyEnd(view, markAt) : mark === Byte.COMMA ? keyEnd(view, end) : -1;
    if (end < 0 || end - at > LONGEST_KEY) return null;
    member = shape.memberFor(recent.bytes.latin1Slice(at, end));
    if (member === null) return null;
    member.lap = recent.lap;
    recent.matchEnd = 0;
  }
  if (member !== previous.next) previous.other = previous.next;
  previous.next = member;
  return member;
}

/* Each of these leaves its value in `holder`, and gives the place after it, or -1 if it gives up. */

function readObject(view: DataView, start: number, shape: Shape, holder: Member): number {
  const values = shape.blank();
  let at = start;
  for (let previous = shape.opening; ; ) {
    const member = standsAt(at, previous.next) ? previous.next : unexpectedMember(view, at, shape, previous);
    if (member === null) return -1;
    const { slot } = member;
    member.at = at;
    if (slot === CLOSER) {
      holder.value = shape.build(values);
      return at + member.keyLength;
    }
    // The byte after the value must match too, since a number could go on.
    if (at + member.length >= recent.matchEnd) {
      let valueAt = at + member.keyLength;
      if (view.getUint8(valueAt) <= Byte.SPACE) valueAt = spaceEnd(view, valueAt);
      const end = slot === UNWANTED ? valueEnd(view, valueAt, 0) : readValue(view, valueAt, member.shape, member);
      if (end < 0) {
        member.lap = -1;
        return -1;
      }
      member.length = end - at;
    }
    at += member.length;
    if (slot !== UNWANTED) values[slot] = member.value;
    previous = member;
  }
}

function readItems(view: DataView, start: number, shape: Shape, holder: Member): number {
  const items: unknown[] = [];
  let at = spaceEnd(view, start + 1);
  if (view.getUint8(at) !== Byte.CLOSE_BRACKET) {
    for (;;) {
      at =
        view.getUint8(at) === Byte.OPEN_BRACE ? readObject(view, at, shape, holder) : readValue(view, at, null, holder);
      if (at < 0) return -1;
      items.push(holder.value);
      at = spaceEnd(view, at);
      if (view.getUint8(at) !== Byte.COMMA) break;
      at = spaceEnd(view, at + 1);
    }
  }
  holder.value = items;
  return view.getUint8(at) === Byte.CLOSE_BRACKET ? at + 1 : -1;
}

function readValue(view: DataView, start: number, shape: Shape | null, holder: Member): number {
  const first = view.getUint8(start);
  if (first === Byte.QUOTE) {
    const end = stringEnd(view, start);
    if (end < 0) return -1;
    const { bytes } = recent;
    holder.value = isPlain(view, start + 1, end - 1)
      ? bytes.latin1Slice(start + 1, end - 1)
      : JSON.parse(bytes.utf8Slice(start, end));
    return end;
  }
  if (first <= Byte.NINE) {
    let at = start;
    let byte = first;
    // As a double from the start, or V8 discards its optimised code at the first large number.
    let number = -0;
    for (; byte >= Byte.ZERO && byte <= Byte.NINE; byte = view.getUint8(++at))
      number = number * 10 + (byte - Byte.ZERO);
    const digits = at - start;
    const goesOn = byte === Byte.DOT || (byte | Byte.LOWER_CASE) === Byte.LETTER_E;
    holder.value = number;
    if (!goesOn && digits > 0 && digits <= (first === Byte.ZERO ? 1 : MOST_DIGITS)) return at;
  } else if (shape !== null && first === (shape.ofItems ? Byte.OPEN_BRACKET : Byte.OPEN_BRACE)) {
    return shape.ofItems ? readItems(view, start, shape, holder) : readObject(view, start, shape, holder);
  }
  return readWhole(view, start, holder);
}

function readWhole(view: DataView, start: number, holder: Member): number {
  const end = valueEnd(view, start, 0);
  if (end < 0) return -1;
  const first = view.getUint8(start);
  const isWord = first > Byte.OPEN_BRACKET && first < Byte.OPEN_BRACE;
  if (isWord) holder.value = first === Byte.LETTER_N ? null : first === Byte.LETTER_T;
  else if (first <= Byte.NINE) holder.value = Number(recent.bytes.latin1Slice(start, end));
  else holder.value = JSON.parse(recent.bytes.utf8Slice(start, end));
  return end;
}

const shapes = new WeakMap<Fields, Shape>();
const result = new Member(0, UNWANTED, null);

/** It outlives a file, so that each thread learns a format's keys once. */
export function shapeOf(fields: Fields): Shape {
  if (!shapes.has(fields)) shapes.set(fields, new Shape(fields));
  return shapes.get(fields) as Shape;
}

/** The object that is all of `bytes` from `start` to `end`. Undefined if they are anything else, or may be. */
export function pick(shape: Shape, bytes: Uint8Array, start: number, end: number): object | undefined {
  if (start === end || bytes[start] !== Byte.OPEN_BRACE) return undefined;
  const at = recent.append(bytes, start, end);
  const objectEnd = readObject(recent.view, at, shape, result);
  return objectEnd > 0 && spaceEnd(recent.view, objectEnd) === recent.end ? (result.value as object) : undefined;
}

/** The same with every field. It is the quicker of the two until V8 has optimised the other. */
export function parseWhole(bytes: Uint8Array, start: number, end: number): object | undefined {
  const text = bytes[start] === Byte.OPEN_BRACE ? asBytes(bytes).utf8Slice(start, end) : "";
  try {
    // A failed parse is slow, and most damage is a line cut short.
    return text.trimEnd().endsWith("}") ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** The declared fields of a JSON object that is not a log's line, such as a database's cell. Undefined if it is not one. */
export function pickJson<const F extends Fields>(bytes: Uint8Array, fields: F): Picked<F> | undefined {
  const value = pick(shapeOf(fields), bytes, 0, bytes.length) ?? parseByteText(asBytes(bytes).toString("latin1"));
  return isObject(value) ? (value as Picked<F>) : undefined;
}
