/* The small pieces that every part of a page is made of. All text goes through `htmlText`. */
import type { Summary } from "@tollbook/core/sums";
import { costText, grouped, shortCount } from "../output/figures.js";
import { htmlText } from "../output/text.js";
import type { Measure, Value } from "./explorer.js";

/** What a control does. */
export type Action =
  | { pick: [filter: string, value: Value][] }
  | { clear: true }
  | { set: "unit" | "measure" | "stack"; to: string }
  | { table: string; sort: string }
  | { table: string; rows: number }
  | { table: string; turn: "ranksKnown" };

/** `id` finds the control again once the page has been drawn anew. `content` is markup. */
export function button(id: string, action: Action, content: string, attributes = ""): string {
  return `<button type="button" data-id="${htmlText(id)}" data-action="${htmlText(JSON.stringify(action))}"${attributes}>${content}</button>`;
}

export const pressed = (isPressed: boolean): string => ` aria-pressed="${isPressed}"`;

export const note = (text: string, kind = "note"): string => (text ? `<p class="${kind}">${htmlText(text)}</p>` : "");

/** Tokens, marked as a lower bound where some were not logged. */
export function tokensText({ tokens, atMostTokens, records }: Summary): string {
  if (atMostTokens === tokens.total) return shortCount(tokens.total);
  return records === 0 ? "unmeasured" : `≥${shortCount(tokens.total)}`;
}

export const amountText = (summary: Summary, measure: Measure): string =>
  measure === "cost" ? costText(summary) : tokensText(summary);

export const amountOf = ({ knownUsd, tokens }: Summary, measure: Measure): number =>
  measure === "cost" ? knownUsd : tokens.total;

/** Whether the true amount may be any larger. */
export const hasNoCeiling = ({ atMostUsd, atMostTokens }: Summary, measure: Measure): boolean =>
  (measure === "cost" ? atMostUsd : atMostTokens) === null;

export const countedOf = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export function shareBar(share: number): string {
  const text = share > 0 && share < 0.005 ? "&lt;1%" : `${Math.round(100 * share)}%`;
  return `<progress aria-hidden="true" value="${share.toFixed(4)}"></progress> <span>${text}</span>`;
}
