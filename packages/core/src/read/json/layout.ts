/*
 * A harness writes its lines in a handful of layouts. Once a layout has been seen often, it is compiled
 * into one expression that checks a whole line and captures only the declared fields, several times
 * faster than `JSON.parse` builds all of it. A line matches only if it is valid JSON with those very
 * keys in that order, so the result is what `JSON.parse` would give; any other line goes there instead.
 */
import { ownValue } from "../../collections.js";
import { type Field, type Fields, isItemFields } from "../../contract/fields.js";
import { isObject } from "../../contract/values.js";
import { decodeByteText } from "./byte-text.js";
import { PLAIN_TEXT, Shape, WHOLE_NUMBER } from "./layout-shape.js";

const SIMPLE_KEY = /^[\w$~.-]{1,64}$/;
const SIMPLE_CONSTANT = /^(?:"[\w.-]{0,32}"|0|true|false|null)$/;
const MOST_MEMBERS = 100;

/** An expression, and the code that builds the wanted value from its captures. */
interface Compiled {
  pattern: string;
  code?: string;
}

/** Hands out the code for the next capture, and for a value that is known beforehand. */
interface Slots {
  capture(): string;
  constant(value: unknown): string;
}

const literal = (text: string): string => text.replace(/\W/g, "\\$&");

interface Node {
  learn(value: unknown): void;
  compile(slots: Slots): Compiled;
}

/** Whether only some of a value is wanted. If not, the value is captured whole. */
function partOf(value: unknown, field: Field): "object" | "item" | undefined {
  if (field === true) return undefined;
  if (!isItemFields(field)) return isObject(value) ? "object" : undefined;
  return Array.isArray(value) && value.length === 1 && isObject(value[0]) ? "item" : undefined;
}

/** The wanted keys of a value, in order. Values with the same signature share a layout. */
export function signatureOf(value: unknown, field: Field): string {
  const part = partOf(value, field);
  if (part === undefined) return "";
  if (part === "item") return `[${signatureOf((value as unknown[])[0], (field as readonly [Fields])[0])}]`;
  let signature = "{";
  for (const key in value as object) {
    const wanted = ownValue(field as Fields, key);
    if (wanted) signature += `${key}${signatureOf((value as Record<string, unknown>)[key], wanted)},`;
  }
  return `${signature}}`;
}

class Leaf implements Node {
  readonly #shape = new Shape();
  /** The one value that every line has had, such as a type or a zero. Undefined once two differ. */
  #constant: unknown;
  #learnt = false;

  constructor(readonly wanted: boolean) {}

  learn(value: unknown): void {
    this.#shape.learn(value);
    const holds = this.#learnt ? value === this.#constant : SIMPLE_CONSTANT.test(JSON.stringify(value));
    this.#constant = holds ? value : undefined;
    this.#learnt = true;
  }

