import { join } from "node:path";
import { amended, CONTRACT_VERSION, NO_TOKENS, type Parser, type PriceId } from "@tollbook/core/parser";
import { database } from "./database.js";
import { events, MESSAGES, STDOUT } from "./events.js";
import { spans } from "./spans.js";
import { usageFile } from "./totals.js";
import { COMPACTION, GITHUB } from "./usage.js";

/** Copilot adds a context size or a tier to a model's id, as in `claude-opus-4.6-1m`, and has some rates of its own. */
function priceIds(model: string, provider: string | null): (string | PriceId)[] {
  const sold = (id: string): string[] => (provider === GITHUB ? [`${GITHUB}/${id}`, id] : [id]);
  const serviceTier = model.endsWith("-fast") ? "fast" : undefined;
  const base = model.replace(/(?:-(?:1m|internal|fast))+$/, "");
  return [...sold(model), ...sold(base).map((id) => ({ id, serviceTier }))];
}

export const copilot: Parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "copilot",
  formats: [events, database, spans, usageFile],
  usualPlaces: ({ home, variables }) => [
    ...["session-state", "session-store.db", "otel"].map((name) =>
      join(variables.COPILOT_HOME || join(home, ".copilot"), name),
    ),
    ...(variables.COPILOT_OTEL_FILE_EXPORTER_PATH ? [variables.COPILOT_OTEL_FILE_EXPORTER_PATH] : []),
  ],
  credentialFiles: ["config.json", "providers.json", "mcp-config.json"],
  passOver:
    /\/(?:mcp-oauth-config|mcp-secrets|session-state\/[\da-f-]{36}\/(?:checkpoints|files|workspace\.yaml))(?:\/|$)/,
  rules: {
    sources: [events.name, database.name, spans.name, MESSAGES, STDOUT],
    pairs: [
      { same: ["session", "input", "cacheRead", "cacheWrite", "output"] },
      { source: MESSAGES, same: ["session", "time", "output"] },
      { source: STDOUT, same: ["session", "time", "output"] },
    ],
    forkCopies: "same-id",
    totals: {
      copiedByForks: true,
      wholeSession: [usageFile.name],
      partial: [MESSAGES, STDOUT],
      // A total has a compaction's credits, and not its tokens.
      asCounted: (request, _, copies) =>
        copies.some(({ note }) => note === COMPACTION) ? amended(request, { tokens: NO_TOKENS }) : request,
    },
    runs: { coveredBy: { [MESSAGES]: [database.name], [STDOUT]: [database.name, usageFile.name] } },
  },
  priceIds,
};

export default copilot;
