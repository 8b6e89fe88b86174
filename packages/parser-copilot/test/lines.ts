import { readFileSync } from "node:fs";
import { join } from "node:path";
import { at, atMs, PRIVATE_MARKER, temporaryFolder } from "@tollbook/core/testing";
import { writeDatabase } from "@tollbook/sqlite";

export const MODEL = "claude-sonnet-4.5";
const CONTEXT = { cwd: "/work/shop", branch: "main" };

const logged = ([input, read, written, output]) => ({
  inputTokens: input + read + written,
  outputTokens: output,
  cacheReadTokens: read,
  cacheWriteTokens: written,
});
const billed = (credits) => credits && { copilotUsage: { totalNanoAiu: credits * 1e9 } };
const metrics = (counts, credits = 0) =>
  Object.fromEntries(
    Object.entries(Array.isArray(counts) ? { [MODEL]: counts } : counts).map(([model, each]) => [
      model,
      { usage: logged(each), totalNanoAiu: credits * 1e9 },
    ]),
  );

/** An event's id is its type and its time, so the same call gives a copy. */
export const event = (type, second, data = {}, agentId = undefined) => ({
  type,
  data,
  agentId,
  id: `${type}-${second}`,
  timestamp: at(second),
  parentId: null,
});

export const start = (sessionId, second = 0) =>
  event("session.start", second, {
    sessionId,
    producer: "copilot-agent",
    startTime: at(second),
    selectedModel: MODEL,
    context: CONTEXT,
  });
export const resume = (second, context = CONTEXT) => event("session.resume", second, { context });
export const prompt = (second) => event("user.message", second, { content: PRIVATE_MARKER });

export const record = (second, counts, { credits, agent, session, ...rest } = {}) =>
  event(
    "session.usage_record",
    second,
    {
      usage: {
        model: MODEL,
        ...logged(counts),
        accounting: { sourceSessionId: session, usageId: `msg-${second}` },
        ...billed(credits),
        ...rest,
      },
    },
    agent,
  );

/** With `counts`, as versions without usage records write it. */
export const message = (second, counts = undefined, tools = []) =>
  event("assistant.message", second, {
    content: PRIVATE_MARKER,
    toolRequests: tools.map((name) => ({ name, arguments: { command: PRIVATE_MARKER } })),
    ...(counts ? { outputTokens: counts[3] } : { model: MODEL, apiCallId: `msg-${second}` }),
  });

export const request = (second, counts, more = {}) => [record(second, counts, more), message(second)];

export const compaction = (second, counts, credits = 0) => [
  event("session.compaction_start", second),
  event("session.compaction_complete", second, {
    success: true,
    summaryContent: PRIVATE_MARKER,
    compactionTokensUsed: { model: MODEL, ...logged(counts), ...billed(credits) },
  }),
];

export const shutdown = (second, counts, { credits = 0, started = 0 } = {}) =>
  event("session.shutdown", second, { sessionStartTime: atMs(started), modelMetrics: metrics(counts, credits) });

export const result = (sessionId, second, started = 0) => ({
  type: "result",
  timestamp: at(second),
  sessionId,
  usage: { premiumRequests: 1, totalApiDurationMs: 90, sessionDurationMs: (second - started) * 1000 },
});

export const usageFile = (counts, { credits = 0, started = 0 } = {}) => ({
  totalPremiumRequestCost: 1,
  sessionStartTime: at(started),
  modelMetrics: metrics(counts, credits),
});

export const span = (
  session,
  second,
  [input, read, written, output],
  { operation = "chat", names = ["cache_read.", "cache_write."], ...rest } = {},
) => ({
  type: "span",
  spanId: `span-${second}`,
  endTime: [atMs(second) / 1000, 4_000_000],
  attributes: {
    "gen_ai.operation.name": operation,
    "gen_ai.conversation.id": session,
    "gen_ai.response.model": MODEL,
    "gen_ai.response.id": `msg-${second}`,
    "gen_ai.usage.input_tokens": input + read + written,
    "gen_ai.usage.output_tokens": output,
    [`gen_ai.usage.${names[0]}input_tokens`]: read,
    [`gen_ai.usage.${names[1]}input_tokens`]: written,
    ...rest,
  },
  instrumentationScope: { name: "github.copilot" },
});

const SCHEMA = `
  create table store.sessions (id text, cwd text, branch text, summary text, created_at text);
  create table store.assistant_usage_events (id integer primary key, session_id text, model text, input_tokens integer, output_tokens integer,
    cache_read_tokens integer, cache_write_tokens integer, total_nano_aiu integer, initiator text, created_at text)`;

/** Each row is `[second, counts, credits, initiator]`. */
export function database(session, rows, started = 0) {
  const path = join(temporaryFolder({ db: "" }), "db");
  writeDatabase(path, 0, (connection) => {
    connection.exec("pragma store.synchronous = off");
    connection.exec(SCHEMA);
    connection.run("insert into sessions values (?, '/work/shop', 'main', ?, ?)", [
      session,
      PRIVATE_MARKER,
      at(started),
    ]);
    for (const [second, counts, credits = 0, initiator = "agent"] of rows)
      connection.run("insert into assistant_usage_events values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [
        session,
        MODEL,
        ...Object.values(logged(counts)),
        credits * 1e9,
        initiator,
        at(second + 0.002),
      ]);
  });
  return readFileSync(path);
}
