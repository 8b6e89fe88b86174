import { type BudgetResult, type Check, groupBy, type Unseen } from "@tollbook/core";
import { costText, dollars, NO_VALUE, shortCount } from "./figures.js";
import { REASONS } from "./notes.js";
import type { Terminal } from "./terminal.js";
import { counted } from "./text.js";

const UNSEEN_PRINTED = 10;

export const VERDICT_TITLES = ["Budget", "Verdict", "Cap", "Spent", "Left"];

export function budgetName({ name, key, period }: BudgetResult): string {
  return [name, period, ...Object.entries(key).map(([label, value]) => `${label}=${value ?? NO_VALUE}`)]
    .filter(Boolean)
    .join(" ");
}

/** A row for each of a budget's caps. */
export function verdictRows(result: BudgetResult): string[][] {
  const { verdict, usd, tokens, leftUsd, leftTokens, spent } = result;
  const uncertain = (isOpen: boolean, left: number | null): string => (isOpen && left ? "≤" : "");
  const caps = [
    usd !== null && [
      dollars(usd),
      costText(spent),
      uncertain(spent.lowerBound || spent.costUsd === null, leftUsd) + dollars(leftUsd ?? 0),
    ],
    tokens !== null && [
      `${shortCount(tokens)} tokens`,
      `${spent.lowerBound ? "≥" : ""}${shortCount(spent.tokens.total)}`,
      uncertain(spent.lowerBound, leftTokens) + shortCount(leftTokens ?? 0),
    ],
  ];
  return caps
    .filter((cap) => cap !== false)
    .map((cap, at) => [...(at === 0 ? [budgetName(result), verdict] : ["", ""]), ...cap]);
}

export function unseenText({ harness, session, model, reason, tokens, file }: Unseen): string {
  const what = reason === "unmeasured" ? "" : `${shortCount(tokens)} tokens${model === null ? "" : ` of ${model}`}, `;
  return `${harness} session ${session ?? NO_VALUE}: ${what}${REASONS[reason]} (${file})`;
}

/** Each once, although several budgets may be blind to it. */
export const unseenBy = (results: readonly BudgetResult[]): Unseen[] => [
  ...new Map(results.flatMap(({ unseen }) => unseen).map((each) => [unseenText(each), each])).values(),
];

export function waysOut(unseen: readonly Unseen[]): string[] {
  const nameless = unseen.find(({ reason }) => reason === "no-model");
  const unpriced = unseen.filter(({ reason }) => reason !== "unmeasured");
  const ways = [
    unpriced.some(({ reason }) => reason !== "no-model") &&
      "give the model a rate in pricing.yaml (`tollbook doctor` prints a snippet)",
    nameless && `name the launch model: --model ${nameless.harness}=ID, or model: in tollbook-run.yaml`,
    unpriced.length > 0 && "use a token cap (--max-tokens), which needs no price",
    "count what cannot be seen as nothing: --unknown allow, or unknown: allow in budgets.yaml",
  ];
  return ways.filter((way) => typeof way === "string");
}

/** What stands under the table. A line that starts with a dash is an item of the list above it. */
export function verdictNotes({ verdict, budgets, problems }: Check): string[] {
  const unseen = unseenBy(budgets.filter((result) => result.verdict === "unknown"));
  const replays = Math.max(
    0,
    ...[...groupBy(budgets, ({ name }) => name).values()].map((results) =>
      results.reduce((sum, { spent }) => sum + spent.replayed, 0),
    ),
  );
  const notes = [
    budgets.some(({ spent }) => spent.lowerBound || spent.costUsd === null) &&
      "≥ marks a lower bound: more may have been spent than the logs show or the tables price.",
    replays > 0 && `${counted(replays, "replay")} left out.`,
    problems.some(({ severity }) => severity === "error") &&
      "A log could not be read, or a path holds none, so no cap can be known to hold.",
  ].filter((note) => typeof note === "string");
  if (unseen.length > 0) {
    const more = unseen.length > UNSEEN_PRINTED ? ["- … and more; --json lists them"] : [];
    notes.push(
      "The caps cannot see:",
      ...unseen.slice(0, UNSEEN_PRINTED).map((each) => `- ${unseenText(each)}`),
      ...more,
      "Ways out:",
      ...waysOut(unseen).map((way) => `- ${way}`),
    );
  }
  return [...notes, `Verdict: ${verdict}`];
}

export function verdictTable({ budgets }: Check, terminal: Terminal): string[] {
  const { green, red, yellow } = terminal.colours;
  const paints = { within: green, reached: red, unknown: yellow };
  return terminal.table(
    VERDICT_TITLES.map((title, at) => ({ title, kind: at === 0 ? "text" : "number" })),
    budgets.flatMap((result) => verdictRows(result).map((cells) => ({ cells, paint: paints[result.verdict] }))),
  );
}

export const notesText = (notes: readonly string[], terminal: Terminal): string[] =>
  notes.flatMap((note) =>
    note.startsWith("- ")
      ? terminal.wrapped(note.slice(2), "    ").map((line, at) => (at === 0 ? `  - ${line.slice(4)}` : line))
      : terminal.wrapped(note),
  );
