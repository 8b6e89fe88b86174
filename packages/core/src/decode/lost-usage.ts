/* Judges by what is left of a damaged line whether it may have held usage. */
import type { JsonFormat, SkipRule } from "../contract/format.js";
import { holdsCounts } from "./token-counts.js";

/** What could not be read of a line. */
export interface Remains {
  /** Byte text, with whatever stood in front of the JSON. */
  text: string;
  /** More than `text` shows is lost: the start of the line, or whatever a hole took. */
  isPartial: boolean;
}

const KEYS = /"([\w$]+)":/g;
/** Loggers that write JSON to stderr have these keys too. */
const COMMON_KEYS = ["message", "timestamp"];

/** Where the skip rule's head ends, or -1 if it does not match. */
function headEnd({ lead, head }: SkipRule, json: string): number {
  const leadLength = lead ? new RegExp(lead, "y").exec(json)?.[0].length : 0;
  if (leadLength === undefined) return -1;
  const sticky = new RegExp(head, "y");
  sticky.lastIndex = leadLength;
  return sticky.test(json) ? sticky.lastIndex : -1;
}

/** Whether some keys show an object to be no line of the format. One key is too few to tell. */
function isForeign(json: string, { fields }: JsonFormat): boolean {
  const keys = Array.from(json.matchAll(KEYS), ([, key]) => key as string);
  const isOwn = (key: string, at: number): boolean =>
    Object.hasOwn(fields, key) && !(at > 0 && COMMON_KEYS.includes(key));
  return keys.length > 1 && !keys.some(isOwn);
}

/** `isOwnLine` says whether a format claims the finished part of some JSON. */
export function mayHaveHeldUsage(
  { text, isPartial }: Remains,
  format: JsonFormat,
  skip: SkipRule | undefined,
  isOwnLine: (json: string) => boolean,
): boolean {
  if (isPartial) return true;
  const start = text.search(/\{\s*(?:"|$)/);
  if (start < 0) return holdsCounts(text);
  const json = text.slice(start);
  const skipped = skip ? headEnd(skip, json) : -1;
  // A line that matters may be joined to the torn one, and be torn too.
  if (skip?.unlessHolding.some((marker) => json.includes(marker, Math.max(0, skipped)))) return true;
  if (skipped >= 0) return false;
  if (holdsCounts(text)) return true;
  // After other text, JSON is most often a message that quotes a server's answer.
  return /^\[?\s*$/.test(text.slice(0, start)) ? !isForeign(json, format) : isOwnLine(json);
}

/** Whether text is the end of a JSON line whose start is missing, as the first line of a rotated log may be. */
export function isTornTail(text: string): boolean {
  if (!text.trimEnd().endsWith("}")) return false;
  return text.split("}").length > text.split("{").length || /^[^{]*","\w+":/.test(text);
}
