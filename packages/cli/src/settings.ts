/* Turns flags and the files in the tollbook home into core's options. */
import { existsSync, fstatSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  Calendar,
  type FindOptions,
  groupBy,
  loadBaseline,
  loadLabels,
  loadPricing,
  type PriceSources,
  type ReportOptions,
  type SpendOptions,
  STDIN_PATH,
  TollbookError,
  type Where,
} from "@tollbook/core";
import type { SourceOptions } from "@tollbook/ledger";
import type { Flags } from "./flags.js";
import { warn } from "./output/streams.js";
import { BUILT_IN, loadParsers, scanningParsers } from "./parsers.js";
import { Pool } from "./threads/pool.js";
import { tuneV8ForRepeat } from "./threads/tuning.js";

export const tollbookHome = (): string => process.env.TOLLBOOK_HOME || join(homedir(), ".config", "tollbook");

export const defaultLedger = (): string => join(tollbookHome(), "ledger.db");

export const pricingPath = (flags: Flags, folders = [tollbookHome(), "."]): string | undefined =>
  flags.pricing ?? folders.map((folder) => join(folder, "pricing.yaml")).find((path) => existsSync(path));

export async function priceSources(flags: Flags, folders?: string[]): Promise<PriceSources> {
  const path = pricingPath(flags, folders);
  return { table: path === undefined ? undefined : await loadPricing(path), shipped: flags.shippedPrices };
}

/** The same name may be given twice only with the same value. */
function single(
  pairs: readonly (readonly [string, string])[],
  describe: (name: string) => string,
): Map<string, string> {
  const values = new Map(pairs);
  const clash = pairs.find(([name, value]) => values.get(name) !== value);
  if (clash)
    throw new TollbookError(
      "invalid-option",
      `${describe(clash[0])} is given twice, as ${clash[1]} and as ${values.get(clash[0])}`,
    );
  return values;
}

function launchModels(typed: readonly string[] = []): Pick<SpendOptions, "model" | "models"> {
  const pairs = typed.map(
    (each) => [each.slice(0, Math.max(0, each.indexOf("="))), each.slice(each.indexOf("=") + 1).trim()] as const,
  );
  if (pairs.some(([, model]) => model === ""))
    throw new TollbookError("invalid-option", "--model needs a model's id, as gpt-5.5 or codex=gpt-5.5");
  const models = single(pairs, (harness) => `--model ${harness}`.trim());
  const model = models.get("");
  models.delete("");
  return { model, models: Object.fromEntries(models) };
}

/** A file that is redirected to stdin keeps its own time. */
function stdinOf(paths: readonly string[]): FindOptions["stdin"] {
  if (!paths.includes(STDIN_PATH)) return undefined;
  const stats = fstatSync(0);
  return { content: process.stdin, modifiedMs: stats.isFile() ? stats.mtimeMs : undefined };
}

/** Set by the build: a hash of all that the bundle was made from. */
declare const TOLLBOOK_BUILD: string;

function usesDefaultLedger({ ledger }: Flags): boolean {
  const typed = process.env.TOLLBOOK_LEDGER?.trim().toLowerCase();
  if (typed && typed !== "on" && typed !== "off")
    throw new TollbookError("invalid-option", "TOLLBOOK_LEDGER must be on or off; TOLLBOOK_HOME moves the ledger");
  return ledger !== false && typed !== "off";
}

const whereOf = (pairs: Flags["where"] = []): Where =>
  Object.fromEntries([...groupBy(pairs, ([name]) => name)].map(([name, all]) => [name, all.map(([, value]) => value)]));

export async function reportOptionsOf({ by, sort, limit, each, success, baseline }: Flags): Promise<ReportOptions> {
  const earlier = baseline === undefined ? undefined : await loadBaseline(baseline);
  return { by: by ?? earlier?.by, sort, limit, each, success: success && whereOf(success), baseline: earlier };
}

export type Settings = SourceOptions;

/** All but the user's prices. */
export async function unpricedSettingsOf(paths: readonly string[], flags: Flags): Promise<Settings> {
  const { since, until, now, timezone, cost, longContext, layout, exclude } = flags;
  // A wrong date is refused before the logs are read, not after.
  const calendar = new Calendar(timezone);
  for (const name of ["since", "until", "now"] as const)
    if (flags[name] !== undefined) calendar.parse(flags[name], `--${name}`);

  const parsers = await loadParsers(flags.parser);
  const builtIn = BUILT_IN.filter((parser) => parsers.includes(parser));
  const pool = new Pool(scanningParsers(parsers), flags.parser);
  // With a cap, the period is the cap's own.
  const period = (flags.maxUsd ?? flags.maxTokens) === undefined ? flags.period : undefined;
  return {
    ...{ parsers, since, until, period, now, timezone, cost, longContext, layout, exclude },
    where: whereOf(flags.where),
    labelTable: flags.labels === undefined ? undefined : await loadLabels(flags.labels),
    labels: Object.fromEntries(single(flags.label ?? [], (name) => `--label ${name}`)),
    attributes: Object.fromEntries(single(flags.attribute ?? [], (name) => `--attribute ${name}`)),
    stdin: stdinOf(paths),
    ...launchModels(flags.model),
    scan: (files, isForLedger) => pool.scan(files, isForLedger),
    // With a ledger there may be little left to read, and a worker would only be in the way.
    onFile: paths.some((path) => path.endsWith(".db")) ? undefined : (found) => pool.expect(found),
    build: { id: TOLLBOOK_BUILD, harnesses: builtIn.map(({ harness }) => harness) },
    defaultLedger: usesDefaultLedger(flags) ? defaultLedger() : undefined,
    keeps: builtIn.length === BUILT_IN.length,
    // The output is checked against every log, so that it overwrites none.
    listsFound: flags.output !== undefined,
    onLedgerFound: tuneV8ForRepeat,
    onLedgerMade: () =>
      warn(`History is now kept in ${defaultLedger()}, without prompts; --no-ledger leaves it alone.`),
  };
}

export async function settingsOf(paths: readonly string[], flags: Flags): Promise<Settings> {
  return { ...(await unpricedSettingsOf(paths, flags)), prices: await priceSources(flags), priceAs: flags.priceAs };
}
