/* Facts that neither source has, or that one has wrong. Each says what it rests on. */
import type { Period, Rates } from "../../packages/core/src/price/table.js";
import { type SourceRow, tidy } from "./source.js";

/** The day on which the facts below were last checked, and the table's version. */
export const CHECKED_ON = "2027-01-02";

/** A model's own changes, as a function of the periods that its source gives. */
const HISTORY: Record<string, (periods: Period[]) => Period[]> = {
  // The cut of 21 August was a promotion. Resellers and gateways are back at the first price; neither source is.
  "gpt-5.6-sol": (periods) => [...periods, { ...periods[0], from: "2026-12-01" }],
  // Third parties date the halving of cache reads. The sources show only the price after it.
  "claude-sonnet-5-5": ([now]) => [
    { ...now, cacheReadPerMTok: 0.2 },
    { ...now, from: "2026-10-07" },
  ],
  // Third parties: half price until the end of November.
  "gemini-4-carbon": ([now]) => [
    { ...now, inputPerMTok: 2, cacheReadPerMTok: 0.1, outputPerMTok: 10 },
    { ...now, from: "2026-12-01", inputPerMTok: 4, cacheReadPerMTok: 0.2, outputPerMTok: 20 },
  ],
  // It opened at the full price, and genai-prices runs the promotion back to the start. The day is that of its own edit, and unverified.
  "gemini-3.6-flash": ([promotion, ...later]) => [
    { ...promotion, inputPerMTok: 1.5, cacheReadPerMTok: 0.15, outputPerMTok: 7.5 },
    { ...promotion, from: "2026-08-13" },
    ...later,
  ],
  // OpenAI's pages: the ultrafast tier is introduced at half its later multiplier.
  "gpt-6.2-sol": ([now]) => [
    { ...now, serviceTiers: { ultrafast: 3 } },
    { ...now, from: "2027-03-01", serviceTiers: { ultrafast: 6 } },
  ],
};

const SERVICE_TIERS: [ids: string[], multipliers: Record<string, number>][] = [
  // From the vendors' pages.
  [["claude-opus-4-8", "claude-opus-5"], { fast: 2 }],
  [["gpt-6.2-sol"], { batch: 0.5, priority: 2, fast: 2 }],
  // From third parties.
  [["claude-opus-5-5", "claude-fable-5-2"], { fast: 2 }],
  [["claude-opus-5-6", "claude-sonnet-5-6", "claude-fable-5-2"], { batch: 0.5 }],
  [["gpt-6.1-terra", "gpt-6.2-astra", "gpt-6.3-astra"], { priority: 2, fast: 2 }],
  [["gemini-3.8-flash", "gemini-4-argon", "gemini-helium"], { batch: 0.5, flex: 0.5, priority: 1.8 }],
];

/** Names that logs use for a row. */
export const ALIASES: Record<string, string> = {
  "claude-3-opus": "claude-3-opus-latest",
  "claude-3-5-haiku": "claude-3-5-haiku-latest",
  "claude-3-7-sonnet": "claude-3-7-sonnet-latest",
  "claude-opus-4": "claude-opus-4-0",
  "claude-sonnet-4": "claude-sonnet-4-0",
  "codex-mini-latest": "codex-mini",
};

/** As a multiple of the input rate: an hour at Anthropic, twelve at OpenAI. Both from the vendors' pages, as is the fee. */
const LONG_WRITE: Partial<Record<SourceRow["vendor"], number>> = { anthropic: 2, openai: 2.5 };
const SEARCH_FEE_PER_1000 = 10;
const REGIONAL_PREMIUM = 1.1;

function generationOf(id: string): number {
  const [, major = "0", minor = "0"] = /(\d+)(?:[.-](\d)(?!\d))?/.exec(id) ?? [];
  return Number(`${major}.${minor}`);
}

/** The vendors' pages: regional endpoints cost more from Claude 4.5 and GPT-5.4 on, and US-only inference from Claude 4.6 on. */
function regionsOf({ id, vendor }: SourceRow): Pick<Period, "regions"> {
  const premiumFrom = (generation: number): number => (generationOf(id) >= generation ? REGIONAL_PREMIUM : 1);
  if (vendor === "anthropic") return { regions: { us: premiumFrom(4.6), regional: premiumFrom(4.5) } };
  return vendor === "openai" ? { regions: { regional: premiumFrom(5.4) } } : {};
}

export function applyOverlay(row: SourceRow, hasFees: boolean): Period[] {
  const longWrite = LONG_WRITE[row.vendor];
  const withLongWrite = <R extends Rates>(rates: R): R =>
    longWrite && rates.cacheWritePerMTok && rates.inputPerMTok
      ? { cacheWriteLongPerMTok: tidy(rates.inputPerMTok * longWrite), ...rates }
      : rates;
  const multipliers = SERVICE_TIERS.filter(([ids]) => ids.includes(row.id)).map(([, set]) => set);
  return (HISTORY[row.id]?.(row.periods) ?? row.periods).map((period) => ({
    ...withLongWrite(period),
    ...(period.tiers && { tiers: period.tiers.map(withLongWrite) }),
    ...(longWrite && !hasFees && { webSearchPer1000: SEARCH_FEE_PER_1000 }),
    serviceTiers: Object.assign({}, period.serviceTiers, ...multipliers),
    ...regionsOf(row),
  }));
}
