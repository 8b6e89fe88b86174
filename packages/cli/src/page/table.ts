/* A table whose rows can be sorted, searched and picked. Only the rows that are shown are summed up in full. */
import { type Group, type Summary, sortedByValues } from "@tollbook/core/sums";
import { costText, grouped } from "../output/figures.js";
import { htmlText } from "../output/text.js";
import { type Explorer, FIRST_ROWS, type TableState, type Value } from "./explorer.js";
import { amountOf, button, countedOf, hasNoCeiling, pressed, shareBar, tokensText } from "./markup.js";

const MORE_ROWS = 100;
/** A browser lays out so many rows in about a second. */
const MOST_AT_ONCE = 3000;

export interface Table {
  name: string;
  title: string;
  /** The heading of the first column. */
  heading: string;
  /** The filters that a row sets. */
  filters: readonly string[];
  groups: readonly Group[];
  /** Whether the first column is what rows are sorted by at first. */
  isChronological?: boolean;
  countsSessions: boolean;
  /** What a row is sorted by name by. */
  nameOf(group: Group): readonly Value[];
  /** Whether a row has a word, in lower case. */
  holds(group: Group, word: string): boolean;
  /** Markup for the first cell. */
  label(group: Group): string;
  /** Markup that follows a picked row. */
  detail?(group: Group): string;
}

/** Ranking many rows is the slow part of a click, and the same rows come back whenever a filter is removed. */
const ranked = new WeakMap<readonly Group[], { order: string; rows: Group[]; unbounded: number }>();

function rankedRows(table: Table, state: TableState, explorer: Explorer): { rows: Group[]; unbounded: number } {
  const { sort, descending, ranksKnown } = state;
  const byTokens = sort === "tokens" || (sort === "amount" && explorer.measure === "tokens");
  const order = [sort, descending, ranksKnown, byTokens].join();
  const known = ranked.get(table.groups);
  if (known?.order === order) return known;
  const direction = descending ? -1 : 1;
  let rows: Group[];
  let unbounded = 0;
  if (sort === "name") rows = sortedByValues(table.groups, table.nameOf, direction);
  else {
    const sized = table.groups.map((group) => {
      const { tally } = group;
      const isUnbounded = sort !== "sessions" && !byTokens && tally.atMostPicos === null;
      unbounded += Number(isUnbounded);
      const size = sort === "sessions" ? tally.sessions : byTokens ? tally.tokens : Number(tally.knownPicos);
      return { group, size, doubt: Number(isUnbounded && !ranksKnown) };
    });
    sized.sort(
      (a, b) => direction * (a.doubt - b.doubt || a.size - b.size || a.group.tally.tokens - b.group.tally.tokens),
    );
    rows = sized.map(({ group }) => group);
  }
  ranked.set(table.groups, { order, rows, unbounded });
  return { rows, unbounded };
}

function rowView(table: Table, group: Group, whole: number, explorer: Explorer): string {
  const { measure, data } = explorer;
  const summary = group.tally.summary();
  const pick = table.filters.map((filter, at): [string, Value] => [filter, group.values[at] ?? null]);
  const isPicked = explorer.isPicked(pick);
  const figure = (value: number | null, text: string, kind: string): string =>
    `<td class="figure ${kind}" data-value="${value ?? ""}">${text}</td>`;
  const amount = amountOf(summary, measure);
  const share = amount === 0 && hasNoCeiling(summary, measure) ? "unknown" : shareBar(amount / (whole || 1));
  const state = table.detail ? ` aria-expanded="${isPicked}"` : pressed(isPicked);
  const sessions = `${data.coarsenings.length > 0 ? "≥" : ""}${grouped(summary.sessions)}`;
  const row = `<tr${isPicked ? ' class="picked"' : ""}><th scope="row">${button(`${table.name} ${JSON.stringify(group.values)}`, { pick }, table.label(group), state)}</th>${
    table.countsSessions ? figure(summary.sessions, sessions, "sessions") : ""
  }${figure(summary.tokens.total, tokensText(summary), "tokens")}${figure(summary.knownUsd, costText(summary), "cost")}<td class="figure share">${share}</td></tr>`;
  return isPicked && table.detail ? `${row}<tr class="detail"><td colspan="4">${table.detail(group)}</td></tr>` : row;
}

