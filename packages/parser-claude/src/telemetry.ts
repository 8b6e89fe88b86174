/* OpenTelemetry's `api_request` events. */
import { amount, count, isPresent, telemetryFormat, text, tokensKey } from "@tollbook/core/parser";
import { routeOf } from "./routes.js";

export const telemetry = telemetryFormat({
  // The names of its events have no prefix, so they alone could be any program's.
  recognise: ({ name, body, attribute }) =>
    attribute("service.name") === "claude-code" || (body ?? name).startsWith("claude_code."),
  sessionAttribute: "session.id",
  repeats: ["claude_code.token.usage", "claude_code.cost.usage", "claude_code.llm_request"],
  open:
    (sink) =>
    ({ name, timeMs, attribute }, session) => {
      if (name !== "api_request" && name !== "claude_code.api_request") return;
      if (!isPresent(attribute("input_tokens")) || !isPresent(attribute("output_tokens"))) return sink.drift(session);
      const tokens = {
        input: count(attribute("input_tokens")),
        cacheRead: count(attribute("cache_read_tokens")),
        cacheWrite: count(attribute("cache_creation_tokens")),
        output: count(attribute("output_tokens")),
        cacheWriteLong: count(attribute("cache_creation_1h_tokens")),
        reasoning: 0,
      };
      const requestId = text(attribute("request_id"));
      const model = text(attribute("model"));
      sink.observe("usage", {
        id: requestId ?? `${session}:${timeMs}:${tokensKey(tokens)}`,
        otherIds: requestId === null ? null : [requestId],
        session,
        timeMs,
        model,
        priceId: routeOf(model),
        tokens,
        // Another vendor's model behind a gateway is priced as the one that was asked for.
        reportedUsd: model?.includes("claude") ? amount(attribute("cost_usd")) : null,
        serviceTier: attribute("speed") === "fast" ? "fast" : null,
        agent: text(attribute("agent_id")),
        agentType: text(attribute("agent.name")),
        effort: text(attribute("effort")),
        skill: text(attribute("skill.name")),
        mcp: text(attribute("mcp_server.name")),
        project: text(attribute("vcs.repository.name")),
      });
    },
});
