/* Charges added up as far as no question could tell them apart. */
import { obtain } from "../collections.js";
import type { QuotaReading } from "../contract/quota.js";
import type { Reconciled } from "../contract/reconciled.js";
import { copierOf, samenessOf } from "../decode/fixed-shape.js";
import type { Problem } from "../problems.js";
import type { Charge } from "./charge.js";

/** The fields of a record that it can be grouped or picked by. A ledger stores them in this order. */
const NAMED_FIELDS = [
  "session",
  "project",
  "directory",
  "branch",
  "agent",
  "provider",
  "effort",
  "agentType",
  "skill",
  "mcp",
] as const;

/** Every time zone in use is a whole number of these from UTC. */
export const SLOT_MS = 15 * 60_000;
/** Amounts below this stay exact when one more charge is added. */
const LARGEST_PICOS = 2 ** 51;

/** What a question needs of some charges that differ only in their amounts, and in their times. One charge will do. */
export interface Sum extends Omit<Charge, "usage" | "quote"> {
  /** `timeMs` is the first charge's. Of `tokens`, only the four counts that never overlap are added up. */
  usage: Pick<Reconciled, (typeof NAMED_FIELDS)[number] | "kind" | "id" | "file" | "timeMs" | "tokens">;
}

/** All that a family gives a report, a budget or the limits. */
export interface Results {
  /** Those in one list are described alike. */
  slots(): readonly (readonly Sum[])[];
  /** The same lists, each added up across its slots. Most sessions lie within a day, and few questions cut one. */
  totals: readonly (readonly Sum[])[];
  problems: readonly Problem[];
  /** The newest reading of each window. */
  quota: readonly QuotaReading[];
  /** They hold only if the question gives no launch model. */
  takeLaunchModel: boolean;
}

const sizeClassOf = (amount: number | null | undefined): number => (amount ? 1 : amount === 0 ? 0 : -1);

/** The part of a charge that must be equal in a sum. Replays with no session are counted by their ids. */
function describe(charge: Charge): string {
  const { usage, shortfall, labels, replay } = charge;
  return JSON.stringify([
    usage.kind,
    replay && usage.session === null && usage.id,
    usage.file.path,
    namesOf(usage),
    labels.size > 0 && [...labels],
    [charge.model, replay, charge.pricingVersion, charge.basis, charge.unpriced, charge.priceNote],
    [charge.fileDated, charge.estimated === null, charge.reported === null],
    shortfall && [shortfall.reason, sizeClassOf(shortfall.picos), sizeClassOf(shortfall.tokens)],
  ]);
}

export const namesOf = (usage: Sum["usage"]): (string | null)[] => NAMED_FIELDS.map((name) => usage[name]);

const USAGE_KEYS = [...NAMED_FIELDS, "kind", "id", "file", "timeMs", "tokens"];
let copyUsage: ((usage: object) => Sum["usage"]) | undefined;

function sumOf(charge: Sum): Sum {
  copyUsage ??= copierOf(Object.fromEntries(USAGE_KEYS.map((key) => [key, null])) as unknown as Sum["usage"]);
  const usage = copyUsage(charge.usage);
  usage.tokens = { ...usage.tokens };
  return { ...charge, usage, shortfall: charge.shortfall && { ...charge.shortfall } };
}

/** A quick way to know that two charges have one description. It may miss some that do. */
function isLike(a: Charge, b: Charge): boolean {
  const ours = a.usage;
  const theirs = b.usage;
  if (a.shortfall || b.shortfall || a.replay || b.replay || a.quote !== b.quote || a.labels !== b.labels) return false;
  if (ours.kind !== theirs.kind || ours.file !== theirs.file || a.model !== b.model || a.basis !== b.basis)
    return false;
  if (a.priceNote !== b.priceNote || a.unpriced !== b.unpriced || a.fileDated !== b.fileDated) return false;
  return (a.reported === null) === (b.reported === null) && haveSameNames(ours, theirs);
}

const haveSameNames = samenessOf(NAMED_FIELDS);

/** Adds a charge, or another sum, that is described alike. */
export function addToSum(sum: Sum, charge: Sum): void {
  const { usage, shortfall } = sum;
  usage.timeMs = Math.min(usage.timeMs, charge.usage.timeMs);
  const { tokens } = usage;
  const more = charge.usage.tokens;
  tokens.input += more.input;
  tokens.cacheRead += more.cacheRead;
  tokens.cacheWrite += more.cacheWrite;
  tokens.output += more.output;
  sum.lastMs = Math.max(sum.lastMs, charge.lastMs);
  sum.count += charge.count;
  sum.known += charge.known;
  sum.unpricedTokens += charge.unpricedTokens;
  if (sum.estimated !== null) sum.estimated += charge.estimated ?? 0;
  if (sum.reported !== null) sum.reported += charge.reported as number;
  if (shortfall && shortfall.picos !== null) shortfall.picos += charge.shortfall?.picos as number;
  if (shortfall && shortfall.tokens !== null) shortfall.tokens += charge.shortfall?.tokens as number;
}

const largestIn = ({ known, estimated, reported, shortfall }: Sum): number =>
  Math.max(known, estimated ?? 0, reported ?? 0, shortfall?.picos ?? 0);

export const hasRoomFor = (sum: Sum, more: Sum): boolean => largestIn(sum) + largestIn(more) < LARGEST_PICOS;

const usualSlotOf = (timeMs: number): number => Math.floor(timeMs / SLOT_MS);

interface Alike {
  sums: Sum[];
  bySlot: Map<unknown, Sum>;
}

const newAlike = (): Alike => ({ sums: [], bySlot: new Map() });

/** The sums of one family's charges. Those that are described alike are in one list. */
export function sumsOf(charges: readonly Charge[], slotOf: (timeMs: number) => unknown = usualSlotOf): Sum[][] {
  const described = new Map<string, Alike>();
  let previous: Charge | undefined;
  let alike = newAlike();
  let slot: unknown;
  let sum: Sum | undefined;
  for (const charge of charges) {
    const isLikePrevious = previous !== undefined && isLike(previous, charge);
    if (!isLikePrevious) alike = obtain(described, describe(charge), newAlike);
    previous = charge;
    const ownSlot = slotOf(charge.lastMs);
    if (!isLikePrevious || ownSlot !== slot) sum = alike.bySlot.get(ownSlot);
    slot = ownSlot;
    if (sum && hasRoomFor(sum, charge)) addToSum(sum, charge);
    else {
      sum = sumOf(charge);
      alike.sums.push(sum);
      alike.bySlot.set(slot, sum);
    }
  }
  return [...described.values()].map(({ sums }) => sums);
}

/** Adds up sums that are described alike, into as few as stay exact. */
export function totalsOf(alike: readonly Sum[]): readonly Sum[] {
  if (alike.length === 1) return alike;
  const totals: Sum[] = [];
  for (const sum of alike) {
    const total = totals.at(-1);
    if (total && hasRoomFor(total, sum)) addToSum(total, sum);
    else totals.push(sumOf(sum));
  }
  return totals;
}
