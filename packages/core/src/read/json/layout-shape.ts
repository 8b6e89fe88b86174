import { isObject } from "../../contract/values.js";

/** JSON's grammar, on byte text. Each loop is unambiguous, so a line that fails does so in linear time. */
const UNESCAPED = String.raw`[^"\\\x00-\x1f]*`;
const STRING = String.raw`"${UNESCAPED}(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})${UNESCAPED})*"`;
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?`;
/** Strings and numbers that stand for themselves, and so need no decoding. */
export const PLAIN_TEXT = String.raw`[ !#-\[\]-~]*`;
export const WHOLE_NUMBER = String.raw`0|[1-9]\d*`;

const IS_PLAIN_TEXT = new RegExp(`^${PLAIN_TEXT}$`);
/** The expression can double with each level. */
const DEEPEST = 7;

type Scalar = "plainText" | "string" | "wholeNumber" | "number" | "boolean" | "null";

function scalarKind(value: unknown): Scalar {
  if (typeof value === "string") return IS_PLAIN_TEXT.test(value) ? "plainText" : "string";
  if (typeof value === "number") return Number.isSafeInteger(value) && value >= 0 ? "wholeNumber" : "number";
  return value === null ? "null" : "boolean";
}

/** The kinds of value that have been seen in one place, whatever their keys. */
export class Shape {
  readonly #scalars = new Set<Scalar>();
  #items: Shape | undefined;
  #members: Shape | undefined;

  learn(value: unknown, depth = 0): void {
    if (typeof value !== "object" || value === null) {
      this.#scalars.add(scalarKind(value));
    } else if (depth < DEEPEST) {
      const inner = isObject(value) ? (this.#members ?? new Shape()) : (this.#items ?? new Shape());
      if (isObject(value)) this.#members = inner;
      else this.#items = inner;
      for (const item of Object.values(value)) inner.learn(item, depth + 1);
    }
  }

  isOnly(kind: Scalar): boolean {
    return this.#scalars.size === 1 && this.#scalars.has(kind) && !this.#items && !this.#members;
  }

  /** Matches compact, valid JSON of these kinds and nothing else. */
  pattern(): string {
    const has = (kind: Scalar): boolean => this.#scalars.has(kind);
    const choices = [
      (has("string") || has("plainText")) && STRING,
      has("number") ? NUMBER : has("wholeNumber") && WHOLE_NUMBER,
      has("null") && "null",
      has("boolean") && "true|false",
      this.#items && String.raw`\[(?:${this.#items.pattern()}(?:,(?!\])|(?=\])))*\]`,
      this.#members && String.raw`\{(?:"${UNESCAPED}":${this.#members.pattern()}(?:,(?=")|(?=\})))*\}`,
    ];
    return `(?:${choices.filter(Boolean).join("|") || "(?!)"})`;
  }
}
