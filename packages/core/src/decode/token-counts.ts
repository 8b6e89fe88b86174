/* Tells whether text that no parser has read holds counts of tokens. */
import type { Bytes } from "./bytes.js";

const SIDE = "(?:input|output|prompt|completion|candidates)";
/** A whole number above zero. Prices have fractions, and a run that spent nothing hides nothing. */
const COUNT = String.raw`"?[1-9]\d*(?:\.0)?(?![\d.e])`;
/** What stands between an attribute's name and its value in an OTLP export. */
const OTLP_VALUE = String.raw`(?:,\s*"value"\s*:\s*\{\s*"\w+Value")?`;
const NAMED_COUNT = String.raw`"(?:[\w.]+\.|total_?)?(?:${SIDE}_?token(?:s|_?count)|tokens_?(?:in|out))"${OTLP_VALUE}\s*:\s*${COUNT}`;
const COUNTS_OBJECT = String.raw`"(?:tokens|usage|token_?usage)"\s*:\s*\{(?<members>[^{}]{0,600})[{}]`;
const COUNTS = new RegExp(`${NAMED_COUNT}|${COUNTS_OBJECT}`, "gi");
const MEMBER_COUNT = new RegExp(String.raw`"${SIDE}"\s*:\s*${COUNT}|${NAMED_COUNT}`, "i");
/** The `tokens` of tollbook's own summaries and records, expected ones included. */
const OWN_MEMBERS = [/"cacheRead"/, /"cacheWrite"/, /"(?:total|cacheWriteLong)"/];
/** An open object of prices or limits, which have the same keys as counts. */
const IN_SETTINGS =
  /"\w*(?:price|pricing|cost|rate|limit|budget|quota)s?(?:_?per\w*)?"\s*:\s*\{(?:[^{}]|\{[^{}]*\})*(?:\{[^{}]*)?$/i;
const CONTEXT_LENGTH = 1024;

/** Only matches that end after `from` are considered. */
export function holdsCounts(text: string, from = 0): boolean {
  for (const { 0: found, index, groups } of text.matchAll(COUNTS)) {
    const members = groups?.members;
    if (index + found.length < from) continue;
    if (members !== undefined && (!MEMBER_COUNT.test(members) || OWN_MEMBERS.every((key) => key.test(members))))
      continue;
    if (!IN_SETTINGS.test(text.slice(Math.max(0, index - CONTEXT_LENGTH / 4), index))) return true;
  }
  return false;
}

/** Searches bytes that arrive in pieces. */
export class CountSearch {
  found = false;
  #before = "";

  write(bytes: Bytes): void {
    if (this.found) return;
    const before = this.#before;
    const edge = before + bytes.latin1Slice(0, Math.min(bytes.length, CONTEXT_LENGTH));
    // Most text has neither word, and bytes are searched for a word far faster than for an expression.
    if (/oken|usage/.test(edge) || bytes.includes("oken") || bytes.includes("usage"))
      this.found = holdsCounts(before + bytes.latin1Slice(0, bytes.length), before.length);
    this.#before =
      bytes.length > CONTEXT_LENGTH
        ? bytes.latin1Slice(bytes.length - CONTEXT_LENGTH, bytes.length)
        : edge.slice(-CONTEXT_LENGTH);
  }
}

const SOURCE_OR_PROSE =
  /\.(?:[cm]?[jt]sx?|py[ic]?|ipynb|rb|go|rs|java|kts?|scala|swift|c|h|[ch]pp|cc|cs|php|exs?|dart|lua|sh|ps1|sql|vue|svelte|mdx?|rst|adoc|html?|ya?ml|toml|lock|map|snap|patch|diff)$/i;

/** Counts in source code and documentation are examples, and no spend. */
export const mayBeLog = (path: string): boolean => !SOURCE_OR_PROSE.test(path);
