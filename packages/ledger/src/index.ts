export { isLedger, ledgerGuard } from "./format.js";
export { type IngestOptions, type IngestResult, ingest } from "./ingest.js";
export { withLedgers } from "./source.js";
