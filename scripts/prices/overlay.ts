/* Facts that neither source has, or that one has wrong. Each says what it rests on. */
import type { Period, Rates } from "../../packages/core/src/price/table.js";
import { type SourceRow, tidy, type Vendor } from "./source.js";

/** The day on which the facts below were last checked, and the table's version. */
export const CHECKED_ON = "2027-01-02";

/** A model's own changes, as a function of the periods that its source gives. */
const HISTORY: Record<string, (periods: Period[]) => Period[]> = {
  // Third parties: its 1M window had the tier that Sonnet 4.5's had. genai-prices gives it none.
  "claude-sonnet-4-0": ([now]) => [
    {
      ...now,
      tiers: [{ above: 200_000, inputPerMTok: 6, cacheReadPerMTok: 0.6, cacheWritePerMTok: 7.5, outputPerMTok: 22.5 }],
    },
  ],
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
  // From Claude Code's own table. Both modes have been withdrawn.
  [["claude-opus-4-6", "claude-opus-4-7"], { fast: 6 }],
  // From third parties.
  [["gpt-6-astra", "gpt-6.1-sol"], { ultrafast: 6 }],
  [["claude-opus-5-5", "claude-fable-5-2"], { fast: 2 }],
  [["claude-opus-5-6", "claude-sonnet-5-6", "claude-fable-5-2"], { batch: 0.5 }],
  [["gpt-6.1-terra", "gpt-6.2-astra", "gpt-6.3-astra"], { priority: 2, fast: 2 }],
  [["gemini-3.8-flash", "gemini-4-argon", "gemini-helium"], { batch: 0.5, flex: 0.5, priority: 1.8 }],
  // Anthropic's, OpenAI's and Google's usual half, which OpenRouter's list confirms for these.
  [["claude-opus-4-1", "gpt-6.1-terra", "gpt-6.2-astra", "gpt-6.3-astra"], { batch: 0.5 }],
  [["gemini-3.5-flash", "gemini-3.7-flash", "gemini-4-carbon", "gemini-4-hydrogen", "gemini-4-neon"], { batch: 0.5 }],
  // From OpenRouter's and Vercel's lists alone.
  [["grok-4.6", "grok-4.7"], { batch: 0.8 }],
  [["gemini-4-neon"], { fast: 2 }],
];

const rowOf = (id: string, vendor: Vendor, period: Period): SourceRow => ({
  id,
  vendor,
  aliases: [],
  periods: [period],
});
const rates = (inputPerMTok: number, cacheReadPerMTok: number, outputPerMTok: number): Rates => ({
  inputPerMTok,
  cacheReadPerMTok,
  outputPerMTok,
});

/** Models that neither source lists under their vendor. */
export const ADDED_ROWS: SourceRow[] = [
  // From OpenRouter's list. Claude Code's API guide agrees on 5.2.
  rowOf("claude-mythos-5", "anthropic", { ...rates(10, 1, 50), cacheWritePerMTok: 12.5 }),
  rowOf("claude-mythos-5-1", "anthropic", { ...rates(10, 0.25, 50), cacheWritePerMTok: 12.5 }),
  rowOf("claude-mythos-5-2", "anthropic", { ...rates(8, 0.2, 40), cacheWritePerMTok: 10 }),
  // Cursor's retired models, which older exports hold. From Cursor's price page as OpenUsage records it.
  rowOf("composer-1", "cursor", rates(1.25, 0.125, 10)),
  rowOf("composer-1.5", "cursor", rates(3.5, 0.35, 17.5)),
  rowOf("composer-2", "cursor", rates(0.5, 0.2, 2.5)),
  rowOf("composer-2-fast", "cursor", rates(1.5, 0.35, 7.5)),
];

/** OpenRouter lists each of these with `-pro` too, at the same rates. Before GPT-5.6, `-pro` is a costlier model. */
const WITH_PRO_MODE = [
  ...["gpt-5.6-luna", "gpt-5.6-sol", "gpt-5.6-terra", "gpt-6-astra", "gpt-6-luna", "gpt-6-sol"],
  ...["gpt-6.1-sol", "gpt-6.1-terra", "gpt-6.2-astra", "gpt-6.2-sol"],
];

