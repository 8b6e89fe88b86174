import { type Fields, mergeFields } from "../contract/fields.js";
import type { Format, JsonFormat, Parser, StoreFormat, TextFormat } from "../contract/parser.js";
import type { Claimant, Collector } from "./collector.js";

interface Claimants {
  json: Claimant<JsonFormat>[];
  text: Claimant<TextFormat>[];
  store: Claimant<StoreFormat>[];
  /** All that any JSON format takes from a value. */
  fields: Fields;
}

const cache = new WeakMap<readonly Parser[], Claimants>();

/** The formats of some parsers, by kind. */
export function claimantsOf(parsers: readonly Parser[]): Claimants {
  let claimants = cache.get(parsers);
  if (!claimants) {
    const all = parsers.flatMap((parser) => parser.formats.map((format) => ({ parser, format })));
    const ofKind = <F extends Format>(kind: F["kind"]): Claimant<F>[] =>
      all.filter(({ format }) => format.kind === kind) as Claimant<F>[];
    const json = ofKind<JsonFormat>("json");
    const fields = json.map(({ format }) => format.fields).reduce(mergeFields, {});
    claimants = { json, text: ofKind<TextFormat>("text"), store: ofKind<StoreFormat>("store"), fields };
    cache.set(parsers, claimants);
  }
  return claimants;
}

/** The format that recognised something. If those of two parsers did, that is an error, and neither gets it. */
export function soleClaimant<F extends Format>(
  recognised: readonly Claimant<F>[],
  collector: Collector,
): Claimant<F> | undefined {
  const [first] = recognised;
  const rival = recognised.find(({ parser }) => parser !== first?.parser);
  if (!first || !rival) return first;
  const message = `both the ${first.parser.harness} and the ${rival.parser.harness} parser recognise this, so neither reads it`;
  collector.problem("error", "ambiguous-format", message);
  return undefined;
}
