/* OpenTelemetry exports, as a Collector's file exporter writes them. */
import { type Counts, type Home, iso, type SessionWriter } from "./home.js";

type Attributes = Record<string, string | number>;

const encoded = (attributes: Attributes): object[] =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === "string" ? { stringValue: value } : { intValue: String(value) },
  }));

export const logExport = (resource: Attributes, events: readonly Attributes[]): object => ({
  resourceLogs: [
    {
      resource: { attributes: encoded(resource) },
      scopeLogs: [{ scope: {}, logRecords: events.map((event) => ({ attributes: encoded(event) })) }],
    },
  ],
});

export const metricExport = (resource: Attributes, name: string, point: Attributes, timeMs: number): object => ({
  resourceMetrics: [
    {
      resource: { attributes: encoded(resource) },
      scopeMetrics: [
        {
          metrics: [{ name, sum: { dataPoints: [{ attributes: encoded(point), timeUnixNano: `${timeMs}000000` }] } }],
        },
      ],
    },
  ],
});

export interface Sender {
  service: string;
  sessionAttribute: string;
  metric: string;
  toolEvent: string;
  cacheWrites: boolean;
  request(counts: Counts): Attributes;
}

export const SENDERS = {
  claude: {
    ...{ service: "claude-code", sessionAttribute: "session.id", metric: "claude_code.token.usage" },
    ...{ toolEvent: "tool_result", cacheWrites: true },
    request: ({ input, cacheRead, cacheWrite, output }) => ({
      ...{ "event.name": "api_request", model: "claude-sonnet-4-6", input_tokens: input, output_tokens: output },
      ...{ cache_read_tokens: cacheRead, cache_creation_tokens: cacheWrite },
    }),
  },
  codex: {
    ...{ service: "codex_exec", sessionAttribute: "conversation.id", metric: "codex.turn.token_usage" },
    ...{ toolEvent: "codex.tool_result", cacheWrites: false },
    request: ({ input, cacheRead, output }) => ({
      ...{ "event.name": "codex.sse_event", model: "gpt-5.5", input_token_count: String(input + cacheRead) },
      ...{ cached_token_count: cacheRead, output_token_count: String(output) },
    }),
  },
  gemini: {
    ...{ service: "gemini-cli", sessionAttribute: "session.id", metric: "gemini_cli.token.usage" },
    ...{ toolEvent: "gemini_cli.tool_call", cacheWrites: false },
    request: ({ input, cacheRead, output }) => ({
      ...{ "event.name": "gemini_cli.api_response", model: "gemini-2.5-pro", input_token_count: input + cacheRead },
      ...{ cached_content_token_count: cacheRead, output_token_count: output },
    }),
  },
} satisfies Record<string, Sender>;

/** The Collector starts a new file at this size. */
const ROTATION_BYTES = 100e6;

export const otlpSession =
  (sender: Sender): SessionWriter =>
  (home: Home, requests: number) => {
    const { random, prose } = home;
    const { startMs, tick } = home.newSession();
    const resource = { "service.name": sender.service, "os.type": "linux", "team.id": `team-${random.int(1, 5)}` };
    const who = {
      [sender.sessionAttribute]: random.uuid(startMs),
      "user.email": `dev-${random.int(1, 50)}@example.com`,
    };
    const lines: object[] = [];
    for (let position = 0; position < requests; position++) {
      const timeMs = tick();
      const common = { ...who, "event.timestamp": iso(timeMs), duration_ms: random.int(200, 9000) };
      const request = { ...common, ...sender.request(home.serve(position, sender)) };
      lines.push(
        logExport(resource, [request, { ...common, "event.name": sender.toolEvent, output: prose.text(300) }]),
      );
      if (position % 5 === 0) lines.push(metricExport(resource, sender.metric, who, timeMs));
    }
    home.appendLines(`collector/otlp-${Math.floor(home.bytes / ROTATION_BYTES)}.jsonl`, lines);
  };
