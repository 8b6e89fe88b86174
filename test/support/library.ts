import { readLogs } from "../../packages/core/src/index.js";
import { amp } from "../../packages/parser-amp/src/index.js";
import { antigravity } from "../../packages/parser-antigravity/src/index.js";
import { claude } from "../../packages/parser-claude/src/index.js";
import { codex } from "../../packages/parser-codex/src/index.js";
import { cursor } from "../../packages/parser-cursor/src/index.js";
import { gemini } from "../../packages/parser-gemini/src/index.js";
import { opencode } from "../../packages/parser-opencode/src/index.js";
import { countsOf, folder } from "./files.js";

export const PARSERS = [claude, codex, amp, cursor, antigravity, gemini, opencode];

/** Reads a folder, or some files written into a new one, with all seven parsers. */
export async function read(files, options = {}) {
  const root = typeof files === "string" ? files : folder(files);
  const spend = await readLogs([root], { parsers: PARSERS, ...options });
  const { total, problems, files: tally } = spend.report();
  const by = (key, pick = countsOf) =>
    Object.fromEntries(spend.report({ by: [key] }).rows.map((row) => [row.key[key], pick(row)]));
  return {
    root,
    spend,
    total,
    counts: countsOf(total),
    records: [...spend.records()],
    problems,
    codes: problems.map(({ code }) => code),
    files: tally,
    by,
  };
}
