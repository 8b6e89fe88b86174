import type { Origin } from "../batch/batch.js";
import type { Claim, Format, JsonFormat, StoreFormat, TextFormat } from "../contract/format.js";
import type { Parser } from "../contract/parser.js";
import { type Fields, mergeFields } from "../contract/picked.js";
import type { TelemetryFormat } from "../contract/telemetry.js";
import { envelopeOf } from "../telemetry/envelope.js";

/** A format, with what its batches say of their origin. */
export interface ParserFormat<F extends Format = Format> {
  origin: Origin;
  format: F;
}

interface FormatsByKind {
  json: ParserFormat<JsonFormat>[];
  text: ParserFormat<TextFormat>[];
  store: ParserFormat<StoreFormat>[];
  /** All that any JSON format takes from a value. */
  readonly fields: Fields;
}

const cache = new WeakMap<readonly Parser[], FormatsByKind>();

function originOf({ harness, revision = 1, rules, reconcile }: Parser, { name }: Format): Origin {
  return { harness, format: name, revision, needsParser: rules !== undefined || reconcile !== undefined };
}

export function formatsOf(parsers: readonly Parser[]): FormatsByKind {
  let formats = cache.get(parsers);
  if (!formats) {
    const all = parsers.flatMap((parser) =>
      parser.formats.map((format) => ({ origin: originOf(parser, format), format })),
    );
    const ofKind = <F extends Format>(kind: F["kind"]): ParserFormat<F>[] =>
      all.filter(({ format }) => format.kind === kind) as ParserFormat<F>[];
    const json = ofKind<JsonFormat>("json");
    const telemetry = ofKind<TelemetryFormat>("telemetry");
    if (telemetry.length > 0) json.push(envelopeOf(telemetry));
    let fields: Fields | undefined;
    formats = {
      json,
      text: ofKind<TextFormat>("text"),
      store: ofKind<StoreFormat>("store"),
      get fields() {
        fields ??= json.map(({ format }) => format.fields).reduce(mergeFields, {});
        return fields;
      },
    };
    cache.set(parsers, formats);
  }
  return formats;
}

export const RANK = { no: 0, plausible: 1, certain: 2 } as const;

export const rankOf = (claim: Claim): number =>
  !claim || claim === "no" ? RANK.no : claim === "plausible" ? RANK.plausible : RANK.certain;

export interface Claimed<F extends Format> {
  by: ParserFormat<F>;
  claim: Claim;
}

/** The formats that claim something, the surest first. */
export function claimsOn<F extends Format>(
  formats: readonly ParserFormat<F>[],
  ask: (format: F) => Claim,
): Claimed<F>[] {
  const claims: Claimed<F>[] = [];
  for (const by of formats) {
    const claim = ask(by.format);
    if (rankOf(claim) > RANK.no) claims.push({ by, claim });
  }
  return claims.length < 2 ? claims : claims.sort((a, b) => rankOf(b.claim) - rankOf(a.claim));
}
