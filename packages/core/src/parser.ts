export { agreed, groupBy, obtain } from "./collections.js";
export {
  type Claim,
  type Format,
  type JsonFormat,
  type JsonReader,
  jsonFormat,
  type Sink,
  type SkipRule,
  type StoreFormat,
  type TextFormat,
} from "./contract/format.js";
export { slugsOf } from "./contract/model-names.js";
export { directoryOfUrl, hashOf, lastName, repositoryName, stemOf } from "./contract/names.js";
export type {
  Gap,
  LogFile,
  Observation,
  Observed,
  Reading,
  SessionFacts,
  Start,
  UsageObservation,
} from "./contract/observation.js";
export type { Detail, ObservationKind } from "./contract/observation-fields.js";
export {
  CONTRACT_VERSION,
  type Environment,
  type NoteSchema,
  type Parser,
  type PriceId,
  type ValueSearch,
  type Warn,
} from "./contract/parser.js";
export type { Field, Fields, Picked } from "./contract/picked.js";
export { type QuotaWindow, quotaWindow } from "./contract/quota.js";
export { amended, asRecord, type Merged, type Reconciled, reconciled, type SharedCost } from "./contract/reconciled.js";
export type { Pairing, Rules, RunRules, TotalRules } from "./contract/rules.js";
export { TELEMETRY, type TelemetryFormat, type TelemetryRecord, telemetryFormat } from "./contract/telemetry.js";
export {
  addTokens,
  coversTokens,
  growthOf,
  largestTokens,
  NO_TOKENS,
  promptTokens,
  remainderOf,
  smallestTokens,
  sumTokens,
  type Tokens,
  tokensKey,
  totalTokens,
} from "./contract/tokens.js";
export { toolsIn, withTool } from "./contract/tool-names.js";
export { amount, count, DAY_MS, damaged, entries, isObject, isPresent, items, text, time } from "./contract/values.js";
export { pickJson } from "./decode/picker.js";
export { mergeById, mergeCopies } from "./reconcile/copies.js";
export { orderReadings } from "./reconcile/readings.js";
export { latestOf, ofKind, Sessions } from "./reconcile/sessions.js";
