import { addCounts, type Counts, type Home, iso, noCounts } from "./home.js";
import { fillDatabase } from "./sqlite.js";

const MODELS = ["claude-sonnet-4.5", "claude-opus-4.6"];
const SCHEMA = `
  create table if not exists store.sessions (id text primary key, cwd text, branch text, summary text, created_at text);
  create table if not exists store.turns (id integer primary key, session_id text, user_message text, assistant_response text);
  create table if not exists store.assistant_usage_events (id integer primary key, session_id text, agent_id text, model text,
    input_tokens integer, output_tokens integer, cache_read_tokens integer, cache_write_tokens integer,
    reasoning_tokens integer, total_nano_aiu integer, initiator text, reasoning_effort text, created_at text)`;

const logged = ({ input, cacheRead, cacheWrite, output }: Counts) => ({
  inputTokens: input + cacheRead + cacheWrite,
  outputTokens: output,
  cacheReadTokens: cacheRead,
  cacheWriteTokens: cacheWrite,
});

/** A session's events, and its rows in the database that all sessions share. */
export function copilotSession(home: Home, requests: number): void {
  const { random, prose } = home;
  const { directory, branch, startMs, tick } = home.newSession();
  const [sessionId, interactionId, model] = [random.uuid(), random.uuid(), random.pick(MODELS)];
  const lines: { type: string; data: object; id: string; timestamp: string; parentId: string | null }[] = [];
  const add = (type: string, data: object): string => {
    const timestamp = iso(tick());
    lines.push({ type, data, id: random.uuid(), timestamp, parentId: lines.at(-1)?.id ?? null });
    return timestamp;
  };
  const [total, prompt] = [noCounts(), prose.text(200)];
  const rows: (string | number)[][] = [];
  add("session.start", {
    ...{ sessionId, version: 1, producer: "copilot-agent", copilotVersion: "1.0.102", startTime: iso(startMs) },
    ...{ selectedModel: model, context: { cwd: directory, gitRoot: directory, branch } },
  });
  add("user.message", { content: prompt, transformedContent: prompt, interactionId });
  add("system.message", { role: "system", content: prose.text(3000), interactionId });
  for (let position = 0; position < requests; position++) {
    const counts = home.serve(position);
    addCounts(total, counts);
    const [turnId, apiCallId, toolCallId] = [
      `${position}`,
      `msg_01${random.base62(22)}`,
      `toolu_01${random.base62(22)}`,
    ];
    const call = { toolCallId, arguments: { command: prose.text(60) } };
    add("assistant.turn_start", { turnId, interactionId });
    const usage = {
      ...{ model, modelDisplayName: model, ...logged(counts), cost: 1, duration: random.int(900, 9000) },
      ...{
        initiator: "agent",
        interactionType: "conversation-agent",
        isByok: false,
        maxPromptTokens: 168_000,
        apiCallId,
      },
      accounting: { sourceSessionId: sessionId, sequence: position + 1, usageId: apiCallId },
      ...{ aiCreditsStatus: "unavailable", numToolCalls: 1, toolCounts: { bash: 1 }, finishReason: "tool_calls" },
    };
    rows.push([sessionId, model, ...Object.values(logged(counts)), add("session.usage_record", { usage })]);
    const toolRequests = [{ ...call, name: "bash", type: "function" }];
    add("assistant.message", {
      messageId: random.uuid(),
      model,
      content: prose.text(130),
      toolRequests,
      turnId,
      apiCallId,
    });
    add("tool.execution_start", { ...call, toolName: "bash", turnId, model });
    add("tool.execution_complete", { toolCallId, model, turnId, success: true, result: { content: prose.text(1000) } });
    add("assistant.turn_end", { turnId });
  }
  const modelMetrics = { [model]: { requests: { count: requests, cost: 1 }, usage: logged(total), totalNanoAiu: 0 } };
  add("session.shutdown", {
    ...{ accountingSnapshot: { modelMetrics }, shutdownType: "routine", totalPremiumRequests: 1 },
    ...{ sessionStartTime: startMs, modelMetrics, agentMetrics: { main: { modelMetrics } }, currentModel: model },
  });
  home.appendLines(`.copilot/session-state/${sessionId}/events.jsonl`, lines);
  fillDatabase(home.place(".copilot/session-store.db"), (database) => {
    database.exec(SCHEMA);
    database.run("insert into sessions values (?, ?, ?, ?, ?)", [sessionId, directory, branch, prompt, iso(startMs)]);
    database.run("insert into turns values (null, ?, ?, ?)", [sessionId, prompt, prose.text(130)]);
    for (const row of rows)
      database.run(
        "insert into assistant_usage_events values (null, ?, null, ?, ?, ?, ?, ?, null, null, 'agent', null, ?)",
        row,
      );
  });
}
