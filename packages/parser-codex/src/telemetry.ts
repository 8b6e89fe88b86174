/* OpenTelemetry's events. Each names its thread, and none its response. */
import { isPresent, telemetryFormat, text, tokensKey } from "@tollbook/core/parser";
import { tierOf, tokensOf } from "./usage.js";

export const telemetry = telemetryFormat({
  recognise: ({ name, attribute }) => name.startsWith("codex.") || /^codex[_-]/.test(String(attribute("service.name"))),
  sessionAttribute: "conversation.id",
  repeats: ["codex.turn.token_usage", "handle_responses"],
  privateAttributes: ["content"],
  open:
    (sink) =>
    ({ name, timeMs, attribute }, session) => {
      if (name === "codex.conversation_starts" && session !== null)
        sink.observe("session", {
          id: session,
          session,
          provider: text(attribute("provider_name"))?.toLowerCase(),
          timeMs,
        });
      const subagent = name === "codex.agent_communication" && text(attribute("receiver_thread_id"));
      if (subagent && attribute("kind") === "spawn") {
        const parent = text(attribute("sender_thread_id"));
        sink.observe("session", { id: subagent, session: subagent, parent, timeMs });
        sink.observe("unseen-subagent", { id: `${subagent}:unseen`, session: parent, subagent, timeMs });
      }
      // The same event also comes without counts.
      if (name !== "codex.sse_event" || !isPresent(attribute("input_token_count"))) return;
      if (!isPresent(attribute("output_token_count"))) return sink.drift(session);
      const tokens = tokensOf({
        input_tokens: attribute("input_token_count"),
        cached_input_tokens: attribute("cached_token_count"),
        cache_write_input_tokens: attribute("cache_write_token_count"),
        output_tokens: attribute("output_token_count"),
        reasoning_output_tokens: attribute("reasoning_token_count"),
      });
      // A WebSocket's warm-up generates nothing, is in no rollout and is not known to be billed.
      if (tokens.output === 0) return;
      sink.observe("usage", {
        id: `${session}:${timeMs}:${tokensKey(tokens)}`,
        session,
        timeMs,
        model: text(attribute("model")),
        tokens,
        serviceTier: tierOf(attribute("service_tier")),
        effort: text(attribute("model_reasoning_effort")),
      });
    },
});
