/* Turns what was spent into the cells and sessions of a page. */
import type { Spend } from "@tollbook/core";
import { addToSum, type Calendar, hasRoomFor, obtain, type Sum, shortIdsOf, sumsOf } from "@tollbook/core/sums";
import { type Cell, lister, type PageData, type Session, traitsOf } from "./data.js";

const MINUTE_MS = 60_000;

/** A copy that can be added to. */
export const copyOf = (cell: Cell, usage: Partial<Sum["usage"]> = {}): Cell => ({
  ...cell,
  usage: { ...cell.usage, tokens: { ...cell.usage.tokens }, ...usage },
  shortfall: cell.shortfall && { ...cell.shortfall },
});

/** Adds up the cells that are alike, into the first of each kind. Replays stay apart, since they are counted by their ids. */
export function merged(cells: readonly Cell[]): Cell[] {
  const alike = new Map<string, Cell[]>();
  for (const cell of cells) {
    const { session, timeMs, id } = cell.usage;
    const key = JSON.stringify([session, timeMs, cell.values, traitsOf(cell), cell.replay && session === null && id]);
    const own = obtain(alike, key, () => []);
    const last = own.at(-1);
    if (last && hasRoomFor(last, cell)) addToSum(last, cell);
    else own.push(cell);
  }
  return [...alike.values()].flat();
}

export function cellsOf(
  spend: Spend,
  keys: readonly string[],
  calendar: Calendar,
): Pick<PageData, "cells" | "sessions" | "sessionCount" | "splitNames"> {
  const readers = keys.map((key) => spend.readerOf(key));
  const [dayOf, slotOf] = [calendar.keyer("day"), calendar.keyer(keys.includes("hour") ? "hour" : "day")];
  const minuteOf = (time: string | null): number => Date.parse(`${calendar.minuteOf(time as string)}Z`) / MINUTE_MS;
  const splitNames: string[] = [];
  const splitAt = lister(splitNames);
  const listed: { session: Session; cells: Cell[] }[] = [];
  const sessionless: Cell[] = [];
  let sessionCount = 0;
  for (const { session: id, charges, explanation } of spend.explainSessions()) {
    const cells = merged(
      sumsOf(charges, slotOf)
        .flat()
        .map((sum): Cell => {
          const values = readers.map((read) => read(sum));
          sum.usage.timeMs = Date.parse(dayOf(sum.usage.timeMs));
          // An id would keep all of its batch's text in memory.
          if (!sum.replay) sum.usage.id = "";
          // A page shows how much of the cost was reported, so a figure that lost to an estimate is left out.
          return Object.assign(sum, { values, reported: sum.basis === "estimated" ? null : sum.reported });
        }),
    );
    if (id === null) {
      for (const cell of cells) sessionless.push(cell);
      continue;
    }
    const { total, kinds, causes } = explanation;
    sessionCount += total.sessions;
    const [first, last] = [total.first, total.last].map((time) =>
      time ? minuteOf(time) : (cells[0] as Cell).usage.timeMs / MINUTE_MS,
    ) as [number, number];
    const split = [
      ...Object.entries(kinds),
      ...Object.entries(causes).map(([cause, { costUsd }]) => [cause, costUsd] as const),
    ]
      .filter(([, usd]) => usd > 0)
      .map(([name, usd]) => [splitAt(name), Math.round(usd * 1e6)] as const);
    listed.push({ session: { id, startMinute: first, minutes: last - first, split }, cells });
  }
  listed.sort((a, b) => a.session.startMinute - b.session.startMinute);
  const shortIds = shortIdsOf(listed.map(({ session }) => session.id));
  listed.forEach(({ session, cells }, place) => {
    session.id = shortIds.get(session.id) as string;
    for (const { usage } of cells) usage.session = String(place);
  });
  const cells = [...listed.flatMap((each) => each.cells), ...merged(sessionless)];
  return { cells, sessions: listed.map(({ session }) => session), sessionCount, splitNames };
}
