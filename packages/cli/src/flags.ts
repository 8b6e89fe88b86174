import type { Sort } from "@tollbook/core";
import { InvalidArgumentError, Option } from "commander";

export type Format = "table" | "json" | "csv" | "markdown" | "html" | "ndjson" | "parquet";
type Pair = [name: string, value: string];

/** Every flag of every command, as parsed. */
export interface Flags {
  parser?: string[];
  label?: Pair[];
  layout?: string;
  attribute?: Pair[];
  exclude?: string[];
  model?: string[];
  strict?: boolean;
  since?: string;
  until?: string;
  timezone?: string;
  where?: Pair[];
  pricing?: string;
  shippedPrices?: boolean;
  cost?: "reported" | "estimated";
  longContext?: "request" | "session";
  by?: string[];
  sort?: Sort;
  limit?: number;
  each?: string;
  success?: Pair[];
  baseline?: string;
  labels?: string;
  priceAs?: string;
  titles?: boolean;
  format?: Format;
  json?: boolean;
  output?: string;
  maxUsd?: number;
  maxTokens?: number;
  per?: string[];
  period?: "day" | "week" | "month";
  unknown?: "block" | "allow";
  replays?: "check" | "free";
  budgets?: string;
  now?: string;
  /** False is `--no-ledger`. */
  ledger?: string | boolean;
  runLedger?: string;
  file?: string[];
  yes?: boolean;
}

const repeated =
  <T>(parse: (typed: string) => T[]) =>
  (typed: string, earlier: T[] = []): T[] => [...earlier, ...parse(typed)];

const texts = repeated((typed) => [typed]);
const names = repeated((typed) => typed.split(",").map((name) => name.trim()));
const pairs = repeated((typed): Pair[] => {
  const at = typed.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as KEY=VALUE.");
  return [[typed.slice(0, at).trim(), typed.slice(at + 1)]];
});

function dollars(typed: string): number {
  if (!/^\$?(?:\d{1,9}(?:\.\d*)?|\.\d+)$/.test(typed))
    throw new InvalidArgumentError("Give dollars, such as 25 or 0.50.");
  return Number(typed.replace("$", ""));
}

function tokenCount(typed: string): number {
  const [, digits, unit = ""] =
    /^(\d+(?:\.\d+)?(?:e\d+)?)([kmb])?$/i.exec(typed.replace(/[_,](?=\d{3}(?!\d))/g, "")) ?? [];
  const tokens = Number((Number(digits) * 1000 ** (unit ? "kmb".indexOf(unit.toLowerCase()) + 1 : 0)).toPrecision(15));
  if (!Number.isSafeInteger(tokens)) throw new InvalidArgumentError("Give a whole number, such as 5000000 or 5M.");
  return tokens;
}

function rowCount(typed: string): number {
  if (!/^\d{1,9}$/.test(typed)) throw new InvalidArgumentError("Give a whole number, such as 10.");
  return Number(typed);
}

const option = (flags: string, description: string): Option => new Option(flags, description);

export const parserFlag = (): Option =>
  option("--parser <module>", "load another parser package or file; repeatable").argParser(texts);

export const sourceFlags = (): Option[] => [
  option("--model <[harness=]id>", "the launch model, for logs that name none; repeatable").argParser(texts),
  option("--label <key=value>", "a label for every log; repeatable").argParser(pairs),
  option("--layout <pattern>", "labels from each file's path below PATH, as '{team}/{job}'"),
  option(
    "--attribute <label=name>",
    "a label from an OpenTelemetry attribute, as person=user.email; repeatable",
  ).argParser(pairs),
  option("--exclude <glob>", "leave matching files and folders out; repeatable").argParser(texts),
  parserFlag(),
  option("--strict", "count warnings as errors"),
];

export const timezoneFlag = (): Option => option("--timezone <zone>", "the zone that days are in (default: local)");

export const selectionFlags = (): Option[] => [
  option("--since <date>", "the first day: 2027-01-31, 2027-01, today, yesterday or 7d"),
  option("--until <date>", "the last day"),
  timezoneFlag(),
  option("--where <key=value>", "keep matching records; * is any text; repeatable").argParser(pairs),
];

