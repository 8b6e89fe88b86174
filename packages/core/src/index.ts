/* The steps of `readLogs`, for a host that adds threads or storage, as the command line and the ledger do. */
export type { Batch } from "./batch/batch.js";
export { supersede } from "./batch/supersede.js";
export { unpack } from "./batch/unpack.js";
export type { Budget, BudgetResult, Unseen, Verdict } from "./budget/budget.js";
export { compareText, groupBy, obtain } from "./collections.js";
export { loadBudgets, loadPricing } from "./config/load.js";
export type { Detail, LogFile } from "./contract/observation.js";
export type { Environment, Parser } from "./contract/parser.js";
export { CONTRACT_VERSION, checkParser } from "./contract/parser.js";
export type { Tokens } from "./contract/tokens.js";
export { DAY_MS } from "./contract/values.js";
export { type ErrorCode, errorCode, isTollbookError, systemReason, TollbookError } from "./errors.js";
export { type FoundFile, SQLITE_SIZE_UNIT, usualPlaces } from "./find/finder.js";
export { Calendar } from "./group/calendar.js";
export type { GroupKey, Row, Sort } from "./group/grouping.js";
export type { Where } from "./group/selection.js";
export type { Summary, Unpriced } from "./group/tally.js";
export { Meter } from "./live/meter.js";
export { type WatchOptions, watchLogs } from "./live/watch-logs.js";
export { type Cost, costOfRuns, costOfUsage, type Run, type Usage } from "./price/in-hand.js";
export { PRICE_TABLE, type PriceSources, type PricingOptions, pricingFor } from "./price/lookup.js";
export type { AppliedRates, UnpricedReason } from "./price/quote.js";
export type { ContextTier, Period, Prices, PriceTable, Pricing, Rates } from "./price/table.js";
export type { Problem, ProblemCode } from "./problems.js";
export type { LogContent } from "./read/chunks.js";
export { readHead } from "./read/chunks.js";
export type { LogInput } from "./read/collector.js";
export type { Log, Scan } from "./read/scan.js";
export { scanFile } from "./read/scan-log.js";
export {
  type FileScanner,
  fileScanner,
  type GatherOptions,
  gatherLogs,
  logsOf,
  type ParseOptions,
  parseLog,
  type ReadOptions,
  readLogs,
  STDIN_PATH,
} from "./read-logs.js";
export type { UsageRecord } from "./record.js";
export type { LogSet } from "./spend.js";
export {
  type Check,
  type CheckOptions,
  type Coverage,
  type Report,
  type ReportOptions,
  Spend,
  type SpendOptions,
} from "./spend.js";
