import { Calendar, DAY_MS, groupBy, type Report } from "@tollbook/core";
import type { ChartData } from "./chart-data.js";
import { NO_VALUE } from "./figures.js";
import { printable } from "./text.js";

/** Beyond so many, neither bars nor colours can be told apart. */
const MOST_BARS = 130;
const MOST_SERIES = 8;

/** `byModel` and `byHarness` are grouped by day first. Days with no usage keep their place on the axis. */
export function chartData(byModel: Report, byHarness: Report): ChartData {
  const dayMs = (day: string | null | undefined): number => Date.parse(day ?? "");
  const [firstMs, lastMs] = [dayMs(byModel.rows[0]?.key.day), dayMs(byModel.rows.at(-1)?.key.day)];
  const days = (lastMs - firstMs) / DAY_MS + 1;
  const unit = days > MOST_BARS * 7 ? "month" : days > MOST_BARS ? "week" : "day";
  const periodOf = new Calendar("UTC").keyer(unit);
  const places = new Map<string, number>();
  for (let timeMs = firstMs; timeMs <= lastMs; timeMs += DAY_MS)
    if (!places.has(periodOf(timeMs))) places.set(periodOf(timeMs), places.size);

  const stack = ({ rows, by }: Report): ChartData["stacks"]["model"] => {
    const series = [...groupBy(rows, ({ key }) => key[by[1] as string] ?? NO_VALUE)]
      .map(([name, own]) => ({ name: printable(name), own, totalUsd: own.reduce((sum, row) => sum + row.knownUsd, 0) }))
      .filter(({ totalUsd }) => totalUsd > 0)
      .sort((a, b) => b.totalUsd - a.totalUsd);
    const rest = series.length > MOST_SERIES ? series.splice(MOST_SERIES - 1) : [];
    return [
      ...series,
      ...(rest.length > 0 ? [{ name: `${rest.length} others`, own: rest.flatMap(({ own }) => own) }] : []),
    ].map(({ name, own }) => {
      const usd = Array.from(places, () => 0);
      for (const row of own) {
        const at = places.get(periodOf(dayMs(row.key.day))) as number;
        usd[at] = Math.round(((usd[at] as number) + row.knownUsd) * 1e6) / 1e6;
      }
      return { name, usd };
    });
  };
  return { unit, periods: [...places.keys()], stacks: { model: stack(byModel), harness: stack(byHarness) } };
}
