/* What a page holds, and how that is written into it. Nothing here needs Node. */
import { DAY_MS, NO_TOKENS, type Sum } from "@tollbook/core/sums";

export type Unit = "day" | "week" | "month";
export const UNITS: readonly Unit[] = ["day", "week", "month"];

/** Charges that no filter of the page can tell apart. Its time is the start of its day, as if the page's zone were UTC. */
export interface Cell extends Sum {
  /** One for each of the page's keys. */
  values: readonly (string | null)[];
}

/** A session that is listed. Its cells have its place in the list as their session. */
export interface Session {
  /** The start of its id. */
  id: string;
  /** In minutes on the clock of the page's zone. */
  startMinute: number;
  minutes: number;
  /** `explain`'s kinds and causes, by their places in `splitNames`, in millionths of a dollar. */
  split: readonly (readonly [name: number, micros: number])[];
}

/** What holds for the whole page, whatever is picked. */
export interface Preface {
  /** Those of `Cell.values`. */
  keys: string[];
  labelNames: string[];
  /** The keys of each table. */
  tables: string[][];
  timeZone: string;
  /** What the page was limited to, and what changes its figures. */
  conditions: string[];
  /** What was merged to keep the page small. */
  coarsenings: string[];
  finestUnit: Unit;
  files: { read: number; failed: number };
  problems: string[];
  splitNames: string[];
}

export interface PageData extends Preface {
  cells: Cell[];
  sessions: Session[];
  /** How many there are, listed or not. */
  sessionCount: number;
}

/** Numbers go column by column, which compresses to half of what rows would. */
export interface Written extends Omit<PageData, "cells" | "sessions"> {
  traits: Traits[];
  names: (string | null)[];
  cells: number[][];
  sessions: { ids: string[]; startMinutes: number[]; minutes: number[]; splitNames: number[][]; micros: number[] };
}

/** All of a cell that is not an amount, a time or a value of a key. Cells are merged only if these are equal. */
type Traits = Pick<
  Sum,
  "harness" | "model" | "replay" | "pricingVersion" | "basis" | "unpriced" | "priceNote" | "fileDated"
> & {
  kind: Sum["usage"]["kind"];
  isReported: boolean;
  gap: { reason: NonNullable<Sum["shortfall"]>["reason"]; boundsCost: boolean; boundsTokens: boolean } | null;
};

export function traitsOf(sum: Sum): Traits {
  const { harness, model, replay, pricingVersion, basis, unpriced, priceNote, fileDated, shortfall } = sum;
  return {
    ...{ harness, model, replay, pricingVersion, basis, unpriced, priceNote, fileDated },
    kind: sum.usage.kind,
    isReported: sum.reported !== null,
    gap: shortfall
      ? { reason: shortfall.reason, boundsCost: shortfall.picos !== null, boundsTokens: shortfall.tokens !== null }
      : null,
  };
}

/** Gives each distinct value a place in a list. */
export function lister<T>(list: T[]): (value: T) => number {
  const places = new Map<unknown, number>();
  return (value) => {
    const key = typeof value === "object" && value ? JSON.stringify(value) : value;
    if (!places.has(key)) places.set(key, list.push(value) - 1);
    return places.get(key) as number;
  };
}

const steps = (numbers: readonly number[]): number[] => numbers.map((each, at) => each - (numbers[at - 1] ?? 0));

function unstepped(differences: readonly number[]): number[] {
  let number = 0;
  return differences.map((step) => {
    number += step;
    return number;
  });
}

export function written({ cells, sessions, ...rest }: PageData): Written {
  const [traits, names]: [Traits[], (string | null)[]] = [[], []];
  const [traitsAt, nameAt] = [lister(traits), lister(names)];
  const column = (read: (cell: Cell) => number): number[] => cells.map(read);
  return {
    ...rest,
    traits,
    names,
    cells: [
      steps(column(({ usage }) => Number(usage.session ?? -1))),
      steps(column(({ usage }) => usage.timeMs / DAY_MS)),
      column((cell) => traitsAt(traitsOf(cell))),
      column(({ count }) => count),
      ...(["input", "cacheRead", "cacheWrite", "output"] as const).map((kind) =>
        column(({ usage }) => usage.tokens[kind]),
      ),
      column(({ known }) => known),
      column(({ known, reported }) => known - (reported ?? known)),
      column(({ unpricedTokens }) => unpricedTokens),
      column(({ shortfall }) => shortfall?.picos ?? 0),
      column(({ shortfall }) => shortfall?.tokens ?? 0),
      ...rest.keys.map((_, at) => column(({ values }) => nameAt(values[at] ?? null))),
    ],
    sessions: {
      ids: sessions.map(({ id }) => id),
      startMinutes: steps(sessions.map(({ startMinute }) => startMinute)),
      minutes: sessions.map(({ minutes }) => minutes),
      splitNames: sessions.map(({ split }) => split.map(([name]) => name)),
      micros: sessions.flatMap(({ split }) => split.map(([, micros]) => micros)),
    },
  };
}

export function readBack({ traits, names, cells: columns, sessions, ...rest }: Written): PageData {
  const [places = [], days = []] = columns.slice(0, 2).map(unstepped);
  const cells = places.map((place, row): Cell => {
    let next = 2;
    const take = (): number => columns[next++]?.[row] as number;
    const own = traits[take()] as Traits;
    const count = take();
    const tokens = { ...NO_TOKENS, input: take(), cacheRead: take(), cacheWrite: take(), output: take() };
    const [known, unreported, unpricedTokens, morePicos, moreTokens] = [take(), take(), take(), take(), take()];
    const { gap } = own;
    const timeMs = (days[row] as number) * DAY_MS;
    return {
      usage: {
        kind: own.kind,
        id: `cell ${row}`,
        session: place < 0 ? null : String(place),
        timeMs,
        tokens,
      } as Sum["usage"],
      harness: own.harness,
      model: own.model,
      labels: NO_LABELS,
      replay: own.replay,
      count,
      lastMs: timeMs,
      pricingVersion: own.pricingVersion,
      unpriced: own.unpriced,
      estimated: null,
      reported: own.isReported ? known - unreported : null,
      known,
      basis: own.basis,
      priceNote: own.priceNote,
      unpricedTokens,
      shortfall: gap
        ? { reason: gap.reason, picos: gap.boundsCost ? morePicos : null, tokens: gap.boundsTokens ? moreTokens : null }
        : undefined,
      fileDated: own.fileDated,
      values: rest.keys.map(() => names[take()] ?? null),
    };
  });
  const startMinutes = unstepped(sessions.startMinutes);
  let at = 0;
  return {
    ...rest,
    cells,
    sessions: sessions.ids.map((id, place) => ({
      id,
      startMinute: startMinutes[place] as number,
      minutes: sessions.minutes[place] as number,
      split: (sessions.splitNames[place] ?? []).map((name) => [name, sessions.micros[at++] as number] as const),
    })),
  };
}

const NO_LABELS: ReadonlyMap<string, string> = new Map();
