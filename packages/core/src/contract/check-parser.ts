import { TollbookError } from "../errors.js";
import { CONTRACT_VERSION, type Parser } from "./parser.js";
import { isObject } from "./values.js";

const FORMAT_METHODS = new Map([
  ["json", "open"],
  ["text", "read"],
  ["store", "read"],
  ["telemetry", "open"],
]);

function isFormat(format: unknown): boolean {
  if (!isObject(format) || typeof format.name !== "string" || typeof format.recognise !== "function") return false;
  const method = FORMAT_METHODS.get(format.kind as string);
  return (
    method !== undefined && typeof format[method] === "function" && (format.kind !== "json" || isObject(format.fields))
  );
}

/** Refuses anything but a parser of this contract. `origin` names it in the message. */
export function checkParser(candidate: unknown, origin: string): asserts candidate is Parser {
  const refusal = (reason: string): Error => new TollbookError("invalid-parser", `${origin} ${reason}`);
  if (!isObject(candidate) || typeof candidate.harness !== "string")
    throw refusal("is not a parser: it names no harness");
  if (candidate.contractVersion !== CONTRACT_VERSION) {
    throw refusal(
      `(harness ${candidate.harness}) is written for contract version ${candidate.contractVersion}, but this tollbook has version ${CONTRACT_VERSION}`,
    );
  }
  if (!/^[a-z0-9][a-z0-9-]*$/.test(candidate.harness))
    throw refusal("must name its harness in lower-case letters, digits and dashes");
  if (!Array.isArray(candidate.formats) || !candidate.formats.every(isFormat)) {
    throw refusal("must have formats, each a JSON, text, store or telemetry format with a name");
  }
}

export function checkParsers(parsers: readonly Parser[]): void {
  const harnesses = new Set<string>();
  for (const parser of parsers) {
    checkParser(parser, "a parser");
    if (harnesses.has(parser.harness))
      throw new TollbookError("invalid-parser", `two parsers read the harness ${parser.harness}`);
    harnesses.add(parser.harness);
  }
}