function headView(table: Table, state: TableState, { measure }: Explorer, total: Summary): string {
  const current = state.sort === "amount" ? measure : state.sort;
  const heading = (sort: string, title: string): string => {
    const sorted = current === sort ? ` aria-sort="${state.descending ? "descending" : "ascending"}"` : "";
    return `<th scope="col" class="${sort === "name" ? "" : `figure ${sort}`}"${sorted}>${button(`${table.name} sort ${sort}`, { table: table.name, sort }, htmlText(title))}</th>`;
  };
  const share = `Share of ${hasNoCeiling(total, measure) ? "known " : ""}${measure}`;
  return `<tr>${heading("name", table.heading)}${table.countsSessions ? heading("sessions", "Sessions") : ""}${heading("tokens", "Tokens")}${heading("cost", "Cost")}<th scope="col" class="figure share">${share}</th></tr>`;
}

function footView({ name, groups }: Table, state: TableState, shown: number, found: number, unbounded: number): string {
  const rows = (id: string, count: number, text: string): string =>
    button(`${name} ${id}`, { table: name, rows: count }, text, ' class="plain"');
  const left = found - shown;
  const parts = [
    (left > 0 || found < groups.length) &&
      `<span>Showing ${grouped(shown)} of ${countedOf(found, state.search ? "matching row" : "row")}.</span>`,
    left > MORE_ROWS && rows("more", shown + MORE_ROWS, `Show ${MORE_ROWS} more`),
    left > 0 && found <= MOST_AT_ONCE && rows("all", MOST_AT_ONCE, "Show all"),
    shown > FIRST_ROWS + 1 && rows("fewer", FIRST_ROWS, "Show fewer"),
    unbounded > 0 &&
      unbounded < groups.length &&
      `<span>The cost of ${countedOf(unbounded, "row")} has no known ceiling, and is ranked ${state.ranksKnown ? "by what is known" : "as the highest"}.</span> ${button(`${name} rank`, { table: name, turn: "ranksKnown" }, state.ranksKnown ? "Rank as the highest" : "Rank by what is known", ' class="plain"')}`,
  ].filter(Boolean);
  return parts.length > 0 ? `<p class="note more">${parts.join(" ")}</p>` : "";
}

export function tableView(table: Table, explorer: Explorer): string {
  const state = explorer.table(table.name, table.isChronological ? "name" : "amount");
  const { rows, unbounded } = rankedRows(table, state, explorer);
  const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = words.length === 0 ? rows : rows.filter((group) => words.every((word) => table.holds(group, word)));
  const shown = found.slice(0, state.rows);
  const wanted = table.filters.map((filter) => explorer.filters.get(filter));
  const picked = wanted.includes(undefined)
    ? undefined
    : rows.find(({ values }) => wanted.every((value, at) => value === values[at]));
  if (picked && words.length === 0 && !shown.includes(picked)) shown.push(picked);
  const total = explorer.groups([], table.filters)[0]?.tally.summary() ?? explorer.total;
  const whole = amountOf(total, explorer.measure);
  const search =
    table.groups.length > FIRST_ROWS || state.search
      ? `<input type="search" data-id="${htmlText(table.name)} search" data-search="${htmlText(table.name)}" value="${htmlText(state.search)}" placeholder="Search" aria-label="Search: ${htmlText(table.title)}">`
      : "";
  return `<section data-by="${htmlText(table.name)}"><header><h2>${htmlText(table.title)}</h2>${search}</header><div class="rows"><table><thead>${headView(table, state, explorer, total)}</thead><tbody>${shown.map((group) => rowView(table, group, whole, explorer)).join("\n")}</tbody></table>${footView(table, state, shown.length, found.length, unbounded)}</div></section>`;
}