/** Names that logs use for a row. */
export const ALIASES: Record<string, string> = {
  "claude-3-opus": "claude-3-opus-latest",
  "claude-3-5-haiku": "claude-3-5-haiku-latest",
  "claude-3-7-sonnet": "claude-3-7-sonnet-latest",
  "claude-opus-4": "claude-opus-4-0",
  "claude-sonnet-4": "claude-sonnet-4-0",
  "codex-mini-latest": "codex-mini",
  // These were only ever sold as previews. `gemini-3-flash` is not here, since Gemini CLI means 3.5 Flash by it.
  "gemini-3-pro": "gemini-3-pro-preview",
  "gemini-3.1-pro": "gemini-3.1-pro-preview",
  // OpenRouter's and Vercel's names, each listed at the rates of its row.
  "gemini-2.5-pro-preview": "gemini-2.5-pro",
  "gemini-3.1-flash-lite-preview": "gemini-3.1-flash-lite",
  "google/gemini-3-flash": "gemini-3-flash-preview",
  "gpt-5.1-thinking": "gpt-5.1",
  "grok-4.20-non-reasoning": "grok-4.20",
  "grok-4.20-non-reasoning-beta": "grok-4.20",
  "grok-4.20-reasoning": "grok-4.20",
  "grok-4.20-reasoning-beta": "grok-4.20",
  ...Object.fromEntries(WITH_PRO_MODE.map((id) => [`${id}-pro`, id])),
};

/** As a multiple of the input rate: an hour at Anthropic, twelve at OpenAI. Both from the vendors' pages. */
const LONG_WRITE: Partial<Record<Vendor, number>> = { anthropic: 2, openai: 2.5 };
/** For rows whose source has no fees. From the vendors' pages; Google's, for Gemini 3 and later, from third parties. */
const SEARCH_FEE_PER_1000: Partial<Record<Vendor, number>> = { anthropic: 10, openai: 10, google: 14 };
/** From Bedrock's list. */
const GROK_REGIONAL: Record<string, number> = { "grok-4.3": 1, "grok-4.6": 1.1, "grok-4.7": 1.1 };
const REGIONAL_PREMIUM = 1.1;

function generationOf(id: string): number {
  const [, major = "0", minor = "0"] = /(\d+)(?:[.-](\d)(?!\d))?/.exec(id) ?? [];
  return Number(`${major}.${minor}`);
}

/** The vendors' pages: regional endpoints cost more from Claude 4.5 and GPT-5.4 on, and US-only inference from Claude 4.6 on. */
function regionsOf({ id, vendor }: SourceRow): Pick<Period, "regions"> {
  const premiumFrom = (generation: number): number => (generationOf(id) >= generation ? REGIONAL_PREMIUM : 1);
  if (vendor === "anthropic") return { regions: { us: premiumFrom(4.6), regional: premiumFrom(4.5) } };
  if (id in GROK_REGIONAL) return { regions: { regional: GROK_REGIONAL[id] as number } };
  return vendor === "openai" ? { regions: { regional: premiumFrom(5.4) } } : {};
}

export function applyOverlay(row: SourceRow, hasFees: boolean): Period[] {
  const longWrite = LONG_WRITE[row.vendor];
  const withLongWrite = <R extends Rates>(rates: R): R =>
    longWrite && rates.cacheWritePerMTok && rates.inputPerMTok
      ? { cacheWriteLongPerMTok: tidy(rates.inputPerMTok * longWrite), ...rates }
      : rates;
  const multipliers = SERVICE_TIERS.filter(([ids]) => ids.includes(row.id)).map(([, set]) => set);
  const fee = hasFees ? undefined : SEARCH_FEE_PER_1000[row.vendor];
  return (HISTORY[row.id]?.(row.periods) ?? row.periods).map(({ serviceTiers: own, ...period }) => {
    const serviceTiers: Record<string, number> = Object.assign({}, own, ...multipliers);
    return {
      ...withLongWrite(period),
      ...(period.tiers && { tiers: period.tiers.map(withLongWrite) }),
      ...(fee && { webSearchPer1000: fee }),
      ...(Object.keys(serviceTiers).length > 0 && { serviceTiers }),
      ...regionsOf(row),
    };
  });
}