export const tableFlags = (): Option[] => [
  option("--pricing <file>", "your own rates (default: pricing.yaml in the tollbook home, else here)"),
  option("--no-shipped-prices", "leave the shipped price table out"),
];

export const costFlags = (): Option[] => [
  ...tableFlags(),
  option("--cost <basis>", "estimated ignores the harnesses' own figures").choices(["reported", "estimated"]),
  option("--price-as <model>", "the same tokens at this model's rates"),
  option("--long-context <scope>", "what one long request puts at the higher rates").choices(["request", "session"]),
];

export const orderFlags = (): Option[] => [
  option("--sort <order>", "cost, tokens or a key; --sort=-cost puts the costliest first"),
  option("--limit <rows>", "show only so many rows; the total stays whole").argParser(rowCount),
];

export const labelsFlag = (): Option =>
  option("--labels <file>", "more labels, from a CSV whose other columns pick records");

const periodFlag = (description: string): Option =>
  option("--period <period>", description).choices(["day", "week", "month"]);

export const groupFlags = (): Option[] => [
  option(
    "--by <keys>",
    "hour, day (the default), week, month, harness, model, session, agent, project, directory, branch, file, provider, effort, agent-type, skill, mcp or a label",
  ).argParser(names),
  ...orderFlags(),
  option("--each <key>", "also the cost for each value of this key, such as task"),
  option("--success <key=value>", "what marks a value of --each as a success").argParser(pairs),
];

export const baselineFlag = (): Option => option("--baseline <file>", "compare with an earlier report --json");

export const titlesFlag = (): Option => option("--titles", "read each session's title from its log");

/** For a command that has no caps, whose own flags these would be. */
export const periodFlags = (): Option[] => [periodFlag("only the current one"), nowFlag()];

export const nowFlag = (): Option => option("--now <time>", "the date or ISO time to take as now");

export const capFlags = (): Option[] => [
  option("--max-usd <dollars>", "a cap in dollars").argParser(dollars),
  option("--max-tokens <count>", "a cap on tokens of all four kinds").argParser(tokenCount),
  option("--per <keys>", "one verdict for each value of these keys").argParser(names),
  periodFlag("count only the current one"),
  option("--unknown <policy>", "what spend that a cap cannot see does (default: block)").choices(["block", "allow"]),
  option("--replays <policy>", "free trusts run files that mark a replay (default: check)").choices(["check", "free"]),
  option("--budgets <file>", "caps from a file (default: budgets.yaml here, else in the tollbook home)"),
  nowFlag(),
];

export const jsonFlag = (description = "print JSON"): Option => option("--json", description);

export const outputFlags = (formats: readonly Format[]): Option[] => [
  option("--format <format>", `default: ${formats[0]}, or what --output ends in`).choices(formats),
  jsonFlag(`short for --format ${formats.includes("json") ? "json" : "ndjson"}`),
  option("--output <file>", "write to a file instead of stdout"),
];

export const noLedgerFlag = (): Option => option("--no-ledger", "neither read nor write the default ledger");

export const runFlags = (): Option[] => [
  ...capFlags().filter(({ long }) => long !== "--budgets" && long !== "--replays"),
  option("--budgets <file>", "caps from a file"),
  // Under a name of its own, so that it can be given along with --no-ledger.
  Object.assign(option("--ledger <file>", "add this run's spend to a ledger"), { attributeName: () => "runLedger" }),
  option("--output <file>", "write the verdict there as JSON"),
  ...[...selectionFlags(), ...sourceFlags()].filter(({ long = "" }) =>
    ["--timezone", "--model", "--label", "--parser", "--strict"].includes(long),
  ),
  ...costFlags(),
  noLedgerFlag(),
];

export const forgetFlags = (): Option[] => [
  option("--file <path>", "what came from this log, folder or merged ledger; repeatable").argParser(texts),
  option("--yes", "remove it; without this it is only shown"),
];

export const ledgerFlag = (): Option => option("--ledger <file>", "default: ledger.db in the tollbook home");
