import { count, jsonFormat, text, time } from "@tollbook/core/parser";
import { nameBySums } from "./totals.js";
import { GITHUB, hasCounts, tokensOf, usdOf } from "./usage.js";

const FAILED = 2;
/** Each has been renamed. The newest name comes first. */
const CACHE_READ = ["gen_ai.usage.cache_read.input_tokens", "gen_ai.usage.cache_read_input_tokens"] as const;
const CACHE_WRITE = [
  "gen_ai.usage.cache_write.input_tokens",
  "gen_ai.usage.cache_creation.input_tokens",
  "gen_ai.usage.cache_creation_input_tokens",
] as const;
const NAMES = [
  ...CACHE_READ,
  ...CACHE_WRITE,
  "gen_ai.operation.name",
  "gen_ai.conversation.id",
  "gen_ai.provider.name",
  "gen_ai.request.model",
  "gen_ai.response.model",
  "gen_ai.response.id",
  "gen_ai.usage.input_tokens",
  "gen_ai.usage.output_tokens",
  "github.copilot.nano_aiu",
] as const;
const ATTRIBUTES = Object.fromEntries(NAMES.map((name) => [name, true])) as Record<(typeof NAMES)[number], true>;

/** A span's times are seconds and nanoseconds. */
const timeOf = (pair: unknown): number | null =>
  Array.isArray(pair) ? time(count(pair[0]) * 1000 + count(pair[1]) / 1e6) : null;

/** The file at `$COPILOT_OTEL_FILE_EXPORTER_PATH`. */
export const spans = jsonFormat({
  name: "spans",
  fields: {
    type: true,
    spanId: true,
    endTime: true,
    status: { code: true },
    attributes: ATTRIBUTES,
    instrumentationScope: { name: true },
  },
  recognise: ({ type, instrumentationScope }) =>
    (type === "span" || type === "metric") && instrumentationScope?.name === "github.copilot",
  open: (sink) => ({
    skip: { head: /\{"type":"metric"/y, unlessHolding: ['{"type":"span"'] },
    read({ type, spanId, endTime, status, attributes }) {
      if (type !== "span" || !attributes) return;
      const [operation, session] = [attributes["gen_ai.operation.name"], text(attributes["gen_ai.conversation.id"])];
      const [inputTokens, outputTokens] = [
        attributes["gen_ai.usage.input_tokens"],
        attributes["gen_ai.usage.output_tokens"],
      ];
      if (operation === "invoke_agent" && session !== null && count(inputTokens) > 0)
        sink.observe("session", {
          id: session,
          session,
          otherIds: [nameBySums(count(inputTokens), count(outputTokens))],
        });
      if (operation !== "chat") return;
      if (!hasCounts({ inputTokens, outputTokens })) return status?.code === FAILED ? undefined : sink.drift(session);
      const [cacheReadTokens, cacheWriteTokens] = [CACHE_READ, CACHE_WRITE].map((names) =>
        names.map((name) => attributes[name]).find(Boolean),
      );
      const provider = text(attributes["gen_ai.provider.name"]);
      sink.observe("usage", {
        id: text(attributes["gen_ai.response.id"] ?? spanId) as string,
        session,
        timeMs: timeOf(endTime),
        model: text(attributes["gen_ai.response.model"] ?? attributes["gen_ai.request.model"]),
        provider: provider === "github" ? GITHUB : provider,
        tokens: tokensOf({ inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens }),
        reportedUsd: usdOf(attributes["github.copilot.nano_aiu"]),
      });
    },
  }),
});
