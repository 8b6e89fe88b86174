import { isObject } from "../contract/values.js";
import { TollbookError } from "../errors.js";
import { LIMITS } from "../limits.js";
import type { Baseline } from "../query/baseline.js";
import { readConfigText } from "./text-file.js";

const hasCost = (summary: unknown): summary is Record<string, unknown> =>
  isObject(summary) && (summary.costUsd === null || typeof summary.costUsd === "number");

const isRow = (row: unknown): boolean =>
  hasCost(row) &&
  isObject(row.key) &&
  Object.values(row.key).every((value) => value === null || typeof value === "string");

export function readBaselineFile(path: string): Baseline {
  const text = readConfigText(path, path, LIMITS.tableBytes);
  let report: unknown;
  try {
    report = JSON.parse(text);
  } catch {
    throw new TollbookError(
      "invalid-config",
      `${path} is not JSON; a baseline is what \`tollbook report --json\` prints on stdout`,
    );
  }
  if (
    isObject(report) &&
    Array.isArray(report.by) &&
    Array.isArray(report.rows) &&
    report.rows.every(isRow) &&
    hasCost(report.total)
  )
    return report as unknown as Baseline;
  throw new TollbookError("invalid-config", `${path} is not what \`tollbook report --json\` prints`);
}
