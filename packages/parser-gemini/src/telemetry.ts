/* OpenTelemetry's events, from a collector or from the CLI's own `outfile`. Each names the root session. */
import { count, isPresent, telemetryFormat, text, tokensKey } from "@tollbook/core/parser";
import { type Note, tokensOf } from "./usage.js";

export const telemetry = telemetryFormat({
  recognise: ({ name, attribute }) => name.startsWith("gemini_cli.") || attribute("service.name") === "gemini-cli",
  sessionAttribute: "session.id",
  repeats: ["gemini_cli.token.usage", "gen_ai.client.token.usage"],
  privateAttributes: ["response_text", "process.command_args", "process.command_line"],
  open:
    (sink) =>
    ({ name, timeMs, attribute }, root) => {
      const started = name === "gemini_cli.agent.start" && text(attribute("agent_id"));
      if (started) {
        const agentType = text(attribute("agent_name"));
        sink.observe("session", { id: started, session: started, parent: root, agentType, timeMs });
      }
      if (name !== "gemini_cli.api_response") return;
      const [prompt, visible] = [attribute("input_token_count"), attribute("output_token_count")];
      if (!isPresent(prompt) || !isPresent(visible)) return sink.drift(root);
      const tool = count(attribute("tool_token_count"));
      const cached = attribute("cached_content_token_count");
      const tokens = tokensOf({ prompt, cached, visible, thoughts: attribute("thoughts_token_count"), tool });
      const own = attribute("role") === "subagent" ? /^([^#]+)#\d+$/.exec(String(attribute("prompt_id")))?.[1] : null;
      const session = text(own) ?? root;
      if (session !== root) sink.observe("session", { id: session as string, session, parent: root, timeMs });
      sink.observe("usage", {
        id: `${root}:${timeMs}:${tokensKey(tokens)}`,
        session,
        timeMs,
        model: text(attribute("model")),
        tokens,
        note: tool > 0 ? ({ tool } satisfies Note) : null,
      });
    },
});
