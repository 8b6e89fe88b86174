/* Spend over time. Each bar is a button that says its figure, so a keyboard and a screen reader reach it too. */
import { Calendar, DAY_MS, type Group, groupBy, type Summary, Tally } from "@tollbook/core/sums";
import { dollars, NO_VALUE, shortCount } from "../output/figures.js";
import { htmlText } from "../output/text.js";
import { UNITS } from "./data.js";
import type { Explorer, Value } from "./explorer.js";
import { amountOf, amountText, button, hasNoCeiling, pressed } from "./markup.js";

/** More colours cannot be told apart. The styles have one for each. */
const LAST_COLOUR = 7;

interface Series {
  name: string;
  values: Value[];
  colour: number;
}

/** Every period from the first to the last, so that one with no usage keeps its place. */
function periodsOf(periods: readonly string[], { unit }: Explorer): string[] {
  const sorted = periods.toSorted();
  const keyOf = new Calendar("UTC").keyer(unit);
  const all = new Set<string>();
  for (let timeMs = Date.parse(sorted[0] ?? ""); timeMs <= Date.parse(sorted.at(-1) ?? ""); timeMs += DAY_MS)
    all.add(keyOf(timeMs));
  return [...all];
}

/** The values of the key that is at a place in the groups' values, the largest first. */
function rankedValues(groups: readonly Group[], place: number, { measure }: Explorer): Value[] {
  const sizeOf = (own: Group[]): number =>
    own.reduce((sum, { tally }) => sum + (measure === "cost" ? Number(tally.knownPicos) : tally.tokens), 0);
  return Array.from(
    groupBy(groups, ({ values }) => values[place] ?? null),
    ([value, own]) => ({ value, size: sizeOf(own) }),
  )
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .map(({ value }) => value);
}

/** The page's largest values keep their colours, whatever is picked. The last colour is for the rest. */
function seriesOf(groups: readonly Group[], explorer: Explorer): Series[] {
  const values = rankedValues(groups, 1, explorer);
  const rest = values.splice(LAST_COLOUR);
  const unfiltered = explorer.groups([explorer.filterOf(explorer.stack)], [...explorer.filters.keys()]);
  const usual = rankedValues(unfiltered, 0, explorer).slice(0, LAST_COLOUR);
  const free = [...usual.keys()].filter((colour) => !values.includes(usual[colour] ?? null));
  const series = values.map((value) => ({
    name: value ?? NO_VALUE,
    values: [value],
    colour: usual.includes(value) ? usual.indexOf(value) : (free.shift() as number),
  }));
  const name = rest.length > 1 ? `${rest.length} others` : (rest[0] ?? NO_VALUE);
  return rest.length > 0 ? [...series, { name, values: rest, colour: LAST_COLOUR }] : series;
}

function summed(groups: readonly Group[]): Summary {
  const tally = new Tally();
  for (const group of groups) tally.addTally(group.tally);
  return tally.summary();
}

/** A round number that is at least as large. */
function axisTop(largest: number): number {
  const power = 10 ** Math.floor(Math.log10(largest || 1));
  return ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].find((step) => step * power >= largest) as number) * power;
}

function barView(
  groups: readonly Group[],
  total: Summary,
  series: readonly Series[],
  top: number,
  { measure }: Explorer,
): string {
  const percent = (amount: number): string => `${((100 * amount) / top).toFixed(2)}%`;
  let base = 0;
  const rectangle = (kind: string, from: number, size: number): string =>
    size > 0 ? `<rect class="${kind}" y="${percent(top - from - size)}" width="100%" height="${percent(size)}"/>` : "";
  const parts = series.map(({ values, colour }) => {
    const own = groups.filter((group) => values.includes(group.values[1] ?? null));
    if (own.length === 0) return "";
    const summary = summed(own);
    const amount = amountOf(summary, measure);
    const reported = measure === "cost" ? (summary.reportedUsd ?? 0) : amount;
    const drawn =
      rectangle(`series-${colour}`, base, amount) + rectangle("estimate", base + reported, amount - reported - 1e-6);
    base += amount;
    return drawn;
  });
  const rest = hasNoCeiling(total, measure) ? rectangle("unknown", base, top - base) : "";
  return `<svg aria-hidden="true">${parts.join("")}${rest}</svg>`;
}

