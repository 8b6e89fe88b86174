import { readerFor } from "../../packages/core/src/testing.js";
import { amp } from "../../packages/parser-amp/src/index.js";
import { antigravity } from "../../packages/parser-antigravity/src/index.js";
import { claude } from "../../packages/parser-claude/src/index.js";
import { cline } from "../../packages/parser-cline/src/index.js";
import { codex } from "../../packages/parser-codex/src/index.js";
import { copilot } from "../../packages/parser-copilot/src/index.js";
import { cursor } from "../../packages/parser-cursor/src/index.js";
import { droid } from "../../packages/parser-droid/src/index.js";
import { gemini } from "../../packages/parser-gemini/src/index.js";
import { kilo } from "../../packages/parser-kilo/src/index.js";
import { opencode } from "../../packages/parser-opencode/src/index.js";
import { pi } from "../../packages/parser-pi/src/index.js";
import { qwen } from "../../packages/parser-qwen/src/index.js";

export const PARSERS = [
  claude,
  codex,
  amp,
  cursor,
  antigravity,
  gemini,
  opencode,
  copilot,
  pi,
  qwen,
  cline,
  kilo,
  droid,
];

/** Reads a folder, or some files written into a new one, with all built-in parsers. */
export const read = readerFor(...PARSERS);