  compile(slots: Slots): Compiled {
    if (!this.wanted) return { pattern: this.#shape.pattern() };
    const capture = slots.capture();
    const { pattern, code } = this.#shape.isOnly("plainText")
      ? { pattern: `"(${PLAIN_TEXT})"`, code: capture }
      : this.#shape.isOnly("wholeNumber")
        ? { pattern: `(${WHOLE_NUMBER})`, code: `whole(${capture})` }
        : { pattern: `(${this.#shape.pattern()})`, code: `decode(${capture})` };
    if (this.#constant === undefined) return { pattern, code };
    // The usual value is matched as it stands, which saves making a string of it and comparing that later.
    return {
      pattern: `(?:${literal(JSON.stringify(this.#constant))}(?=[,}])|${pattern})`,
      code: `${capture}===undefined?${slots.constant(this.#constant)}:${code}`,
    };
  }
}

class SingleItem implements Node {
  constructor(readonly item: Node) {}

  learn(value: unknown): void {
    this.item.learn((value as unknown[])[0]);
  }

  compile(slots: Slots): Compiled {
    const { pattern, code } = this.item.compile(slots);
    return { pattern: `\\[${pattern}\\]`, code: `[${code}]` };
  }
}

/** An object's keys in order. The wanted ones are always there; the others may come and go. */
class Members implements Node {
  readonly #members: { key: string; node: Node; seen: number }[] = [];
  #seen = 0;

  constructor(readonly fields: Fields) {}

  learn(value: unknown): void {
    this.#seen++;
    let next = 0;
    for (const [key, item] of Object.entries(value as object)) {
      const field = ownValue(this.fields, key);
      let at = this.#placeOf(key, next, field !== undefined);
      if (at < 0) {
        if (!field && (!SIMPLE_KEY.test(key) || this.#members.length >= MOST_MEMBERS)) continue;
        at = next;
        this.#members.splice(at, 0, { key, node: nodeFor(item, field), seen: 0 });
      }
      const member = this.#members[at] as { node: Node; seen: number };
      member.node.learn(item);
      member.seen++;
      next = at + 1;
    }
  }

  /** An unwanted key is looked for only up to the next wanted one, which keeps the wanted ones in order. */
  #placeOf(key: string, from: number, wanted: boolean): number {
    for (let at = from; at < this.#members.length; at++) {
      const other = this.#members[at]?.key as string;
      if (other === key) return at;
      if (!wanted && ownValue(this.fields, other)) break;
    }
    return -1;
  }

  compile(slots: Slots): Compiled {
    const codes = new Map<string, string>();
    const anchor = this.#members.findIndex(({ seen }) => seen === this.#seen);
    const patterns = this.#members.map(({ key, node, seen }, at) => {
      const { pattern, code } = node.compile(slots);
      if (code) codes.set(key, code);
      const member = `"${literal(key)}":${pattern}`;
      // Commas hang on the first key that is always there. With none, each must look ahead.
      const separated =
        anchor < 0 ? `${member}(?:,(?=")|(?=\\}))` : at < anchor ? `${member},` : at > anchor ? `,${member}` : member;
      return seen === this.#seen ? separated : `(?:${separated})?`;
    });
    // Every declared key is written, so that all layouts of a format give objects of one hidden class.
    const properties = Object.keys(this.fields).map((key) => `${JSON.stringify(key)}:${codes.get(key)}`);
    return { pattern: `\\{${patterns.join("")}\\}`, code: `{${properties.join(",")}}` };
  }
}

function nodeFor(value: unknown, field: Field | undefined): Node {
  const part = field && partOf(value, field);
  if (part === undefined) return new Leaf(field !== undefined);
  return part === "object"
    ? new Members(field as Fields)
    : new SingleItem(new Members((field as readonly [Fields])[0]));
}

const decode = (json: string): unknown => (json === "null" ? null : JSON.parse(decodeByteText(json)));

/** `Number` calls into the runtime, and is several times slower on a few digits. */
function whole(digits: string): number {
  if (digits.length > 9) return Number(digits);
  let value = 0;
  for (let at = 0; at < digits.length; at++) value = value * 10 + digits.charCodeAt(at) - 0x30;
  return value;
}

/** The value on the line from `start` to `end`, or undefined if the line has another layout. */
export type LineDecoder = (text: string, start: number, end: number) => object | undefined;

/** The layout of lines that have one signature. */
export class Layout {
  readonly #root: Members;

  constructor(fields: Fields) {
    this.#root = new Members(fields);
  }

  learn(value: object): void {
    this.#root.learn(value);
  }

  compile(): LineDecoder {
    let captures = 0;
    const constants: unknown[] = [];
    const { pattern, code } = this.#root.compile({
      capture: () => `match[${++captures}]`,
      constant: (value) => `constants[${constants.push(value) - 1}]`,
    });
    // The code holds only a format's declared keys and numbered slots, never text from a log.
    const source = `return (text, start, end) => {
      expression.lastIndex = start;
      const match = expression.exec(text);
      return match !== null && expression.lastIndex === end ? ${code} : undefined;
    }`;
    const makeDecoder = new Function("expression", "constants", "whole", "decode", source);
    return makeDecoder(new RegExp(pattern, "y"), constants, whole, decode);
  }
}

function pickingCode(source: string, field: Field, depth: number): string {
  if (field === true) return source;
  const name = `value${depth}`;
  const members = Object.entries(isItemFields(field) ? field[0] : field).map(
    ([key, inner]) => `${JSON.stringify(key)}:${pickingCode(`${name}[${JSON.stringify(key)}]`, inner, depth + 1)}`,
  );
  const pick = `(${name}=>isObject(${name})?{${members.join(",")}}:${name})`;
  return isItemFields(field) ? `(list=>Array.isArray(list)?list.map(${pick}):list)(${source})` : `${pick}(${source})`;
}

/**
 * Copies the wanted fields of a parsed value into the hidden classes that layouts give. A reader that
 * meets the many classes of `JSON.parse` first stays slow on every line after.
 */
export function compilePicker(fields: Fields): (value: object) => object {
  return new Function("isObject", `return value=>${pickingCode("value", fields, 0)}`)(isObject);
}