function choices(name: "unit" | "stack", values: readonly string[], explorer: Explorer): string {
  const title = name === "unit" ? "By" : "Colour";
  const each = values.map((value) =>
    button(`${name} ${value}`, { set: name, to: value }, htmlText(value), pressed(explorer[name] === value)),
  );
  return `<div class="choices" role="group" aria-label="${title}"><span>${title}</span>${each.join("")}</div>`;
}

function legendView(series: readonly Series[], totals: readonly Summary[], explorer: Explorer): string {
  const { measure } = explorer;
  const filter = explorer.filterOf(explorer.stack);
  const key = (kind: string, text: string, under = ""): string =>
    `<svg aria-hidden="true">${under && `<rect class="${under}" width="100%" height="100%"/>`}<rect class="${kind}" width="100%" height="100%"/></svg>${htmlText(text)}`;
  const keys = [
    ...series.map(({ name, values, colour }) => {
      const pick: [string, Value][] = [[filter, values[0] ?? null]];
      return values.length > 1
        ? key(`series-${colour}`, name)
        : button(`legend ${name}`, { pick }, key(`series-${colour}`, name), pressed(explorer.isPicked(pick)));
    }),
    measure === "cost" &&
      totals.some(({ knownUsd, reportedUsd }) => knownUsd > (reportedUsd ?? 0)) &&
      key("estimate", "hatched: estimated", `series-${LAST_COLOUR}`),
    totals.some((total) => hasNoCeiling(total, measure)) && key("unknown", "dotted: more, of unknown size"),
  ];
  return `<ul class="legend">${keys.flatMap((each) => (each ? `<li>${each}</li>` : [])).join("")}</ul>`;
}

const PATTERNS = `<svg class="unseen" aria-hidden="true"><defs><pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="1.6" height="5"/></pattern><pattern id="dots" width="4" height="4" patternUnits="userSpaceOnUse"><circle cx="2" cy="2" r="0.7"/></pattern></defs></svg>`;

export function chartView(explorer: Explorer): string {
  const { unit, measure, stack, data } = explorer;
  const groups = explorer.groups([unit, explorer.filterOf(stack)], [unit]);
  const byPeriod = groupBy(groups, ({ values }) => values[0] as string);
  const periods = periodsOf([...byPeriod.keys()], explorer);
  const totals = periods.map((period) => summed(byPeriod.get(period) ?? []));
  const series = seriesOf(groups, explorer);
  // There is room above the tallest bar to show that it is not all.
  const top = axisTop(1.05 * totals.reduce((most, total) => Math.max(most, amountOf(total, measure)), 0));
  const focusable = periods.find((period) => explorer.isPicked([[unit, period]])) ?? periods.at(-1);
  const bars = periods.map((period, at) => {
    const total = totals[at] as Summary;
    const says = htmlText(`${unit === "week" ? "Week of " : ""}${period}: ${amountText(total, measure)}`);
    const attributes = `${pressed(explorer.isPicked([[unit, period]]))} tabindex="${period === focusable ? 0 : -1}" aria-label="${says}" data-value="${amountOf(total, measure)}"`;
    return button(
      `bar ${period}`,
      { pick: [[unit, period]] },
      barView(byPeriod.get(period) ?? [], total, series, top, explorer),
      attributes,
    );
  });
  const ticks = [top, top / 2, 0].map((amount) =>
    measure === "cost" ? dollars(amount).replace(/\.00$/, "") : shortCount(amount),
  );
  const labels = periods.length <= 3 ? periods : [periods[0], periods[(periods.length - 1) >> 1], periods.at(-1)];
  const spans = (texts: readonly (string | undefined)[]): string =>
    texts.map((text) => `<span>${text}</span>`).join("");
  const title = `${measure === "cost" ? "Cost" : "Tokens"} by ${unit}`;
  return `<section id="chart"><header><h2>${title}</h2>${choices("unit", UNITS.slice(UNITS.indexOf(data.finestUnit)), explorer)}${choices("stack", ["model", "harness", "project", ...data.labelNames], explorer)}</header>
${PATTERNS}<p class="note" id="readout">Point at a bar for its figure, and pick it to narrow the page. The arrow keys move between bars.</p>
<div class="plot"><div class="ticks" aria-hidden="true">${spans(ticks)}</div><div class="bars${explorer.filters.has(unit) ? " narrowed" : ""}" role="toolbar" aria-label="${title}">${bars.join("")}</div><div class="periods${periods.length <= 3 ? " few" : ""}" aria-hidden="true">${spans(labels)}</div></div>
${legendView(series, totals, explorer)}</section>`;
}
