/* What docs/embedding.md shows, and the steps behind it that the command line and the ledger build on. */
export { type Batch, UNNAMED_TOTAL } from "./batch/batch.js";
export { type Packable, repack } from "./batch/repack.js";
export { unpack } from "./batch/unpack.js";
export { agreed, compareText, groupBy, obtain } from "./collections.js";
export { loadBaseline, loadBudgets, loadLabels, loadPricing } from "./config/load.js";
export { checkParser } from "./contract/check-parser.js";
export { hashOf } from "./contract/names.js";
export { type LogFile, NO_RUN_SETTINGS, type RunSettings } from "./contract/observation.js";
export type { Detail } from "./contract/observation-fields.js";
export { EXPORTED_FIELDS } from "./contract/observation-fields.js";
export { CONTRACT_VERSION, type Environment, type NoteSchema, type Parser } from "./contract/parser.js";
export { newestReadings, type QuotaReading } from "./contract/quota.js";
export type { Tokens } from "./contract/tokens.js";
export { DAY_MS } from "./contract/values.js";
export { type ErrorCode, errorCode, isTollbookError, systemReason, TollbookError } from "./errors.js";
export type { CacheMiss, Explanation } from "./explain/explain.js";
export { type KnownMembers, membersKnownTo } from "./find/archive-stamp.js";
export { type FindOptions, findFiles, logSetOf, type Search, STDIN_PATH } from "./find/find-files.js";
export { type FoundFile, SQLITE_SIZE_UNIT, usualFolders, usualPlaces } from "./find/finder.js";
export { withoutFlags } from "./find/run-settings.js";
export type { Budget, BudgetResult, Verdict } from "./gate/budget.js";
export type { Caller } from "./gate/caller.js";
export type { Check, CheckOptions, Inputs } from "./gate/check.js";
export type { Unseen, UnseenReason } from "./gate/unseen.js";
export { type FileState, isTorn, stateOf } from "./history/file-state.js";
export { fingerprintOf } from "./history/fingerprint.js";
export { History, isAsFound } from "./history/history.js";
export { type Narrowed, onlySelected, withoutSelected } from "./history/narrow.js";
export { withResumable } from "./history/resumable.js";
export { filledThroughout, sameFile } from "./history/settings.js";
export { isGone } from "./history/withdrawn.js";
export { type AgentMessage, Meter, type MeterEvents } from "./live/meter.js";
export { type Backing, type WatchOptions, watchLogs } from "./live/watch-logs.js";
export { nearWord } from "./near.js";
export { GAP_REASONS, type GapReason } from "./price/ceiling.js";
export type { PriceNote } from "./price/charge.js";
export { hasFileGap } from "./price/file-gaps.js";
export { type Cost, costOfRuns, costOfUsage, type Run, type Usage } from "./price/in-hand.js";
export { PRICE_TABLE, type PriceSources, type PricingOptions, pricingFor } from "./price/lookup.js";
export { pricingRowFor } from "./price/pricing-rows.js";
export type { AppliedRates, UnpricedReason } from "./price/quote.js";
export { namesOf, type Results, type Sum } from "./price/sums.js";
export type { ContextTier, Period, Prices, PriceTable, Pricing, Rates } from "./price/table.js";
export type { Problem, ProblemCode } from "./problems.js";
export type { Baseline, Change } from "./query/baseline.js";
export { ALL_TIME, Calendar, type Span } from "./query/calendar.js";
export type { Coverage } from "./query/coverage.js";
export type { Each } from "./query/each.js";
export type { GroupKey, Row } from "./query/grouping.js";
export { UNKNOWN_HARNESS } from "./query/keys.js";
export type { LabelTable } from "./query/label-table.js";
export type { Sort } from "./query/order.js";
export type { Limit, Limits, LimitsOptions } from "./query/quota.js";
export type { UsageRecord } from "./query/record.js";
export type { Report, ReportOptions } from "./query/report.js";
export { selectsAll, type Where } from "./query/selection.js";
export type { SessionRow, SessionsReport } from "./query/sessions.js";
export type { Summary, Unpriced } from "./query/tally.js";
export { joinedScan, partsOf } from "./read/parts.js";
export { failedScan, type Log, type LogSet, type Scan } from "./read/scan.js";
export { scanFile, scanFiles } from "./read/scan-log.js";
export { withTitles } from "./read/titles.js";
export { logsOf, type ParseOptions, parseLog, type ReadOptions, readLogs } from "./read-logs.js";
export { batchesOf, type Family, familiesOf, pairsAcrossFormats } from "./reconcile/families.js";
export {
  type FamilyIndex,
  hasOwnTime,
  type IndexedFamily,
  type Reach,
  reachesInto,
  withOtherFiles,
} from "./reconcile/family-index.js";
export type { Outcomes } from "./reconcile/outcomes.js";
export { hasSettings } from "./reconcile/run-settings.js";
export { type ClaimFacts, claimFactsOf, coveredClaims } from "./reconcile/self-reported.js";
export { type CallerVerdict, Spend, type SpendOptions } from "./spend.js";
export { hasAttributes } from "./telemetry/labels.js";
export type { LogContent } from "./unwrap/chunks.js";
export { readHead } from "./unwrap/chunks.js";
export { bytesPathOf } from "./unwrap/member.js";
export { removeFolder, setTemporaryPlace, TemporaryFolder, type TemporaryPlace } from "./unwrap/temporary-folder.js";
