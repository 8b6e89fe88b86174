import * as z from "zod";
import { TollbookError } from "../errors.js";
import { LIMITS } from "../limits.js";
import type { Baseline } from "../query/baseline.js";
import { readConfigText } from "./text-file.js";

const COST = z.object({ costUsd: z.number().nullable() });
const REPORT = z.object({
  by: z.array(z.string()),
  rows: z.array(COST.extend({ key: z.record(z.string(), z.string().nullable()) })),
  total: COST,
});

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
  if (REPORT.safeParse(report).success) return report as Baseline;
  throw new TollbookError("invalid-config", `${path} is not what \`tollbook report --json\` prints`);
}
