/* A family's results, as one line: JSON with each description and the amounts of its totals, a tab, and JSON with those of the slots, where they differ. */
import { crc32 } from "node:zlib";
import { type LogFile, namesOf, type Problem, type Results, type Sum } from "@tollbook/core";
import { StoreError } from "@tollbook/sqlite";

type Name = string | null;
type Amounts = (number | null)[];

type Alike = [
  file: number,
  names: Name[],
  model: Name,
  pricingVersion: Name,
  basis: Sum["basis"],
  totals: Amounts,
  rest?: Rest,
];

/** What few sums have. */
interface Rest extends Partial<Pick<Sum, "replay" | "unpriced" | "priceNote" | "fileDated">> {
  kind?: Sum["usage"]["kind"];
  id?: string;
  labels?: [string, string][];
  gap?: NonNullable<Sum["shortfall"]>["reason"];
}

type Quota = [
  limit: string,
  windowMinutes: number | null,
  usedPercent: number,
  resetsAtMs: number | null,
  timeMs: number,
];

type Stored = [takeLaunchModel: boolean, problems: readonly Problem[], alike: Alike[], quota: Quota[]];

const NO_LABELS: ReadonlyMap<string, string> = new Map();
const NO_REST: Rest = {};
const [AMOUNTS, AMOUNTS_WITH_GAP] = [11, 13];
const CHECKSUM_DIGITS = 8;

function amountsOf(sums: readonly Sum[]): Amounts {
  const amounts: Amounts = [];
  for (const { usage, lastMs, count, known, estimated, reported, unpricedTokens, shortfall } of sums) {
    const { input, cacheRead, cacheWrite, output } = usage.tokens;
    amounts.push(usage.timeMs, lastMs - usage.timeMs, count, input, cacheRead, cacheWrite, output);
    amounts.push(known, estimated, reported, unpricedTokens);
    if (shortfall) amounts.push(shortfall.picos, shortfall.tokens);
  }
  return amounts;
}

function alikeOf(sums: readonly Sum[], idOf: (file: LogFile) => number): Alike {
  const { usage, model, pricingVersion, basis, labels, replay, unpriced, priceNote, fileDated, shortfall } =
    sums[0] as Sum;
  const rest: Rest = {};
  if (usage.kind !== "usage") rest.kind = usage.kind;
  if (replay) Object.assign(rest, { replay, id: usage.id });
  if (labels.size > 0) rest.labels = [...labels];
  if (unpriced) rest.unpriced = unpriced;
  if (priceNote) rest.priceNote = priceNote;
  if (fileDated) rest.fileDated = fileDated;
  if (shortfall) rest.gap = shortfall.reason;
  const names = namesOf(usage);
  names.length = names.findLastIndex((name) => name !== null) + 1;
  const alike: Alike = [idOf(usage.file), names, model, pricingVersion, basis, amountsOf(sums)];
  if (Object.keys(rest).length > 0) alike.push(rest);
  return alike;
}

export function encodeResults(id: number, results: Results, idOf: (file: LogFile) => number): string {
  const quota = results.quota.map(
    (each): Quota => [each.limit, each.windowMinutes, each.usedPercent, each.resetsAtMs, each.timeMs],
  );
  const stored: Stored = [
    results.takeLaunchModel,
    results.problems,
    results.totals.map((sums) => alikeOf(sums, idOf)),
    quota,
  ];
  const slots = results.slots().map((sums, at) => (sums === results.totals[at] ? null : amountsOf(sums)));
  const text = `${JSON.stringify(stored)}\t${JSON.stringify(slots)}`;
  return crc32(text, id).toString(16).padStart(CHECKSUM_DIGITS, "0") + text;
}

/** It runs thousands of times before V8 has optimised it, so it takes nothing apart by patterns, which is slow then. */
function sumsIn(alike: Alike, given: Amounts, harness: string, file: LogFile): Sum[] {
  const names = alike[1];
  const amounts = given as number[];
  const rest = alike[6] ?? NO_REST;
  const labels = rest.labels ? new Map(rest.labels) : NO_LABELS;
  const sums: Sum[] = [];
  for (let at = 0; at < amounts.length; at += rest.gap ? AMOUNTS_WITH_GAP : AMOUNTS) {
    sums.push({
      usage: {
        session: names[0] ?? null,
        project: names[1] ?? null,
        directory: names[2] ?? null,
        branch: names[3] ?? null,
        agent: names[4] ?? null,
        provider: names[5] ?? null,
        effort: names[6] ?? null,
        agentType: names[7] ?? null,
        skill: names[8] ?? null,
        mcp: names[9] ?? null,
        kind: rest.kind ?? "usage",
        id: rest.id ?? "",
        file,
        timeMs: amounts[at] as number,
        tokens: {
          input: amounts[at + 3] as number,
          cacheRead: amounts[at + 4] as number,
          cacheWrite: amounts[at + 5] as number,
          output: amounts[at + 6] as number,
          cacheWriteLong: 0,
          reasoning: 0,
        },
      },
      harness,
      model: alike[2],
      labels,
      replay: rest.replay ?? false,
      count: amounts[at + 2] as number,
      lastMs: (amounts[at] as number) + (amounts[at + 1] as number),
      pricingVersion: alike[3],
      unpriced: rest.unpriced ?? null,
      estimated: amounts[at + 8] as number | null,
      reported: amounts[at + 9] as number | null,
      known: amounts[at + 7] as number,
      basis: alike[4],
      priceNote: rest.priceNote ?? null,
      unpricedTokens: amounts[at + 10] as number,
      shortfall: rest.gap && { reason: rest.gap, picos: amounts[at + 11] ?? null, tokens: amounts[at + 12] ?? null },
      fileDated: rest.fileDated ?? false,
    });
  }
  return sums;
}

export function decodeResults(id: number, harness: string, line: string, fileOf: (id: number) => LogFile): Results {
  const text = line.slice(CHECKSUM_DIGITS);
  if (Number.parseInt(line.slice(0, CHECKSUM_DIGITS), 16) !== crc32(text, id)) throw new StoreError("damaged");
  const tab = text.indexOf("\t");
  const stored = JSON.parse(text.slice(0, tab)) as Stored;
  const totals = stored[2].map((alike) => sumsIn(alike, alike[5], harness, fileOf(alike[0])));
  const slots = (): Sum[][] => {
    const amounts = JSON.parse(text.slice(tab)) as (Amounts | null)[];
    return stored[2].map((alike, at) => sumsIn(alike, amounts[at] ?? alike[5], harness, fileOf(alike[0])));
  };
  const quota = stored[3].map((each) => ({
    harness,
    limit: each[0],
    windowMinutes: each[1],
    usedPercent: each[2],
    resetsAtMs: each[3],
    timeMs: each[4],
  }));
  return { takeLaunchModel: stored[0], problems: stored[1], totals, slots, quota };
}
