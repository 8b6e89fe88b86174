/* Makes a page smaller, a step at a time. No step changes a total. */
import { Calendar, groupBy, type Sum } from "@tollbook/core/sums";
import { grouped } from "../output/figures.js";
import { copyOf, merged } from "./cells.js";
import type { PageData } from "./data.js";

const FEWEST_SESSIONS = 2000;
const FEWEST_VALUES = 200;
const OTHERS = "(others)";
/** Counts above any amount, since what is unknown may cost the most of all. */
const DOUBT = 2 ** 70;

const weightOf = (cells: readonly Sum[]): number =>
  cells.reduce((sum, { known }) => sum + known, 0) +
  (cells.some(({ basis, shortfall }) => basis === "unknown" || shortfall?.picos === null) ? DOUBT : 0);

/** The keys of the heaviest groups. At most half of them are there only because their cost is in doubt. */
function heaviest<Key>(groups: Map<Key, Sum[]>, most: number): Set<Key> {
  const weighed = Array.from(groups, ([key, cells]) => ({
    key,
    weight: weightOf(cells),
    known: cells.reduce((sum, { known }) => sum + known, 0),
  }));
  const kept = new Set(
    weighed
      .sort((a, b) => b.weight - a.weight)
      .slice(0, most >> 1)
      .map(({ key }) => key),
  );
  for (const { key } of weighed.sort((a, b) => b.known - a.known)) if (kept.size < most) kept.add(key);
  return kept;
}

function withFewerSessions(data: PageData, most: number): PageData {
  const bySession = groupBy(data.cells, ({ usage }) => usage.session);
  bySession.delete(null);
  const kept = [...heaviest(bySession, most)].map(Number).sort((a, b) => a - b);
  const places = new Map(kept.map((place, at) => [String(place), String(at)]));
  const cells = data.cells.map((cell) => copyOf(cell, { session: places.get(cell.usage.session as string) ?? null }));
  const isListed = ({ usage }: Sum): boolean => usage.session !== null;
  const note = `Only ${grouped(most)} sessions are listed: the most expensive, and some whose cost is in doubt. The others are in every sum, but not in a row's count of sessions.`;
  return {
    ...data,
    cells: [...cells.filter(isListed), ...merged(cells.filter((cell) => !isListed(cell)))],
    sessions: kept.flatMap((place) => data.sessions[place] ?? []),
    coarsenings: [note],
  };
}

function withLongerPeriods(data: PageData): PageData {
  // Weeks do not add up to months, so months are the only step.
  const monthOf = new Calendar("UTC").keyer("month");
  return {
    ...data,
    cells: merged(data.cells.map((cell) => copyOf(cell, { timeMs: Date.parse(monthOf(cell.usage.timeMs)) }))),
    finestUnit: "month",
    coarsenings: [...data.coarsenings, "Days are merged into months."],
  };
}

/** Undefined if no key has more values than `fewest`, beside the one that stands for the others. */
function withFewerValues(data: PageData, fewest: number): PageData | undefined {
  const [widest] = data.keys
    .map((key, at) => ({ key, at, groups: groupBy(data.cells, ({ values }) => values[at]) }))
    .sort((a, b) => b.groups.size - a.groups.size);
  if (!widest || widest.groups.size <= fewest + 1) return undefined;
  const { key, at, groups } = widest;
  const most = Math.min(FEWEST_VALUES, Math.max(fewest, groups.size >> 1));
  const kept = heaviest(groups, most);
  const cells = data.cells.map((cell) => ({
    ...copyOf(cell),
    values: kept.has(cell.values[at]) ? cell.values : cell.values.with(at, OTHERS),
  }));
  const lead = `Values of ${key} beyond`;
  const coarsenings = [
    ...data.coarsenings.filter((note) => !note.startsWith(lead)),
    `${lead} ${most} are merged into ${OTHERS}.`,
  ];
  return { ...data, cells: merged(cells), coarsenings };
}

/** The next smaller form of some data that is `excess` times too large. Undefined if there is none. */
export function coarser(data: PageData, excess: number): PageData | undefined {
  const { length } = data.sessions;
  if (length > FEWEST_SESSIONS)
    return withFewerSessions(data, Math.max(FEWEST_SESSIONS, Math.floor(length / excess / 1.1 / 1000) * 1000));
  return (
    withFewerValues(data, FEWEST_VALUES) ??
    (data.finestUnit === "day" ? withLongerPeriods(data) : withFewerValues(data, 1))
  );
}
