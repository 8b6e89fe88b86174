import type { Summary } from "@tollbook/core";

/** `toLocaleString` would take 20 ms to start. */
export const grouped = (digits: string | number): string =>
  String(digits).replace(/^\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ","));

/** 950, 12.3K, 1.2M. */
export function shortCount(count: number): string {
  let scaled = count;
  let unit = 0;
  for (; scaled >= 999.5 && unit < 4; unit++) scaled /= 1000;
  return unit === 0 ? String(count) : `${scaled.toFixed(scaled < 99.95 ? 1 : 0)}${"KMBT"[unit - 1]}`;
}

/** Cents, or more decimals where cents would show a spend as nothing. */
export const dollars = (usd: number): string =>
  `$${grouped(usd.toFixed(usd === 0 || usd >= 0.01 ? 2 : usd >= 0.0001 ? 4 : 6))}`;

export const NO_VALUE = "(none)";

/** `$4.20` is reported, `~$4.20 (est.)` has an estimate in it, and `≥` says that the true figure may be higher. */
export function costText(summary: Summary): string {
  const { records, replayed, costUsd, knownUsd, reportedUsd, basis, lowerBound } = summary;
  if (records === 0) return lowerBound ? "unmeasured" : replayed > 0 ? "replayed" : dollars(0);
  if (costUsd === null && knownUsd === 0) return "no price";
  const estimated = basis === "unknown" ? knownUsd !== reportedUsd : basis !== "reported";
  return `${lowerBound || costUsd === null ? "≥" : ""}${estimated ? `~${dollars(knownUsd)} (est.)` : dollars(knownUsd)}`;
}

export const shortCost = (summary: Summary): string => costText(summary).replace(" (est.)", "");

/** A number as a spreadsheet or a database reads it: never with an exponent. */
export const decimal = (value: number): string =>
  value === 0 || value >= 1e-6 ? String(value) : value.toFixed(12).replace(/\.?0+$/, "");

export function durationText(durationMs: number): string {
  const minutes = durationMs / 60_000;
  if (minutes < 2) return `${Math.round(durationMs / 1000)} s`;
  return minutes < 120 ? `${Math.round(minutes)} min` : `${Math.round(minutes / 60)} h`;
}

export const titleOf = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1);
