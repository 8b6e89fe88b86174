export { agreed, groupBy, obtain } from "./collections.js";
export type { Field, Fields, Picked } from "./contract/fields.js";
export { slugsOf } from "./contract/model-names.js";
export { directoryOfUrl, lastName, repositoryName, stemOf } from "./contract/names.js";
export type { Detail, Facts, LogFile, Observation, ObservationKind, ReportedFigure } from "./contract/observation.js";
export { amended } from "./contract/observation.js";
export {
  CONTRACT_VERSION,
  type Environment,
  type Format,
  type JsonFormat,
  type JsonReader,
  jsonFormat,
  type Observed,
  type Parser,
  type Sink,
  type SkipRule,
  type StoreFormat,
  type TextFormat,
  type Warn,
} from "./contract/parser.js";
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
export { amount, count, DAY_MS, damaged, entries, isObject, isPresent, items, text, time } from "./contract/values.js";
export { pickJson } from "./read/json/picker.js";
export { mergeById, mergeCopies, seenWith } from "./reconcile/copies.js";
export { orderReadings } from "./reconcile/readings.js";
export {
  asUnmeasured,
  latestOf,
  mergeSessions,
  ofKind,
  Sessions,
  unfinishedRuns,
  unfinishedRunsByFile,
  withUnfinished,
} from "./reconcile/sessions.js";
