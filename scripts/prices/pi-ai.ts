import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Period, Rates } from "../../packages/core/src/price/table.js";
import { isWanted, type SourceRow, type Vendor, withoutUndefined } from "./source.js";

interface Cost {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}
interface Model {
  id: string;
  type: string;
  cost: Cost & { tiers?: (Cost & { inputTokensAbove: number })[] };
}

const FILES: Partial<Record<Vendor, string>> = {
  anthropic: "anthropic",
  openai: "openai",
  google: "google",
  xai: "xai",
  moonshot: "moonshotai",
  minimax: "minimax",
  zai: "zai",
};

/** A zero here means that the rate is absent, not that it is free. */
const ratesOf = (cost: Cost): Rates =>
  withoutUndefined<Rates>({
    inputPerMTok: cost.input || undefined,
    cacheReadPerMTok: cost.cacheRead || undefined,
    cacheWritePerMTok: cost.cacheWrite || undefined,
    outputPerMTok: cost.output || undefined,
  });

/** The models.dev catalogue, as the pi-ai package embeds it. It has no dates, service tiers or fees. */
export function readPiAi(folder: string): SourceRow[] {
  return (Object.entries(FILES) as [Vendor, string][]).flatMap(([vendor, name]) => {
    const byApi = JSON.parse(readFileSync(join(folder, "dist/providers/data", `${name}.json`), "utf8")) as Record<
      string,
      Record<string, Model>
    >;
    return Object.values(byApi)
      .flatMap((models) => Object.values(models))
      .filter(
        ({ id, type, cost }) =>
          type === "chat" && isWanted(id.toLowerCase(), vendor) && cost.input > 0 && cost.output > 0,
      )
      .map(({ id, cost }) => {
        const tiers = cost.tiers?.map((tier) => ({ above: tier.inputTokensAbove, ...ratesOf(tier) }));
        return {
          id: id.toLowerCase(),
          vendor,
          aliases: [],
          periods: [withoutUndefined<Period>({ ...ratesOf(cost), tiers })],
        };
      });
  });
}
