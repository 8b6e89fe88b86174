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
import { keyEnd, plainStringEnd, spaceEnd, valueEnd } from "./grammar.js";
import { recent } from "./recent-lines.js";
import { CLOSER, type Member, Shape, UNWANTED } from "./shape.js";

const LONGEST_KEY = 1024;
const MOST_FOLLOWERS = 6;
/** More digits than this may not add up exactly. */
const MOST_DIGITS = 15;
/** Strings up to this length are mostly names of types and tools, which come again and again. */
const LONGEST_NAME = 20;

const { bytes: recentBytes, view } = recent;
const names: string[] = new Array(256).fill("");
/** The place after the value that was read last. */
const read = { end: 0 };

/** Whether a member's key stands at `at`. If so, the last comparison shows whether its last value does too. */
function standsAt(at: number, member: Member): boolean {
  if (member.lap !== recent.lap) return false;
  if (at >= recent.matchEnd || at - member.at !== recent.distance) recent.compare(at, member.at);
  return at + member.keyLength <= recent.matchEnd;
}

/** Null if the JSON is not valid, or is too odd. */
function newFollower(at: number, shape: Shape, previous: Member): Member | null {
  const opens = previous === shape.opening;
  const markAt = spaceEnd(opens ? at + 1 : at);
  const mark = view.getUint8(markAt);
  let end = markAt + 1;
  if (mark !== Byte.CLOSE_BRACE) end = opens ? keyEnd(markAt) : mark === Byte.COMMA ? keyEnd(end) : -1;
  const member = end < 0 || end - at > LONGEST_KEY ? null : shape.memberFor(recentBytes.latin1Slice(at, end));
  if (member !== null && previous.followers.length < MOST_FOLLOWERS) previous.followers.push(member);
  return member;
}

/** The member at `at`, where the one that last followed `previous` is not, or has not been in this lap. */
function unexpectedMember(at: number, shape: Shape, previous: Member): Member | null {
  const { followers } = previous;
  let tried = 0;
  while (tried < followers.length && !recent.has((followers[tried] as Member).key, at)) tried++;
  const member = tried < followers.length ? (followers[tried] as Member) : newFollower(at, shape, previous);
  if (member === null) return null;
  previous.next = member;
  if (member.lap === recent.lap) recent.compare(at, member.at);
  else {
    member.lap = recent.lap;
    member.valuePlace = recent.values.push(null) - 1;
    recent.matchEnd = 0;
  }
  return member;
}

/* Each of these gives a value and sets `read.end`, or gives up with undefined. */

function readObject(start: number, shape: Shape): object | undefined {
  const values = shape.blank();
  const lastValues = recent.values;
  let at = start;
  for (let previous = shape.opening; ; ) {
    const member = standsAt(at, previous.next) ? previous.next : unexpectedMember(at, shape, previous);
    if (member === null) return undefined;
    const { slot } = member;
    member.at = at;
    if (slot === CLOSER) {
      read.end = at + member.keyLength;
      return shape.build(values);
    }
    // The byte after the value must match too, since a number could go on.
    if (at + member.length >= recent.matchEnd) {
      let valueAt = at + member.keyLength;
      if (view.getUint8(valueAt) <= Byte.SPACE) valueAt = spaceEnd(valueAt);
      let end: number;
      if (slot === UNWANTED) end = valueEnd(valueAt, 0);
      else {
        const value = readValue(valueAt, member.shape);
        lastValues[member.valuePlace] = value;
        end = value === undefined ? -1 : read.end;
      }
      if (end < 0) {
        member.lap = -1;
        return undefined;
      }
      member.length = end - at;
    }
    at += member.length;
    if (slot !== UNWANTED) values[slot] = lastValues[member.valuePlace];
    previous = member;
  }
}

function readItems(start: number, shape: Shape): unknown[] | undefined {
  let items: unknown[] | undefined;
  let at = spaceEnd(start + 1);
  if (view.getUint8(at) !== Byte.CLOSE_BRACKET) {
    for (;;) {
      const item = view.getUint8(at) === Byte.OPEN_BRACE ? readObject(at, shape) : readValue(at, null);
      if (item === undefined) return undefined;
      // Most lists have one item, and an empty one would grow to 17.
      if (items) items.push(item);
      else items = [item];
      at = spaceEnd(read.end);
      if (view.getUint8(at) !== Byte.COMMA) break;
      at = spaceEnd(at + 1);
    }
  }
  read.end = at + 1;
  return view.getUint8(at) === Byte.CLOSE_BRACKET ? (items ?? []) : undefined;
}

/** Making a string costs more than finding it among those made before. */
function nameAt(start: number, end: number): string {
  const place = Math.imul(view.getInt32(start, true) + (end - start), 0x9e3779b1) >>> 24;
  const known = names[place] as string;
  if (known.length === end - start && recent.has(known, start)) return known;
  const name = recentBytes.latin1Slice(start, end);
  names[place] = name;
  return name;
}

function readValue(start: number, shape: Shape | null): unknown {
  const first = view.getUint8(start);
  if (first === Byte.QUOTE) {
    const end = plainStringEnd(start);
    read.end = end;
    if (end > 0)
      return end - start - 2 > LONGEST_NAME ? recentBytes.latin1Slice(start + 1, end - 1) : nameAt(start + 1, end - 1);
  } else if (first <= Byte.NINE) {
    let at = start;
    let byte = first;
    // As a double from the start, or V8 discards its optimised code at the first large number.
    let number = -0;
    for (; byte >= Byte.ZERO && byte <= Byte.NINE; byte = view.getUint8(++at))
      number = number * 10 + (byte - Byte.ZERO);
    const digits = at - start;
    const goesOn = byte === Byte.DOT || (byte | Byte.LOWER_CASE) === Byte.LETTER_E;
    read.end = at;
    if (!goesOn && digits > 0 && digits <= (first === Byte.ZERO ? 1 : MOST_DIGITS)) return number;
  } else if (shape !== null && first === (shape.ofItems ? Byte.OPEN_BRACKET : Byte.OPEN_BRACE)) {
    return shape.ofItems ? readItems(start, shape) : readObject(start, shape);
  }
  return readWhole(start);
}

function readWhole(start: number): unknown {
  const end = valueEnd(start, 0);
  if (end < 0) return undefined;
  read.end = end;
  const first = view.getUint8(start);
  if (first > Byte.OPEN_BRACKET && first < Byte.OPEN_BRACE)
    return first === Byte.LETTER_N ? null : first === Byte.LETTER_T;
  return first !== Byte.QUOTE && first <= Byte.NINE
    ? Number(recentBytes.latin1Slice(start, end))
    : JSON.parse(recentBytes.utf8Slice(start, end));
}

const shapes = new WeakMap<Fields, Shape>();

/** It outlives a file, so that each thread learns a format's keys once. */
export function shapeOf(fields: Fields): Shape {
  if (!shapes.has(fields)) shapes.set(fields, new Shape(fields));
  return shapes.get(fields) as Shape;
}

/** The object that is all of `bytes` from `start` to `end`. Undefined if they are anything else, or may be. */
export function pick(shape: Shape, bytes: Uint8Array, start: number, end: number): object | undefined {
  if (start === end || bytes[start] !== Byte.OPEN_BRACE) return undefined;
  const at = recent.append(bytes, start, end);
  const value = at < 0 ? undefined : readObject(at, shape);
  return value !== undefined && spaceEnd(read.end) === recent.end ? value : undefined;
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
