import { mkdirSync, mkdtempSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

export const jsonLines = (...values) =>
  values
    .flat()
    .map((value) => `${JSON.stringify(value)}\n`)
    .join("");

/** Writes files into a folder. An array is written as JSON lines, and an object as an indented document. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const raw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(
      join(root, name),
      raw ? content : Array.isArray(content) ? jsonLines(content) : JSON.stringify(content, null, 2),
    );
  }
  return root;
}

export const folder = (files = {}) => writeFiles(mkdtempSync(join(process.env.TOLLBOOK_TEST_SANDBOX, "f-")), files);

export const filesUnder = (root) =>
  readdirSync(root, { recursive: true })
    .map((name) => join(root, name))
    .filter((path) => statSync(path).isFile())
    .sort();

/** Seconds after noon on 15 December 2026. */
export const atMs = (seconds) => Date.UTC(2026, 11, 15, 12) + seconds * 1000;
export const at = (seconds) => new Date(atMs(seconds)).toISOString();

/** As the builders take them: input, cache read, cache write, output. */
export const countsOf = ({ tokens }) => [tokens.input, tokens.cacheRead, tokens.cacheWrite, tokens.output];
export const sum = (...all) =>
  all.reduce((total, counts) => total.map((count, kind) => count + counts[kind]), [0, 0, 0, 0]);
