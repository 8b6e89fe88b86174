/* The whole page as markup. The command writes its first state, and the page's script every later one. */
import type { Summary } from "@tollbook/core/sums";
import { costText, dollars, grouped, NO_VALUE, shortCount, titleOf } from "../output/figures.js";
import { gapNote, notesForReaders } from "../output/notes.js";
import { htmlText, someOf } from "../output/text.js";
import { chartView } from "./chart.js";
import { UNITS, type Unit } from "./data.js";
import { type Explorer, RANGE, type Value } from "./explorer.js";
import { button, countedOf, note, pressed, tokensText } from "./markup.js";
import { sessionsTable } from "./sessions-table.js";
import { type Table, tableView } from "./table.js";

function card(id: string, title: string, exact: number | null, shown: string, about: string): string {
  return `<div class="card"><dt>${title}</dt><dd id="${id}" data-value="${exact ?? ""}">${htmlText(shown)}</dd><dd class="note">${htmlText(about)}</dd></div>`;
}

function headline(total: Summary, { data, filters }: Explorer): string {
  const { tokens, knownUsd, unpriced } = total;
  const reportedUsd = total.reportedUsd ?? 0;
  const estimatedUsd = Math.round((knownUsd - reportedUsd) * 1e6) / 1e6;
  const unpricedTokens = unpriced.reduce((sum, each) => sum + each.tokens, 0);
  const unpricedModels = someOf([...new Set(unpriced.map(({ model }) => model ?? "no model"))], 1);
  const prompt = tokens.total - tokens.output;
  const cacheShare = prompt === 0 ? null : tokens.cacheRead / prompt;
  const sessions =
    filters.size === 0
      ? countedOf(data.sessionCount, "session")
      : `${data.coarsenings.length > 0 ? "at least " : ""}${countedOf(total.sessions, "session")}`;
  const cards = [
    card("cost", "Cost", total.costUsd, costText(total), sessions),
    card("reported", "Reported", reportedUsd, dollars(reportedUsd), "the harnesses' own figures"),
    card("estimated", "Estimated", estimatedUsd, `~${dollars(estimatedUsd)}`, "from tokens and rates"),
    card(
      "unpriced",
      "Unpriced tokens",
      unpricedTokens,
      shortCount(unpricedTokens),
      unpricedModels || "of those that were counted",
    ),
    card("tokens", "Tokens", tokens.total, tokensText(total), `${shortCount(tokens.output)} of them output`),
    card(
      "cache-share",
      "Read from cache",
      cacheShare,
      cacheShare === null ? "–" : `${(cacheShare * 100).toFixed(1)}%`,
      "of all input",
    ),
  ];
  return `<dl class="cards">${cards.join("")}</dl>`;
}

/** What a reader must know before trusting the figures. */
function cautions(total: Summary, { data }: Explorer): string {
  const { read, failed } = data.files;
  return [
    failed > 0 &&
      `Incomplete: ${grouped(failed)} of ${countedOf(read + failed, "log")} could not be read in full, so the figures are lower bounds.`,
    total.lowerBound && `${gapNote(total)}.`,
    ...data.conditions,
    data.coarsenings.length > 0 && `This page was coarsened to stay under 5 MB. ${data.coarsenings.join(" ")}`,
  ]
    .map((text) => note(text || "", "caution"))
    .join("");
}

function filtersView(explorer: Explorer): string {
  const { filters, data } = explorer;
  const chips = Array.from(filters, ([filter, value]) => {
    const shown = filter === "session" && value !== null ? data.sessions[Number(value)]?.id : value;
    const text = htmlText(`${titleOf(filter.replace(/^=/, ""))}: ${shown ?? NO_VALUE}`);
    return button(
      `filter ${filter}`,
      { pick: [[filter, value]] },
      `${text} <span aria-hidden="true">×</span>`,
      ` class="filter" aria-label="Remove the filter ${text}"`,
    );
  });
  const content =
    chips.length === 0
      ? '<span class="note">Pick any bar or row to narrow the rest of the page.</span>'
      : `${chips.join("")}${button("clear", { clear: true }, "Clear all", ' class="plain"')}<strong>${htmlText(costText(explorer.total))}</strong>`;
  return `<nav id="filters" class="filters" aria-label="Filters" tabindex="-1">${content}</nav>`;
}

function controls(explorer: Explorer): string {
  const dates = explorer.data.finestUnit === "month" ? [] : RANGE;
  const inputs = dates.map(
    (end) =>
      `<label>${titleOf(end)} <input type="date" data-id="${end}" data-end="${end}" value="${htmlText(explorer.filters.get(end) ?? "")}"></label>`,
  );
  const measures = (["cost", "tokens"] as const).map((to) =>
    button(`measure ${to}`, { set: "measure", to }, to, pressed(explorer.measure === to)),
  );
  return `<div class="controls">${inputs.join("")}<div class="choices" role="group" aria-label="Compare"><span>Compare</span>${measures.join("")}</div></div>`;
}

function breakdown(keys: readonly string[], explorer: Explorer): Table {
  const filters = keys.map((key) => explorer.filterOf(key));
  const { sessions } = explorer.data;
  const namesOf = ({ values }: { values: readonly Value[] }): string[] =>
    values.map((value, at) =>
      value === null ? NO_VALUE : keys[at] === "session" ? (sessions[Number(value)]?.id as string) : value,
    );
  return {
    name: keys.join(),
    title: `By ${keys.join(" and ")}`,
    heading: titleOf(keys.join(" · ")),
    filters,
    groups: explorer.groups(filters),
    isChronological: keys.length === 1 && UNITS.includes(keys[0] as Unit),
    countsSessions: !keys.includes("session"),
    nameOf: ({ values }) => values,
    holds: (group, word) => namesOf(group).some((name) => name.toLowerCase().includes(word)),
    label: (group) => htmlText(namesOf(group).join(" · ")),
  };
}

/** One table alone, for a search in it. */
export const sectionView = (name: string, explorer: Explorer): string =>
  tableView(name === "session" ? sessionsTable(explorer) : breakdown(name.split(","), explorer), explorer);

export function pageView(explorer: Explorer): string {
  const { data, total, unit } = explorer;
  const whole = explorer.groups([], [...explorer.filters.keys()])[0]?.tally.summary();
  const length = data.finestUnit === "month" ? "2027-01".length : "2027-01-31".length;
  const span = [...new Set([whole?.first, whole?.last].flatMap((time) => time?.slice(0, length) ?? []))].join(" to ");
  const tables = [...data.tables.map((keys) => keys.join()), unit].map((name) => sectionView(name, explorer));
  const notes = [...notesForReaders(total), ...data.problems];
  return `<header><div><h1>Agent spend</h1>${note(`${span || "No usage was found"}, in the time zone ${data.timeZone}`)}</div>${controls(explorer)}</header>
${filtersView(explorer)}
${headline(total, explorer)}
${cautions(total, explorer)}
${chartView(explorer)}
<div class="breakdowns">${tables.join("\n")}</div>
${sectionView("session", explorer)}
<footer>${notes.map((text) => note(text)).join("")}</footer>`;
}
