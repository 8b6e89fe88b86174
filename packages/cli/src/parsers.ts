import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { checkParser, type Parser, TollbookError } from "@tollbook/core";
import { ledgerGuard } from "@tollbook/ledger";
import { amp } from "@tollbook/parser-amp";
import { antigravity } from "@tollbook/parser-antigravity";
import { claude } from "@tollbook/parser-claude";
import { cline } from "@tollbook/parser-cline";
import { codex } from "@tollbook/parser-codex";
import { copilot } from "@tollbook/parser-copilot";
import { cursor } from "@tollbook/parser-cursor";
import { droid } from "@tollbook/parser-droid";
import { gemini } from "@tollbook/parser-gemini";
import { kilo } from "@tollbook/parser-kilo";
import { opencode } from "@tollbook/parser-opencode";
import { pi } from "@tollbook/parser-pi";
import { qwen } from "@tollbook/parser-qwen";

/** `import()`, which the launcher lends to the bundle. */
declare const importModule: (url: string) => Promise<Record<string, unknown>>;

export const BUILT_IN: readonly Parser[] = [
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

/** A file, a package's folder, or the name of a package that is installed here or beside tollbook. */
async function locate(specifier: string): Promise<string> {
  const { resolve: resolveImport } = await import("import-meta-resolve");
  const path = resolve(specifier);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return pathToFileURL(path).href;
  const manifest = join(path, "package.json");
  if (stats && existsSync(manifest)) {
    const { name, exports } = JSON.parse(readFileSync(manifest, "utf8")) as { name: string; exports?: unknown };
    // A package with `exports` can import itself by name.
    return exports
      ? resolveImport(name, pathToFileURL(manifest).href)
      : pathToFileURL(createRequire(manifest).resolve(path)).href;
  }
  // Only a package's name may go on: a URL would be fetched, or be code itself.
  if (!/^(?:@[\w.-]+\/)?\w[\w./-]*$/.test(specifier)) throw new Error("there is no such file");
  try {
    return resolveImport(specifier, pathToFileURL(join(process.cwd(), "/")).href);
  } catch {
    return resolveImport(specifier, import.meta.url);
  }
}

/** A module's default export is a parser or a list of them; failing that, each named export with a harness is one. */
async function load(specifier: string): Promise<Parser[]> {
  let exported: Record<string, unknown>;
  try {
    exported = await importModule(await locate(specifier));
  } catch (cause) {
    const reason = cause instanceof Error ? (cause.message.split(/\n| imported from/)[0] as string) : "it threw";
    throw new TollbookError("invalid-parser", `--parser ${specifier} cannot be loaded: ${reason}`, { cause });
  }
  const named = Object.values(exported).filter(
    (value) => typeof value === "object" && value !== null && "harness" in value,
  );
  return [exported.default ?? (named.length > 0 ? [...new Set(named)] : undefined)].flat().map((candidate) => {
    checkParser(candidate, `--parser ${specifier}`);
    return candidate;
  });
}

/** The built-in parsers and those that `--parser` names. One of those replaces a built-in one for the same harness. */
export async function loadParsers(specifiers: readonly string[] = []): Promise<readonly Parser[]> {
  const outside: Parser[] = [];
  for (const specifier of new Set(specifiers)) outside.push(...(await load(specifier)));
  return [...BUILT_IN.filter(({ harness }) => !outside.some((parser) => parser.harness === harness)), ...outside];
}

/** The parsers that files are offered to. */
export const scanningParsers = (parsers: readonly Parser[]): readonly Parser[] => [ledgerGuard, ...parsers];
